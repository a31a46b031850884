import random

import pytest

from companion.core.verdicts import Mark
from companion.herceg.repairs import repair
from companion.herceg.row import moved, turned, without
from tests.support.herceg.games import row


@pytest.mark.parametrize(
    ("table", "right", "expected"),
    [
        ("P> . . K>", ". . P> K>", ["Move the prince 2 cards towards the deck."]),
        (". P>", "P> .", ["Move the prince 1 card away from the deck."]),
        ("K> . P>", ". K< P>", ["Turn and move the knight 1 card towards the deck."]),
        ("pit K> P>", "pit! K> P>", ["Turn the pit over."]),
        ("K> dragon . P>", "K> dragon P>", ["Take card 3 out of the row."]),
        ("K> pit P>", "K> . P>", ["Take the pit out of the row.", "Put a route into the row as card 2."]),
        ("K> P>", "K> P>", []),
    ],
)
def test_the_shortest_repair_in_words(table, right, expected):
    assert [str(fix.phrase) for fix in repair(row(table), row(right))] == expected


def test_of_two_swapped_runners_the_suspect_is_moved():
    for suspect, mark in (("knight", Mark("knight>", 0, 1)), ("prince", Mark("prince>", 1, 0))):
        assert [fix.mark for fix in repair(row("K> P>"), row("P> K>"), [suspect])] == [mark]


@pytest.mark.parametrize("seed", range(100))
def test_doing_the_first_fix_again_and_again_mends_any_row(seed):
    rng, right = random.Random(seed), row(". pit C> . U< M> K> star P> . .")
    table = turned(tuple(rng.sample((*right, "clown", "route"), rng.randint(6, 12))), 2)
    for remaining in range(len(repair(table, right)), 0, -1):
        fixes = repair(table, right)
        assert len(fixes) <= remaining
        if not fixes:
            break
        mark = fixes[0].mark
        if mark.source is None:
            table = (*table[: mark.target], mark.piece, *table[mark.target :])
        elif mark.target is None and not mark.turn:
            table = without(table, mark.source)
        else:
            table = turned(table, mark.source) if mark.turn else table
            table = table if mark.target is None else moved(table, mark.source, mark.target)
    assert table == right
