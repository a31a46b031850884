"""Whole games with no camera, from the home page to the result, by touches alone."""

import random

import pytest

from companion.hazzard import HAZZARD
from companion.herceg import HERCEG
from tests.support.screen.harness import LARGE, running
from tests.support.screen.inspection import flaws
from tests.support.screen.playing import HOSTILE, seeded_die, tap_space, touch_hazzard, touch_herceg

pytestmark = pytest.mark.slow


def add_players(screen, *names):
    for name in names:
        screen.tap("new-name")
        screen.type(name)
        screen.tap("done")


def saved_record(screen):
    (game,) = screen.device.store.games()
    assert game.is_over
    return game.record


def test_herceg_with_every_kind_of_extra_is_won(screen):
    screen.tap("new-game", "herceg")
    add_players(screen, "Őz", "Ζωή", "Al")
    screen.tap(
        "extras", "mix", "short", "tricks", "easers", "group-harder", "aggravators", "group-guest", "merlin"
    )
    screen.tap("group-route", "pit", "trampoline", "clown", "group-house", "house-guest-gap", "done", "start")
    assert screen.state.setup.players == ("Őz", "Ζωή", "Al")
    whims = iter(("extra-route", "invisible", "split-programme", "fewer-routes", "advice", "prince-first"))
    tricks = ["trick-routes", "trick-turn", "trick-prince"]
    chance, cards = random.Random(1), list(screen.state.setup.card_counts)
    while (state := screen.state).expects:
        if state.expects == "whim":
            action = f"whim {next(whims)}"
        elif state.expects == "play" and state.tricks_left and state.round == 2:
            action = f"play {tricks[state.seat]}"
        elif len(choices := HERCEG.choices(state)) == 1:
            (action,) = choices
        else:
            action = HERCEG.advise(state, [*chance.sample(cards, 4), "red-turn", "black-turn"]).best
        taps = screen.taps
        touch_herceg(screen, action)
        assert screen.device.view.move.action == action
        assert screen.taps - taps <= 3 or state.trick in ("trick-routes", "trick-turn")
    verbs = {action.split()[0] for action in saved_record(screen).actions}
    assert verbs == {"whim", "put", "take", "play", "resolve", "arrange", "flip"}
    assert screen.says("You won!")
    assert screen.says("The prince reaches the castle")


def test_a_hazzard_race_with_house_rules_and_one_more(tmp_path):
    with running(tmp_path, die=seeded_die(3), size=LARGE) as screen:
        screen.tap("new-game", "hazzard")
        add_players(screen, HOSTILE, "Bo")
        screen.tap("piece-1", "extras", "tow-occupant", "police-move-may", "bank-pays-20", "done", "start")
        assert str(screen.find("board").tag) == "Sample board"
        chance = random.Random(3)
        while (state := screen.state).expects:
            if state.expects == "police":
                screen.read_steps()
            action, taps = chance.choice(HAZZARD.choices(state)), screen.taps
            if state.expects == "police" and action != "police stay" and chance.random() < 0.5:
                tap_space(screen, action.split()[1])
            else:
                touch_hazzard(screen, action)
            assert state.expects in ("throw", "roll") or screen.device.view.move.action == action
            assert screen.taps - taps == 1 or state.expects == "card"
            for driver in screen.state.drivers if screen.state.expects else ():
                assert screen.find(f"money-{driver.colour}").text == f"${driver.money}"
        screen.read_steps()
        assert screen.has("podium")
        assert not flaws(screen)
        first = screen.state.finished
        screen.tap("flip")
        assert (screen.state.race, screen.state.order) == (2, first)
        screen.tap("menu", "moon", "stop")
        assert [driver.points for driver in map(screen.state.driver, first)] == [18, 14]
        record = saved_record(screen)
        assert record.setup["house"] == {"tow": "occupant", "police-move": "may", "bank-pays": 20}
        assert record.setup["players"] == [
            {"name": HOSTILE, "colour": "red"},
            {"name": "Bo", "colour": "yellow"},
        ]


def test_a_tally_with_real_dice(screen):
    screen.device.change_settings(real_dice=True)
    screen.tap("new-game", "hazzard-tally")
    add_players(screen, "A", "B", "C")
    screen.tap("start", "type-dice", "car-6", "type-dice", "car-2", "type-dice", "car-4")
    screen.tap("driver-red", "tow", "yellow", "driver-blue", "siren", "next", "driver-yellow", "again")
    screen.press("roll")
    screen.read_steps()
    assert (screen.find("turn").text, screen.state.dice) == ("C", (0, 0))
    screen.tap("driver-red", "money", "amount-25", "after", "driver-red", "bank")
    screen.tap("driver-yellow", "players", "blue", "amount-10", "driver-yellow", "hourglass", "amount-2")
    screen.read_steps()
    assert [screen.find(f"money-{car}").text for car in ("red", "blue", "yellow")] == ["$30", "$35", "$25"]
    screen.tap("driver-blue", "flag", "menu", "moon", "red")
    assert saved_record(screen).actions == (
        *("throw 6", "throw 2", "throw 4", "tow red yellow", "fine blue", "next", "again", "next"),
        *("pay red 25", "broke after", "bank red", "give yellow blue 10", "miss yellow 2"),
        *("finish blue", "stop red, yellow"),
    )
    assert screen.read_steps()[-1] == "B wins!"
