"""The guide's views for entering what the yellow spaces and the ? cards say, with `InstructionSheet`."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from kivy.properties import BooleanProperty, NumericProperty, ObjectProperty

from companion.core.phrases import say, say_n
from companion.hazzard.board import Kind
from companion.teaching.hazzard.guide import BoardGuide
from companion.teaching.hazzard.road_map import MappedSpace
from kivy_ui.hazzard.guide.mapping import show_board
from kivy_ui.hazzard.instructions import InstructionSheet
from kivy_ui.screens.guide.step import StepView
from kivy_ui.shell import AppPage
from kivy_ui.widgets import Action, Column, Look, PanelButton, SettingRow, Stepper, load_kv
from vision.readings import Point

_CLOSE_UP = 1.5  # spaces wide
_MOST_COPIES = 99
_WHAT_IT_SAYS = say("What does this yellow space say?")


class YellowSpaceLine(PanelButton):
    words = ObjectProperty("")
    known = BooleanProperty(False)


class YellowCloseUp(Column):
    """Stands beside the instruction picker. A tap turns it, since lettering runs along the road."""

    picture_at = ObjectProperty(None)
    """Gives the close-up, so many quarter turns round."""
    turns = NumericProperty(0)


class InstructionsView(StepView):
    guide: BoardGuide
    items = ObjectProperty((), force_dispatch=True)

    def pick_space(self, on_pick: Callable[[str], object]) -> None:
        self.app.open(MappedSpacePage(self.guide, on_pick))


class YellowsView(InstructionsView):
    """Lists the yellow spaces, and asks for those that say nothing yet, one after another."""

    def refresh(self) -> None:
        self.title, self.items, self.tools = (
            say("The yellow spaces"),
            self.guide.map.yellows,
            [self.undo_tool()],
        )
        if left := len(self.guide.flaws):
            self.prompt = say_n("{n} yellow space to go.", "{n} yellow spaces to go.", left)
            self.actions = [Action(say("Enter them"), self._ask_next, "pencil", "enter", Look.MAIN)]
        else:
            self.prompt = say("Does each say what the board says? Tap any that does not.")
            self.actions = [self.next_action()]

    def make_line(self, space: MappedSpace) -> YellowSpaceLine:
        known = self.guide.map.can_do(space.do)
        words = self.guide.words(space.do) if known else _WHAT_IT_SAYS
        line = YellowSpaceLine(words=words, known=known, name=f"yellow-{space.id}")
        line.ids.close_up.image = self.guide.close_up(space, _CLOSE_UP)
        line.bind(on_release=lambda _: self._ask(space))
        return line

    def _ask_next(self) -> None:
        if space := next((flaw.space for flaw in self.guide.flaws), None):
            self._ask(space, then=self._ask_next)

    def _ask(self, space: MappedSpace, then: Callable[[], object] = lambda: None) -> None:
        def done(effects: list[str]) -> None:
            self.edit(self.guide.instruct, space.id, effects)
            then()

        def not_yellow(_button: object) -> None:
            sheet.close()
            self.edit(self.guide.set_kind, space.id, Kind.PLAIN)
            then()

        close_up = YellowCloseUp(picture_at=partial(self.guide.close_up, space, _CLOSE_UP))
        close_up.ids.not_yellow.bind(on_release=not_yellow)
        known = space.do if self.guide.map.can_do(space.do) else ()
        sheet = InstructionSheet(_WHAT_IT_SAYS, done, known, close_up, self.pick_space, self.guide.board)
        self.app.open(sheet)


class QuestionCardsView(InstructionsView):
    def refresh(self) -> None:
        counts = Counter(filter(self.guide.map.can_do, self.guide.map.cards))
        self.title, self.items, self.tools = say("The ? cards"), list(counts.items()), [self.undo_tool()]
        so_far = say_n("{n} card so far.", "{n} cards so far.", counts.total())
        self.prompt = so_far if counts else say("No cards yet.")
        self.actions = [Action(say("Add a card"), self._ask, "plus", "add"), self.next_action()]

    def make_line(self, counted: tuple[tuple[str, ...], int]) -> SettingRow:
        card, count = counted
        stepper = Stepper(value=count, allowed=range(_MOST_COPIES + 1), name=", ".join(card))
        add, remove = self.guide.add_card, self.guide.remove_card
        stepper.bind(on_change=lambda _, wanted: self.edit(add if wanted > count else remove, card))
        return SettingRow(stepper, words=self.guide.words(card))

    def _ask(self) -> None:
        add = partial(self.edit, self.guide.add_card)
        self.app.open(
            InstructionSheet(
                say("What does the ? card say?"), add, (), None, self.pick_space, self.guide.board
            )
        )


class MappedSpacePage(AppPage):
    """The bare board, on which to tap the space that an instruction names."""

    def __init__(self, guide: BoardGuide, on_pick: Callable[[str], object]) -> None:
        super().__init__(title=say("Tap the space that it sends the car to"))
        self._map, self._on_pick = guide.map, on_pick
        show_board(self.ids.board, guide)

    def tapped(self, point: Point) -> None:
        if space := self._map.nearest(point, max(self.ids.board.reach, self._map.pitch / 2)):
            self.close()
            self._on_pick(space.id)


load_kv(__file__)
