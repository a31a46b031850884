"""Each rule and special case of the rulebook, and each of our rulings."""

import json
from pathlib import Path

import pytest

from companion.core.game import Button, Illegal, Malformed
from companion.core.phrases import Fault
from companion.hazzard import HAZZARD
from companion.hazzard.events import Reshuffled
from companion.hazzard.ledger import BANK, Payment, Reason
from companion.hazzard.prompts import payment_words
from tests.support.hazzard.boards import play, race, record, road

RECORDS = Path(__file__).parents[2] / "data" / "records" / "hazzard.jsonl"
LOOPED = road(s7=("garage", 4, "s10"))
OCCUPANT = {"tow": "occupant"}


def money(state):
    return [driver.money for driver in state.drivers]


def turn(state, pips=1):
    """A roll, and a police move that meets nobody."""
    state = play(state, f"roll {pips} 1")
    free = next(space for space in state.police_options if space not in state.cars.values())
    return play(state, f"police {free}")


def drawing(card, *, board=None, **setup):
    """Red lands on the ? on space 6 and draws a card."""
    return play(race(board or road(s6="?"), **setup), "roll 2 1", f"card {card}")


def replayed(written):
    state = HAZZARD.start(written)
    for number, action in enumerate(written["actions"], 1):
        try:
            state = play(state, action)
        except Fault:
            return {"error": {"action": number}}
    return HAZZARD.summary(state)


@pytest.mark.slow
def test_stored_records_replay_to_their_states():
    records = [json.loads(line) for line in RECORDS.read_text("utf-8").splitlines()]
    assert len(records) == 60
    for written in records:
        assert replayed(written).items() >= written["expect"].items(), written["name"]


class TestStarting:
    def test_everyone_is_dealt_30_dollars(self):
        assert money(race(players=4)) == [30] * 4

    def test_the_highest_throw_lines_up_first(self):
        state = race(actions=["throw 2", "throw 6", "throw 4"])
        assert state.order == ("blue", "yellow", "red")
        assert state.pieces == {"blue": "s4", "yellow": "s3", "red": "s2", "police": "s15"}

    def test_only_tied_players_throw_again(self):
        state = race(actions=["throw 3", "throw 5", "throw 3", "throw 1"])
        assert (state.expects, state.turn) == ("throw", "yellow")
        assert play(state, "throw 6").order == ("blue", "yellow", "red")

    def test_the_highest_tie_is_settled_fully_first(self):
        throws = [2, 5, 2, 5, 4, 4, 1, 3, 6, 5]
        state = race(players=4, actions=[f"throw {pips}" for pips in throws])
        assert state.order == ("green", "blue", "red", "yellow")

    def test_the_roll_button_throws_one_die_and_then_both(self):
        assert HAZZARD.press(race(actions=[]), Button.ROLL, lambda: 4) == "throw 4"
        assert HAZZARD.press(race(), Button.ROLL, iter((2, 5)).__next__) == "roll 2 5"
        assert HAZZARD.pips(play(race(), "roll 2 5")) == (2, 5)


class TestDriving:
    def test_a_car_that_starts_on_a_blue_space_takes_the_loop(self):
        assert play(race(LOOPED, at={"red": "s7"}), "roll 5 1").cars["red"] == "s10"

    def test_a_car_that_passes_a_blue_space_does_not(self):
        assert play(race(LOOPED), "roll 5 1").cars["red"] == "s9"

    def test_too_big_a_number_for_the_finish_moves_and_triggers_nothing(self):
        state = play(race(road(s29="pay 5"), at={"red": "s29"}), "roll 3 1")
        assert (state.cars["red"], money(state)[0], state.expects) == ("s29", 30, "police")

    def test_the_exact_number_finishes_and_the_player_still_moves_the_police(self):
        state = play(race(at={"red": "s29"}), "roll 2 1")
        assert (state.finished, state.expects, state.turn) == (("red",), "police", "red")


