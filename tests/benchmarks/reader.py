"""How well and how fast the reader reads labelled sets, in CPU time on one core.

python -m tests.benchmarks.reader SET_FOLDER... [--soak PICTURES]

A set is a folder with a `cases.json`. Reading again after a move is timed on its `recording-*` folders.
"""

import argparse
import json
import multiprocessing
import re
import resource
import statistics
import tempfile
import time
from collections import Counter, defaultdict
from itertools import compress, cycle, islice, pairwise, zip_longest
from pathlib import Path

import cv2
import numpy as np

from companion.core.phrases import Fault
from companion.kits import Kit, teach
from companion.storage.recordings import Recording
from vision.pictures import load_picture
from vision.readings import CardsReading, RowReading
from vision.tracking.tracker import Tracker

VERDICTS = ("right", "unsure", "wrong")
LONGEST_STRIDE = 3


def timed(work, *arguments):
    """What some work returns, and the milliseconds that it took."""
    began = time.process_time()
    return work(*arguments), 1000 * (time.process_time() - began)


def verdicts(case, reading):
    """One for a table, where "not sure" is right if a piece is hidden; one for each loose card."""
    if isinstance(reading, CardsReading):
        return _card_verdicts(case["cards"], reading)
    if not reading.sure:
        return ["right" if case.get("hidden") else "unsure"]
    if isinstance(reading, RowReading):
        same = [list(reading.row.labels), list(reading.programme.labels)] == [case["row"], case["programme"]]
    else:
        same = {name: pawn.space for name, pawn in reading.pawns.items()} == case["pawns"]
    return ["right" if same else "wrong"]


def _card_verdicts(cards, reading):
    names = [[] for _ in cards]
    phantoms = 0
    for card in reading.cards:
        if card.sure and card.label:
            outline = np.float32(card.outline)
            inside = (n for n, c in enumerate(cards) if cv2.pointPolygonTest(outline, c["at"], False) >= 0)
            if (n := next(inside, None)) is None or names[n]:
                phantoms += 1
            else:
                names[n].append(card.label)
    return ["wrong"] * phantoms + [
        "right" if (named or [None]) == [card["label"]] else "wrong" if named else "unsure"
        for card, named in zip(cards, names, strict=True)
    ]


def read_cases(folder, kit, cases, by_condition):
    """Each picture from its file, alone. Returns the verdicts and the mean time."""
    reader, total, times = kit.reader(), Counter(), []
    reader.read(load_picture(folder / cases[0]["photo"]))
    for case in cases:
        reading, taken = timed(lambda path: reader.read(load_picture(path)), folder / case["photo"])
        found = verdicts(case, reading)
        total.update(found)
        by_condition[case["tags"][0]].update(found)
        times.append(taken)
        if set(found) - {"right"}:
            causes = sorted({str(doubt.cause) for doubt in getattr(reading, "doubts", ())})
            print("   ", case["photo"], case["tags"][0], *sorted(set(found) - {"right"}), *causes)
    return total, statistics.mean(times)


def sift_time(paths):
    """The yardstick: loading a picture and finding its SIFT features, at the quickest."""

    def sift(path):
        return cv2.SIFT_create().detectAndCompute(cv2.cvtColor(load_picture(path), cv2.COLOR_BGR2GRAY), None)

    return min(timed(sift, path)[1] for path in paths)


def rereading_times(folder, kit):
    """By recording: for each picture but the first, and for those of them that show one move and no hand."""
    for path in sorted(folder.glob("recording-*/recording.json")):
        reader, shots = kit.reader(), Recording.load(path).shots
        readings, times = zip(*(timed(reader.follow, load_picture(s.photo)) for s in shots), strict=True)
        moves = [_is_one_move(before, after) for before, after in pairwise(readings)]
        yield path.parent.name, times[1:], list(compress(times[1:], moves))


