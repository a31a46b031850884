"""A simulated family that makes mistakes, for measuring how hard each variant is.

Whoever is on turn works the programme through in their head, and now and then skips a card. They then lay
the card that seems to leave the best row, with some error of judgement. They do not plan ahead. Choices that
the family makes together (black cards, the use of a trick, routes) are the coach's. The rates below are
assumptions, not measurements of people.
"""

from companion.herceg import HERCEG
from companion.herceg.cards import BLANKS, COMPETITORS, PIECE, TRICKS
from companion.herceg.coach.advice import gentle_warning, ranked
from companion.herceg.coach.lookahead import Lookahead
from companion.herceg.coach.planning import Planner

PLAYERS = ("Anna", "Bence", "Éva")
SLIP = 0.06  # the chance of skipping a face-up card, in a row with no extras
SLIP_PER_EXTRA = 0.02  # more for each guest and whimsical route to keep in mind
FACE_DOWN_FACTOR = 4
ADVICE_FACTOR = 0.3
JUDGEMENT_ERROR = 0.15  # a standard deviation, in the planner's units of cost
LOSES = 100


def fallible(state, hand, rng):
    """A player for `solitaire.play_out`."""
    if state.expects != "play":
        return ranked(state, ())[0].action
    lookahead = Lookahead(state)
    planner = Planner(lookahead, hand)
    row = _imagined_row(lookahead, planner, rng)
    costs = {
        card: _seeming_cost(lookahead, planner, row, card) + rng.gauss(0, JUDGEMENT_ERROR)
        for card in hand
        if card not in TRICKS
    }
    best_first = sorted(costs, key=costs.get)
    # In gentle mode, a card that draws the warning is taken back.
    kept = (card for card in best_first if not gentle_warning(HERCEG.apply(state, f"play {card}").state))
    card = next(kept, None)
    trick = next((each for each in hand if each in TRICKS), None)
    if trick and (card is None or costs[card] > LOSES / 2):
        return f"play {trick}"
    return f"play {card or best_first[0]}"


def _imagined_row(lookahead, planner, rng):
    state = lookahead.state
    extras = sum(PIECE[card] not in BLANKS + COMPETITORS for card in state.row)
    slip = (SLIP + SLIP_PER_EXTRA * extras) * (ADVICE_FACTOR if "advice" in state.whims else 1)
    row = state.row
    for place in range(state.resolved, len(state.programme)):
        if rng.random() >= slip * (FACE_DOWN_FACTOR if place in state.hidden else 1):
            rows = lookahead.after(row, state.programme[place])
            row = min(rows, key=lambda each: planner.cost(each, state.length - place - 1), default=row)
    return row


def _seeming_cost(lookahead, planner, row, card):
    left = lookahead.places_left - 1
    rows = [each for each in lookahead.after(row, card) if left or lookahead.passes(each)]
    return planner.price(card) + min((planner.cost(each, left) for each in rows), default=LOSES)
