"""Takes the room's light out of a flattened picture, so that its colours are those of the plan.

In linear light, picture = matrix · (gain × board + glare). The matrix is the camera's and the lamp's, and
holds everywhere. The gain and the glare vary over the board, and are measured where its print is seen.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.imaging.arrays import Bytes, Floats, floats
from vision.imaging.colour import brightness, linear
from vision.imaging.filters import averaged, blurred, square
from vision.imaging.geometry import enlarged, shrunk
from vision.pawns import params
from vision.pawns.params import PITCH
from vision.pawns.reference import ReferenceBoard
from vision.pawns.registration import RectifiedView

_STEP = 4
_SPACE = PITCH // _STEP
_WHITE = 0.75
_DARK = 0.02
_CLIPPED = 246.0
_UNTRUSTED, _TRUSTED = 0.5, 0.75
_TRUST_OUTSIDE = 0.05
_LEVELS_PER_LOG = 36


@dataclass(frozen=True, eq=False)
class CorrectedImage:
    """`colours` is the picture under the plan's light, and still holds its `glare`.

    `gain` says how much brighter it was than that; `clipped` is where the camera ran out of white.
    `unmix` undoes the matrix.
    """

    colours: Floats
    glare: Floats
    gain: Floats
    clipped: Floats
    unmix: Floats


class IlluminationModel:
    def __init__(self, reference: ReferenceBoard, empty_board: Bytes) -> None:
        board = linear(empty_board)
        white = max(float(np.percentile(board[reference.inside].max(axis=1), 98)), _DARK)
        self.board = floats(board * (_WHITE / white))
        self._coarse = shrunk(self.board, _STEP)
        self._inside = shrunk(floats(reference.inside), _STEP)

    def corrected(self, view: RectifiedView, known_unmix: Floats | None = None) -> CorrectedImage:
        """A small window has too few colours to fit the matrix by, so only its white balance is fitted."""
        window = view.window
        full = linear(view.picture)
        seen, board = shrunk(full, _STEP), window.cut(self._coarse, _STEP)
        clipped = floats(cv2.inRange(view.picture, np.zeros(3), np.full(3, _CLIPPED)) == 0)
        trust = _trust(view.ncc, window.cut(self._inside, _STEP))
        unclipped = trust * (1.001 - shrunk(clipped, _STEP))

        # Each part is fitted given the others, twice over.
        unmix = np.eye(3) if known_unmix is None else known_unmix
        unmix = unmix @ _white_balance(seen, floats(cv2.transform(board, np.linalg.pinv(unmix))), unclipped)
        even, lit = floats(cv2.transform(seen, unmix)), board
        for _ in range(2):
            glare = _glare(even, lit, unclipped)[..., None]
            gain = _level(even - glare, board, trust)
            lit = gain * board
            if known_unmix is None:
                unmix = _unmixing(seen, lit + glare, unclipped, unmix)
                even = floats(cv2.transform(seen, unmix))
        gain = blurred(gain * _tint(even - glare, lit, trust), 1)

        colours = floats(cv2.transform(full, unmix)) * enlarged(1 / gain, _STEP)
        level = brightness(gain)
        exposure = float(np.linalg.inv(unmix).sum() / 3)
        glare, gain = enlarged(glare[..., 0] / level, _STEP), enlarged(level * exposure, _STEP)
        return CorrectedImage(colours, glare, gain, clipped, unmix)

    def saturation(self, view: RectifiedView) -> float:
        """How much of the board's variety of colour a whole view has: about 1, and 0 in a grey picture."""
        seen = (view.ncc[::_STEP, ::_STEP] > _TRUSTED) & (self._inside[::2, ::2] > 0)
        if not seen.any():
            return 1
        spreads = []
        for image in (
            linear(view.picture[:: 2 * _STEP, :: 2 * _STEP]),
            self.board[:: 2 * _STEP, :: 2 * _STEP],
        ):
            colours = image[seen] / (image[seen].mean(axis=0) + 1e-6) + params.PALE
            spreads.append(float(np.log(colours).std(axis=1).mean()) + params.PALE / 2)
        return spreads[0] / spreads[1]


