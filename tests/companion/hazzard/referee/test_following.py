"""The referee, through the real session. Red is on space 4, blue on 3, yellow on 2 and the police on 15."""

import pytest

from companion.core.verdicts import Mark, Status
from tests.support.hazzard.boards import record, road
from tests.support.hazzard.simulation import simulate
from tests.support.hazzard.table import Table, table
from vision.readings import Cause, Doubt, Pawn, PawnsReading

BOARD = road(s6="?", s7=("garage", 4, "s10"), s8="forward 3")
# Seeds with rare tangles of real dice and unseen moves.
HARD_GAMES = (440, 597, 929)


def money(t):
    return [driver.money for driver in t.state.drivers]


def after_a_turn(**setup):
    t = table(**setup)
    t.roll(1, 2)
    t.move(red="s5")
    t.move(police="s17")
    return t


class TestFollowing:
    def test_a_turn_needs_no_touch_and_the_money_follows(self):
        t = table(at={"blue": "s13", "yellow": "s9"})
        t.roll(5, 2)
        t.move(red="s9")
        t.move(red="s8")
        t.move(police="s13")
        assert (t.actions, money(t)) == (["roll 5 2", "police s13"], [25, 25, 35])
        assert (t.verdict.status, t.alerts) == (Status.FINE, [])

    def test_any_space_along_the_way_is_a_pause_with_a_prompt_after_15_seconds(self):
        t = table(BOARD)
        t.roll(4, 2)
        for space in "s5", "s6", "s7", "s8":
            t.move(14, red=space)
            assert (t.verdict.status, t.verdict.text) == (Status.WAITING, None)
        t.wait(2)
        assert (t.verdict.status, str(t.verdict.repair)) == (
            Status.WAITING,
            "Move the red car 3 spaces forward.",
        )
        assert not t.alerts

    def test_a_player_who_dawdles_over_the_police_is_prompted(self):
        t = table()
        t.roll(1, 2)
        t.move(17, red="s5")
        assert t.verdict.status is Status.WAITING
        assert "police car 2 spaces" in str(t.verdict.text)

    def test_placed_cars_and_colours_not_in_play_are_ignored(self):
        t = table(at={"yellow": "finish"})
        t.move(4, yellow="s12", green="s9")
        assert t.verdict.status is Status.FINE

    def test_a_police_move_is_revised_with_its_fine(self):
        t = after_a_turn(at={"blue": "s17"})
        assert money(t) == [30, 25, 30]
        t.move(police="s13")
        assert (t.actions, money(t), t.alerts) == (["roll 1 2", "police s13"], [30, 30, 30], [])

    def test_a_car_sent_back_by_a_fine_is_asked_for(self):
        t = after_a_turn(at={"blue": "s17"}, money={"blue": 5})
        assert (t.verdict.status, t.verdict.marks) == (Status.WAITING, (Mark("blue", "s17", "start"),))

    def test_a_card_obeyed_before_it_is_tapped_is_asked_about(self):
        t = table(BOARD)
        t.roll(2, 2)
        t.move(red="s6")
        t.move(red="s9")
        t.move(police="s17")
        assert t.verdict.status is Status.QUESTION
        t.choose("Go 3 spaces forward.")
        t.wait()
        assert (t.actions, t.alerts) == (["roll 2 2", "card forward 3", "police s17"], [])

    def test_pressing_roll_lets_the_police_stay_where_the_house_allows(self):
        t = table(house={"police-move": "may"})
        t.roll(1, 2)
        t.move(3, red="s5")
        t.roll(3, 3)
        assert t.actions == ["roll 1 2", "police stay", "roll 3 3"]

    def test_a_doubtful_piece_with_a_lawful_candidate_is_taken_to_be_there(self):
        t = table()
        t.roll(1, 2)
        t.show(t.reading(red=Pawn("s9", sure=False, candidates=("s9", "s5"))), 2)
        t.move(red="s5")
        t.show(t.reading(police=Pawn("s18", sure=False, candidates=("s18", "s17"))), 2)
        assert (t.actions, t.alerts) == (["roll 1 2", "police s17"], [])

    def test_lining_up_is_guided_one_piece_at_a_time(self):
        t = table(players=2, races=2, at={"red": "s30", "blue": "s9"})
        t.roll(1, 1)
        t.move(red=None)
        t.session.act("flip")
        t.wait(20)
        assert t.verdict.marks == (Mark("red", None, "s4"),)
        t.move(red="s4")
        assert t.verdict.marks == (Mark("blue", "s9", "s3"),)
        t.move(blue="s3")
        assert (t.verdict.status, t.alerts) == (Status.FINE, [])

    def test_the_device_waits_for_its_car_and_the_police_to_be_moved(self):
        t = table(devices=["red"], at={"blue": "s17"})
        t.dice.extend((1, 2))
        for mark in Mark("red", "s4", "s5"), Mark("police", "s15", "s17"):
            for _ in range(3):
                t.session.play_own_seat()
                t.wait()
            assert (t.verdict.marks, str(t.verdict.text)) == ((mark,), "Anna needs a hand.")
            t.move(**{mark.piece: mark.target})
        assert (t.actions, t.verdict.status) == (["roll 1 2", "police s17"], Status.FINE)


