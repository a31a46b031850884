"""What the game screens share: guesses, and the checklist under the camera."""

from unittest import mock

import numpy as np
import pytest

from companion.core.phrases import verbatim
from companion.core.verdicts import Choice, Guess, Status, Verdict
from companion.hazzard import HAZZARD
from companion.session.view import FRESH_ACTIONS
from tests.support.screen.inspection import flaws
from tests.support.screen.playing import NAMES, ORDER, act, begin, hazzard, herceg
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
    assert not screen.has("guess-right")
    assert not screen.says("I had to guess")


@pytest.mark.parametrize("place", range(3))
def test_each_other_runner_is_one_tap_away_when_a_black_card_was_guessed(screen, place):
    begin(screen, herceg("short"), "play black-1", *["play red-turn"] * 7)
    guess(screen, "resolve cook")
    (guessed,) = screen.device.view.guesses
    screen.tap(f"guess-{place}")
    assert (screen.device.view.move.action,) == guessed.others[place].actions


def test_answers_that_do_not_fit_on_the_line_are_behind_its_last_button(screen):
    begin(screen, hazzard(), *ORDER)
    screen.read_steps()
    others = tuple(
        Choice(verbatim(f"Anna threw a {pips}, believe me."), (f"roll {pips} 2",)) for pips in range(2, 7)
    )
    with mock.patch.object(type(HAZZARD.referee), "explain", return_value=Guess(range(5, 6), others=others)):
        guess(screen, "roll 1 2")
    assert (screen.has("guess-0"), screen.has("guess-4"), flaws(screen)) == (True, False, [])
    screen.tap("guess-more", "guess-4")
    assert screen.device.view.move.action == "roll 6 2"


def test_one_long_answer_does_not_push_short_ones_off_the_line(screen):
    begin(screen, hazzard(), *ORDER)
    labels = "2", "3", "4", "5", "Anna threw a six, believe me."
    others = tuple(Choice(verbatim(label), (f"roll {pips} 2",)) for pips, label in enumerate(labels, 2))
    with mock.patch.object(type(HAZZARD.referee), "explain", return_value=Guess(range(5, 6), others=others)):
        guess(screen, "roll 1 2")
    assert flaws(screen) == []
    screen.tap("guess-4")
    assert screen.device.view.move.action == "roll 6 2"


def test_balances_change_when_their_payment_is_shown(screen):
    def balances():
        return [screen.find(f"money-{colour}").text for colour in ("red", "blue")]

    begin(screen, hazzard(), *ORDER, "roll 1 1")
    act(screen, HAZZARD.choices(screen.state)[0])
    screen.read_steps()
    act(screen, "roll 2 1")  # Blue lands on red.
    assert balances() == ["$30", "$30"]
    screen.tap("next-step")
    assert screen.says("A tow!")
    assert balances() == ["$35", "$25"]


def test_an_old_guess_waits_behind_a_button(screen):
    begin(screen, herceg("short"), "play black-1", *["play red-turn"] * 7)
    guess(screen, "resolve cook")
    act(screen, *[*["resolve"] * 7, "flip", *["play red-turn"] * 8][: FRESH_ACTIONS + 1])
    assert not screen.has("guess-right")
    screen.tap("guess", "guess-right")
    assert not screen.has("guess")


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
