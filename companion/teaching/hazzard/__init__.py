"""The set-up guide of The Dukes of Hazzard."""
