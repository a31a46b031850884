"""What the device has to say about itself, as against the game."""

from collections.abc import Callable

from companion.core.phrases import Phrase, say, say_as
from kivy_ui.toolkit import Box, Button, Column, Drawn, Figure, Look, Row, Sheet, Text, paint
from kivy_ui.toolkit.theme import BODY, INK, MARGIN, WHITE

TOAST_SECONDS = 4
_AT_ONCE = 2


class NoticeSheet(Sheet):
    """Each notice is shown once, until it has been put right and comes again."""

    title = say("Good to know")
    _shown: tuple[Phrase, ...] = ()

    def watched(self) -> tuple[Phrase, ...]:
        return self.shell.device.notices.showing[:_AT_ONCE]

    def tick(self) -> None:
        if not self.watched():
            self.close()

    def build(self) -> Drawn:
        self._shown = self.watched()
        self.extent = 700, 190 + 110 * len(self._shown)
        self.redraw()
        lines = (Row(Text(notice, name="notice"), fill=WHITE, padding=MARGIN) for notice in self._shown)
        return Column(
            Row(Figure("mascot", width=110), Column(*lines), gap=14),
            Button(say_as("button", "OK"), self.back, icon="check", look=Look.MAIN, name="ok", height=64),
        )

    def back(self) -> None:
        for notice in self._shown:
            self.shell.device.notices.dismiss(notice)
        self.close()


class Toast(Drawn):
    """A passing remark. Touches go through it."""

    def __init__(self, clock: Callable[[], float]) -> None:
        super().__init__()
        self._clock, self._until = clock, 0.0

    def show(self, text: Phrase) -> None:
        self._until = self._clock() + TOAST_SECONDS
        self.hold(Text(text, BODY, bold=True, colour=WHITE, align="center", name="toast"))

    def tick(self) -> None:
        if self.children and self._clock() > self._until:
            self.hold()

    def paint(self, box: Box) -> None:
        if self.children:
            paint.rounded(self._strip(box), INK, 24)

    def arrange(self, box: Box) -> None:
        super().arrange(self._strip(box).inset(20, 4))

    @staticmethod
    def _strip(box: Box) -> Box:
        return Box.around((box.centre[0], box.top - 42), 620, 68)
