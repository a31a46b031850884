"""Hints, by searching where a programme leads."""
