import threading

from companion.herceg import HERCEG
from companion.herceg.cards import DEFAULT_ROW, FACE_DOWN
from kivy_ui.herceg.replay import BEAT, LEAD_IN, REST
from tests.support.screen.playing import act, begin, herceg, tap_card, tap_row


def row_shown(screen):
    return tuple(pose.card for pose in sorted(screen.find("row").still.poses, key=lambda pose: pose.place))


def test_the_row_gives_nothing_away_while_cards_are_laid(screen):
    begin(screen, herceg(), "play red-3-crown", "play green-turn-2")
    for _ in range(12):
        screen.wait(0.4)
        assert row_shown(screen) == DEFAULT_ROW
    assert screen.find("programme").cards == ["red-3-crown", "green-turn-2"]


def test_an_invisible_programme_shows_only_its_newest_card(screen):
    begin(screen, herceg("invisible"), "play red-1", "play green-2", "play blue-3")
    assert screen.find("programme").cards == [FACE_DOWN, FACE_DOWN, "blue-3"]
    assert not screen.says("Green")


def test_the_card_that_is_due_is_shown_as_turn_then_run_then_the_prince(screen):
    begin(screen, herceg("short"), "play red-turn-1-crown", *["play red-turn"] * 7)
    screen.wait(LEAD_IN + REST - 0.01)
    seen = []
    for seconds in BEAT, BEAT, REST + BEAT, BEAT:
        screen.wait(seconds)
        seen.append(" ".join(row_shown(screen)[5:9]))
    assert seen == [
        "route knight< route prince>",
        "knight< route route prince>",
        "knight< route route prince<",
        "knight< route prince< route",
    ]
    assert screen.state.resolved == 0


def test_the_device_draws_the_whims(screen):
    begin(screen, herceg("easers"))
    screen.tap("roll")
    (whim,) = screen.state.whims
    assert screen.has(whim)


def test_the_row_is_corrected_by_touch(screen):
    begin(screen, herceg())
    screen.tap("menu", "pencil")
    tap_row(screen, 2)
    assert not screen.has("tool-trash")
    screen.tap("tool-back", "tool-turn", "dragon")
    tap_row(screen, 0)
    screen.tap("tool-trash", "done")
    assert screen.state.row[:4] == ("cook<", "dragon", "route", "route")
    assert row_shown(screen) == screen.state.row


def test_a_third_route_cannot_be_moved(screen):
    begin(screen, herceg("tricks"), "play trick-routes")
    for place in 0, 10, 0, 10:
        tap_row(screen, place)
    assert row_shown(screen)[0] == "cook>"
    tap_row(screen, 1)
    tap_row(screen, 10)
    assert row_shown(screen) == DEFAULT_ROW


def test_a_hint_is_worked_out_off_the_ui_thread_and_marks_the_game(screen, monkeypatch):
    threads, advise = [], HERCEG.advise
    monkeypatch.setattr(
        HERCEG, "advise", lambda *asked: threads.append(threading.current_thread()) or advise(*asked)
    )
    begin(screen, herceg(players=("Anna", "Bence")))
    screen.tap("hint")
    assert screen.says("forbid advice")
    assert not screen.device.view.hinted
    for card in "green-turn-3", "green-1":
        screen.tap("add")
        tap_card(screen, card)
    screen.finish_work()
    assert screen.page.advice.best == "play green-1"
    assert screen.says("would run off")
    assert threads
    assert threading.main_thread() not in threads
    screen.tap("play green-1")
    assert screen.state.programme == ("green-1",)
    assert screen.device.view.hinted
    screen.tap("hint")
    assert not screen.has("play green-turn-3"), "Anna's hand is not shown to Bence"
    screen.tap("back")
    act(screen, "play red-turn")
    screen.tap("hint")
    assert screen.has("play green-turn-3")
    assert not screen.has("play green-1")


def test_gentle_mode_lets_a_fatal_card_be_taken_back(screen):
    begin(screen, herceg("gentle"))
    tap_card(screen, "green-turn-3")
    screen.finish_work()
    assert screen.says("would run off")
    screen.tap("take-back")
    assert screen.state.programme == ()
    assert not screen.says("would run off")


def test_a_loss_says_why_and_shows_what_would_have_saved_it(screen):
    begin(screen, herceg("short"), "play green-turn-3", *["play red-turn"] * 7)
    screen.tap("done")
    assert screen.says("The cook ran off the track")
    screen.tap("why")
    screen.finish_work()
    assert screen.says("at card 1")
    assert screen.find("row").marks
    screen.tap("switch")
    assert row_shown(screen) == screen.page.finding.saved_row


def test_the_rules_open_at_what_is_in_play_and_mark_our_rulings(screen):
    begin(screen, herceg("tricks"), "play trick-turn")
    screen.tap("menu", "book")
    assert screen.page.chapter.key == "tricks"
    while not screen.says("Our ruling"):
        screen.tap("rules-down")


def test_a_picker_closes_when_a_button_moves_the_game_on(screen):
    begin(screen, herceg(), "play red-1")
    game = screen.page
    screen.tap("suit-blue")
    screen.press("undo")
    assert screen.page is game
