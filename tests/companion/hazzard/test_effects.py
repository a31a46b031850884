"""The effects, corrections and endings whose wording and rulings are our own."""

import pytest

from companion.core.game import Button, Illegal, Malformed
from companion.hazzard import HAZZARD
from companion.hazzard.events import Reshuffled
from companion.hazzard.instructions import parse, spell
from tests.support.hazzard.boards import play, race, road

LOOPED = road(s6="?", s7=("garage", 4, "s10"), s12="?", s14="pay 5")


def money(state):
    return [driver.money for driver in state.drivers]


def drawing(card, *then, board=LOOPED, **setup):
    """Red lands on the ? on space 6 and draws a card. Blue is on 3, yellow on 2 and the police on 15."""
    return play(race(board, **setup), "roll 2 1", f"card {card}", *then)


@pytest.mark.parametrize(
    "written", ["keep", "keep all", "swap 2", "goto-next finish", "pay-each", "police-goto"]
)
def test_an_effect_needs_its_argument_and_no_other(written):
    with pytest.raises(Malformed):
        parse(written)


def test_new_effects_are_spelt_as_they_are_read():
    assert spell(parse("KEEP Fine, pay-each $5,by-hand")) == "keep fine, pay-each 5, by-hand"


class TestMoney:
    def test_each_racing_player_is_paid_or_pays(self):
        assert money(drawing("pay-each 5")) == [20, 35, 35]
        assert money(drawing("collect-each 5", at={"yellow": "finish"})) == [35, 25, 30]

    def test_paying_each_stops_when_the_money_runs_out(self):
        state = drawing("pay-each 10, forward 2", money={"red": 10})
        assert (money(state), state.cars["red"]) == ([30, 40, 30], "start")

    def test_a_rival_who_runs_out_is_sent_back_and_the_instruction_goes_on(self):
        state = drawing("collect-each 10, forward 2", money={"blue": 4})
        assert (money(state), state.cars["blue"], state.cars["red"]) == ([44, 30, 20], "start", "s8")

    def test_a_player_is_chosen_and_then_the_rest_is_done(self):
        state = drawing("collect-player 5, forward 2")
        assert (state.expects, HAZZARD.choices(state)) == ("choose", ["choose blue", "choose yellow"])
        state = play(state, "choose yellow")
        assert (money(state), state.cars["red"], state.expects) == ([35, 30, 25], "s8", "police")

    def test_an_only_rival_needs_no_choosing(self):
        assert money(drawing("pay-player 5", players=2)) == [25, 35]

    @pytest.mark.parametrize("action", ["choose red", "choose green", "police s16", "die 3", "done"])
    def test_only_a_racing_rival_can_be_chosen(self, action):
        with pytest.raises(Illegal):
            drawing("swap", action, players=4, at={"green": "finish"})


class TestMovingOthers:
    def test_a_swap_costs_nothing_and_triggers_nothing(self):
        state = drawing("swap", "choose blue", at={"blue": "s14"})
        assert (state.cars["red"], state.cars["blue"], money(state)) == ("s14", "s6", [30] * 3)

    def test_a_pushed_car_backs_off_a_taken_space_for_free(self):
        state = drawing("other-forward 3", "choose blue")
        assert (state.cars["blue"], money(state)) == ("s5", [30] * 3)

    def test_a_pushed_car_can_finish_but_not_overshoot(self):
        assert drawing("other-forward 2", players=2, at={"blue": "s29"}).winners == ("blue",)
        assert drawing("other-forward 3", players=2, at={"blue": "s29"}).cars["blue"] == "s29"

    def test_the_police_car_fines_where_it_is_sent_and_still_has_its_move(self):
        state = drawing("police-send", "choose blue")
        assert (state.police, money(state), state.police_options) == ("s3", [30, 25, 30], ("s2", "s4"))

    @pytest.mark.parametrize(
        ("card", "space"),
        [("police-forward 99", "finish"), ("police-back 2", "s13"), ("police-goto s9", "s9")],
    )
    def test_the_police_car_keeps_to_the_road_and_stops_at_its_end(self, card, space):
        assert drawing(card).police == space


