"""The play screen of A Herceg Nyer!: a drawing of the cards animates each step, and a panel words it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from kivy.properties import ObjectProperty

from companion.core.game import Button, Json
from companion.core.phrases import say, say_as
from companion.core.rulebook import Topic
from companion.core.verdicts import Guess, Status
from companion.herceg import HERCEG, State
from companion.herceg.cards import COLOURS, FACE_DOWN
from companion.herceg.ladder import next_game, stars_for
from companion.herceg.names import card_name
from companion.herceg.prompts import reminder
from companion.herceg.row import BACK
from companion.herceg.rulebook import TOPICS, topic_in_play
from companion.herceg.steps import is_gentle_warning
from companion.herceg.tasks import CardEdit, Gesture, TableTask
from companion.herceg.tutorial import tutorial
from companion.session.view import Moved, Renamed, SessionEvent
from kivy_ui.herceg import heading, mending  # noqa: F401 (the kv file uses `heading`)
from kivy_ui.herceg.arranging import TrickDraft
from kivy_ui.herceg.correcting import RowCorrectionPage
from kivy_ui.herceg.ending import PostMortemPage
from kivy_ui.herceg.faces import UNSEEN, CardPainter
from kivy_ui.herceg.hints import PEEK, ChoicesPage, HandPage, PeekPage
from kivy_ui.herceg.pickers import ProgrammeCardSheet, WhimSheet, suit_actions
from kivy_ui.screens.avatars import avatar_painter
from kivy_ui.screens.play.game_screen import GameScreen
from kivy_ui.screens.play.messages import Message
from kivy_ui.screens.play.outlines import FacePainter
from kivy_ui.screens.tutorial import TutorialPage
from kivy_ui.widgets import Action, Look, Painter, Words, load_kv, paint
from kivy_ui.widgets.theme import BLUE, RED, TEAL


class HercegScreen(GameScreen):
    state: State
    faces = ObjectProperty(CardPainter())
    draft = ObjectProperty(None, allownone=True)
    """The `TrickDraft`, while a trick waits for its new row."""

    def __init__(self) -> None:
        self._hands: dict[int, list[str]] = defaultdict(list)  # by seat, as told to the coach
        super().__init__()
        self.bind(draft=self.refresh)
        self.on_kit()
        self._begin_trick()

    def on_kit(self, *_: object) -> None:
        self.faces = CardPainter(dict(self.state.setup.colours), self.kit)

    def on_show(self) -> None:
        """The step may have been acted out while another page covered it."""
        self.ids.table.play()

    def on_state(self, *_: object) -> None:
        super().on_state()
        self._begin_trick()

    def refresh(self, *_: object) -> None:
        super().refresh()
        if self.state.expects == "whim" and self.view.verdict and self.view.verdict.status is Status.QUESTION:
            self.actions = self._moves()  # The whim picker has pictures, which the referee's choices lack.
        self._show_table()
        bar, state = self.ids.heading, self.state
        bar.words, bar.painter = self._headline()
        bar.stars = stars_for(state, helped=self.view.hinted) if state.result else None

    def compose_message(self) -> Message:
        """Add a reminder, or where no camera sees a card or a trick, how to tell the screen of it."""
        message, state, steps = super().compose_message(), self.state, self.view.steps
        if message.task is None or self.step not in HERCEG.steps_due(state):
            return message
        by_touch = self.by_touch is Look.MAIN and not steps.waiting
        if by_touch and state.expects == "arrange":
            return replace(message, how=say("Show me on the row."))
        if by_touch and state.expects == "play" and state.round == 1 and not message.aside:
            return replace(message, how=say("Tap its colour to tell me."))
        return replace(message, aside=message.aside or reminder(state))

    def hear(self, events: Sequence[SessionEvent]) -> None:
        for each in events:
            if isinstance(each, Renamed):
                mending.offer_to_mend_kit(each)
            elif isinstance(each, Moved):
                verb, _, card = each.move.action.partition(" ")
                if verb == "play" and card in (hand := self._hands[each.before.seat]):
                    hand.remove(card)
        if is_gentle_warning(self.step) and self._unseen_to_come():
            self.session.steps.skip()

    def buttons(self) -> Sequence[Action]:
        steps, skip = self.view.steps, self.session.steps.skip
        if is_gentle_warning(self.step):
            back = Action(say("Take it back"), self.session.undo, "undo", "take-back", Look.MAIN)
            return [back, Action(say("Leave it"), skip, "check", "keep")]
        if not steps.waiting:
            return self._moves()
        next_step = self.next_button()
        # Under a step of the last move, "done" would count as done a card that has not been told yet.
        if self.step not in HERCEG.steps_due(self.state):
            return [next_step]
        if self.state.expects in ("play", "whim"):
            return [next_step] if steps.needs_tap(self.view.verdict) else self._moves()
        if len(self.state.runners) != 1:
            return [next_step]
        return [next_step, Action(say("Card done"), self.act("resolve"), "check", "done")]

    def can_hint(self) -> bool:
        state = self.state
        if self._unseen_to_come():
            return False
        return (
            state.result == "lost"
            or state.expects in ("play", "arrange", "put", "take")
            or len(state.runners) > 1
        )

    def hint(self) -> None:
        if self.state.result:
            self.app.open(PostMortemPage(self.faces))
        elif self.state.expects == "play":
            self.app.open(HandPage(self.faces, self._hands[self.state.seat]))
        else:
            self.app.open(ChoicesPage(self.faces))

    def topics(self) -> tuple[Sequence[Topic], str]:
        return TOPICS, topic_in_play(self.state).key

    def tiles(self) -> Sequence[Action]:
        state = self.state
        can_peek = not state.result and state.resolved < len(state.programme) and not self._unseen_to_come()
        return [
            Action(PEEK, lambda: self.app.open(PeekPage(self.faces)), "eye", "peek", enabled=can_peek),
            Action(
                say("Correct the row"),
                lambda: self.app.open(RowCorrectionPage(self.faces)),
                "pencil",
                enabled=not state.result,
            ),
        ]

    def name_of(self, label: str) -> Words:
        return card_name(label)

    def face_painter(self) -> FacePainter:
        faces: CardPainter = self.faces
        return faces.paint

    def camera_buttons(self) -> Sequence[Action]:
        return mending.teaching_offer(self.device)

    def other_answers(self, guess: Guess) -> Sequence[Action]:
        return mending.guessed_card_offer(self.session, self.faces, guess)

    def answer_picture(self, actions: Sequence[str]) -> Painter | None:
        faces: CardPainter = self.faces
        match " ".join(actions).split():
            case ["play", card]:
                return faces.painter(card)
            case ["resolve", runner]:
                return partial(paint.figure, runner)
        return None

    def tap_row(self, place: int) -> None:
        if self.draft is None:
            self.ids.table.play()
        elif (draft := self.draft.tapped(place)).is_complete:
            self.session.act(draft.action)
        else:
            self.draft = draft

    def tap_programme(self, place: int) -> None:
        """Only a card that is face up on the screen can be renamed, so that a tap gives no secret away."""
        shown, cards = self.ids.table.task.cards[place : place + 1], self.state.programme[place : place + 1]
        if cards and shown in (cards, (UNSEEN,)) and not self.view.steps.is_rule:
            mending.offer_renaming(self.session, self.faces, place)

    def _unseen_to_come(self) -> set[int]:
        """While there are any, nothing can be foreseen."""
        return {place for place in mending.unseen_places(self.session) if place >= self.state.resolved}

    def _begin_trick(self) -> None:
        state = self.state
        self.draft = (
            TrickDraft.begin(state.trick, state.row) if state.expects == "arrange" and state.trick else None
        )

    def _show_table(self) -> None:
        table, verdict, task = self.ids.table, self.view.verdict, self.message.task
        marks = verdict.marks if verdict and task is None else ()
        tapping_in = self.draft is not None and not marks and not self.view.steps.waiting
        if marks and verdict:  # They count along the row as it lies, not as it should lie.
            task = replace(TableTask.of(self.state), row=verdict.table or self.state.row)
        elif tapping_in:
            task = replace(TableTask.of(self.state), row=self.draft.row, spotlight=self.draft.offered)
        task, unseen = task or TableTask.of(self.state), self._unseen_to_come()
        if unseen and not self.view.steps.is_rule:
            cards = tuple(UNSEEN if place in unseen else card for place, card in enumerate(task.cards))
            task = replace(task, cards=cards)
        table.task = replace(task, edits=tuple(map(_face_up, task.edits)))
        table.marks, table.chosen = marks, self.draft.lifted if tapping_in else None
        table.mark_color = TEAL if not marks else RED if verdict.status is Status.MISTAKE else BLUE
        table.whims = () if marks or self.view.steps.is_rule or self.state.result else self.state.whims

    def _headline(self) -> tuple[Words, Painter]:
        """A player is named only over a step that is theirs."""
        state, steps = self.state, self.view.steps
        if is_gentle_warning(self.step):
            return self.view.before.player, avatar_painter(self.view.before.player)
        if state.expects == "play" and not steps.waiting:
            return state.player, avatar_painter(state.player)
        if state.result == "won":
            return say("You won!"), partial(paint.figure, "trophy")
        if state.result:
            return say("Not this time"), partial(paint.figure, "prince")
        crown = partial(paint.figure, "crown")
        if state.playing_back and not steps.is_rule:
            return say("Off they run!"), crown
        return say("Round {number}", number=state.round), crown

    def _moves(self) -> Sequence[Action]:
        """The buttons for the action that is due."""
        state = self.state
        match state.expects:
            case None:
                return self._after_the_game()
            case "whim":
                which = Action(
                    say("Tell me which"), lambda: self.app.open(WhimSheet(self.faces)), "cards", "whims"
                )
                return [which, self.press_button(Button.ROLL, say("Draw for us"), "shuffle")]
            case "play":
                return self._ways_to_lay()
            case "flip":
                return [self.press_button(Button.FLIP, say("Next round"), "skip")]
            case "put" | "take":
                return [self._end_button(action) for action in HERCEG.choices(state)]
        if len(state.runners) > 1:
            return [
                Action(
                    None,
                    self.act(f"resolve {runner}"),
                    name=f"resolve {runner}",
                    painter=partial(paint.figure, runner),
                )
                for runner in state.runners
            ]
        done = self.act(self.draft.action if self.draft else "resolve")
        return [Action(say_as("button", "Done"), done, "check", "done", self.by_touch)]

    def _ways_to_lay(self) -> Sequence[Action]:
        def pick(suit: str) -> None:
            sheet = ProgrammeCardSheet(
                self.faces, suit, lambda card: self.session.act(f"play {card}"), self.state.tricks_left
            )
            self.app.open(sheet)

        verdict = self.view.verdict
        puzzled = verdict is not None and verdict.status in (Status.CANNOT_SEE, Status.QUESTION)
        teach = mending.teaching_offer(self.device) if puzzled else ()
        if self.by_touch is Look.MAIN and not teach:
            return suit_actions(self.faces, self.state.tricks_left, pick)
        return [*teach, Action(say("Pick the card"), partial(pick, COLOURS[0]), "tap", "lay")]

    def _end_button(self, action: str) -> Action:
        if action.endswith(BACK):
            return Action(say("At the back"), self.act(action), "back", action)
        return Action(say("By the deck"), self.act(action), "next", action)

    def _after_the_game(self) -> Sequence[Action]:
        again = replace(self.again_button(), look=Look.PLAIN)
        if self.state.result == "lost":
            return [Action(say("What went wrong?"), self.hint, "ask", "why", Look.MAIN), again]
        if record := next_game(self.state.setup):
            climb = partial(self._start_level, record)
            return [Action(say("Next level"), climb, "up", "next-level", Look.MAIN), again]
        return [self.again_button()]

    def _start_level(self, record: Json) -> None:
        """A new level needs other cards from the box, so it begins with the checklist."""
        app = self.app
        app.start_game(record)
        app.open(TutorialPage(replace(tutorial(app.view.state), goal=())))


def _face_up(edit: CardEdit) -> CardEdit:
    """A card that is yet to be chosen is drawn as a question mark. Its back would say "lay it face down"."""
    return replace(edit, card=UNSEEN) if edit.gesture is Gesture.LAY and edit.card == FACE_DOWN else edit


load_kv(__file__)
