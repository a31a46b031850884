"""Tells a throw of the real dice from dice that are left lying, nudged or pushed aside.

The dice in view are paired with those that lay there before, by least total distance. A throw is a
change in every die that the throw needs. Distances are in die widths.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import permutations
from math import dist

from companion.core.phrases import Phrase, say, verbatim
from companion.core.timing import Debounced
from companion.core.verdicts import Choice
from vision.readings import Cause, SeenDie

STILL = 0.5
"""A die that has moved less than this, and shows the same number, has not been touched."""
NUDGE = 2.5
"""Dice that show the same numbers were thrown only if one went further than this."""
TWIN_COLOURS = 20.0
"""Dice whose colours are nearer than this, in CIE Lab, cannot be told apart."""
MOST_DICE = 4

Colour = tuple[float, float, float]
Dice = tuple[SeenDie, ...]

WHICH_DIE = say("Which die is the car's?")
_CAR_DIE = "car die"
_NONE_IN_VIEW: Debounced[Dice] = Debounced((), (), 0.0)
_COCKED = say("A die is leaning. Throw that one again.")
_UNREADABLE = say("I cannot read a die. Play on, or tap the numbers.")
_TOO_MANY = say("Throw just one die.")
_ONE_DIE = say("I can see only one die. Play on, or tap the numbers.")


class DiceSource(Enum):
    """Where the last roll came from."""

    UNKNOWN = auto()
    BUTTON = auto()
    TYPED = auto()
    SEEN = auto()
    INFERRED = auto()
    """Real dice that the camera did not see, so the roll was worked out from the move."""


@dataclass(frozen=True, slots=True)
class Roll:
    """One way to read a throw. `car_colour` is that of the die taken for the car's, if newly learnt."""

    car: int
    police: int
    car_colour: Colour | None = None

    @property
    def action(self) -> str:
        return f"roll {self.car} {self.police}"


def as_choices(rolls: Sequence[Roll]) -> tuple[Choice, ...]:
    """The answers to `WHICH_DIE`."""
    return tuple(Choice(verbatim(roll.car), (roll.action,)) for roll in rolls)


@dataclass(frozen=True, slots=True)
class DiceTracker:
    """`lying` are the dice that have been accounted for; there are none until the first look.

    `trouble` says why a throw that seems to have been made cannot be read.
    """

    lying: Dice | None = None
    in_view: Debounced[Dice] = _NONE_IN_VIEW
    car_colour: Colour | None = None
    trouble: Phrase | None = None

    def see(self, dice: Dice, wanted: int, now: float) -> tuple["DiceTracker", Dice]:
        """Take in one look. Returns the one or two dice just thrown, if they are as many as are `wanted`."""
        dice = dice[:MOST_DICE]
        if self.lying is None:
            return replace(self, lying=dice, in_view=Debounced(dice, dice, now)), ()
        if _same_dice(dice, self.in_view.latest):
            dice = self.in_view.latest
        in_view = self.in_view.see(dice, now)
        if in_view.believed is self.in_view.believed:
            return self if in_view is self.in_view else replace(self, in_view=in_view), ()
        return replace(self, in_view=in_view, trouble=None)._compare(dice, self.lying, wanted)

    def accounted_for(self) -> "DiceTracker":
        """The game has moved on, so whatever lies in view is no new throw."""
        if self.lying is None:
            return self
        return replace(self, lying=_updated(self.lying, self.in_view.believed), trouble=None)

    @classmethod
    def from_notes(cls, notes: Mapping[str, str]) -> "DiceTracker":
        try:
            lightness, a, b = map(float, notes.get(_CAR_DIE, "").split())
        except ValueError:
            return cls()
        return cls(car_colour=(lightness, a, b))

    @property
    def notes(self) -> tuple[tuple[str, str], ...]:
        return ((_CAR_DIE, " ".join(f"{part:.0f}" for part in self.car_colour)),) if self.car_colour else ()

    def rolls(self, thrown: Dice) -> tuple[Roll, ...]:
        """The one roll that two dice stand for, or both if it is not known which die is the car's."""
        first, second = sorted(thrown, key=lambda die: -(die.value or 0))
        high, low = first.value or 0, second.value or 0
        if high == low:
            return (Roll(high, low),)
        if dist(first.colour, second.colour) < TWIN_COLOURS:
            return Roll(high, low), Roll(low, high)
        both = Roll(high, low, first.colour), Roll(low, high, second.colour)
        if self.car_colour is None:
            return both
        near, far = (dist(die.colour, self.car_colour) for die in (first, second))
        # Neither die is clearly nearer to the remembered colour, so this is another pair of dice.
        if max(near, far) < 2 * min(near, far):
            return both
        return (Roll(high, low),) if near < far else (Roll(low, high),)

    def _compare(self, dice: Dice, lying: Dice, wanted: int) -> tuple["DiceTracker", Dice]:
        changed = [(die, was) for die, was in _paired(dice, lying) if not (was and _is_untouched(die, was))]
        if not changed:
            return self, ()
        if _only_pushed(changed, wanted):
            # If the other die is still hidden, this may yet prove a new throw of the same numbers, so the old
            # places are kept.
            return self if len(dice) < wanted else replace(self, lying=_updated(lying, dice)), ()
        thrown = tuple(die for die, _ in changed)
        if unread := next((die for die in thrown if die.value is None), None):
            if len(thrown) < wanted:
                return self, ()
            return replace(self, trouble=_COCKED if unread.cause is Cause.COCKED else _UNREADABLE), ()
        if len(thrown) < wanted:
            return replace(self, trouble=_ONE_DIE if len(dice) < wanted else None), ()
        trouble = _TOO_MANY if len(thrown) > wanted == 1 else None
        return replace(self, lying=_updated(lying, dice), trouble=trouble), thrown if len(thrown) <= 2 else ()


