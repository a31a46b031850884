"""The steps that put the table back from a lost game to an earlier state of its last round.

The two states are compared: the extra programme cards go back to the players, the others are turned as they
lay, and `repairs.repair` gives the moves for the row.
"""

from collections.abc import Iterator
from dataclasses import replace

from companion.core.phrases import say, say_n
from companion.core.steps import TableStep
from companion.herceg.cards import FACE_DOWN
from companion.herceg.checks import cards_down, programme_at_most, row_shows
from companion.herceg.repairs import repair
from companion.herceg.state import State
from companion.herceg.tasks import CardEdit, Gesture, TableTask


def steps_back(lost: State, earlier: State) -> list[TableStep]:
    title = say("Let's try again")
    return [replace(step, title=title, waits=step.is_done is not None) for step in _steps(lost, earlier)]


def _steps(lost: State, earlier: State) -> Iterator[TableStep]:
    table, wanted = replace(TableTask.of(lost), due=None), TableTask.of(earlier)
    kept = len(earlier.programme)
    if extra := max(len(lost.programme) - kept, 0):
        table = table.doing(CardEdit(Gesture.CLEAR, kept))
        text = say_n(
            "Give the last card back to whoever laid it.",
            "Give the last {n} cards back to those who laid them.",
            extra,
        )
        yield TableStep(text, table, is_done=programme_at_most(kept), skip_if_done=True)
        table = table.done()
        text = say("Put the cards you drew last back, until you hold {count}.", count=earlier.hand_size)
        yield TableStep(text, table, essential=True)
    to_turn = [
        place
        for place, (card, right) in enumerate(zip(table.cards, wanted.cards, strict=False))
        if card != right
    ]
    if to_turn:
        table = table.doing(*(CardEdit(Gesture.SHOW, place, card=wanted.cards[place]) for place in to_turn))
        down = wanted.cards.count(FACE_DOWN)
        text = say("Turn the programme cards so that they lie like this.")
        yield TableStep(text, table, is_done=cards_down(range(down, down + 1)), skip_if_done=True)
        table = table.done()
    for fix in repair(lost.row, earlier.row):
        table = table.done().doing(*fix.edits)
        yield TableStep(fix.phrase, table, is_done=row_shows(table.done().row), skip_if_done=True)
