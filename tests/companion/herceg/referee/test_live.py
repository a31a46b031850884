"""Covered cards, cards that were never seen, and programmes that are laid untidily."""

import pytest

from companion.core.verdicts import Status
from companion.session.view import Renamed
from tests.support.hands import Hands
from tests.support.herceg.games import START, padded, plays, record, row
from tests.support.herceg.simulation import simulate
from tests.support.herceg.table import Table, in_playback, reading, unsure
from vision.readings import Card, Cause, Doubt

CARDS = padded("red-1-crown", "blue-1")
DONE = ". . C> . U> . . K> . P> ."
FORGOT_THE_PRINCE = ". . C> . U> . . K> P> . ."


def under_hand(cards, *places):
    return [
        Card(card, sure=False, age=3.0) if place in places else card for place, card in enumerate(row(cards))
    ]


def test_an_arm_over_the_back_of_the_row_hides_neither_a_move_nor_a_slip():
    table = in_playback(CARDS)
    assert table.show(under_hand(FORGOT_THE_PRINCE, *range(5)), CARDS, down=1).slip == "prince-forgotten"
    table.show(under_hand(DONE, *range(5)), CARDS, down=1, seconds=0.8)
    assert (table.state.resolved, table.session.guesses) == (1, ())


def test_a_prince_under_a_hand_is_not_blamed_for_where_he_was_last_seen():
    table = in_playback(CARDS)
    assert table.show(under_hand(FORGOT_THE_PRINCE, 8, 9), CARDS, down=1, seconds=4).status is Status.WAITING


@pytest.mark.parametrize("covered_seconds", [0.2, 1])
def test_a_slip_under_a_hand_is_named_though_the_rest_of_the_row_was_right(covered_seconds):
    cards = padded("red-1")
    table = in_playback(cards)
    table.look(reading(under_hand(FORGOT_THE_PRINCE, 8, 9), cards), 1)
    table.look(reading(under_hand(FORGOT_THE_PRINCE, 8, 9), cards, down=1), covered_seconds)
    table.look(reading(DONE, cards, down=1), 2)
    assert [alert.verdict.slip for alert in table.alerts] == ["no-crown"]


@pytest.mark.parametrize("cook", [unsure(), Card("route", sure=False, age=3.0)])
def test_a_slip_is_named_though_one_other_card_cannot_be_seen(cook):
    table, cards = in_playback(CARDS), list(row(FORGOT_THE_PRINCE))
    cards[cards.index("cook>")] = cook
    assert table.show(cards, CARDS, down=1).status is Status.WAITING
    assert table.show(cards, CARDS, down=1, seconds=3).slip == "prince-forgotten"


@pytest.mark.parametrize(("unseen_seconds", "slips"), [(0.4, ["miscounted"]), (2, [])])
def test_a_step_too_many_is_taken_for_the_next_card_if_the_row_before_it_may_have_been_missed(
    unseen_seconds, slips
):
    cards = padded("blue-1", "blue-2")
    table = in_playback(cards)
    table.look(reading(". . C> . . K> . P> . .", cards, down=1, hidden=["row"]), unseen_seconds)
    table.look(reading(". . C> . . K> U> . P> . .", cards, down=1), 3)
    assert [alert.verdict.slip for alert in table.alerts] == slips


@pytest.mark.parametrize(
    ("cards", "slip"), [(FORGOT_THE_PRINCE, None), (". . C> . U> . . K> . . P>", "miscounted")]
)
def test_with_a_card_that_may_be_face_down_a_slip_is_named_but_not_a_pause(cards, slip):
    table = in_playback(CARDS)
    assert table.show(cards, [unsure(), *CARDS[1:]], seconds=4).slip == slip


def test_glimpses_of_a_slip_add_up():
    table = in_playback(CARDS)
    for _ in range(3):
        table.look(reading(FORGOT_THE_PRINCE, CARDS, down=1), 0.4)
        table.look(reading(under_hand(FORGOT_THE_PRINCE, 8, 9), CARDS, down=1), 1)
    assert len(table.alerts) == 1


def with_first_card_unseen():
    table = Table(record())
    for count in 2, 3, 10:
        table.show(START, [unsure(), *CARDS[1:count]], seconds=3)
    return table


def test_play_goes_on_past_an_unseen_card_until_it_is_seen():
    table = with_first_card_unseen()
    assert (table.session.journal.guessed, len(table.actions)) == ([1], 10)
    table.show(START, CARDS)
    assert (table.session.journal.guessed, table.actions) == ([], plays(CARDS))


def test_a_card_turned_down_unseen_is_worked_out_from_its_move():
    table = with_first_card_unseen()
    table.show(DONE, CARDS, down=1)
    assert (table.actions, table.session.journal.guessed, table.alerts) == (
        [*plays(CARDS), "resolve"],
        [1],
        [],
    )
    table.session.settle(table.session.view.guesses[0])
    assert table.session.guesses == ()


def test_a_row_that_an_unseen_card_may_explain_is_no_mistake():
    table, cards = Table(record()), [CARDS[0], unsure(), *CARDS[2:]]
    for count in 1, 3, 10:
        table.show(START, cards[:count], seconds=3)
    table.show(". . C> . . U> . K> . P> .", cards, down=1, seconds=4)
    assert table.alerts == []


MIXED = ["red-1", "blue-1", "green-1", "red-turn", "blue-turn", "green-turn", *padded()[:4]]


