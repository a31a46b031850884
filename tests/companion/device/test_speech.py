from dataclasses import replace
from unittest import mock

import pytest

from companion.core.phrases import say, say_n, verbatim
from companion.core.verdicts import Choice, Guess, Status, Verdict
from companion.device.outputs import Outputs
from companion.device.settings import Settings
from companion.session.journal import Journal
from companion.session.session import Session
from companion.session.view import FRESH_ACTIONS, Judged
from companion.storage.records import Record
from tests.support.third_game.rules import STARS


class Listener:
    def __init__(self):
        self.session = Session(Journal(Record(STARS, {"players": ["A", "B"]})))
        self.outputs = Outputs(None, mock.Mock())

    def hears(self, verdict=None, **view):
        self.outputs.voice.reset_mock()
        events = [Judged(0, verdict)] if verdict else []
        self.outputs.show(replace(self.session.view, verdict=verdict, **view), events, Settings(voice=True))
        return [call.args[0] for call in self.outputs.voice.speak.call_args_list]


@pytest.fixture
def family():
    return Listener()


def test_each_step_is_spoken_once_as_it_is_shown(family):
    family.session.act("take 2")
    assert (family.hears(), family.hears()) == (["Put 2 back in the box."], [])
    family.session.steps.skip()
    assert family.hears() == ["B, take one star or two."]


def test_a_mistake_has_its_sound_even_with_the_voice_off(family):
    mistake = Verdict(Status.MISTAKE, verbatim("Too many."))
    family.outputs.show(
        replace(family.session.view, verdict=mistake), [Judged(0, mistake)], Settings(voice=False)
    )
    family.outputs.voice.speak.assert_called_once_with("", "en", after="oops")


def test_a_question_is_spoken_with_its_answers(family):
    answers = tuple(Choice(verbatim(pips)) for pips in (5, 6))
    question = Verdict(Status.QUESTION, verbatim("What did you throw?"), choices=answers)
    assert family.hears(question) == ["What did you throw? Tap: 5, or 6."]


def test_why_the_camera_cannot_see_is_spoken_once_for_each_move(family):
    blind = Verdict(Status.CANNOT_SEE, verbatim("Switch on a lamp."))
    family.hears()
    assert (family.hears(blind), family.hears(blind)) == (["Switch on a lamp."], [])
    assert family.hears(blind, played=1) == ["Switch on a lamp."]


def test_a_fresh_guess_is_spoken_once_with_its_answers_and_an_old_one_is_not(family):
    guess = Guess(range(1, 2), verbatim("What did you throw?"), verbatim(5), (Choice(verbatim(6)),))
    assert family.hears(guesses=(guess,), played=2 + FRESH_ACTIONS) == ["A, take one star or two."]
    assert family.hears(guesses=(guess,), played=1) == ["What did you throw? Tap: 5, or 6."]
    assert family.hears(guesses=(guess,), played=2) == []


SPACES = "{n} space forward", "{n} spaces forward"


@pytest.mark.parametrize(
    ("language", "phrase", "spoken"),
    [
        ("en", say("Pay ${amount}.", amount=15), "Pay 15 dollars."),
        ("en", say("Pay ${amount}.", amount=1), "Pay 1 dollar."),
        ("en", say("What did the ? card say?"), "What did the question mark card say?"),
        ("hu", say_n(*SPACES, 2), "két mezővel előre"),
        ("hu", say_n(*SPACES, 12), "12 mezővel előre"),
        ("el", say("Pay ${amount}.", amount=5), "Πλήρωσε 5 δολάρια."),
        ("el", say_n(*SPACES, 1), "μία θέση μπροστά"),
        ("el", say_n(*SPACES, 3), "τρεις θέσεις μπροστά"),
    ],
)
def test_money_and_numbers_are_spoken_as_people_say_them(family, language, phrase, spoken):
    family.outputs.announce(phrase, Settings(voice=True, language=language))
    family.outputs.voice.speak.assert_called_once_with(spoken, language)


def test_guidance_is_spoken_once_in_place_of_the_step(family):
    guidance = Verdict(Status.WAITING, repair=verbatim("Put a star back."))
    assert (family.hears(guidance), family.hears(guidance)) == (["Put a star back."], [])
    assert family.hears(Verdict()) == ["A, take one star or two."]
