"""Home, and the pages that it leads to."""

import numpy as np

from companion.core.phrases import say, sentences
from companion.registry import GAMES
from hardware.cameras import MockCamera
from tests.support.screen.playing import HOSTILE, NAMES, act_until, begin, hazzard, herceg, tally


def tour_home(start):
    with start() as screen:
        yield "first", screen
        screen.tap("past-games")
        yield "no-games", screen
        screen.tap("back", "power")
        yield "switch-off", screen
        screen.tap("cancel", "settings")
        yield "settings", screen
        screen.tap("list-down")
        yield "more-settings", screen
        screen.tap("maintenance")
        yield "maintenance", screen
        screen.tap("back")
        screen.tap("back")
        screen.device.notices.set(
            "test", sentences(screen.device.camera_fault, say("You can play by touch."))
        )
        screen.frame()
        yield "notice", screen
        screen.tap("ok")
        for setup in herceg(players=NAMES), tally(), hazzard(races=2):
            begin(screen, setup)
            screen.device.session.mark_hinted()
            act_until(screen, screen.device.view.game.is_over)
        begin(screen, hazzard())
        screen.tap("home")
        yield "continue", screen
        screen.tap("past-games")
        yield "past-games", screen
        screen.tap("game-3")
        yield "points", screen
        screen.tap("replay", "moves")
        yield "replay", screen
        screen.tap("back", "back", "game-1")
        yield "result", screen
        screen.tap("trash")
        yield "delete", screen
        screen.tap("cancel", "back", "standings")
        screen.finish_work()
        yield "standings", screen


def tour_first_start(start):
    with start(language=None) as screen:
        yield "language", screen
        screen.tap("language-en")
        yield "welcome", screen
        screen.tap("back", "sample")
        yield "samples", screen


def tour_tutorials(start):
    with start() as screen:
        begin(screen, herceg(players=NAMES[:2]))
        for game in GAMES:
            screen.tap("home", "how-to-play", game, f"player-{HOSTILE}", "player-Anna", "start")
            if screen.has("first-1"):
                yield f"{game}-who-starts", screen
                screen.tap("first-1")
            while screen.has("checklist"):
                screen.wait(1)
                yield f"{game}-{screen.page.item}", screen
                screen.tap("next")
            yield f"{game}-first-rule", screen


def tour_with_camera(start):
    with start(camera=MockCamera(np.full((90, 160, 3), 128, np.uint8)).open) as screen:
        screen.until(lambda: screen.device.frame)
        yield "no-kit", screen
        screen.press("roll")
        yield "button", screen
        screen.wait(1000)
        yield "dimmed", screen


def tour_new_game(start):
    with start() as screen:
        screen.tap("new-game", "herceg")
        yield "nobody", screen
        screen.tap("new-name")
        screen.type(HOSTILE)
        for letters in "hu", "el":
            screen.tap(f"letters-{letters}")
            yield f"keyboard-{letters}", screen
        begin(screen, herceg(players=NAMES))
        screen.tap("home", "new-game")
        yield "games", screen
        screen.tap("herceg", *(f"player-{name}" for name in NAMES))
        yield "herceg-players", screen
        screen.tap("avatar-0")
        yield "avatar", screen
        screen.tap("done", "extras", "mix", "tricks")
        for group in "easier", "harder", "guest", "route", "house":
            screen.tap(f"group-{group}")
            yield f"herceg-{group}", screen
        screen.tap("done", "back", "hazzard", f"player-{HOSTILE}", "player-Anna", "device")
        yield "hazzard-players", screen
        screen.tap("extras")
        yield "hazzard-extras", screen
