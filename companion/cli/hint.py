"""`tablesidectl hint`: replay a record, and print the coach's ranked options for the player on turn."""

import argparse
from pathlib import Path

from companion.cli.output import Answer, answer_each
from companion.storage.files import blaming
from companion.storage.records import Record


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "records",
        nargs="+",
        type=Path,
        metavar="RECORD",
        help="where a card is to be chosen, it needs a 'hand'",
    )


def run(args: argparse.Namespace) -> int:
    return answer_each(args.records, _hint, as_json=args.json)


def _hint(path: Path) -> Answer:
    with blaming(path):
        record = Record.load(path)
        advice = record.game.advise(record.final_state(), record.hand)
    options = [{"action": option.action, "why": str(option.why)} for option in advice.options]
    lines = [
        f"{path}: best is {advice.best}",
        *(f"  {option['action']}: {option['why']}" for option in options),
    ]
    return Answer({"best": advice.best, "options": options}, "\n".join(lines))
