"""Write an invented edition as a set: a lesson, and pictures with their truth."""

import argparse
from pathlib import Path

import cv2

from tests.support.editions.hazzard import HazzardEdition
from tests.support.editions.herceg import HercegEdition
from tests.support.editions.shots import write_set

EDITIONS = {"herceg": HercegEdition, "hazzard": HazzardEdition}


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.support.editions", description=__doc__)
    parser.add_argument("game", choices=EDITIONS)
    parser.add_argument("seed", type=int)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--count", type=int, default=50, help="pictures besides the lesson (default 50)")
    parser.add_argument("--untidy", action="store_true", help="tables as children leave them")
    args = parser.parse_args()
    cv2.setNumThreads(1)
    edition = EDITIONS[args.game](args.seed)
    write_set(edition, args.folder, args.count, args.untidy)
    print(f"{args.folder}: {edition.description}")


if __name__ == "__main__":
    main()
