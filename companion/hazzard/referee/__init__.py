"""The referee of a race: it compares the pawns, dice and ? card that the camera sees with the game.

After a roll the game is ahead of the table, and the pieces catch up with it. After a police move, or with
dice that were not seen, the table is ahead, and the referee searches for the actions that lead there.
Each look goes from `observation` through `judge` to `confirmation`.

Some terms that the modules share:

- A *look* is one camera frame's reading, and a *finding* is what the referee concludes from it.
- An action is *told* if it came from a tap, a button, or dice or a card in view. Any other is *inferred* from
  where the pieces stand, and is a *guess* if something else would explain them as well.
- A *patrol* is one move of the police car. A *stray* is a piece that stands where no lawful move leaves it.
- A *throw* is what the real dice show. It has two *readings* as a roll, until the car's die is known.
"""

from dataclasses import replace

from companion.core.game import Move, Past
from companion.core.timing import Timer
from companion.core.verdicts import Admission, Guess, Mode, Verdict
from companion.hazzard.events import Corrected, LinedUp
from companion.hazzard.referee import admission, guesses, throws
from companion.hazzard.referee.confirmation import confirm
from companion.hazzard.referee.dice import DiceSource, DiceTracker
from companion.hazzard.referee.histories import History, RaceAction
from companion.hazzard.referee.observation import PieceTracks
from companion.hazzard.referee.state import REMEMBERED_STEPS, HazzardRefereeState, Throws
from companion.hazzard.rules import CORRECT
from companion.hazzard.setup import POLICE
from companion.hazzard.state import Race, Verb
from vision.readings import PawnsReading, Reading


class RaceReferee:
    """Implements `core.game.Referee` for a race, over an immutable `HazzardRefereeState`."""

    def begin(
        self, past: Past[Race], now: float, mode: Mode, earlier: HazzardRefereeState | None
    ) -> HazzardRefereeState:
        first = max(len(past.moves) - REMEMBERED_STEPS, 0)
        history = tuple(
            RaceAction(
                move.action, move.state, told=number not in past.guessed, guessed=number in past.guessed
            )
            for number, move in enumerate(past.moves[first:], first)
        )
        state, unseen = history[-1].state, _unseen_patrols(history)
        memory = HazzardRefereeState(
            history=history,
            changed_at=now,
            revisable=len(history) - unseen[0] if unseen else 0,
            unseen_patrols=len(unseen),
            mode=mode,
            unplaced=frozenset(state.pieces),
            tracks=PieceTracks.unseen(state, now),
            dice=DiceTracker.from_notes(past.notes),
            timer=Timer(now),
        )
        if earlier is None:
            return memory
        # Keep track of the dice and the card that still lie on the table, so that they are not played twice.
        memory = replace(memory, source=earlier.source, dice=earlier.dice.accounted_for(), card=earlier.card)
        memory = replace(memory, tracks=earlier.tracks)
        return memory.with_card_dealt() if mode is Mode.GUIDING else throws.having_been_told(memory)

    def step(
        self, state: Race, memory: HazzardRefereeState, reading: Reading | None, now: float
    ) -> tuple[HazzardRefereeState, Verdict | None]:
        reading = reading if isinstance(reading, PawnsReading) else None
        if reading and memory.sees_only_dice != reading.is_of_dice_alone:
            memory = replace(memory, sees_only_dice=reading.is_of_dice_alone, finding=None)
        tracks = memory.tracks.see(reading, state, now, (POLICE,) if memory.police_is_unplaced else ())
        observation = tracks.observation(now)
        if observation.candidates and state.in_race:
            free = (
                (state.player.colour, POLICE) if memory.may_miss_rolls and state.expects == Verb.ROLL else ()
            )
            observation = observation.settled_by_rules(state, free)
        finding = memory.finding if observation == memory.observation else None
        memory = replace(memory, tracks=tracks, observation=observation, finding=finding)
        memory, verdict = confirm(throws.see(memory, reading, now) if reading else memory, now)
        is_silent = memory.sees_only_dice and not (verdict.text or verdict.changes_game)
        return memory, None if is_silent else verdict

    def admit(
        self, state: Race, memory: HazzardRefereeState, request: str, now: float, *, can_wait: bool
    ) -> tuple[HazzardRefereeState, Admission]:
        return admission.admit(memory, request, now, can_wait=can_wait)

    def note(
        self, before: Race, memory: HazzardRefereeState, move: Move[Race], now: float
    ) -> HazzardRefereeState:
        step = RaceAction(move.action, move.state)
        # Guessed police moves stay open to revision until a correction, or until they are too far back.
        stays_open = move.state.in_race and step.verb != CORRECT and memory.revisable < REMEMBERED_STEPS
        patrols = memory.unseen_patrols if stays_open else 0
        history = (*memory.history, replace(step, awaited=step.verb == Verb.POLICE))
        memory = memory.changed_to(history, now, revisable=memory.revisable + 1 if patrols else 0)
        pressed_at = now if step.verb == Verb.ROLL else memory.pressed_at
        memory = replace(memory, unseen_patrols=patrols, pressed_at=pressed_at)
        if any(isinstance(event, LinedUp) for event in move.events):
            memory = replace(memory, visited=frozenset(), throws=Throws(), timer=Timer(now))
            return memory.in_mode(Mode.GUIDING, frozenset(move.state.pieces))
        if step.verb in (Verb.ROLL, *throws.ONE_DIE):
            memory = throws.having_been_told(memory)
            return memory if not memory.observation.places else memory.in_mode(Mode.FOLLOWING, frozenset())
        if step.verb == Verb.CARD:
            return memory.with_card_dealt()
        if (
            step.verb == Verb.POLICE
            and memory.source is DiceSource.TYPED
            and move.state.police == before.police
        ):
            # A turn in which the police car stays has to be tapped in even with real dice, since the camera
            # may see nothing of it. So it is no sign that the players will go on typing their rolls.
            return replace(memory, source=DiceSource.UNKNOWN)
        if corrected := {event.piece for event in move.events if isinstance(event, Corrected)}:
            return memory.in_mode(Mode.GUIDING, memory.unplaced | corrected)
        return memory

    def explain(self, past: Past[Race], number: int) -> Guess:
        return guesses.explain(past, number)


def _unseen_patrols(history: History) -> list[int]:
    """The indices of the guessed police moves since the police car was last seen to move."""
    unseen: list[int] = []
    for index, step in enumerate(history[1:], 1):
        if step.verb == Verb.POLICE and step.guessed:
            unseen.append(index)
        elif step.verb in (Verb.POLICE, CORRECT) or not step.state.in_race:
            unseen = []
    return unseen
