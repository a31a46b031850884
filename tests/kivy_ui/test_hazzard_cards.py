"""Learning ? cards in play, and the kit's deck."""

from dataclasses import replace

import numpy as np
import pytest

from companion.kits import Kit
from companion.kits.drawn_cards import DrawnCards
from kivy_ui.hazzard.cards import DrawnCardSheet
from kivy_ui.hazzard.race import RaceScreen
from tests.support.screen.playing import begin, enter_instruction, hazzard
from tests.support.screen.race_table import card_table, show_card, to_next_card

pytestmark = pytest.mark.slow


@pytest.fixture
def deck(screen):
    return card_table(screen, ("A", "B"))


def stored(screen):
    """The kit's list of cards, and the meanings of its pictures."""
    folder = screen.device.kit.folder
    listed = [", ".join(card) for card in Kit.open(folder).setup["board"]["cards"]]
    return listed, list(DrawnCards(folder).meanings().values())


def test_a_new_card_is_photographed_and_stays_only_while_its_entry_does(screen, deck):
    show_card(screen, deck, 0)
    photo = screen.find("photo").image
    screen.tap("rotate")
    assert np.array_equal(screen.find("photo").image, photo[::-1, ::-1])
    enter_instruction(screen, "collect 15, goto s20")
    both = ["collect 15, goto s20"]
    assert (screen.device.view.move.action, stored(screen)) == (f"card {both[0]}", (both, both))
    screen.tap("home", "continue")
    screen.finish_work()
    screen.tap("undo")
    assert stored(screen) == ([], [])
    screen.device.session.redo()
    screen.frame()
    assert stored(screen) == (both, both)


def test_undo_takes_a_card_out_of_the_deck_after_a_restart_too(screen, deck):
    show_card(screen, deck, 0)
    enter_instruction(screen, "pay 5")
    screen.tap("home")
    screen.device.reload()
    screen.tap("continue")
    screen.finish_work()
    assert stored(screen) == (["pay 5"], ["pay 5"])
    screen.tap("undo")
    assert stored(screen) == ([], [])


def test_something_that_is_not_a_card_is_asked_about_once_and_not_kept(screen, deck):
    show_card(screen, deck, 0)
    screen.tap("not-a-card")
    enter_instruction(screen, "pay 5")
    assert stored(screen) == (["pay 5"], [])
    to_next_card(screen)
    screen.device.frame = replace(screen.device.frame, at=1)
    screen.frame()
    assert isinstance(screen.page, RaceScreen)


def test_a_listed_card_gets_its_picture_and_keeps_its_entry_after_an_undo(screen, deck):
    screen.tap("card")
    enter_instruction(screen, "pay 5")
    to_next_card(screen)
    show_card(screen, deck, 0)
    screen.tap("card pay 5")
    assert stored(screen) == (["pay 5"], ["pay 5"])
    screen.tap("undo")
    assert stored(screen) == (["pay 5"], [])


def test_a_doubt_offers_the_likeliest_pictures_and_the_deck_is_corrected_and_thinned(screen, deck):
    for number, meaning in enumerate(("pay 1", "pay 2", "pay 3")):
        show_card(screen, deck, number)
        if isinstance(screen.page, DrawnCardSheet):
            screen.tap("enter")
        enter_instruction(screen, meaning)
        to_next_card(screen)
    show_card(screen, deck, 1, candidates=("pay 2", "pay 1"))
    assert [(str(card.instruction[0]), card.picture) for card in screen.page.cards[:2]] == [
        ("pay 2", 2),
        ("pay 1", 1),
    ]
    screen.tap("card pay 2", "menu", "cards", "card pay 1", "plus", "verb-again", "done")
    screen.tap("remove pay 3", "trash")
    assert stored(screen) == (["pay 2", "pay 2, again"], ["pay 2, again", "pay 2"])


@pytest.mark.parametrize("at", [None, [1, 1], "elsewhere"])
def test_the_photograph_is_drawn_by_the_kits_points_whatever_the_game_has(screen, deck, at):
    places = screen.find("board").places()
    board = screen.device.view.setup["board"]
    moved = [
        {**s, "at": [9000 - s["at"][1], s["at"][0]] if at == "elsewhere" else at} for s in board["space"]
    ]
    begin(screen, hazzard(("A", "B")) | {"board": {**board, "space": moved}})
    screen.finish_work()
    assert screen.find("board").layout.photograph is not None
    assert screen.find("board").places() == places
