"""Finds a board in a picture, and the space on which each pawn stands.

The stages, in order: `registration` rectifies the picture onto the `reference` board; `illumination` takes
out the light; `background` finds the pixels that differ; `scoring` and `candidates` find where each base
may be; `decoding` places all the pawns at once; `confidence` says which are sure.
The tuned numbers are in `params`.
"""

from vision.pawns.pawn_set import PawnSet
from vision.pawns.reader import PawnReader

__all__ = ["PawnReader", "PawnSet"]
