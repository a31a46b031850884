"""The doctor's checks of the settings, the disk, the saved games, the kits and the speed of reading."""

import shutil
import sqlite3
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from companion.core.phrases import Fault, say, sentences
from companion.device.demo import Demo
from companion.device.settings import load_settings
from companion.doctor.findings import Finding, Part, fault, fine, note
from companion.kits import KitStore
from companion.registry import DEMOS
from companion.storage.copies import GameCopies
from companion.storage.database import FORMAT
from companion.storage.files import blaming

LEAST_FREE_MEGABYTES = 200
SLOW_READING = 3.0  # seconds


def check_settings(folder: Path) -> list[Finding]:
    _, faults = load_settings(folder)
    remedy = say("Correct that line, or delete it to get the usual setting back.")
    findings = [fault(Part.SETTINGS, text, remedy) for text in faults]
    return findings or [fine(Part.SETTINGS, say("The settings are in order."))]


def check_storage(folder: Path) -> Finding:
    try:
        with blaming(folder):
            # The folder is made when it is first needed, which is not now.
            there = next(place for place in (folder, *folder.parents) if place.exists())
            free = shutil.disk_usage(there).free // 1_000_000
            if free >= LEAST_FREE_MEGABYTES:
                with tempfile.TemporaryFile(dir=there, buffering=0) as trial:
                    trial.write(b"Tableside")
    except Fault as trouble:
        remedy = say(
            "Games cannot be saved. Run the installer again; if that fails, the card may be worn out."
        )
        return fault(Part.STORAGE, trouble.phrase, remedy)
    if free < LEAST_FREE_MEGABYTES:
        remedy = say("Delete old kits or recordings, or use a larger card.")
        return fault(Part.STORAGE, say("Only {free} MB is free.", free=free), remedy)
    return fine(Part.STORAGE, say("Games can be saved, and {free} MB is free.", free=free))


def check_games(folder: Path) -> Iterator[Finding]:
    """Compares the saved games with their backups, and mends nothing."""
    copies = GameCopies(folder)
    new_card = say("If this happens again, back everything up to a USB stick and use a new card.")
    try:
        found = copies.compare()
    except (sqlite3.Error, OSError) as error:
        yield fault(Part.GAMES, say("The saved games cannot be read: {reason}.", reason=str(error)), new_card)
        return
    if found.working.version > FORMAT:
        yield fault(Part.GAMES, say("The saved games are from a newer Tableside."), say("Upgrade Tableside."))
    elif found.working.is_damaged or found.missing or found.bad_backups:
        remedy = sentences(say("Start Tableside again, and it mends them from their copies."), new_card)
        yield fault(Part.GAMES, say("The saved games or their backups are damaged."), remedy)
    else:
        yield fine(Part.GAMES, say("The saved games agree with their backups."))
    if earlier := copies.set_aside_files():
        yield note(
            Part.GAMES, say("An earlier damaged file is kept as {file}.", file=earlier[-1].name), new_card
        )


def check_kits(folder: Path) -> Iterator[Finding]:
    kit_store = KitStore(folder / "kits")
    remedy = say("Delete this kit, then set the game up again or import a copy.")
    try:
        with blaming(kit_store.folder):
            kits, damaged = kit_store.kits(), kit_store.damaged()
    except Fault as trouble:
        yield fault(Part.KITS, trouble.phrase, say("Run the installer again."))
        return
    for damage in damaged.values():
        yield fault(Part.KITS, damage.phrase, remedy)
    for kit in kits:
        try:
            kit.reader()
        except Fault as trouble:
            yield fault(Part.KITS, trouble.phrase, remedy)
        else:
            yield fine(Part.KITS, say("The kit '{name}' is sound.", name=kit.name))
    if not (kits or damaged):
        yield note(
            Part.KITS,
            say("There is no kit yet."),
            say("The camera needs one to follow a game. Make it under Set-up, on the screen."),
        )


def check_reading(clock: Callable[[], float] = time.monotonic) -> Finding:
    """Time the reading of one picture from each sample game, and report the slowest."""
    try:
        seconds = max(_reading_time(Demo.load(name), clock) for name in DEMOS)
    except Fault as trouble:
        return fault(Part.READING, trouble.phrase, say("Run the installer again."))
    text = say("A picture is read in {ms} ms.", ms=round(1000 * seconds))
    if seconds > SLOW_READING:
        remedy = say("That is slow. Close other programs, and see that the Pi has good power and stays cool.")
        return fault(Part.READING, text, remedy)
    return fine(Part.READING, text)


def _reading_time(demo: Demo, clock: Callable[[], float]) -> float:
    from vision.pictures import load_picture  # The screen lists the checks before OpenCV is loaded.

    photo = demo.recording.shots[0].photo
    with blaming(photo):
        reader, picture = demo.kit.reader(), load_picture(photo)
    began = clock()
    reader.read(picture)
    return clock() - began
