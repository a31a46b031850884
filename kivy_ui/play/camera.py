"""What the camera sees, with each piece outlined."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from companion.device import Device
from companion.doubts import explain
from companion.phrases import Phrase, say, sentences, verbatim
from kivy_ui.toolkit import (
    Box,
    Button,
    Column,
    Drawn,
    IconButton,
    Live,
    Look,
    Outline,
    Overlay,
    Page,
    Picture,
    Row,
    Text,
    Words,
    lettering,
    paint,
)
from kivy_ui.toolkit.theme import GREEN, INK, ORANGE, PLUM, SMALLEST, TOUCH, WHITE, Colour, faded, ink_on
from vision.readings import Card, Cause, PawnsReading, Point, Reading, RowReading

if TYPE_CHECKING:
    from kivy_ui.shell import Shell

Namer = Callable[[str], Words]
_SURE = 0.2, 1.0, 0.55, 1.0  # brighter than any green on a table
_DOUBTS_TOLD = 2
_LABEL = 92, 46


@dataclass(frozen=True, slots=True)
class _Label:
    """A name above an outline or, with a negative `tier`, below it. Neighbours take different tiers."""

    words: Words
    outline: Sequence[Point]
    tier: int
    colour: Colour

    def paint(self, to_screen: Callable[[Point], Point]) -> None:
        xs, ys = zip(*map(to_screen, self.outline), strict=True)
        x, edge = sum(xs) / len(xs), max(ys) if self.tier > 0 else min(ys)
        setting = lettering.fit(lettering.spell(self.words), _LABEL[0] - 6, _LABEL[1], SMALLEST, True)
        width = max(lettering.width_of(line, setting.size) for line in setting.lines) + 10
        height = len(setting.lines) * setting.size * lettering.LINE_HEIGHT + 3
        reach = 4 + height / 2 + (abs(self.tier) - 1) * (32 if self.tier > 0 else _LABEL[1] + 4)
        box = Box.around((x, edge + (reach if self.tier > 0 else -reach)), width, height)
        paint.line([(x, edge), box.centre], self.colour, 2)
        paint.rounded(box, self.colour, 8)
        paint.words(self.words, box.inset(1, 0), SMALLEST, ink_on(self.colour))


def overlays_of(reading: Reading | None, name_of: Namer | None = None) -> list[Overlay]:
    """Without `name_of`, only what is in doubt gets a label."""
    pieces: list[tuple[Card, int]] = []
    frames: list[Overlay] = []
    if isinstance(reading, RowReading):
        for line, side in (reading.row, 1), (reading.programme, -1):
            pieces += [(card, side * (1 + place % 2)) for place, card in enumerate(line.cards)]
        frames = [Outline(reading.deck, PLUM, say("Deck") if name_of else None)] if reading.deck else []
    elif isinstance(reading, PawnsReading):
        for place, (name, pawn) in enumerate(reading.pawns.items()):
            pieces.append((Card(name, pawn.outline, pawn.sure), (1, -1, 2, -2)[place % 4]))
        frames = [Outline(reading.board, faded(WHITE, 0.7))] if reading.board else []
    for card, _ in pieces:
        frames.append(Outline(card.outline, _SURE) if card.sure else Outline(card.outline, ORANGE, "?"))
    return frames + [
        _Label(name_of(card.label), card.outline, tier, WHITE if card.sure else ORANGE)
        for card, tier in pieces
        if name_of and card.label and card.outline
    ]


class _View(Picture):
    """Keeps up with the camera."""

    def __init__(self, device: Device, name_of: Namer | None, on_tap: Callable[[], None] | None) -> None:
        super().__init__(on_tap=on_tap and (lambda _: on_tap()), name="camera-view")
        self._device, self._name_of = device, name_of
        self._reading: Reading | None = None

    def keep_up(self) -> None:
        sight = self._device.sight
        reading = sight.reading if sight else None
        overlays = self.overlays if reading is self._reading else overlays_of(reading, self._name_of)
        self._reading = reading
        self.show(sight.picture if sight else None, overlays)


class CameraInset(Live):
    """The camera's picture beside the game. It fills its box, at the cost of the picture's edges."""

    def __init__(self, shell: "Shell", on_tap: Callable[[], None]) -> None:
        self._view = _View(shell.device, None, on_tap)
        super().__init__(lambda: None, lambda: self._view)

    def follow(self) -> None:
        self._view.keep_up()

    def arrange(self, box: Box) -> None:
        super().arrange(box.inset(3))


class CameraPage(Page):
    title = say("What the camera sees")

    def __init__(
        self, shell: "Shell", name_of: Namer, in_view: bool, keep_in_view: Callable[[bool], None]
    ) -> None:
        super().__init__(shell)
        self._name_of, self._in_view, self._keep_in_view = name_of, in_view, keep_in_view
        self._view = _View(shell.device, name_of, None)

    def tools(self) -> Sequence[Drawn]:
        return (
            IconButton("zoom-out", partial(self._view.zoom, 1 / 1.4)),
            IconButton("zoom-in", partial(self._view.zoom, 1.4)),
            Button(
                say("Keep in view"),
                self._pin,
                icon="pin",
                look=Look.CHOSEN if self._in_view else Look.PLAIN,
                size=16,
                name="pin",
                width=160,
            ),
        )

    def build(self) -> Drawn:
        self._view.enabled = True  # so that a zoomed picture can be dragged
        return Column(
            self._view, Live(lambda: (self._report(), self._untaught()), self._footer, height=TOUCH)
        )

    def tick(self) -> None:
        self._view.keep_up()

    def _pin(self) -> None:
        self._in_view = not self._in_view
        self._keep_in_view(self._in_view)
        self.refresh()

    def _footer(self) -> Drawn:
        report, sure = self._report()
        teach = Button(say("Teach me this card"), self._teach, look=Look.MAIN, name="teach", width=230)
        return Row(
            Row(
                Text(report, 18, colour=GREEN if sure else INK, bold=sure, name="report"),
                fill=WHITE,
                padding=6,
            ),
            teach if self._untaught() else None,
        )

    def _report(self) -> tuple[Phrase, bool]:
        device = self.shell.device
        sight = device.sight
        if sight is None:
            return device.camera_fault or say("The camera is starting."), False
        if device.kit is None:
            return say("I do not know your pieces yet. Show them to me in Set-up."), False
        if not isinstance(sight.reading, RowReading | PawnsReading):
            return say("Something is moving. I read the table when it is still."), False
        if not sight.reading.doubts:
            return say("I can see everything clearly."), True
        pawns = sight.reading.pawns if isinstance(sight.reading, PawnsReading) else ()
        names = {pawn: verbatim(lettering.spell(self._name_of(pawn))) for pawn in pawns}
        return sentences(*(explain(doubt, names) for doubt in sight.reading.doubts[:_DOUBTS_TOLD])), False

    def _untaught(self) -> bool:
        return sees_untaught_card(self.shell.device)

    def _teach(self) -> None:
        teach_card(self.shell)


def sees_untaught_card(device: Device) -> bool:
    reading = device.sight and device.sight.reading
    doubts = reading.doubts if isinstance(reading, RowReading) and not device.demo else ()
    return any(doubt.cause is Cause.UNTAUGHT for doubt in doubts)


def teach_card(shell: "Shell") -> None:
    from kivy_ui.guides import TeachCardPage  # It brings OpenCV, which the first screen does not wait for.

    shell.open(TeachCardPage(shell))
