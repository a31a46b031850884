"""The empty board resampled to `PITCH` pixels a space. Every picture is rectified onto this.

So the camera's resolution and height drop out, and every length in the reader is a share of a space.
"""

from collections.abc import Mapping

import cv2
import numpy as np

from vision.errors import LessonError
from vision.imaging.arrays import Bytes, Floats, Mask, floats
from vision.imaging.colour import grey
from vision.imaging.filters import distance_to
from vision.imaging.geometry import projected, scaled, shrunk
from vision.pawns import params
from vision.pawns.params import PITCH
from vision.pawns.window import GRID, Window
from vision.pictures import Picture
from vision.readings import Point

MAX_SPACES = 2000
MIN_PITCH_IN_PICTURE = 16
_MAX_PIXELS = 3_000_000


class ReferenceBoard:
    """`centres` has each space's x and y, in the order of `ids`. `size` is width and height.

    The masks `road` and `inside` mark what is surely board, since the table around it may change.
    `near_road_cells` has a pixel for each `GRID` cell.
    """

    def __init__(self, board_picture: Picture, spaces: Mapping[str, Point]) -> None:
        self.ids = tuple(spaces)
        points = _checked(spaces, board_picture)
        scale = PITCH / _pitch(points)
        corner = np.floor(points.min(axis=0) * scale - params.MARGIN)
        cells = np.ceil((points.max(axis=0) * scale + params.MARGIN - corner) / PITCH)
        self.size = int(cells[0]) * PITCH, int(cells[1]) * PITCH
        if self.size[0] * self.size[1] > _MAX_PIXELS:
            raise LessonError("The spaces are too small for so large a board.")
        self.whole = Window(0, 0, *self.size)

        small, to_small = scaled(board_picture, scale)
        shift = np.array([[1, 0, -corner[0]], [0, 1, -corner[1]], [0, 0, 1]])
        self.from_board_picture: Floats = shift @ to_small
        self.board_picture_size = board_picture.shape[1], board_picture.shape[0]
        flat = cv2.warpPerspective(small, shift, self.size, borderMode=cv2.BORDER_REPLICATE)
        self.picture: Bytes = np.asarray(flat, np.uint8)
        self.grey = grey(self.picture)
        self.centres = projected(points, self.from_board_picture)
        self.surroundings = self._surroundings(small, shift)

        marked = np.zeros(self.picture.shape[:2], bool)
        marked[tuple(np.rint(self.centres).astype(int).T[::-1])] = True
        self.to_nearest_space = distance_to(marked)
        self.to_nearest_space_at_half_size = shrunk(self.to_nearest_space, 2)
        self.road: Mask = self.to_nearest_space <= params.ROAD_HALF_WIDTH
        self.inside = _closed(self.road)
        self.inside_at_half_size = np.ascontiguousarray(self.inside[::2, ::2])
        self.near_road_cells: Mask = shrunk(self.to_nearest_space, GRID) <= params.VERGE

    @property
    def corners(self) -> Floats:
        """The smallest rectangle around the road."""
        centre, (width, height), angle = cv2.minAreaRect(self.centres)
        return floats(cv2.boxPoints((centre, (width + 1.5 * PITCH, height + 1.5 * PITCH), angle)))

    def _surroundings(self, small: Bytes, to_reference: Floats) -> tuple[Bytes, Floats]:
        """The road and what lies around it, at half size, and the homography into that from the reference."""
        margin = params.SURROUNDINGS_MATCHED * max(self.size)
        around = projected(
            floats([(-margin, -margin), np.add(self.size, margin)]), np.linalg.inv(to_reference)
        )
        (left, top), (right, bottom) = np.maximum(around, 0).astype(int)
        half, to_half = scaled(small[top:bottom, left:right].copy(), 0.5)
        return half, to_half @ np.array([[1, 0, -left], [0, 1, -top], [0, 0, 1]]) @ np.linalg.inv(
            to_reference
        )


def _checked(spaces: Mapping[str, Point], picture: Picture) -> Floats:
    if not 2 <= len(spaces) <= MAX_SPACES:
        raise LessonError("A board must have from 2 to {limit} spaces.", limit=MAX_SPACES)
    height, width = picture.shape[:2]
    for space, (x, y) in spaces.items():
        if not (0 <= x <= width and 0 <= y <= height):
            raise LessonError("The space {space} lies outside the picture of the board.", space=space)
    return floats(list(spaces.values()))


def _pitch(points: Floats) -> float:
    gaps = np.linalg.norm(points[:, None] - points, axis=2)
    np.fill_diagonal(gaps, np.inf)
    pitch = float(np.median(gaps.min(axis=1)))
    require_size(pitch)
    return pitch


def require_size(pitch: float) -> None:
    if pitch < MIN_PITCH_IN_PICTURE:
        raise LessonError("The board is too small in the picture. Move the camera closer.")


def _closed(road: Mask) -> Mask:
    """A morphological closing of the road. A convex hull would take in table beside an L-shaped board."""
    pad = params.WIDEST_INFIELD + 1
    far = distance_to(np.pad(road, pad)) > params.WIDEST_INFIELD
    return (distance_to(far)[pad:-pad, pad:-pad] > params.WIDEST_INFIELD) | road
