"""Games that are played correctly need no touch, however untidy the table or the reading."""

import pytest

from companion.core.game import Button
from companion.core.verdicts import Status
from tests.support.herceg.games import START, arrange, correct, padded, plays, quiet_round, record
from tests.support.herceg.simulation import simulate
from tests.support.herceg.table import Table, in_playback, reading, unsure
from vision.readings import Cause, Doubt

CARDS = padded("red-1", "blue-2-crown", "black-1")
AFTER = [START, ". . C> . U> . . K> P> . .", ". . C> . . . U> K> . . P>", ". . . C> . . U> K> . . P>"]
HAND = {"cards": ". . C>", "hidden": ("row", "programme")}


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(20))
def test_a_simulated_family_is_followed_and_never_wrongly_accused(seed):
    counts = simulate(seed)
    assert (counts["followed"], counts["invented"], counts["caught"]) == (1, 0, counts["slips"])


def test_cards_are_seen_laid_and_the_turn_passes():
    table = Table(record())
    table.show(START, CARDS[:1])
    assert table.state.player == "Bence"
    table.show(START, CARDS[:4])
    assert table.actions == plays(CARDS[:4])


@pytest.mark.parametrize("first_view", [1, 2])
def test_the_programme_runs_the_way_it_was_laid(first_view):
    table = Table(record())
    for count in range(first_view, 11):
        table.show(START, CARDS[:count][::-1])
    table.show(AFTER[1], ["back", *CARDS[1:]][::-1])
    assert table.actions == [*plays(CARDS), "resolve"]


def test_a_hand_over_the_start_of_the_programme_does_not_turn_it_round():
    table = Table(record())
    table.show(START, CARDS[:2])
    table.show(START, CARDS[1:2], hidden=("programme",))
    assert table.actions == plays(CARDS[:2])


def test_a_card_counts_only_once_it_is_turned_down():
    table = in_playback(CARDS)
    assert table.show(AFTER[1], CARDS, seconds=10).text is None
    assert str(table.show(AFTER[1], CARDS, seconds=16).text) == "Turn card 1 face down."
    table.show(AFTER[1], CARDS, down=1)
    assert (table.state.resolved, table.alerts) == (1, [])


def test_a_card_turned_down_first_is_a_pause():
    table = in_playback(CARDS)
    assert table.show(START, CARDS, down=1, seconds=20).status is Status.WAITING
    assert (table.state.resolved, table.alerts) == (0, [])


def test_a_runner_slid_slowly_is_not_taken_where_it_only_passed():
    cards = padded("black-3")
    table = in_playback(cards)
    for stage in (". . . C> U> . K> . P> . .", ". . . U> C> . K> . P> . ."):
        assert table.show(stage, cards, seconds=6).status is Status.WAITING
    table.show(". . . U> . C> K> . P> . .", cards, down=1)
    assert (table.actions[10:], table.alerts) == (["resolve cook"], [])


def test_quick_moves_between_two_views_are_caught_up():
    table = Table(record())
    table.show(START, CARDS[:9])
    table.show(START, CARDS)
    table.show(AFTER[3], CARDS, down=3)
    assert table.actions[10:] == ["resolve", "resolve", "resolve cook"]


def test_catching_up_can_end_in_the_middle_of_a_move():
    table = in_playback(CARDS)
    table.show(". . C> . . . U> K> P> . .", CARDS, down=1)
    assert (table.state.resolved, table.alerts) == (1, [])


def test_catching_up_goes_across_the_end_of_a_round():
    table = in_playback(padded(), start=". . C> K> U> dragon . . P> . .")
    table.show(". . C> K> U> dragon . P> . .", ["red-1", "blue-1"], seconds=4)
    assert table.actions[10:] == [*["resolve"] * 10, "flip", "play red-1", "play blue-1"]


def test_a_round_that_was_played_wrongly_out_of_sight_is_one_tap_to_leave_behind():
    table, found = in_playback(padded()), ". C> . . U> . K> . P> . ."
    assert table.show(found, ["red-1"]).status is Status.QUESTION
    table.choose("The table is right")
    table.show(found, ["red-1"])
    assert (table.actions[-3:], table.alerts) == ([correct(found), "flip", "play red-1"], [])


def test_a_black_card_can_be_given_to_somebody_else_after_all():
    cards = padded("black-turn-crown")
    table = in_playback(cards)
    table.show(START, cards, down=1)
    assert table.actions[10:] == ["resolve prince"]
    table.show(". . C> . U> . K< . P< . .", cards, down=1)
    assert (table.actions[10:], table.alerts) == (["resolve knight"], [])


