"""The referee's memory, and what it makes of one look."""

from dataclasses import dataclass
from enum import Enum, auto

from companion.core.verdicts import Status, Verdict
from companion.herceg.referee.observation import HercegObservation
from companion.herceg.referee.programme import Memory
from companion.herceg.state import State
from vision.readings import Reading

# How long a table must stand unchanged, in seconds, before the referee...
SETTLED = 0.3  # believes a look, so that one misread frame does nothing
SURE = 0.7  # names a mistake, or takes something back
PATIENT = 2.5  # calls a runner off the track, or asks about something that may yet sort itself out
BLIND = 5.0  # says that it cannot see
PROMPT = 15.0  # gives a gentle prompt

WAITING = Verdict(Status.WAITING)


class Table(Enum):
    AGREES = auto()
    PROBABLY_AGREES = auto()  # it fits, but some of the row is in doubt
    MID_MOVE = auto()
    ASTRAY = auto()
    UNCLEAR = auto()


@dataclass(frozen=True, slots=True)
class Finding:
    """A verdict that holds once the table has stood so for `after` seconds."""

    table: Table
    verdict: Verdict
    after: float = 0.0
    meanwhile: Verdict = WAITING
    guess: bool = False  # its actions give a black card to a runner on thin evidence
    rewound: int = 0  # the table is as it was so many actions ago
    offered: tuple[str, ...] | None = None


@dataclass(frozen=True, slots=True)
class HercegRefereeState:
    trail: tuple[State, ...]  # the latest states, ending with the present one
    memory: Memory
    since: float  # when the table came to stand as it does
    clear_at: float  # when it was last made out
    in_step: bool = False  # the table has agreed with the game since the last tap
    unproven: bool = False  # the last card was accepted on a row that was partly in doubt
    revisable: int = 0  # how many of the latest actions the table may yet show to have been otherwise
    guessed: bool = False  # among them is a black card whose runner was not plainly seen
    contested: bool = False  # and the row has since been seen half-way to something
    rewound: int = 0
    restored: State | None = None  # the state that an undo or a restart came back to
    guiding: bool = False  # the table has yet to be brought back to it
    offered: tuple[str, ...] | None = None  # the actions by which the table was then ahead
    reading: Reading | None = None
    sight: HercegObservation | None = None
    looked: bool = False  # whether the memory has taken in this sight
    finding: Finding | None = None
    shown: Verdict = WAITING
    raised_at: float | None = None

    @property
    def state(self) -> State:
        return self.trail[-1]