def _is_one_move(before, after):
    """One pawn has moved; or one programme card is new, and at most one runner's stride of the row."""
    if not (before.sure and after.sure):
        return False
    if not isinstance(after, RowReading):
        return sum(pawn.space != before.pawns[name].space for name, pawn in after.pawns.items()) == 1
    row, programme = (
        [n for n, (old, new) in enumerate(zip_longest(one.labels, other.labels)) if old != new]
        for one, other in ((before.row, after.row), (before.programme, after.programme))
    )
    return bool(row or programme) and len(programme) <= 1 and (not row or row[-1] - row[0] <= LONGEST_STRIDE)


def unchanged_time(picture):
    frames = [cv2.resize(picture, (1920, 1080)) for _ in range(4)]
    tracker = Tracker()
    return statistics.median(timed(tracker.look, frames[n % 4], n / 5)[1] for n in range(100))


def soak(kit_folder, paths, count):
    """Peak megabytes of this process after the first tenth of the pictures, and after them all."""
    cv2.setNumThreads(1)
    reader, peaks = Kit.open(kit_folder).reader(), []
    for n, path in enumerate(islice(cycle(paths), count)):
        (reader.follow if n % 2 else reader.read)(load_picture(path))
        peaks.append(_peak_megabytes())
    return peaks[count // 10], peaks[-1]


def _peak_megabytes():
    # On Linux `getrusage` starts from the parent's peak, so the kernel's own figure comes first.
    status = Path("/proc/self/status")
    if status.exists():
        return int(re.search(r"VmHWM:\s*(\d+)", status.read_text())[1]) * 1024 / 1e6
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6


def measure(folder, scratch, soak_count, by_condition):
    index = json.loads((folder / "cases.json").read_text("utf-8"))
    cases = index["cases"]
    print(folder.name, index.get("edition", ""))
    try:
        kit, teaching = timed(teach, folder / "cases.json", scratch)
    except Fault as fault:
        print(f"  not learnt, so every picture counts as unsure: {fault}")
        for case in cases:
            by_condition[case["tags"][0]]["unsure"] += len(case.get("cards", [case]))
        return
    paths = [folder / case["photo"] for case in cases]
    total, cold = read_cases(folder, kit, cases, by_condition)
    sift, unchanged = sift_time(paths[:3]), unchanged_time(load_picture(paths[0]))
    print(
        f"  {_tally(total)}; teaching {teaching / 1000:.1f} s; cold reading {cold:.0f} ms, "
        f"{cold / sift:.2f} of SIFT; unchanged frame {unchanged:.1f} ms"
    )
    for name, every, moves in rereading_times(folder, kit):
        print(f"  {name}: reading again after one move {_spread(moves)}; after any picture {_spread(every)}")
    if soak_count:
        with multiprocessing.get_context("spawn").Pool(1) as pool:
            early, late = pool.apply(soak, (kit.folder, paths, soak_count))
        print(f"  peak memory: {early:.0f} MB after a tenth, {late:.0f} MB after {soak_count} pictures")


def _spread(times):
    median, slow = np.percentile(times or [np.nan], (50, 90))
    return f"{median:.0f} ms (median of {len(times)}, 90th percentile {slow:.0f})"


def _tally(counts):
    return ", ".join(f"{counts[verdict]} {verdict}" for verdict in VERDICTS)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("sets", type=Path, nargs="+", metavar="SET_FOLDER")
    parser.add_argument("--soak", type=int, default=1000, metavar="PICTURES", help="0 skips the memory test")
    args = parser.parse_args()
    cv2.setNumThreads(1)
    by_condition = defaultdict(Counter)
    for folder in args.sets:
        with tempfile.TemporaryDirectory() as scratch:
            measure(folder, Path(scratch), args.soak, by_condition)
    for condition, counts in (*by_condition.items(), ("in all", sum(by_condition.values(), Counter()))):
        print(f"{condition:16}{_tally(counts)}")


if __name__ == "__main__":
    main()
