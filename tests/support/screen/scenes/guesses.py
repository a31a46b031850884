"""A game that rests on a guess, and the steps that have gone by."""

from companion.core.verdicts import Verdict
from tests.support.screen.playing import ORDER, act, begin, hazzard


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
        screen.tap("guess-right")
        guess(screen, screen.device.view.game.choices(screen.state)[0])
        yield "police", screen
        screen.tap("guess")
        yield "answers", screen
        screen.tap("back")
        for _ in range(6):
            act(screen, screen.device.view.game.choices(screen.state)[0])
        yield "older", screen
        screen.tap("menu", "steps")
        yield "last-steps", screen
