"""Seeded random games, and seeded nonsense."""

import copy
import random
from collections import Counter
from contextlib import suppress

import pytest

from companion.core.phrases import Fault
from companion.hazzard import HAZZARD, TALLY
from companion.hazzard.ledger import Ledger, Payment, Reason
from companion.hazzard.rulebook import topic_in_play, topics
from companion.i18n.language import LANGUAGES, words
from tests.support.hazzard.boards import play, random_instruction, random_record

pytestmark = pytest.mark.slow

GAMES = pytest.mark.parametrize("game", [HAZZARD, TALLY], ids=lambda game: game.name)
JUNK = (
    None,
    True,
    -1,
    0,
    2.5,
    float("nan"),
    float("inf"),
    10**30,
    "",
    " ",
    "s1",
    "²",
    [],
    [[]],
    {},
    {"id": []},
)
WORDS = (
    "throw roll card police flip correct car money tow pay goto broke red s5 finish 1 6 0 ² , $ {0} "
    "choose die done stop another-race next give keep fine misses swap blue"
)


def random_moves(game, seed):
    rng = random.Random(seed)
    state = game.start(random_record(rng))
    for _ in range(400):
        if game.is_over(state):
            return
        action = rng.choice(game.choices(state))
        if state.expects == "card":
            action = f"card {random_instruction(rng, state.board.main_road, any_effect=True)}"
        move = game.apply(state, action)
        yield state, move
        state = move.state


@GAMES
def test_no_dollar_appears_or_vanishes_unexplained(game):
    for seed in range(25):
        for before, move in random_moves(game, seed):
            lines = list(move.state.ledger)
            balances = Counter()
            for payment in lines:
                balances[payment.payer] -= payment.amount
                balances[payment.payee] += payment.amount
                assert balances[payment.payer] >= 0 or payment.payer is None
            assert all(driver.money == balances[driver.colour] for driver in move.state.drivers)
            told = [event for event in move.events if isinstance(event, Payment) and event.amount]
            assert lines == [*before.ledger, *told]


def test_cars_never_share_a_space_and_no_card_is_lost():
    for seed in range(40):
        for _, move in random_moves(HAZZARD, seed):
            state = move.state
            alone = [space for space in state.spaces if not state.board.holds_many(space)]
            assert len(alone) == len(set(alone))
            assert Counter(state.cards_left + state.drawn) == Counter(state.board.cards)
            assert all(driver.money or driver.queuing for driver in state.drivers)


@GAMES
def test_the_spelt_actions_replay_to_an_equal_state_and_earlier_states_are_untouched(game):
    moves = list(random_moves(game, 3))
    state = game.start(random_record(random.Random(3)))
    for before, move in moves:
        assert state == before
        state = play(state, move.action, game=game)
    assert hash(state) == hash(moves[-1][1].state)


@GAMES
def test_everything_that_happens_can_be_told_in_every_language(game):
    for seed in range(6):
        for before, move in random_moves(game, seed):
            phrases = [remark.phrase for remark in game.tell(before, move)] + [game.prompt(move.state)]
            assert all(len({words(phrase, language) for language in LANGUAGES}) == 3 for phrase in phrases)
            assert topic_in_play(move.state) in {topic.key for topic in topics(move.state.setup.house)}


@GAMES
def test_nonsense_actions_are_refused_as_faults(game):
    rng, refused = random.Random(0), 0
    for state, _ in random_moves(game, 1):
        for _ in range(30):
            try:
                game.apply(state, " ".join(rng.choices(WORDS.split(), k=rng.randint(0, 4))))
            except Fault as fault:
                refused += bool(str(fault.phrase))
    assert refused > 100


def test_any_value_anywhere_in_a_record_is_a_fault_or_a_playable_game():
    rng, clean, playable = random.Random(0), random_record(random.Random(2)), 0
    for _ in range(600):
        written = holder = copy.deepcopy(clean)
        while True:
            key = rng.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
            if not (holder[key] and isinstance(holder[key], dict | list) and rng.random() < 0.85):
                break
            holder = holder[key]
        holder[key] = rng.choice(JUNK)
        with suppress(Fault):
            state = HAZZARD.start(written)
            for _ in range(12):
                state = play(state, rng.choice(HAZZARD.choices(state) or ["flip"]))
            playable += 1
    assert 0 < playable < 600


def test_a_very_long_ledger_is_compared_and_freed_without_recursion():
    payments = [Payment("red", None, 5, Reason.FINE)] * 100_000
    assert Ledger(payments) == Ledger(payments)
    assert Ledger(payments) != Ledger([Payment("blue", None, 5, Reason.FINE), *payments[1:]])
