"""Turning the cards that were found into a line, by accounting for the table between and beyond them."""

from collections.abc import Sequence

from vision.cards.geometry import Floats, Pose, corners_of, moved, outline_of, point_of
from vision.cards.matcher import Match
from vision.cards.scene import Scene
from vision.cards.verdict import poor_view_of
from vision.readings import Card, Cause, Doubt, Line
from vision.rows.cloth import Cloth
from vision.rows.survey import ROOM_FOR_ONE, USUAL_PITCH, frame_at, offset, pitch_of

# Under a wider cover, or one that does not fit the pitch, the number of cards is a guess.
MOST_COUNTED = 2
PITCH_SLACK = 0.35
SLOT = (-0.4, 0.4), (-0.35, 0.35)
AROUND_SLOT = (1.05, 1.5), (-1.5, -1.05)
COVERED = 0.3
FILLED = 0.6
# So little of a card would not be noticed at the picture's edge.
IN_VIEW = 0.3


class Account:
    """A line as it is read from its first card on, and its doubts. `light` is the cards' usual cast."""

    def __init__(self, part: str, scene: Scene, cloth: Cloth, light: Floats) -> None:
        self.doubts: list[Doubt] = []
        self._part, self._scene, self._cloth, self._light = part, scene, cloth, light
        self._cards: list[Card] = []
        self._whole = True

    @property
    def line(self) -> Line:
        return Line(tuple(self._cards), self._whole)

    def read(self, matches: Sequence[Match], deck_ahead: float | None = None) -> None:
        """The matches' poses point along the line. A deck, if there is one, lies so far beyond the last."""
        frames = [frame_at(matches, index) for index in range(len(matches))]
        steps = [offset(frame, after.pose) for frame, after in zip(frames, matches[1:], strict=False)]
        self._end(frames[0], -1)
        for match, frame, (across, down) in zip(matches, frames, [*steps, (0, 0)], strict=True):
            self._card(match)
            if across > ROOM_FOR_ONE:
                self._between(frame, across, down, pitch_of(matches))
        if deck_ahead is None or deck_ahead > ROOM_FOR_ONE:
            self._end(frames[-1], 1)

    def incomplete(self, doubt: Doubt) -> None:
        self._whole = False
        self.doubts.append(doubt)

    def _doubt(self, cause: Cause, at: Pose, index: int | None = None) -> Doubt:
        return Doubt(cause, self._part, len(self._cards) if index is None else index, point_of(at))

    def _card(self, match: Match) -> None:
        match = match.in_light(self._light)
        if match.cause:
            self.doubts.append(self._doubt(match.cause, match.pose))
        label = match.label if match.cause is None or match.candidates else None
        self._cards.append(Card(label, outline_of(match.corners), match.cause is None, match.candidates))

    def _unnamed(self, slot: Pose) -> None:
        cause = Cause.UNTAUGHT if self._is_lone_card(slot) else Cause.HIDDEN
        self.doubts.append(self._doubt(poor_view_of(self._scene.square(slot, 16)) or cause, slot))
        self._cards.append(Card(None, outline_of(corners_of(slot)), sure=False))

    def _is_lone_card(self, slot: Pose) -> bool:
        """Whether what lies here is no taller than a card, as a hand would be."""
        sticks_out = any(self._cloth.covered(slot, SLOT[0], down) > COVERED for down in AROUND_SLOT)
        return self._cloth.covered(slot, *SLOT) > FILLED and not sticks_out

    def _between(self, frame: Pose, across: float, down: float, pitch: float) -> None:
        count = max(1, round(across / pitch) - 1)
        for place in range(1, count + 1):
            slot = moved(frame, across * place / (count + 1), down * place / (count + 1))
            if self._cloth.covered(slot, *SLOT) > COVERED:
                self._unnamed(slot)
            else:
                self.incomplete(self._doubt(Cause.GAP, slot))
        self._whole &= count <= MOST_COUNTED and abs(across - (count + 1) * pitch) < PITCH_SLACK

    def _end(self, frame: Pose, way: int) -> None:
        """A line ends only where bare table is seen."""
        slot, beyond = moved(frame, way * USUAL_PITCH), moved(frame, way * (2 * USUAL_PITCH + 0.4))
        last = max(len(self._cards) - 1, 0)
        if self._scene.share_in_view(moved(frame, way)) < IN_VIEW:
            self.incomplete(self._doubt(Cause.OUT_OF_FRAME, frame, last))
        elif self._cloth.covered(slot, *SLOT) > COVERED:
            bare_beyond = (
                self._scene.share_in_view(beyond) > FILLED and self._cloth.covered(beyond, *SLOT) < COVERED
            )
            if bare_beyond and self._is_lone_card(slot) and self._part == "programme":
                self._unnamed(slot)
            else:
                self.incomplete(self._doubt(Cause.END_HIDDEN, slot, last))
