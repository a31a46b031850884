"""Debounce what the camera sees, and delay a referee's verdict until there is enough evidence for it.

A *look* is one processed camera frame. From each, a referee makes a *finding*: the verdict that it would
give, and how long that must stay true first. `Timer` adds up the time for which each finding has been in
view. All times are in seconds.
"""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import Generic, TypeVar

from companion.core.verdicts import Status, Verdict

LOOK = 0.2
"""From one look to the next, when no frame is dropped."""
BELIEVE = 0.15
"""A new value is believed at the second look, so one misread frame does nothing."""
AT_REST = 0.6
"""Before a move is taken whose piece may only be passing."""
SURE = 1.0
"""Before a mistake is named, or anything is taken back."""
PATIENT = 2.5
"""Before a question about something that may yet sort itself out."""
BLIND = 5.0
"""Before the referee says that it cannot see."""
PROMPT = 15.0
"""Before a gentle prompt."""

WAITING = Verdict(Status.WAITING)
_LONGEST_GAP = 1.0  # More than this between two looks is time in which nothing was seen.
_ROUNDING = 1e-6

Value = TypeVar("Value")


@dataclass(frozen=True, slots=True)
class Debounced(Generic[Value]):
    """The `latest` value, first seen at `since`, and the last one that stood long enough to be `believed`."""

    believed: Value
    latest: Value
    since: float

    @property
    def is_settled(self) -> bool:
        return self.believed is self.latest

    def see(self, value: Value, now: float) -> "Debounced[Value]":
        if value is not self.latest and value != self.latest:
            return Debounced(self.believed, self.believed if value == self.believed else value, now)
        if not self.is_settled and now >= self.since + BELIEVE:
            return Debounced(self.latest, self.latest, self.since)
        return self


class TableStatus(Enum):
    """How the table stands against the game."""

    AGREES = auto()
    MID_MOVE = auto()
    DIFFERS = auto()
    UNCLEAR = auto()


@dataclass(frozen=True, slots=True)
class TimedFinding:
    """A proposed `verdict`, which needs `after` seconds of evidence. Until then `meanwhile` is shown.

    `about` names the pieces concerned. Two mistakes in a row sound as one warning if they have one in common.
    """

    table: TableStatus
    verdict: Verdict
    after: float = 0.0
    meanwhile: Verdict = WAITING
    about: frozenset[str] = frozenset({"table"})

    @property
    def key(self) -> Hashable:
        """Findings with the same key are evidence of the same thing."""
        verdict = self.verdict
        return (
            verdict.status,
            verdict.table or verdict.marks[:1] or verdict.text,
            verdict.actions,
            verdict.take_back,
        )


@dataclass(frozen=True, slots=True)
class StandingWarning:
    """A mistake that has sounded. `mended_for` is how long the table has since been seen without it."""

    about: frozenset[str]
    raised_at: float
    mended_for: float = 0.0


@dataclass(frozen=True, slots=True)
class Timer:
    """A leaky integrator for each finding.

    Evidence grows while a finding is in view, holds while it is covered, and drains at the same rate
    while the table is seen otherwise. So neither a passing hand nor a flicker starts the count again.
    """

    looked_at: float
    evidence: Mapping[Hashable, float] = field(default_factory=dict)
    last_seen: Hashable = None
    unclear_for: float = 0.0
    warning: StandingWarning | None = None
    shown: Verdict = WAITING

    def weigh(self, finding: TimedFinding, now: float, *, in_view: bool = True) -> tuple["Timer", bool]:
        """Count one look. Returns the new timer, and whether the finding now has enough evidence.

        The timer's `shown` is the verdict to show. A finding is not `in_view` while a piece that it depends
        on is covered.
        """
        timer = self._counting(finding, now, in_view)
        unclear = finding.table is TableStatus.UNCLEAR and not finding.verdict.changes_game
        seconds = timer.unclear_for if unclear else timer.evidence.get(finding.key, 0.0)
        is_due = seconds + _ROUNDING >= finding.after
        return timer._showing(finding, is_due, now), is_due

    def restarted(self) -> "Timer":
        """The timer after a change to the game: evidence is reset, but a standing warning is kept."""
        return Timer(self.looked_at, warning=self.warning)

    def _counting(self, finding: TimedFinding, now: float, in_view: bool) -> "Timer":
        gap = min(max(now - self.looked_at, 0.0), _LONGEST_GAP)
        unclear_for = self.unclear_for + gap if finding.table is TableStatus.UNCLEAR else 0.0
        if not in_view or (finding.table is TableStatus.UNCLEAR and not finding.verdict.changes_game):
            return Timer(now, self.evidence, None, unclear_for, self.warning, self.shown)
        key = finding.key
        seconds = gap if key == self.last_seen else min(gap, LOOK)
        evidence = {other: left - seconds for other, left in self.evidence.items() if left > seconds}
        evidence[key] = min(self.evidence.get(key, 0.0) + seconds, finding.after)
        warning = self.warning
        if warning and finding.table is not TableStatus.DIFFERS:
            mended_for = warning.mended_for + seconds
            warning = replace(warning, mended_for=mended_for) if mended_for < AT_REST else None
        return Timer(now, evidence, key, unclear_for, warning, self.shown)

    def _showing(self, finding: TimedFinding, is_due: bool, now: float) -> "Timer":
        verdict, warning = finding.verdict if is_due else finding.meanwhile, self.warning
        if verdict.status is Status.MISTAKE:
            goes_on = warning and not warning.about.isdisjoint(finding.about)
            warning = StandingWarning(finding.about, warning.raised_at if warning and goes_on else now)
            verdict = replace(verdict, raised_at=warning.raised_at)
        elif (
            not is_due and finding.table in (TableStatus.UNCLEAR, TableStatus.DIFFERS) and self._needs_players
        ):
            verdict = self.shown
        if verdict == self.shown and warning == self.warning:
            return self
        return replace(self, shown=verdict, warning=warning)

    @property
    def _needs_players(self) -> bool:
        """Whether the verdict on show asks for something. If so, it stays while hands cover the table."""
        return self.shown.status in (Status.MISTAKE, Status.QUESTION) or bool(self.shown.marks)
