"""Real dice and ? cards in view. Red is on space 4, blue on 3, yellow on 2 and the police on 15."""

from dataclasses import replace
from itertools import count

import pytest

from companion.core.verdicts import Status
from tests.support.hazzard.boards import record, road
from tests.support.hazzard.table import RED, WHITE, Table, card, die, table
from vision.readings import Cause

SPOTS = count()


def throw(t, *values, colours=(WHITE, RED), seconds=1.0):
    """The white die is the first. Each throw lands somewhere else."""
    spot = next(SPOTS) % 7
    t.lying = tuple(
        die(value, (130.0 * spot * (1 + i), 300.0 * i), colours[i]) for i, value in enumerate(values)
    )
    t.move(seconds)


def after_a_turn(board=None, **setup):
    """The white die has been seen to be the car's, and blue is to throw."""
    t = table(board, **setup)
    throw(t, 1, 2)
    t.move(red="s5")
    t.move(police="s17")
    return t


def test_the_first_move_shows_which_die_is_the_cars_and_then_a_throw_is_a_roll():
    t = table()
    throw(t, 2, 5)
    assert (t.actions, str(t.verdict.text)) == ([], "Anna, drive 2 or 5.")
    t.move(red="s6")
    t.move(police="s20")
    throw(t, 6, 1)
    assert (t.actions, t.session.view.pips) == (["roll 2 5", "police s20", "roll 6 1"], (6, 1))


@pytest.mark.parametrize("learnt", [False, True])
def test_a_miscount_is_caught(learnt):
    t = after_a_turn() if learnt else table()
    throw(t, 5, 2)
    t.move(**{t.state.turn: "s10"})
    assert (t.verdict.slip, t.actions[-1]) == ("miscounted", "roll 5 2")


def test_stopping_short_is_caught_before_it_is_known_which_die_is_the_cars():
    t = table()
    throw(t, 5, 2)
    t.move(red="s8")
    t.move(3, police="s17")
    assert (t.verdict.slip, t.actions) == ("miscounted", ["roll 5 2"])


def test_with_twin_dice_each_move_decides():
    t = table()
    for values, car, police in ((5, 2), {"red": "s9"}, "s17"), ((4, 3), {"blue": "s6"}, "s21"):
        throw(t, *values, colours=(WHITE, WHITE))
        t.move(**car)
        t.move(police=police)
    assert (t.actions, t.session.guesses) == (["roll 5 2", "police s17", "roll 3 4", "police s21"], ())


def throw_twins(t, *values):
    throw(t, *values, colours=(WHITE, WHITE))


def test_with_twin_dice_a_drawn_card_shows_that_the_car_was_not_towed_to_its_space():
    t = table(road(s7="?"), at={"blue": "s8"})
    throw_twins(t, 3, 4)
    t.move(red="s7")
    t.drawn = card("pay 5")
    t.wait()
    assert (t.actions, t.session.guesses) == (["roll 3 4", "card pay 5"], ())


def test_with_twin_dice_a_second_turn_is_not_taken_for_driving_on_to_the_other_number():
    t = table(road(s5="again"), house={"police-move": "may"})
    throw_twins(t, 1, 5)
    t.move(red="s5")
    throw_twins(t, 4, 4)
    t.move(red="s9")
    assert (t.actions, t.alerts) == (["roll 1 5", "police stay", "roll 4 4"], [])


def test_a_police_car_that_may_stay_and_moves_after_the_next_throw_belongs_to_the_next_turn():
    t = table(house={"police-move": "may"})
    throw_twins(t, 2, 5)
    t.move(red="s6")
    throw_twins(t, 4, 5)
    t.move(3, blue="s7", police="s20")
    assert t.actions == ["roll 2 5", "police stay", "roll 4 5", "police s20"]


def test_a_car_that_rests_on_the_lower_number_may_drive_on():
    t = table()
    throw(t, 5, 2)
    t.move(red="s6")
    t.move(red="s9")
    assert (t.actions, t.alerts) == (["roll 5 2"], [])


