"""Write a live game as a recording, beside its edition's lesson."""

import argparse
from pathlib import Path

import cv2

from tests.support.editions.shots import write_set
from tests.support.live.hazzard import LiveHazzard
from tests.support.live.herceg import LiveHerceg

GAMES = {"herceg": LiveHerceg, "hazzard": LiveHazzard}


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.support.live", description=__doc__)
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("seed", type=int, help="of the edition")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--number", type=int, default=1, help="which of that edition's games (default 1)")
    parser.add_argument("--moves", type=int, default=20, help="about how many actions to play (default 20)")
    parser.add_argument("--untidy", action="store_true", help="laid out as children would")
    args = parser.parse_args()
    cv2.setNumThreads(1)
    kind = GAMES[args.game]
    edition = kind.Edition(args.seed)
    write_set(edition, args.folder, count=0)
    game = kind(edition, args.number, kind.UNTIDY if args.untidy else ()).play(args.moves)
    game.write(args.folder / f"recording-{args.number}")


if __name__ == "__main__":
    main()
