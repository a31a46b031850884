"""Turning the cards that were found into a line, by accounting for the table between and beyond them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from vision.cards.geometry import Pose, corners_of, moved, outline_of, point_of
from vision.cards.matcher import Match
from vision.cards.scene import Scene
from vision.readings import Card, Cause, Doubt, Line
from vision.rows.cloth import Cloth
from vision.rows.survey import frame_at, offset

# Centres this many cards apart leave room for another card.
ROOM_FOR_ONE = 1.78
USUAL_PITCH = 1.12
SLOT_HEIGHT = (-0.35, 0.35)
NEXT_SLOT = (0.6, 1.45)
COVERED = 0.3
MOSTLY_IN_VIEW = 0.45


@dataclass
class Account:
    """A line as it is read from its first card on."""

    part: str
    scene: Scene
    cloth: Cloth
    cards: list[Card] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
    whole: bool = True

    @property
    def line(self) -> Line:
        return Line(tuple(self.cards), self.whole)

    def read(self, matches: Sequence[Match], deck_ahead: float | None = None) -> None:
        """The matches' poses point along the line. A deck, if there is one, lies beyond the last."""
        self._end(frame_at(matches, 0), -1)
        steps = [
            offset(frame_at(matches, i), after.pose)[0] for i, (_, after) in enumerate(pairwise(matches))
        ]
        close = sorted(step for step in steps if step < ROOM_FOR_ONE)
        pitch = close[len(close) // 2] if close else USUAL_PITCH
        for index, match in enumerate(matches):
            self._card(match)
            if index < len(steps) and steps[index] > ROOM_FOR_ONE:
                self._between(frame_at(matches, index), matches[index + 1].pose, pitch)
        if deck_ahead is None or deck_ahead > ROOM_FOR_ONE:
            self._end(frame_at(matches, -1), 1)

    def doubt(self, cause: Cause, at: Pose | None = None, index: int | None = None) -> None:
        """Something that leaves the line incomplete."""
        self.whole = False
        self.doubts.append(Doubt(cause, self.part, index, None if at is None else point_of(at)))

    def _card(self, match: Match) -> None:
        if match.cause:
            self.doubts.append(Doubt(match.cause, self.part, len(self.cards), point_of(match.pose)))
        named = match.cause is None or match.candidates
        self.cards.append(
            Card(match.label if named else None, outline_of(match.corners), not match.cause, match.candidates)
        )

    def _between(self, frame: Pose, following: Pose, pitch: float) -> None:
        across, down = offset(frame, following)
        count = max(1, round(across / pitch) - 1)
        for place in range(1, count + 1):
            slot = moved(frame, across * place / (count + 1), down * place / (count + 1))
            if self.cloth.covered(slot, (-0.4, 0.4), SLOT_HEIGHT) > COVERED:
                self.doubts.append(Doubt(Cause.HIDDEN, self.part, len(self.cards), point_of(slot)))
                self.cards.append(Card(None, outline_of(corners_of(slot)), sure=False))
            else:
                self.doubt(Cause.GAP, slot, len(self.cards))
        # Under a wide cover the number of cards is a guess.
        self.whole &= count <= 2 and abs(across - (count + 1) * pitch) < 0.35

    def _end(self, frame: Pose, way: int) -> None:
        slot = moved(frame, way * USUAL_PITCH)
        index = len(self.cards) - 1 if self.cards else 0
        if self.scene.share_in_view(moved(frame, way)) < MOSTLY_IN_VIEW:
            self.doubt(Cause.OUT_OF_FRAME, frame, index)
        elif self.cloth.covered(frame, (way * NEXT_SLOT[0], way * NEXT_SLOT[1]), SLOT_HEIGHT) > COVERED:
            self.doubt(Cause.END_HIDDEN, slot, index)
