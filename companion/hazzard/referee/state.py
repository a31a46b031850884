"""The referee's immutable state between camera frames, and `HazzardFinding`, its conclusion from one.

The state holds the debounced pieces, the dice and card in view, the last few actions, and the timer.
"""

from dataclasses import dataclass, field, replace

from companion.core.timing import WAITING, TimedFinding, Timer
from companion.core.verdicts import Mode, Verdict
from companion.hazzard.referee.dice import DiceSource, DiceTracker, Roll
from companion.hazzard.referee.drawn import CardTracker
from companion.hazzard.referee.histories import History, Stop, shared_length, stops, ways
from companion.hazzard.referee.observation import HazzardObservation, PieceTracks
from companion.hazzard.setup import POLICE
from companion.hazzard.state import Race, Verb

REMEMBERED_STEPS = 16
TURN_STEPS = 2
"""A roll and a police move."""


@dataclass(frozen=True, slots=True)
class Throws:
    """Real dice that were seen, each as the rolls that it may stand for, the likeliest first."""

    waiting: tuple[Roll, ...] = ()
    """Thrown, but not yet taken as a roll."""
    replaced: tuple[Roll, ...] = ()
    """What was waiting before that: a turn that left nothing to see, or dice that were only put down."""
    is_this_turns: bool = False
    """The waiting throw lay there before the car on turn set off, so no unseen turn comes first."""
    played: tuple[Roll, ...] = ()
    """The latest roll is one of these, and the pieces may yet show which."""
    single: int | None = None
    """One die, thrown for the order or for an instruction, and not yet taken."""


@dataclass(frozen=True, slots=True)
class HazzardFinding(TimedFinding):
    """A finding, and what the referee remembers if its verdict is given."""

    history: History | None = None
    throws: Throws | None = None
    guides: frozenset[str] = frozenset()
    """Pieces to guide to their places from then on."""
    pips_to_card: int | None = None
    unseen_patrol: bool = False
    """Its history has a police move that was not seen, and must stay open to rework."""


