"""Image operations that the readers share: typed wrappers of OpenCV that know nothing of any game."""
