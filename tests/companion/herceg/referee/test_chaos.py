"""Whatever lies on the table and whatever is pressed, the referee proposes only what the rules allow."""

import random

import pytest

from companion.core.game import Button
from companion.core.verdicts import Status
from companion.herceg import HERCEG
from companion.herceg.cards import PROGRAMME_CARDS, ROW_CARDS, TRICKS
from companion.herceg.row import moved, turned, without
from tests.support.hands import Hands
from tests.support.herceg.games import random_record
from tests.support.herceg.table import Table, reading, unsure

LABELS = (*PROGRAMME_CARDS, *TRICKS, "back", "route")


def a_table_near(state, rng):
    for _ in range(rng.choice((0, 1, 1, 2, 4))):
        if state.expects:
            state = HERCEG.apply(state, rng.choice(HERCEG.choices(state))).state
    row, programme = state.row, list(state.programme)
    for _ in range(rng.choice((0, 0, 0, 1, 1, 3))):
        place = rng.randrange(len(row))
        spoilt = (moved(row, place, rng.randrange(len(row))), turned(row, place), without(row, place))
        row = rng.choice((*spoilt, (*row, rng.choice(ROW_CARDS))))
    row = [unsure() if rng.random() < 0.02 else card for card in row]
    if rng.random() < 0.3:
        place = rng.randint(0, len(programme))
        programme[place : place + rng.choice((0, 1, 9))] = rng.choice(([], [rng.choice(LABELS)], [unsure()]))
    down = min(max(state.resolved + rng.choice((0, 0, 0, 1, 2, -1)), state.hidden.stop, 0), len(programme))
    return reading(row, programme, down, hidden=rng.choice([()] * 9 + [("row",), ("programme",)]))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(16))
def test_nothing_breaks_the_referee(seed, caplog):
    rng = random.Random(seed)
    table = Table(random_record(rng), Hands(seed) if seed % 2 else None)
    for _ in range(150):
        session = table.session
        past = [move.state for move in session.journal.moves]
        table.look(a_table_near(rng.choice(past[-3:] + past[-1:] * 5), rng), rng.choice((0.2, 1.2, 1.2, 6)))
        verdict = table.verdict
        if verdict.status is Status.MISTAKE:
            assert all((verdict.text, verdict.rule, verdict.repair))
        if verdict.choices and rng.random() < 0.3:
            session.choose(rng.choice(verdict.choices))
            assert session.view.refusal is None
        elif session.view.guesses and rng.random() < 0.2:
            guess = rng.choice(session.view.guesses)
            session.settle(guess, rng.choice((None, *guess.others)))
        elif table.state.result:
            session.undo()
        elif rng.random() < 0.1:
            session.press(rng.choice(list(Button)))
        elif rng.random() < 0.15:
            session.act(rng.choice(HERCEG.choices(table.state)))
    assert not caplog.records
