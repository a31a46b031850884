"""What the game screens share: guesses, and the checklist under the camera."""

import numpy as np
import pytest

from companion.core.phrases import verbatim
from companion.core.verdicts import Status, Verdict
from tests.support.screen.playing import NAMES, ORDER, begin, hazzard
from tests.support.screen.scenes.guesses import guess
from vision.readings import Pawn, PawnsReading
from vision.tracking.tracker import Frame

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(("answer", "roll"), [("guess-right", "roll 1 2"), ("guess-0", "roll 2 1")])
def test_a_guess_is_marked_until_one_tap_confirms_or_mends_it(screen, answer, roll):
    begin(screen, hazzard(), *ORDER)
    screen.read_steps()
    guess(screen, "roll 1 2")
    assert screen.says("I had to guess")
    screen.tap(answer)
    assert screen.device.view.move.action == roll
    assert not screen.has("guess")
    assert not screen.says("I had to guess")


def test_the_camera_ticks_the_checklist_and_goes_on_to_the_next_thing(screen):
    def show(pieces):
        reading = PawnsReading({piece: Pawn(space) for piece, space in pieces.items()})
        screen.device.frame = Frame(np.zeros((9, 16, 3), np.uint8), 0, still=True, reading=reading)
        screen.wait(3)

    begin(screen, hazzard(NAMES[:2]))
    screen.tap("menu", "list", "next")
    show({"red": "s1", "blue": None})
    assert (screen.page.item, screen.page.done) == (0, set())
    show({"red": "s1", "blue": "s2"})
    assert (screen.page.item, screen.page.done) == (1, {0})


def test_a_tap_on_a_warning_gives_the_rule(screen):
    begin(screen, hazzard(), *ORDER)
    text, rule, repair = map(verbatim, ("Too far.", "Count the die.", "Go back."))
    screen.device.session._carry_out(Verdict(Status.MISTAKE, text, rule, repair))
    screen.frame()
    assert (screen.find("reason").text, screen.find("headline").text) == ("Too far.", "Go back.")
    screen.tap("rule")
    assert screen.find("message").text == "Count the die."


def test_no_step_passes_while_the_menu_covers_it(screen):
    begin(screen, hazzard(), *ORDER)
    shown = screen.device.view.steps
    screen.tap("menu")
    screen.wait(20)
    assert screen.device.view.steps == shown
    screen.tap("back")
    screen.wait(20)
    assert screen.device.view.steps.waiting == shown.waiting - 1
