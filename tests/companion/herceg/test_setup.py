import random
from collections import Counter

import pytest

from companion.core.game import Malformed
from companion.herceg import HERCEG
from companion.herceg.cards import DEFAULT_ROW
from companion.herceg.variants import VARIANTS, record_for
from tests.support.herceg.games import record, row


@pytest.mark.parametrize(
    ("faulty", "cause"),
    [
        (record(players=()), "one to five"),
        (record(players="ABCDEF"), "one to five"),
        (record(players=("Anna", " ")), "Player 2"),
        (record(start=". C> . U> . K> . P> . ."), "seven other"),
        (record(start=". . C< . U> . K> . P> . ."), "faces the finish"),
        (record(start=". . C> . U> . P> . K> . ."), "ahead"),
        (record(start=". . C> . C> . K> . P> . ."), "exactly once"),
        (record(start="dragon . C> . U> M> K> . P> . ."), "one guest"),
        (record(start="pit! . C> . U> . K> . P> . ."), "resting"),
        (record(start="pit pit C> . U> . K> . P> . ."), "once at most"),
        (record(length=9), "10 cards, or 8"),
        (record(tricks="sometimes"), "true or false"),
        (record(colours={"red": "cook", "blue": "cook", "green": "knight"}), "one each"),
        (record(deck={"red-9": 1}), "not a programme card"),
        (record(deck={"red-1": -1}), "from 0"),
        (record(house={"dragon": "flies"}), "steps-then-eats"),
    ],
)
def test_a_faulty_setup_names_its_cause(faulty, cause):
    with pytest.raises(Malformed) as caught:
        HERCEG.start(faulty)
    assert cause in str(caught.value.phrase)


def test_only_the_players_are_needed():
    assert HERCEG.start({"players": ["Anna"]}).row == DEFAULT_ROW


def test_case_stray_spaces_and_unknown_keys_change_nothing():
    untidy = {
        " Players": [" Anna ", "Bence"],
        "SETUP": {"Row ": "  ".join(DEFAULT_ROW).upper(), "Length": 8.0, "Tricks": True, "mood": 1},
        "House": {"TRICKS": " In-Programme "},
    }
    assert HERCEG.start(untidy) == HERCEG.start(
        record(length=8, tricks=True, house={"tricks": "in-programme"})
    )


def test_any_json_is_a_game_or_malformed():
    rng, outcomes = random.Random(0), Counter()
    odd = [
        None,
        True,
        0,
        8,
        1e400,
        float("nan"),
        10**30,
        "",
        "²",
        "٨",
        "x" * 99,
        [],
        [[]],
        ["route"],
        {},
        {"red": []},
        {"red-1": 2},
    ]
    for _ in range(1500):
        spoilt = record(
            deck={"red-1": 1},
            colours={"red": "knight", "blue": "cook", "green": "courtier"},
            length=8,
            easers=True,
            house={"dragon": "eats"},
        )
        table = rng.choice(
            [
                spoilt,
                spoilt["house"],
                *[spoilt["setup"]] * 2,
                spoilt["setup"]["deck"],
                spoilt["setup"]["colours"],
            ]
        )
        table[rng.choice(list(table))] = rng.choice(odd)
        try:
            outcomes[bool(HERCEG.choices(HERCEG.start(spoilt)))] += 1
        except Malformed:
            outcomes["refused"] += 1
    assert set(outcomes) == {True, "refused"}


def test_each_variant_changes_the_game_in_its_own_way():
    setups = {
        HERCEG.start(record_for(["Anna"], keys, DEFAULT_ROW)).setup
        for keys in [(), *((v.key,) for v in VARIANTS)]
    }
    assert len(setups) == len(VARIANTS) + 1


def test_the_guest_takes_the_middle_route():
    chosen = {"merlin", "pit", "clown", "trampoline"}
    assert HERCEG.start(record_for(["Anna"], chosen, DEFAULT_ROW)).row == row(
        ". clown C> pit U> M> K> trampoline P> . ."
    )
