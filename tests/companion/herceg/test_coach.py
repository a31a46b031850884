import random
from dataclasses import replace

import pytest

from companion.core.game import Illegal, Malformed
from companion.core.verdicts import Mark
from companion.herceg import HERCEG
from companion.herceg.cards import PROGRAMME_CARDS, TRICKS
from companion.herceg.coach.advice import certain_loss, gentle_warning
from companion.herceg.coach.hints import hints
from companion.herceg.coach.postmortem import post_mortem
from companion.herceg.coach.preview import peek
from companion.herceg.running import carry_out
from companion.herceg.tasks import CardEdit, Gesture
from tests.support.herceg.games import (
    after,
    correct,
    game,
    last_round,
    padded,
    plays,
    quiet_round,
    random_record,
    row,
    states,
)
from tests.support.herceg.solitaire import any_safe_card, by_hints, play_out

pytestmark = pytest.mark.slow


def whys(state, hand=()):
    return {option.action: str(option.why) for option in HERCEG.advise(state, hand).options}


def survives(state):
    """By brute force through the rules: whether the cards laid so far can be lived through."""
    if state.result:
        return state.result == "won"
    if state.resolved == len(state.programme) and state.expects in ("play", "whim"):
        return True
    if state.expects == "play":  # Play back what there is, as if the programme were full.
        card = state.instruction(state.programme[state.resolved])
        due = replace(state, expects="resolve")
        rows = (carry_out(state.row, card, runner) for runner in due.runners)
        return any(survives(replace(state, row=each, resolved=state.resolved + 1)) for each in rows if each)
    return any(survives(HERCEG.apply(state, action).state) for action in HERCEG.choices(state))


def test_each_card_gets_its_reason():
    reasons = whys(game(), ["green-turn-3", "red-1", " Blue-3-Crown ", "black-turn"])
    assert next(iter(reasons)) == "play red-1"
    assert reasons["play green-turn-3"] == "The cook would run off the back."
    assert reasons["play blue-3-crown"] == "The prince would run off the front."
    assert reasons["play black-turn"] == "Safe, but a black card is worth saving."


def test_an_earlier_black_card_is_still_open():
    state = game(correct("C< . U> K> P> ."), "play black-turn")
    assert whys(state, ["green-1"])["play green-1"].startswith("Safe.")


def test_the_winning_last_card_is_found():
    state = after(last_round(), correct(". C> U> P> K> . ."), *plays(padded(length=9)))
    reasons = whys(state, ["red-1", "blue-turn", "red-turn-1", "green-turn"])
    assert next(iter(reasons.items())) == ("play red-turn-1", "This wins the game!")
    assert reasons["play red-1"] == "The knight would finish ahead of the prince."


def test_the_dragons_meal_is_foreseen():
    state = game(correct(". C> U> dragon . K< P> ."), *plays(padded(length=9)))
    assert whys(state, ["red-1", "blue-turn"])["play red-1"] == "The dragon would eat the knight."


@pytest.mark.parametrize("seed", range(25))
def test_no_hint_loses_for_certain_while_another_card_does_not(seed):
    rng = random.Random(seed)
    record = random_record(rng)
    record["setup"]["tricks"] = False
    laying = [state for state in play_out(seed, any_safe_card, record) if state.expects == "play"]
    for state in laying[-3:] + [each for each in laying if len(each.programme) == each.length - 1]:
        hand = rng.sample(sorted(PROGRAMME_CARDS), 4)
        alive = {f"play {card}" for card in hand if survives(after(state, f"play {card}"))}
        best = HERCEG.advise(state, hand).best
        assert best in alive or all(certain_loss(after(state, action)) for action in alive)
        if len(state.programme) == state.length - 1:
            assert alive == {
                f"play {card}" for card in hand if not certain_loss(after(state, f"play {card}"))
            }


@pytest.mark.parametrize("house", [{}, {"tricks": "in-programme"}])
@pytest.mark.parametrize("trick", ["trick-prince", "trick-knight"])
def test_a_trick_is_kept_until_only_it_can_win(trick, house):
    start = after(last_round(tricks=True, house=house), correct(". C> U> P> . K> ."))
    assert "Keep your trick" in whys(start, [trick, "blue-turn"])[f"play {trick}"]
    state = after(start, *plays(padded(length=9)))
    hand = [trick, "blue-turn"]
    while state.expects:
        choosing = state.expects != "resolve"
        action = HERCEG.advise(state, hand).best if choosing else "resolve"
        hand = [card for card in hand if action != f"play {card}"]
        state = after(state, action)
    assert state.result == "won"


def test_a_black_card_goes_to_whoever_keeps_the_race_alive():
    reasons = whys(game(correct("C< . U> K> . P>"), *plays(padded("black-turn", "green-1"))))
    assert next(iter(reasons)) == "resolve cook"
    assert reasons["resolve knight"] == "A later card would go wrong. The cook would run off the back."


