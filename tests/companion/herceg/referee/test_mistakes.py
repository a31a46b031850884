"""Slips are named and mended, and pieces are guided back."""

import pytest

from companion.core.verdicts import Mark, Status
from tests.support.herceg.games import START, correct, padded, plays, quiet_round, record, row
from tests.support.herceg.table import Table, in_playback, reading, unsure

CARDS = padded("red-1-crown", "blue-1")
DONE = ". . C> . U> . . K> . P> ."
FORGOT_THE_PRINCE = ". . C> . U> . . K> P> . ."

SLIPS = [
    ("prince-forgotten", START, "red-1-crown", FORGOT_THE_PRINCE),
    ("no-crown", START, "red-1", DONE),
    ("runner-forgotten", START, "red-1-crown", ". . C> . U> . K> . . P> ."),
    ("moved-before-turning", START, "red-turn-1", ". . C> . U> . . K< P> . ."),
    ("not-turned", START, "red-turn-1", FORGOT_THE_PRINCE),
    ("wrong-runner", START, "red-1", ". . C> . . U> K> . P> . ."),
    ("wrong-way", START, "red-1", ". . C> . U> K> . . P> . ."),
    ("miscounted", START, "red-2", FORGOT_THE_PRINCE),
    ("miscounted", START, "black-1", ". . . U> C> . K> . P> . ."),
    ("out-of-order", START, "red-1", ". . C< . U> . K> . P> . ."),
    ("route-not-turned", ". . C> . U> . K> pit P> . .", "red-1", ". . C> . U> . pit K> P> . ."),
    ("merlin-forgotten", ". . C> . U> M> K> . P> . .", "blue-1", ". . C> . M< U> K> . P> . ."),
    ("clown-forgotten", ". . C> clown U> . K> . P> . .", "green-1-crown", ". . clown! C> U> . K> . . P> ."),
    ("wrong-row", START, "red-1", "U> . . C> . . K> . P> . ."),
]


@pytest.mark.parametrize(("slip", "start", "card", "wrong"), SLIPS)
def test_a_slip_is_named_within_two_seconds(slip, start, card, wrong):
    table = in_playback(padded(card), start=start)
    verdict = table.show(wrong, padded(card), down=1, seconds=2)
    assert (verdict.status, verdict.slip) == (Status.MISTAKE, slip)


def test_a_forgotten_whim_is_named():
    cards = padded("red-1")
    table = Table(record(aggravators=True, actions=["whim all-crowns", *plays(cards)]))
    table.show(START, cards)
    assert table.show(FORGOT_THE_PRINCE, cards, down=1).slip == "whim-forgotten"


def test_a_warning_gives_rule_and_repair_sounds_once_and_clears_itself():
    table = in_playback(CARDS)
    verdict = table.show(FORGOT_THE_PRINCE, CARDS, down=1)
    assert "crown" in str(verdict.rule)
    assert str(verdict.repair) == "Move the prince 1 card towards the deck."
    assert verdict.marks == (Mark("prince>", 8, 9),)
    assert table.show(". .", hidden=("row", "programme")).status is Status.MISTAKE
    assert str(table.show(". . C> . U> . . K> . . P>", CARDS, down=1).repair).endswith("away from the deck.")
    assert table.show(DONE, CARDS, down=1).status is Status.FINE
    assert (len(table.alerts), table.actions[10:]) == (1, ["resolve"])


def test_a_slip_is_judged_even_if_it_looks_like_the_start_of_the_next_card():
    cards = padded("red-1", "red-2")
    assert in_playback(cards).show(". . C> . U> . . P> K> . .", cards, down=1).slip == "miscounted"


def test_a_slip_is_not_explained_away_by_an_earlier_black_card():
    cards = padded("black-turn-crown", "green-turn-1-crown")
    table = in_playback(cards)
    table.show(START, cards, down=1)
    assert table.show(". . . C> U> . K> . . P> .", cards, down=2).slip == "not-turned"


def test_a_shadow_over_the_ends_hides_no_slip_if_every_card_is_in_view():
    table, shadow = Table(record(aggravators=True)), {"hidden": ("row", "programme")}
    table.show(START, **shadow)
    table.session.act("whim fewer-routes")
    table.show(START[2:], **shadow)
    table.show(START[2:], CARDS, **shadow)
    assert table.show(FORGOT_THE_PRINCE[2:], CARDS, down=1, **shadow).slip == "prince-forgotten"


def test_a_slip_that_was_hidden_is_named_once_it_can_be_seen():
    cards = padded("red-turn-crown")
    table, wrong = in_playback(cards), row(". . C> . U> . K< . P> . .")
    table.show([*wrong[:8], unsure(), *wrong[9:]], cards, down=1)
    assert not table.alerts
    assert table.show(wrong, cards, down=1).slip == "prince-forgotten"


def test_the_table_is_right_counts_the_card_and_records_a_correction():
    table = in_playback(CARDS)
    table.show(FORGOT_THE_PRINCE, CARDS, down=1)
    table.choose("The table is right")
    assert table.actions[10:] == ["resolve", correct(FORGOT_THE_PRINCE)]
    assert table.show(FORGOT_THE_PRINCE, CARDS, down=1).status is Status.FINE


def test_the_table_is_right_decides_the_game_on_its_last_card():
    cards = [*padded(length=8), "blue-1", "red-2"]
    table = Table(record(actions=[*[*quiet_round(), "flip"] * 3, *plays(cards), *["resolve"] * 9]))
    table.show(". . C> . . U> K> . P> . .", cards, down=9)
    table.show(". . C> . . U> . K> P> . .", cards, down=10)
    table.choose("The table is right")
    assert (table.state.result, table.state.row) == ("won", row(". . C> . . U> . K> P> . ."))


