"""The screens of the set-up guide of The Dukes of Hazzard."""
