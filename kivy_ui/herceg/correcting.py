"""A page for correcting the row: tap a card to move, turn or remove it. The result is a `correct` action."""

from functools import partial

from kivy.properties import ObjectProperty

from companion.core.phrases import say
from companion.herceg.cards import COMPETITORS, FORWARD, OTHER_SIDE, PIECE, ROUTE, ROW_CARDS
from companion.herceg.row import Row, moved, turned, without
from companion.herceg.tasks import TableTask
from kivy_ui.herceg import pictures  # noqa: F401 (the kv file uses it)
from kivy_ui.herceg.faces import CardPainter
from kivy_ui.herceg.pickers import card_actions
from kivy_ui.screens.play.moment import MomentPage
from kivy_ui.widgets import Action, load_kv

_LONGEST_ROW = 14
_SPARE_CARDS = [
    card
    for card in ROW_CARDS
    if PIECE[card] not in COMPETITORS and card in (PIECE[card], PIECE[card] + FORWARD)
]


class RowCorrectionPage(MomentPage):
    faces = ObjectProperty(None)
    task = ObjectProperty(TableTask(), rebind=True)
    chosen = ObjectProperty(None, allownone=True)
    tools = ObjectProperty(())
    spare = ObjectProperty(())

    def __init__(self, faces: CardPainter) -> None:
        super().__init__(faces=faces)
        self.change(self.state.row, None)

    def change(self, row: Row, chosen: int | None) -> None:
        self.task, self.chosen = TableTask(row), chosen
        self.tools = () if chosen is None else self._tools_for(row, chosen)
        in_row = {PIECE[card] for card in row} - {ROUTE}
        spare = [card for card in _SPARE_CARDS if PIECE[card] not in in_row and len(row) < _LONGEST_ROW]
        self.spare = card_actions(spare, self.faces, self._add)

    def accept(self) -> None:
        self.finish(f"correct {' '.join(self.task.row)}")

    def _tools_for(self, row: Row, place: int) -> list[Action]:
        card, left, right = row[place], max(place - 1, 0), min(place + 1, len(row) - 1)
        tools = (
            (say("Move left"), "back", moved(row, place, left), left, left != place),
            (say("Turn it"), "turn", turned(row, place), place, OTHER_SIDE[card] != card),
            (say("Take it out"), "trash", without(row, place), None, PIECE[card] not in COMPETITORS),
            (say("Move right"), "next", moved(row, place, right), right, right != place),
        )
        return [
            Action(words, partial(self.change, after, chosen), icon, f"tool-{icon}", enabled=enabled)
            for words, icon, after, chosen, enabled in tools
        ]

    def _add(self, card: str) -> None:
        row = self.task.row
        place = len(row) // 2 if self.chosen is None else self.chosen + 1
        self.change((*row[:place], card, *row[place:]), place)


load_kv(__file__)
