"""The row in its meadow, and the programme."""

from collections.abc import Callable, Collection, Sequence
from typing import Unpack

from companion.core.verdicts import Mark
from companion.herceg import State
from companion.herceg.cards import FACE_DOWN, PIECE
from companion.herceg.row import Row
from kivy_ui.herceg.faces import ASPECT, CardPainter
from kivy_ui.herceg.replay import Pose, Still
from kivy_ui.toolkit import Box, Drawn, Placing, Touchable, paint
from kivy_ui.toolkit.theme import (
    BLUE,
    GRASS,
    GREEN,
    INK,
    RED,
    SAND,
    SKY,
    SOFT_INK,
    SUN,
    TEAL,
    WHITE,
    Colour,
    faded,
    mix,
)
from vision.readings import Point

_SKY_ROOM = 34  # above the cards, for hops and arrows
_DECK_ROOM = 1.25  # cards' widths
_WIDEST_PITCH = 68
_LAWN = 68
_DEEP_GRASS = mix(GRASS, GREEN, 0.42)


def paint_meadow(box: Box) -> None:
    paint.rounded(box, mix(SKY, BLUE, 0.12), 20)
    for across, size in (0.08, 64), (0.37, 46), (0.66, 58), (0.9, 42):
        paint.figure("cloud", Box.around((box.at(across, 0)[0], box.top - 24), size), faded(WHITE, 0.9))
    paint.rounded(box._replace(height=_LAWN), _DEEP_GRASS, 20)
    paint.fill(Box(box.x, box.y + _LAWN / 2, box.width, _LAWN / 2), _DEEP_GRASS)


class RowView(Touchable):
    """The cards, from the back of the track on the left to the deck's castle on the right."""

    def __init__(
        self,
        row: Row,
        painter: CardPainter,
        *,
        marks: Sequence[Mark] = (),
        offered: Collection[int] = (),
        chosen: int | None = None,
        on_tap: Callable[[int], object] | None = None,
        sky: float = _SKY_ROOM,
        **placing: Unpack[Placing],
    ) -> None:
        placing.setdefault("name", "row")
        super().__init__(**placing)
        self.still, self.marks, self.mark_colour = Still.of(row), marks, RED
        self._painter, self._offered, self._chosen, self._on_tap = painter, offered, chosen, on_tap
        self._sky, self.enabled = sky, on_tap is not None

    def show(self, still: Still) -> None:
        if still != self.still:
            self.still = still
            self.redraw()

    def card_box(self, place: float) -> Box:
        box, places = self.box.inset(4), len(self.still.poses) + _DECK_ROOM
        pitch = min(box.width / places, _WIDEST_PITCH, (box.height - self._sky) * ASPECT + 4)
        left = box.x + (box.width - pitch * places) / 2
        return Box(left + place * pitch + 2, box.y + 8, pitch - 5, (pitch - 4) / ASPECT)

    def tapped(self, at: Point) -> None:
        if self._on_tap:
            places = range(len(self.still.poses))
            self._on_tap(min(places, key=lambda place: abs(self.card_box(place).centre[0] - at[0])))

    def paint(self, box: Box) -> None:
        end = self.card_box(len(self.still.poses) + (_DECK_ROOM - 1) / 2)
        paint.figure("castle", Box.around((end.centre[0], end.y + end.width * 0.72), end.width * 1.6))
        for pose in sorted(self.still.poses, key=lambda pose: (pose.lift, pose.running)):
            self._paint_card(pose)
        for mark in filter(self._fits, self.marks):
            self._paint_mark(mark, self.mark_colour)

    def _fits(self, mark: Mark) -> bool:
        """A mark made for a row that we have not seen would point at the wrong card."""
        lying = (PIECE[pose.card] for pose in self.still.poses if pose.place == mark.source)
        return mark.source is None or PIECE.get(mark.piece, mark.piece) in lying

    def _paint_card(self, pose: Pose) -> None:
        chosen = pose.place == self._chosen
        box = self.card_box(pose.place).moved(0, 16 * pose.lift + 14 * chosen)
        box = Box.around(box.centre, max(2, box.width * pose.width), box.height)
        if pose.running or chosen or pose.place in self._offered:
            paint.rounded(box.inset(-4), TEAL if chosen else SUN, 11)
        self._painter.paint(pose.card, box)
        if pose.running and self.still.count:
            paint.tag(str(self.still.count), (box.centre[0], box.top + 4), INK, 18)
        elif pose.place in self._offered and not chosen:
            paint.icon("page-down", Box.around((box.centre[0], box.top + 14), 22))

    def _paint_mark(self, mark: Mark, colour: Colour) -> None:
        source, target = (
            self.card_box(p) if isinstance(p, int) else None for p in (mark.source, mark.target)
        )
        if source:
            paint.frame(source.inset(-3), colour, 10, 4)
        if source and target and source != target:
            paint.arrow(source.at(0.5, 1.02), target.at(0.5, 1.1), colour, bend=18)
        elif source and not mark.turn:
            _badge("close", source.at(0.5, 1.1), colour)
        elif target and not source:
            gap = target.at(0, 1.05)
            if mark.piece in PIECE:
                self._painter.paint(mark.piece, Box.around((gap[0], gap[1] + 4), 30, 45))
            _badge("plus", (gap[0] + 22, gap[1] + 12), colour)
        if source and mark.turn:
            _badge("turn", source.at(0.5, 0.14), colour)


