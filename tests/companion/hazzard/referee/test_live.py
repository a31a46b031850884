"""Covered pieces, guesses and catching up. Red is on space 4, blue on 3, yellow on 2 and the police on 15."""

from dataclasses import replace

import pytest

from companion.core.verdicts import Mark, Status
from companion.session.journal import Journal
from companion.session.session import Session
from tests.support.hazzard.boards import record, road
from tests.support.hazzard.live import DICE, LiveFamily
from tests.support.hazzard.table import Table, table
from vision.readings import Cause, Doubt, Pawn


def covered(space, age=1.0):
    return Pawn(space, sure=False, age=age)


def money(t):
    return [driver.money for driver in t.state.drivers]


def test_a_move_needs_only_its_own_pieces_and_a_glimpse_of_them():
    t = table()
    t.roll(1, 2)
    t.move(red="s5")
    others = {"blue": covered("s3", 30), "yellow": covered("s2", 30)}
    t.show(t.reading(police=Pawn("s17"), **others), 0.2)
    t.show(t.reading(police=covered("s17", 0.2), **others), 0.2)
    assert t.actions == ["roll 1 2", "police s17"]


def test_a_covered_car_is_not_blamed_for_where_it_was_last_seen():
    t = table()
    t.roll(1, 2)
    t.show(t.reading(police=Pawn("s17"), red=covered("s4")), 4)
    assert (t.actions[-1], t.alerts) == ("police s17", [])


def test_glimpses_of_a_miscount_add_up():
    t = table()
    t.roll(1, 2)
    for _ in range(3):
        t.show(t.reading(red=Pawn("s7")), 0.4)
        t.show(t.reading(red=covered("s7")), 1)
    assert len(t.alerts) == 1


def test_an_unanswered_question_becomes_a_guess_that_is_mended_in_one_tap():
    t = table(at={"blue": "s8"})
    t.move(red="s7", police="s16")
    t.move(blue="s10")
    t.move(police="s18")
    (guess,) = t.session.view.guesses
    assert (str(guess.text), str(guess.taken), money(t)) == ("Anna, did you throw 3 or 4?", "3", [30] * 3)
    t.session.settle(guess, guess.others[0])
    t.wait()
    assert (t.actions, money(t)) == (["roll 4 1", "police s16", "roll 2 2", "police s18"], [25, 35, 30])
    assert (t.session.guesses, t.verdict.status) == ((), Status.FINE)


def test_a_card_that_nobody_tells_is_guessed_from_the_move():
    t = table(road(s5="?", s7="pay 5"))
    t.move(4, red="s5")
    t.move(red="s7")
    t.move(police="s12")
    assert (t.actions, money(t)) == (["roll 1 3", "card forward 2", "police s12"], [30] * 3)
    assert t.session.journal.guessed == [t.began_with + 1, t.began_with + 2]


def hidden_police_move():
    t = table(at={"blue": "s17"})
    t.roll(1, 2)
    t.hidden = {"police"}
    t.move(3, red="s5", police="s17")
    t.roll(2, 1)
    t.wait(4)
    return t


def test_an_unseen_police_move_is_a_guess_until_it_is_confirmed():
    t = hidden_police_move()
    (guess,) = t.session.view.guesses
    assert (str(guess.text), str(guess.taken)) == ("Where did the police car go?", "2 spaces back")
    t.session.settle(guess)
    t.wait(4)
    assert (t.actions[1], t.session.guesses) == ("police s13", ())


def test_a_guess_outlasts_a_restart_and_is_put_right_once_it_is_seen():
    t = hidden_police_move()
    journal = t.session.journal
    t.session = Session(Journal(journal.record, journal.entries), clock=lambda: t.now)
    assert len(t.session.view.guesses) == 1
    t.hidden = set()
    t.move(blue="s19", police="s18")
    assert (t.actions[1:], money(t), t.session.view.guesses) == (
        ["police s17", "roll 2 1", "police s18"],
        [30, 25, 30],
        (),
    )


def test_a_police_move_that_was_put_right_is_not_rewritten_by_the_next():
    t = table()
    t.roll(1, 2)
    t.hidden = {"police"}
    t.move(3, red="s5", police="s17")
    t.roll(3, 4)
    t.wait(4)
    t.hidden = set()
    t.move(blue="s6")
    t.move(police="s13")
    assert (t.actions, t.session.guesses) == (["roll 1 2", "police s17", "roll 3 4", "police s13"], ())


