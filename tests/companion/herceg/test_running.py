"""Carrying out one card: every example and special case of the rulebook."""

import pytest

from companion.herceg import events as event
from companion.herceg.cards import PROGRAMME_CARDS
from companion.herceg.running import carry_out
from tests.support.herceg.games import row

# name: the row, who carries out which card, and the row afterwards (None: off the track)
CASES = {
    "a step is a swap with the next card": ("K> . P>", "knight red-1", ". K> P>"),
    "three steps shift three cards back": ("K> C< . U> P>", "knight red-3", "C< . U> K> P>"),
    "a runner goes the way the arrow points": (". . K< P>", "knight red-2", "K< . . P>"),
    "the turn comes before the steps": (". K> . P>", "knight red-turn-1", "K< . . P>"),
    "a plain turn moves nobody": ("K> P>", "knight red-turn", "K< P>"),
    "the prince follows a crown from where he then stands": ("K> P> . .", "knight red-1-crown", "K> P> . ."),
    "the prince turns for a crown too": (". K> . P>", "knight red-turn-1-crown", "K< . P< ."),
    "the rulebook's cook turns and steps off the track": ("C> . P>", "cook green-turn-1-crown", None),
    "the finish end is an edge too": ("P> K> .", "knight red-2", None),
    "the prince can run off for a crown": ("K> . P>", "knight red-1-crown", None),
    "the last card of the row is still on the track": ("P> K> .", "knight red-1", "P> . K>"),
    "the prince does a black crown twice": ("P> . . .", "prince black-1-crown", ". . P> ."),
    "a resting pit only turns over": ("K> pit . P>", "knight red-2", "pit! . K> P>"),
    "a turned pit ends the run after the swap": ("K> pit! . . P>", "knight red-3", "pit K> . . P>"),
    "a pit saves a runner from the edge": ("P> K> pit!", "knight red-3", "P> pit K>"),
    "a pit opened by the runner stops the prince": ("P> K> pit . .", "knight red-2-crown", "pit P> . K> ."),
    "a resting trampoline costs a step": ("K> trampoline . P>", "knight red-1", "trampoline! K> . P>"),
    "a turned trampoline is free": ("K> trampoline! . P>", "knight red-1", "trampoline . K> P>"),
    "a trampoline can throw a runner off": ("P> K> trampoline!", "knight red-1", None),
    "crossing a turned clown rests him": ("K> clown! P>", "knight red-1", "clown K> P>"),
    "the clown runs the way the prince faces": (". clown! P<", "prince black-1", "clown . P<"),
    "the clown runs the other way for a turn": ("clown! . P<", "prince black-turn-1", ". clown P<"),
    "a plain turn is still the prince's": ("clown! P>", "prince black-turn", "clown! P<"),
    "a clown woken by the runner takes the crown": ("K> clown . P>", "knight red-1-crown", "K> clown . P>"),
    "the prince finishes a run that wakes the clown": ("P> clown . .", "prince black-2", "clown! . P> ."),
    "the clown takes only the first of two runs": ("clown! . P> .", "prince black-1-crown", ". clown . P>"),
    "the clown turns the cards that he crosses": ("clown! pit P>", "prince black-1", "pit! clown P>"),
    "the clown can run off": ("P> clown!", "prince black-1", None),
    "the Black Knight can run off": ("P> B>", "black-knight black-1", None),
    "guests are crossed like any card": ("K> dragon B< P>", "knight red-2", "dragon B< K> P>"),
    "Merlin turns when crossed, and the prince with him": ("K> M> P>", "knight red-1", "M< K> P<"),
    "the prince ignores turns beside Merlin": ("M> K> P> .", "knight red-turn-crown", "M> K< P> ."),
    "the prince passes Merlin before he turns": ("P> M> . .", "prince black-2", "M< . P< ."),
    "the prince heeds Merlin before his crown": ("K> M> . P>", "knight red-1-crown", "M< K> P< ."),
    "the clown ignores turns beside Merlin": ("clown! . M> P>", "prince black-turn-1", ". clown M> P>"),
    "the clown turns Merlin": ("clown! M> P>", "prince black-1", "M< clown P<"),
}


@pytest.mark.parametrize(("before", "deed", "expected"), CASES.values(), ids=CASES)
def test_carrying_out_a_card(before, deed, expected):
    runner, card = deed.split()
    assert carry_out(row(before), PROGRAMME_CARDS[card], runner) == (expected and row(expected))


def test_events_come_in_the_order_turn_run_prince():
    events = []
    carry_out(row(". K> . P>"), PROGRAMME_CARDS["red-turn-1-crown"], "knight", events)
    assert events == [
        event.Began("knight", crown=False),
        event.Turned("knight", 1, row(". K< . P>")),
        event.Stepped("knight", 1, 0, "route", row("K< . . P>")),
        event.Began("prince", crown=True),
        event.Turned("prince", 3, row("K< . . P<")),
        event.Stepped("prince", 3, 2, "route", row("K< . P< .")),
    ]
