"""Checking the device part by part, for `tablesidectl doctor` and for the screen alike."""