class TestTowing:
    def test_the_arriving_car_pays_5_and_stays_one_space_behind(self):
        state = play(race(at={"blue": "s8"}), "roll 4 1")
        assert (state.cars["red"], state.cars["blue"], money(state)) == ("s7", "s8", [25, 35, 30])

    def test_it_backs_up_past_other_cars_for_free_and_obeys_no_space(self):
        state = play(race(road(s6="?", s8="pay 10"), at={"blue": "s8", "yellow": "s7"}), "roll 4 1")
        assert (state.cars["red"], money(state), state.expects) == ("s6", [25, 35, 30], "police")

    def test_it_backs_up_the_way_it_came(self):
        assert play(race(LOOPED, at={"red": "s7", "blue": "s10"}), "roll 5 1").cars["red"] == "garage4"

    def test_after_going_back_it_backs_up_further(self):
        assert drawing("back 3").cars["red"] == "s1"

    def test_start_and_the_finish_hold_any_number_of_cars(self):
        assert money(drawing("goto start", at={"blue": "start"})) == [30, 30, 30]
        assert money(drawing("goto finish", at={"blue": "finish"}, players=4)) == [30] * 4

    def test_landing_on_the_police_car_is_free(self):
        assert money(play(race(at={"police": "s6"}), "roll 2 1")) == [30, 30, 30]

    def test_house_rule_tows_the_occupant_and_the_space_applies(self):
        state = play(race(road(s8="pay 10"), at={"blue": "s8", "yellow": "s7"}, house=OCCUPANT), "roll 4 1")
        assert (state.cars["red"], state.cars["blue"], money(state)) == ("s8", "s6", [15, 35, 30])


class TestInstructions:
    def test_a_yellow_space_is_obeyed_in_order(self):
        state = play(race(road(s6="collect 10, forward 3, pay 15")), "roll 2 1")
        assert (state.cars["red"], money(state)[0]) == ("s9", 25)

    def test_a_move_by_instruction_triggers_no_further_space(self):
        state = drawing("forward 2", board=road(s6="?", s8="?"))
        assert (state.cars["red"], state.expects) == ("s8", "police")

    def test_forward_from_a_blue_space_takes_the_loop(self):
        assert drawing("goto s7, forward 2", board=road(s6="?", s7=("bar", 3, "s9"))).cars["red"] == "bar2"

    def test_back_leaves_a_loop_by_its_blue_space_and_stops_at_start(self):
        board = road(s6="?", s7=("bar", 3, "s9"))
        assert drawing("goto bar1, back 1", board=board).cars["red"] == "s7"
        assert drawing("back 50").cars["red"] == "start"

    def test_a_move_past_the_finish_is_left_out_and_the_rest_is_done(self):
        state = drawing("forward 99, pay 5")
        assert (state.cars["red"], money(state)[0]) == ("s6", 25)

    @pytest.mark.parametrize(("stop", "left"), [("goto finish", 35), ("back 3", 30), ("pay 99", 30)])
    def test_finishing_a_tow_or_running_out_drops_the_rest(self, stop, left):
        assert money(drawing(f"collect 5, {stop}, collect 100"))[0] == left

    def test_missed_turns_add_up(self):
        state = play(drawing("miss 1, miss 1", players=2), "police s16")
        turns = []
        for _ in range(4):
            turns.append(state.turn)
            state = turn(state, 2)
        assert turns == ["blue", "blue", "blue", "red"]

    def test_when_everyone_misses_the_shortest_wait_ends_first(self):
        state = play(drawing("miss 3", board=road(s6="?", s5="miss 2"), players=2), "police s16")
        state = turn(state, 2)
        assert (state.turn, state.driver("red").misses) == ("blue", 0)

    def test_again_comes_after_the_police_move_and_before_missed_turns(self):
        state = drawing("miss 1, again")
        assert state.expects == "police"
        state = play(state, "police s16")
        assert (state.turn, state.driver("red").misses) == ("red", 1)

    def test_a_car_that_finishes_does_not_go_again(self):
        assert play(drawing("again, goto finish"), "police s16").turn == "blue"

    def test_cards_are_set_aside_and_reshuffled_when_they_run_out(self):
        board = road(s6="?", s7="?", cards=["again", "collect 5"])
        state = play(drawing("again", board=board), "police s16", "roll 1 1")
        assert len(state.cards_left) == 1
        move = HAZZARD.apply(state, "card collect 5")
        assert Reshuffled() in move.events
        assert len(move.state.cards_left) == 2

    def test_a_card_that_the_deck_does_not_list_is_accepted(self):
        state = drawing("collect 7", board=road(s6="?", cards=["again", "pay 5"]))
        assert (money(state)[0], len(state.cards_left)) == (37, 2)


