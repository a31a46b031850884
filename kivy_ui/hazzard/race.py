"""A race on a board, in play."""

from collections.abc import Sequence
from functools import partial
from itertools import cycle, pairwise
from typing import TYPE_CHECKING

from companion.core.phrases import say, say_as
from companion.core.verdicts import Status
from companion.hazzard.coach.advice import Patrol, patrols
from companion.hazzard.events import Leg, Patrolled, Why
from companion.hazzard.names import patrol_name
from companion.hazzard.sample import sample_board
from companion.hazzard.setup import POLICE
from companion.hazzard.state import Race, Verb
from companion.session.view import Moved, SessionEvent
from kivy_ui.hazzard.board import BoardView, Scene, paint_letter
from kivy_ui.hazzard.cards import DeckSheet
from kivy_ui.hazzard.contest import ContestPage
from kivy_ui.hazzard.correcting import CORRECT_CARS, CorrectionPage
from kivy_ui.hazzard.dice import TUMBLE_SECONDS
from kivy_ui.hazzard.drivers import Podium
from kivy_ui.screens.play.advice import AdviceSheet
from kivy_ui.screens.play.menu import Tile
from kivy_ui.toolkit import (
    Box,
    Button,
    Drawn,
    Icon,
    Layers,
    Live,
    Look,
    Row,
    Sketch,
    Text,
    lettering,
    paint,
    spell,
)
from kivy_ui.toolkit.textures import Pixels
from kivy_ui.toolkit.theme import BLUE, RED, WHITE, faded

if TYPE_CHECKING:
    from kivy_ui.toolkit.adapter import OldShell as Shell

STEP_SECONDS = 0.2
_SENT_BACK = Why.RESTART, Why.QUEUE
SAMPLE_BOARD = say("Sample board")
_LETTERS = say_as("first letters of the alphabet", "ABCDEFGHIJKL")


