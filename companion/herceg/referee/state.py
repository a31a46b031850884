"""The referee's immutable state between camera frames, and `HercegFinding`, its conclusion from one.

The state holds the debounced cards, what is known of the programme, the latest actions, and the timer.
"""

from dataclasses import dataclass, field, replace

from companion.core.timing import TableStatus, TimedFinding, Timer
from companion.core.verdicts import Mode, Verdict
from companion.herceg import rules
from companion.herceg.referee.histories import Played
from companion.herceg.referee.observation import LineTracks
from companion.herceg.referee.programme import GUESSED, KnownCard, ProgrammeMemory
from companion.herceg.row import Row
from companion.herceg.state import State

TRAIL = 40
"""How many actions are remembered: more than any round has."""


@dataclass(frozen=True, slots=True)
class HercegFinding(TimedFinding):
    """A finding, what it rests on, and what the referee remembers if its verdict is given."""

    rivals: tuple[Row, ...] = ()
    """Rows that would overturn it. It is in view only while the uncovered cards rule all of these out."""
    cards: tuple[int, ...] = ()
    """The programme cards that must be in view, counted as in the reading."""
    unsure_row: bool = False
    """Part of the row could not be made out."""
    unsure_runner: bool = False
    """Its actions give a black card to a runner on thin evidence."""
    stand_ins: tuple[tuple[int, str], ...] = ()
    """Programme cards that its actions take without their having been seen, by place."""
    is_card_down: bool = False
    """A card lies face down that the game has not carried out."""
    rewound: int = 0
    """The table is as it was so many actions ago."""
    offered: tuple[str, ...] | None = None
    """After an undo, the actions by which the table is ahead of the game."""


@dataclass(frozen=True, slots=True)
class OpenActions:
    """The latest `count` actions, which are provisional: a later frame may revise them."""

    count: int = 0
    unsure_row: bool = False
    """The last card was accepted on a row that was partly hidden."""
    unsure_runner: bool = False
    """Among them is a black card whose runner was not plainly seen."""
    contested: bool = False
    """The row has been seen in mid-move since that black card."""


@dataclass(frozen=True, slots=True)
class Undone:
    """The state that an undo came back to, and the actions by which the table was then ahead."""

    state: State
    offered: tuple[str, ...] | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class HercegRefereeState:
    trail: tuple[Played, ...]
    """The latest actions, ending with the one that led to the present state."""
    mode: Mode
    open: OpenActions = field(default_factory=OpenActions)
    undone: Undone | None = None
    rewound: int = 0
    """The table was seen as it had been so many actions ago, so play may go on from there."""
    missed_a_row: bool = False
    """The row was out of view for a while after a card went down, so its result may have been missed."""

    tracks: LineTracks
    programme: ProgrammeMemory
    timer: Timer
    finding: HercegFinding | None = None
    """Kept until the table or the game changes."""

    @property
    def state(self) -> State:
        return self.trail[-1].state

    @property
    def is_following(self) -> bool:
        return self.mode is Mode.FOLLOWING

    def advanced(self, played: Played) -> "HercegRefereeState":
        memory = self
        if played.state.round != self.state.round:
            programme = ProgrammeMemory(from_the_right=self.programme.from_the_right)
            memory = replace(self, programme=programme, mode=Mode.CATCHING_UP, open=OpenActions())
        trail = (*self.trail[1 - TRAIL :], played)
        timer = Timer(self.timer.looked_at)
        return replace(memory, trail=trail, rewound=0, missed_a_row=False, timer=timer, finding=None)

    def having_taken(self, finding: HercegFinding, *, in_view: bool) -> tuple["HercegRefereeState", Verdict]:
        """Carry out the finding's actions. Returns its verdict too, with those marked that are guesses."""
        verdict, programme = finding.verdict, self.programme
        for place, card in finding.stand_ins:
            programme = programme.with_card(place, KnownCard(card, GUESSED))
        resolves = any(action.startswith("resolve") for action in verdict.actions)
        chooses = any(action.startswith("resolve ") for action in verdict.actions)
        is_unseen = finding.unsure_row or not in_view
        still_open = max(self.open.count - verdict.take_back, 0) if self.open.unsure_runner else 0
        memory = replace(
            self,
            trail=self.trail[: len(self.trail) - verdict.take_back],
            programme=programme,
            open=OpenActions(
                count=still_open + len(verdict.actions),
                unsure_row=(is_unseen or bool(self.tracks.covered_in_row))
                and (resolves or self.open.unsure_row),
                unsure_runner=still_open > 0
                or (
                    chooses and (finding.unsure_runner or is_unseen or finding.table is TableStatus.MID_MOVE)
                ),
            ),
        )
        guessed = []
        for action in verdict.actions:
            place, verb = len(memory.state.programme), action.partition(" ")[0]
            is_guess = (
                (verb == "play" and place in memory.programme.guessed)
                or (verb == "correct" and finding.unsure_runner)
                or (action.startswith("resolve ") and is_unseen)
            )
            guessed.append(is_guess)
            memory = memory.advanced(Played(action, rules.apply(memory.state, action).state, is_guess))
        return replace(memory, finding=None), replace(verdict, guessed=tuple(guessed))