class TestRealDice:
    def test_both_dice_are_worked_out_from_the_move(self):
        t = table(BOARD)
        t.move(5, red="s8")
        t.move(red="s11")
        assert t.actions == []
        t.move(police="s12")
        assert t.actions == ["roll 4 3", "police s12"]

    def test_a_tow_that_was_seen_needs_no_question(self):
        t = table(at={"blue": "s8"})
        t.move(red="s8")
        t.move(red="s7")
        t.move(police="s16")
        assert t.actions == ["roll 4 1", "police s16"]

    def test_two_histories_that_differ_in_money_are_asked_about(self):
        t = table(at={"blue": "s8"})
        t.move(red="s7", police="s16")
        assert str(t.verdict.text) == "Anna, did you throw 3 or 4?"
        t.choose("4")
        t.wait()
        assert (t.actions, t.verdict.status) == (["roll 4 1", "police s16"], Status.FINE)

    def test_on_a_question_space_the_police_die_is_asked_for(self):
        t = table(BOARD)
        t.move(4, red="s6")
        t.choose("5")
        assert t.actions == ["roll 2 5"]

    def test_a_car_that_cannot_finish_stays_and_the_police_move_shows_its_turn(self):
        t = table(at={"red": "s30"})
        t.move(police="s19")
        assert (t.state.turn, t.state.cars["red"], t.state.police) == ("blue", "s30", "s19")

    def test_the_winning_move_ends_the_race(self):
        t = table(players=2, at={"red": "s28"})
        t.move(red="finish")
        assert t.state.winners == ("red",)

    def test_the_next_car_shows_that_the_police_stayed(self):
        t = table(house={"police-move": "may"})
        t.move(red="s9")
        t.move(blue="s6")
        assert (t.actions[1:], t.alerts) == (["police stay"], [])


class TestRollButton:
    def test_a_roll_is_held_while_a_hand_is_on_the_last_move(self):
        t = table()
        t.roll(1, 2)
        t.move(red="s5")
        t.show(None, 1)
        t.roll(3, 3)
        t.show(None, 1)
        assert t.session.view.held
        t.move(police="s17")
        assert (t.actions, t.alerts) == (["roll 1 2", "police s17", "roll 3 3"], [])

    @pytest.mark.parametrize("house", [{}, {"police-move": "may"}])
    def test_mashing_never_rolls_twice(self, house):
        t = table(house=house)
        t.roll(1, 2)
        for _ in range(20):
            t.show(None, 0.4)
            t.roll(3, 3)
        assert t.actions == ["roll 1 2"]

    def test_play_goes_on_past_a_hidden_police_car_and_is_put_right_afterwards(self):
        t = table(at={"blue": "s17"})
        t.roll(1, 2)
        t.hidden = {"police"}
        t.move(3, red="s5", police="s17")
        t.roll(2, 1)
        t.wait(4)
        t.move(blue="s19")
        t.hidden = set()
        t.move(police="s18")
        assert (t.actions, money(t)) == (["roll 1 2", "police s17", "roll 2 1", "police s18"], [30, 25, 30])
        t.roll(6, 6)
        assert (t.actions[-1], t.alerts) == ("roll 6 6", [])

    def test_a_police_move_that_was_seen_stands_though_the_car_is_then_hidden(self):
        t = after_a_turn(at={"yellow": "s17"})
        t.hidden = {"police"}
        t.wait(4)
        t.roll(3, 2)
        t.move(blue="s6")
        t.hidden = set()
        t.move(police="s15")
        assert t.actions == ["roll 1 2", "police s17", "roll 3 2", "police s15"]

    def test_it_does_not_guess_for_ever(self):
        t = table()
        t.hidden = set(t.places)
        for _ in range(6):
            t.wait(6)
            t.roll(4, 1)
        assert len(t.actions) == 7
        assert "Tap where it went" in str(t.session.view.refusal)