class TestMovingOn:
    def test_a_die_is_thrown_by_the_button_and_the_police_die_stands(self):
        state = drawing("throw-back, collect 5")
        assert HAZZARD.press(state, Button.ROLL, lambda: 2) == "die 2"
        state = play(state, "die 2")
        assert (state.cars["red"], money(state)[0], state.dice) == ("s4", 35, (2, 1))

    @pytest.mark.parametrize(("kind", "space"), [("question", "s12"), ("yellow", "s14"), ("blue", "s7")])
    def test_the_next_space_of_a_kind_triggers_nothing(self, kind, space):
        state = drawing(f"goto-next {kind}")
        assert (state.cars["red"], money(state)[0], state.expects) == (space, 30, "police")

    def test_with_no_such_space_ahead_the_car_stays(self):
        assert drawing("goto s20, goto-next blue").cars["red"] == "s20"


class TestKeeping:
    def test_a_kept_card_saves_one_fine(self):
        state = drawing("keep fine, police-goto s6")
        assert (money(state)[0], state.driver("red").kept) == (30, ())
        assert money(drawing("keep fine, police-goto s6, police-goto s6"))[0] == 25

    def test_a_kept_card_saves_one_missed_turn(self):
        assert drawing("keep miss, miss 2").driver("red").misses == 1

    def test_a_card_is_not_shuffled_in_while_it_is_kept(self):
        board = road(s6="?", s7="?", cards=["keep fine, again", "pay 5"])
        move = HAZZARD.apply(drawing("keep fine, again", "police s16", "roll 1 1", board=board), "card pay 5")
        assert Reshuffled() in move.events
        assert list(map(spell, move.state.cards_left)) == ["pay 5"]


class TestByHand:
    def test_the_game_waits_and_takes_the_table_as_it_is_left(self):
        state = drawing("by-hand, collect 5", "correct car blue s20, money red 12, misses yellow 1")
        assert state.expects == "done"
        state = play(state, "done")
        assert (state.cars["blue"], money(state)[0], state.driver("yellow").misses) == ("s20", 17, 1)
        assert state.expects == "police"

    def test_a_car_put_on_the_finish_drops_the_rest(self):
        assert money(drawing("by-hand, collect 5", "correct car red finish", "done"))[0] == 30

    def test_the_device_chooses_and_throws_but_leaves_hand_work_to_people(self):
        actions = [
            HAZZARD.own_action(drawing(card, devices=["red"], at={"yellow": "s25"}), lambda: 3)
            for card in ("swap", "throw-forward", "by-hand")
        ]
        assert actions == ["choose yellow", "die 3", None]


class TestNoMoney:
    def test_a_balance_of_nothing_is_running_out_only_if_the_players_say_so(self):
        assert play(race(), "correct money blue 0").cars["blue"] == "s3"
        state = play(race(), "correct money blue 0, broke blue")
        assert (state.cars["blue"], money(state)[1]) == ("start", 30)

    def test_a_player_with_money_cannot_run_out(self):
        with pytest.raises(Illegal):
            play(race(), "correct broke blue")

    def test_the_mover_who_runs_out_drops_the_instruction(self):
        assert drawing("swap", "correct money red 0, broke red").expects == "police"


class TestMoreRacesAndFewer:
    def test_another_race_carries_the_points_and_starts_in_finishing_order(self):
        over = play(race(players=2), "correct car blue finish")
        state = play(over, HAZZARD.press(over, Button.FLIP, None))
        assert (state.race, state.order, money(state)) == (2, ("blue", "red"), [30, 30])
        state = play(state, "correct car blue finish")
        assert ([driver.points for driver in state.drivers], state.winners) == ([14, 18], ("blue",))

    def test_flip_is_still_refused_after_the_last_race_and_another_race_before_it(self):
        with pytest.raises(Illegal):
            play(race(players=2), "correct car blue finish", "flip")
        with pytest.raises(Illegal):
            play(race(), "another-race")

    def test_stopping_places_cars_by_how_far_they_have_come(self):
        state = race(LOOPED, players=4, races=3, at={"red": "s7", "blue": "garage1", "green": "s8"})
        state = play(state, "stop")
        assert (state.finished, state.expects) == (("green", "blue", "red", "yellow"), None)

    def test_stopping_between_races_ends_the_series(self):
        assert play(race(players=2, races=3), "correct car blue finish", "stop").winners == ("blue",)
