"""The family's results. They are worked out from the saved games, so every game ever saved counts."""

import logging
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from companion.core.phrases import Fault
from companion.storage.game_rows import GameRow
from companion.storage.saved_games import SavedGame, described

_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class PlayerResult:
    name: str
    games: int
    stars: int
    """One for each game won."""
    points: int


class ResultCache:
    """Replays each revision of a saved game only once. It touches no file, so any thread may use it."""

    def __init__(self) -> None:
        self._known: dict[str, tuple[int, SavedGame | None]] = {}

    def games(self, rows: Iterable[GameRow], most: int | None = None) -> list[SavedGame]:
        """Those that can be read, newest first."""
        kept = sorted((row for row in rows if row.content), key=lambda row: -row.id)
        return [game for game in map(self._describe, kept[:most]) if game]

    def _describe(self, row: GameRow) -> SavedGame | None:
        if row.uid not in self._known or self._known[row.uid][0] != row.revision:
            try:
                self._known[row.uid] = row.revision, described(row)
            except Fault as fault:
                _log.warning("Saved game %d cannot be read: %s", row.id, fault)
                self._known[row.uid] = row.revision, None
        return self._known[row.uid][1]


def league_table(games: Iterable[SavedGame]) -> list[PlayerResult]:
    """Of the games that were played to the end: by stars, then points."""
    played, stars, points = Counter[str](), Counter[str](), Counter[str]()
    for standing in (game.standing for game in games if game.is_over):
        played.update(standing.players)
        stars.update(standing.winners)
        points.update(dict(standing.points))
    results = (PlayerResult(name, count, stars[name], points[name]) for name, count in played.items())
    return sorted(results, key=lambda result: (-result.stars, -result.points, result.name))
