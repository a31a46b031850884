"""What the yellow spaces and the ? cards say."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from companion.core.phrases import say, say_n
from companion.hazzard.board import Kind
from companion.teaching.hazzard.guide import BoardGuide
from companion.teaching.hazzard.road_map import MappedSpace
from kivy_ui.hazzard.guide.mapping import show_board
from kivy_ui.hazzard.guide.roads import RoadOverlay
from kivy_ui.hazzard.instructions import InstructionSheet
from kivy_ui.screens.guide.bench import Bench
from kivy_ui.screens.guide.step import StepPage
from kivy_ui.toolkit import (
    Button,
    Column,
    Drawn,
    Figure,
    Live,
    Look,
    Page,
    PagedList,
    Picture,
    Row,
    Stepper,
    Text,
)
from kivy_ui.toolkit.stage import Stage
from kivy_ui.toolkit.theme import INK, LARGE, SMALL, SOFT_INK, TOUCH, WHITE
from vision.readings import Point

if TYPE_CHECKING:
    from kivy_ui.toolkit.adapter import OldShell as Shell

_CLOSE_UP = 1.5  # spaces wide
_MOST_COPIES = 99


class InstructionsStep(StepPage[BoardGuide]):
    def pick_space(self, on_pick: Callable[[str], None]) -> None:
        self.shell.open(SpacePage(self.shell, self.guide, on_pick))


class YellowsPage(InstructionsStep):
    """Lists the yellow spaces, and asks for those that say nothing yet, one after another."""

    title = say("The yellow spaces")

    def tools(self) -> Sequence[Drawn]:
        return [self.undo_button()]

    def build(self) -> Drawn:
        yellows, flaws = self.guide.map.yellows, self.guide.flaws
        listed = PagedList(yellows, self._entry, row_height=70, columns=2)
        if not flaws:
            return Column(
                listed, self.footer(say("Does each say what the board says? Tap any that does not."))
            )
        left = say_n("{n} yellow space to go.", "{n} yellow spaces to go.", len(flaws))
        enter = Button(
            say("Enter them"), self._ask_next, icon="pencil", look=Look.MAIN, name="enter", width=200
        )
        return Column(listed, self.footer(left, enter))

    def _entry(self, space: MappedSpace) -> Drawn:
        known = space.do and self.guide.map.can_do(space.do)
        words = self.guide.words(space.do) if known else say("What does this yellow space say?")
        text = Text(words, SMALL + 2, bold=bool(known), colour=INK if known else SOFT_INK)
        content = Row(Column(self._close_up(space), padding=4, width=62), text)
        return Button(None, partial(self._ask, space), content=content, name=f"yellow-{space.id}")

    def _close_up(self, space: MappedSpace, turns: int = 0) -> Picture:
        return Picture(self.guide.close_up(space, _CLOSE_UP, turns))

    def _ask_next(self) -> None:
        if space := next((flaw.space for flaw in self.guide.flaws), None):
            self._ask(space, then=self._ask_next)

    def _ask(self, space: MappedSpace, then: Callable[[], object] = lambda: None) -> None:
        def done(effects: list[str]) -> None:
            self.guide.instruct(space.id, effects)
            then()

        def not_yellow() -> None:
            sheet.close()
            self.guide.set_kind(space.id, Kind.PLAIN)
            then()

        def turn(_point: Point) -> None:
            turns.append(1)
            close_up.show(self.guide.close_up(space, _CLOSE_UP, len(turns)))

        turns: list[int] = []
        close_up = Picture(self.guide.close_up(space, _CLOSE_UP), on_tap=turn, name="close-up")
        beside = Live(
            lambda: self.shell.device.settings.language,
            lambda: Column(
                Column(close_up, padding=3),
                Text(say("Tap it to turn it round."), SMALL - 2, colour=SOFT_INK, align="center", height=36),
                Button(say("It is not yellow"), not_yellow, size=SMALL, name="not-yellow", height=TOUCH),
                gap=4,
            ),
        )
        known = space.do if self.guide.map.can_do(space.do) else ()
        title = say("What does this yellow space say?")
        stage = Stage()
        stage.hold(beside)
        sheet = InstructionSheet(title, done, known, stage, self.pick_space)
        self.shell.open(sheet)


class CardsPage(InstructionsStep):
    title = say("The ? cards")

    def tools(self) -> Sequence[Drawn]:
        return [self.undo_button()]

    def build(self) -> Drawn:
        counts = Counter(filter(self.guide.map.can_do, self.guide.map.cards))
        add = Button(say("Add a card"), self._ask, icon="plus", name="add", width=200)
        later = say("You can enter the ? cards now, or each one when it first comes up in a game.")
        if not counts:
            welcome = Row(Figure("mascot", width=150), Text(later, LARGE), gap=24, padding=40, fill=WHITE)
            return Column(welcome, self.footer(say("No cards yet."), add))
        total = say_n("{n} card so far.", "{n} cards so far.", counts.total())
        return Column(PagedList(list(counts.items()), self._entry, row_height=68), self.footer(total, add))

    def _entry(self, counted: tuple[tuple[str, ...], int]) -> Drawn:
        card, count = counted

        def recount(to: int) -> None:
            (self.guide.add_card if to > count else self.guide.remove_card)(card)

        stepper = Stepper(count, range(_MOST_COPIES + 1), recount, name=", ".join(card))
        return Row(Text(self.guide.words(card), bold=True), stepper, padding=6, fill=WHITE)

    def _ask(self) -> None:
        title = say("What does the ? card say?")
        self.shell.open(InstructionSheet(title, self.guide.add_card, (), None, self.pick_space))


class SpacePage(Page):
    title = say("Tap the space that it sends the car to")

    def __init__(self, shell: "Shell", guide: BoardGuide, on_pick: Callable[[str], None]) -> None:
        super().__init__(shell)
        self._map, self._on_pick = guide.map, on_pick
        self._bench = Bench(self._tapped, name="board")
        show_board(self._bench, guide)
        self._bench.mark([RoadOverlay(guide.map)])

    def tools(self) -> Sequence[Drawn]:
        return self._bench.zoom_buttons()

    def build(self) -> Drawn:
        return Column(self._bench, padding=3)

    def _tapped(self, point: Point) -> None:
        if space := self._map.nearest(point, max(self._bench.reach, self._map.pitch / 2)):
            self.close()
            self._on_pick(space.id)
