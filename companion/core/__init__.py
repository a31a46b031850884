"""What every game may import: the game interface, verdicts and phrases. Pure: no I/O and no clock."""
