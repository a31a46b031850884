"""`tablesidectl list`: the saved games, newest first."""

import argparse

from companion.cli.main import add_data_option
from companion.cli.output import answer_each
from companion.cli.saved import describe, opened_store


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_data_option(parser)


def run(args: argparse.Namespace) -> int:
    with opened_store(args) as store:
        ids = store.ids()
        if not ids and not args.json:
            print("There are no saved games.")
        return answer_each(ids, lambda game_id: describe(store.describe(game_id)), as_json=args.json)
