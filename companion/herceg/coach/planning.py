"""An evaluation function for rows, and a depth-limited search over the orders in which a hand can be laid.

A cost is a weighted sum of two features: the share of unseen cards that would send a runner off, and how
far the prince is behind. It is a rough chance of losing, so lower is better.
The weights were tuned on solitaire games.
"""

from collections.abc import Sequence
from math import comb, exp

from companion.herceg.cards import BLACK, MOST_STEPS, PIECE, PRINCE, PROGRAMME_CARDS, RIVALS, WITH_ARROWS
from companion.herceg.coach.lookahead import Lookahead
from companion.herceg.row import Row, heading
from companion.herceg.state import HAND, LAST_ROUND

LOST = 100.0  # the cost of a row with no hope
DEPTH = 3  # cards of the hand tried after the first
DISCOUNT = 0.7  # for each card further ahead, as new cards will have been drawn by then
DANGER = 1.0  # weight of the share of fatal cards
BLACK_CARD = 0.12  # it is a way out of most trouble, so playing one has a price
IMPROVISING = 0.3  # the cost of relying on cards not yet drawn
BEHIND = 0.3  # weight of the rivals ahead of the prince
BEHIND_FADES = 0.88  # for each card that is still to come before the prince must lead
FINAL_TEST = 6.0  # weight of the chance of failing at the end of the round

Room = tuple[int, int]  # free places ahead of a runner and behind, as far as a card can reach


class Planner:
    """Uses only what the player on turn may know: the table, their hand, and the cards not yet seen."""

    def __init__(self, lookahead: Lookahead, hand: Sequence[str] = ()) -> None:
        self._lookahead = lookahead
        state = self._state = lookahead.state
        self._unseen = lookahead.unseen(hand)
        self._total = self._unseen.total()
        self._depth = DEPTH - (len(hand) > HAND)  # A larger hand has far more orders to try.
        self._alone = len(state.setup.players) == 1
        self._later_cards = 0 if state.prince_must_lead else (LAST_ROUND - state.round) * state.setup.length
        self._own_cards: dict[str, list[tuple[bool, int, bool, int]]] = {}
        for card, count in self._unseen.items():
            order, runners = lookahead.order(card)
            if len(runners) == 1:
                self._own_cards.setdefault(runners[0], []).append(
                    (order.turn, order.steps, order.crown, count)
                )
        self._fatal: dict[tuple[str, Room, Room], int] = {}
        self._features: dict[Row, tuple[float, float]] = {}
        self._savers: dict[Row, int] = {}

    def cost(self, row: Row, places_left: int) -> float:
        """The cost of a row, with no search. `places_left` is how many cards the round still takes."""
        danger, behind = self.features(row)
        return DANGER * danger + BEHIND * behind * BEHIND_FADES ** (places_left + self._later_cards)

    def features(self, row: Row) -> tuple[float, float]:
        """The share of unseen cards that would send somebody off, and how badly the prince is placed."""
        if (known := self._features.get(row)) is None:
            self._lookahead.work += 2
            places, rooms = {}, {}
            for place, card in enumerate(row):
                if (piece := PIECE[card]) in WITH_ARROWS:
                    places[piece] = place
                    room = min(len(row) - 1 - place, MOST_STEPS), min(place, MOST_STEPS)
                    rooms[piece] = room if heading(card) > 0 else (room[1], room[0])
            fatal = sum(self._fatal_cards(runner, rooms[runner], rooms[PRINCE]) for runner in self._own_cards)
            behind = sum(1 / (1 + exp(0.8 * (places[PRINCE] - places[rival]))) for rival in RIVALS)
            known = self._features[row] = fatal / self._total, behind
        return known

    def plan(self, row: Row, hand: tuple[str, ...], places_left: int, drawn: int = 1) -> float:
        """The least discounted cost of playing on from a row. `drawn` counts the cards drawn since the hint.

        The hand's cards are searched only in a solitaire game, where the same player lays the next one.
        """
        if self._lookahead.round_has_a_test and places_left <= 1:
            chance = self._chance(row, hand, drawn) if places_left else self._lookahead.passes(row)
            here = 0.0 if self._state.round == LAST_ROUND else self.cost(row, places_left)
            return FINAL_TEST * (1 - chance) + here if chance else LOST
        here = self.cost(row, max(places_left, 0))
        best = (here + IMPROVISING) / (1 - DISCOUNT) + self.features(row)[0] ** drawn * FINAL_TEST
        if self._alone and drawn <= self._depth:
            for card in dict.fromkeys(hand):
                rest = without_card(hand, card)
                for later in self._lookahead.after(row, card):
                    best = min(best, self.price(card) + self.plan(later, rest, places_left - 1, drawn + 1))
        return here + DISCOUNT * best

    def price(self, card: str) -> float:
        """The cost of no longer holding a card."""
        wild = PROGRAMME_CARDS[card].colour == BLACK and len(self._lookahead.order(card)[1]) > 1
        return BLACK_CARD if wild else 0.0

    def _chance(self, row: Row, hand: tuple[str, ...], drawn: int) -> float:
        """The hypergeometric chance that whoever lays the last card holds one that gets through the round."""
        if self._alone and any(self._saves(row, card) for card in hand):
            return 1.0
        if row not in self._savers:
            self._savers[row] = sum(count for card, count in self._unseen.items() if self._saves(row, card))
        unknown = min(drawn if self._alone else self._state.hand_size, self._total)
        return 1 - comb(self._total - self._savers[row], unknown) / comb(self._total, unknown)

    def _saves(self, row: Row, card: str) -> bool:
        return any(map(self._lookahead.passes, self._lookahead.after(row, card)))

    def _fatal_cards(self, runner: str, room: Room, princes_room: Room) -> int:
        """How many unseen cards of a runner's colour would send him, or the prince, off the track."""
        key = runner, room, princes_room
        if key not in self._fatal:
            self._fatal[key] = sum(
                count
                for turn, steps, crown, count in self._own_cards[runner]
                if steps > room[turn] or (crown and steps > princes_room[turn])
            )
        return self._fatal[key]


def without_card(hand: tuple[str, ...], card: str) -> tuple[str, ...]:
    place = hand.index(card)
    return hand[:place] + hand[place + 1 :]
