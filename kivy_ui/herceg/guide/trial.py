"""The trial of a kit of cards: the row and the programme are drawn as they were read."""

from functools import partial

from companion.herceg.cards import OTHER_SIDE, PIECE, WITH_ARROWS
from companion.teaching.herceg.cards import CardsGuide
from kivy_ui.herceg.faces import ASPECT, CardPainter
from kivy_ui.screens.guide.trial import TrialView
from kivy_ui.shell import AppPage
from kivy_ui.widgets import Box, Sketch, paint
from kivy_ui.widgets.theme import SAND, SOFT_INK, WHITE, mix
from vision.readings import Card, RowReading

_FLAG = "flag"  # marks the deck's end of the row


class RowTrialView(TrialView):
    def __init__(self, page: AppPage, guide: CardsGuide) -> None:
        super().__init__(page, guide)
        self._drawing = Sketch(name="understood")
        self.ids.both.orientation = "vertical"
        self.ids.both.add_widget(self._drawing)

    def refresh(self) -> None:
        super().refresh()
        reading, kit = self.trial.reading, self.trial.kit
        if kit and isinstance(reading, RowReading):
            self._drawing.painter = partial(
                _paint_reading, reading, CardPainter(kit.setup.get("colours", {}))
            )


def _paint_reading(reading: RowReading, painter: CardPainter, box: Box) -> None:
    """The row is drawn the way round that it lies, so that the two can be compared."""
    ends = [card.outline[0][0] for card in reading.row.cards if card.outline]
    leftwards = bool(ends) and ends[-1] < ends[0]
    row = [*(_label(card, mirrored=leftwards) for card in reading.row.cards), _FLAG]
    lines = (
        row[::-1] if leftwards else row,
        [_label(card, mirrored=False) for card in reading.programme.cards],
    )
    paint.rounded(box, mix(SAND, WHITE, 0.5))
    pitch = min(box.height / 2 * ASPECT, (box.width - 12) / max(map(len, lines)))
    for line, up in zip(lines, (0.74, 0.26), strict=True):
        for place, label in enumerate(line):
            x, y = box.at(0.5, up)
            card = Box.around((x + (place - (len(line) - 1) / 2) * pitch, y), pitch, pitch / ASPECT).inset(
                3, 4
            )
            if label == _FLAG:
                paint.icon(_FLAG, card)
            elif label:
                painter.paint(label, card)
            else:
                paint.rounded(card, SAND, 6)
                paint.icon("question", card.inset(6), SOFT_INK)


def _label(card: Card, *, mirrored: bool) -> str | None:
    if not (card.label and card.sure):
        return None
    return OTHER_SIDE[card.label] if mirrored and PIECE.get(card.label) in WITH_ARROWS else card.label
