"""What is wrong with the camera's view of a game, judged before anything has been taught.

The game is segmented from the table by its edges and hues. Its size, its distance from the picture's
border, its blur (by the gradient ratio) and its glare (by the dark channel) are then held against limits.
"""

from collections.abc import Collection
from enum import StrEnum

import cv2
import numpy as np

from vision.imaging.arrays import Bytes, Mask, floats
from vision.imaging.colour import grey
from vision.imaging.filters import square
from vision.imaging.sharpness import blur_from_ratio, edge_slope
from vision.pictures import Picture

DETAIL_SIDE, COARSE_SIDE = 960, 320
# The brightest things in view are at least this bright, of 255.
LEAST_WHITE = 75
# Edges are spread over at most this many pixels (a standard deviation) at DETAIL_SIDE.
MOST_BLUR = 1.25
# The game spans at least this share of the picture's width or height.
LEAST_SPAN = 0.33
# The game runs along at most this share of the picture's border.
MOST_CUT = 0.004
# Glare lifts the blacks by at most this share of white, and burns out at most this share of the game.
MOST_VEIL, MOST_BURNT = 0.15, 0.06
# A fault that stands must clear its limit by this factor, so that the advice does not flicker.
HYSTERESIS = 1.12

_HUE_BINS, _HUE_STEP = 48, 0.06
_BORDER = 10
_LEAST_EDGE = 14


class AimFault(StrEnum):
    """In the order in which they are best mended."""

    TOO_DARK = "too-dark"
    OUT_OF_FRAME = "out-of-frame"
    TOO_FAR = "too-far"
    BLURRED = "blurred"
    GLARE = "glare"


def check_aim(picture: Picture, previous: Collection[AimFault] | None = None) -> tuple[AimFault, ...]:
    """The faults in a view of a board or a row of cards. `previous` is the last answer for this camera."""
    severities = _severities(picture)
    standing = previous or ()
    faults = [f for f in AimFault if severities.get(f, 0) * (HYSTERESIS if f in standing else 1) > 1]
    # In the dark, nothing else can be judged.
    return (AimFault.TOO_DARK,) if AimFault.TOO_DARK in faults else tuple(faults)


def find_game(picture: Picture) -> tuple[int, int, int, int] | None:
    """The left, top, width and height of what lies in the middle of the table, if anything does."""
    coarse = _shrunk(_shrunk(picture, DETAIL_SIDE), COARSE_SIDE)
    game = _game(coarse)
    return _box(game, picture) if game.any() else None


def _box(game: Bytes, picture: Picture) -> tuple[int, int, int, int]:
    left, top, width, height = cv2.boundingRect(game)
    across, down = picture.shape[1] / game.shape[1], picture.shape[0] / game.shape[0]
    return int(left * across), int(top * down), int(width * across), int(height * down)


def _severities(picture: Picture) -> dict[AimFault, float]:
    """Each measure as a multiple of its limit."""
    detail = _shrunk(picture, DETAIL_SIDE)
    coarse = _shrunk(detail, COARSE_SIDE)
    white = float(np.percentile(coarse.max(axis=2), 99.8))
    severities = {AimFault.TOO_DARK: LEAST_WHITE / max(white, 1)}
    game = _game(coarse)
    if not game.any():
        return severities
    left, top, width, height = _box(game, detail)
    border = np.concatenate([game[0], game[-1], game[:, 0], game[:, -1]])
    around = detail[top : top + height, left : left + width]
    return severities | {
        AimFault.OUT_OF_FRAME: float(border.mean()) / MOST_CUT,
        AimFault.TOO_FAR: LEAST_SPAN / max(width / detail.shape[1], height / detail.shape[0] * 0.75),
        AimFault.BLURRED: _blur(around) / MOST_BLUR,
        AimFault.GLARE: _glare(coarse, game, white),
    }


def _shrunk(picture: Picture, side: int) -> Picture:
    scale = side / max(picture.shape[:2])
    size = [max(4 * _BORDER, round(length * scale)) for length in picture.shape[1::-1]]
    return np.asarray(cv2.resize(picture, size, interpolation=cv2.INTER_AREA), np.uint8)


def _game(coarse: Picture) -> Bytes:
    """Patches that have edges, have hues which the table has not, and reach the middle of the picture."""
    edges = cv2.morphologyEx(coarse, cv2.MORPH_GRADIENT, square(5)).max(axis=2) > _LEAST_EDGE
    things = cv2.morphologyEx((edges & ~_table_hued(coarse)).astype(np.uint8), cv2.MORPH_OPEN, square(3))
    # Padding keeps the closing from joining things to the border.
    joined = cv2.morphologyEx(np.pad(things, 16), cv2.MORPH_CLOSE, square(13))[16:-16, 16:-16]
    _, patches, stats, _ = cv2.connectedComponentsWithStats(joined)
    height, width = patches.shape
    areas = stats[:, cv2.CC_STAT_AREA]
    middle = [n for n in np.unique(patches[height // 4 : -height // 4, width // 8 : -width // 8]) if n]
    least = max(30, 0.03 * areas[middle].max()) if middle else 0
    return np.isin(patches, [n for n in middle if areas[n] >= least]).astype(np.uint8)


def _table_hued(coarse: Picture) -> Mask:
    """The table's hues are those that are found round most of the picture's border."""
    logs = np.log(coarse.astype(np.float32) + 16)
    blue, red = (
        np.clip((logs[..., n] - logs[..., 1]) / _HUE_STEP + _HUE_BINS / 2, 0, _HUE_BINS - 1).astype(np.intp)
        for n in (0, 2)
    )
    hues = blue * _HUE_BINS + red
    sides = hues[:_BORDER].T, hues[-_BORDER:].T, hues[:, :_BORDER], hues[:, -_BORDER:]
    votes = np.zeros((_HUE_BINS, _HUE_BINS), np.uint8)
    for stretch in (half for side in sides for half in np.array_split(side, 2)):
        common = np.bincount(stretch.ravel(), minlength=votes.size) > 0.004 * stretch.size
        votes[cv2.dilate(common.reshape(votes.shape).astype(np.uint8), square(3)) > 0] += 1
    return np.asarray((votes >= 4).ravel()[hues], bool)


def _blur(around: Picture) -> float:
    """The sigma of the steepest edges, in pixels."""
    plane, fine, broad = floats(grey(around)), 0.9, 2.0
    sharp, soft = (edge_slope(plane, sigma, 99.5) + 1 / 8 for sigma in (fine, broad))
    return blur_from_ratio(sharp / soft, fine, broad)


def _glare(coarse: Picture, game: Bytes, white: float) -> float:
    """Glare leaves nothing dark near it, while dark things are seen elsewhere."""
    darkest = coarse.min(axis=2)
    burnt = cv2.morphologyEx((darkest >= 250).astype(np.uint8), cv2.MORPH_OPEN, square(7))
    near = cv2.dilate(game, square(9)) > 0
    blacks = (cv2.erode(darkest, square(25))[game > 0] / max(white, 1)) ** 2
    usual, lifted = np.percentile(blacks, (20, 97))
    return max(float(burnt[near].mean()) / MOST_BURNT, float(lifted - 2 * usual) / MOST_VEIL)
