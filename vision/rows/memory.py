"""What earlier pictures of a game showed, so that only what has changed is read again."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher

from vision.cards.geometry import Floats, centre_of, overlap, size_of
from vision.cards.matcher import Match
from vision.cards.scene import Scene
from vision.readings import Doubt
from vision.rows.changes import Changes
from vision.rows.cloth import Cloth
from vision.rows.programme import Place
from vision.rows.survey import SAME_PLACE, reversed_line

CLEARLY_THE_SAME_WAY = 0.25
BESIDE = 1.6


@dataclass(frozen=True, eq=False)
class Settled:
    """A picture that was read surely, and so holds nothing that is not accounted for."""

    thumbnail: Floats
    cards: list[Match]
    cloth: Cloth


@dataclass
class Memory:
    """`row` runs towards the finish, and `place` is seen along it."""

    cards: list[Match] = field(default_factory=list)
    row: list[Match] = field(default_factory=list)
    place: Place | None = None
    settled: Settled | None = None

    def keep(self, cards: Sequence[Match], doubts: Sequence[Doubt]) -> None:
        """A card beside a doubt may have been lined up with a part of it hidden, so it is read again."""
        places = [doubt.at for doubt in doubts if doubt.at]
        self.cards = [
            card
            for card in cards
            if all(math.dist(at, centre_of(card.pose)) > BESIDE * size_of(card.pose)[0] for at in places)
        ]

    def recall(self, scene: Scene) -> tuple[list[Match], Changes]:
        """The cards that still lie as they did, those that a hand hid meanwhile included, and what is new."""
        kept = [card for card in self.cards if card.cause is None and card.still_lies_in(scene)]
        if self.settled is None:
            return kept, Changes(scene)
        for card in self.settled.cards:
            is_back = card.cause is None and card not in self.cards and card.still_lies_in(scene)
            if is_back and all(overlap(card.corners, other.corners) < SAME_PLACE for other in kept):
                kept.append(card)
        lost = [card.pose for card in self.settled.cards if card not in kept]
        return kept, Changes(scene, self.settled.thumbnail, lost)

    def finish_of(self, row: Sequence[Match]) -> int | None:
        """Which end of a row is the finish, 0 or -1: by its direction, unless the camera has been turned."""
        if not self.row:
            return None
        if not any(card.is_same_card(old) for card in row for old in self.row):
            before = [card.label for card in self.row]
            same, reverse = (
                SequenceMatcher(None, before, [card.label for card in way]).ratio()
                for way in (row, reversed_line(row))
            )
            if abs(same - reverse) > CLEARLY_THE_SAME_WAY:
                return -1 if same > reverse else 0
        now, then = (centre_of(line[-1].pose) - centre_of(line[0].pose) for line in (row, self.row))
        return -1 if now @ then > 0 else 0
