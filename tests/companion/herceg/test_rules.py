"""Whole rounds: the order of play, tricks, whims, guests and house rules."""

import json
import random
from collections import Counter
from pathlib import Path

import pytest

from companion.core.game import Button, Illegal, Malformed
from companion.core.phrases import Fault
from companion.herceg import HERCEG, State
from companion.herceg import events as event
from companion.herceg.cards import DEFAULT_DECK, PIECE, TRICKS
from companion.herceg.setup import HercegSetup
from companion.herceg.tricks import arrangements, can_produce
from tests.support.herceg.games import (
    START,
    after,
    arrange,
    correct,
    game,
    last_round,
    padded,
    plays,
    quiet_round,
    random_record,
    row,
)
from tests.support.herceg.solitaire import any_safe_card, play_out

RECORDS = [
    json.loads(line)
    for line in (Path(__file__).parents[2] / "data/records/herceg.jsonl").read_text("utf-8").splitlines()
]
WITH_DRAGON = ". . C> K> U> dragon . . P> . ."


def refusal(state, action, kind=Illegal):
    with pytest.raises(kind) as caught:
        HERCEG.apply(state, action)
    return str(caught.value.phrase)


@pytest.mark.parametrize("record", RECORDS, ids=lambda record: record["name"])
def test_stored_playthrough(record):
    state = HERCEG.start(record)
    for number, action in enumerate(record["actions"], 1):
        if record["expect"] == {"error": {"action": number}}:
            assert refusal(state, action, Fault)
            return
        state = HERCEG.apply(state, action).state
    assert HERCEG.summary(state).items() >= record["expect"].items()


def test_the_default_deck_has_the_colours_of_the_box():
    colours = Counter(card.split("-")[0] for card in Counter(DEFAULT_DECK).elements())
    assert colours == {"red": 17, "blue": 17, "green": 17, "black": 9}


def test_the_turn_carries_on_across_rounds():
    assert game(*quiet_round(), "flip", players=("Anna", "Bence", "Éva")).player == "Bence"


def test_no_card_is_refused_for_being_one_too_many():
    assert game(*plays(["black-3"] * 10)).expects == "resolve"


def test_the_owner_says_which_colour_is_whose():
    colours = {"red": "cook", "blue": "knight", "green": "courtier"}
    assert "cook<" in game(*plays(padded("red-turn")), "resolve", colours=colours).row


def test_a_runner_is_named_exactly_for_a_black_card():
    assert "Choose one" in refusal(game(*plays(padded("black-1"))), "resolve")
    assert "only for a black card" in refusal(game(*plays(padded("red-1"))), "resolve knight")


def test_the_black_knight_takes_every_black_card():
    state = game(*plays(padded("black-turn")), start=". . C> . U> B> K> . P> . .")
    assert "nobody is chosen" in refusal(state, "resolve cook")
    assert "black-knight<" in after(state, "resolve").row


def test_running_off_ends_the_game_at_once():
    state = game(*plays(padded("green-turn-3")), "resolve")
    assert (state.result, state.reason, state.culprit) == ("lost", "off-track", "cook")
    assert refusal(state, correct(START)) == "The game is over."


def test_the_prince_need_not_lead_before_round_four():
    assert game(correct("P> C> K> U>"), *quiet_round()).expects == "flip"


def test_the_prince_wins_even_facing_backwards():
    assert after(last_round(), correct("C> K> U> P< ."), *quiet_round()).result == "won"


def test_the_game_is_lost_with_a_rival_in_front():
    state = after(last_round(), correct("C> K> P> U<"), *quiet_round())
    assert str(HERCEG.prompt(state)) == "The courtier finished ahead of the prince, so the game is lost."


def test_the_simplified_programme_has_eight_cards():
    assert game(*quiet_round(8), length=8).expects == "flip"


def test_a_trick_acts_at_once_and_fills_no_place():
    state = game("play trick-cook", arrange(". . . U> . K> . P> . . C>"), tricks=True)
    assert (state.programme, state.player, state.row[-1]) == ((), "Bence", "cook>")


def test_each_player_has_one_trick():
    state = game("play trick-turn", arrange(START), "play red-1", tricks=True)
    assert refusal(state, "play trick-cook") == "Everyone has one trick in a game, and Anna has used it."
    assert "without trick cards" in refusal(game(), "play trick-cook")