def test_the_dice_can_change_roles_in_one_tap():
    t = after_a_turn()
    throw(t, 3, 5)
    t.move(blue="s8")
    t.choose("The other die is the car's")
    t.move(police="s20")
    throw(t, 2, 6)
    assert t.actions[2:] == ["roll 5 3", "police s20", "roll 6 2"]


def test_the_same_numbers_thrown_again_are_a_new_roll():
    t = after_a_turn()
    throw(t, 1, 2)
    assert t.actions[2:] == ["roll 1 2"]


@pytest.mark.parametrize("shifts", [(0, 0), (40, -30), (400, 0), (400, 400)])
def test_dice_left_lying_nudged_or_pushed_aside_are_no_throw(shifts):
    t = after_a_turn()
    lying, t.lying = t.lying, ()
    t.wait()
    t.lying = tuple(
        replace(each, at=(each.at[0] + shift, each.at[1])) for each, shift in zip(lying, shifts, strict=True)
    )
    t.wait(4)
    assert (len(t.actions), t.verdict.status) == (2, Status.FINE)


def test_dice_that_were_only_handed_over_give_way_to_the_throw():
    t = after_a_turn()
    throw(t, 6, 6)
    throw(t, 3, 1)
    assert t.actions[2:] == ["roll 3 1"]


def test_dice_that_are_cleared_off_the_road_do_not_change_the_roll():
    t = after_a_turn()
    throw(t, 3, 1)
    throw(t, 6, 6)
    t.move(blue="s6")
    t.move(police="s18")
    assert (t.actions[2:], t.alerts) == (["roll 3 1", "police s18"], [])


def test_a_cocked_die_is_thrown_again():
    t = after_a_turn()
    t.lying = (die(3, (900.0, 50.0)), die(None, (950.0, 500.0), RED, Cause.COCKED))
    t.wait(4)
    assert str(t.verdict.text) == "A die is leaning. Throw that one again."
    t.lying = (t.lying[0], die(4, (20.0, 580.0), RED))
    t.wait()
    assert t.actions[2:] == ["roll 3 4"]


def test_dice_out_of_view_are_worked_out_and_are_no_new_throw_when_they_appear():
    t = after_a_turn()
    t.lying = ()
    t.move(blue="s6")
    assert "did not see the dice" in str(t.verdict.text)
    t.move(police="s13")
    throw(t, 3, 4, seconds=3)
    assert (t.actions[2:], t.alerts) == (["roll 3 4", "police s13"], [])


def test_the_next_player_may_throw_before_the_police_car_has_moved():
    t = after_a_turn()
    throw(t, 3, 1)
    t.move(blue="s6")
    throw(t, 5, 2)
    t.move(police="s18")
    assert (t.actions[2:], t.alerts) == (["roll 3 1", "police s18", "roll 5 2"], [])


def test_driving_on_with_the_police_car_forgotten_is_a_mistake():
    t = after_a_turn()
    throw(t, 3, 1)
    t.move(blue="s6")
    throw(t, 5, 2)
    t.move(yellow="s7")
    assert t.verdict.slip == "police-forgotten"


def test_an_entered_roll_wins_over_the_dice():
    t = after_a_turn()
    throw(t, 3, 1)
    t.session.act("roll 4 4")
    t.wait()
    assert t.actions[2:] == ["roll 4 4"]


def test_players_who_go_back_to_typing_their_rolls_are_not_thought_to_take_unseen_turns():
    t = table()
    t.move(red="s5")
    t.move(police="s17")
    t.session.act("roll 3 1")
    t.move(blue="s6")
    t.move(police="s18")
    t.session.act("roll 5 1")
    t.move(yellow="s7")
    t.hidden = {"red"}
    t.move(police="s21")
    assert t.verdict.slip == "police-miscounted"


def test_undo_does_not_take_the_dice_that_still_lie_there():
    t = after_a_turn()
    throw(t, 3, 1)
    t.session.undo()
    t.wait(5)
    assert len(t.actions) == 2
    throw(t, 4, 6)
    assert t.actions[2:] == ["roll 4 6"]


