"""Saying which ? card was drawn."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from companion.core.phrases import say
from companion.hazzard.board import Board
from companion.hazzard.coach.advice import draw_card
from companion.hazzard.instructions import Instruction, parse, spell
from companion.hazzard.names import instruction_words
from companion.hazzard.state import Race
from companion.session.journal import system_die
from kivy_ui.hazzard.board import EFFECT_ICONS, BoardView, Scene
from kivy_ui.hazzard.instructions import InstructionSheet
from kivy_ui.screens.play.passing import Passing
from kivy_ui.toolkit import Button, Column, Drawn, Entry, Page, PagedList, Row, Sheet
from kivy_ui.toolkit.textures import Pixels

if TYPE_CHECKING:
    from kivy_ui.toolkit.adapter import OldShell as Shell


class SpacePage(Page):
    title = say("Tap the space to go to")

    def __init__(
        self, shell: "Shell", board: Board, photograph: Pixels | None, on_pick: Callable[[str], None]
    ) -> None:
        super().__init__(shell)
        self._board, self._photograph, self._on_pick = board, photograph, on_pick

    def build(self) -> Drawn:
        return BoardView(self._board, self._photograph, Scene(), self._pick)

    def _pick(self, space: str) -> None:
        self.close()
        self._on_pick(space)


class DeckSheet(Passing, Sheet):
    """The cards still in the deck come first. One that is entered afresh joins the kit's deck."""

    title = say("What does the card say?")
    extent = (770, 456)

    def __init__(self, shell: "Shell", photograph: Pixels | None) -> None:
        super().__init__(shell)
        self._race: Race = self.view.state
        self._photograph = photograph
        # The photograph is the kit's, so there is one only if this game is on the kit's board.
        self._kit = shell.device.kit if photograph is not None and not shell.device.demo else None
        kept = shell.device.shelf.chosen("pawns") if self._kit else None
        learnt = map(parse, kept.setup["board"].get("cards", ())) if kept else ()
        self._cards = list(dict.fromkeys((*self._race.cards_left, *self._race.board.cards, *learnt)))

    def tick(self) -> None:
        super().tick()
        if not self._cards and self.shell.page is self:
            self.shell.replace(self, self._entry_sheet())

    def build(self) -> Drawn:
        enter = Button(
            say("Another card"), lambda: self.shell.open(self._entry_sheet()), icon="pencil", name="enter"
        )
        draw = Button(
            say("Draw for us"),
            self._draw_one,
            icon="shuffle",
            enabled=bool(self._race.cards_left),
            name="draw",
        )
        return Column(
            PagedList(self._cards, self._card, row_height=66, columns=3), Row(enter, draw, height=60)
        )

    def _card(self, card: Instruction) -> Drawn:
        action = f"card {spell(card)}"
        words = instruction_words(card, self._race.board)
        return Entry(words, None, partial(self.finish, action), lead=EFFECT_ICONS[card[0].do], name=action)

    def _draw_one(self) -> None:
        if card := draw_card(self._race, system_die):
            self.finish(f"card {spell(card)}")

    def _entry_sheet(self) -> Page:
        def pick_space(on_pick: Callable[[str], None]) -> None:
            self.shell.open(SpacePage(self.shell, self._race.board, self._photograph, on_pick))

        return InstructionSheet(self.shell, self.title, self._entered, pick_space=pick_space)

    def _entered(self, effects: Sequence[str]) -> None:
        self.finish(f"card {', '.join(effects)}")
        if self._kit and parse(effects) not in self._cards:
            from companion.teaching.hazzard.in_game import remember_card

            remember_card(self._kit, effects)
