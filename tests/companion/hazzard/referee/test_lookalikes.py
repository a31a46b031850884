"""Pieces that are faint, or that something else resembles. Red is on space 4 and the police on 15."""

from dataclasses import replace

import pytest

from tests.support.hazzard.boards import record
from tests.support.hazzard.table import Table, table
from vision.readings import Pawn

TOKEN = "s25"
EITHER = Pawn(TOKEN, sure=False, candidates=(TOKEN, "s15"))


def police_to_move(police, die=2):
    t = table()
    t.roll(1, die)
    t.show(t.reading(red=Pawn("s5"), police=police), 2)
    t.places["red"] = "s5"
    return t


def beside_token(space):
    return Pawn(TOKEN, sure=False, candidates=(TOKEN, space), lookalikes=(space,))


@pytest.mark.parametrize("before", [EITHER, Pawn("s15", lookalikes=(TOKEN,))])
def test_a_token_is_not_taken_for_the_police_car_while_that_is_lifted(before):
    t = police_to_move(before)
    t.show(replace(t.reading(police=Pawn(TOKEN)), busy=True), 3)
    t.show(t.reading(police=beside_token("s17")), 1)
    assert (t.actions, t.alerts) == (["roll 1 2", "police s17"], [])


def test_a_car_that_has_just_moved_is_not_taken_for_the_lifted_police_car():
    t = table()
    t.show(t.reading(police=EITHER), 1)
    t.roll(1, 2)
    t.show(replace(t.reading(red=Pawn("s5"), police=beside_token("s5")), busy=True), 3)
    t.show(t.reading(red=Pawn("s5"), police=beside_token("s17")), 1)
    assert (t.actions, t.alerts) == (["roll 1 2", "police s17"], [])


def test_a_miscount_is_caught_while_a_token_lies_on_the_road():
    t = police_to_move(EITHER)
    t.show(t.reading(police=beside_token("s18")), 2)
    assert (t.verdict.slip, t.verdict.marks[0].source) == ("police-miscounted", "s18")


def test_a_miscount_is_caught_although_the_token_looks_more_like_the_police_car():
    t = police_to_move(EITHER)
    t.show(t.reading(police=Pawn(TOKEN, lookalikes=("s18",))), 2)
    assert (t.verdict.slip, t.verdict.marks[0].source) == ("police-miscounted", "s18")


def test_a_token_between_two_spaces_is_no_mistake_while_the_police_car_is_lifted():
    t = police_to_move(Pawn("s15", lookalikes=(TOKEN, "s26")))
    t.show(t.reading(police=beside_token("s26")), 4)
    assert t.alerts == []


def test_a_lookalike_that_has_gone_is_forgotten():
    t = police_to_move(Pawn("s15", sure=False, candidates=("s15", "s18")))
    t.show(t.reading(police=EITHER), 1)
    t.show(t.reading(police=beside_token("s18")), 2)
    assert (t.verdict.slip, t.verdict.marks[0].source) == ("police-miscounted", "s18")


def test_the_car_that_shared_its_space_is_not_taken_for_the_police_car_that_has_left():
    t = table(at={"blue": "s15"})
    t.roll(1, 2)
    t.move(red="s5")
    t.show(t.reading(police=Pawn("s17", sure=False, candidates=("s17", "s15"))), 1)
    t.show(t.reading(police=Pawn("s17", lookalikes=("s15",))), 1)
    assert (t.actions[-1], t.alerts) == ("police s17", [])


def test_a_guess_is_put_right_although_the_other_cars_bear_the_police_cars_colour():
    t = police_to_move(Pawn("s15"))
    t.hidden = {"police"}
    t.wait(3)
    t.roll(3, 1)
    t.wait(4)
    assert t.actions[1] == "police s13"
    t.hidden = set()
    t.show(t.reading(police=Pawn("s17", sure=False, candidates=("s17", "s5", "s2"))), 2)
    assert (t.actions[1], t.alerts) == ("police s17", [])


def test_a_token_that_is_put_where_the_police_car_was_does_not_undo_its_move():
    t = police_to_move(Pawn("s15"))
    moved = Pawn("s17", sure=False, candidates=("s17", "s15"))
    t.show(t.reading(police=moved), 2)
    t.roll(3, 1)
    t.show(t.reading(police=moved), 5)
    assert (t.actions[1:], t.alerts, t.session.guesses) == (["police s17", "roll 3 1"], [], ())


def test_a_token_is_not_believed_for_lying_where_a_guess_would_lead():
    t = police_to_move(Pawn("s15", lookalikes=("s12",)))
    t.hidden = {"police"}
    t.wait(3)
    t.roll(3, 1)
    t.wait(4)
    assert t.actions[1] == "police s13"
    t.hidden, t.places["blue"] = set(), "s6"
    t.show(t.reading(police=Pawn("s18", sure=False, candidates=("s18", "s12"))), 2)
    assert t.actions[1:] == ["police s17", "roll 3 1", "police s18"]


def test_a_faint_likeness_beside_a_token_is_no_mistake_while_the_police_car_is_lifted():
    t = police_to_move(EITHER)
    t.show(t.reading(police=Pawn(TOKEN, sure=False, candidates=(TOKEN, "s6"))), 4)
    assert t.alerts == []


