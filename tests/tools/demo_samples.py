"""Cut a demo out of the start of a recording, with a kit from the lesson beside it.

python -m tests.tools.demo_samples RECORDING_FOLDER SECONDS [FRAME_TO_LEAVE_OUT ...]
"""

import json
import shutil
import sys
import tempfile
from itertools import pairwise
from pathlib import Path

import cv2

from companion.kits import teach
from companion.registry import SAMPLES
from vision.pictures import encode_jpeg, load_picture

# Small enough to ship, and a size that webcams give.
SIZE = (1280, 720)
JPEG_QUALITY = 78
TAIL_SECONDS = 3


def shrink(source, target, quality=JPEG_QUALITY):
    target.parent.mkdir(parents=True, exist_ok=True)
    picture = cv2.resize(load_picture(source), SIZE, interpolation=cv2.INTER_AREA)
    target.write_bytes(encode_jpeg(picture, quality))


def teach_small(lesson_folder, kit):
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        for file in lesson_folder / "cases.json", *lesson_folder.glob("board.*"):
            shutil.copyfile(file, scratch / file.name)
        for photo in lesson_folder.glob("teach/*"):
            shrink(photo, scratch / "teach" / photo.name, quality=95)
        teach(scratch / "cases.json", kit).renamed("Sample")


def without(timeline, frames):
    """The timeline less the pictures with these numbers, and less the time for which they stood."""
    kept, saved = [], 0
    for entry, following in pairwise([*timeline, timeline[-1]]):
        if "photo" in entry and int(Path(entry["photo"]).stem) in frames:
            saved += following["at"] - entry["at"]
        else:
            kept.append({**entry, "at": entry["at"] - saved})
    return kept


def cut(source, seconds, left_out):
    """A kit that is there already is kept."""
    recording = json.loads((source / "recording.json").read_text("utf-8"))
    target = SAMPLES / recording["record"]["game"]
    shutil.rmtree(target / "frames", ignore_errors=True)
    if not (target / "kit").exists():
        teach_small(source.parent, target / "kit")
    timeline = without([entry for entry in recording["timeline"] if entry["at"] <= seconds], left_out)
    for photo in (entry["photo"] for entry in timeline if "photo" in entry):
        shrink(source / photo, target / photo)
    end = timeline[-1]["at"] + TAIL_SECONDS
    sample = {"format": 1, "record": recording["record"], "timeline": timeline, "end": end}
    (target / "recording.json").write_text(json.dumps(sample, ensure_ascii=False) + "\n", "utf-8")


if __name__ == "__main__":
    cut(Path(sys.argv[1]), float(sys.argv[2]), set(map(int, sys.argv[3:])))
