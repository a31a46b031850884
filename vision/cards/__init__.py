"""Find cards in a picture, and name them by the faces that the owner has taught.

The stages: `outlines`, `sliding` and `keypoints` propose places; `alignment` fits a pose; `photometry`
compares the card with a face; `matcher` chooses among `lookalikes`. The tuned numbers are in `params`.
"""

from vision.cards.faces import Faces
from vision.cards.grouping import cut_out, group_equal
from vision.cards.outlines.finder import find_cards
from vision.cards.reader import CardReader

__all__ = ["CardReader", "Faces", "cut_out", "find_cards", "group_equal"]
