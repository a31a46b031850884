"""Runs a game's referee for the session: keeps its state, and starts it afresh if it raises an exception."""

import logging
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from companion.core.game import Move, Past, Referee
from companion.core.phrases import Phrase, say
from companion.core.verdicts import Admission, Guess, Mode, Verdict
from companion.session.journal import Journal
from vision.readings import Reading

RETRY_SECONDS = 5.0
FRESH_SECONDS = 0.3
"""A frame that was taken longer than this before a tap may not show the table as it was at the tap."""
_FAILED = say("I lost sight of the game for a moment. You can always play by touch.")
_log = logging.getLogger(__name__)


class RefereeRunner:
    def __init__(self, referee: Referee[Any, Any] | None, journal: Journal, notes: Mapping[str, str]) -> None:
        self.fault: Phrase | None = None
        """Set by the first exception, for the rest of the sitting."""
        self._referee, self._journal, self._notes = referee, journal, notes
        self._memory: Any = None
        # The mode in which the referee begins at the next look, or None while it is running.
        self._begin_in: Mode | None = Mode.GUIDING if journal.can_redo else Mode.CATCHING_UP
        self._retry_at = self._looked_at = float("-inf")
        self._explained: list[tuple[Guess, tuple[Move[Any], ...]]] = []

    def restart(self, mode: Mode) -> None:
        """Call it when the journal has been changed behind the referee's back."""
        self._begin_in = mode

    def step(self, reading: Reading | None, now: float) -> Verdict | None:
        """`now` is when the frame was taken. None if no referee is judging, or it has just failed."""
        if self._referee is None or now < self._retry_at:
            return None
        verdict, self._looked_at = None, now
        with self._guarded(now):
            if self._begin_in:
                self._memory = self._referee.begin(self._past, now, self._begin_in, self._memory)
                self._begin_in = None
            self._memory, verdict = self._referee.step(self._journal.state, self._memory, reading, now)
        return verdict

    def admit(self, request: str, asked_at: float, now: float, *, can_wait: bool) -> Admission:
        """Ask the referee about a tap. With no fresh frame it is held, or judged without the camera."""
        admission = Admission()
        if self._referee and not self._begin_in:
            with self._guarded(now):
                state, memory = self._journal.state, self._memory
                is_stale = self._looked_at < asked_at - FRESH_SECONDS
                if is_stale and not can_wait:
                    blind, verdict = self._referee.step(state, memory, None, now)
                    memory = memory if verdict and verdict.changes_game else blind
                memory, admission = self._referee.admit(state, memory, request, now, can_wait=can_wait)
                if is_stale and can_wait and (admission.refusal or admission.verdict):
                    return Admission(held=True)
                self._memory = memory
        return admission

    def note(self, before: Any, move: Move[Any], now: float) -> None:
        if self._referee and not self._begin_in:
            with self._guarded(now):
                self._memory = self._referee.note(before, self._memory, move, now)

    def guesses(self, now: float) -> tuple[Guess, ...]:
        """The guesses among the journal's actions, oldest first.

        Each is explained once, and again only if its own moves or the one after them change.
        """
        moves, known = self._journal.moves, self._explained
        self._explained = []
        for number in self._journal.guessed:
            if any(number in guess.span for guess, _ in self._explained):
                continue
            unchanged = (
                guess
                for guess, then in known
                if guess.span.start == number and _same_objects(then, moves[number : guess.span.stop + 1])
            )
            guess = next(unchanged, None) or self._explain(number, now)
            self._explained.append((guess, tuple(moves[number : guess.span.stop + 1])))
        return tuple(guess for guess, _ in self._explained)

    def _explain(self, number: int, now: float) -> Guess:
        guess = Guess(range(number, number + 1))
        if self._referee:
            with self._guarded(now):
                guess = self._referee.explain(self._past, number)
        return guess

    @property
    def _past(self) -> Past[Any]:
        return Past(self._journal.moves, frozenset(self._journal.guessed), self._notes)

    @contextmanager
    def _guarded(self, now: float) -> Iterator[None]:
        try:
            yield
        except Exception:
            _log.exception("The referee failed. It starts again in %.0f s.", RETRY_SECONDS)
            self.fault, self._memory = _FAILED, None
            self._begin_in, self._retry_at = Mode.CATCHING_UP, now + RETRY_SECONDS


def _same_objects(these: tuple[Move[Any], ...], those: list[Move[Any]]) -> bool:
    return list(map(id, these)) == list(map(id, those))