def test_a_house_rule_puts_tricks_in_the_programme():
    state = game(
        *plays(padded("red-1", "trick-turn")), "resolve", tricks=True, house={"tricks": "in-programme"}
    )
    assert state.expects == "arrange"
    assert after(state, arrange(". . C< . U< . . K< P> . .")).resolved == 2


@pytest.mark.parametrize(
    ("trick", "result", "legal"),
    [
        ("trick-routes", "C> K> pit! . . U> P>", True),
        ("trick-routes", "C> K> U> P> . pit! .", False),
        ("trick-routes", ". C> pit K> . U> P>", False),
        ("trick-routes", ". K> pit! C> . U> P>", False),
        ("trick-turn", ". C< pit! K< . U< P>", True),
        ("trick-turn", ". C> pit! K> . U> P<", False),
        ("trick-prince", "P> . C> pit! K> . U>", True),
        ("trick-prince", "P< . C> pit! K> . U>", False),
        ("trick-cook", "P> . C> pit! K> . U>", False),
    ],
)
def test_what_a_trick_can_produce(trick, result, legal):
    assert can_produce(trick, row(". C> pit! K> . U> P>"), row(result)) is legal


def test_listing_and_checking_the_routes_trick_agree():
    start, rng = row(". C> pit K> star U> . P>"), random.Random(1)
    possible = set(arrangements("trick-routes", start))
    further = {
        later for each in rng.sample(sorted(possible), 3) for later in arrangements("trick-routes", each)
    }
    assert further - possible
    assert {each for each in further | possible if can_produce("trick-routes", start, each)} == possible


def test_the_easer_comes_first_and_each_whim_once():
    assert "heart" in refusal(game(easers=True, aggravators=True), "whim two-steps")
    assert "only once" in refusal(game("whim advice", *quiet_round(), "flip", easers=True), "whim advice")


def test_round_four_has_no_whim():
    rounds = [
        action for whim in ("advice", "five-cards") for action in (f"whim {whim}", *quiet_round(), "flip")
    ]
    state = game(*rounds, "whim short-programme", *quiet_round(8), "flip", easers=True)
    assert (state.round, state.expects, state.whims, state.length) == (4, "play", (), 10)


def test_any_blank_at_an_end_pays_for_the_extra_route():
    state = game("whim extra-route", "put back", *quiet_round(), "take finish", easers=True)
    assert (state.row, state.expects) == (row("star . . C> . U> . K> . P> ."), "flip")


def test_with_no_blank_at_an_end_the_extra_route_loses():
    state = game("whim extra-route", "put back", correct("pit star C> U> K> P>"), *quiet_round(), easers=True)
    assert state.reason == "no-spare-route"


def test_a_split_programme_is_played_back_after_five_cards():
    state = game("whim split-programme", *quiet_round(5), easers=True, length=8)
    assert (state.expects, state.resolved) == ("play", 5)
    assert after(state, *quiet_round(3)).expects == "flip"


def test_the_route_taken_away_comes_back_as_it_was():
    state = game(correct("pit! C> U> K> P>"), "whim fewer-routes", aggravators=True)
    assert "other end" in refusal(state, "take finish")
    assert after(state, "take back", *quiet_round(), "put finish").row == row("C> U> K> P> pit!")


def test_fewer_routes_does_nothing_with_a_route_at_neither_end():
    assert (
        game(correct("C> . U> K> P>"), "whim fewer-routes", *quiet_round(), aggravators=True).expects
        == "flip"
    )


def test_the_route_is_put_back_before_a_spare_one_is_looked_for():
    opening = (
        "whim extra-route",
        "put back",
        "whim fewer-routes",
        "take finish",
        correct("C> U> star K> P>"),
    )
    state = game(*opening, *quiet_round(), "put back", "take back", easers=True, aggravators=True)
    assert state.expects == "flip"


def test_all_crowns_moves_the_prince_on_every_card():
    state = game("whim all-crowns", *plays(padded("green-1")), "resolve", aggravators=True)
    assert state.row == row(". . . C> U> . K> . . P> .")


@pytest.mark.parametrize(
    ("card", "expected"),
    [("red-turn", ". . C> . K< U> . . P> . ."), ("green-3", ". . . U> C> . K> . P> . .")],
)
def test_two_steps_holds_for_plain_turns_and_threes(card, expected):
    assert game("whim two-steps", *plays(padded(card)), "resolve", aggravators=True).row == row(expected)


