"""`tablesidectl export`: print saved games as JSON records, or write a file for each."""

import argparse
import json
from pathlib import Path

from companion.cli.main import add_data_option
from companion.cli.output import Answer, answer_each
from companion.cli.saved import opened_store
from companion.core.phrases import Fault, say
from companion.storage.files import blaming, write_atomically
from companion.storage.records import Record


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("ids", nargs="*", type=int, metavar="ID", help="as `list` shows it; by default, all")
    parser.add_argument(
        "--to", type=Path, metavar="DIR", help="write a file for each game instead of printing"
    )
    add_data_option(parser)


def run(args: argparse.Namespace) -> int:
    with opened_store(args) as store:
        return answer_each(
            args.ids or store.ids(),
            lambda game_id: _export(store.load(game_id).record, game_id, args.to),
            as_json=args.json,
        )


def _export(record: Record, game_id: int, folder: Path | None) -> Answer:
    data = record.as_json()
    text = json.dumps(data, ensure_ascii=False, indent=1)
    if folder is None:
        return Answer(data, text)
    path = folder / f"{record.game.name}-{game_id}.json"
    content = f"{text}\n".encode(errors="backslashreplace")
    with blaming(path):
        if path.exists() and path.read_bytes() != content:
            raise Fault(say("A different file is there already. Move it, or export to another folder."))
        folder.mkdir(parents=True, exist_ok=True)
        write_atomically(path, content)
    return Answer({"id": game_id, "file": str(path)}, str(path))
