import math
from itertools import combinations

import pytest

from companion.session import session
from kivy_ui.hazzard.board import HOP_SECONDS
from tests.support.screen.inspection import flaws
from tests.support.screen.playing import ORDER, act, begin, enter_instruction, hazzard, tally, tap_space
from tests.support.screen.race_table import guessed_card, guessed_tow

pytestmark = pytest.mark.slow
TWO = ("A", "B")


def race(screen, *actions, setup=None):
    """Red is to roll, and the steps for lining up have been read."""
    setup = setup or hazzard(TWO)
    begin(screen, setup, *ORDER[: len(setup["players"])])
    screen.read_steps()
    act(screen, *actions)


def scene(screen):
    return screen.find("board").pieces.scene


def test_the_cars_own_number_comes_first_and_then_the_police_options(screen):
    race(screen, "roll 1 2")
    assert screen.find("headline").text == "A, move your car 1 space forward."
    assert (scene(screen).pieces["red"], scene(screen).hops) == ("s4", [("red", "s4", "s5")])
    for _ in range(3):
        screen.wait(HOP_SECONDS)
    assert screen.find("board").pieces.hopped == 1
    screen.read_steps()
    assert (scene(screen).pieces["red"], scene(screen).options) == ("s5", ("s13", "s17"))
    assert [screen.find(f"police {space}").text for space in ("s13", "s17")] == ["Back", "Forward"]
    tap_space(screen, "s30")
    assert screen.state.expects == "police"
    tap_space(screen, "s17")
    assert screen.state.police == "s17"


def test_a_tow_is_told_step_by_step_and_the_board_keeps_pace(screen):
    race(screen, "correct car blue s8")
    screen.read_steps()
    act(screen, "roll 4 1")
    screen.tap("next-step")
    assert (screen.find("headline").text, scene(screen).pieces["red"]) == ("A, give B $5.", "s8")
    assert screen.find("task").task.amount == 5
    screen.read_steps()
    assert scene(screen).pieces["red"] == "s7"
    screen.tap("menu", "ledger")
    assert screen.says("A gave B $5")
    assert not screen.has("guessed")


def test_a_payment_that_rests_on_a_guess_is_marked_and_mended_from_the_ledger(screen):
    guessed_tow(screen, TWO)
    assert (screen.state.driver("red").money, screen.has("guess-right")) == (25, True)
    assert "red" in scene(screen).guessed
    screen.tap("menu", "ledger", "guessed", "guess-0")
    assert (screen.state.driver("red").money, screen.has("guessed")) == (30, False)


def test_a_card_that_was_guessed_is_replaced_by_the_one_that_was_drawn(screen):
    guessed_card(screen, TWO)
    screen.tap("cards", "enter")
    enter_instruction(screen, "pay 10, forward 2")
    assert "card pay 10, forward 2" in screen.device.session.journal.record.actions
    assert (screen.state.driver("red").money, screen.state.police) == (20, "s31")


def test_cars_and_money_are_corrected_by_touch(screen):
    race(screen)
    screen.tap("menu", "pencil", "piece-blue")
    tap_space(screen, "s20")
    screen.tap("ahead", "piece-police", "behind", "done")
    assert screen.device.view.move.action == "correct car blue s21, police s14"
    screen.tap("driver-red", "by-5", "by-1", "misses-more", "done")
    assert (screen.find("money-red").text, screen.state.driver("red").misses) == ("$24", 1)


@pytest.mark.parametrize(("answer", "space", "money"), [("broke", "start", 30), ("stay", "s3", 0)])
def test_a_balance_corrected_to_nothing_offers_running_out(screen, answer, space, money):
    race(screen, "correct money blue 5")
    screen.tap("driver-blue", "by-5", "done", answer)
    assert (screen.state.cars["blue"], screen.state.driver("blue").money) == (space, money)


def test_a_card_that_chooses_throws_and_is_done_by_hand(screen):
    race(screen, "roll 2 1", setup=hazzard(("A", "B", "C")))
    screen.tap("card", "enter")
    enter_instruction(screen, "collect-player 10, throw-back, by-hand")
    screen.tap("yellow", "menu", "dice", "car-1")
    screen.read_steps()
    screen.tap("cars", "piece-blue")
    tap_space(screen, "s20")
    screen.tap("done")
    screen.read_steps()
    screen.tap("money", "blue", "by+5", "done")
    screen.read_steps()
    screen.tap("done")
    assert [driver.money for driver in screen.state.drivers] == [40, 35, 20]
    assert (screen.state.cars["blue"], screen.state.expects) == ("s20", "police")


def test_the_hint_names_whom_the_police_can_fine(screen):
    race(screen, "correct car blue s16", "roll 1 1")
    screen.tap("hint")
    screen.finish_work()
    assert screen.says("B is fined.")
    screen.tap(screen.page.advice.best)
    screen.read_steps()
    assert screen.find("money-blue").text == "$25"


def test_the_device_takes_a_seat_and_the_players_are_asked_to_make_its_moves(screen, monkeypatch):
    monkeypatch.setattr(session, "OWN_TURN_SECONDS", 0)
    screen.device._die = iter((6, 1, 1, 1)).__next__
    screen.tap("new-game", "hazzard", "device", "device")
    assert not screen.has("start"), "somebody has to move the cars"
    screen.tap("leave-1", "new-name", "key-a", "done", "start")
    said = []
    for _ in range(40):
        said.append(screen.find("headline").text)
        screen.tap("roll") if said[-1].startswith("A, throw") else screen.wait(3)
    assert "Move the red car 1 space forward." in said
    assert any(line.startswith("Move the police car 1 space") for line in said)
    assert said[-1] == "A, roll the dice."


@pytest.mark.parametrize("at", [None, [7, 7]], ids=["missing", "all alike"])
def test_a_board_without_usable_coordinates_is_laid_out_all_the_same(screen, at):
    setup = hazzard(TWO)
    for space in setup["board"]["space"]:
        space["at"] = at
    race(screen, setup=setup)
    board = screen.find("board")
    places = list(board.places().values())
    assert min(math.dist(*pair) for pair in combinations(places, 2)) > 20
    assert all(map(board.box.holds, places))
    assert not flaws(screen)


def test_the_device_draws_a_card_from_the_deck(screen):
    race(screen, "roll 2 1")
    screen.tap("card", "draw")
    assert len(screen.state.cards_left) == len(screen.state.board.cards) - 1


def test_a_tally_shows_a_roll_under_the_name_of_whoever_rolled(screen):
    race(screen, setup=tally(TWO))
    screen.tap("roll")
    assert screen.find("turn").text == "A"
    assert screen.read_steps()[-1].endswith("B is next.")
    screen.tap("roll")
    assert screen.find("turn").text == "B"


def test_next_leads_straight_to_the_police_buttons_with_forward_first(screen):
    race(screen, "roll 1 2")
    screen.tap("next")
    assert [str(action.words) for action in screen.page.actions] == ["Forward", "Back"]
