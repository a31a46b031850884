"""The tally's referee. With no board there are no pieces to check, so it only reads the real dice."""

from dataclasses import dataclass, field, replace

from companion.core.game import Move, Past
from companion.core.timing import SURE, TableStatus, TimedFinding, Timer
from companion.core.verdicts import Admission, Guess, Mode, Status, Verdict
from companion.hazzard.referee.dice import WHICH_DIE, DiceTracker, Roll, as_choices
from companion.hazzard.state import Tally, Verb
from vision.readings import PawnsReading, Reading

_FINE = Verdict()


@dataclass(frozen=True, slots=True)
class TallyRefereeState:
    timer: Timer
    dice: DiceTracker = field(default_factory=DiceTracker)
    rolls: tuple[Roll, ...] = ()
    """The two readings of a throw, while the players are asked which die is the car's."""


class TallyReferee:
    def begin(
        self, past: Past[Tally], now: float, mode: Mode, earlier: TallyRefereeState | None
    ) -> TallyRefereeState:
        return TallyRefereeState(
            Timer(now), earlier.dice.accounted_for() if earlier else DiceTracker.from_notes(past.notes)
        )

    def step(
        self, state: Tally, memory: TallyRefereeState, reading: Reading | None, now: float
    ) -> tuple[TallyRefereeState, Verdict]:
        if not isinstance(reading, PawnsReading):
            return memory, memory.timer.shown
        dice, thrown = memory.dice.see(reading.dice, 1 if state.expects == Verb.THROW else 2, now)
        if len(thrown) == 1 and state.expects == Verb.THROW:
            return TallyRefereeState(Timer(now), dice), Verdict(actions=(f"throw {thrown[0].value}",))
        rolls = dice.rolls(thrown) if len(thrown) == 2 else memory.rolls
        # No money depends on which of two twin dice is the car's, so that is not asked.
        if rolls and state.expects == Verb.ROLL and (len(rolls) == 1 or rolls[0].car_colour is None):
            return TallyRefereeState(Timer(now), dice), Verdict(actions=(rolls[0].action,), notes=dice.notes)
        finding = TimedFinding(TableStatus.AGREES, _FINE)
        if rolls and state.expects == Verb.ROLL:
            question = Verdict(Status.QUESTION, WHICH_DIE, choices=as_choices(rolls))
            finding = TimedFinding(TableStatus.AGREES, question)
        elif dice.trouble:
            finding = TimedFinding(TableStatus.AGREES, Verdict(Status.WAITING, dice.trouble), SURE, _FINE)
        timer, _ = memory.timer.weigh(finding, now)
        return TallyRefereeState(timer, dice, rolls if state.in_race else ()), timer.shown

    def admit(
        self, state: Tally, memory: TallyRefereeState, request: str, now: float, *, can_wait: bool
    ) -> tuple[TallyRefereeState, Admission]:
        return memory, Admission()

    def note(
        self, before: Tally, memory: TallyRefereeState, move: Move[Tally], now: float
    ) -> TallyRefereeState:
        if not move.action.startswith((Verb.ROLL, Verb.THROW)):
            return memory
        chosen = (roll.car_colour for roll in memory.rolls if roll.action == move.action)
        dice = replace(memory.dice.accounted_for(), car_colour=next(chosen, memory.dice.car_colour))
        return TallyRefereeState(Timer(now), dice)

    def explain(self, past: Past[Tally], number: int) -> Guess:
        return Guess(range(number, number + 1))
