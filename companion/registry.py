"""The games that Tableside plays. No other shared module imports a game.

To add one, call `register` with its `GameEntry`. Its screens are registered in `kivy_ui.registry`.
"""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from companion.core.game import Game, Malformed
from companion.core.kit_kind import KitKind, Pieces
from companion.core.phrases import listing, say
from companion.hazzard import HAZZARD, TALLY
from companion.hazzard.kit import KIT as HAZZARD_KIT
from companion.herceg import HERCEG
from companion.herceg.kit import KIT as HERCEG_KIT

SAMPLES = Path(__file__).parent / "samples"
LOOSE_CARDS = KitKind("cards", say("Loose cards"), Pieces.CARDS)  # belongs to no game


@dataclass(frozen=True, slots=True)
class GameEntry:
    game: Game[Any]
    """The rules, and through them the referee."""
    kit: KitKind | None = None
    guides: tuple[str, ...] = ()
    """Its `Guide` classes, as "module:Class". They need OpenCV, so they are imported only when opened."""
    demo: Path | None = None
    """A folder with `recording.json` and the `kit` that reads it."""


ENTRIES: dict[str, GameEntry] = {}
# Views of the entries: by the game's name, but kit kinds by their own.
GAMES: dict[str, Game[Any]] = {}
DEMOS: dict[str, Path] = {}
KIT_KINDS: dict[str, KitKind] = {LOOSE_CARDS.name: LOOSE_CARDS}


def register(entry: GameEntry) -> None:
    name = entry.game.name
    if name in ENTRIES or (entry.kit and entry.kit.name in KIT_KINDS):
        raise ValueError(f"The game '{name}', or its kind of kit, is already registered")
    ENTRIES[name], GAMES[name] = entry, entry.game
    if entry.demo:
        DEMOS[name] = entry.demo
    if entry.kit:
        KIT_KINDS[entry.kit.name] = entry.kit


def unregister(name: str) -> None:
    entry = ENTRIES.pop(name)
    del GAMES[name]
    DEMOS.pop(name, None)
    if entry.kit:
        del KIT_KINDS[entry.kit.name]


def game_named(name: object) -> Game[Any]:
    if isinstance(name, str) and (game := GAMES.get(name.strip().casefold())):
        return game
    raise Malformed(
        say("'game' is {name}, but the games are {games}.", name=repr(name), games=listing(GAMES))
    )


register(
    GameEntry(
        HERCEG,
        HERCEG_KIT,
        guides=("companion.teaching.herceg.guide:BasicGuide", "companion.teaching.herceg.guide:ExtrasGuide"),
        demo=SAMPLES / "herceg",
    )
)
register(
    GameEntry(
        HAZZARD,
        HAZZARD_KIT,
        guides=("companion.teaching.hazzard.guide:BoardGuide",),
        demo=SAMPLES / "hazzard",
    )
)
register(GameEntry(TALLY))
