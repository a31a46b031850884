import pytest

from companion.core.game import Illegal, Malformed
from companion.hazzard import TALLY
from companion.hazzard.tally import roller
from tests.support.hazzard.boards import play, record


def tally(*actions, **setup):
    written = record(game="hazzard-tally", **setup)
    del written["board"]
    return play(TALLY.start(written), *written["actions"], *actions, game=TALLY)


def money(state):
    return [driver.money for driver in state.drivers]


def test_each_roll_hands_the_turn_on():
    assert (tally().turn, roller(tally())) == ("red", "red")
    state = tally("roll 1 2", "roll 3 4")
    assert (state.turn, state.dice, roller(state)) == ("blue", (3, 4), "yellow")
    assert str(TALLY.prompt(state)) == "Did anything happen? Tap that player. Éva is next."


def test_tows_fines_and_payments_go_into_the_ledger():
    state = tally("roll 1 2", "tow red blue", "fine yellow", "pay red 10", "collect blue 20")
    assert money(state) == [15, 55, 25]
    assert [payment.reason for payment in state.ledger][3:] == ["tow", "fine", "instruction", "instruction"]


def test_again_comes_before_missed_turns():
    state, turns = tally("roll 1 1", "miss red 1", "again"), ""
    for _ in range(6):
        state = play(state, "roll 1 1", game=TALLY)
        turns += state.turn[0]
    assert turns == "rbybyr"


def test_running_out_before_the_bank_starts_again():
    state = tally("pay red 50")
    assert (state.expects, state.broke) == ("broke", "red")
    with pytest.raises(Illegal):
        play(state, "fine blue", game=TALLY)
    assert money(play(state, "broke before", game=TALLY)) == [30, 30, 30]


def test_running_out_after_the_bank_queues_until_the_bank_is_reached():
    state = tally("pay red 30", "broke after", "fine red", house={"bank-pays": 20})
    assert (state.expects, money(state)[0]) == ("roll", 0)
    assert money(play(state, "bank red", game=TALLY))[0] == 20


def test_a_corrected_balance_settles_running_out():
    assert tally("pay red 30", "correct money red 5").expects == "roll"


def test_places_score_and_set_the_next_order():
    state = tally("roll 1 1", "finish red", "roll 1 1", "roll 1 1", "roll 1 1", races=2)
    assert state.turn == "blue"
    state = play(state, "finish yellow", "flip", "roll 1 1", "roll 1 1", game=TALLY)
    assert (state.race, state.turn) == (2, "yellow")
    assert TALLY.standing(state).points == (("Anna", 9), ("Éva", 7), ("Bence", 5))


@pytest.mark.parametrize("action", ["tow red red", "bank red", "again", "fine yellow", "broke after"])
def test_refusals(action):
    with pytest.raises(Illegal):
        tally("finish yellow", action)


def test_next_hands_the_turn_on_without_dice():
    state, turns = tally("miss yellow 1"), ""
    for _ in range(4):
        state = play(state, "next", game=TALLY)
        turns += state.turn[0]
    assert (turns, state.dice) == ("brby", (0, 0))


def test_a_roll_after_next_is_that_players_own():
    assert tally("next", "roll 1 2").turn == "blue"
    assert tally("roll 1 2", "next", "again", "next").turn == "blue"
    assert tally("next", "finish blue", "roll 1 2").turn == "yellow"


def test_players_can_pay_each_other_and_keep_cards():
    assert money(tally("give red blue 10", "keep red fine", "fine red", "fine red")) == [15, 40, 30]


def test_a_balance_corrected_to_nothing_can_be_running_out():
    assert tally("correct money red 0").expects == "roll"
    assert money(tally("correct money red 0, broke red", "broke before")) == [30, 30, 30]


def test_stopping_early_places_the_cars_as_they_are_named_and_another_race_can_follow():
    state = tally("finish blue", "stop yellow, red", races=3)
    assert (state.finished, state.winners) == (("blue", "yellow", "red"), ("blue",))
    assert play(state, "another-race", "roll 1 1", game=TALLY).turn == "blue"
    with pytest.raises(Illegal):
        tally("stop red, red, blue")


def test_the_device_needs_a_board():
    with pytest.raises(Malformed):
        tally(devices=["blue"])
