"""The Herceg referee. This module keeps the time and the memory; `judge` weighs each settled look."""

from dataclasses import replace

from companion.core.game import Move, Past
from companion.core.phrases import say
from companion.core.verdicts import Admission, Guess, Mode, Status, Verdict
from companion.herceg import rules
from companion.herceg.referee import verdicts
from companion.herceg.referee.histories import follow
from companion.herceg.referee.judge import as_played, judge
from companion.herceg.referee.observation import seen_row, sight_of
from companion.herceg.referee.programme import CONFIRMED, TAPPED, Face, Memory, look_at
from companion.herceg.referee.state import (
    BLIND,
    PROMPT,
    SETTLED,
    SURE,
    WAITING,
    Finding,
    HercegRefereeState,
    Table,
)
from companion.herceg.state import State
from vision.readings import Reading, RowReading

TRAIL = 40  # states kept: more than any round has actions
PROGRAMME_SLIPS = ("too-many-cards", "out-of-order")
_OVER = Verdict()
_RESTLESS = Verdict(
    Status.CANNOT_SEE, say("Something keeps moving over the table."), repair=verdicts.BY_TOUCH
)


class HercegReferee:
    def explain(self, past: Past[State], number: int) -> Guess:
        return Guess(range(number, number + 1), say("Who was given the black card?"))

    def begin(
        self, past: Past[State], now: float, mode: Mode, earlier: HercegRefereeState | None
    ) -> HercegRefereeState:
        state, resumed = past.moves[-1].state, len(past.moves) > 1
        memory = Memory(tuple(Face(card, CONFIRMED) for card in state.programme))
        return HercegRefereeState(
            tuple(move.state for move in past.moves[-TRAIL:]),
            memory,
            now,
            now,
            restored=state if resumed else None,
            guiding=resumed,
        )

    def step(
        self, state: State, watch: HercegRefereeState, reading: Reading | None, now: float
    ) -> tuple[HercegRefereeState, Verdict]:
        if state.result:
            return watch, _OVER
        if not isinstance(reading, RowReading):
            return _moving(watch, now)
        if reading is not watch.reading:
            watch = _with_reading(watch, reading, now)
        if now - watch.since < SETTLED:
            return watch, watch.shown
        if watch.finding is None:
            watch = _judged(watch, now)
        assert watch.finding is not None
        return _pronounce(watch, watch.finding, now)

    def admit(
        self, state: State, watch: HercegRefereeState, request: str, now: float, *, can_wait: bool
    ) -> tuple[HercegRefereeState, Admission]:
        verb = next(iter(request.casefold().split()), "")
        verb = "whim" if verb == "roll" else verb
        if state.expects in (None, verb) or verb == "correct" or watch.guiding:
            return watch, Admission()
        if actions := _needed_before(watch, verb):
            verdict = Verdict(actions=actions)
            return _acted(replace(watch, shown=WAITING, raised_at=None), verdict), Admission(verdict=verdict)
        unsettled = watch.finding is None or watch.finding.table is Table.UNCLEAR or watch.reading is None
        if can_wait and (unsettled or now - watch.since <= SURE + SETTLED) and state.expects != "play":
            return watch, Admission(held=True)
        if watch.shown.status is Status.MISTAKE:
            return watch, Admission(refusal=say("First put the table right, or tell me that it is right."))
        return watch, Admission()

    def note(
        self, before: State, watch: HercegRefereeState, move: Move[State], now: float
    ) -> HercegRefereeState:
        watch = _advanced(watch, move.state)
        memory = watch.memory
        if len(move.state.programme) > len(before.programme):
            memory = memory.with_card(len(before.programme), Face(move.state.programme[-1], TAPPED))
        if move.action.startswith("correct") and watch.shown.slip in PROGRAMME_SLIPS:
            memory = replace(memory, excused=True)
        still_in_step = watch.in_step and move.action.startswith("whim")
        return replace(
            watch,
            memory=memory,
            since=now,
            clear_at=now,
            in_step=still_in_step,
            unproven=False,
            revisable=0,
            guessed=False,
            guiding=False,
            looked=False,
            shown=WAITING,
            raised_at=None,
        )


def _moving(watch: HercegRefereeState, now: float) -> tuple[HercegRefereeState, Verdict]:
    if watch.reading is not None:
        unclear = watch.finding is not None and watch.finding.table is Table.UNCLEAR
        shown = WAITING if watch.shown.status is Status.FINE else watch.shown
        watch = replace(watch, reading=None, shown=shown, clear_at=watch.clear_at if unclear else now)
    return watch, _RESTLESS if now - watch.clear_at >= PROMPT + BLIND else watch.shown


