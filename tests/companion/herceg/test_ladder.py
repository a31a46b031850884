import pytest

from companion.herceg import HERCEG
from companion.herceg.cards import DEFAULT_ROW
from companion.herceg.ladder import LADDER, best_stars, level_of, next_game, suggested
from companion.herceg.variants import record_for, variants_of
from tests.support.herceg.games import after, game, last_round, quiet_round


def started(*variants):
    return HERCEG.start(record_for(["Anna"], variants, DEFAULT_ROW))


@pytest.mark.parametrize("level", LADDER, ids=lambda level: level.key)
def test_a_game_is_known_by_its_level_whatever_its_house_rules(level):
    assert level_of(variants_of(started(*level.variants, "house-dragon").setup)) is level
    assert HERCEG.standing(started(*level.variants)).variant == level.name


def test_a_mix_of_ones_own_is_named_by_its_variants():
    assert str(HERCEG.standing(started("pit", "dragon")).variant) == "Dragon and Pit"


def test_stars_are_the_best_that_each_level_has_earned():
    won = after(last_round(), *quiet_round())
    earned = [
        best_stars([played])["race"]
        for played in ((game(), False), (last_round(), False), (won, True), (won, False))
    ]
    assert earned == [0, 1, 2, 3]
    assert best_stars([(won, False), (won, True), (game(), False)])["race"] == 3
    assert HERCEG.standing(won).winners == ("Anna", "Bence")


def test_a_win_suggests_the_next_level():
    assert suggested({}) is suggested({LADDER[0].key: 1}) is LADDER[0]
    assert suggested({LADDER[0].key: 3, LADDER[3].key: 2}) is LADDER[4]
    assert suggested({LADDER[-1].key: 3}) is LADDER[-1]


def test_the_next_game_is_one_level_up_with_the_familys_own_cards():
    colours = {"red": "cook", "blue": "knight", "green": "courtier"}
    setup = game(colours=colours, deck={"red-1": 9}, house={"guest-gap": "route"}).setup
    harder = HERCEG.start(next_game(setup)).setup
    assert variants_of(harder) == {"merlin", "clown", "house-guest-gap"}
    assert (harder.players, harder.colours, harder.deck) == (setup.players, setup.colours, setup.deck)
    assert next_game(started(*LADDER[-1].variants).setup) is next_game(started("pit").setup) is None
