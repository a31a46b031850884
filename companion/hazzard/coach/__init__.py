"""Advice on the police move, by its expected cost to each player."""
