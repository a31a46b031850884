"""The referee of a Herceg game: it compares the row and the programme that the camera sees with the game.

Players move the cards first, and the referee searches for the actions that explain them. Each frame goes from
`observation` through `judge` to `confirmation`.

In every module, `row` is the row as seen, `table` the same as plain tokens when no card is in doubt, `laid`
the programme as seen, and `ways` the lawful continuations. `SURE`, `PATIENT` and the like are delays from
`core.timing`.
"""

from dataclasses import replace

from companion.core.game import Move, Past
from companion.core.timing import Timer
from companion.core.verdicts import Admission, Guess, Mode, Verdict
from companion.herceg.referee import admission, guesses
from companion.herceg.referee.confirmation import confirm
from companion.herceg.referee.histories import Played
from companion.herceg.referee.observation import LineTracks
from companion.herceg.referee.programme import CONFIRMED, GUESSED, TAPPED, KnownCard, ProgrammeMemory
from companion.herceg.referee.state import TRAIL, HercegRefereeState, OpenActions, Undone
from companion.herceg.state import State
from vision.readings import Reading, RowReading

PROGRAMME_SLIPS = ("too-many-cards", "out-of-order")
_OVER = Verdict()


class HercegReferee:
    """Implements `core.game.Referee`, over an immutable `HercegRefereeState`."""

    def begin(
        self, past: Past[State], now: float, mode: Mode, earlier: HercegRefereeState | None
    ) -> HercegRefereeState:
        first = max(len(past.moves) - TRAIL, 0)
        trail = tuple(
            Played(move.action, move.state, number in past.guessed)
            for number, move in enumerate(past.moves[first:], first)
        )
        state, unseen = trail[-1].state, guesses.stand_ins(trail)
        cards = (
            KnownCard(card, GUESSED if place in unseen else CONFIRMED)
            for place, card in enumerate(state.programme)
        )
        same_round = earlier and earlier.state.round == state.round
        programme = earlier.programme if earlier and same_round else ProgrammeMemory()
        return HercegRefereeState(
            trail=trail,
            mode=mode,
            undone=Undone(state) if mode is Mode.GUIDING else None,
            tracks=LineTracks.unseen(now),
            programme=replace(programme, faces=tuple(cards), excused=False),
            timer=Timer(now),
        )

    def step(
        self, state: State, memory: HercegRefereeState, reading: Reading | None, now: float
    ) -> tuple[HercegRefereeState, Verdict]:
        if state.result:
            return memory, _OVER
        return confirm(
            memory, memory.tracks.see(reading if isinstance(reading, RowReading) else None, state, now), now
        )

    def admit(
        self, state: State, memory: HercegRefereeState, request: str, now: float, *, can_wait: bool
    ) -> tuple[HercegRefereeState, Admission]:
        return admission.admit(memory, request, now, can_wait=can_wait)

    def note(
        self, before: State, memory: HercegRefereeState, move: Move[State], now: float
    ) -> HercegRefereeState:
        waved_away = move.action.startswith("correct") and memory.timer.shown.slip in PROGRAMME_SLIPS
        memory = memory.advanced(Played(move.action, move.state))
        programme = replace(memory.programme, excused=memory.programme.excused or waved_away)
        if len(move.state.programme) > len(before.programme):
            programme = programme.with_card(
                len(before.programme), KnownCard(move.state.programme[-1], TAPPED)
            )
        still_agrees = memory.is_following and move.action.startswith("whim")
        mode = Mode.FOLLOWING if still_agrees else Mode.CATCHING_UP
        return replace(memory, programme=programme, mode=mode, open=OpenActions())

    def explain(self, past: Past[State], number: int) -> Guess:
        return guesses.explain(past, number)
