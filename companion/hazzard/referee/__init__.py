"""The referee of a race: it compares the pawns that the camera sees with the game.

After a roll the game is ahead of the table, and the pieces catch up with it. After a police move, or
with real dice, the table is ahead, and the referee searches for the actions that lead there.
"""

from dataclasses import replace

from companion.core.game import Move, Past
from companion.core.phrases import say
from companion.core.verdicts import Admission, Guess, Mode, Status, Verdict
from companion.hazzard.events import Corrected, LinedUp
from companion.hazzard.notation import split
from companion.hazzard.referee.histories import Step
from companion.hazzard.referee.judge import Judgement, judge, standing
from companion.hazzard.referee.observation import sight_of
from companion.hazzard.referee.rolling import admit_roll
from companion.hazzard.referee.state import REMEMBERED_STEPS, RESTLESS, HazzardRefereeState
from companion.hazzard.rules import CORRECT
from companion.hazzard.setup import POLICE
from companion.hazzard.state import Race, Verb
from vision.readings import Reading

_RESTLESS = Verdict(
    Status.CANNOT_SEE, say("Something keeps moving over the board."), repair=say("You can play on by touch.")
)


class RaceReferee:
    def explain(self, past: Past[Race], number: int) -> Guess:
        return Guess(range(number, number + 1), say("I did not see all of that. What happened?"))

    def begin(
        self, past: Past[Race], now: float, mode: Mode, earlier: HazzardRefereeState | None
    ) -> HazzardRefereeState:
        """Resumed or not, no piece is known to be in its place until it has been seen there."""
        history = tuple(Step("", move.state) for move in past.moves[-REMEMBERED_STEPS:])
        astray = frozenset(past.moves[-1].state.pieces)
        return HazzardRefereeState(
            history=history, astray=astray, changed_at=now, since=now, moved_at=now, due=now
        )

    def step(
        self, state: Race, memory: HazzardRefereeState, reading: Reading | None, now: float
    ) -> Judgement:
        if reading is not memory.reading:
            if reading is None:
                memory = replace(memory, reading=None, since=now, due=now)
            else:
                memory = memory.seeing(reading, sight_of(reading, state), now)
        if now < memory.due:
            return memory, memory.verdict
        if memory.is_steady(now):
            memory, verdict = judge(memory, now)
        elif reading is None and state.in_race and now >= memory.since + RESTLESS:
            verdict = _RESTLESS
        else:
            verdict = standing(memory)
        if verdict.actions or verdict.take_back:
            return memory, verdict
        return replace(memory, verdict=verdict, due=memory.next_due(now)), verdict

    def admit(
        self, state: Race, memory: HazzardRefereeState, request: str, now: float, *, can_wait: bool
    ) -> tuple[HazzardRefereeState, Admission]:
        verb, dice = split(request)
        if verb != Verb.ROLL:
            return memory, Admission()
        # Players who have been seen to use real dice still do, though they type one roll in.
        memory = replace(memory, real_dice=bool(dice and memory.real_dice), typed_roll=bool(dice))
        return admit_roll(memory, now, can_wait=can_wait)

    def note(
        self, before: Race, memory: HazzardRefereeState, move: Move[Race], now: float
    ) -> HazzardRefereeState:
        verb, _ = split(move.action)
        guesses = memory.guesses if move.state.in_race and verb != CORRECT else 0
        if memory.revisable >= REMEMBERED_STEPS:  # Play has gone on by touch for too long to be rewritten.
            guesses = 0
        history = (*memory.history, Step(move.action, move.state, awaited=verb == Verb.POLICE))
        memory = memory.changed_to(history, now, revisable=memory.revisable + 1 if guesses else 0)
        memory = replace(memory, guesses=guesses, held_at=None)
        if verb == Verb.ROLL:
            last_seen = memory.visited & {(POLICE, before.police)}
            return replace(memory, rolled_at=now, astray=frozenset(), visited=last_seen)
        if any(isinstance(event, LinedUp) for event in move.events):
            return replace(memory, astray=frozenset(move.state.pieces), visited=frozenset(), alarm=None)
        if verb == Verb.POLICE and memory.typed_roll and move.state.police == before.police:
            # Real dice leave nothing to see in such a turn, so having typed it says nothing about the dice.
            return replace(memory, real_dice=memory.real_dice or None)
        corrected = {event.piece for event in move.events if isinstance(event, Corrected)}
        return replace(memory, astray=memory.astray | corrected)
