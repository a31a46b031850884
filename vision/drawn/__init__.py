"""Cards that are drawn in play and laid face up: each is photographed once, and recognised from then on."""
