"""Rendered dice on cluttered grounds, to train the dice network and to test it."""