def _widths(die: SeenDie, one: Sequence[float], other: Sequence[float]) -> float:
    return dist(one, other) / max(die.side, 1.0)


def _is_untouched(die: SeenDie, was: SeenDie) -> bool:
    return _widths(die, die.at, was.at) < STILL and die.value in (was.value, None)


def _same_dice(these: Dice, those: Dice) -> bool:
    return these == those or (
        len(these) == len(those)
        and all(
            was and die.value == was.value and _is_untouched(die, was) for die, was in _paired(these, those)
        )
    )


def _paired(dice: Dice, lying: Dice) -> list[tuple[SeenDie, SeenDie | None]]:
    """Each die with the one that it most likely was: untouched, else of its colour and number, else near."""

    def cost(die: SeenDie, was: SeenDie | None) -> float:
        if was and _is_untouched(die, was):
            return -1000.0
        if was is None:
            return 0.0
        unlike = 200 * (dist(die.colour, was.colour) >= TWIN_COLOURS) + 100 * (die.value != was.value)
        return unlike + min(_widths(die, die.at, was.at), 99.0)

    earlier = (*lying, *[None] * (len(dice) - len(lying)))
    best = min(permutations(earlier, len(dice)), key=lambda way: sum(map(cost, dice, way)))
    return list(zip(dice, best, strict=True))


def _updated(lying: Dice, dice: Dice) -> Dice:
    """The dice in view, and those that lay there before and are now out of sight."""
    replaced = [was for _, was in _paired(dice, lying)]
    return (*dice, *(was for was in lying if was not in replaced))


def _only_pushed(changed: Sequence[tuple[SeenDie, SeenDie | None]], wanted: int) -> bool:
    """Whether the dice kept their numbers, and went only a little way, or together, or too few of them."""
    shifts = [
        (die.at[0] - was.at[0], die.at[1] - was.at[1])
        for die, was in changed
        if was and was.value == die.value
    ]
    if len(shifts) < len(changed):
        return False
    die = changed[0][0]
    went_far = any(_widths(die, shift, (0, 0)) > NUDGE for shift in shifts)
    together = len(shifts) > 1 and all(_widths(die, shift, shifts[0]) < 2 * STILL for shift in shifts)
    return len(shifts) < wanted or together or not went_far