@pytest.mark.parametrize(("other", "taken"), [("s13", "s13"), (TOKEN, "s17")])
def test_a_token_on_a_lawful_space_is_passed_over_unless_it_has_made_room(other, taken):
    t = police_to_move(Pawn("s15", lookalikes=("s17",)))
    t.show(t.reading(police=Pawn("s17", sure=False, candidates=("s17", other))), 2)
    assert (t.actions[-1], t.alerts) == (f"police {taken}", [])


@pytest.mark.parametrize(("space", "last"), [("s17", "police s17"), ("s18", "roll 1 2")])
def test_a_faint_piece_counts_on_a_lawful_space_and_is_no_mistake_on_another(space, last):
    t = police_to_move(Pawn("s15"))
    t.show(t.reading(police=Pawn(space, sure=False)), 4)
    assert (t.actions[-1], t.alerts) == (last, [])


def ahead_of(token, space):
    return Pawn(space, sure=False, candidates=(space, token), lookalikes=(token,))


@pytest.mark.parametrize("token", ["s13", "s16"])
def test_a_fainter_token_is_told_from_the_police_car_when_both_are_moved(token):
    t = police_to_move(ahead_of(TOKEN, "s15"))
    t.show(t.reading(police=ahead_of(token, "s17")), 1)
    assert (t.actions[1:], t.alerts, t.session.guesses) == (["police s17"], [], ())


def test_a_miscount_is_caught_when_a_fainter_token_is_moved_too():
    t = police_to_move(ahead_of(TOKEN, "s15"))
    t.show(t.reading(police=ahead_of("s16", "s18")), 2)
    assert (t.verdict.slip, t.verdict.marks[0].source) == ("police-miscounted", "s18")


def test_a_new_token_on_the_way_does_not_hold_up_the_police_move():
    t = police_to_move(Pawn("s15"), die=3)
    t.show(t.reading(police=ahead_of("s16", "s18")), 1)
    assert t.actions[1:] == ["police s18"]


@pytest.mark.parametrize(("token", "space"), [("s13", "s17"), ("s17", "s13")])
def test_a_roll_does_not_wait_for_a_close_call_and_guesses_its_best_space(token, space):
    t = police_to_move(Pawn("s15"))
    t.show(t.reading(police=ahead_of(token, space)), 1)
    t.roll(3, 1)
    assert t.actions[1:] == [f"police {space}", "roll 3 1"]
    assert t.session.guesses


def test_a_faint_likeness_on_a_lawful_space_is_no_move_while_a_hand_is_out():
    t = police_to_move(Pawn("s15"))
    t.show(replace(t.reading(police=Pawn("s13", sure=False)), busy=True), 1)
    t.roll(3, 1)
    t.show(t.reading(police=Pawn("s17")), 3)
    assert (t.actions[1:], t.alerts) == (["police s17", "roll 3 1"], [])


@pytest.mark.parametrize("before", [Pawn("s15"), Pawn("s15", lookalikes=("s9",))])
def test_a_new_token_that_outscores_the_police_car_is_no_mistake(before):
    t = police_to_move(before)
    t.show(t.reading(police=Pawn(TOKEN, lookalikes=("s15",))), 3)
    t.show(t.reading(police=Pawn(TOKEN, lookalikes=("s17",))), 1)
    assert (t.actions[1:], t.alerts) == (["police s17"], [])


def test_a_roll_waits_for_the_hand_that_is_bringing_the_police_car():
    t = Table(record())
    t.show(replace(t.reading(police=Pawn(TOKEN)), busy=True), 1)
    t.roll(1, 2)
    t.show(t.reading(police=EITHER), 1)
    assert (t.actions, t.alerts) == (["roll 1 2"], [])


def test_a_faint_police_car_is_not_said_to_have_stayed_because_a_car_on_its_old_space_fits_better():
    t = table(at={"blue": "s15"})
    t.roll(1, 2)
    t.move(red="s5")
    t.show(t.reading(police=Pawn("s15", sure=False, candidates=("s15", TOKEN), lookalikes=(TOKEN, "s17"))), 1)
    t.roll(3, 1)
    assert (t.actions[1:], t.alerts) == (["police s17", "roll 3 1"], [])


def test_a_faint_police_car_on_a_lawful_space_is_no_mistake_because_another_car_fits_better():
    t = police_to_move(Pawn("s15"))
    t.show(t.reading(police=Pawn("s5", sure=False, candidates=("s5", "s18"), lookalikes=("s18", "s17"))), 3)
    assert (t.actions[1:], t.alerts) == (["police s17"], [])


def test_a_fainter_token_on_a_lawful_space_does_not_take_the_place_of_a_miscounted_police_car():
    t = police_to_move(ahead_of("s17", "s15"))
    t.show(t.reading(police=ahead_of("s17", "s12")), 2)
    assert t.actions[1:] == []
    t.show(t.reading(police=ahead_of("s17", "s13")), 1)
    assert t.actions[1:] == ["police s13"]
