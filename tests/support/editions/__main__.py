"""Write an invented edition as a set: a lesson, and pictures with their truth."""

import argparse
from pathlib import Path

import cv2

from tests.support.editions.hazzard import HazzardEdition
from tests.support.editions.hazzard_sitting import HazzardSitting
from tests.support.editions.herceg import HercegEdition
from tests.support.editions.herceg_sitting import HercegSitting
from tests.support.editions.shots import write_set

EDITIONS = {"herceg": HercegEdition, "hazzard": HazzardEdition}
SITTINGS = {"herceg": HercegSitting, "hazzard": HazzardSitting}
FRAMES = 50


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.support.editions", description=__doc__)
    parser.add_argument("game", choices=EDITIONS)
    parser.add_argument("seed", type=int)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--count", type=int, default=50, help="pictures besides the lesson (default 50)")
    parser.add_argument("--recordings", type=int, default=0, help="recorded games to add (default none)")
    parser.add_argument("--untidy", action="store_true", help="tables as children leave them")
    args = parser.parse_args()
    cv2.setNumThreads(1)
    edition = EDITIONS[args.game](args.seed)
    write_set(edition, args.folder, args.count, args.untidy)
    for number in range(1, args.recordings + 1):
        SITTINGS[args.game](edition, number, args.folder / f"recording-{number}").play(FRAMES)
    print(f"{args.folder}: {edition.description}")


if __name__ == "__main__":
    main()
