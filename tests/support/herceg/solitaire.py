"""Whole games with a shuffled deck that the players cannot see into."""

import random
from collections import Counter

from companion.herceg import HERCEG
from companion.herceg.cards import TRICKS
from companion.herceg.coach.advice import certain_loss

BASIC = {"players": ["Anna"]}


def by_hints(state, hand, rng):
    return HERCEG.advise(state, hand).best


def at_random(state, hand, rng):
    """A random card, though black cards are given out as well as the coach can."""
    return f"play {rng.choice(hand)}" if hand else by_hints(state, hand, rng)


def any_safe_card(state, hand, rng):
    safe = [card for card in hand if not certain_loss(HERCEG.apply(state, f"play {card}").state)]
    return at_random(state, safe or hand, rng)


def play_out(seed, player, record=BASIC):
    """Every state of a game in which `player(state, hand, rng)` makes each choice."""
    rng = random.Random(seed)
    past = [HERCEG.start(record)]
    setup = past[0].setup
    deck = list(Counter(setup.card_counts).elements())
    rng.shuffle(deck)
    hands = [[trick] * setup.tricks for trick in rng.sample(TRICKS, len(setup.players))]
    while (state := past[-1]).expects:
        choices = HERCEG.choices(state)
        if state.expects == "play":
            hand = hands[state.seat]
            while deck and len(hand) < state.hand_size:
                hand.append(deck.pop())
            action = player(state, hand or [rng.choice(choices)], rng)
            if hand:
                hand.remove(action.split()[1])
        elif state.expects == "whim" or len(choices) == 1:
            action = rng.choice(choices)
        else:
            action = player(state, (), rng)
        past.append(HERCEG.apply(state, action).state)
    return past
