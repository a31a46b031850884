import pytest

from companion.herceg import HERCEG
from companion.herceg.cards import DEFAULT_ROW
from companion.herceg.rulebook import TOPICS
from companion.herceg.tasks import Gesture
from companion.herceg.variants import VARIANTS, record_for
from tests.support.herceg.games import START, after, game, padded, plays, quiet_round
from tests.support.herceg.table import reading


def cards_of(state):
    return {card.key: card for card in HERCEG.tutorial(state).cards}


def rules_at(state):
    return {key for step in HERCEG.steps_due(state) for key in step.rules}


def test_every_basic_rule_comes_before_it_is_needed():
    moments = game(), game("play red-1"), game(*plays(padded())), game(*quiet_round())
    first, second, playback, round_over = map(rules_at, moments)
    assert first == {"laying", "colour", "running", "turn", "crown", "black", "off-track", "secret"}
    assert (second - first, playback - first, round_over) == ({"think"}, {"playback"}, {"round"})
    basic = {key for key, card in cards_of(game()).items() if not card.extra}
    assert first | second | playback | round_over == basic - {"goal", "start"}


@pytest.mark.parametrize(
    "variant",
    [each for each in VARIANTS if each.key not in ("short", "house-guest-gap")],
    ids=lambda v: v.key,
)
def test_an_extra_is_introduced_before_its_first_action(variant):
    state = HERCEG.start(record_for(["Anna"], {variant.key, *variant.needs}, DEFAULT_ROW))
    assert variant.key in rules_at(state)
    assert cards_of(state)[variant.key].extra
    assert rules_at(state) <= set(cards_of(state))


def test_the_invisible_whim_is_introduced_when_it_comes_up():
    assert "invisible" in rules_at(after(game(aggravators=True), "whim invisible"))


def test_the_examples_are_in_the_colours_of_the_familys_copy():
    cards = cards_of(game(colours={"red": "cook", "blue": "knight", "green": "courtier"}))
    assert cards["colour"].picture.cards == ("red-1",)
    assert cards["colour"].picture.done().row[1] == "cook>"
    falls = {key for key, card in cards.items() if any(e.gesture is Gesture.FALL for e in card.picture.edits)}
    assert falls == {"off-track"}


def test_the_camera_ticks_any_lawful_starting_row():
    (check,) = (step.is_done for step in HERCEG.tutorial(game()).checklist if step.is_done)
    assert check(reading(START))
    assert check(reading("K> . U> . C> . P> . . . ."))
    assert not check(reading("K> . U> . P> . C> . . . ."))
    assert not check(reading("K< . U> . C> . P> . . . ."))
    assert not check(reading("K> . U> . C> . P> . . ."))


def test_every_topic_of_the_look_up_has_a_picture():
    assert {topic.key for topic in TOPICS} <= set(cards_of(game()))