@pytest.mark.parametrize("runner", ["cook", "prince"])
def test_a_row_that_two_runners_could_have_left_is_settled_by_the_next_card(runner):
    """The cook's step back and the green card after it leave the same row as the prince's step back."""
    cards = padded("black-turn-1", "green-turn-1-crown")
    table = in_playback(cards, ". . C> . . K> . U> P> . .")
    table.show(". . C> . . K> . P< U> . .", cards, down=1)
    table.show(". . C> . . K> . P< U> . .", cards, down=2)
    if runner == "prince":
        table.show(". C< . . . K> . U> P> . .", cards, down=2)
    assert (table.actions[10:], table.alerts) == ([f"resolve {runner}", "resolve"], [])


def test_a_card_that_must_run_off_is_called_after_a_moment():
    cards = padded("green-turn-3")
    table = in_playback(cards)
    assert table.state.result is None
    table.look(reading(START, cards), 2)
    assert table.state.reason == "off-track"


def test_an_ending_that_was_undone_is_not_called_again():
    cards = padded("green-turn-3")
    table = in_playback(cards)
    table.look(reading(START, cards), 2)
    table.session.undo()
    assert table.show(START, cards, seconds=20).status is Status.QUESTION
    table.choose("End the game")
    assert table.state.reason == "off-track"


def test_when_only_some_would_run_off_it_asks():
    cards = padded("black-3")
    table = in_playback(cards)
    assert str(table.show(START, cards, seconds=16).text) == "Who was given the black card?"
    table.choose("Prince")
    assert table.state.reason == "off-track"


def test_when_two_histories_fit_it_asks():
    cards = padded("black-turn")
    table = in_playback(cards)
    blurred = [*reading(START).row.cards]
    blurred[2], blurred[4], blurred[8] = unsure("cook<", "cook>"), unsure("courtier>", "courtier<"), "prince>"
    assert table.show(blurred, cards, down=1, seconds=7).status is Status.QUESTION


def test_an_invisible_programme_is_remembered_and_a_missed_card_asked_for():
    table = Table(record(invisible=True))
    table.show(START, CARDS[:1])
    table.show(START, CARDS[:3], down=2)
    (guess,) = table.session.view.guesses
    assert (str(guess.text), len(table.state.programme)) == ("I did not see card 2. Which was it?", 3)
    table.show(START, CARDS[:4], down=3)
    table.session.amend(guess.span, [f"play {CARDS[1]}"])
    for count in range(4, 11):
        table.show(START, CARDS[:count], down=count - 1)
    assert table.actions == plays(CARDS)
    assert str(table.verdict.text) == "Turn the whole programme face up."


def test_turning_an_invisible_programme_up_is_no_move():
    cards = padded()
    table = Table(record(invisible=True, actions=plays(cards)))
    for down in (9, 6, 2, 0):
        table.show(START, cards, down=down)
    assert (table.state.resolved, table.alerts) == (0, [])


def test_a_trick_is_followed_piece_by_piece():
    table = Table(record(tricks=True))
    table.show(START)
    table.session.act("play trick-turn")
    table.show(". . C< . U> . K> . P> . .")
    table.show(". . C< . U> . K< . P> . .")
    assert table.actions == ["play trick-turn", arrange(". . C< . U> . K< . P> . .")]


def test_a_trick_that_nobody_tapped_is_asked_about():
    table = Table(record(tricks=True))
    table.show(START, ["red-1"])
    table.show(". . C< . U> . K> . P> . .", ["red-1"])
    table.choose("Trick: turn the rivals")
    assert (table.state.tricks_spent, table.alerts) == ((1,), [])


def test_a_whims_route_is_seen_and_may_change_ends():
    table = Table(record(easers=True))
    table.show(START)
    table.session.act("whim extra-route")
    table.show(f"star {START}")
    table.show(f"{START} star")
    assert table.actions == ["whim extra-route", "put finish"]


def test_cards_laid_before_the_whim_is_told_bring_a_question():
    table = Table(record(easers=True))
    table.show(START, ["red-1"])
    table.choose("Five cards")
    table.show(START, ["red-1"])
    assert table.actions == ["whim five-cards", "play red-1"]


