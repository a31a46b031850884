import random
from dataclasses import replace

import pytest

from companion.herceg import HERCEG
from companion.herceg.cards import FACE_DOWN, STAR, TRICKS
from companion.herceg.coach.advice import certain_loss
from companion.herceg.coach.postmortem import post_mortem
from companion.herceg.coach.second_chance import steps_back
from companion.herceg.tasks import Gesture, TableTask
from companion.i18n.language import LANGUAGES, words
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
from tests.support.herceg.listener import Listener
from tests.support.herceg.table import reading

DOWN = "Turn card 1 face down."
MOST_WORDS = 12


def texts(steps):
    return [str(step.text) for step in steps]


def steps_after(state, action):
    return HERCEG.steps_after(state, HERCEG.apply(state, action))


def about_to_run(start, card, *opening, **setup):
    return game(*opening, correct(start), *plays(padded(card)), **setup)


@pytest.mark.parametrize(
    ("start", "card", "expected"),
    [
        (START, "red-turn", ["The knight turns round.", DOWN]),
        (
            START,
            "red-turn-2-crown",
            [
                "The knight turns round and runs 2 steps.",
                "A crown! The prince turns round and runs 2 steps.",
                DOWN,
            ],
        ),
        (
            "C> pit! . U> K> P>",
            "green-2",
            ["An open pit! The cook runs 1 step.", "Turn the pit over.", DOWN],
        ),
        (
            "C> trampoline! pit U> K> P>",
            "green-1",
            [
                "Boing, free step! The cook runs 2 steps.",
                "Turn the trampoline over.",
                "Turn the pit over.",
                DOWN,
            ],
        ),
        (
            "C> . . clown U> K> P> .",
            "green-3-crown",
            [
                "The cook runs 3 steps.",
                "Turn the clown over. He wakes up!",
                "The prince rests. The clown runs 3 steps towards the deck.",
                "Turn the clown over. He goes back to sleep.",
                DOWN,
            ],
        ),
        (
            "C> M> U> K> P> .",
            "green-1",
            [
                "The cook runs 1 step.",
                "Somebody passed Merlin. Turn Merlin round.",
                "Turn the prince round, to face the way Merlin does.",
                DOWN,
            ],
        ),
        (
            "C> M> U> K> P> .",
            "green-turn-crown",
            ["The cook turns round.", "The prince listens only to Merlin, so he does not turn.", DOWN],
        ),
        ("C> B> . U> K> P>", "black-1", ["The Black Knight runs 1 step.", DOWN]),
        (
            ". C< U> K> P>",
            "green-3",
            ["The cook runs 1 step.", "The cook takes one more step, and falls off the track!"],
        ),
    ],
)
def test_a_card_is_told_as_it_really_runs(start, card, expected):
    steps = HERCEG.steps_due(about_to_run(start, card))
    assert texts(steps) == expected
    assert {str(step.title) for step in steps} == {"Card 1 of 10"}


def test_a_whim_changes_the_steps():
    state = about_to_run(START, "red-turn", "whim two-steps", aggravators=True)
    assert texts(HERCEG.steps_due(state))[0] == "The knight turns round and runs 2 steps."


def test_a_black_card_is_told_once_its_runner_is_chosen():
    state = about_to_run(START, "black-2")
    assert texts(HERCEG.steps_due(state)) == ["A black card! Choose together who runs 2 steps."]
    steps = steps_after(state, "resolve cook")
    assert texts(steps) == ["The cook runs 2 steps.", DOWN]
    made = reading(after(state, "resolve cook").row, state.programme, down=1)
    assert all(step.skip_if_done and step.is_done(made) for step in steps), "never asked for twice"
    assert not any(step.is_done(reading(START, state.programme)) for step in steps)


def test_the_camera_ticks_each_part_of_a_card():
    run, turn, crown, _ = HERCEG.steps_due(about_to_run("C> pit U> K> P> .", "green-1-crown"))
    stages = ["C> pit U> K> P> .", "pit C> U> K> P> .", "pit! C> U> K> P> .", "pit! C> U> K> . P>"]
    ticked = [sum(step.is_done(reading(stage)) for step in (run, turn, crown)) for stage in stages]
    assert ticked == [0, 1, 2, 3]


def test_the_dragons_meal_and_the_rebuild_come_one_card_at_a_time():
    third = after(
        game(*[*quiet_round(), "flip"] * 2), correct("pit! C> dragon . U> clown K> P>"), *quiet_round()
    )
    assert texts(HERCEG.steps_due(third)) == ["Round 3 is over. Put the programme cards in the box."]
    assert texts(steps_after(third, "flip")) == [
        "The dragon eats a route. Take it out, close the gap.",
        "Swap the clown for a blank route from the box.",
        "Take the dragon out of the row, and close the gap.",
        "Swap the pit for a blank route from the box.",
        "The last round begins. The prince must finish in front!",
    ]


def test_a_whim_is_announced_and_then_its_route_is_asked_for():
    start = game(easers=True)
    assert texts(HERCEG.steps_due(start))[-1] == "Turn over an easer, a whim with a heart."
    assert [str(step.title) for step in steps_after(start, "whim extra-route")] == ["One more route"] * 2
    (put,) = HERCEG.steps_due(after(start, "whim extra-route"))
    assert STAR in put.task.done().row
    (take,) = HERCEG.steps_due(game(correct("C> U> K> P> ."), "whim fewer-routes", aggravators=True))
    assert take.task.spotlight == (4,)
    no_route = game(correct("C> U> . K> P>"), aggravators=True)
    assert "does nothing" in texts(steps_after(no_route, "whim fewer-routes"))[-1]