def test_which_die_is_the_cars_outlasts_the_game():
    t = Table(record(), notes=after_a_turn().session.notes)
    t.wait()
    throw(t, 2, 5)
    assert t.actions == ["roll 2 5"]


@pytest.mark.parametrize("game", ["hazzard", "hazzard-tally"])
def test_the_throw_for_order_is_one_die_each(game):
    t = Table(record(game=game, actions=[]))
    t.wait()
    throw(t, 1, 1, seconds=4)
    assert str(t.verdict.text) == "Throw just one die."
    for pips in 3, 3, 6, 2, 4:
        throw(t, pips)
    assert t.state.order == ("yellow", "blue", "red")


def test_the_tally_asks_once_which_die_is_the_cars():
    t = Table(record(game="hazzard-tally"))
    t.wait()
    throw(t, 2, 5)
    t.choose("2")
    throw(t, 4, 3)
    assert t.actions == ["roll 2 5", "roll 4 3"]


def without_a_kit():
    t = Table(record())
    t.places = {}
    t.wait()
    return t


def test_a_race_with_no_kit_asks_once_which_die_is_the_cars_and_is_otherwise_played_by_touch():
    t = without_a_kit()
    throw(t, 2, 5)
    t.choose("2")
    throw(t, 4, 3, seconds=20)
    assert (t.actions, t.verdict) == (["roll 2 5"], None)
    t.session.act("police s20")
    t.wait()
    assert (t.actions[1:], t.verdict) == (["police s20", "roll 4 3"], None)
    t.session.undo()
    t.wait()
    assert t.actions == ["roll 2 5", "police s20"]
    t.roll(1, 1)
    assert t.actions[-1] == "roll 1 1"


def test_a_race_with_no_kit_asks_about_twin_dice_each_time():
    t = without_a_kit()
    for police in "s20", "s25":
        throw(t, 2, 5, colours=(WHITE, WHITE))
        t.choose("2")
        t.session.act(f"police {police}")
    assert t.actions == ["roll 2 5", "police s20", "roll 2 5", "police s25"]


def test_the_throw_for_order_does_not_wait_for_cars_that_cannot_be_seen():
    t = Table(record(actions=[]))
    t.hidden = {"police"}
    t.wait()
    throw(t, 4)
    assert t.actions == ["throw 4"]


def test_a_card_in_view_is_played_but_not_the_one_left_lying():
    t = after_a_turn(road(s6="?", s7="?"))
    throw(t, 3, 1)
    t.drawn = card("pay 5")
    t.move(blue="s6")
    t.move(police="s18")
    throw(t, 5, 1)
    t.move(4, yellow="s7")
    assert t.actions[2:] == ["roll 3 1", "card pay 5", "police s18", "roll 5 1"]
    t.drawn = card("pay 5", x=40)
    t.wait()
    assert t.actions[-1] == "card pay 5"


def test_a_swap_shows_who_was_chosen():
    t = after_a_turn(road(s6="swap"))
    throw(t, 3, 1)
    t.move(blue="s6")
    t.move(blue="s2", yellow="s6")
    assert (t.actions[2:], t.alerts) == (["roll 3 1", "choose yellow"], [])


@pytest.mark.parametrize("in_view", [True, False])
def test_one_more_die_is_read_or_worked_out(in_view):
    t = after_a_turn(road(s6="throw-forward"))
    throw(t, 3, 1)
    t.move(blue="s6")
    if in_view:
        throw(t, 4)
    t.move(blue="s10")
    t.move(police="s18")
    assert (t.actions[2:], t.alerts) == (["roll 3 1", "die 4", "police s18"], [])


def test_what_is_done_by_hand_is_taken_as_it_is_left():
    t = after_a_turn(road(s6="by-hand"))
    throw(t, 3, 1)
    t.move(4, blue="s22", red="s1")
    t.session.act("done")
    t.move(police="s18")
    assert (t.state.pieces, t.state.turn, t.alerts) == (t.places, "yellow", [])
