"""Teach the kit a card that first turns up in a game, from the camera's picture of the table."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from companion.herceg.cards import COLOURS, FACE_DOWN, PROGRAMME_CARDS, ROW_CARDS, TRICKS
from companion.herceg.kit import LABELS
from companion.kits import Kit
from companion.teaching.herceg.spreads import as_outline
from vision.cards import cut_out, find_cards
from vision.cards.geometry import Quad, from_top_left
from vision.imaging.geometry import area_of, overlap
from vision.pictures import Picture
from vision.readings import Cause, Outline, Point, Reading, RowReading
from vision.tints import card_tints

# The least overlap with a card's place in the line, for a detected outline to be used as its own.
_SAME_PLACE = 0.75
# An outline with less than this share of the place's area is the card's printed panel, without its border.
_SAME_AREA = 0.87
_CHOICES = {"row": ROW_CARDS, "programme": (*PROGRAMME_CARDS, *TRICKS, FACE_DOWN)}


@dataclass(frozen=True, slots=True)
class TableCard:
    """A card on the table, what a card in its line can be, and its label if it was read surely."""

    outline: Outline
    choices: tuple[str, ...]
    label: str | None


def cards_in(picture: Picture, reading: Reading | None) -> list[TableCard]:
    """The cards that were read, and those beside them that the reader could make nothing of."""
    if not isinstance(reading, RowReading):
        return []
    found = [np.array(outline, np.float32) for outline in find_cards(picture)]
    in_lines = []
    for part, line in (("row", reading.row), ("programme", reading.programme)):
        cards = [card for card in line.cards if card.outline]
        places = [(_quad(card.outline), card.label if card.sure else None) for card in cards]
        for doubt in reading.doubts:
            # An unknown card at the end of a line is only a doubt about that end.
            if doubt.part == part and doubt.at and doubt.cause == Cause.END_HIDDEN and cards:
                shape = min((quad for quad, _ in places), key=partial(_distance, doubt.at))
                places.append((_quad(as_outline(shape - shape.mean(axis=0) + doubt.at)), None))
        in_lines += [
            TableCard(as_outline(_edges(quad, found)), _CHOICES[part], label) for quad, label in places
        ]
    taken = [_quad(outline) for outline in (*(card.outline for card in in_lines), reading.deck) if outline]
    loose = (quad for quad in found if all(overlap(quad, other) < 1 - _SAME_PLACE for other in taken))
    return in_lines + [TableCard(as_outline(quad), LABELS, None) for quad in loose]


def _quad(outline: Outline) -> Quad:
    return from_top_left(np.array(outline, np.float32))


def _distance(point: Point, quad: Quad) -> float:
    return math.dist(point, quad.mean(axis=0))


def _edges(place: Quad, found: Sequence[Quad]) -> Quad:
    alike = (quad for quad in found if _SAME_AREA < area_of(quad) / area_of(place) < 1 / _SAME_PLACE)
    return next((quad for quad in alike if overlap(quad, place) > _SAME_PLACE), place)


def close_up(picture: Picture, outline: Outline) -> tuple[Picture, str | None]:
    """The card, and the colour that it would have as a programme card."""
    card = cut_out(picture, outline)
    return card, card_tints([card], COLOURS)[0]


def teach_card(kit: Kit, picture: Picture, outline: Outline, label: str) -> Kit:
    """A programme card that the owner's deck lacked joins it."""
    kit = kit.with_cards(picture, [label], [outline])
    deck = kit.setup.get("deck")
    if deck and label in PROGRAMME_CARDS and label not in deck:
        return kit.with_setup(deck={**deck, label: 1})
    return kit
