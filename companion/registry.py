"""The games that Tableside plays."""

from typing import Any

from companion.core.game import Game, Malformed
from companion.core.phrases import listing, say
from companion.hazzard import HAZZARD, TALLY
from companion.herceg import HERCEG

_ALL: tuple[Game[Any], ...] = (HERCEG, HAZZARD, TALLY)
GAMES = {game.name: game for game in _ALL}


def game_named(name: object) -> Game[Any]:
    if isinstance(name, str) and (game := GAMES.get(name.strip().casefold())):
        return game
    raise Malformed(
        say("'game' is {name}, but the games are {games}.", name=repr(name), games=listing(GAMES))
    )
