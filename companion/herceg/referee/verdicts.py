"""Constructors for the referee's findings: each has a sentence, a repair, buttons and a time to wait."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import product

from companion.core.doubts import explain
from companion.core.phrases import Phrase, say
from companion.core.timing import AT_REST, BLIND, PROMPT, SURE, TableStatus
from companion.core.verdicts import BY_TOUCH, TABLE_IS_RIGHT, Choice, Slip, Status, Verdict
from companion.herceg.cards import COMPETITORS, PIECE, PRINCE
from companion.herceg.names import card_name, piece_name, whim_name
from companion.herceg.referee.histories import History, resolving
from companion.herceg.referee.observation import SeenRow, same_pieces
from companion.herceg.referee.programme import SeenProgramme
from companion.herceg.referee.state import HercegFinding
from companion.herceg.repairs import repair
from companion.herceg.row import LONGEST_ROW, Row, moved, place_of, turned
from companion.herceg.running import carry_out
from companion.herceg.state import State
from vision.readings import Doubt

KNOCKED = 3  # misplaced cards, from which a row counts as bumped and not misplayed
PUT_BACK = say("Let's put the row right, one card at a time.")
WHO_WAS_IT = say("Who was given the black card?")


def taking(history: History, row: SeenRow, after: float = 0.0, take_back: int = 0) -> HercegFinding:
    """Record a history's actions, after taking back so many. A row with doubtful cards waits longer."""
    verdict = Verdict(actions=history.actions, take_back=take_back)
    only_laid = all(action.startswith("play") for action in history.actions)
    after = after if row.certain or only_laid else max(after, AT_REST)
    return HercegFinding(TableStatus.AGREES, verdict, after, unsure_row=not row.certain)


def cannot_see(doubt: Doubt | None) -> HercegFinding:
    trouble = explain(doubt) if doubt else say("I cannot see all the cards.")
    return HercegFinding(TableStatus.UNCLEAR, Verdict(Status.CANNOT_SEE, trouble, repair=BY_TOUCH), BLIND)


def pause(prompt: Phrase, after: float = PROMPT, table: TableStatus = TableStatus.MID_MOVE) -> HercegFinding:
    return HercegFinding(table, Verdict(Status.WAITING, prompt), after)


def question(
    text: Phrase, choices: Iterable[Choice], after: float, table: TableStatus = TableStatus.MID_MOVE
) -> HercegFinding:
    return HercegFinding(table, Verdict(Status.QUESTION, text, choices=tuple(choices)), after)


def who_was_it(state: State, after: float) -> HercegFinding:
    choices = (Choice(piece_name(runner), (resolving(state, runner),)) for runner in state.runners)
    return question(WHO_WAS_IT, choices, after)


def which_whim(state: State) -> HercegFinding:
    choices = (Choice(whim_name(whim), (f"whim {whim}",)) for whim in state.whims_left)
    return question(say("Which whim came up?"), choices, SURE)


def mistake(slip: Slip, table: Row, right: Row, accept: Sequence[str]) -> HercegFinding:
    """A mistake with the first step of its repair. `accept` are the actions for "The table is right"."""
    fix = repair(table, right, slip.suspects)[0]
    verdict = Verdict(
        Status.MISTAKE,
        slip.text,
        slip.rule,
        fix.phrase,
        (fix.mark,),
        table_is_right(accept),
        slip=slip.name,
        table=table,
    )
    return HercegFinding(TableStatus.DIFFERS, verdict, SURE)


def programme_mistake(slip: Slip, mend: Phrase, row: Row) -> HercegFinding:
    verdict = Verdict(
        Status.MISTAKE, slip.text, slip.rule, mend, (), table_is_right(correcting(row)), slip=slip.name
    )
    return HercegFinding(TableStatus.DIFFERS, verdict, SURE)


def knocked(table: Row, right: Row) -> bool:
    """Whether the row looks bumped, rather than played wrongly."""
    return not same_pieces(table, right) or len(repair(table, right)) >= KNOCKED


def guide(text: Phrase, table: Row, right: Row, after: float = 0.0) -> HercegFinding:
    """Ask for the next card to be moved towards `right`, without calling it a mistake."""
    fix = repair(table, right)[0]
    choices = table_is_right(correcting(table))
    return HercegFinding(
        TableStatus.DIFFERS,
        Verdict(Status.WAITING, text, None, fix.phrase, (fix.mark,), choices, table=table),
        after,
    )


def with_choices(finding: HercegFinding, *choices: Choice) -> HercegFinding:
    return replace(finding, verdict=replace(finding.verdict, choices=choices))


def table_is_right(actions: Sequence[str], take_back: int = 0) -> tuple[Choice, ...]:
    return (Choice(TABLE_IS_RIGHT, tuple(actions), take_back),) if actions else ()


def correcting(table: Row) -> tuple[str, ...]:
    """The action that takes the table's row as it is, if a game can be played from it."""
    pieces = [PIECE[card] for card in table]
    playable = len(table) <= LONGEST_ROW and all(pieces.count(each) == 1 for each in COMPETITORS)
    return ("correct " + " ".join(table),) if playable else ()


def accepting(before: History, runner: str, table: Row) -> tuple[str, ...]:
    """The actions that count the card that is due as done, with the table's row as its outcome."""
    resolve = resolving(before.state, runner)
    if before.then(resolve).state.result is None:
        return (*before.actions, resolve, *correcting(table))
    # Nothing can be corrected once there is a result, so correct first, to a row that leads to this one.
    card = before.state.instruction(before.state.programme[before.state.resolved])
    origins = (row for row in _rows_near(table, runner, card.steps) if carry_out(row, card, runner) == table)
    if origin := next(origins, None):
        return (*before.actions, *correcting(origin), resolve)
    return (*before.actions, *correcting(table))


def _rows_near(table: Row, runner: str, steps: int) -> Iterator[Row]:
    """The rows that differ from this one by moving or turning the runner and the prince."""
    for halfway in _shifted(table, PRINCE, steps):
        yield from _shifted(halfway, runner, steps)


def _shifted(row: Row, piece: str, steps: int) -> Iterator[Row]:
    place = place_of(row, piece) or 0
    for target, turn in product({place, place - steps, place + steps}, (False, True)):
        if 0 <= target < len(row):
            yield moved(turned(row, place) if turn else row, place, target)


def mend_programme(state: State, laid: SeenProgramme) -> Phrase | None:
    """The one next thing that brings the programme on the table to the game's."""
    lying, known = len(laid.cards), len(state.programme)
    if laid.gone and state.resolved < known:
        return say("Lay the programme out again, or go on by touch.")
    if lying > known:
        return take_last_card_back(laid)
    if lying < known and lying in state.hidden:
        return say("Card {number} of the programme is missing.", number=lying + 1)
    if lying < known:
        return say(
            "Lay card {number} of the programme: {card}.",
            number=lying + 1,
            card=card_name(state.programme[lying]),
        )
    if laid.down > state.resolved:
        return turn_up(laid.down - 1)
    return turn_down(laid.first_up) if laid.first_up < state.resolved else None


def take_last_card_back(laid: SeenProgramme) -> Phrase:
    return say("Take card {number} out of the programme.", number=len(laid.cards))


def turn_down(place: int) -> Phrase:
    return say("Turn card {number} face down.", number=place + 1)


def turn_up(place: int) -> Phrase:
    return say("Turn card {number} face up.", number=place + 1)