def test_a_roll_just_after_a_revision_is_no_double_press():
    t = hidden_police_move()
    t.hidden = set()
    t.move(1.4, blue="s19")
    assert t.actions == ["roll 1 2", "police s17", "roll 2 1"]
    t.move(0.6, police="s18")
    t.roll(3, 3)
    t.wait()
    assert t.actions[3:] == ["police s18", "roll 3 3"]


def test_a_police_move_that_was_seen_is_rewritten_after_the_next_roll_only_as_a_guess():
    t = table(at={"blue": "s13"})
    t.roll(1, 2)
    t.move(red="s5")
    t.move(1, police="s17")
    t.hidden = set(t.places)
    t.wait(4)
    t.roll(6, 2)
    t.hidden = set()
    t.move(blue="s19", police="s13")
    assert (t.actions[1], len(t.session.view.guesses)) == ("police s13", 1)


def test_a_roll_does_not_wait_for_a_camera_that_sees_nothing():
    t = table()
    t.roll(1, 2)
    t.move(red="s5")
    t.hidden = set(t.places)
    t.wait(4)
    t.roll(2, 1)
    assert t.actions[-1] == "roll 2 1"


def test_lawful_moves_made_before_a_restart_are_caught_up():
    written = record()
    written["actions"].append("roll 4 2")
    t = Table(written)
    t.move(3, red="s8", police="s17")
    assert (t.actions, t.verdict.status, t.alerts) == (["police s17"], Status.FINE, [])


def doubtful(t, cause, pawn):
    return replace(t.reading(red=pawn), doubts=(Doubt(cause, "red"),))


def test_the_rules_settle_a_car_near_a_line():
    t = table()
    t.roll(2, 2)
    t.show(doubtful(t, Cause.ON_LINE, Pawn("s7", sure=False, candidates=("s7", "s6"))), 5)
    assert (t.verdict.status, t.alerts) == (Status.FINE, [])


@pytest.mark.parametrize("cause", [Cause.ON_LINE, Cause.CLOSE_CALL])
def test_a_car_between_two_wrong_spaces_is_a_mistake(cause):
    t = table()
    t.roll(1, 2)
    t.show(doubtful(t, cause, Pawn("s7", sure=False, candidates=("s7", "s6"))), 2)
    assert (t.verdict.slip, t.verdict.marks) == ("miscounted", (Mark("red", "s7", "s5"),))


def test_a_car_near_a_line_that_the_rules_cannot_settle_is_to_be_nudged():
    t = table()
    t.roll(5, 2)
    t.show(doubtful(t, Cause.ON_LINE, Pawn("s7", sure=False, candidates=("s7", "s6"))), 4)
    assert ("nudge" in str(t.verdict.text), t.verdict.marks, t.alerts) == (
        True,
        (Mark("red", "s7", "s7"),),
        [],
    )


def test_a_fallen_car_is_to_be_stood_up():
    t = table()
    t.show(doubtful(t, Cause.FALLEN, Pawn(None, sure=False)), 4)
    assert (str(t.verdict.text), t.verdict.marks) == (
        "The red car has fallen over. Stand it up.",
        (Mark("red", "s4", "s4"),),
    )


@pytest.mark.slow
@pytest.mark.parametrize("dice", DICE)
def test_a_race_is_followed_under_passing_hands_with_frames_dropped(dice):
    family = LiveFamily(2, dice, dropped=0.4)
    assert (family.play_game(), family.count["invented"]) == (True, 0)
    assert family.count["caught"] == family.count["slips"]


@pytest.mark.slow
@pytest.mark.parametrize("dice", ["button", "real"])
@pytest.mark.parametrize("seed", [3, 5, 18])
def test_ten_blind_seconds_are_caught_up(dice, seed):
    family = LiveFamily(seed, dice, blind=True, slips=False)
    assert (family.play_game(), family.count["invented"]) == (True, 0)


@pytest.mark.slow
def test_four_players_race_to_the_finish_with_real_dice_and_cards_and_no_touch():
    family = LiveFamily(1, "real", players=4)
    assert (family.play_game(), family.state.expects, family.count["taps"]) == (True, None, 0)
    assert family.count["card"] > 2
