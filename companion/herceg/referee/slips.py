"""Name the mistake in a wrong row: simulate each common way to misplay the card, and see which matches."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from companion.core.phrases import Phrase, say
from companion.core.verdicts import Slip
from companion.herceg import rulebook
from companion.herceg.cards import (
    BLACK,
    BLACK_KNIGHT,
    CLOWN,
    COMPETITORS,
    MERLIN,
    PIECE,
    PRINCE,
    PROGRAMME_CARDS,
    WHIMSICAL,
    Instruction,
)
from companion.herceg.events import Began, Event, Stepped
from companion.herceg.names import subject, whim_reminder
from companion.herceg.row import Row, holds
from companion.herceg.running import OPEN_PIT, SPRUNG_TRAMPOLINE, WOKEN_CLOWN, carry_out
from companion.herceg.state import State

Part = tuple[str, bool, int]  # who, whether they turn, and their steps


OUT_OF_ORDER = Slip("out-of-order", say("That was the wrong card."), rulebook.IN_ORDER)


def slip_in(state: State, runners: Sequence[str], table: Row) -> tuple[Slip, str] | None:
    """The slip in the card that is due that leaves this row, and who was meant to carry the card out."""
    tried = [
        (rank, slip, runner, row)
        for runner in runners
        for rank, (slip, row) in enumerate(_slips(state, runner))
        if row
    ]
    tried.sort(key=lambda each: each[0])
    for _, slip, runner, row in tried:
        if row == table:
            return slip, runner
    for runner in runners:
        if found := _unturned(state, runner, table):
            return found, runner
    # A player who slips may also turn the wrong crossed cards over, so compare again without their sides.
    plain = _ignoring_sides(table)
    return next(((slip, runner) for _, slip, runner, row in tried if _ignoring_sides(row) == plain), None)


def _ignoring_sides(row: Row) -> Row:
    return tuple(PIECE[card] if PIECE[card] in (*WHIMSICAL, MERLIN) else card for card in row)


def _after(row: Row | None, *parts: Part) -> Row | None:
    for runner, turn, steps in parts:
        row = row and carry_out(row, Instruction(BLACK, turn, steps), runner)
    return row


def _slips(state: State, runner: str) -> Iterator[tuple[Slip, Row | None]]:
    """Each way to misplay the due card, with the row that it leaves. Earlier ones win a tie."""
    row, token = state.row, state.programme[state.resolved]
    card = state.instruction(token)
    events: list[Event] = []
    carry_out(row, card, runner, events)
    if card != PROGRAMME_CARDS[token]:
        whim = "all-crowns" if "all-crowns" in state.whims else "two-steps"
        slip = Slip(
            "whim-forgotten", say("The king's whim was forgotten."), whim_reminder(whim), (runner, PRINCE)
        )
        yield slip, carry_out(row, PROGRAMME_CARDS[token], runner)
    yield _crown_slip(card), carry_out(row, replace(card, crown=not card.crown), runner)
    if Began(CLOWN, crown=True) in events or Began(CLOWN, crown=False) in events:
        halfway = _after(row, (runner, card.turn, card.steps)) if card.crown else row
        resting = halfway and tuple(CLOWN if each == WOKEN_CLOWN else each for each in halfway)
        slip = Slip(
            "clown-forgotten", say("It was the clown's turn to run."), rulebook.CLOWN_RUNS, (PRINCE, CLOWN)
        )
        yield slip, _after(resting, (PRINCE, card.turn, card.steps))
    yield from _wrong_runners(state, card, runner)
    if card.crown:
        slip = Slip(
            "runner-forgotten",
            say("{runner} was forgotten.", runner=subject(runner)),
            rulebook.CROWN,
            (runner,),
        )
        yield slip, _after(row, (PRINCE, card.turn, card.steps))
    yield from _wrong_runs(row, card, runner, _counting_rule(events))
    for later in state.programme[state.resolved + 1 :][:1]:
        if later in PROGRAMME_CARDS:
            skipping = replace(state, resolved=state.resolved + 1)
            yield OUT_OF_ORDER, carry_out(row, state.instruction(later), skipping.runners[0])


def _crown_slip(card: Instruction) -> Slip:
    if card.crown:
        return Slip("prince-forgotten", say("The prince was forgotten."), rulebook.CROWN, (PRINCE,))
    return Slip("no-crown", say("This card has no crown, so the prince stays."), rulebook.CROWN, (PRINCE,))


def _wrong_runners(state: State, card: Instruction, runner: str) -> Iterator[tuple[Slip, Row | None]]:
    rule = rulebook.BLACK_KNIGHT_RUNS if runner == BLACK_KNIGHT else rulebook.COLOUR_RUNS
    for other in (*COMPETITORS, BLACK_KNIGHT):
        if other not in state.runners and holds(state.row, other):
            text = say("The wrong runner moved. {runner} should have.", runner=subject(runner))
            yield Slip("wrong-runner", text, rule, (runner, other)), carry_out(state.row, card, other)


def _wrong_runs(
    row: Row, card: Instruction, runner: str, counting: Phrase
) -> Iterator[tuple[Slip, Row | None]]:
    """Each slip in a run, made by the runner, by the prince after him, or by both."""
    own: Part = (runner, card.turn, card.steps)
    princes: list[Part] = [(PRINCE, card.turn, card.steps)] * card.crown
    by_prince = _variations(PRINCE, card, counting)
    for (slip, parts), (prince_slip, prince_parts) in zip(
        _variations(runner, card, counting), by_prince, strict=True
    ):
        yield slip, _after(row, *parts, *princes)
        if card.crown:
            yield replace(slip, suspects=(runner, PRINCE)), _after(row, *parts, *prince_parts)
            yield prince_slip, _after(row, own, *prince_parts)


def _variations(runner: str, card: Instruction, counting: Phrase) -> Iterator[tuple[Slip, list[Part]]]:
    who, turn, steps = subject(runner), card.turn, card.steps

    def slip(name: str, text: Phrase, rule: Phrase) -> Slip:
        return Slip(name, text, rule, (runner,))

    if turn and steps:
        text = say("{runner} ran before turning.", runner=who)
        yield (
            slip("moved-before-turning", text, rulebook.TURN_FIRST),
            [(runner, False, steps), (runner, True, 0)],
        )
    if turn:
        yield (
            slip("not-turned", say("{runner} did not turn.", runner=who), rulebook.TURN_FIRST),
            [(runner, False, steps)],
        )
    for count in (steps + 1, steps - 1, steps + 2, steps - 2):
        if count > steps:
            yield (
                slip("miscounted", say("{runner} ran too far.", runner=who), counting),
                [(runner, turn, count)],
            )
        elif count >= 0:
            yield (
                slip("miscounted", say("{runner} stopped too soon.", runner=who), counting),
                [(runner, turn, count)],
            )
    if steps:
        wrong_way = slip(
            "wrong-way", say("{runner} ran the wrong way.", runner=who), rulebook.ONE_SWAP_A_STEP
        )
        yield wrong_way, [(runner, not turn, steps), (runner, True, 0)]
        if not turn:
            yield wrong_way, [(runner, True, steps)]


def _counting_rule(events: Sequence[Event]) -> Phrase:
    crossed = [each.crossed for each in events if isinstance(each, Stepped)]
    if OPEN_PIT in crossed:
        return rulebook.PIT_STOPS
    return rulebook.TRAMPOLINE_IS_FREE if SPRUNG_TRAMPOLINE in crossed else rulebook.ONE_SWAP_A_STEP


def _unturned(state: State, runner: str, table: Row) -> Slip | None:
    """Every card is in its place, but one that turns by itself lies the wrong way."""
    right = carry_out(state.row, state.instruction(state.programme[state.resolved]), runner)
    if right is None or [PIECE[card] for card in right] != [PIECE[card] for card in table]:
        return None
    pieces = [PIECE[card] for card, seen in zip(right, table, strict=True) if card != seen]
    if MERLIN in pieces:
        return Slip("merlin-forgotten", say("Merlin faces the wrong way."), rulebook.MERLIN_TURNS)
    if pieces == [PRINCE] and holds(right, MERLIN):
        return Slip("merlin-forgotten", say("The prince must face as Merlin does."), rulebook.MERLIN_LEADS)
    if pieces and all(piece in WHIMSICAL for piece in pieces):
        text = say("{route} lies the wrong side up.", route=subject(pieces[0]))
        return Slip("route-not-turned", text, rulebook.WHIMSICAL_TURNS)
    return None
