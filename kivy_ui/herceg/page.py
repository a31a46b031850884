"""A Herceg Nyer! in play."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from companion.core.game import Button as Key
from companion.core.phrases import Phrase, say, say_as
from companion.core.rulebook import Topic
from companion.core.verdicts import Mark, Status
from companion.herceg import HERCEG, State
from companion.herceg.cards import COLOURS, GUESTS
from companion.herceg.coach.advice import gentle_warning
from companion.herceg.names import card_name, whim_reminder
from companion.herceg.prompts import reminders
from companion.herceg.row import BACK, holds
from companion.herceg.rulebook import TOPICS, topic_in_play
from companion.session.view import Moved, SessionEvent
from kivy_ui.herceg.arranging import CorrectionPage, TrickDraft
from kivy_ui.herceg.faces import CardPainter
from kivy_ui.herceg.heading import heading, headline, whim_tag
from kivy_ui.herceg.hints import HandPage, PostMortemPage
from kivy_ui.herceg.pickers import CardSheet, WhimSheet, suit_buttons
from kivy_ui.herceg.replay import Projector
from kivy_ui.herceg.table import ProgrammeView, RowView, paint_meadow
from kivy_ui.screens.play.advice import AdviceSheet
from kivy_ui.screens.play.banner import CAUTION, Message
from kivy_ui.screens.play.camera import sees_untaught_card, teach_card
from kivy_ui.screens.play.confetti import Confetti
from kivy_ui.screens.play.menu import Tile
from kivy_ui.screens.play.outlines import FacePainter
from kivy_ui.screens.play.page import GamePage
from kivy_ui.toolkit import (
    Button,
    Column,
    Drawn,
    Figure,
    Icon,
    Layers,
    Live,
    Look,
    Row,
    Sketch,
    Space,
    Words,
)
from kivy_ui.toolkit.theme import BLUE, MARGIN, RED

if TYPE_CHECKING:
    from kivy_ui.toolkit.adapter import OldShell as Shell


class HercegPage(GamePage[State]):
    def __init__(self, shell: "Shell") -> None:
        super().__init__(shell)
        self._projector = Projector(shell.clock)
        self._hands: dict[int, list[str]] = defaultdict(list)
        self._warning: tuple[State, Phrase] | None = None
        self._draft: tuple[State, TrickDraft] | None = None
        self._table = self.state.row
        self._row: RowView | None = None

    def compose(self) -> Drawn:
        self._painter = CardPainter(dict(self.state.setup.colours), self.kit)
        whims = Live(self._whims_shown, self._whims, height=48)
        meadow = Layers(
            Sketch(paint_meadow),
            Column(whims, Space(), padding=5),
            Live(self._row_state, self._row_view),
            height=164,
        )
        programme = Live(lambda: self.state, lambda: ProgrammeView.of(self.state, self._painter))
        if self.shows_camera:
            below = Row(Column(self.camera(), Layers(programme, height=50), gap=2, width=304), self.banner())
        else:
            below = Row(Column(programme, self.banner(134), gap=6))
        title = Live(lambda: (self.state.round, headline(self.state)), lambda: heading(self.state))
        return Layers(
            Column(self.bar(title), meadow, below, padding=MARGIN),
            Confetti(lambda: self.state.result == "won", self.shell.clock),
        )

    def tick(self) -> None:
        super().tick()
        if self._marks() and self.view.verdict:
            # Marks count along the row as it lies on the table, not as it should lie.
            self._table = self.view.verdict.table or self._table
        elif not self._marks():
            self._table = self.state.row

    def follow(self) -> None:
        super().follow()
        if self._row and not self._marks() and not self._trick() and not self.shell.dimmer.dimmed:
            self._row.show(self._projector.still(self.state))

    def hear(self, news: Sequence[SessionEvent]) -> None:
        for moved in (item for item in news if isinstance(item, Moved)):
            verb, _, card = moved.move.action.partition(" ")
            self._projector.note(moved.before, moved.move)
            if verb == "play" and card in (hand := self._hands[moved.before.seat]):
                hand.remove(card)
            if verb == "play" and moved.before.setup.gentle:
                state = moved.move.state
                self.shell.work(self, partial(gentle_warning, state), partial(self._warn, state))

    def banner_state(self) -> object:
        return self._warning, self._meets_new_card()

    def message(self) -> Message:
        if warning := self._gentle_warning():
            return Message(warning, mood=CAUTION)
        return super().message()

    def asides(self) -> Sequence[Phrase]:
        if self.state.expects == "arrange":
            return [say("Show me on the row.")]
        in_the_sky = [whim_reminder(whim) for whim in self.state.whims]
        flipped = self.view.move is not None and self.view.move.action == "flip"
        news = super().asides() if flipped and not self.view.is_over else ()
        if not self.view.played:
            news = self._laying_out()
        return [*news, *(line for line in reminders(self.state) if line not in in_the_sky)]

    def actions(self) -> Sequence[Drawn]:
        state = self.state
        if self._gentle_warning():
            keep = Button(say("Leave it"), partial(self._warn, state, None), name="keep")
            return [Button(say("Take it back"), self.session.undo, look=Look.MAIN, name="take-back"), keep]
        if self._meets_new_card() and state.expects == "play":
            teach = partial(teach_card, self.shell)
            return [
                Button(say("Teach me this card"), teach, look=Look.MAIN, size=18, name="teach"),
                *self._lay()[:1],
            ]
        match state.expects:
            case "whim":
                choose = Button(
                    say("Tell me which"),
                    lambda: self.shell.open(WhimSheet(self.shell)),
                    size=18,
                    name="whims",
                )
                return [choose, self.key_button(Key.ROLL, say("Draw for us"), "shuffle")]
            case "play":
                return self._lay()
            case "flip":
                return [self.key_button(Key.FLIP, say_as("button", "Flip!"), "skip")]
            case None:
                why = Button(say("What went wrong?"), self.hint, size=18, name="why")
                return [*[why] * (state.result == "lost"), self.again_button()]
        return self._carry_out()

    def can_hint(self) -> bool:
        state = self.state
        return (
            state.result == "lost"
            or state.expects in ("play", "arrange", "put", "take")
            or len(state.runners) > 1
        )

    def hint(self) -> None:
        if self.state.result:
            self.shell.open(PostMortemPage(self.shell, self._painter))
        elif self.state.expects == "play":
            self.shell.open(HandPage(self.shell, self._painter, self._hands[self.state.seat]))
        else:
            self.shell.open(AdviceSheet(self.shell, self._picture_of))

    def chapters(self) -> tuple[Sequence[Topic], str]:
        return list(TOPICS), topic_in_play(self.state).key

    def tiles(self) -> Sequence[Tile]:
        def correct() -> None:
            self.shell.open(CorrectionPage(self.shell, self._painter))

        return [Tile(say("Correct the row"), "pencil", correct, enabled=not self.view.is_over)]

    def face_painter(self) -> FacePainter:
        return self._painter.paint

    def name_of(self, label: str) -> Words:
        return card_name(label)

    def _laying_out(self) -> list[Phrase]:
        lines = (
            []
            if self.view.verdict
            else [say("Lay the row out like this, with the deck where the castle is.")]
        )
        if any(holds(self.state.row, guest) for guest in GUESTS):
            lines.append(say("The guest takes the middle route's place."))
        return lines

    def _whims_shown(self) -> Sequence[str]:
        """Arrows and lifted cards need the sky for themselves."""
        return () if self.view.is_over or self._marks() or self._trick() else self.state.whims

    def _whims(self) -> Drawn:
        return Row(*map(whim_tag, self._whims_shown()), gap=5)

    def _marks(self) -> Sequence[Mark]:
        return self.view.verdict.marks if self.view.verdict else ()

    def _row_state(self) -> object:
        trick = self._trick()
        return self._marks(), self._marks() and self._table, trick and (trick, trick.row, trick.lifted)

    def _row_view(self) -> Drawn:
        if self._marks():
            self._row = RowView(self._table, self._painter, marks=self._marks())
            mistaken = self.view.verdict and self.view.verdict.status is Status.MISTAKE
            self._row.mark_colour = RED if mistaken else BLUE
        elif trick := self._trick():
            self._row = RowView(
                trick.row, self._painter, offered=trick.offered, chosen=trick.lifted, on_tap=self._arrange
            )
        else:
            self._row = RowView(self.state.row, self._painter)
        return self._row

    def _trick(self) -> TrickDraft | None:
        state = self.state
        if state.expects != "arrange" or state.trick is None:
            self._draft = None
        elif self._draft is None or self._draft[0] is not state:
            self._draft = state, TrickDraft(state.trick, state.row)
        return self._draft and self._draft[1]

    def _arrange(self, place: int) -> None:
        if (trick := self._trick()) and trick.tap(place):
            self._finish_trick()

    def _finish_trick(self) -> None:
        if trick := self._trick():
            self._draft = None
            self.session.act(trick.action)

    def _lay(self) -> Sequence[Drawn]:
        def pick(suit: str) -> None:
            self.shell.open(
                CardSheet(self.shell, self._painter, suit, lambda card: self.session.act(f"play {card}"))
            )

        if self.by_touch is Look.MAIN and not self._meets_new_card():
            return suit_buttons(self._painter, self.state.tricks_left, pick)
        return [Button(say("Tap the card in"), partial(pick, COLOURS[0]), icon="tap", size=18, name="lay")]

    def _carry_out(self) -> Sequence[Drawn]:
        choices = HERCEG.choices(self.state)
        if self.state.expects in ("put", "take"):
            return [_end_button(action, self.act(action)) for action in choices]
        if len(self.state.runners) > 1:
            return [
                Button(None, self.act(action), content=self._picture_of(action), name=action)
                for action in choices
            ]
        done = self._finish_trick if self._trick() else self.act("resolve")
        return [
            Button(say_as("button", "Done"), done, icon="check", look=self.by_touch, size=24, name="done")
        ]

    def _picture_of(self, action: str) -> Drawn:
        verb, *words = action.split()
        if verb == "resolve":
            return Figure(words[0], width=64)
        if verb == "arrange":
            return RowView(tuple(words), self._painter, sky=0, width=470)
        return Icon("back" if words == [BACK] else "next", 44)

    def _meets_new_card(self) -> bool:
        verdict = self.view.verdict
        puzzled = verdict is not None and verdict.status in (Status.CANNOT_SEE, Status.QUESTION)
        return puzzled and sees_untaught_card(self.shell.device)

    def _warn(self, state: State, warning: Phrase | None) -> None:
        self._warning = (state, warning) if warning else None

    def _gentle_warning(self) -> Phrase | None:
        asking = self.view.verdict and self.view.verdict.choices
        return self._warning[1] if self._warning and self._warning[0] is self.state and not asking else None


def _end_button(action: str, on_tap: Callable[[], None]) -> Drawn:
    if action.endswith(BACK):
        return Button(say("At the back"), on_tap, icon="back", stacked=True, size=18, name=action)
    return Button(say("By the deck"), on_tap, icon="next", stacked=True, size=18, name=action)