def test_flip_is_refused_while_a_mistake_stands():
    table = in_playback(CARDS)
    table.show(FORGOT_THE_PRINCE, CARDS, down=1, seconds=3)
    table.session.act("flip")
    assert "put the table right" in str(table.session.view.refusal)


def test_nothing_moves_while_cards_are_laid():
    table = Table(record())
    table.show(START, ["red-1"])
    assert table.show(FORGOT_THE_PRINCE, ["red-1"]).slip == "moved-too-early"


def test_an_unlawful_starting_row_is_a_mistake_once_a_card_is_laid():
    table, wrong = Table(record()), ". . C> . U> . P> . K> . ."
    assert table.show(wrong, seconds=20).status is Status.WAITING
    assert "ahead of the other three" in str(table.show(wrong, ["red-1"]).rule)


def test_the_dragons_meal_is_a_pause_until_a_card_is_laid():
    start = ". . C> K> U> dragon . . P> . ."
    table = in_playback(padded(), start=start)
    table.show(start, padded(), down=10)
    table.session.act("flip")
    assert table.show(start, seconds=20).status is Status.WAITING
    assert table.show(start, ["red-1"]).slip == "row-not-ready"


@pytest.mark.parametrize(
    ("cards", "programme", "slip"),
    [(". . C> star . U> . K> . P> . .", [], "wrong-route"), (START, ["red-1"], "route-forgotten")],
)
def test_the_extra_route_belongs_at_an_end(cards, programme, slip):
    table = Table(record(easers=True, actions=["whim extra-route"]))
    table.show(START)
    assert table.show(cards, programme).slip == slip


def test_a_trick_cannot_turn_the_prince():
    table = Table(record(tricks=True, actions=["play trick-turn"]))
    table.show(START)
    assert str(table.show(". . C> . U> . K> . P< . .").repair) == "Turn the prince round."


def test_an_eleventh_card_and_a_card_turned_down_out_of_order():
    table = in_playback(CARDS)
    assert table.show(START, [*CARDS, "red-1"]).slip == "too-many-cards"
    assert str(table.show(START, [CARDS[0], "back", *CARDS[2:]]).repair) == "Turn card 2 face up."


def test_a_pile_at_the_programmes_end_is_no_card_turned_down_out_of_order():
    table = in_playback(CARDS)
    assert table.show(DONE, ["back", *CARDS[1:], "back"]).slip is None


def test_a_card_carried_out_too_early_is_a_mistake():
    table = in_playback(CARDS)
    assert table.show(". . C> . . U> K> . P> . .", [CARDS[0], "back", *CARDS[2:]]).slip == "out-of-order"


def test_a_warning_about_the_programme_can_be_waved_away():
    table = in_playback(CARDS)
    table.show(START, [*CARDS, "red-1"])
    table.choose("The table is right")
    assert table.show(DONE, [*CARDS, "red-1"], down=1).status is Status.FINE


def test_pieces_moved_back_offer_an_undo():
    table = in_playback(CARDS)
    table.show(DONE, CARDS, down=1)
    assert table.show(START, CARDS).status is Status.QUESTION
    table.choose("Yes, go back")
    assert table.show(START, CARDS).status is Status.FINE
    assert (table.actions, table.alerts) == (plays(CARDS), [])


def test_a_programme_card_taken_back_can_be_replaced_without_a_touch():
    table = Table(record())
    table.show(START, ["red-1", "blue-1", "green-1"])
    assert table.show(START, ["red-1"]).status is Status.QUESTION
    table.show(START, ["red-1", "blue-3"])
    assert (table.actions, table.state.player) == (plays(["red-1", "blue-3"]), "Anna")


def test_after_an_undo_the_pieces_are_guided_back_one_at_a_time():
    table = in_playback(CARDS)
    table.show(DONE, CARDS, down=1)
    table.session.undo()
    assert [
        str(table.show(cards, CARDS, down=1).repair) for cards in (DONE, ". . C> . U> . K> . . P> .", START)
    ] == [
        "Move the knight 1 card away from the deck.",
        "Move the prince 1 card away from the deck.",
        "Turn card 1 face up.",
    ]
    assert table.show(START, CARDS).status is Status.FINE
    assert (table.actions, table.alerts) == (plays(CARDS), [])


def test_an_undone_card_is_not_played_again_while_it_still_lies_there():
    table = Table(record())
    table.show(START, ["red-1"])
    table.session.undo()
    assert str(table.show(START, ["red-1"], seconds=20).repair) == "Take card 1 out of the programme."
    table.show(START, ["blue-1"])
    assert table.actions == ["play blue-1"]


def test_a_reboot_loses_nothing_even_if_the_family_played_on():
    table = Table(record(actions=plays(CARDS)))
    table.show(DONE, CARDS, down=1)
    table.show(". . C> . . U> . K> . P> .", CARDS, down=2)
    assert (table.state.resolved, table.alerts) == (2, [])


def test_a_knocked_over_table_is_guided_back_without_blame():
    table = in_playback(CARDS)
    table.look(reading("P< . K> . . C> U< . . .", CARDS), 4)
    assert (table.verdict.status, len(table.verdict.marks), table.alerts) == (Status.WAITING, 1, [])
    assert table.show(START, CARDS).status is Status.FINE