@dataclass(frozen=True, slots=True, kw_only=True)
class HazzardRefereeState:
    history: History
    """The game's last few steps."""
    changed_at: float
    revisable: int = 0
    """How many of them the table may yet rewrite."""
    unseen_patrols: int = 0
    """How many of those are police moves that were made out of sight."""
    agreed: int = REMEMBERED_STEPS
    """How many steps ago the table last showed the game."""

    mode: Mode
    unplaced: frozenset[str]
    """The pieces that have yet to be seen in place before the mode is `FOLLOWING`."""
    pressed_at: float = float("-inf")
    """When a roll was last pressed or typed. A revision takes a roll again, but nobody presses it again."""
    roll_came_early: bool = False
    """Roll was pressed before this turn's end, so a pause is now a mistake."""

    tracks: PieceTracks
    observation: HazzardObservation = field(default_factory=HazzardObservation)
    visited: frozenset[Stop] = frozenset()
    pips_to_card: int | None = None
    """The car on turn rested on a ? space this many steps on, with dice that were not seen."""

    sees_only_dice: bool = False
    """There is no kit, so the readings have no pieces."""
    source: DiceSource = DiceSource.UNKNOWN
    dice: DiceTracker = field(default_factory=DiceTracker)
    throws: Throws = field(default_factory=Throws)
    card: CardTracker = field(default_factory=CardTracker)

    timer: Timer
    finding: HazzardFinding | None = None
    """Kept until the table or the game changes."""

    @property
    def state(self) -> Race:
        return self.history[-1].state

    @property
    def has_real_dice(self) -> bool:
        return self.source in (DiceSource.SEEN, DiceSource.INFERRED)

    @property
    def may_miss_rolls(self) -> bool:
        """Whether whole turns may have been played with dice that the camera did not see."""
        lost_sight = self.mode is Mode.CATCHING_UP or self.dice.trouble is not None
        return self.source in (DiceSource.UNKNOWN, DiceSource.INFERRED) or (self.has_real_dice and lost_sight)

    @property
    def police_is_unplaced(self) -> bool:
        """Whether the latest police move is still a guess, because the car has not been seen since."""
        patrols = (step for step in reversed(self.history) if step.verb == Verb.POLICE)
        return bool(self.unseen_patrols) and next((step.guessed for step in patrols), True)

    def in_mode(self, mode: Mode, unplaced: frozenset[str]) -> "HazzardRefereeState":
        return replace(self, mode=mode if unplaced else Mode.FOLLOWING, unplaced=unplaced, finding=None)

    def with_card_dealt(self) -> "HazzardRefereeState":
        return replace(self, card=self.card.accounted_for())

    def having_seen(self) -> "HazzardRefereeState":
        """Take in the observation: which pieces have arrived, and where each has been."""
        observation = self.observation
        *earlier, last = self.history
        if last.awaited and observation.places.get(POLICE) == last.state.police:
            last = replace(last, awaited=bool(observation.misplaced(last.state)))
        # While earlier police moves are guesses, its present space must not count as evidence for them.
        seen = observation.without(POLICE) if self.police_is_unplaced else observation
        memory = replace(
            self,
            history=(*earlier, last),
            throws=replace(self.throws, is_this_turns=True) if self._is_about_to_drive() else self.throws,
            visited=self.visited.union(seen.places.items()),
            agreed=0 if observation.shows(self.state) else self.agreed,
        )
        return memory.in_mode(self.mode, memory._still_unplaced())

    def _is_about_to_drive(self) -> bool:
        state, places = self.state, self.observation.places
        is_due = self.throws.waiting and state.expects == Verb.ROLL and self.mode is Mode.FOLLOWING
        return bool(is_due) and all(
            places.get(piece) == state.pieces[piece] for piece in (state.player.colour, POLICE)
        )

    def _still_unplaced(self) -> frozenset[str]:
        observation, pieces = self.observation, self.state.pieces
        if not self.unplaced:
            return self.unplaced
        if self.mode is Mode.GUIDING:
            if not self.unplaced.isdisjoint(wrong := observation.out_of_place(self.state)):
                return self.unplaced.union(wrong)
            return self.unplaced.intersection(pieces).difference(observation.places)
        lawful = ways(self.history, observation)
        return frozenset(
            piece
            for piece in self.unplaced & set(pieces)
            if observation.places.get(piece) not in lawful[piece]
        )

    def verdict_for(self, history: History) -> Verdict:
        """What to take back, take and mark, to make the game this history. Both begin alike."""
        shared = shared_length(self.history, history)
        lifted = (i for i in range(shared) if self.history[i].guessed and not history[i].guessed)
        flags = tuple(step.guessed for step in history[next(lifted, shared) :])
        actions = tuple(step.action for step in history[shared:])
        return replace(WAITING, actions=actions, take_back=len(self.history) - shared, guessed=flags)

    def changed_to(self, history: History, now: float, *, revisable: int = 0) -> "HazzardRefereeState":
        shared = shared_length(self.history, history)
        memory = replace(
            self,
            history=history[-max(REMEMBERED_STEPS, revisable + 2) :],
            changed_at=now,
            revisable=revisable,
            agreed=max(self.agreed - (len(self.history) - shared), 0) + len(history) - shared,
            roll_came_early=False,
            pips_to_card=None,
            timer=self.timer.restarted(),
            finding=None,
        )
        if any(step.told and step.verb == Verb.ROLL for step in history[shared:]):
            return replace(memory, visited=self.visited & {(POLICE, self.state.police)})
        return memory

    def having_taken(self, history: History, now: float) -> "HazzardRefereeState":
        """Write down what the table shows. Its last turn stays open, in case a piece travels on."""
        new = history[shared_length(self.history, history) :]
        patrols = self.unseen_patrols
        grown = len(history) - len(self.history)
        revisable = self.revisable + grown if patrols else _open_steps(history)
        memory = self.changed_to(history, now, revisable=revisable)
        roll = next((step for step in reversed(new) if step.verb == Verb.ROLL), None)
        if roll and not roll.told:
            memory = replace(memory, source=DiceSource.INFERRED, throws=replace(self.throws, played=()))
        return replace(
            memory,
            unseen_patrols=patrols if revisable else 0,
            visited=memory.visited if patrols else memory.visited & stops(history[-1:]),
        )


def _open_steps(history: History) -> int:
    """How many steps at the end were worked out from the pieces, back to the last turn's roll at most."""
    for age, step in enumerate(reversed(history[1:])):
        if step.told or step.verb == Verb.ROLL:
            return age + (not step.told)
    return len(history) - 1
