"""`tablesidectl import`: add records to the saved games."""

import argparse
from functools import partial
from pathlib import Path

from companion.cli.main import add_data_option
from companion.cli.output import Answer, answer_each
from companion.cli.saved import describe, opened_store
from companion.core.phrases import Fault
from companion.session.journal import Journal
from companion.storage.files import blaming
from companion.storage.records import Record
from companion.storage.saved_games import GameStore


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("records", nargs="+", type=Path, metavar="RECORD")
    add_data_option(parser)


def run(args: argparse.Namespace) -> int:
    with opened_store(args) as store:
        return answer_each(args.records, partial(_import, store), as_json=args.json)


def _import(store: GameStore, path: Path) -> Answer:
    with blaming(path):
        journal = Journal(Record.load(path))
    store.save(journal, in_play=False)
    if store.trouble:
        raise Fault(store.trouble)
    assert journal.id is not None
    return describe(store.describe(journal.id))
