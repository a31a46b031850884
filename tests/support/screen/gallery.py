"""Render every screen, at both sizes and in all three languages, and check each for flaws.

    python -m tests.support.screen.gallery FOLDER [TOUR...] [--quick | --small]

A tour is a generator named `tour_*` in a module of `scenes/`. It takes an opener, with the options of
`harness.running`, and yields `name, screen` at each screen to be pictured.
"""

import argparse
import importlib
import sys
import tempfile
from dataclasses import replace
from functools import partial
from pathlib import Path

from PIL import Image, ImageDraw

from companion.i18n.language import LANGUAGES
from tests.support.screen.harness import LARGE, SMALL, running
from tests.support.screen.inspection import flaws

SHEET_COLUMNS, SHEET_ROWS = 3, 4
_CELL = (640, 400)


def tours():
    modules = (
        importlib.import_module(f"tests.support.screen.scenes.{path.stem}")
        for path in sorted(Path(__file__).with_name("scenes").glob("*.py"))
    )
    return {
        name.removeprefix("tour_"): tour
        for module in modules
        for name, tour in vars(module).items()
        if name.startswith("tour_")
    }


def visit(tour, sizes, languages):
    """Each stop of a tour, in each guise, as its name and the screen."""
    for size in sizes:
        with tempfile.TemporaryDirectory() as folder:
            for name, screen in tour(partial(running, Path(folder), size=size)):
                settings = screen.device.settings
                for language in languages:
                    screen.device.settings = replace(settings, language=language)
                    screen.frame()
                    yield f"{name}-{size[0]}-{language}", screen
                screen.device.settings = settings
                screen.frame()


def save_sheets(pictures, stem):
    count = SHEET_COLUMNS * SHEET_ROWS
    for start in range(0, len(pictures), count):
        batch = pictures[start : start + count]
        rows = -(-len(batch) // SHEET_COLUMNS)
        sheet = Image.new("RGB", (_CELL[0] * SHEET_COLUMNS, _CELL[1] * rows), "white")
        for place, path in enumerate(batch):
            left, top = place % SHEET_COLUMNS * _CELL[0], place // SHEET_COLUMNS * _CELL[1]
            with Image.open(path) as picture:
                picture.thumbnail((_CELL[0] - 6, _CELL[1]))
                sheet.paste(picture, (left, top + 14))
            ImageDraw.Draw(sheet).text((left + 2, top + 2), path.stem, "black")
        sheet.save(f"{stem}-{start // count + 1}.jpg", quality=88)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("tours", nargs="*", help="all of them, unless some are named")
    parser.add_argument("--quick", action="store_true", help="800x480 in English only")
    parser.add_argument("--small", action="store_true", help="800x480 only")
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    sizes = [SMALL] if args.quick or args.small else [SMALL, LARGE]
    languages = ["en"] if args.quick else list(LANGUAGES)
    known, pictures, faults = tours(), [], 0
    for tour in args.tours or known:
        for name, screen in visit(known[tour], sizes, languages):
            pictures.append(args.folder / f"{tour}-{name}.png")
            screen.shot().save(pictures[-1], compress_level=1)
            for flaw in flaws(screen):
                faults += 1
                print(f"{tour}-{name}: {flaw}")
    for width, _ in sizes:
        chosen = [path for path in pictures if f"-{width}-" in path.name]
        save_sheets(chosen, args.folder / f"sheet-{width}")
    print(f"{len(pictures)} pictures, {faults} flaws")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
