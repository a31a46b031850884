"""A game that rests on a guess, and the steps that have gone by."""

from companion.core.verdicts import Verdict
from companion.session.view import FRESH_ACTIONS
from tests.support.screen.playing import ORDER, act, begin, hazzard, herceg


def guess(screen, *actions):
    """As the referee takes actions that it has not seen."""
    screen.device.session._carry_out(Verdict(actions=actions, guessed=(True,) * len(actions)))
    screen.frame()


def tour_guesses(start):
    with start() as screen:
        begin(screen, hazzard(), *ORDER)
        screen.read_steps()
        guess(screen, "roll 1 2")
        yield "die", screen
        screen.page.shows_camera = True
        yield "die-with-pinned-camera", screen
        screen.page.shows_camera = False
        screen.tap("guess-right")
        guess(screen, screen.device.view.game.choices(screen.state)[0])
        yield "police", screen
        for _ in range(FRESH_ACTIONS + 2):
            act(screen, screen.device.view.game.choices(screen.state)[0])
        yield "older", screen
        screen.tap("guess")
        yield "answers", screen
        screen.tap("back", "menu", "steps")
        yield "last-steps", screen
        screen.tap("back")
        begin(screen, herceg("short"))
        guess(screen, "play red-turn")
        yield "unseen-card", screen
        screen.tap("guess-right")
        act(screen, "play black-1", *["play red-turn"] * 6, "resolve")
        guess(screen, "resolve cook")
        yield "black-card", screen
