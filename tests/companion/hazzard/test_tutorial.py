import random

from companion.hazzard import HAZZARD
from companion.hazzard.rulebook import topics
from companion.hazzard.sample import sample_board
from tests.support.hazzard.boards import race, record
from tests.support.hazzard.lessons import rules_needed

EVERY_HOUSE_RULE = {"tow": "occupant", "police-move": "may", "bank-pays": 20}


def test_every_basic_rule_comes_up_and_has_its_card_before_it_is_needed():
    met = set()
    for seed in range(12):
        rng, taught = random.Random(seed), set()
        state = HAZZARD.start(record(sample_board(), players=4, actions=[]))
        steps = HAZZARD.steps_due(state)
        while True:
            for step in steps:
                taught.update(step.rules)
                assert rules_needed(step.task, state) <= taught
                met |= rules_needed(step.task, state)
            if not state.expects:
                break
            move = HAZZARD.apply(state, rng.choice(HAZZARD.choices(state)))
            state, steps = move.state, [*HAZZARD.steps_after(state, move), *HAZZARD.steps_due(move.state)]
    assert met == {card.key for card in HAZZARD.tutorial(state).cards if not card.extra} - {"tally"}


def test_a_house_rule_is_introduced_only_when_it_is_chosen():
    def extras(house):
        return {card.key for card in HAZZARD.tutorial(race(house=house)).cards if card.extra}

    assert extras(EVERY_HOUSE_RULE) - extras({}) == {"tow-occupant", "police-move", "bank-pays"}


def test_every_topic_of_the_look_up_has_a_picture():
    state = race()
    pictured = {card.key for card in HAZZARD.tutorial(state).cards if card.picture}
    assert {topic.key for topic in topics(state.setup.house)} <= pictured
