"""Finds a board in a picture, and the space on which each pawn stands."""

from vision.pawns.pawn_set import PawnSet
from vision.pawns.reader import PawnReader

__all__ = ["PawnReader", "PawnSet"]