def _with_reading(watch: HercegRefereeState, reading: RowReading, now: float) -> HercegRefereeState:
    sight = sight_of(reading)
    if sight == watch.sight:
        return replace(watch, reading=reading, since=now if watch.reading is None else watch.since)
    was_clear = (
        watch.reading is not None and watch.finding is not None and watch.finding.table is not Table.UNCLEAR
    )
    return replace(
        watch,
        reading=reading,
        sight=sight,
        since=now,
        clear_at=now if was_clear else watch.clear_at,
        looked=False,
        finding=None,
    )


def _judged(watch: HercegRefereeState, now: float) -> HercegRefereeState:
    sight = watch.sight
    assert sight is not None
    memory, laid = look_at(sight.programme, watch.state, watch.memory)
    # One look counts once towards knowing a card, however often it is weighed.
    watch = replace(watch, memory=watch.memory if watch.looked else memory, looked=True)
    finding = judge(watch, sight, laid)
    watch = replace(watch, finding=finding, offered=finding.offered or watch.offered)
    return watch if finding.verdict.actions else _believing(watch, finding)


def _believing(watch: HercegRefereeState, finding: Finding) -> HercegRefereeState:
    if finding.table not in (Table.AGREES, Table.PROBABLY_AGREES):
        contested = watch.guessed and (watch.contested or finding.table is Table.MID_MOVE)
        return replace(watch, rewound=finding.rewound or watch.rewound, contested=contested)
    resolved = any(action.startswith("resolve") for action in finding.verdict.actions)
    unproven = finding.table is Table.PROBABLY_AGREES and (resolved or watch.unproven)
    return replace(watch, in_step=True, unproven=unproven, guiding=False, rewound=0)


def _pronounce(watch: HercegRefereeState, finding: Finding, now: float) -> tuple[HercegRefereeState, Verdict]:
    unclear = finding.table is Table.UNCLEAR and not finding.verdict.actions
    ripe = now - (watch.clear_at if unclear else watch.since) >= finding.after
    verdict = finding.verdict if ripe else finding.meanwhile
    if verdict.actions or verdict.take_back:
        watch = replace(
            _believing(watch, finding), shown=Verdict(verdict.status), raised_at=None, guiding=False
        )
        return _acted(watch, verdict, finding.guess or finding.table is Table.MID_MOVE), verdict
    if finding.table in (Table.UNCLEAR, Table.ASTRAY) and not ripe and watch.shown.status is Status.MISTAKE:
        return watch, watch.shown
    raised_at = watch.raised_at if finding.table in (Table.UNCLEAR, Table.ASTRAY) else None
    if verdict.status is Status.MISTAKE:
        raised_at = now if raised_at is None else raised_at
        verdict = replace(verdict, raised_at=raised_at)
    if verdict != watch.shown or raised_at != watch.raised_at:
        watch = replace(watch, shown=verdict, raised_at=raised_at)
    return watch, watch.shown


def _acted(watch: HercegRefereeState, verdict: Verdict, guess: bool = False) -> HercegRefereeState:
    still_open = max(watch.revisable - verdict.take_back, 0) if watch.guessed else 0
    watch = replace(
        watch,
        trail=watch.trail[: len(watch.trail) - verdict.take_back],
        revisable=still_open + len(verdict.actions),
        contested=False,
        guessed=still_open > 0
        or (guess and any(action.startswith("resolve ") for action in verdict.actions)),
    )
    for action in verdict.actions:
        watch = _advanced(watch, rules.apply(watch.state, action).state)
    return watch


def _advanced(watch: HercegRefereeState, state: State) -> HercegRefereeState:
    if state.round != watch.state.round:
        memory = Memory(from_the_right=watch.memory.from_the_right)
        watch = replace(
            watch, memory=memory, looked=False, in_step=False, unproven=False, revisable=0, guessed=False
        )
    return replace(watch, trail=(*watch.trail[1 - TRAIL :], state), finding=None, rewound=0)


def _needed_before(watch: HercegRefereeState, verb: str) -> tuple[str, ...]:
    """What the table shows was done before a press that came too early for the game.

    Pressing flip says as plainly as turning the last card down that it is done.
    """
    if watch.sight is None or watch.reading is None:
        return ()
    state = watch.state
    row, (_, laid) = seen_row(watch.sight, state), look_at(watch.sight.programme, state, watch.memory)
    if laid is None:
        return ()
    laid = as_played(state, row, laid)
    if verb == "flip" and laid.first_up >= state.length - 1 and (state.playback_begun or not state.invisible):
        laid = replace(laid, down=state.length, gone=True)
    course = follow(state, row, laid)
    ready = [
        each
        for each in course.histories
        if each.state.expects == verb and (row.fits(each.state.row) or each in course.fitting)
    ]
    return ready[0].actions if len({each.state.row for each in ready}) == 1 else ()