class TestMistakes:
    @pytest.mark.parametrize(
        ("at", "dice", "wrong", "slip", "mark"),
        [
            ({}, (1, 2), {"red": "s9"}, "miscounted", ("red", "s9", "s5")),
            ({}, (2, 2), {"red": "s7"}, "miscounted", ("red", "s7", "s6")),
            ({"red": "s7"}, (2, 2), {"red": "s9"}, "loop-skipped", ("red", "s9", "garage2")),
            ({}, (5, 2), {"red": "garage2"}, "loop-taken", ("red", "garage2", "s9")),
            ({"red": "s29"}, (5, 2), {"red": "finish"}, "finish-overshot", ("red", "finish", "s29")),
            ({}, (1, 2), {"red": "s5", "police": "s12"}, "police-miscounted", ("police", "s12", "s13")),
            ({"blue": "s10"}, (6, 2), {"red": "s10", "police": "s17"}, "tow-forgotten", ("red", "s10", "s9")),
            ({}, (4, 2), {"red": "s8", "police": "s17"}, "instruction-forgotten", ("red", "s8", "s11")),
            ({}, (1, 2), {"police": "s17"}, "car-forgotten", ("red", "s4", "s5")),
            ({}, (1, 2), {"yellow": "s1"}, "wrong-car", ("yellow", "s1", "s2")),
            ({}, (1, 2), {"red": "s5", "blue": "s9"}, "out-of-turn", ("blue", "s9", "s3")),
        ],
    )
    def test_a_slip_is_named_within_2_seconds_and_clears_when_mended(self, at, dice, wrong, slip, mark):
        t = table(BOARD, at=at)
        t.roll(*dice)
        t.move(2, **wrong)
        assert (t.verdict.status, t.verdict.slip, t.verdict.marks[0]) == (Status.MISTAKE, slip, Mark(*mark))
        assert t.verdict.rule
        t.move(**{mark[0]: mark[2]})
        assert t.verdict.status is not Status.MISTAKE
        assert len(t.alerts) == 1

    def test_a_mistake_sounds_once_though_hands_come_and_go(self):
        t = table()
        t.roll(1, 2)
        t.move(red="s7")
        t.hidden = {"red"}
        t.move(6)
        t.hidden = set()
        t.move()
        assert (t.verdict.status, len(t.alerts)) == (Status.MISTAKE, 1)

    def test_a_pause_becomes_a_mistake_when_roll_is_pressed(self):
        t = table()
        t.roll(1, 2)
        t.move(3, red="s5")
        t.roll(3, 3)
        assert (t.verdict.slip, t.actions) == ("police-forgotten", ["roll 1 2"])
        t.wait(5)
        assert t.verdict.status is Status.MISTAKE
        t.move(police="s17")
        assert t.verdict.status is Status.FINE

    def test_a_car_not_sent_back_is_a_mistake_after_the_next_roll(self):
        t = after_a_turn(at={"yellow": "s17"}, money={"yellow": 5})
        t.roll(3, 3)
        t.wait()
        assert t.verdict.slip == "money-forgotten"

    def test_an_extra_turn_does_not_excuse_a_miscount(self):
        t = table(road(s5="again"), house={"police-move": "may"})
        t.roll(1, 2)
        t.move(red="s6")
        assert t.verdict.slip == "miscounted"

    @pytest.mark.parametrize(
        ("moves", "actions"),
        [
            ([{"red": "s7"}], ["correct car red s7"]),
            ([{"red": "s5", "police": "s19"}], ["correct police-move s19"]),
            ([{"red": "s5", "police": "s17"}, {"police": "s18"}], ["correct police-move s18"]),
            ([{"red": "s7", "police": "s17"}], ["correct car red s7", "police s17"]),
        ],
    )
    def test_the_table_is_right(self, moves, actions):
        t = table()
        t.roll(1, 2)
        for places in moves:
            t.move(**places)
        t.choose("The table is right")
        t.wait()
        assert (t.actions[1:], t.verdict.status) == (actions, Status.FINE)

    def test_what_is_in_the_way_is_said_calmly_and_play_goes_on_by_touch(self):
        t = table()
        blind = PawnsReading(
            dict.fromkeys(t.places, Pawn(None, sure=False)), doubts=(Doubt(Cause.GLARE, "board"),)
        )
        t.show(blind, 2)
        assert t.verdict.status is Status.WAITING
        t.show(blind, 2)
        assert t.verdict.status is Status.CANNOT_SEE
        assert str(t.verdict.text).startswith("The board: There is glare.")
        for action in "roll 1 2", "police s17", "roll 4 1", "police s18":
            t.session.act(action)
            t.show(blind, 3)
        t.move(red="s5", blue="s7", police="s18")
        assert (len(t.actions), t.verdict.status, t.alerts) == (4, Status.FINE, [])

    def test_a_knocked_over_table_is_guided_back_without_blame(self):
        t = after_a_turn()
        right = dict(t.places)
        t.move(red="s22", blue=None, yellow="s11", police="s30")
        for _ in right:
            (mark,) = t.verdict.marks
            t.move(**{mark.piece: mark.target})
        assert (t.places, t.verdict.status, t.alerts) == (right, Status.FINE, [])

    def test_an_undo_is_not_taken_again_but_guided_back(self):
        t = after_a_turn()
        t.session.undo()
        t.wait(5)
        assert (t.actions, t.verdict.marks) == (["roll 1 2"], (Mark("police", "s17", "s15"),))
        t.move(police="s15")
        t.move(police="s13")
        assert (t.actions, t.alerts) == (["roll 1 2", "police s13"], [])


