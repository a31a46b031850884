"""Remake the docs' screenshots from the pictures of the gallery.

python -m tests.support.screen.gallery FOLDER --quick
python -m tests.tools.screenshots FOLDER
"""

import sys
from pathlib import Path

from PIL import Image

PICTURES = Path(__file__).parents[2] / "docs" / "pictures"
STOPS = {
    "herceg.png": "demos-herceg-mistake",
    "hazzard.png": "race_steps-tow-2",
    "set-up-aim.jpg": "teach_hazzard-aim",
    "set-up-lay-out.jpg": "teach_herceg-lay-row",
    "set-up-name.jpg": "teach_herceg-name",
    "set-up-road.jpg": "teach_hazzard-loops",
    "set-up-instruction.jpg": "teach_hazzard-instruction",
}
JPEG_SIZE = 640, 384

if __name__ == "__main__":
    (gallery,) = map(Path, sys.argv[1:])
    for name, stop in STOPS.items():
        with Image.open(gallery / f"{stop}-800-en.png") as shot:
            if name.endswith(".png"):
                shot.quantize(method=Image.Quantize.FASTOCTREE).save(PICTURES / name, optimize=True)
            else:
                shot.resize(JPEG_SIZE, Image.Resampling.LANCZOS).save(PICTURES / name, quality=85)