class ProgrammeView(Drawn):
    """A place for each card. The first `done` are ticked off, and the place that is `due` stands out."""

    def __init__(
        self,
        cards: Sequence[str],
        painter: CardPainter,
        *,
        length: int = 0,
        done: int = 0,
        due: int | None = None,
    ) -> None:
        super().__init__(name="programme")
        self.cards, self._painter = cards, painter
        self._length, self._done, self._due = max(length, len(cards), 1), done, due

    @classmethod
    def of(cls, state: State, painter: CardPainter) -> "ProgrammeView":
        cards = [
            FACE_DOWN if place < state.resolved or place in state.hidden else card
            for place, card in enumerate(state.programme)
        ]
        playing_back = state.resolved < len(cards) and len(cards) >= state.playback_at
        due = state.resolved if playing_back else len(cards) if state.expects == "play" else None
        return cls(cards, painter, length=state.length, done=state.resolved, due=due)

    def paint(self, box: Box) -> None:
        pitch = min(box.width / self._length, box.height * ASPECT + 16)
        for place in range(self._length):
            x = box.centre[0] + (place + 0.5 - self._length / 2) * pitch
            card = Box.around((x, box.centre[1]), pitch - 3, box.height - 6).fitting(ASPECT)
            if place >= len(self.cards):
                self._paint_empty(place, card)
                continue
            if place == self._due:
                card = card.inset(-2)
                paint.rounded(card.inset(-4), SUN, 12)
            self._painter.paint(self.cards[place], card)
            if place < self._done:
                paint.rounded(card, faded(WHITE, 0.5), card.width * 0.14)
                _badge("check", card.centre, GREEN, card.width * 0.26)

    def _paint_empty(self, place: int, card: Box) -> None:
        radius, is_next = card.width * 0.14, place == self._due
        paint.rounded(card, WHITE if is_next else faded(SAND, 0.7), radius)
        if is_next:
            paint.frame(card, SUN, radius, min(4, radius))
        ink = INK if is_next else mix(SAND, SOFT_INK, 0.55)
        paint.words(str(place + 1), card, round(card.width * 0.48), ink)


def _badge(icon: str, centre: Point, colour: Colour, radius: float = 15) -> None:
    paint.disc(centre, radius + 2, WHITE)
    paint.disc(centre, radius, colour)
    paint.icon(icon, Box.around(centre, radius * 1.35), WHITE)