def _trust(ncc: Floats, inside: Floats) -> Floats:
    """The light is measured only where the print is seen, so no hand or pawn passes for a shadow."""
    least = floats(cv2.erode(shrunk(ncc, _STEP // 2), np.ones((3, 3), np.uint8)))
    seen = np.clip((least - _UNTRUSTED) / (_TRUSTED - _UNTRUSTED), 0, 1)
    return floats(seen * np.maximum(inside, _TRUST_OUTSIDE) + 1e-6)


def _white_balance(seen: Floats, board: Floats, trust: Floats) -> Floats:
    weights = trust.ravel()
    return np.diag((weights @ board.reshape(-1, 3) + 1e-3) / (weights @ seen.reshape(-1, 3) + 1e-3))


def _unmixing(seen: Floats, expected: Floats, trust: Floats, start: Floats) -> Floats:
    """The inverse of the matrix that takes the expected colours to the seen, by robust ridge regression.

    A board of few colours says little about the others, and the ridge leaves those as they are.
    """
    x, y = expected[::2, ::2].reshape(-1, 3), seen[::2, ::2].reshape(-1, 3)
    size = np.abs(x).sum(axis=1) + 6 * _DARK
    misfit = np.abs(y @ start.T - x).sum(axis=1) / size
    weighted = x.T * (trust[::2, ::2].ravel() / (size**2 * (1 + (misfit / 0.1) ** 2)))
    normal = weighted @ x
    balance = ((weighted.T * y).sum(axis=0) + 1e-9) / (np.diag(normal) + 1e-9)
    ridge = np.diag(np.diag(normal) * params.MATRIX_RIDGE + 1e-9)
    mixing = np.linalg.solve(normal + ridge, weighted @ (y / balance) + ridge).T
    # Colour that a faded picture has all but lost is not amplified without bound.
    left, gains, right = np.linalg.svd(mixing)
    return floats(right.T / np.maximum(gains, params.LEAST_SATURATION) @ left.T / balance)


def _glare(seen: Floats, board: Floats, trust: Floats) -> Floats:
    """Glare is what would be left where the print is black: the offset of a line fitted in each window."""

    def mean(image: Floats) -> Floats:
        return averaged(brightness(image), _SPACE * 3 // 4)

    x, y = mean(board), mean(seen)
    xx, xy, yy = mean(board * board) - x * x, mean(board * seen) - x * y, mean(seen * seen) - y * y
    slope = xy / (xx + 1e-5)
    unexplained = np.maximum(yy - slope * xy, 0) / (np.maximum(yy, 0) + 1e-7)
    weights = trust * xx / (xx + x * x + 1e-5) / (unexplained + 0.01) ** 2 / (np.abs(y) + _DARK)
    weights = np.maximum(weights, 0) * (slope > 0)
    darkest = floats(cv2.erode(brightness(seen), square(_SPACE * 3 // 4 + 1)))
    offset = np.minimum(y - slope * x, darkest)
    # Where the print has too little contrast to tell, a weak prior says that there is none.
    total = floats(weights + params.NO_GLARE_WEIGHT / (np.abs(y) + _DARK))
    return _spread(floats(offset * weights / total), total, 0.7 * _SPACE)


def _level(seen: Floats, board: Floats, trust: Floats) -> Floats:
    """A median keeps a shadow's edge. What is not board is first painted over from its surroundings."""
    level = np.log((np.maximum(brightness(seen), 0) + 1e-3) / (brightness(board) + 1e-3))
    level = _median(level * trust + _spread(level, trust, 0.5 * _SPACE) * (1 - trust), 0.7 * _SPACE)
    return floats(np.exp(level)[..., None])


def _tint(seen: Floats, expected: Floats, trust: Floats) -> Floats:
    """Shade has another colour than the lamp."""
    seen = np.maximum(seen, 0)
    floor = (brightness(expected) * 0.5 + _DARK)[..., None]
    tint = np.log((seen + floor) / (expected + floor)) * (1 + floor / (expected + floor / 2))
    tint -= brightness(tint)[..., None]
    return floats(np.exp(_median(tint * trust[..., None], 1.1 * _SPACE)))


def _median(logs: Floats, width: float) -> Floats:
    levels = cv2.addWeighted(logs, _LEVELS_PER_LOG, logs, 0, 128, dtype=cv2.CV_8U)
    return (floats(cv2.medianBlur(levels, int(width) | 1)) - 128) / _LEVELS_PER_LOG


def _spread(values: Floats, weights: Floats, sigma: float) -> Floats:
    """A weighted mean of each pixel's surroundings, which reaches further where it finds little weight."""
    sums = shrunk(floats(cv2.merge([floats(values * weights), floats(weights)])), 2)
    sums = blurred(sums, sigma / 2) + 0.1 * blurred(sums, 2 * sigma) + 1e-4 * sums.mean(axis=(0, 1))
    return enlarged(sums[..., 0] / sums[..., 1], 2)
