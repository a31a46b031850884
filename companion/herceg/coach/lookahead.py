"""Where a programme leads, by breadth-first search over rows.

A black card's runner is chosen only in playback, so a programme leads to a set of rows. Near the end of a
round, a depth-first search over the unseen cards can prove that no card saves it.

A round has a *test* if a rule can still lose it after its last card: the prince must lead, a blank route must
be taken away, or the dragon eats.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from companion.core.phrases import Phrase, say
from companion.herceg.cards import BLANKS, COMPETITORS, DRAGON, PIECE, PRINCE, RIVALS, TRICKS, Instruction
from companion.herceg.events import Event, RanOff
from companion.herceg.names import as_object, subject
from companion.herceg.row import BACK, ENDS, Row, at_end, leader, with_card, without_end
from companion.herceg.rules import dragon_eats
from companion.herceg.running import carry_out, runners_for
from companion.herceg.state import LAST_ROUND, State
from companion.herceg.tricks import arrangements

# Work is counted in cards carried out, not in seconds, so that advice is the same on every machine.
MOST_ROWS = 300
PROOF_WORK = 3000  # spent at most on proving a loss
PROOF_DEPTH = 3  # empty places in the programme, beyond which no proof is tried


@dataclass(frozen=True, slots=True)
class Prospect:
    """The rows that some cards can leave. If it is not `complete`, there were too many to keep them all."""

    rows: tuple[Row, ...]
    complete: bool = True
    trouble: Phrase | None = None  # why there are none


class Lookahead:
    """Looks ahead from one state, under its whims, and counts the work that it does."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.work = 0
        self.places_left = state.length - len(state.programme)
        self.round_has_a_test = state.prince_must_lead or "extra-route" in state.whims or DRAGON in state.row
        self._orders: dict[str, tuple[Instruction, tuple[str, ...]]] = {}

    def unseen(self, hand: Iterable[str] = ()) -> Counter[str]:
        """The owner's deck, less the cards seen. If that leaves none, the deck was entered short."""
        deck = Counter(self.state.setup.card_counts)
        return deck - Counter((*self.state.earlier_cards, *self.state.programme, *hand)) or deck

    def order(self, card: str) -> tuple[Instruction, tuple[str, ...]]:
        """What a programme card says in this round, and who may carry it out."""
        if card not in self._orders:
            instruction = self.state.instruction(card)
            self._orders[card] = (
                instruction,
                runners_for(self.state.row, instruction, self.state.setup.colours),
            )
        return self._orders[card]

    def after(self, row: Row, card: str) -> list[Row]:
        """The rows that a card can leave with everyone on the track."""
        if card in TRICKS:
            rows = list(islice(arrangements(card, row), MOST_ROWS))
            self.work += 2 * len(rows)
            return rows
        instruction, runners = self.order(card)
        self.work += len(runners)
        return [result for runner in runners if (result := carry_out(row, instruction, runner))]

    def through(self, prospect: Prospect, cards: Sequence[str]) -> Prospect:
        """The rows that these cards, in order, can leave from any of the prospect's."""
        for card in cards:
            if not prospect.rows:
                break
            rows: dict[Row, None] = {}
            complete = prospect.complete
            for row in prospect.rows:
                if card in TRICKS and len(rows) >= MOST_ROWS:
                    complete = False
                    break
                rows.update(dict.fromkeys(self.after(row, card)))
            if len(rows) >= MOST_ROWS:
                rows, complete = dict.fromkeys(_thinned(rows)), False
            prospect = Prospect(tuple(rows), complete, None if rows else self._fall(prospect.rows[0], card))
        return prospect

    def so_far(self, row: Row | None = None) -> Prospect:
        """Where the cards that are laid but not yet carried out lead."""
        state = self.state
        waiting = (
            (state.trick,) if state.trick and not state.setup.tricks_in_programme and row is None else ()
        )
        return self.through(Prospect((row or state.row,)), (*waiting, *state.programme[state.resolved :]))

    def passes(self, row: Row) -> bool:
        """Whether a programme that ends in this row gets through the round."""
        return not self.round_has_a_test or self._failure(row) is None

    def certain_loss(self, prospect: Prospect, places_left: int) -> Phrase | None:
        """Why the game is lost from here whatever cards fill the programme; None unless that is certain."""
        if not prospect.complete:
            return None
        if not prospect.rows:
            return prospect.trouble
        if not places_left:
            return (
                None if any(map(self.passes, prospect.rows)) else self._trouble_at_the_end(prospect.rows[0])
            )
        if not self.round_has_a_test or places_left > PROOF_DEPTH or self._tricks_to_come():
            return None
        cards, limit = tuple(self.unseen()), self.work + PROOF_WORK
        seen: set[tuple[Row, int]] = set()
        for row in prospect.rows:
            for end in self._final_rows(row, places_left, cards, seen):
                if self.work > limit or self.passes(end):
                    return None
        if self.state.prince_must_lead:
            return say("The prince could not reach the front in time.")
        return say("No cards that are left could save this round.")

    def _tricks_to_come(self) -> bool:
        setup = self.state.setup
        return setup.tricks and len(self.state.tricks_spent) < len(setup.players)

    def _final_rows(
        self, row: Row, places: int, cards: Sequence[str], seen: set[tuple[Row, int]]
    ) -> Iterator[Row]:
        if (row, places) in seen:
            return
        seen.add((row, places))
        if not places:
            yield row
            return
        for card in cards:
            for later in self.after(row, card):
                yield from self._final_rows(later, places - 1, cards, seen)

    def _failure(self, row: Row) -> tuple[str, str | None] | None:
        """How the round is lost, and by whom, however the routes are put and taken."""
        state = self.state
        if state.prince_must_lead and leader(row) != PRINCE:
            return "prince-behind", leader(row)
        if state.round == LAST_ROUND:
            return None
        rows = [with_card(row, end, state.set_aside) for end in ENDS] if state.set_aside else [row]
        if "extra-route" in state.whims:
            rows = [without_end(each, end) for each in rows for end in ENDS if at_end(each, end) in BLANKS]
        if not rows:
            return "no-spare-route", None
        self.work += len(rows)
        meals = [dragon_eats(each, state.setup.dragon_steps, [])[1] for each in rows]
        return ("eaten", meals[0]) if all(meal in COMPETITORS for meal in meals) else None

    def _trouble_at_the_end(self, row: Row) -> Phrase:
        match self._failure(row):
            case "prince-behind", str(rival):
                return say("{runner} would finish ahead of the prince.", runner=subject(rival))
            case "eaten", str(meal):
                return say("The dragon would eat {runner}.", runner=as_object(meal))
        return say("Neither end would have a blank route.")

    def _fall(self, row: Row, card: str) -> Phrase:
        instruction, runners = self.order(card)
        return (
            fall(row, instruction, runners[0])
            if len(runners) == 1
            else say("Whoever took the black card, somebody would run off.")
        )


def fall(row: Row, card: Instruction, runner: str) -> Phrase:
    """Who runs off, for a card on which somebody does."""
    events: list[Event] = []
    carry_out(row, card, runner, events)
    off = next(each for each in events if isinstance(each, RanOff))
    if off.end == BACK:
        return say("{runner} would run off the back.", runner=subject(off.runner))
    return say("{runner} would run off the front.", runner=subject(off.runner))


def lead(row: Row) -> int:
    """How many places the prince is ahead of the best of his rivals."""
    prince = rival = 0
    for place, card in enumerate(row):
        if PIECE[card] == PRINCE:
            prince = place
        elif PIECE[card] in RIVALS:
            rival = place
    return prince - rival


def _thinned(rows: Iterable[Row]) -> list[Row]:
    """Too many rows, thinned out: those that favour the prince, and an even sample of the others."""
    ranked = sorted(rows, key=lead, reverse=True)
    best, others = ranked[: MOST_ROWS // 4], ranked[MOST_ROWS // 4 :]
    return best + others[:: 1 + 2 * len(others) // MOST_ROWS]
