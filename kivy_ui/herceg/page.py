"""A Herceg Nyer! in play."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from companion.game import Button as Key
from companion.herceg import HERCEG, State
from companion.herceg.cards import COLOURS
from companion.herceg.coach import gentle_warning
from companion.herceg.names import card_name, whim_name, whim_reminder
from companion.herceg.prompts import reminders
from companion.herceg.referee.sight import seen_row, sight_of
from companion.herceg.row import BACK
from companion.herceg.state import LAST_ROUND
from companion.herceg.topics import TOPICS, topic_in_play
from companion.phrases import Phrase, say, say_as
from companion.refereeing import Mark, Status
from companion.view import Moved, News
from kivy_ui.herceg.arranging import CorrectionPage, TrickDraft
from kivy_ui.herceg.faces import CardPainter
from kivy_ui.herceg.hints import HandPage, PostMortemPage
from kivy_ui.herceg.pickers import CardSheet, WhimSheet, suit_buttons, whim_icon
from kivy_ui.herceg.replay import Projector
from kivy_ui.herceg.table import ProgrammeView, RowView, paint_meadow
from kivy_ui.play.advice import AdviceSheet
from kivy_ui.play.banner import CAUTION, Message
from kivy_ui.play.camera import sees_untaught_card, teach_card
from kivy_ui.play.confetti import Confetti
from kivy_ui.play.lookup import OUR_RULING, Chapter, Paragraph
from kivy_ui.play.menu import Tile
from kivy_ui.play.outlines import FacePainter
from kivy_ui.play.page import GamePage
from kivy_ui.toolkit import (
    Box,
    Button,
    Column,
    Drawn,
    Figure,
    Icon,
    Layers,
    Live,
    Look,
    Prose,
    Row,
    Sketch,
    Space,
    Text,
    Words,
    paint,
)
from kivy_ui.toolkit.theme import BLUE, MARGIN, PLUM, RED, SAND, SMALL, TITLE, WHITE, faded
from vision.readings import RowReading

if TYPE_CHECKING:
    from kivy_ui.shell import Shell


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
        whims = Live(
            lambda: (self.state.whims, self.view.is_over, bool(self._marks())), self._whims, height=48
        )
        meadow = Layers(
            Sketch(paint_meadow),
            Column(whims, Space(), padding=5),
            Live(self._row_state, self._row_view),
            height=164,
        )
        programme = Live(lambda: self.state, lambda: ProgrammeView.of(self.state, self._painter))
        if self.camera_in_view:
            below = Row(Column(self.camera(), Layers(programme, height=50), gap=2, width=304), self.banner())
        else:
            below = Row(Column(programme, self.banner(134), gap=6))
        heading = Live(lambda: (self.state.round, self._whose_turn()), self._heading)
        return Layers(
            Column(self.bar(heading), meadow, below, padding=MARGIN),
            Confetti(lambda: self.state.result == "won", self.shell.clock),
        )

    def tick(self) -> None:
        super().tick()
        sight = self.shell.device.sight
        if self._marks() and sight and isinstance(sight.reading, RowReading):
            # Marks count along the row as it lies on the table, not as it should lie.
            self._table = seen_row(sight_of(sight.reading), self.state.row).certain or self._table
        elif not self._marks():
            self._table = self.state.row

    def follow(self) -> None:
        super().follow()
        if self._row and not self._marks() and not self._trick() and not self.shell.dimmer.dimmed:
            self._row.show(self._projector.still(self.state))

    def hear(self, news: Sequence[News]) -> None:
        for moved in (item for item in news if isinstance(item, Moved)):
            verb, _, card = moved.move.action.partition(" ")
            self._projector.note(moved.before, moved.move)
            if verb == "play" and card in (hand := self._hands[moved.before.seat]):
                hand.remove(card)
            if verb == "play" and moved.before.setup.gentle:
                state = moved.move.state
                self.shell.work(self, partial(gentle_warning, state), partial(self._warn, state))

    def banner_state(self) -> object:
        return self._warning, sees_untaught_card(self.shell.device)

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
        return [*news, *(line for line in reminders(self.state) if line not in in_the_sky)]

    def actions(self) -> Sequence[Drawn]:
        state = self.state
        if self._gentle_warning():
            keep = Button(say("Leave it"), partial(self._warn, state, None), name="keep")
            return [Button(say("Take it back"), self.session.undo, look=Look.MAIN, name="take-back"), keep]
        if sees_untaught_card(self.shell.device) and state.expects == "play":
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

    def chapters(self) -> tuple[Sequence[Chapter], str]:
        return [
            Chapter(t.key, t.title, [Paragraph(r.text, OUR_RULING if r.ours else None) for r in t.rules])
            for t in TOPICS
        ], topic_in_play(self.state).key

    def tiles(self) -> Sequence[Tile]:
        def correct() -> None:
            self.shell.open(CorrectionPage(self.shell, self._painter))

        return [Tile(say("Correct the row"), "pencil", correct, enabled=not self.view.is_over)]

    def face_painter(self) -> FacePainter:
        return self._painter.paint

    def name_of(self, label: str) -> Words:
        return card_name(label)

    def _whose_turn(self) -> Words:
        match self.state.expects:
            case "play":
                return self.state.player
            case "resolve":
                return say("Off they run!")
            case None:
                return say("You won!") if self.state.result == "won" else say("Not this time")
        return say("Round {number}", number=self.state.round)

    def _heading(self) -> Drawn:
        def paint_rounds(box: Box) -> None:
            for number in range(1, LAST_ROUND + 1):
                centre, now = box.at((number - 0.5) / LAST_ROUND, 0.5), number == self.state.round
                paint.disc(centre, 19 if now else 13, PLUM if now else SAND)
                if number < self.state.round:
                    paint.icon("check", Box.around(centre, 16), PLUM)
                else:
                    paint.words(
                        str(number), Box.around(centre, 36), 24 if now else 15, WHITE if now else PLUM
                    )

        figure = {"won": "trophy", "lost": "prince"}.get(self.state.result or "", "crown")
        return Row(
            Space(width=4),
            Figure(figure, width=40),
            Text(self._whose_turn(), TITLE + 4, bold=True, name="turn"),
            Sketch(paint_rounds, width=140, name=f"round-{self.state.round}"),
            Space(width=2),
            fill=WHITE,
            gap=6,
        )

    def _whims(self) -> Drawn | None:
        if self.view.is_over or self._marks():
            return None
        return Row(*map(_whim_tag, self.state.whims), gap=5)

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

        if self.by_touch is Look.MAIN and not sees_untaught_card(self.shell.device):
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

    def _warn(self, state: State, warning: Phrase | None) -> None:
        self._warning = (state, warning) if warning else None

    def _gentle_warning(self) -> Phrase | None:
        return self._warning[1] if self._warning and self._warning[0] is self.state else None


def _whim_tag(whim: str) -> Drawn:
    words = Prose(Text(whim_name(whim), SMALL, bold=True), Text(whim_reminder(whim), 14), gap=0)
    return Row(
        Space(width=1), Icon(whim_icon(whim), 26, PLUM), words, fill=faded(WHITE, 0.92), gap=5, name=whim
    )


def _end_button(action: str, on_tap: Callable[[], None]) -> Drawn:
    if action.endswith(BACK):
        return Button(say("At the back"), on_tap, icon="back", stacked=True, size=18, name=action)
    return Button(say("By the deck"), on_tap, icon="next", stacked=True, size=18, name=action)