def test_a_trick_is_done_and_then_put_away():
    state = game("play trick-cook", tricks=True)
    assert texts(HERCEG.steps_due(state)) == ["Move the cook anywhere in the row."]
    assert texts(steps_after(state, arrange(START))) == ["Put the trick card back in the box."]


def test_a_correction_keeps_the_prince_facing_as_merlin_does():
    (step,) = steps_after(game(), correct("C> M< U> K> P>"))
    assert step.task.done().row == row("C> M< U> K> P<")
    assert not steps_after(game(), correct("C> U> K> P>"))


def test_hands_go_back_to_four_after_the_five_card_whim():
    state = game("whim five-cards", *quiet_round(), "flip", "whim advice", easers=True)
    assert texts(HERCEG.steps_due(state)) == ["Anna, lay a card. Draw back to 4."]


def test_gentle_modes_warning_names_the_child_who_laid_the_card():
    (warning,) = steps_after(game("play red-1", gentle=True), "play green-turn-3")
    assert (str(warning.title), warning.waits) == ("Careful, Bence!", True)
    assert str(warning.text) == "The cook would run off the back. Take it back?"


def test_laying_a_fatal_card_gives_nothing_away():
    safe, fatal = (HERCEG.steps_due(game(f"play {card}"))[0] for card in ("green-1", "green-turn-3"))
    assert replace(fatal, task=replace(fatal.task, cards=("green-1",))) == safe
    assert not steps_after(game(), "play green-turn-3")
    (hiding,) = HERCEG.steps_due(game("play red-1", "play red-2", invisible=True))
    assert hiding.task.cards == (FACE_DOWN, "red-2")


def test_the_endings_are_pictured():
    (won,) = HERCEG.steps_due(after(last_round(), *quiet_round()))
    (fell,) = HERCEG.steps_due(after(about_to_run(". C< U> K> P>", "green-3"), "resolve"))
    assert [(edit.gesture, edit.place) for edit in (*won.task.edits, *fell.task.edits)] == [
        (Gesture.ARRIVE, 8),
        (Gesture.FALL, 0),
    ]


def moves_of(seed):
    """A game in a random mix of variants, with cards that mostly keep it going."""
    rng = random.Random(seed)
    state = HERCEG.start(random_record(rng))
    while state.expects:
        choices = HERCEG.choices(state)
        for action in rng.sample(choices, min(len(choices), 6)):
            move = HERCEG.apply(state, action)
            waits_for_a_trick = not set(move.state.programme).isdisjoint(TRICKS)
            if waits_for_a_trick or not certain_loss(move.state):
                break
        yield state, move
        state = move.state


def make_choice(family, state, move):
    """What the steps leave to the family: which end, and how to use a trick."""
    match move.action.split():
        case ["put", end]:
            family.row.insert(0 if end == "back" else len(family.row), state.set_aside or STAR)
        case ["take", end]:
            family.row.pop(0 if end == "back" else -1)
        case ["arrange", *cards]:
            family.row = cards


@pytest.mark.parametrize("seed", range(40))
@pytest.mark.slow
def test_doing_just_what_the_steps_say_leaves_the_table_as_the_rules_have_it(seed):
    family = None
    for state, move in moves_of(seed):
        family = family or Listener(state.row)
        verb, _, card = move.action.partition(" ")
        at_once = verb == "play" and card in TRICKS and not state.setup.tricks_in_programme
        due, later = HERCEG.steps_due(state), HERCEG.steps_after(state, move)
        for step in due[:-1] if at_once or verb in ("whim", "put", "take", "arrange") else due:
            family.obey(step, card)
            assert step.task.done().row == tuple(family.row), "the picture shows the same as the words"
        make_choice(family, state, move)
        for step in () if verb in ("whim", "play") else later:  # Those only announce, or warn.
            family.obey(step)
            assert step.task.done().row == tuple(family.row)
        assert tuple(family.row) == move.state.row
        end = move.state
        if not (end.invisible and end.playing_back and not end.playback_begun) and end.reason != "eaten":
            assert family.lying == TableTask.of(end).cards
        for step in (*due, *later):
            assert all(len(words(step.text, language).split()) <= MOST_WORDS for language in LANGUAGES), (
                step.text
            )
    assert family.fallen == (end.culprit if end.reason == "off-track" else None)


@pytest.mark.parametrize("seed", range(12))
def test_a_second_chance_guides_the_table_back_to_a_moment_with_hope(seed):
    played = list(moves_of(seed))
    past = [played[0][0], *(move.state for _, move in played)]
    if report := post_mortem(past):
        earlier, table = past[report.played], TableTask.of(past[-1])
        assert not certain_loss(earlier)
        for step in steps_back(past[-1], earlier):
            table = table.doing(*step.task.edits).done()
        assert (table.row, table.cards) == (earlier.row, TableTask.of(earlier).cards)
    else:
        assert past[-1].result == "won"
