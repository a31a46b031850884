"""`tablesidectl teach`: make a kit from a lesson file, or add to one."""

import argparse
from pathlib import Path

from companion.cli.output import Answer, progress, show
from companion.kits import Kit, teach


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("lesson", type=Path, metavar="LESSON.json")
    parser.add_argument(
        "--kit", type=Path, required=True, metavar="DIR", help="a new folder, or a kit to replace"
    )
    parser.add_argument("--add", action="store_true", help="add to what the kit already knows")


def run(args: argparse.Namespace) -> int:
    kit = teach(args.lesson, args.kit, adding_to=Kit.open(args.kit) if args.add else None, progress=progress)
    data = {"kit": str(kit.folder), "kind": kit.kind, "name": kit.name, "labels": kit.labels}
    show(Answer(data, f"The kit in {kit.folder} knows: {', '.join(kit.labels)}."), as_json=args.json)
    return 0
