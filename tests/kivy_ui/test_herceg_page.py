import threading

import pytest

from companion.herceg import HERCEG
from companion.herceg.cards import DEFAULT_ROW, FACE_DOWN
from companion.herceg.ladder import LADDER, level_of
from companion.herceg.variants import variants_of
from kivy_ui.herceg import hints
from kivy_ui.herceg.faces import UNSEEN
from kivy_ui.herceg.pictures import BEAT, LEAD_IN
from tests.support.herceg.table import reading
from tests.support.screen.playing import QUIET_ROUND, act, begin, herceg, tap_card, tap_programme, tap_row
from tests.support.screen.scenes.camera import look

pytestmark = pytest.mark.slow


def row_shown(screen):
    return tuple(pose.card for pose in sorted(screen.find("row").line.cards, key=lambda pose: pose.place))


def programme_shown(screen):
    return [pose.card for pose in screen.find("programme").line.cards]


def begin_laying(screen, setup, *actions):
    begin(screen, setup)
    screen.read_steps()
    act(screen, *actions)


def test_the_row_gives_nothing_away_while_cards_are_laid(screen):
    begin(screen, herceg(), "play red-3-crown", "play green-turn-2")
    for _ in range(12):
        screen.wait(0.4)
        assert row_shown(screen) == DEFAULT_ROW
    assert programme_shown(screen) == ["red-3-crown", "green-turn-2"]


def test_an_invisible_programme_shows_only_its_newest_card(screen):
    begin_laying(screen, herceg("invisible"), "play red-1", "play green-2", "play blue-3")
    assert programme_shown(screen) == [FACE_DOWN, FACE_DOWN, "blue-3"]
    assert not screen.says("Green")


def test_a_card_is_acted_out_one_step_at_a_time_and_passes_with_no_touch(screen):
    begin(screen, herceg("short"), "play red-turn-1-crown", *["play red-turn"] * 7)
    assert [(mark.source, mark.target, mark.turn) for mark in screen.find("row").marks] == [(6, 5, True)]
    seen = []
    for seconds in LEAD_IN + BEAT - 0.01, BEAT:
        screen.wait(seconds)
        seen.append(" ".join(row_shown(screen)[5:7]))
    assert seen == ["route knight<", "knight< route"]
    assert screen.read_steps() == [
        "The knight turns round and runs 1 step.",
        "A crown! The prince turns round and runs 1 step.",
        "Turn card 1 face down.",
    ]
    assert row_shown(screen) == HERCEG.apply(screen.state, "resolve").state.row
    assert screen.taps == screen.state.resolved == 0


def test_the_next_card_cannot_be_ticked_off_under_a_black_cards_steps(screen):
    begin(screen, herceg("short"), "play black-2", *["play red-turn"] * 7)
    screen.tap("resolve cook")
    assert screen.says("The cook runs 2 steps.")
    assert not screen.has("done")
    screen.tap("next", "next", "done")
    assert screen.state.resolved == 2


def test_the_device_draws_the_whims(screen):
    begin_laying(screen, herceg("easers"))
    screen.tap("roll")
    (whim,) = screen.state.whims
    assert programme_shown(screen) == [f"whim-{whim}"]
    screen.read_steps()
    assert screen.find("table").whims == (whim,)


def test_a_card_is_renamed_and_later_cards_stay(screen):
    begin(screen, herceg(), "play red-1", "play blue-2", "play green-1")
    tap_programme(screen, 1)
    assert screen.says("This is really…")
    screen.tap("label-blue-turn-2")
    assert screen.state.programme == ("red-1", "blue-turn-2", "green-1")


def test_a_hidden_card_cannot_be_looked_at_by_a_tap(screen):
    begin_laying(screen, herceg("invisible"), "play red-1", "play blue-2")
    tap_programme(screen, 0)
    assert not screen.says("This is really…")


def test_the_row_is_corrected_by_touch(screen):
    begin(screen, herceg())
    screen.tap("menu", "pencil")
    tap_row(screen, 2)
    assert not screen.has("tool-trash")
    screen.tap("tool-back", "tool-turn", "dragon")
    tap_row(screen, 0)
    screen.tap("tool-trash", "done")
    assert screen.state.row[:4] == ("cook<", "dragon", "route", "route")
    screen.read_steps()
    assert row_shown(screen) == screen.state.row


def test_a_third_route_cannot_be_moved(screen):
    begin_laying(screen, herceg("tricks"), "play trick-routes")
    for place in 0, 10, 0, 10:
        tap_row(screen, place)
    assert row_shown(screen)[0] == "cook>"
    tap_row(screen, 1)
    tap_row(screen, 10)
    assert row_shown(screen) == DEFAULT_ROW


