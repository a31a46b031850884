"""Open the game store and describe a saved game, for the commands that list, import and export games."""

import argparse
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager

from companion.cli.output import Answer
from companion.storage.paths import data_folder
from companion.storage.saved_games import GameStore, SavedGame


@contextmanager
def opened_store(args: argparse.Namespace) -> Iterator[GameStore]:
    with closing(GameStore(data_folder(args.data))) as store:
        for notice in filter(None, (store.recovery, store.trouble)):
            print(notice, file=sys.stderr)
        yield store


def describe(saved: SavedGame) -> Answer:
    record, standing = saved.record, saved.standing
    data = {
        "id": saved.id,
        "game": record.game.name,
        "started": saved.started.isoformat(),
        "players": list(standing.players),
        "actions": len(record.actions),
        "over": saved.is_over,
        "hinted": record.hinted,
        "standing": str(standing.headline),
    }
    players = ", ".join(standing.players)
    hinted = " (with hints)" if record.hinted else ""
    text = (
        f"{saved.id:4}  {saved.started:%Y-%m-%d}  {record.game.title}  {players}  {standing.headline}{hinted}"
    )
    return Answer(data, text)
