import random

import pytest

from companion.core.rulebook import RuleSource
from companion.herceg import HERCEG
from companion.herceg.cards import FACE_DOWN, PROGRAMME_CARDS, ROW_CARDS, TRICKS
from companion.herceg.names import card_name
from companion.herceg.prompts import reminder
from companion.herceg.rulebook import TOPICS, topic_in_play
from companion.i18n.language import words
from tests.support.herceg.games import after, correct, game, padded, plays, quiet_round, random_record
from tests.support.herceg.solitaire import any_safe_card, play_out


def told(state, action):
    return HERCEG.tell(state, HERCEG.apply(state, action))


def test_a_card_is_told_in_the_order_of_the_rules():
    state = game(correct("pit! K> . C> U> P>"), *plays(padded("red-turn-2-crown")))
    assert [str(remark.phrase) for remark in told(state, "resolve")] == [
        "The knight turns round and runs 1 step.",
        "The pit ends the run.",
        "The prince turns round and runs 2 steps.",
    ]


def test_laying_a_fatal_card_gives_nothing_away():
    safe, fatal = (game(f"play {card}") for card in ("green-1", "green-turn-3"))
    assert (HERCEG.prompt(safe), reminder(safe)) == (HERCEG.prompt(fatal), reminder(fatal))
    assert len(told(game(), "play green-turn-3")) == 1


def test_an_invisible_programme_is_secret_until_playback():
    assert [remark.secret for remark in told(game(invisible=True), "play red-1")] == [True]
    assert [remark.secret for remark in told(game(), "play red-1")] == [False]
    assert list(game(*plays(["red-1"] * 3), invisible=True).hidden) == [0, 1]
    assert not game(*plays(padded()), invisible=True).hidden


def test_the_reminder_follows_the_whim():
    assert "last went for a run" in str(reminder(game()))
    assert "no advice" in str(reminder(game("whim five-cards", easers=True)))
    assert reminder(game("whim advice", easers=True)) is reminder(game(players=["Anna"])) is None


def test_every_card_has_a_name_of_its_own():
    cards = [*PROGRAMME_CARDS, *TRICKS, FACE_DOWN, *(card for card in ROW_CARDS if not card.endswith("<"))]
    for language in ("en", "hu", "el"):
        assert len({words(card_name(card), language) for card in cards}) == len(cards)


@pytest.mark.parametrize(
    ("state", "key"),
    [
        (game(), "start"),
        (game("play red-1"), "laying"),
        (game(aggravators=True), "aggravators"),
        (game("whim extra-route", easers=True), "easers"),
        (game(*plays(padded("black-1"))), "black"),
        (game(correct("K> pit C> U> P>"), *plays(padded("red-1"))), "whimsical"),
        (after(game(correct("K> C> U> P> dragon")), *quiet_round()), "dragon"),
    ],
)
def test_the_look_up_opens_at_what_is_in_play(state, key):
    assert topic_in_play(state).key == key


def test_our_rulings_are_marked():
    black = next(topic for topic in TOPICS if topic.key == "black")
    assert [rule.source for rule in black.rules] == [RuleSource.BOX, RuleSource.RULING]


@pytest.mark.parametrize("seed", range(12))
def test_every_moment_of_a_game_can_be_put_into_each_language(seed):
    for state in play_out(seed, any_safe_card, random_record(random.Random(seed))):
        phrases = [
            HERCEG.prompt(state),
            HERCEG.standing(state).headline,
            topic_in_play(state).title,
            *filter(None, [reminder(state)]),
        ]
        phrases += [remark.phrase for action in HERCEG.choices(state)[:1] for remark in told(state, action)]
        for phrase in phrases:
            assert len({words(phrase, language) for language in ("en", "hu", "el")}) == 3 or "Merlin" in str(
                phrase
            )