def test_a_hint_is_worked_out_off_the_ui_thread_and_marks_the_game(screen, monkeypatch):
    threads, find = [], hints.hints
    monkeypatch.setattr(
        hints, "hints", lambda *asked: threads.append(threading.current_thread()) or find(*asked)
    )
    begin(screen, herceg(players=("Anna", "Bence")))
    screen.tap("hint")
    assert screen.says("must look away")
    assert not screen.device.view.hinted
    for card in "green-turn-3", "green-1":
        screen.tap("add")
        tap_card(screen, card)
    screen.finish_work()
    assert screen.page.selected.action == "play green-1"
    assert threads
    assert threading.main_thread() not in threads
    screen.tap("hand-0")
    assert screen.says("The cook would run off the back.")
    screen.wait(5)
    assert min(pose.place for pose in screen.find("row").line.cards) == -1
    screen.tap("hand-1", "take")
    assert screen.state.programme == ("green-1",)
    assert screen.device.view.hinted
    screen.tap("hint")
    assert not screen.has("hand-0"), "Anna's hand is not shown to Bence"
    screen.tap("back")
    act(screen, "play red-turn")
    screen.tap("hint")
    screen.finish_work()
    assert [hint.action for hint in screen.page.found] == ["play green-turn-3"]
    screen.tap("trash")
    assert not screen.has("hand-0")


def test_a_peek_draws_where_the_runners_would_end_up_and_marks_the_game(screen):
    begin(screen, herceg(), "play red-3")
    screen.tap("menu", "peek")
    screen.finish_work()
    assert screen.find("then").task.row.index("knight>") == 9
    assert screen.says("The knight is in front")
    assert screen.device.view.hinted


def test_gentle_mode_warns_the_child_who_laid_the_card(screen):
    begin_laying(screen, herceg("gentle", players=("Anna", "Bence")))
    tap_card(screen, "green-turn-3")
    screen.wait(60)
    assert screen.says("would run off")
    assert screen.find("turn").text == "Anna"
    screen.tap("take-back")
    assert screen.state.programme == ()
    screen.read_steps()
    tap_card(screen, "green-turn-3")
    screen.tap("keep")
    assert screen.find("turn").text == "Bence"


def test_a_fallen_runner_is_seen_to_fall_and_the_family_tries_again(screen):
    begin(screen, herceg("short"), "play red-1", "play green-turn-3", *["play red-turn"] * 6)
    screen.tap("done", "done")
    screen.wait(5)
    assert screen.says("The cook ran off the track")
    assert [pose.card for pose in screen.find("row").line.cards if pose.tilt] == ["cook<"]
    screen.tap("why")
    screen.finish_work()
    assert screen.says("Card 2 went wrong.")
    screen.tap("try-again")
    assert (screen.state.programme, screen.state.result) == (("red-1",), None)
    *back, onward = screen.read_steps()
    assert back[0] == "Give the last 7 cards back to those who laid them."
    assert "Turn and move the cook 2 cards towards the deck." in back
    assert "lay a card" in onward
    assert screen.device.view.hinted


def test_a_win_earns_stars_and_leads_up_the_ladder(screen):
    begin(screen, herceg(*LADDER[0].variants), *((*QUIET_ROUND, "flip") * 4)[:-1])
    screen.read_steps()
    screen.wait(5)
    line = screen.find("row").line
    assert (line.winner.card, line.winner.place) == ("prince>", len(screen.state.row))
    assert [(pose.place, pose.card) for pose in line.cards] == list(enumerate(screen.state.row))
    assert screen.find("stars").stars == 3
    screen.tap("next-level")
    assert level_of(variants_of(screen.state.setup)) is LADDER[1]
    screen.tap("back", "home", "new-game", "herceg", "player-Anna", "extras")
    screen.finish_work()
    assert [screen.find(f"level-{level.key}").stars for level in LADDER[:2]] == [3, 0]
    screen.tap("level-dragon", "start")
    assert "dragon" in screen.state.row


def test_the_rules_open_at_what_is_in_play_and_mark_our_rulings(screen):
    begin(screen, herceg("tricks"), "play trick-turn")
    screen.tap("menu", "book")
    assert screen.page.topic.key == "tricks"
    while not screen.says("Our ruling"):
        screen.tap("rules-down")


def test_a_picker_closes_when_a_button_moves_the_game_on(screen):
    begin(screen, herceg(), "play red-1")
    game = screen.page
    screen.tap("suit-blue")
    screen.press("undo")
    assert screen.page is game


def test_a_card_that_the_camera_missed_is_a_question_mark_until_it_is_tapped_in(screen):
    begin_laying(screen, herceg("invisible"))
    look(screen, reading(DEFAULT_ROW))
    look(screen, reading(DEFAULT_ROW, [FACE_DOWN, "blue-1"]))
    assert programme_shown(screen) == [UNSEEN, "blue-1"]
    assert not screen.has("hint")
    tap_programme(screen, 0)
    screen.tap("red-2")
    assert screen.state.programme == ("red-2", "blue-1")
    assert screen.has("hint")


def test_a_warning_that_another_name_would_explain_leads_to_mending_the_kit(screen, monkeypatch):
    asked = []
    monkeypatch.setattr(
        "kivy_ui.herceg.guide.correcting.confirm_renaming", lambda *names: asked.append(names)
    )
    cards = ["red-2", *["green-turn"] * 7]
    begin(screen, herceg("short"))
    for laid in 0, 1, 8:
        look(screen, reading(DEFAULT_ROW, cards[:laid]))
    look(screen, reading(". . C> . K< U> . . P> . .", cards, down=1))
    screen.tap("choice-1")
    assert screen.state.programme[0] == "red-turn-2"
    assert asked == [("red-2", "red-turn-2")]
