"""Rank the choices that the players have now by their rough chance of losing, and find certain losses.

`lookahead` gives the rows that each choice can lead to, and `planning` the cost of the best of them.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from companion.core.game import Illegal, Malformed
from companion.core.phrases import Phrase, say, sentences
from companion.herceg import rules
from companion.herceg.cards import PROGRAMME_CARDS, TRICKS
from companion.herceg.coach.lookahead import Lookahead, Prospect, fall
from companion.herceg.coach.planning import LOST, Planner, without_card
from companion.herceg.names import quoted
from companion.herceg.prompts import ending
from companion.herceg.row import Row
from companion.herceg.state import LAST_ROUND, State
from companion.herceg.tricks import arrangements

LARGEST_HAND = 6
# Search budgets, in simulated cards: for each card of the hand, the same near a round's end, and for tricks.
CARD_WORK = 600
LAST_CARDS_WORK = 2500
TRICK_WORK = 8000
ARRANGEMENTS_SHOWN = 3
_CERTAIN_LOSS = 2 * LOST
_TRICK_KEPT = LOST / 2  # worse than any card with a hope, better than any without
_WINS = say("This wins the game!")


@dataclass(frozen=True, slots=True)
class WeighedChoice:
    """A choice, the row that it aims for, and `why` if there is more to say than how safe that row is."""

    action: str
    cost: float
    why: Phrase | None = None
    row: Row = ()
    spends_black_card: bool = False


def ranked(state: State, hand: Sequence[str]) -> list[WeighedChoice]:
    """Every choice, the best first."""
    lookahead = Lookahead(state)
    cards = _checked(hand) if state.expects == "play" else ()
    planner = Planner(lookahead, cards)
    if state.expects == "play":
        weighed = list(_cards(lookahead, planner, cards))
    elif state.expects == "arrange" and state.trick:
        weighed = _arrangements(lookahead, planner, state.trick)[:ARRANGEMENTS_SHOWN]
    elif state.expects in ("put", "take"):
        weighed = [_route(state, action) for action in rules.choices(state)]
    elif len(state.runners) > 1:
        weighed = [_runner(lookahead, planner, runner) for runner in state.runners]
    else:
        raise Illegal(say("There is nothing to choose now.") if state.expects else say("The game is over."))
    return sorted(weighed, key=lambda each: each.cost)


def gentle_warning(state: State) -> Phrase | None:
    """In gentle mode, what would go wrong, if it is the card just laid that makes the loss certain."""
    just_laid = len(state.programme) > state.resolved and not state.playback_begun
    if not (state.setup.gentle and just_laid and state.expects in ("play", "resolve", "arrange")):
        return None
    trouble = certain_loss(state)
    if trouble is None or certain_loss(
        replace(state, programme=state.programme[:-1], expects="play", trick=None)
    ):
        return None
    return trouble


def certain_loss(state: State) -> Phrase | None:
    """Why the game is certainly lost, unless somebody has a trick to play."""
    if state.result:
        return ending(state) if state.result == "lost" else None
    if state.expects in ("put", "take", "flip") and state.resolved:
        ways = [rules.apply(state, action).state for action in rules.choices(state)]
        troubles = [certain_loss(way) if way.round == state.round else None for way in ways]
        return troubles[0] if all(troubles) else None
    lookahead = Lookahead(state)
    return lookahead.certain_loss(lookahead.so_far(), lookahead.places_left)


def _checked(hand: Sequence[str]) -> tuple[str, ...]:
    cards = tuple(card.strip().casefold() for card in hand)
    if not 1 <= len(cards) <= LARGEST_HAND:
        raise Malformed(say("For a hint I need your hand: one to {limit} cards.", limit=LARGEST_HAND))
    for card in cards:
        if card not in PROGRAMME_CARDS and card not in TRICKS:
            raise Malformed(say("'{card}' is not a programme card or a trick.", card=quoted(card)))
    return cards


def _cards(lookahead: Lookahead, planner: Planner, hand: tuple[str, ...]) -> Iterator[WeighedChoice]:
    state, so_far = lookahead.state, lookahead.so_far()
    ordinary = tuple(card for card in hand if card not in TRICKS)
    tricks = [card for card in dict.fromkeys(hand) if card in state.tricks_left]
    if not ordinary and not tricks:
        raise Illegal(say("You have no trick to play in this game. Which programme cards do you hold?"))
    hope = False
    for card in dict.fromkeys(ordinary):
        prospect = lookahead.through(so_far, (card,))
        weighed = _weigh(
            f"play {card}",
            lookahead,
            planner,
            prospect,
            lookahead.places_left - 1,
            without_card(ordinary, card),
        )
        hope |= weighed.cost < _TRICK_KEPT
        if not so_far.rows and weighed.why:
            weighed = replace(
                weighed, why=sentences(say("It is too late for this card to help."), weighed.why)
            )
        yield replace(
            weighed, cost=weighed.cost + planner.price(card), spends_black_card=planner.price(card) > 0
        )
    for trick in tricks:
        if hope:
            yield WeighedChoice(
                f"play {trick}", _TRICK_KEPT, say("Keep your trick for when no card will do.")
            )
        else:
            yield _trick(lookahead, planner, so_far, trick, TRICK_WORK // len(tricks))


def _trick(lookahead: Lookahead, planner: Planner, so_far: Prospect, trick: str, work: int) -> WeighedChoice:
    if lookahead.state.setup.tricks_in_programme:
        weighed = _weigh(
            "", lookahead, planner, lookahead.through(so_far, (trick,)), lookahead.places_left - 1
        )
    else:
        weighed = _arrangements(lookahead, planner, trick, work)[0]
    return replace(
        weighed, action=f"play {trick}", why=weighed.why or say("Only your trick can save the game now.")
    )


def _weigh(
    action: str,
    lookahead: Lookahead,
    planner: Planner,
    prospect: Prospect,
    places_left: int,
    hand: tuple[str, ...] = (),
) -> WeighedChoice:
    """The cost of a choice that leads to `prospect`, with `places_left` cards still to be laid."""
    if trouble := lookahead.certain_loss(prospect, places_left) or prospect.trouble:
        # Running off, which leaves no rows, ranks below failing the round's test.
        return WeighedChoice(
            action, _CERTAIN_LOSS - bool(prospect.rows), trouble, next(iter(prospect.rows), ())
        )
    rows = prospect.rows if places_left else [row for row in prospect.rows if lookahead.passes(row)]
    if not rows:
        return WeighedChoice(action, LOST, say("I can see no way through the round after this."))
    if not places_left and lookahead.state.round == LAST_ROUND:
        return WeighedChoice(action, -LOST, _WINS, rows[0])
    near_the_test = lookahead.round_has_a_test and places_left <= len(hand) + 1
    limit = lookahead.work + (LAST_CARDS_WORK if near_the_test else CARD_WORK)
    in_order = sorted(rows, key=lambda row: planner.cost(row, places_left))
    cost, best = min(
        (planner.plan(row, hand, places_left), row) for row in _within_work_limit(in_order, lookahead, limit)
    )
    return WeighedChoice(action, min(cost, LOST), row=best)


def _within_work_limit(rows: Iterable[Row], lookahead: Lookahead, limit: int) -> Iterator[Row]:
    for row in rows:
        yield row
        if lookahead.work > limit:
            return


def _runner(lookahead: Lookahead, planner: Planner, runner: str) -> WeighedChoice:
    state, action = lookahead.state, f"resolve {runner}"
    after = rules.apply(state, action).state
    if after.reason == "off-track":
        return WeighedChoice(
            action,
            _CERTAIN_LOSS + 1,
            fall(state.row, state.instruction(state.programme[state.resolved]), runner),
        )
    prospect = lookahead.through(Prospect((after.row,)), state.programme[state.resolved + 1 :])
    weighed = _weigh(action, lookahead, planner, prospect, lookahead.places_left)
    if weighed.why and not prospect.rows:
        return replace(weighed, why=sentences(say("A later card would go wrong."), weighed.why))
    return weighed


def _arrangements(
    lookahead: Lookahead, planner: Planner, trick: str, work: int = TRICK_WORK
) -> list[WeighedChoice]:
    """The uses of a trick, the best first. The smallest changes are tried first, until `work` is spent."""
    state, weighed = lookahead.state, []
    later = state.programme[
        state.resolved + (state.setup.tricks_in_programme and state.expects == "arrange") :
    ]
    for row in _within_work_limit(arrangements(trick, state.row), lookahead, lookahead.work + work):
        lookahead.work += 5
        prospect = lookahead.through(Prospect((row,)), later)
        weighed.append(
            _weigh("arrange " + " ".join(row), lookahead, planner, prospect, lookahead.places_left)
        )
    return sorted(weighed, key=lambda each: each.cost)


def _route(state: State, action: str) -> WeighedChoice:
    after = rules.apply(state, action).state
    if after.resolved and certain_loss(after):
        return WeighedChoice(action, _CERTAIN_LOSS, say("The round would be lost after this."))
    return WeighedChoice(action, Planner(Lookahead(state)).cost(after.row, state.length), row=after.row)