class TestPolice:
    def test_it_goes_forward_or_back_by_any_branch(self):
        assert play(race(LOOPED, at={"police": "s6"}), "roll 1 3").police_options == ("garage2", "s3", "s9")
        assert play(race(LOOPED, at={"police": "s11"}), "roll 1 2").police_options == ("garage4", "s13", "s9")

    def test_it_cannot_run_off_an_end(self):
        assert play(race(at={"police": "s1"}), "roll 1 2").police_options == ("s3",)

    def test_it_is_skipped_when_it_has_nowhere_to_go(self):
        state = play(race(road(7, police="s4", bank="s5")), "roll 1 6")
        assert (state.expects, state.turn) == ("roll", "blue")

    def test_markings_do_not_affect_it(self):
        state = play(race(road(s16="forward 3")), "roll 1 1", "police s16")
        assert state.police == "s16"

    def test_it_fines_every_car_where_it_ends_the_movers_too(self):
        state = play(drawing("goto start", at={"blue": "start", "police": "s1"}), "police start")
        assert money(state) == [25, 25, 30]

    def test_it_does_not_fine_cars_that_it_passes_or_that_have_finished(self):
        state = race(at={"blue": "finish", "yellow": "s30", "police": "s29"})
        assert money(play(state, "roll 1 2", "police finish")) == [30, 30, 30]

    def test_it_must_move_unless_the_house_lets_it_stay_and_fine_nobody(self):
        with pytest.raises(Illegal, match="must move"):
            play(race(), "roll 1 1", "police stay")
        state = play(race(at={"police": "s3"}, house={"police-move": "may"}), "roll 1 1", "police stay")
        assert (money(state), state.turn) == ([30, 30, 30], "blue")


class TestRunningOut:
    def test_before_the_bank_the_car_starts_again_with_30(self):
        state = drawing("pay 30")
        assert (state.cars["red"], money(state)[0]) == ("start", 30)

    def test_a_player_pays_no_more_than_they_have(self):
        assert money(play(race(at={"blue": "s5"}, money={"red": 2}), "roll 1 1")) == [30, 32, 30]

    def test_it_is_judged_where_the_tow_was_paid_and_the_entrance_is_not_before_the_bank(self):
        state = play(race(at={"red": "s17", "blue": "s20", "yellow": "s19"}, money={"red": 5}), "roll 3 1")
        assert (state.cars["red"], money(state)[0], state.driver("red").queuing) == ("s18", 0, True)

    def test_a_fine_can_send_another_player_back(self):
        state = play(race(at={"blue": "s16"}, money={"blue": 5}), "roll 1 1", "police s16")
        assert (state.cars["blue"], money(state)[1]) == ("start", 30)

    def test_a_loop_that_rejoins_after_the_entrance_is_not_before_the_bank(self):
        state = drawing("goto bar1, pay 30", board=road(s6="?", s18=("bar", 3, "s22")))
        assert state.cars["red"] == "s19"

    def test_a_queuing_player_is_not_sent_anywhere(self):
        state = play(drawing("goto s25, pay 30", at={"police": "s18"}), "police s19")
        assert (state.cars["red"], money(state)[0]) == ("s19", 0)

    @pytest.mark.parametrize(("house", "left"), [({}, 25), ({"bank-pays": 20}, 15)])
    def test_the_bank_pays_at_the_entrance_before_any_tow_there(self, house, left):
        state = play(
            drawing("again, goto s25, pay 30", at={"blue": "s20"}, house=house), "police s16", "roll 1 1"
        )
        assert (money(state)[0], state.driver("red").queuing) == (left, False)

    def test_the_house_sum_is_not_the_one_at_start(self):
        assert money(drawing("pay 30", house={"bank-pays": 20}))[0] == 30


class TestTheEnd:
    def test_the_last_car_takes_the_last_place_and_places_score_9_7_5_3(self):
        state = race(players=4, at={"green": "finish", "blue": "finish", "red": "s30"})
        state = play(state, "roll 1 1")
        assert [driver.points for driver in state.drivers] == [5, 7, 3, 9]
        assert (state.expects, state.winners, state.cars["yellow"]) == (None, ("green",), "s2")

    def test_the_next_race_lines_up_in_finishing_order_with_everything_reset(self):
        state = play(drawing("miss 2, goto s25, pay 30", players=2, races=2), "police s16")
        state = play(state, "correct car blue finish", "flip")
        assert (state.race, state.turn, state.finished) == (2, "blue", ())
        assert state.pieces == {"blue": "s4", "red": "s3", "police": "s15"}
        assert [(d.money, d.misses, d.queuing) for d in state.drivers] == [(30, 0, False)] * 2

    def test_a_tie_on_points_is_shared(self):
        state = play(race(players=2, races=2), "correct car blue finish", "flip", "correct car red finish")
        assert state.winners == ("red", "blue")
        assert str(HAZZARD.standing(state).headline) == "Anna and Bence share the win!"


