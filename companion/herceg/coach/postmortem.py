"""After a loss: the moment at which it became certain, and what would have saved the game.

It walks back through the states while the loss is still certain, then tries the other choices there.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from companion.core.phrases import Phrase, say, sentences
from companion.core.verdicts import Mark
from companion.herceg import rules
from companion.herceg.coach.advice import certain_loss, ranked
from companion.herceg.coach.lookahead import Lookahead
from companion.herceg.coach.planning import Planner
from companion.herceg.names import as_object, card_name
from companion.herceg.repairs import repair
from companion.herceg.row import Row
from companion.herceg.state import State


@dataclass(frozen=True, slots=True)
class PostMortem:
    """`row` is how things stood before the card at `index`, and `marks` show on it the way to `saved_row`."""

    text: Phrase
    remedy: Phrase
    round: int
    programme: tuple[str, ...]
    index: int | None
    row: Row
    saved_row: Row | None = None
    marks: tuple[Mark, ...] = ()
    played: int = 0
    """How many actions had been taken when the game could last be saved."""


def post_mortem(past: Sequence[State]) -> PostMortem | None:
    """`past` is every state of a game, in order. None unless it was lost."""
    end = past[-1]
    if end.result != "lost":
        return None
    turn = len(past) - 1
    while turn > 1 and past[turn - 1].round == end.round and certain_loss(past[turn - 1]):
        turn -= 1
    before, after = past[turn - 1], past[turn]
    trouble = certain_loss(after)
    assert trouble is not None
    if len(after.programme) > len(before.programme):
        return replace(_wrong_card(before, after, end, trouble), played=turn - 1)
    index = (
        before.resolved
        if before.expects in ("resolve", "arrange") and before.resolved < len(before.programme)
        else None
    )
    text, remedy, saved = _wrong_choice(before, after)
    marks = _marks(before.row, saved) if saved else ()
    return PostMortem(
        sentences(text, trouble), remedy, end.round, end.programme, index, before.row, saved, marks, turn - 1
    )


def _wrong_card(before: State, after: State, end: State, trouble: Phrase) -> PostMortem:
    index, lookahead = len(before.programme), Lookahead(before)
    text = say("Card {number} went wrong.", number=index + 1)
    text = sentences(text, trouble)
    planner, so_far, left = Planner(lookahead), lookahead.so_far(), lookahead.places_left - 1
    ways = (
        (planner.price(card) + planner.cost(later, left), card, row, later)
        for card in lookahead.unseen()
        for row in so_far.rows
        for later in lookahead.after(row, card)
        if left or lookahead.passes(later)
    )
    best_ways: dict[str, tuple[Row, Row]] = {}
    for _, card, row, saved in sorted(ways):
        best_ways.setdefault(card, (row, saved))
    for card, (row, saved) in best_ways.items():
        if not certain_loss(rules.apply(before, f"play {card}").state):
            remedy = say("This card would have worked: {card}.", card=card_name(card))
            return PostMortem(text, remedy, end.round, end.programme, index, row, saved, _marks(row, saved))
    row = so_far.rows[0] if so_far.rows else before.row
    return PostMortem(
        text, say("No other card would have helped by then."), end.round, end.programme, index, row
    )


def _wrong_choice(before: State, after: State) -> tuple[Phrase, Phrase, Row | None]:
    """What went wrong, what would have helped, and the row that it would have left."""
    lawful = [rules.apply(before, action).state for action in rules.choices(before)]
    if before.expects != "arrange" and before.row != after.row and after not in lawful:
        text = say("It went wrong when the row was corrected.")
        return text, say("The row before that still had a chance."), None
    had_a_choice = len(lawful) > 1 and before.expects not in ("play", "whim")
    better = rules.apply(before, ranked(before, ())[0].action) if had_a_choice else None
    if better is None or certain_loss(better.state):
        text = say("The loss came from a long chain of choices.")
        return text, say("No single change would have helped by then."), None
    if before.expects == "resolve":
        number, runner = before.resolved + 1, as_object(better.action.split()[1])
        text = say("It went wrong at black card {number}.", number=number)
        remedy = say("Choosing {runner} would have worked.", runner=runner)
    elif before.expects == "arrange":
        text = say("It went wrong at the trick.")
        remedy = say("Using it like this would have worked.")
    else:
        text = say("It went wrong when the route was moved.")
        remedy = say("The other end would have worked.")
    return text, remedy, better.state.row


def _marks(row: Row, saved: Row) -> tuple[Mark, ...]:
    return tuple(fix.mark for fix in repair(row, saved))
