"""`tablesidectl doctor`: check each part of the device, and say how to mend what is faulty."""

import argparse
import sys
import tempfile
import textwrap
import time
from collections.abc import Iterator
from contextlib import chdir, closing
from queue import Empty, SimpleQueue

from companion.cli.main import add_data_option
from companion.cli.output import Answer, show
from companion.core.phrases import say
from companion.device.camera_worker import camera_opener
from companion.device.settings import Settings, load_settings
from companion.doctor import parts
from companion.doctor.checkup import check_up
from companion.doctor.findings import Finding, Grade, Part, note
from companion.doctor.wiring import WiringCheck
from companion.storage.files import phrase_of
from companion.storage.paths import data_folder
from hardware import service
from hardware.cameras import Feed, Frame
from hardware.errors import PinError
from hardware.panel import Panel

PRESS_PATIENCE = 15.0  # seconds
_MARKS = {Grade.FINE: "ok", Grade.NOTE: "note", Grade.FAULT: "FAULT"}
_MARGIN = 27
_WIDTH = 100


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_data_option(parser)
    parser.add_argument("--camera", metavar="auto|none|INDEX|FILE", help="in place of the settings' camera")
    parser.add_argument("--quick", action="store_true", help="do not go through the buttons and lights")


def run(args: argparse.Namespace) -> int:
    folder = data_folder(args.data)
    settings, _ = load_settings(folder)
    interactive = sys.stdin is not None and sys.stdin.isatty() and not (args.json or args.quick)
    faulty = False
    for finding in check_up(folder, _camera_and_pins(settings, args.camera, interactive=interactive)):
        show(_answer(finding), as_json=args.json)
        faulty |= finding.grade is Grade.FAULT
    return int(faulty)


def _answer(finding: Finding) -> Answer:
    remedy = str(finding.remedy) if finding.remedy else None
    data = {"check": finding.part, "grade": finding.grade, "message": str(finding.text), "remedy": remedy}
    error = {"error": {"message": str(finding.in_full)}} if finding.grade is Grade.FAULT else {}
    text = textwrap.fill(
        str(finding.in_full),
        _WIDTH,
        initial_indent=f"{_MARKS[finding.grade]:7}{finding.part.heading}".ljust(_MARGIN),
        subsequent_indent=" " * _MARGIN,
        break_long_words=False,
        break_on_hyphens=False,
    )
    return Answer(data | error, text)


def _camera_and_pins(settings: Settings, camera: str | None, *, interactive: bool) -> Iterator[Finding]:
    if service.is_running():
        held = say("Tableside is running, and has this to itself.")
        instead = say("Check it on the screen, or first run: sudo systemctl stop tableside")
        yield from (note(part, held, instead) for part in (Part.CAMERA, Part.PINS))
    else:
        yield _try_camera(camera or settings.camera, settings.mains_hz)
        yield from _try_pins(settings, interactive=interactive)


def _try_camera(choice: str, mains_hz: int) -> Finding:
    if choice == "none":
        return parts.check_camera(None, parts.CAMERA_OFF)
    pictures: list[Frame] = []
    # Through a feed, which gives up on a camera that hangs.
    with closing(Feed(camera_opener(choice, mains_hz), pictures.append)) as feed:
        feed.start()
        while not (pictures or feed.fault):
            time.sleep(0.02)
        trouble = feed.fault
    return parts.check_camera(pictures[-1] if pictures else None, phrase_of(trouble) if trouble else None)


def _try_pins(settings: Settings, *, interactive: bool) -> Iterator[Finding]:
    if settings.pins is None:
        yield from parts.check_pins(None, None)
        return
    presses: SimpleQueue[str] = SimpleQueue()
    with tempfile.TemporaryDirectory() as scratch:
        try:
            with chdir(scratch):  # lgpio leaves a pipe in the working directory, and fails if it cannot.
                panel = Panel(settings.pins, presses.put)
        except PinError as error:
            yield from parts.check_pins(None, error)
            return
        with closing(panel):
            yield from parts.check_pins(panel, None)
            if interactive:
                yield from _check_wiring(WiringCheck(panel), presses)


def _check_wiring(wiring: WiringCheck, presses: SimpleQueue[str]) -> list[Finding]:
    while step := wiring.step:
        ask = f"{wiring.done + 1:>5}/{len(wiring.steps)}".ljust(_MARGIN) + str(step.ask)
        if step.button:
            print(ask, flush=True)
            try:
                wiring.press(presses.get(timeout=PRESS_PATIENCE))
            except Empty:
                wiring.answer(works=False)
            continue
        try:
            reply = input(f"{ask} [Y/n] ").strip().casefold()
        except EOFError:
            print()
            return []
        if reply in ("", "y", "yes", "n", "no"):
            wiring.answer(works=not reply.startswith("n"))
        else:
            wiring.demonstrate()
    return wiring.findings if wiring.steps else []
