"""Teaching a card that is first met in the middle of a game."""

from dataclasses import dataclass

import numpy as np

from companion.herceg.cards import COLOURS, FACE_DOWN, PROGRAMME_CARDS, ROW_CARDS, TRICKS
from companion.kits import Kit
from companion.teaching.spreads import as_outline
from vision.cards import cut_out, find_cards
from vision.cards.geometry import area_of, from_top_left, overlap
from vision.pictures import Picture
from vision.readings import Outline, Reading, RowReading
from vision.tints import card_tints

# Its own edges are taken for a card's outline if they agree this well with its place in the line.
_SAME_PLACE = 0.75


@dataclass(frozen=True, slots=True)
class Sighted:
    """A card on the table, and what a card in that line can be."""

    outline: Outline
    choices: tuple[str, ...]
    known: bool


def cards_in(picture: Picture, reading: Reading | None) -> list[Sighted]:
    if not isinstance(reading, RowReading):
        return []
    found = [np.array(outline, np.float32) for outline in find_cards(picture)]
    lines = (reading.row, ROW_CARDS), (reading.programme, (*PROGRAMME_CARDS, *TRICKS, FACE_DOWN))
    sighted = []
    for line, choices in lines:
        for card in filter(lambda card: card.outline, line.cards):
            place = from_top_left(np.array(card.outline, np.float32))
            alike = (quad for quad in found if _SAME_PLACE < area_of(quad) / area_of(place) < 1 / _SAME_PLACE)
            edges = next((quad for quad in alike if overlap(quad, place) > _SAME_PLACE), place)
            sighted.append(Sighted(as_outline(edges), choices, card.sure and card.label is not None))
    return sighted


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