def test_prince_first_counts_only_competitors():
    opening = game("whim prince-first", aggravators=True)
    assert after(opening, correct("C> U> K> P> B>"), *quiet_round()).expects == "flip"
    assert after(opening, correct("C> U> P> K>"), *quiet_round()).reason == "prince-behind"


def test_the_prince_faces_as_merlin_from_the_start_and_after_a_correction():
    assert "prince<" in game(start=". . C> . U> M< K> . P> . .").row
    assert "prince>" in game(correct("C> U> K> M> P<")).row


def test_the_dragon_eats_the_card_on_his_finish_side():
    assert game(*quiet_round(), "flip", start=WITH_DRAGON).row == row(". . C> K> U> dragon . P> . .")


def test_a_dragon_at_the_finish_goes_hungry():
    assert game(correct("C> K> U> P> dragon"), *quiet_round(), "flip").row == row("C> K> U> P> dragon")


def test_an_eaten_competitor_loses_the_game_even_after_round_three():
    state = game(*[*quiet_round(), "flip"] * 3, start=WITH_DRAGON)
    assert (state.reason, state.culprit, state.round) == ("eaten", "prince", 3)


def test_a_house_rule_makes_the_dragon_step_first():
    state = game(
        correct("C> K> U> dragon pit . P>"), *quiet_round(), "flip", house={"dragon": "steps-then-eats"}
    )
    assert state.row == row("C> K> U> pit dragon P>")


@pytest.mark.parametrize(
    ("house", "expected"), [({}, ". . C> . U> K> . P> . ."), ({"guest-gap": "route"}, START)]
)
def test_the_extras_leave_before_round_four(house, expected):
    assert last_round(start="pit . C> clown U> M> K> trampoline P> . .", house=house).row == row(expected)


@pytest.mark.parametrize(
    "action",
    [
        "",
        " ",
        "jump",
        "play",
        "play red",
        "play red-4",
        "play red-crown",
        "play red-1 red-1",
        "correct",
        "correct prince>",
        "correct prince knight> cook> courtier>",
        "correct " + "route " * 10_000,
        "play \ud800",
        None,
        7,
    ],
)
def test_nonsense_is_malformed(action):
    assert len(refusal(game(), action, Malformed).encode()) < 120


def test_case_and_spaces_do_not_matter():
    assert HERCEG.apply(game(), "  PLAY \t Red-Turn-1 ").action == "play red-turn-1"


def test_a_state_can_be_pasted_back():
    state = game("whim extra-route", "put back", "play red-1", easers=True, deck={"red-1": 3})
    assert eval(repr(state), {"State": State, "HercegSetup": HercegSetup}) == state


def test_roll_draws_each_whim_for_one_face_and_throws_a_six_again():
    state = game(easers=True)
    drawn = [HERCEG.press(state, Button.ROLL, iter((6, face)).__next__) for face in range(1, 6)]
    assert drawn == list(HERCEG.choices(state))


@pytest.mark.parametrize(("button", "why"), [(Button.FLIP, "not over yet"), (Button.ROLL, "only draws")])
def test_a_button_at_the_wrong_moment_says_why(button, why):
    with pytest.raises(Illegal) as caught:
        HERCEG.press(game(), button, lambda: 1)
    assert why in str(caught.value.phrase)


@pytest.mark.parametrize("seed", range(40))
def test_no_card_appears_or_vanishes_unexplained(seed):
    past = play_out(seed, any_safe_card, random_record(random.Random(seed)))
    for state in past[:-1]:
        for action in HERCEG.choices(state)[-len(TRICKS) :]:
            move = HERCEG.apply(state, action)
            pieces = Counter(map(PIECE.get, state.row))
            for each in move.events:
                if isinstance(each, event.RoutePut):
                    pieces[PIECE[each.card]] += 1
                elif isinstance(each, event.RouteTaken | event.DragonAte):
                    pieces[PIECE[each.card]] -= 1
                elif isinstance(each, event.ExtrasLeft):
                    blanks = pieces["route"] + pieces["pit"] + pieces["trampoline"] + pieces["clown"]
                    guests = pieces["merlin"] + pieces["dragon"] + pieces["black-knight"]
                    pieces = Counter(
                        ("prince", "knight", "courtier", "cook"),
                        star=pieces["star"],
                        route=blanks + guests * state.setup.route_for_guest,
                    )
            assert Counter(map(PIECE.get, move.state.row)) == pieces
            assert [state.row, *event.rows_in(move.events)][-1] == move.state.row
