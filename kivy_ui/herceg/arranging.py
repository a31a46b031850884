"""Changing the row by touch: for a trick card, and to correct it."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from companion.core.phrases import Phrase, say, say_as
from companion.herceg.cards import (
    COMPETITORS,
    FORWARD,
    OTHER_SIDE,
    PIECE,
    ROW_CARDS,
    TRICK_ROUTES,
    TRICK_TURN,
)
from companion.herceg.row import Row, moved, turned, without
from companion.herceg.tricks import can_produce, trick_pieces
from kivy_ui.herceg.faces import CardPainter
from kivy_ui.herceg.pickers import card_buttons
from kivy_ui.herceg.table import RowView, paint_meadow
from kivy_ui.screens.play.passing import Passing
from kivy_ui.toolkit import Button, Column, Drawn, Layers, Look, Sketch, Text, layout

if TYPE_CHECKING:
    from kivy_ui.toolkit.adapter import OldShell as Shell

_LONGEST_ROW = 14
_SPARE_CARDS = [
    card
    for card in ROW_CARDS
    if PIECE[card] not in COMPETITORS and card in (PIECE[card], PIECE[card] + FORWARD)
]


class TrickDraft:
    """A tap turns a card, or picks one up; the next tap puts it down."""

    def __init__(self, trick: str, row: Row) -> None:
        self._trick, self._before = trick, row
        self.row = row
        self._single = trick not in (TRICK_ROUTES, TRICK_TURN)
        self.lifted = trick_pieces(trick, row)[0] if self._single else None

    @property
    def offered(self) -> tuple[int, ...]:
        return trick_pieces(self._trick, self.row) if self.lifted is None else ()

    @property
    def action(self) -> str:
        return f"arrange {' '.join(self.row)}"

    def tap(self, place: int) -> bool:
        """True if that has completed the trick."""
        if self.lifted is not None:
            row, self.lifted = moved(self.row, self.lifted, place), None
            # A third route starts the trick afresh, rather than be refused.
            self.row = row if can_produce(self._trick, self._before, row) else self._before
            return self._single
        if place in self.offered and self._trick == TRICK_TURN:
            self.row = turned(self.row, place)
        elif place in self.offered:
            self.lifted = place
        return False


class CorrectionPage(Passing):
    title = say("Correct the row")

    def __init__(self, shell: "Shell", painter: CardPainter) -> None:
        super().__init__(shell)
        self._painter = painter
        self.row: Row = self.view.state.row
        self.chosen: int | None = None

    def tools(self) -> tuple[Drawn]:
        done = partial(self.finish, f"correct {' '.join(self.row)}")
        changed = self.row != self.view.state.row
        label = say_as("button", "Done")
        return (Button(label, done, icon="check", look=Look.MAIN, enabled=changed, name="done", width=170),)

    def build(self) -> Drawn:
        row = RowView(self.row, self._painter, chosen=self.chosen, on_tap=lambda at: self.change(chosen=at))
        pieces = {PIECE[card] for card in self.row} - {"route"}
        spare = [card for card in _SPARE_CARDS if PIECE[card] not in pieces and len(self.row) < _LONGEST_ROW]
        return Column(
            Layers(Sketch(paint_meadow), row, height=146),
            self._tools_for(self.chosen),
            Text(say("Or add a card that is missing:"), 18, height=28),
            layout.Row(*(Layers(b, width=76) for b in card_buttons(spare, self._painter, self._add))),
        )

    def _tools_for(self, place: int | None) -> Drawn:
        if place is None:
            return Text(say("Tap the card that is wrong."), 24, bold=True, align="center", height=88)
        card = self.row[place]

        def tool(label: Phrase, icon: str, row: Callable[[], Row], to: int | None, enabled: bool) -> Drawn:
            def change() -> None:
                self.change(row=row(), chosen=to)

            return Button(
                label, change, icon=icon, enabled=enabled, stacked=True, size=18, name=f"tool-{icon}"
            )

        last = len(self.row) - 1
        return layout.Row(
            tool(say("Move left"), "back", partial(moved, self.row, place, place - 1), place - 1, place > 0),
            tool(say("Turn it"), "turn", partial(turned, self.row, place), place, OTHER_SIDE[card] != card),
            tool(
                say("Take it out"),
                "trash",
                partial(without, self.row, place),
                None,
                PIECE[card] not in COMPETITORS,
            ),
            tool(
                say("Move right"), "next", partial(moved, self.row, place, place + 1), place + 1, place < last
            ),
            height=88,
        )

    def _add(self, card: str) -> None:
        place = len(self.row) // 2 if self.chosen is None else self.chosen + 1
        self.change(row=(*self.row[:place], card, *self.row[place:]), chosen=place)
