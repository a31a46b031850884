"""`tablesidectl replay`: check records, and tell them move by move."""

import argparse
from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from pathlib import Path

from companion.cli.output import Answer, answer_each
from companion.core.phrases import Fault
from companion.i18n.language import LANGUAGES, words
from companion.storage.files import FileFault
from companion.storage.records import ActionFault, Record


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("records", nargs="+", type=Path, metavar="RECORD")
    parser.add_argument("--language", choices=LANGUAGES, default="en", help="the language of the telling")


def run(args: argparse.Namespace) -> int:
    answer = partial(_replay, language=None if args.json else args.language)
    return answer_each(args.records, answer, as_json=args.json)


def _replay(path: Path, language: str | None) -> Answer:
    told: list[str] = []
    try:
        record = Record.load(path)
        if language is None:
            return Answer(record.game.summary(record.final_state()), "")
        for line in _tell(record, language):
            told.append(line)  # One by one, to keep those before a fault.
    except Fault as fault:
        number = fault.number if isinstance(fault, ActionFault) else 0
        message = str(fault if isinstance(fault, FileFault) else FileFault(path, fault.phrase))
        return Answer(
            {"error": {"action": number, "message": message}}, "\n".join([*told, message]), faulty=True
        )
    return Answer({}, "\n".join(told))


def _tell(record: Record, language: str) -> Iterator[str]:
    game = record.game
    state = game.start(record.setup)
    yield f"{words(game.title, language)}: {', '.join(game.standing(state).players)}"
    for number, (before, move) in enumerate(pairwise(record.moves()), 1):
        state = move.state
        yield f"{number:4}. {move.action}"
        yield from (f"      {words(remark.phrase, language)}" for remark in game.tell(before.state, move))
    standing = game.standing(state)
    yield words(standing.headline if game.is_over(state) else game.prompt(state), language)
    yield from (f"  {name}: {points}" for name, points in standing.points)
