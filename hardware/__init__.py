"""Cameras, buttons, LEDs and sound. Knows no game."""
