"""The entry point of `tableside`: lock the data folder, prepare the display, open the window and run."""

import argparse
import gc
import logging
import os
import re
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from companion.core.phrases import Fault, listing
from companion.device.device import Device
from companion.device.settings import load_settings
from companion.doctor.report import keep_log
from companion.registry import DEMOS, GAMES
from companion.storage.files import phrase_of
from companion.storage.locks import only_screen
from companion.storage.paths import data_folder
from hardware.display import prepare_display
from hardware.errors import HardwareError

_SMALLEST_WINDOW, _LARGEST_WINDOW = (400, 240), (7680, 4320)
_COMMANDS_STILL_WORK = "tablesidectl needs no display."
_NEEDS_A_DISPLAY = f"Run it on a desktop, or on a Pi with its screen connected. {_COMMANDS_STILL_WORK}"
_INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    args = _parser().parse_args(argv)
    log = logging.StreamHandler()
    log.setLevel(logging.WARNING)  # Kivy sets its own logger to tell everything.
    logging.basicConfig(format="%(name)s: %(message)s", handlers=[log])
    # The reader's matrices are small: more threads only spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    folder = data_folder(args.data)
    try:
        with only_screen(folder):
            keep_log(folder)
            return _run(folder, args)
    except Fault as fault:
        return _fail(str(fault.phrase))


def _run(folder: Path, args: argparse.Namespace) -> int:
    gc.disable()  # Until the first frame. What is loaded before it stays, so collecting would only slow it.
    try:
        display = prepare_display(load_settings(folder)[0].rotation, args.window)
    except HardwareError as error:
        return _fail(f"{phrase_of(error)} {_NEEDS_A_DISPLAY}")
    from kivy_ui.window import open_window, run  # Kivy reads the environment as it is imported.

    try:
        window = open_window(display)
    except HardwareError as error:
        return _fail(f"{phrase_of(error)} {_COMMANDS_STILL_WORK}")
    try:
        run(window, Device(folder, camera=args.camera, demo=args.demo, start_camera=False))
    except KeyboardInterrupt:
        return _INTERRUPTED
    except Fault:
        raise
    except Exception:
        logging.getLogger("tableside").exception("Stopped by an error")  # So that a report has it.
        return 1
    return 0


def _fail(message: str) -> int:
    print(f"tableside: {message}", file=sys.stderr)
    return 1


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="tableside",
        description=f"The touchscreen companion to {listing(game.title for game in GAMES.values())}.",
        epilog="Keys: R rolls, F flips, U undoes, Y redoes, Escape goes back.",
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {version('tableside')}")
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--demo", choices=DEMOS, help="watch a short sample game, with no camera needed")
    source.add_argument(
        "--camera", metavar="auto|none|INDEX|FILE", help="a webcam's number, or a recording or a video"
    )
    parser.add_argument("--data", type=Path, metavar="DIR", help="the folder of games, kits and settings")
    parser.add_argument("--window", type=_size, metavar="WxH", help="the window's size (default: 800x480)")
    return parser


def _size(text: str) -> tuple[int, int]:
    if written := re.fullmatch(r"\s*([0-9]{1,5})\s*[xX×]\s*([0-9]{1,5})\s*", text):
        width, height = int(written[1]), int(written[2])
        if all(
            a <= b <= c for a, b, c in zip(_SMALLEST_WINDOW, (width, height), _LARGEST_WINDOW, strict=True)
        ):
            return width, height
    least, most = ("{}x{}".format(*size) for size in (_SMALLEST_WINDOW, _LARGEST_WINDOW))
    raise argparse.ArgumentTypeError(f"'{text}' is not a size from {least} to {most}, such as 1280x720")