class TestFailuresOfOtherTrackers:
    def test_a_lamp_or_a_bumped_camera_is_no_move(self):
        t = after_a_turn()
        t.show(None, 1)
        t.show(PawnsReading({}, doubts=(Doubt(Cause.NOT_FOUND, "board"),)), 1)
        t.show(PawnsReading(t.reading().pawns, board=((9, 9), (90, 12), (88, 70), (7, 66))), 2)
        assert (len(t.actions), t.verdict.status, t.alerts) == (2, Status.FINE, [])

    def test_a_piece_slid_slowly_is_not_left_on_a_space_that_it_only_passed(self):
        t = table(at={"blue": "s17"})
        t.move(red="s5")
        for space in "s16", "s17", "s18", "s19":
            t.move(police=space)
        assert (t.actions, money(t), t.alerts) == (["roll 1 4", "police s19"], [30, 30, 30], [])

    def test_two_quick_moves_are_not_missed(self):
        t = table(at={"police": "s25"})
        t.move(red="s9", blue="s7", yellow="s5", police="s26")
        t.move(police="s28")
        assert t.state.pieces == t.places
        assert ([action.split()[1] for action in t.actions[::2]], t.alerts) == (["5", "4", "3"], [])

    @pytest.mark.parametrize("seconds", [0.2, 1.0])
    def test_one_misreading_does_not_make_later_moves_illegal(self, seconds):
        t = table(at={"blue": "s13"})
        t.roll(1, 2)
        t.move(red="s5")
        t.show(t.reading(police=Pawn("s13")), seconds)
        t.wait()
        t.show(t.reading(yellow=Pawn("s30")), seconds)
        t.move(police="s17")
        assert (t.actions, money(t), t.alerts) == (["roll 1 2", "police s17"], [30, 30, 30], [])

    def test_a_take_back_is_recovered(self):
        t = after_a_turn()
        t.move(red="s4", police="s15")
        t.choose("Take the move back")
        t.wait()
        assert (t.actions, t.verdict.status, t.alerts) == ([], Status.FINE, [])

    def test_a_reboot_in_mid_turn_loses_nothing(self):
        written = record()
        written["actions"].append("roll 4 2")
        t = Table(written)
        t.move(red="s6")
        assert t.verdict.status is Status.WAITING
        t.move(red="s8")
        t.move(police="s13")
        assert (t.actions, t.alerts) == (["police s13"], [])


@pytest.mark.slow
def test_simulated_games_end_in_the_true_state_with_slips_caught_and_none_invented():
    count, slowest, lost = simulate([*range(4), *HARD_GAMES])
    assert (lost, count["invented"]) == ({}, 0)
    assert count["caught"] >= 0.99 * count["slips"] > 10
    assert slowest <= 2