class RacePage(ContestPage[Race]):
    def __init__(self, shell: "Shell") -> None:
        super().__init__(shell)
        self._board: BoardView | None = None
        self._steps: list[tuple[str, str, str]] = []  # a piece, and the two spaces that it hops between
        self._set_off: tuple[Race, float] | None = None

    @property
    def photograph(self) -> Pixels | None:
        """The kit's, if this game is played on the kit's board."""
        spaces = self.kit.setup.get("board", {}).get("space", ()) if self.kit else ()
        same = {space["id"] for space in spaces} == {space.id for space in self.state.board.spaces}
        return self.kit.board_picture if self.kit and same else None

    def compose(self) -> Drawn:
        bar = self.bar(self.heading(), self.dice_view(136))
        table = Live(lambda: self.state if self.race_is_over else self._marked_spaces(), self._table)
        if self.shows_camera:
            return self.framed(bar, Row(table, self.camera()), self.drivers(), self.banner(98))
        return self.framed(bar, Row(table, Layers(self.banner(), width=290)), self.drivers())

    def follow(self) -> None:
        super().follow()
        if self._board:
            self._board.show(self._scene())

    def hear(self, news: Sequence[SessionEvent]) -> None:
        super().hear(news)
        for moved in (item for item in news if isinstance(item, Moved)):
            self._steps = [step for event in moved.move.events for step in self._steps_of(event)]
            self._set_off = moved.move.state, self.shell.clock() + TUMBLE_SECONDS * moved.threw_dice

    def actions(self) -> Sequence[Drawn]:
        state = self.state
        if state.turn and state.player.device and (state.expects != Verb.CARD or state.cards_left):
            return ()
        if state.expects == Verb.CARD:
            return [
                Button(say("Tap the card in"), self._pick_card, icon="question", look=Look.MAIN, name="card")
            ]
        if state.expects == Verb.POLICE:
            moves = patrols(state)
            return [self._patrol_button(patrol, worded=len(moves) <= 2) for patrol in moves]
        return super().actions()

    def can_hint(self) -> bool:
        return self.state.expects == Verb.POLICE

    def hint(self) -> None:
        pictures = {patrol.action: patrol for patrol in patrols(self.state)}
        self.shell.open(AdviceSheet(self.shell, lambda action: self._patrol_picture(pictures[action])))

    def tiles(self) -> Sequence[Tile]:
        def correct() -> None:
            self.shell.open(CorrectionPage(self.shell, self.photograph))

        return [Tile(CORRECT_CARS, "pencil", correct, enabled=self.state.in_race), *super().tiles()]

    def _table(self) -> Drawn:
        if self.race_is_over:
            self._board = None
            return Podium(self.state)
        self._board = BoardView(
            self.state.board, self.photograph, self._scene(), self._tap_space, focus=self._marked_spaces()
        )
        is_sample = self.state.board.name == sample_board()["name"]
        return Layers(self._board, Sketch(_paint_sample_tag, name="sample") if is_sample else None)

    def _scene(self) -> Scene:
        state, verdict = self.state, self.view.verdict
        pieces, between = state.cars | {POLICE: state.police}, {}
        if self._set_off and self._set_off[0] is state:
            done, share = divmod(max(0, self.shell.clock() - self._set_off[1]) / STEP_SECONDS, 1)
            ahead = self._steps[int(done) :]
            pieces |= {piece: source for piece, source, _ in reversed(ahead)}
            between = {piece: (target, share) for piece, _, target in ahead[:1]}
        if verdict and verdict.marks:
            lying = {
                m.piece: str(m.source) for m in verdict.marks if m.piece in pieces and m.source in state.board
            }
            shade = RED if verdict.status is Status.MISTAKE else BLUE
            return Scene(state.cars | {POLICE: state.police} | lying, marks=verdict.marks, mark_colour=shade)
        # Once the turn has passed, there is still the way of a car that its own player did not move.
        legs = [
            leg
            for leg in state.legs
            if state.expects != Verb.ROLL or state.setup.player(leg.colour).device or leg.why in _SENT_BACK
        ]
        return Scene(pieces, between, state.turn, legs, self._letters())

    def _marked_spaces(self) -> set[str]:
        marks = self.view.verdict.marks if self.view.verdict else ()
        return {
            str(space) for mark in marks for space in (mark.source, mark.target) if space in self.state.board
        }

    def _steps_of(self, event: object) -> list[tuple[str, str, str]]:
        if isinstance(event, Leg):
            return [(event.colour, *hop) for hop in pairwise((event.source, *event.path))]
        return [(POLICE, event.source, event.target)] if isinstance(event, Patrolled) else []

    def _letters(self) -> dict[str, str]:
        return dict(zip(self.state.police_options, cycle(spell(_LETTERS))))

    def _tap_space(self, space: str) -> None:
        if space in self.state.police_options:
            self.session.act(f"police {space}")

    def _pick_card(self) -> None:
        if self.state.expects == Verb.CARD:
            self.shell.open(DeckSheet(self.shell, self.photograph))

    def _patrol_picture(self, patrol: Patrol, size: float = 44) -> Drawn:
        if patrol.space is None:
            return Icon("pause", size - 8)
        letter = self._letters()[patrol.space]

        def painter(box: Box) -> None:
            paint_letter(letter, box)
            for place, colour in enumerate(patrol.fined):
                paint.car(colour, Box.around(box.at(0.72 - 0.3 * place, 0.06), size * 0.62))

        return Sketch(painter, width=size, height=size)

    def _patrol_button(self, patrol: Patrol, *, worded: bool) -> Drawn:
        state, content = self.state, self._patrol_picture(patrol, 34 if worded else 44)
        if worded:
            way = (
                say("Stay")
                if patrol.space is None
                else patrol_name(state.board, state.police, patrol.space, state.dice[1])
            )
            content = Row(content, Text(way, 16, bold=True), gap=6)
        return Button(None, partial(self.session.act, patrol.action), content=content, name=patrol.action)


def _paint_sample_tag(box: Box) -> None:
    width = lettering.width_of(SAMPLE_BOARD, 14)
    paint.tag(SAMPLE_BOARD, (box.x + width / 2 + 14, box.top - 18), faded(WHITE, 0.85), 14)
