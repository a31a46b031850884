"""The whole spine: a recording for a camera, the real reader and referee, mock pins and the real window."""

from itertools import combinations

import numpy as np
import pytest

from companion.core.verdicts import Status
from companion.kits import Kit
from hardware.dice import FACES
from hardware.pins import Pins
from tests.support.screen.inspection import flaws
from tests.support.screen.playing import QUIET_ROUND, begin, herceg
from tests.support.screen.sample_table import watched_table

pytestmark = pytest.mark.slow

PINS = Pins()


def lit(screen, pin):
    return bool(screen.pins.pin(pin).state)


def led_dice(screen):
    faces = (
        tuple(g for g, pin in enumerate(die) if lit(screen, pin)) for die in (PINS.first_die, PINS.second_die)
    )
    return tuple(FACES.index(face) if face in FACES else None for face in faces)


def test_the_roll_pin_puts_the_same_dice_on_the_screen_and_the_leds(tmp_path):
    with watched_table(tmp_path, "hazzard", lockstep=False, die=iter((1, 3)).__next__) as (table, screen):
        record = table.recording.record
        begin(screen, record.setup, *record.actions)
        table.show(0, until=table.judged(Status.FINE))
        screen.press("roll")
        screen.until(lambda: screen.state.expects == "police")
        screen.wait(1)
        assert screen.find("dice").pips == (1, 3)
        screen.until(lambda: led_dice(screen) == (1, 3))
        table.show(6, until=lambda: screen.state.expects == "roll")
        board = screen.find("board")
        screen.until(lambda: board.pieces.scene.pieces["police"] == "s15")
        screen.finish_work()
        assert board.layout.photograph is not None
        assert board.tag is None


def test_the_flip_pin_starts_the_next_round(tmp_path):
    with watched_table(tmp_path, "herceg") as (table, screen):
        begin(screen, herceg("short"), *QUIET_ROUND)
        table.show(0, until=lambda: screen.device.frame and screen.device.frame.reading)
        assert screen.has("round-1")
        screen.press("flip")
        screen.until(lambda: screen.has("round-2"))
        assert led_dice(screen) == (2, 0)


def test_a_wrong_table_brings_the_warning_and_the_red_led_until_it_is_mended(tmp_path):
    with watched_table(tmp_path, "herceg") as (table, screen):
        begin(screen, table.recording.record.setup)
        table.show(0, until=table.judged(Status.FINE))
        table.show(10, until=lambda: screen.state.expects == "resolve")
        table.show(14, until=lambda: screen.state.resolved == 2)
        assert not lit(screen, PINS.mistake)
        table.show(16, until=table.judged(Status.MISTAKE))
        assert lit(screen, PINS.mistake)
        assert not lit(screen, PINS.fine)
        assert "wrong runner" in screen.find("reason").text
        assert "Move the courtier" in screen.find("headline").text
        assert screen.says("The table is right")
        row = screen.find("row")
        assert [row.line.cards[mark.source].card for mark in row.marks] == ["courtier>"]
        assert not flaws(screen)
        table.show(23, until=table.judged(Status.FINE))
        assert not lit(screen, PINS.mistake)
        assert not screen.find("table").marks
        screen.tap("menu", "camera")
        assert screen.says("I can see everything clearly.")
        assert len(screen.find("camera-view").overlays) > 2 * len(screen.state.row)


def test_the_table_is_right_records_a_correction(tmp_path):
    with watched_table(tmp_path, "herceg") as (table, screen):
        laid = "blue-1 blue-1 red-1-crown green-turn-1 red-turn-2 green-turn-1-crown red-turn-1 red-turn"
        cards = [*laid.split(), "blue-turn-1-crown", "red-2"]
        begin(screen, table.recording.record.setup, *(f"play {card}" for card in cards), "resolve", "resolve")
        table.show(14, until=table.judged(Status.FINE))
        table.show(16, until=table.judged(Status.MISTAKE))
        lying = tuple(pose.card for pose in screen.find("row").line.cards)
        screen.tap("choice-0")
        assert screen.device.view.move.action == f"correct {' '.join(lying)}"


def test_a_hand_is_shown_to_the_camera_and_is_not_taken_for_the_programme(tmp_path):
    with watched_table(tmp_path, "herceg") as (table, screen):
        begin(screen, table.recording.record.setup)
        table.show(0, until=table.judged(Status.FINE))
        screen.tap("hint", "show")
        empty = screen.device.frame.picture
        table.show(6, until=lambda: screen.device.frame.still and screen.device.frame.picture is not empty)
        screen.tap("camera")
        screen.finish_work()
        # The picture has five cards, two of them alike, and a hand holds any four.
        shown = "blue-1", "blue-1", "red-1-crown", "green-turn-1", "red-turn-2"
        hands = [{f"play {card}" for card in hand} for hand in combinations(shown, 4)]
        assert {hint.action for hint in screen.page.found} in hands
        assert screen.state.programme == ()


def test_the_row_is_drawn_with_the_owners_own_cards(tmp_path):
    with watched_table(tmp_path, "herceg") as (table, screen):
        with screen.held_still():
            begin(screen, table.recording.record.setup)
            screen.finish_work()
            owned = np.asarray(screen.shot(), float)
            screen.page.kit = None
            drawn = np.asarray(screen.shot(), float)
        x, y = map(round, screen.find("row").card_box(8).centre)
        assert np.abs(owned - drawn)[470 - y : 490 - y, x - 10 : x + 10].mean() > 10


def test_a_card_that_the_kit_lacks_is_taught_from_the_game_screen(tmp_path):
    card = "red-turn-2"
    with watched_table(tmp_path, "herceg") as (table, screen):
        whole = screen.device.kit_store.chosen("herceg")
        Kit.write(whole.folder, whole.kind, whole.name, whole.setup, whole.learnt.without(card))
        begin(screen, table.recording.record.setup)
        game = screen.page
        table.show(0, until=table.judged(Status.FINE))
        table.show(6, until=table.judged(Status.QUESTION))
        assert screen.says("Teach me this card")
        assert not flaws(screen)
        screen.tap("teach")
        screen.until(lambda: screen.has(f"label-{card}"))
        screen.tap(f"label-{card}")
        screen.finish_work()
        assert screen.page is game
        assert card in {face.label for face in Kit.open(whole.folder).learnt.each}
        screen.until(table.judged(Status.FINE))
        assert screen.state.programme == ("blue-1", "blue-1", "red-1-crown", "green-turn-1", card)
        assert not screen.has("teach")
