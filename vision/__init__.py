"""Computer vision: turns pictures of a table into `readings` of its pieces. It knows no game's rules."""