class TestCorrecting:
    def test_it_sets_spaces_and_balances_and_triggers_nothing(self):
        state = play(race(road(s9="pay 5")), "CORRECT car Red S9 , police s9, money blue $12")
        assert (state.cars["red"], state.police, money(state)) == ("s9", "s9", [30, 12, 30])
        assert list(state.ledger)[-1] == Payment("blue", BANK, 18, Reason.CORRECTION)

    def test_the_police_options_follow_the_police_car(self):
        assert play(race(), "roll 1 2", "correct police s10").police_options == ("s12", "s8")

    def test_a_corrected_police_move_ends_the_turn_and_fines(self):
        state = play(race(), "roll 1 2", "correct police-move s3")
        assert (state.turn, money(state)) == ("blue", [30, 25, 30])

    def test_a_car_taken_off_a_question_draws_no_card(self):
        assert play(race(road(s6="?")), "roll 2 1", "correct car red s7").expects == "police"

    def test_a_car_put_on_the_finish_is_placed_and_can_be_taken_off_again(self):
        state = play(race(), "correct car red finish")
        assert (state.finished, state.turn) == (("red",), "blue")
        assert play(state, "correct car red s30").finished == ()

    def test_only_during_a_race(self):
        with pytest.raises(Illegal):
            play(race(actions=[]), "correct money red 5")


@pytest.mark.parametrize(
    ("actions", "error", "words"),
    [
        (["flip"], Illegal, "until only one car is left"),
        (["throw 3"], Illegal, "both dice"),
        (["card pay 5"], Illegal, "only when a roll takes the car to a ? space"),
        (["police s16"], Illegal, "begins with a roll"),
        (["roll 1 2", "roll 1 2"], Illegal, "police car has to move"),
        (["roll 1 2", "police s16"], Illegal, "exactly 2 spaces"),
        (["roll 2 2", "police s17"], Illegal, "draws a card first"),
        (["roll 1 2", "police moon"], Malformed, "no space called 'moon'"),
        (["roll 2 2", "card sing"], Malformed, "'sing' is not an instruction"),
        (["roll 7 1"], Malformed, "1 to 6"),
        (["roll 4"], Malformed, "two dice"),
        (["jump 4"], Malformed, "'jump 4' is not a move"),
        (["correct car pink s4"], Malformed, "red, blue, yellow"),
    ],
)
def test_a_refusal_names_its_rule(actions, error, words):
    state = play(race(road(s6="?")), *actions[:-1])
    with pytest.raises(error) as refusal:
        play(state, actions[-1])
    assert words in str(refusal.value.phrase)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"players": [{"name": "Anna", "colour": "red"}]}, "two to four"),
        ({"players": [{"name": "Anna", "colour": "red"}, {"name": "Bence", "colour": "RED"}]}, "different"),
        ({"players": [{"name": "Anna", "colour": "red"}, {"name": "Bence", "colour": "police"}]}, "police"),
        ({"players": ["Anna", "Bence"]}, "Player 1 needs"),
        ({"setup": {"races": 0}}, "'races'"),
        ({"house": {"tow": "both"}}, "'arriving' or 'occupant'"),
        ({"house": {"bank-pays": -1}}, "'bank-pays'"),
        ({"board": road() | {"grid": ["s2", "s1"]}}, "only 2 cars"),
        ({"board": None}, "board is missing"),
    ],
)
def test_a_faulty_setup_is_named(change, words):
    with pytest.raises(Malformed) as fault:
        HAZZARD.start(record() | change)
    assert words in str(fault.value.phrase)


def test_the_ledger_says_who_to_whom_how_much_and_why():
    state = play(race(at={"blue": "s8", "police": "s9"}), "roll 4 1", "police s8")
    assert [str(payment_words(state, payment)) for payment in state.ledger][2:] == [
        "Éva got $30 from the bank: starting money.",
        "Anna gave Bence $5: a tow.",
        "Bence paid the bank $5: a police fine.",
    ]
