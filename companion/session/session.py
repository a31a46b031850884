"""`Session` runs the game in play: it takes taps, buttons and camera readings, and changes the journal.

Each reading goes to the game's referee, whose verdict may record or take back moves. A tap or a button waits
in a queue until the referee admits or refuses it. The screen gets an immutable `View`, and a list of events.
"""

import logging
import time
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from companion.core.game import Button, Die, Move
from companion.core.phrases import Fault, Phrase
from companion.core.verdicts import Admission, Choice, Guess, Mode, Status, Verdict
from companion.session.journal import Decision, Journal, system_die
from companion.session.refereeing import RefereeRunner
from companion.session.steps import Learner, StepQueue
from companion.session.view import Amended, Answered, Asked, Judged, Moved, Renamed, SessionEvent, View
from vision.readings import Reading

HOLD_SECONDS = 3.0
REFUSAL_SECONDS = 5.0
OWN_TURN_SECONDS = 1.2
REDO = "redo"
_MAX_EVENTS = 1000
_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class _Request:
    what: str | Button
    at: float


class Session:
    """Use it from one thread. Each change goes to `save` before the view shows it."""

    def __init__(
        self,
        journal: Journal,
        *,
        clock: Callable[[], float] = time.monotonic,
        die: Die = system_die,
        save: Callable[[Journal], object] = lambda journal: None,
        learner: Learner | None = None,
        is_first_game: bool = False,
        notes: Mapping[str, str] | None = None,
        save_notes: Callable[[Mapping[str, str]], object] = lambda notes: None,
    ) -> None:
        self.journal = journal
        self._game = journal.game
        self.notes, self._save_notes = dict(notes or {}), save_notes
        """What the referees have learnt about the family's box."""
        self._referee = RefereeRunner(journal.game.referee, journal, self.notes)
        self._clock, self._die, self._save = clock, die, save
        self._verdict: Verdict | None = None
        self._last_mistake_at: float | None = None
        self._requests: deque[_Request] = deque()
        self._refusal: Phrase | None = None
        self._refused_at = self._changed_at = clock()
        self._events: deque[SessionEvent] = deque(maxlen=_MAX_EVENTS)
        self._view: View | None = None
        self.steps = StepQueue(self._game, journal.moves, clock, learner, is_first_game=is_first_game)

    @property
    def view(self) -> View:
        """The very same object until something changes."""
        if self._view is None or self._view.steps != self.steps.view:
            moves = self.journal.moves
            self._view = View(
                game=self._game,
                setup=self.journal.setup,
                state=self.journal.state,
                before=moves[-2].state if self.journal.played else None,
                move=moves[-1] if self.journal.played else None,
                played=self.journal.played,
                can_redo=self.journal.can_redo,
                hinted=self.journal.hinted,
                steps=self.steps.view,
                verdict=self._verdict,
                refusal=self._refusal,
                held=bool(self._requests),
                guesses=tuple(guess for guess in self.guesses if not guess.minor),
            )
        return self._view

    @property
    def guesses(self) -> tuple[Guess, ...]:
        """Every guess that the game rests on. The view leaves out the minor ones."""
        return self._referee.guesses(self._clock())

    @property
    def referee_fault(self) -> Phrase | None:
        """The notice for the owner, if the referee has raised an exception in this sitting."""
        return self._referee.fault

    def take_events(self) -> list[SessionEvent]:
        events = list(self._events)
        self._events.clear()
        return events

    def act(self, action: str) -> None:
        """A tapped action. If it is refused, the view says why."""
        self._ask(action)

    def press(self, button: Button) -> None:
        if button is Button.UNDO:
            self.undo()
        else:
            self._ask(button)

    def undo(self) -> None:
        if self._requests:  # The last thing done is the press that is still waiting.
            self._requests.clear()
            self._view = None
        else:
            self._travel(Button.UNDO, self.journal.undo)

    def rewind(self, played: int) -> None:
        """Undo until at most this many actions are left."""

        def undo_all() -> None:
            while self.journal.played > played:
                self.journal.undo()

        self._travel(Button.UNDO, undo_all)

    def redo(self) -> None:
        self._travel(REDO, self.journal.redo)

    def choose(self, choice: Choice) -> None:
        """A button under the verdict. One from a verdict that has since passed does nothing."""
        if self._verdict is None or choice not in self._verdict.choices:
            return
        self._events.append(Answered(self._clock(), self._verdict.choices.index(choice)))
        if choice.rename:
            self._events.append(Renamed(self._clock(), *choice.rename))
        self._show(Verdict(Status.WAITING))
        decisions = self.journal.revise(choice.take_back, choice.actions)
        if choice.take_back:
            self._begin_again(Mode.CATCHING_UP if choice.actions else Mode.GUIDING)
        try:
            for index, decision in enumerate(decisions):
                self._take_and_note(replace(decision, chained=decision.chained or index > 0, guessed=False))
        except Fault as fault:
            self._refuse(fault.phrase)
        self._changed()

    def settle(self, guess: Guess, other: Choice | None = None) -> None:
        """Confirm a guess, or mend it with one of its `others`. One that has since passed does nothing."""
        if guess in self.guesses:
            taken = [self.journal.moves[number].action for number in guess.span]
            self.amend(guess.span, other.actions if other else taken)

    def amend(self, span: range, actions: Sequence[str]) -> None:
        """Put actions in place of those numbered `span`, and keep what came after, if the rules allow."""
        try:
            self.journal.amend(span, actions)
        except Fault as fault:
            self._refuse(fault.phrase)
            return
        self._events.append(Amended(self._clock(), span, tuple(actions)))
        self._begin_again(Mode.CATCHING_UP)
        self._changed()

    def mark_hinted(self) -> None:
        self.journal.hinted = True
        self._save(self.journal)
        self._view = None

    def see(self, reading: Reading | None, taken_at: float | None = None) -> None:
        """One look at the table. A frame that was taken before the game last changed is dropped."""
        if taken_at is None or taken_at >= self._changed_at:
            had_failed = self._referee.fault
            verdict = self._referee.step(reading, self._clock() if taken_at is None else taken_at)
            if self._referee.fault and not had_failed:
                self._events.append(Judged(self._clock(), Verdict(Status.CANNOT_SEE, self._referee.fault)))
            if verdict and verdict.changes_game:
                self._carry_out(verdict)
            else:
                self._show(verdict)
            self.steps.see(reading)
        self.tick()

    def look_away(self) -> None:
        """No camera is watching, until the next `see`."""
        self._show(None)

    def tick(self) -> None:
        """Advance whatever depends on the clock. Call it several times a second."""
        self._serve()
        self.steps.tick(self._verdict)
        if self._refusal and self._clock() - self._refused_at > REFUSAL_SECONDS:
            self._refusal = self._view = None

    def play_own_seat(self) -> None:
        """If the device is on turn, make its move once people have had time to follow the last."""
        now = self._clock()
        table_agrees = self._verdict is None or self._verdict.status is Status.FINE
        if (
            self._requests
            or self.steps.view.waiting
            or not table_agrees
            or now - self._changed_at < OWN_TURN_SECONDS
        ):
            return
        state = self.journal.state
        if decision := self.journal.decide(lambda die: self._game.own_action(state, die), self._die):
            # Chained, or the device would make again each move that was undone.
            move = self._take_and_note(replace(decision, chained=True))
            self._events.append(Asked(now, move.action))
            self._changed()

    def _ask(self, what: str | Button) -> None:
        if not any(request.what == what for request in self._requests):
            self._requests.append(_Request(what, self._clock()))
        self._view = None
        self._serve()

    def _serve(self) -> None:
        while self._requests:
            admission = self._admit(self._requests[0])
            if admission.held:
                return
            request = self._requests.popleft()
            try:
                if admission.refusal:
                    raise Fault(admission.refusal)
                move = self._take_and_note(self._decide(request.what))
            except Fault as fault:
                self._events.append(Asked(request.at, str(request.what), fault.phrase))
                self._refuse(fault.phrase)
            else:
                self._events.append(Asked(request.at, move.action))
                self._changed()

    def _admit(self, request: _Request) -> Admission:
        if self._verdict is None:
            return Admission()
        now = self._clock()
        can_wait = now - request.at < HOLD_SECONDS
        admission = self._referee.admit(str(request.what), request.at, now, can_wait=can_wait)
        if admission.verdict:
            self._carry_out(admission.verdict)
        return admission if can_wait else replace(admission, held=False)

    def _decide(self, what: str | Button) -> Decision:
        if not isinstance(what, Button):
            return Decision(what)
        decision = self.journal.decide(lambda die: self._game.press(self.journal.state, what, die), self._die)
        assert decision is not None
        return decision

    def _carry_out(self, verdict: Verdict) -> None:
        if verdict.changes_game:
            try:
                self._record(verdict)
            except Fault:
                _log.exception("The referee saw actions that the rules refuse: %s", verdict.actions)
                self._begin_again(Mode.GUIDING)
            self._changed()
        self._show(replace(verdict, actions=(), take_back=0, guessed=(), notes=()))

    def _record(self, verdict: Verdict) -> None:
        if not self.notes.items() >= set(verdict.notes):
            self.notes.update(verdict.notes)
            self._save_notes(self.notes)
        for decision in self.journal.revise(verdict.take_back, verdict.actions, verdict.guessed):
            self._take(decision)

    def _show(self, verdict: Verdict | None) -> None:
        if verdict == self._verdict:
            return
        self._verdict, self._view = verdict, None
        if verdict is None:
            return
        if verdict.status is Status.MISTAKE:
            if verdict.raised_at is not None and verdict.raised_at == self._last_mistake_at:
                return
            self._last_mistake_at = verdict.raised_at
        self._events.append(Judged(self._clock(), verdict))

    def _take(self, decision: Decision) -> Move[Any]:
        before = self.journal.state
        move = self.journal.take(decision)
        self._events.append(Moved(before, move, threw_dice=decision.dice > 0))
        return move

    def _take_and_note(self, decision: Decision) -> Move[Any]:
        before = self.journal.state
        move = self._take(decision)
        self._referee.note(before, move, self._clock())
        if self._verdict and self._verdict.status is not Status.MISTAKE:
            self._show(Verdict(Status.WAITING))  # It was about the state before this move.
        return move

    def _travel(self, name: str, step: Callable[[], None]) -> None:
        try:
            step()
        except Fault as fault:
            self._refuse(fault.phrase)
            return
        self._requests.clear()
        self._events.append(Asked(self._clock(), str(name)))
        self._begin_again(Mode.GUIDING)
        self._changed()

    def _begin_again(self, mode: Mode) -> None:
        self._referee.restart(mode)
        if self._verdict:
            self._show(Verdict(Status.WAITING))

    def _refuse(self, why: Phrase) -> None:
        self._refusal, self._refused_at, self._view = why, self._clock(), None

    def _changed(self) -> None:
        self._save(self.journal)
        self.steps.refresh(self.journal.moves)
        self._changed_at = self._clock()
        self._refusal = self._view = None
