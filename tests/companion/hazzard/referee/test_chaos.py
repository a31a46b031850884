"""Whatever lies on the table and whatever is pressed, the referee proposes only what the rules allow."""

import random

import pytest

from companion.core.game import Button
from companion.hazzard import HAZZARD
from tests.support.hazzard.boards import random_record
from tests.support.hazzard.table import RED, WHITE, Table, card, die


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(8))
def test_nothing_breaks_the_referee(seed, caplog):
    rng = random.Random(seed)
    t = Table(random_record(rng, races=9, devices=["blue"] * (seed % 2), any_effect=seed % 4 > 1))
    t.dice.extend(rng.randint(1, 6) for _ in range(5000))
    board, session = t.state.board, t.session

    def nudge():
        piece = rng.choice(["police", t.state.turn or "red", rng.choice(list(t.places))])
        near = board.patrol(t.places.get(piece) or board.start, rng.randint(1, 6))
        t.move(rng.choice((0.6, 1.2, 4)), **{piece: rng.choice([*near, None])})

    def hide():
        t.hidden = set(rng.sample(list(t.places), rng.choice((0, 0, 1))))

    def answer():
        if t.verdict and t.verdict.choices and not session.view.held:
            session.choose(rng.choice(t.verdict.choices))
            assert session.view.refusal is None

    def throw():
        values = [rng.choice((*range(1, 7), None)) for _ in range(rng.choice((0, 1, 2, 2, 2, 2, 3)))]
        t.lying = tuple(die(value, (rng.uniform(0, 900), 0), rng.choice((WHITE, RED))) for value in values)
        t.wait(rng.choice((0.4, 1)))

    def draw():
        t.drawn = card(rng.choice((None, "forward 2", "swap", "goto nowhere")), rng.uniform(0, 500))

    def settle():
        for guess in session.view.guesses[-1:]:
            session.settle(guess, rng.choice((None, *guess.others)))

    happenings = [
        *[throw] * 2,
        draw,
        settle,
        lambda: t.show(None, rng.choice((0.4, 6))),
        *[nudge] * 4,
        *[lambda: t.move(**t.state.pieces)] * 3,
        hide,
        answer,
        lambda: session.press(Button.ROLL),
        lambda: session.act(rng.choice([*HAZZARD.choices(t.state), "roll 9 9"])),
        lambda: session.act(rng.choice(["correct money red 5", "correct police s9", "flip"])),
        lambda: rng.choice((session.undo, session.redo, session.play_own_seat))(),
    ]
    for _ in range(200):
        rng.choice(happenings)()
    assert not caplog.records
    assert len(t.actions) > 5
