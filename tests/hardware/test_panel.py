import os
import random
import subprocess
import sys
import threading
from contextlib import closing
from pathlib import Path

import pytest
from gpiozero import LED

from hardware import dice
from hardware.errors import PinError
from hardware.panel import Panel, Pins
from tests.support.hardware.rig import Breadboard, eventually


@pytest.fixture
def board():
    return Breadboard()


@pytest.fixture
def panel(board):
    with closing(board.panel()) as panel:
        yield panel


@pytest.mark.usefixtures("panel")
class TestButtons:
    def test_each_press_is_told_once(self, board):
        for button in "roll", "flip", "undo", "roll":
            board.tap(button)
        assert board.presses == ["roll", "flip", "undo", "roll"]

    def test_roll_acts_as_it_goes_down(self, board):
        board.push("roll")
        assert board.presses == ["roll"]

    @pytest.mark.parametrize("button", ["roll", "flip", "undo"])
    def test_bounce_is_one_press(self, board, button):
        for pause in 0, 0.002, 0.002, 2.0, 0.003:  # It bounces going down, and again coming up.
            board.let_go(button, pause)
            board.push(button, 0.001)
        board.let_go(button, 0.001)
        assert board.presses == [button]

    @pytest.mark.parametrize("button", ["roll", "flip"])
    def test_a_minute_of_mashing_is_one_press(self, board, button):
        chance = random.Random(1)
        while board.clock.now < 60:
            board.tap(button, after=chance.uniform(0.03, 0.6))
        assert board.presses == [button]
        board.tap(button)
        assert board.presses == [button, button]

    def test_undo_can_be_pressed_several_times_running(self, board):
        for _ in range(3):
            board.tap("undo", after=0.25)
        assert board.presses == ["undo"] * 3

    def test_a_flat_hand_on_every_button_is_one_press(self, board):
        for button in "roll", "undo", "flip":
            board.push(button, 0.03)
        for button in "roll", "undo", "flip":
            board.let_go(button, 0.2)
        assert board.presses == ["roll"]

    def test_a_stuck_button_acts_once_and_leaves_the_others_working(self, board, panel):
        board.push("roll")
        for _ in range(3):
            board.let_go("roll", 5.0)
            board.push("roll", 0.05)
            board.tap("flip", after=0.05)
        assert board.presses == ["roll", "flip", "flip", "flip"]
        assert panel.buttons_down == {"roll"}


@pytest.mark.parametrize(("pins", "held"), [(Pins(), "undo"), (Pins(undo=None), "flip")])
def test_holding_the_last_button_shuts_down_and_is_no_press(pins, held):
    board = Breadboard(pins)
    with closing(board.panel()):
        board.push(held)
        board.let_go(held, 4.0)
    assert board.presses == ["shut-down"]


@pytest.mark.usefixtures("panel")
def test_a_jammed_undo_neither_shuts_down_nor_undoes(board):
    board.push("undo")
    board.tap("roll", after=60)
    board.let_go("undo", 60)
    assert board.presses == ["roll"]


def test_a_button_that_is_down_from_the_start_does_nothing(board, monkeypatch):
    pin = board.factory.pin(board.pins.undo)
    monkeypatch.setattr(pin, "drive_high", lambda: None)  # The pull-up cannot lift it.
    with closing(board.panel()) as panel:
        assert panel.buttons_down == {"undo"}
        monkeypatch.undo()
        board.let_go("undo", 60)
    assert board.presses == []


def test_an_error_in_the_listener_never_reaches_the_pins_thread(board, caplog):
    with closing(Panel(board.pins, lambda _: 1 / 0, board.factory)):
        board.push("roll")
    assert "The press of roll was lost" in caplog.text


@pytest.mark.parametrize("face", range(7))
def test_a_face_looks_as_it_does_on_a_die(board, panel, face):
    panel.show_dice(face, 6 - face)
    assert board.dice() == (face, 6 - face)
    assert ((1, 1) in board.pips("first_die")) == (face % 2 == 1)
    assert ((1, 0) in board.pips("first_die")) == (face == 6)


def test_the_dice_tumble_and_settle_on_the_throw(board, panel, monkeypatch):
    seen = []

    def look(_pause):
        seen.append(board.dice())

    monkeypatch.setattr(panel._dice._interrupted, "wait", look)
    panel.show_dice(3, 0, tumble=True)
    eventually(lambda: len(seen) == len(dice.TUMBLE) and board.dice() == (3, 0))
    assert len(set(seen)) == len(seen)
    assert {second for _, second in seen} == {0}


def test_a_tumble_never_overwrites_what_is_shown_after_it(board, panel):
    panel.show_dice(6, 6, tumble=True)
    panel.show_dice(1, 2)
    assert "dice" not in [thread.name for thread in threading.enumerate()]
    assert board.dice() == (1, 2)


def test_a_face_that_no_die_has_is_refused(panel):
    with pytest.raises(ValueError, match="cannot show"):
        panel.show_dice(7, 1)


def test_one_status_light_is_on_at_a_time(board, panel):
    for status, lit in (
        ("fine", {"fine"}),
        ("cannot-see", {"cannot_see"}),
        ("mistake", {"mistake"}),
        (None, set()),
    ):
        panel.show_status(status)
        assert board.lit() == lit


def test_the_buzzer_beeps_and_falls_silent(board, panel):
    panel.beep()
    buzzer = board.factory.pin(board.pins.buzzer)
    eventually(lambda: [change.state for change in buzzer.states] == [False, True, False])


def test_closing_leaves_all_dark_and_frees_the_pins_and_threads(board):
    threads = set(threading.enumerate())
    panel = board.panel()
    panel.show_status("mistake")
    panel.show_dice(5, 6, tumble=True)
    panel.beep()
    board.push("undo")
    panel.close()
    panel.show_status("fine")
    panel.show_dice(1, 1)
    panel.beep()
    panel.close()
    assert board.lit() == set()
    eventually(lambda: set(threading.enumerate()) <= threads)
    assert board.presses == []
    board.panel().close()


def test_a_panel_with_no_parts_takes_every_call():
    board = Breadboard(Pins.from_table(dict.fromkeys(Pins().as_table(), "none")))
    with closing(board.panel()) as panel:
        panel.show_dice(2, 3, tumble=True)
        panel.show_status("fine")
        panel.beep()
    assert not board.factory.pins


def test_a_busy_pin_is_named_and_the_others_are_given_back(board):
    with (
        LED(board.pins.buzzer, pin_factory=board.factory),
        pytest.raises(PinError, match="GPIO18 cannot be used"),
    ):
        board.panel()
    board.panel().close()


@pytest.mark.skipif(Path("/dev/gpiochip0").exists(), reason="this computer has pins")
def test_a_laptop_is_told_in_one_sentence_and_no_warnings():
    script = """
from hardware.errors import PinError
from hardware.panel import Panel, Pins
try:
    Panel(Pins(), print)
except PinError as error:
    print(error)
"""
    environment = {name: value for name, value in os.environ.items() if not name.startswith("GPIOZERO")}
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, env=environment)
    assert (ran.stdout, ran.stderr) == ("This computer has no pins for buttons and lights.\n", "")
