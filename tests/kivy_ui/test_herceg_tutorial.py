"""From an empty data folder, through "How to play", to a won game: by touch, and under a camera."""

from functools import cache

import pytest

from companion.core.verdicts import Status
from companion.herceg import HERCEG
from companion.herceg.cards import DEFAULT_ROW
from companion.herceg.ladder import LADDER
from companion.herceg.tasks import TableTask
from companion.i18n.language import words
from companion.kits import Kit
from hardware.cameras import MockCamera
from kivy_ui.herceg.faces import UNSEEN
from tests.support.card_samples import busy_edition
from tests.support.screen.harness import running
from tests.support.screen.playing import begin, herceg, touch_herceg

pytestmark = pytest.mark.slow
# It has a turn, steps, a crown and black cards, and leaves the row as it was.
PROGRAMME = [
    "red-1",
    "red-turn-1",
    "red-turn",
    "blue-1-crown",
    "blue-turn-1-crown",
    "blue-turn-crown",
    "black-turn",
    "black-turn",
]
ROUND = [*(f"play {card}" for card in PROGRAMME), *["resolve"] * 6, *["resolve cook"] * 2]
GAME = [*ROUND, "flip"] * 3 + ROUND
FIRST_RULES = ["laying", "colour", "running", "turn", "crown", "black", "off-track", "secret", "gentle"]
RULES_BY_ACTIONS_TAKEN = {0: FIRST_RULES, 1: ["think"], 8: ["playback"], 16: ["round"]}


def begin_learning(screen, language):
    screen.tap(f"language-{language}", "how-to-play", "herceg")
    for name in "A", "B":
        screen.tap("new-name")
        screen.type(name)
        screen.tap("done")
    screen.tap("start", "first-1")
    assert screen.state.setup.players == ("B", "A")
    assert HERCEG.standing(screen.state).variant == LADDER[0].name


def rules_shown(screen, language):
    """Tap through the rule cards that come now, checking the words and the picture of each."""
    cards = {words(card.text, language): card for card in HERCEG.tutorial(screen.state).cards}
    shown = []
    while screen.device.view.steps.is_rule:
        shown.append(cards[screen.find("headline").text])
        assert screen.find("table").task == shown[-1].picture
        screen.tap("next")
    return [card.key for card in shown]


@pytest.mark.parametrize("language", ["hu", "el"])
def test_a_family_learns_the_game_by_touch(tmp_path, language):
    with running(tmp_path, language=None) as screen:
        begin_learning(screen, language)
        tutorial = HERCEG.tutorial(screen.state)
        for step in (*tutorial.goal, *tutorial.checklist):
            assert screen.find("headline").text == words(step.text, language)
            assert screen.find("table").task == step.task
            screen.tap("next")
        for taken, action in enumerate(GAME):
            while taken and not screen.device.view.steps.is_rule and screen.device.view.steps.waiting:
                screen.tap("next")
            assert rules_shown(screen, language) == RULES_BY_ACTIONS_TAKEN.get(taken, [])
            touch_herceg(screen, action)
        screen.read_steps()
        assert screen.state.result == "won"
        assert screen.find("stars").stars == 3
        screen.tap("next-level")
        for step in HERCEG.tutorial(screen.state).checklist:
            assert screen.find("headline").text == words(step.text, language)
            screen.tap("next")
        assert rules_shown(screen, language) == ["tricks"]


@cache
def picture(row, cards):
    return busy_edition()[0].shoot(row, cards).picture


def test_a_family_learns_the_game_under_the_camera_with_no_touch_once_it_is_set_up(tmp_path):
    Kit.write(tmp_path / "kits" / "ours", "herceg", "Ours", {}, busy_edition()[1])
    camera = MockCamera(picture(DEFAULT_ROW[:-4], ()))
    with running(tmp_path, language=None, camera=camera.open, lockstep=True) as screen:
        begin_learning(screen, "hu")
        checklist = screen.page
        while not checklist.checklist[max(checklist.item, 0)].is_done:
            screen.tap("next")
        screen.until(lambda: screen.device.frame and screen.device.frame.reading)
        assert checklist.item not in checklist.done, "the prince is not in the row yet"
        camera.show(picture(DEFAULT_ROW, ()))
        screen.until(lambda: checklist.item in checklist.done)
        screen.wait(2)
        assert rules_shown(screen, "hu") == FIRST_RULES
        screen.until(lambda: screen.says("B, rakj le egy lapot!"))

        taps, state = screen.taps, screen.state
        for taken, action in enumerate(GAME, 1):
            state = HERCEG.apply(state, action).state
            if state.expects == "play" and len(state.programme) > 1:
                continue  # The family lays the other cards quickly.
            camera.show(picture(state.row, TableTask.of(state).cards))
            screen.until(lambda taken=taken: screen.device.view.played == taken)
            assert screen.device.view.is_over or screen.device.view.verdict.status is not Status.MISTAKE
        assert list(screen.device.session.journal.record.actions) == GAME
        assert (screen.state.result, screen.taps) == ("won", taps)


def test_the_card_to_be_laid_is_not_pictured_face_down(tmp_path):
    with running(tmp_path, language=None) as screen:
        begin_learning(screen, "en")
        while screen.has("next"):
            screen.tap("next")
        assert screen.says("B, lay a card.")
        assert [edit.card for edit in screen.find("table").task.edits] == [UNSEEN]


def test_trying_again_under_the_camera_guides_the_table_back_with_no_touch_and_no_blame(tmp_path):
    Kit.write(tmp_path / "kits" / "ours", "herceg", "Ours", {}, busy_edition()[1])
    camera = MockCamera(picture(DEFAULT_ROW, ()))
    with running(tmp_path, camera=camera.open, lockstep=True) as screen:
        cards = "red-1", "green-turn-3", *["red-turn"] * 6
        begin(screen, herceg("short"), *(f"play {card}" for card in cards), "resolve", "resolve")
        camera.show(picture(screen.state.row, TableTask.of(screen.state).cards))
        screen.read_steps()
        screen.tap("why")
        screen.finish_work()
        screen.tap("try-again")
        taps, told = screen.taps, []
        while screen.device.view.steps.waiting:
            step = screen.device.view.steps.current
            screen.watch(3)
            assert screen.find("headline").text == str(step.text), "the referee lets the step be"
            assert screen.device.view.verdict.status is Status.WAITING
            told.append(str(step.text))
            table = step.task.done()
            camera.show(picture(table.row, table.cards))
            screen.until(lambda step=step: screen.device.view.steps.current != step)
        assert told == [
            "Give the last 7 cards back to those who laid them.",
            "Put the cards you drew last back, until you hold 4.",
            "Turn the programme cards so that they lie like this.",
            "Turn and move the cook 2 cards towards the deck.",
            "Move the knight 1 card away from the deck.",
        ]
        screen.until(lambda: screen.device.view.verdict.status is Status.FINE)
        camera.show(picture(screen.state.row, ("red-1", "blue-1-crown")))
        screen.until(lambda: screen.state.programme == ("red-1", "blue-1-crown"))
        assert screen.taps == taps