@pytest.mark.parametrize("missed", [0, 2, 4])
def test_a_card_that_was_missed_is_put_into_its_place_once_it_is_seen(missed):
    table, seen = Table(record()), [card for card in MIXED[:6] if card != MIXED[missed]]
    for count in range(1, 6):
        table.show(START, seen[:count])
    table.show(START, [unsure() if place == missed else card for place, card in enumerate(MIXED[:6])])
    assert (len(table.actions), table.session.journal.guessed) == (6, [missed + 1])
    table.show(START, MIXED[:6])
    assert (table.actions, table.session.journal.guessed) == (plays(MIXED[:6]), [])


def test_a_stand_in_for_what_was_no_card_is_taken_out_again():
    table, seen = Table(record()), [MIXED[0], unsure(), *MIXED[1:]]
    for count in range(1, 6):
        table.show(START, seen[:count], seconds=3)
    table.show(START, MIXED[:4])
    assert (table.actions, table.session.journal.guessed) == (plays(MIXED[:4]), [])


@pytest.mark.parametrize("lifted", [0, 2])
def test_a_card_that_is_lifted_to_be_turned_keeps_its_place(lifted):
    table, gaps = in_playback(MIXED), [Doubt(Cause.GAP, "programme", lifted)] if lifted else []
    verdict = table.show(START, [*MIXED[:lifted], *MIXED[lifted + 1 :]], doubts=gaps, seconds=4)
    assert (table.actions, verdict.status, table.session.guesses) == (plays(MIXED), Status.FINE, ())


def test_a_guessed_card_that_was_really_black_keeps_its_runner():
    table = with_first_card_unseen()
    table.show(DONE, CARDS, down=1)
    table.session.amend(range(1, 2), ["play black-1-crown"])
    assert (table.actions[-1], table.state.row, table.session.guesses) == ("resolve knight", row(DONE), ())


def test_two_cards_turned_down_unseen_are_taken_on_trust():
    table, found = Table(record()), ". . C> . . U> . K> . P> ."
    table.show(START)
    table.show(found, CARDS, down=2, seconds=6)
    assert (table.state.row, table.state.resolved, table.alerts) == (row(found), 2, [])
    assert table.session.journal.guessed == [1, 2, len(table.actions)]


def test_a_wrong_stand_in_does_not_make_a_later_card_run_off():
    cards, found = padded("green-turn-3", "green-turn-3", "green-turn-3"), ". C> . . U> . K> . P> . ."
    table = Table(record())
    table.show(START)
    table.show(START, [unsure(), unsure(), *cards[2:]], seconds=6)
    table.show(found, cards, down=3, seconds=4)
    assert (table.state.row, table.state.resolved, table.alerts) == (row(found), 3, [])


def test_a_black_card_on_a_doubtful_row_is_a_guess_until_the_row_is_seen():
    cards, done = padded("black-turn"), row(". . C< . U> . K> . P> . .")
    table = in_playback(cards)
    table.show([*done[:6], unsure(), *done[7:]], cards, down=1)
    assert str(table.session.view.guesses[0].text) == "Who was given the black card?"
    table.show(done, cards, down=1)
    assert table.session.guesses == ()


def test_lawful_moves_made_before_a_restart_are_caught_up():
    table = Table(record(actions=plays(CARDS)))
    assert table.show(DONE, CARDS, down=1).status is Status.FINE
    assert table.state.resolved == 1


def test_a_warning_offers_the_name_that_would_make_it_vanish():
    cards, turned = padded("red-2"), ". . C> . K< U> . . P> . ."
    table = in_playback(cards)
    table.show(turned, cards, down=1)
    table.session.choose(table.verdict.choices[1])
    (renamed,) = (event for event in table.session.take_events() if isinstance(event, Renamed))
    assert (renamed.old, renamed.new, table.actions[0]) == ("red-2", "red-turn-2", "play red-turn-2")
    assert table.show(turned, cards, down=1).status is Status.FINE


def test_a_card_of_the_extras_that_was_never_taught_is_named_at_the_start():
    start = ". . C> . U> . K> pit P> . ."
    table, cards = Table(record(start)), row(start)
    table.show([*cards[:7], unsure(), *cards[8:]], doubts=[Doubt(Cause.UNTAUGHT, "row", 7)])
    assert str(table.verdict.text) == "Pit: I do not know this card yet. Teach it to me."


def test_playback_may_begin_with_the_last_card_laid_under_a_hand():
    table = Table(record())
    table.show(START, CARDS[:9])
    table.show(DONE, CARDS[:9], hidden=("programme",), seconds=3)
    table.show(DONE, CARDS, down=1)
    assert (table.state.resolved, table.alerts) == (1, [])


def test_a_card_that_cannot_be_made_out_is_no_ground_for_too_many_cards():
    table = in_playback(padded())
    table.show(START, padded(), down=8)
    table.show(START, [*["back"] * 8, unsure(), unsure(), "red-1"], seconds=3)
    assert table.alerts == []


def test_clearing_a_finished_programme_away_begins_the_next_round():
    table = in_playback(padded())
    table.show(START, padded(), down=10)
    table.show(START, seconds=4)
    assert table.state.round == 2


def test_a_whim_is_taken_though_the_flip_before_it_was_missed():
    table = Table(record(aggravators=True))
    table.session.act("whim all-crowns")
    cards = padded()
    for count in 1, 2, len(cards):
        table.show(START, cards[:count])
    table.show(START, cards, down=len(cards))
    table.show(START, seconds=1)
    table.session.act("whim two-steps")
    assert table.actions[-2:] == ["flip", "whim two-steps"]


@pytest.mark.slow
@pytest.mark.parametrize("seed", [0, 2, 9, 18])
def test_a_game_is_followed_under_passing_hands_with_frames_dropped_and_ten_blind_seconds(seed):
    counts = simulate(seed, Hands(seed, dropped=0.4, blind_from=20 + seed * 37 % 100))
    assert (counts["followed"], counts["invented"]) == (1, 0)
