"""The entry point of `tablesidectl`: parse the arguments, import the one command's module, and run it."""

import argparse
import importlib
import io
import os
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from companion.cli.output import report
from companion.core.phrases import Fault
from vision.errors import VisionError

_COMMANDS = {
    "replay": "check game records, and tell them move by move",
    "hint": "advise the player on turn in each record",
    "teach": "build a kit from a lesson of labelled pictures",
    "read": "read pictures of the table with a kit",
    "follow": "referee a recorded game",
    "list": "list the saved games",
    "export": "write saved games as records",
    "import": "add records to the saved games",
    "kits": "list, rename, delete, export and import kits",
    "doctor": "check the camera, pins, display, storage and kits",
}
_INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    # The reader's matrices are small: more threads only spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    words = list(sys.argv[1:] if argv is None else argv)
    args = _parser(words[0] if words else "").parse_args(words)
    try:
        return int(args.run(args))
    except (Fault, VisionError) as error:
        report(error, as_json=args.json)
        return 1
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0


def _parser(wanted: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="tablesidectl", description="Tableside without its screen.")
    parser.add_argument("--version", action="version", version=f"%(prog)s {version('tableside')}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, purpose in _COMMANDS.items():
        command = commands.add_parser(name, help=purpose, description=purpose.capitalize() + ".")
        if name == wanted:  # Only this one is imported: `replay` need not wait for OpenCV.
            module = importlib.import_module(f"companion.cli.{'import_' if name == 'import' else name}")
            command.add_argument("--json", action="store_true", help="print one JSON object a line")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    return parser


def add_data_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--data", type=Path, metavar="DIR", help="the folder of games, kits and settings")