def test_the_first_half_of_a_split_programme_may_be_cleared_away():
    table = Table(record(easers=True, length=8, actions=["whim split-programme", *quiet_round(5)]))
    table.show(". . C< . U> . K> . P> . .", padded(length=5), down=5)
    table.show(". . C< . U> . K> . P> . .")
    table.show(". . C< . U> . K> . P> . .", ["red-1", "blue-1"])
    assert table.actions[-2:] == ["play red-1", "play blue-1"]


@pytest.mark.parametrize("down", [10, 0])
def test_last_rounds_cards_are_waited_for(down):
    table = Table(record(actions=[*quiet_round(), "flip"]))
    assert str(table.show(START, padded(), down=down, seconds=20).text) == "Clear the last programme away."
    assert (table.state.programme, table.alerts) == ((), [])


def test_flip_is_held_while_a_hand_is_on_the_last_card():
    cards = padded()
    table = in_playback(cards)
    table.show(". . C< . U> . K> . P> . .", cards, down=9)
    table.look(None, 0.4)
    table.session.press(Button.FLIP)
    table.show(START, cards, down=9)
    assert table.state.round == 2


def test_flip_cannot_skip_a_round():
    table = in_playback(padded())
    table.session.press(Button.FLIP)
    table.look(reading(START, padded()), 4)
    assert (table.state.round, table.state.resolved) == (1, 0)


def test_another_lawful_starting_row_is_taken_as_it_is():
    other = ". C> K> U> . . . . P> . ."
    table = Table(record())
    assert table.show(other, seconds=20).status is Status.WAITING
    table.show(other, ["red-1"])
    assert (table.actions, table.alerts) == ([correct(other), "play red-1"], [])


def test_play_goes_on_with_no_deck_whichever_way_the_row_is_read():
    table = in_playback(CARDS)
    no_deck = {"hidden": ("row",), "doubts": [Doubt(Cause.NO_DECK, "row")]}
    table.show(". . P< K< . . U< . C< . .", CARDS, down=1, **no_deck)
    assert table.state.resolved == 1


def test_a_lamp_or_a_bumped_camera_is_no_move():
    table = in_playback(CARDS)
    table.look(None, 2)
    table.show([unsure()] * 11, [unsure()] * 10, doubts=[Doubt(Cause.DARK, "row")])
    table.show((), hidden=("row", "programme"))
    assert table.show(START, CARDS).status is Status.FINE
    assert (table.actions, table.alerts) == (plays(CARDS), [])


def test_the_rules_settle_a_doubtful_card():
    table = in_playback(CARDS)
    cards = [*reading(AFTER[1]).row.cards]
    cards[7] = unsure("cook>", "knight>")
    table.show(cards, CARDS, down=1)
    assert table.state.resolved == 1


def test_one_misread_frame_does_nothing():
    table = in_playback(CARDS)
    table.look(reading(AFTER[2], CARDS, down=1), 0.2)
    table.look(reading(START, CARDS), 3)
    assert (table.actions, table.alerts) == (plays(CARDS), [])


def test_a_misread_card_does_not_make_later_moves_illegal():
    table = Table(record())
    table.show(START, ["red-3"])
    table.show(START, CARDS)
    table.show(AFTER[1], CARDS, down=1)
    assert (table.actions, table.alerts) == ([*plays(CARDS), "resolve"], [])


def test_a_card_seen_many_times_is_not_changed_without_asking():
    table = Table(record())
    for count in (1, 2, 3):
        table.show(START, CARDS[:count])
    assert table.show(START, ["red-3", *CARDS[1:3]], seconds=4).status is Status.QUESTION
    table.choose("The table is right")
    assert table.actions == plays(["red-3", *CARDS[1:3]])


def test_a_card_that_cannot_be_made_out_is_asked_for():
    table = Table(record())
    table.show(START, [unsure("red-1", "red-2")], seconds=4)
    table.choose("Red (2 steps)")
    table.show(START, [unsure("red-1", "red-2"), "blue-1"])
    assert table.actions == plays(["red-2", "blue-1"])


def test_when_it_cannot_see_it_says_why_and_play_goes_on_by_touch():
    table = in_playback(CARDS)
    assert table.show(**HAND).status is Status.WAITING
    assert str(table.show(**HAND, seconds=5).text) == "The row: I cannot see where it ends."
    table.session.act("resolve")
    table.show(AFTER[2], CARDS, down=2)
    assert (table.state.resolved, table.alerts) == (2, [])


def test_a_table_that_never_stands_still_is_mentioned():
    table = in_playback(CARDS)
    table.look(None, 25)
    assert table.verdict.status is Status.CANNOT_SEE
