import random
from collections import Counter

import pytest

from companion.core.game import Illegal
from companion.core.rulebook import RuleSource
from companion.hazzard import HAZZARD
from companion.hazzard.coach.advice import draw_card
from companion.hazzard.rulebook import topic_in_play, topics
from companion.hazzard.sample import sample_board
from companion.hazzard.setup import HOUSE_RULES, House
from tests.support.hazzard.boards import play, race, random_record, road


def advice(roll="roll 1 2", board=None, **setup):
    given = HAZZARD.advise(play(race(board, **setup), roll), ())
    assert given.best == given.options[0].action
    return {option.action: str(option.why) for option in given.options}


def test_each_option_says_whom_it_fines_or_sends_back_best_first():
    options = advice(at={"blue": "s13", "yellow": "s17"}, money={"yellow": 5})
    assert list(options.items()) == [
        ("police s17", "Go 2 spaces forward. Éva is fined. Éva runs out of money and goes back to START."),
        ("police s13", "Go 2 spaces back. Bence is fined."),
    ]


def test_it_spares_its_own_car():
    assert list(advice(at={"red": "s12"})) == ["police s17", "police s13"]


def test_it_stays_rather_than_fine_its_own_car_where_the_house_allows():
    options = advice(
        "roll 1 5", at={"red": "s5", "police": "s1"}, money={"red": 5}, house={"police-move": "may"}
    )
    assert list(options) == ["police stay", "police s6"]


def test_with_nobody_to_fine_it_leaves_the_police_far_from_a_poor_car_of_its_own():
    assert (
        next(iter(advice("roll 1 6", at={"red": "s10", "blue": "s25"}, money={"red": 5}, players=2)))
        == "police s21"
    )


def test_there_is_no_hint_before_the_roll():
    with pytest.raises(Illegal):
        HAZZARD.advise(race(), ())


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.slow
def test_the_device_can_play_every_seat_of_a_whole_race(seed):
    rng = random.Random(seed)
    written = random_record(rng, devices=("red", "blue", "yellow", "green"), races=1)
    state = HAZZARD.start(written | {"board": sample_board()})
    while action := HAZZARD.own_action(state, lambda: rng.randint(1, 6)):
        state = play(state, action)
    assert state.winners


def test_the_device_asks_for_its_car_to_be_moved_and_leaves_other_seats_alone():
    state = race(devices=["red"])
    move = HAZZARD.apply(state, HAZZARD.own_action(state, lambda: 3))
    told = [str(remark.phrase) for remark in HAZZARD.tell(state, move)]
    assert "Move the red car 3 spaces forward." in told
    assert HAZZARD.own_action(play(move.state, "police s18"), lambda: 3) is None


def test_without_a_listed_deck_the_players_draw_for_the_device():
    state = play(race(road(s6="?"), devices=["red"]), "roll 2 1")
    assert HAZZARD.own_action(state, lambda: 3) is None
    assert "Please draw one" in str(HAZZARD.prompt(state))


def test_each_card_left_is_as_likely_as_the_next():
    rng, state = random.Random(0), race(road(cards=[f"pay {amount}" for amount in range(1, 6)]))
    drawn = Counter(draw_card(state, lambda: rng.randint(1, 6)) for _ in range(2000))
    assert len(drawn) == 5
    assert min(drawn.values()) > 340


@pytest.mark.parametrize(
    ("at", "actions", "topic"),
    [
        ({}, [], "turn"),
        ({"red": "s7"}, [], "loops"),
        ({"red": "s28"}, [], "finish"),
        ({}, ["roll 1 1"], "police"),
        ({"blue": "s5"}, ["roll 1 1"], "tow"),
        ({}, ["roll 2 1"], "instructions"),
        ({}, ["roll 2 1", "card pay 30"], "money"),
    ],
)
def test_the_rule_look_up_opens_at_what_is_in_play(at, actions, topic):
    assert topic_in_play(play(race(road(s6="?", s7=("bar", 3, "s9")), at=at), *actions)) == topic


def test_the_look_up_marks_our_rulings_and_each_house_rule_in_force():
    def marked(house, mark):
        return [rule for topic in topics(house) for rule in topic.rules if rule.source is mark]

    assert marked(House(), RuleSource.RULING)
    assert not marked(House(), RuleSource.HOUSE)
    for rule in HOUSE_RULES:
        assert len(marked(race(house={rule.key: rule.values[1][0]}).setup.house, RuleSource.HOUSE)) == 1
