"""The referee of a race: it compares the pawns that the camera sees with the game.

After a roll the game is ahead of the table, and the pieces catch up with it. After a police move, or
with real dice, the table is ahead, and the referee searches for the actions that lead there.
"""

from collections.abc import Sequence
from dataclasses import replace

from companion.game import Move
from companion.hazzard.events import Corrected, LinedUp
from companion.hazzard.notation import split
from companion.hazzard.referee.histories import Step
from companion.hazzard.referee.judging import Judgement, judge, standing
from companion.hazzard.referee.rolling import admit_roll
from companion.hazzard.referee.sight import sight_of
from companion.hazzard.referee.watch import REMEMBERED_STEPS, RESTLESS, Watch
from companion.hazzard.rules import CORRECT
from companion.hazzard.setup import POLICE
from companion.hazzard.state import Race, Verb
from companion.phrases import say
from companion.refereeing import Admission, Status, Verdict
from vision.readings import Reading

_RESTLESS = Verdict(
    Status.CANNOT_SEE, say("Something keeps moving over the board."), repair=say("You can play on by touch.")
)


class RaceReferee:
    def begin(self, past: Sequence[Race], now: float, *, resumed: bool) -> Watch:
        """Resumed or not, no piece is known to be in its place until it has been seen there."""
        history = tuple(Step("", state) for state in past[-REMEMBERED_STEPS:])
        astray = frozenset(past[-1].pieces)
        return Watch(history=history, astray=astray, changed_at=now, since=now, moved_at=now, due=now)

    def step(self, state: Race, watch: Watch, reading: Reading | None, now: float) -> Judgement:
        if reading is not watch.reading:
            if reading is None:
                watch = replace(watch, reading=None, since=now, due=now)
            else:
                watch = watch.seeing(reading, sight_of(reading, state), now)
        if now < watch.due:
            return watch, watch.verdict
        if watch.is_steady(now):
            watch, verdict = judge(watch, now)
        elif reading is None and state.in_race and now >= watch.since + RESTLESS:
            verdict = _RESTLESS
        else:
            verdict = standing(watch)
        if verdict.actions or verdict.take_back:
            return watch, verdict
        return replace(watch, verdict=verdict, due=watch.next_due(now)), verdict

    def admit(
        self, state: Race, watch: Watch, request: str, now: float, *, can_wait: bool
    ) -> tuple[Watch, Admission]:
        verb, dice = split(request)
        if verb != Verb.ROLL:
            return watch, Admission()
        # Players who have been seen to use real dice still do, though they type one roll in.
        watch = replace(watch, real_dice=bool(dice and watch.real_dice), typed_roll=bool(dice))
        return admit_roll(watch, now, can_wait=can_wait)

    def note(self, before: Race, watch: Watch, move: Move[Race], now: float) -> Watch:
        verb, _ = split(move.action)
        guesses = watch.guesses if move.state.in_race and verb != CORRECT else 0
        if watch.revisable >= REMEMBERED_STEPS:  # Play has gone on by touch for too long to be rewritten.
            guesses = 0
        history = (*watch.history, Step(move.action, move.state, awaited=verb == Verb.POLICE))
        watch = watch.changed_to(history, now, revisable=watch.revisable + 1 if guesses else 0)
        watch = replace(watch, guesses=guesses, held_at=None)
        if verb == Verb.ROLL:
            last_seen = watch.visited & {(POLICE, before.police)}
            return replace(watch, rolled_at=now, astray=frozenset(), visited=last_seen)
        if any(isinstance(event, LinedUp) for event in move.events):
            return replace(watch, astray=frozenset(move.state.pieces), visited=frozenset(), alarm=None)
        if verb == Verb.POLICE and watch.typed_roll and move.state.police == before.police:
            # Real dice leave nothing to see in such a turn, so having typed it says nothing about the dice.
            return replace(watch, real_dice=watch.real_dice or None)
        corrected = {event.piece for event in move.events if isinstance(event, Corrected)}
        return replace(watch, astray=watch.astray | corrected)