def test_a_route_hint_looks_as_far_as_the_dragons_meal():
    opening = ("whim fewer-routes", "take back", correct("C> U> K> dragon . P>"))
    state = game(*opening, *quiet_round(), aggravators=True, house={"dragon": "steps-then-eats"})
    assert set(whys(state).values()) == {"The round would be lost after this."}


def test_the_hint_uses_the_owners_deck():
    hand = ["red-turn", "green-turn"]
    start = correct("K> . . . U> P> . . C<")
    assert HERCEG.advise(game(start, deck={"red-1": 9}), hand).best == "play green-turn"
    assert HERCEG.advise(game(start, deck={"green-1": 9}), hand).best == "play red-turn"


@pytest.mark.parametrize(
    ("hand", "kind"),
    [([], Malformed), (["red-9"], Malformed), (["red-1"] * 7, Malformed), ([TRICKS[0]], Illegal)],
)
def test_a_faulty_hand_is_refused(hand, kind):
    with pytest.raises(kind):
        HERCEG.advise(game(), hand)


def test_there_is_no_hint_where_there_is_no_choice():
    with pytest.raises(Illegal):
        HERCEG.advise(game(*plays(padded())), [])


def test_following_the_hints_mostly_wins():
    assert sum(play_out(seed, by_hints)[-1].result == "won" for seed in range(10)) >= 8


def test_gentle_mode_warns_of_the_card_that_dooms_the_programme_and_only_then():
    before = game("play red-1", gentle=True)
    move = HERCEG.apply(before, "play green-turn-3")
    warning = "Careful! The cook would run off the back. You may take that card back."
    assert str(HERCEG.tell(before, move)[-1].phrase) == warning
    assert gentle_warning(before) is None
    assert gentle_warning(after(move.state, "play red-turn")) is None
    assert gentle_warning(game("play green-turn-3")) is None


def test_the_post_mortem_finds_the_card_that_lost():
    report = post_mortem(states(game(), *plays(padded("green-turn", "red-1", "green-3")), *["resolve"] * 3))
    assert (report.index, report.row) == (2, row(". . C< . U> . . K> P> . ."))
    assert str(report.text) == "Card 3 went wrong. The cook would run off the back."
    assert report.marks


def test_the_post_mortem_finds_the_black_card_that_was_given_wrongly():
    start = game(correct("C< . U> K> . P>"))
    report = post_mortem(states(start, *plays(padded("black-turn", "green-1")), "resolve knight", "resolve"))
    assert str(report.remedy) == "Choosing the cook would have worked."
    assert (report.index, report.marks) == (0, (Mark("cook<", 0, None, turn=True),))


@pytest.mark.parametrize("seed", range(40))
def test_every_loss_has_a_post_mortem_and_no_win_does(seed):
    past = play_out(seed, any_safe_card, random_record(random.Random(seed)))
    report = post_mortem(past)
    assert (report is None) == (past[-1].result == "won")
    assert report is None or (report.round == past[-1].round and "chain" not in str(report.text))


@pytest.mark.parametrize(
    ("start", "hand", "reasons"),
    [
        (
            ". . C> U> P> K> . . . .",
            ["blue-turn-1", "red-turn"],
            ["Safe. The courtier ends up facing the edge, close to it."],
        ),
        (". . . C> U> P> K< . . . .", ["red-1"], ["Safe. The prince gets ahead of the knight."]),
        (". C< . U> K> . P> . . . .", ["green-turn"], ["Safe. The cook is no longer about to fall off."]),
        (
            ". . . C> U> K> P> . . . .",
            ["green-turn", "red-2"],
            ["Safe. The knight gets ahead of the prince."],
        ),
    ],
)
def test_a_safe_card_is_explained_by_what_it_does(start, hand, reasons):
    given = whys(game(correct(start)), hand).values()
    assert all(reason in given for reason in reasons)


def test_a_hint_pictures_its_card_on_the_row_that_the_programme_leads_to():
    safe, fatal = hints(game("play green-turn"), ["green-3", "green-turn-1"])
    assert (safe.safe, fatal.safe) == (True, False)
    assert safe.picture.row == fatal.picture.row == row(". . C< . U> . K> . P> . .")
    assert safe.picture.done().row == row(". . . C> U> . K> . P> . .")
    assert fatal.picture.edits[-1] == CardEdit(Gesture.FALL, 0, -1)


def test_the_peek_shows_where_the_laid_cards_lead():
    ahead = peek(game("play red-3", "play green-turn"))
    assert ahead.then.row == row(". . C< . U> . . P> . K> .")
    assert str(ahead.text) == "The knight is in front after these cards."
    assert str(peek(game("play green-turn-3", "play red-1")).text) == "The cook would fall off the track!"
    assert "black card" in str(peek(game("play black-1")).text)
    assert peek(game()).then.row == game().row
