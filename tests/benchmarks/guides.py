"""Go through the guides by touch, with a set's pictures as the owner's box, and count the touches.

python -m tests.benchmarks.guides [SET_FOLDER...]
python -m tests.benchmarks.guides --roads [SET_FOLDER | EDITION_SEED ...]
"""

import argparse
import tempfile
import time
from collections import deque
from pathlib import Path

import cv2

from hardware.cameras import MockCamera
from tests.support import strokes
from tests.support.card_box import DATA, misread, plain_cases, read_set
from tests.support.editions.hazzard import HazzardEdition
from tests.support.screen.harness import running
from tests.support.screen.owner import BARE_TABLE, BoardOwner, CardsOwner
from vision.pictures import load_picture
from vision.road import spaces_along

STROKES = 5


def count_touches(folder):
    camera, kind = MockCamera(BARE_TABLE), read_set(folder)["kind"]
    with tempfile.TemporaryDirectory() as data, running(Path(data), camera=camera.open) as screen:
        owner = (CardsOwner if kind == "herceg" else BoardOwner)(screen, camera, folder)
        deque(owner.teach_basic_game() if kind == "herceg" else owner.teach(), maxlen=0)
        basic = screen.taps
        if kind == "herceg":
            deque(owner.add_extras(), maxlen=0)
        plain, wrong = len(plain_cases(folder)), len(misread(screen.device.kit_store.chosen(kind), folder))
    extras = f", and {screen.taps - basic} for the extras" * (kind == "herceg")
    print(f"{folder.name}: {basic} touches{extras}; {plain - wrong} of {plain} plain pictures read right")


def propose_roads(source):
    if source.isdecimal():
        edition = HazzardEdition(int(source))
        picture, board = edition.empty_board.picture, edition.board_file
    else:
        board = strokes.read_board(Path(source))
        picture = load_picture(Path(source) / board["picture"])
    road, began = strokes.middles(strokes.ways(board)[0]), time.process_time()
    proposals = [spaces_along(picture, strokes.wobbly(road, seed)) for seed in range(STROKES)]
    seconds = (time.process_time() - began) / STROKES
    right = [strokes.in_place_and_order(proposed, road) for proposed in proposals]
    stray = sum(map(len, proposals)) - sum(right)
    print(
        f"{Path(source).name}: {sum(right)} of {STROKES * len(road)} spaces right, {stray} stray; "
        f"worst stroke {min(right) / len(road):.0%}; {seconds:.1f} s of CPU a stroke"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("sources", nargs="*")
    parser.add_argument(
        "--roads", action="store_true", help="only measure the spaces proposed along a stroke"
    )
    args = parser.parse_args()
    cv2.setNumThreads(1)
    for source in args.sources or map(str, sorted(DATA.glob("hazzard-*" if args.roads else "h*"))):
        propose_roads(source) if args.roads else count_touches(Path(source))
