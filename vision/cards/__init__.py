"""Finding cards, learning their faces and naming them."""

from vision.cards.faces import Faces
from vision.cards.grouping import cut_out, group_equal
from vision.cards.outlines.finder import find_cards
from vision.cards.reader import CardReader

__all__ = ["CardReader", "Faces", "cut_out", "find_cards", "group_equal"]
