"""The screens of The Dukes of Hazzard, with a board and as a tally."""
