"""Takes the room's light out of a rectified picture, so that its colours are those of the reference.

In linear light, picture = matrix x (gain x board + glare). The 3x3 matrix is the camera's and the lamp's,
and holds everywhere. Gain and glare vary over the board. They are fitted in turn, at a quarter size, and
only where the print is seen, so that a hand or a pawn does not pass for a shadow.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.imaging.arrays import Bytes, Floats, Indices, floats, rows_at
from vision.imaging.colour import SRGB_TO_LINEAR, brightness, linear
from vision.imaging.filters import averaged, blurred, square
from vision.imaging.geometry import enlarged, scaled, shrunk
from vision.pawns import params
from vision.pawns.params import DARK
from vision.pawns.reference import ReferenceBoard
from vision.pawns.registration import RectifiedView

_STEP = 4
_LEVELS_PER_LOG = 36  # OpenCV's wide median filter takes bytes only.


@dataclass(frozen=True, eq=False)
class CorrectedImage:
    """A rectified `picture`, and the light that was found in it. The maps are at half size.

    `colours` is the picture under the reference's light, in linear BGR, and still holds its `glare`.
    It is `unmix` (the matrix's inverse) times the picture, times each channel's `correction`. `gain` is how
    much brighter than the reference the picture is. `clipped` is 1 where the camera ran out of white.
    """

    picture: Bytes
    unmix: Floats
    correction: Floats
    colours: Floats
    glare: Floats
    gain: Floats
    clipped: Floats

    def colours_at(self, pixels: Indices, cells: Indices) -> Floats:
        """Like `colours`, at full size, as (3, n). Both are flat indices: at full size, and at half."""
        seen = SRGB_TO_LINEAR.take(rows_at(self.picture, pixels))
        return floats(self.unmix @ seen * rows_at(self.correction, cells))


class IlluminationModel:
    """`board` and `half_size_board` are the empty board in linear light, with its white at `WHITE`."""

    def __init__(self, reference: ReferenceBoard, empty_board: Bytes) -> None:
        board = linear(empty_board)
        exposure = params.WHITE / max(float(np.percentile(board[reference.inside].max(axis=1), 98)), DARK)
        self.board = floats(board * exposure)
        self.half_size_board = floats(linear(scaled(empty_board, 0.5)[0]) * exposure)
        self._coarse = shrunk(self.half_size_board, 2)
        self._inside = shrunk(floats(reference.inside), _STEP)

    def corrected(self, view: RectifiedView, known_unmix: Floats | None = None) -> CorrectedImage:
        """A small window has too few colours to fit the matrix by, so only its white balance is fitted."""
        half_bytes = scaled(view.picture, 0.5)[0]
        half = linear(half_bytes)
        seen, board = shrunk(half, 2), view.window.cut(self._coarse, _STEP)
        clipped = floats(cv2.inRange(half_bytes, np.zeros(3), np.full(3, params.CLIPPED)) == 0)
        trust = _trust(view.ncc, view.window.cut(self._inside, _STEP))
        unclipped = trust * (1.001 - shrunk(clipped, 2))

        unmix = np.eye(3) if known_unmix is None else known_unmix
        unmix = floats(unmix @ _white_balance(seen, board, unclipped, np.linalg.pinv(unmix)))
        even, lit = floats(cv2.transform(seen, unmix)), board
        for _ in range(2):
            glare = _glare(even, lit, unclipped)
            veil = _three_channels(glare)
            level = _level(even - veil, board, trust)
            lit = _three_channels(level) * board
            if known_unmix is None:
                unmix = _unmixing(seen, lit + veil, unclipped, unmix)
                even = floats(cv2.transform(seen, unmix))
        gains = blurred(_three_channels(level) * _tint(even - veil, lit, trust), 1)

        level, correction = brightness(gains), enlarged(1 / gains, 2)
        exposure = float(np.linalg.inv(unmix).sum() / 3)
        colours = floats(cv2.transform(half, unmix)) * correction
        glare, gain = enlarged(glare / level, 2), enlarged(level * exposure, 2)
        return CorrectedImage(view.picture, unmix, correction, colours, glare, gain, clipped)

    def saturation(self, view: RectifiedView) -> float:
        """How much of the board's variety of colour a whole view has: about 1, and little if it is grey."""
        sample = np.s_[:: 4 * _STEP, :: 4 * _STEP]
        seen = (view.ncc[:: 2 * _STEP, :: 2 * _STEP] > params.TRUSTED_NCC[1]) & (self._inside[::4, ::4] > 0)
        if not seen.any():
            return 1
        spreads = []
        for image in (linear(view.picture[sample]), self.board[sample]):
            colours = image[seen] / (image[seen].mean(axis=0) + 1e-6) + 3 * DARK
            spreads.append(float(np.log(colours).std(axis=1).mean()) + params.LEAST_COLOUR_SPREAD)
        return spreads[0] / spreads[1]


def _trust(ncc: Floats, inside: Floats) -> Floats:
    """Each place's weight in the fits, from 0 to 1: whether the print is seen there."""
    low, high = params.TRUSTED_NCC
    seen = np.clip((floats(cv2.erode(shrunk(ncc, 2), square(3))) - low) / (high - low), 0, 1)
    return floats(seen * np.maximum(inside, params.TRUST_OUTSIDE) + 1e-6)


def _white_balance(seen: Floats, board: Floats, trust: Floats, mixing: Floats) -> Floats:
    """The diagonal matrix that gives the picture the mean colour which `mixing` gives the board."""
    weights = trust.ravel()
    expected = np.maximum(mixing @ (weights @ board.reshape(-1, 3)), 0)
    return np.diag((expected + 1e-3) / (weights @ seen.reshape(-1, 3) + 1e-3))


def _unmixing(seen: Floats, expected: Floats, trust: Floats, start: Floats) -> Floats:
    """The inverse of the matrix that takes the expected colours to the seen, by robust ridge regression.

    A board of few colours says little about the others, and the ridge leaves those as they are.
    """
    every = np.arange(0, trust.size, 5)
    x, y = rows_at(expected, every), rows_at(seen, every)
    size = np.abs(x).sum(axis=0) + 6 * DARK
    misfit = np.abs(start @ y - x).sum(axis=0) / size
    weighted = x * (trust.take(every) / (size**2 * (1 + (misfit / params.COLOUR_OUTLIER) ** 2)))
    normal = weighted @ x.T
    balance = ((weighted * y).sum(axis=1) + 1e-9) / (np.diag(normal) + 1e-9)
    ridge = np.diag(np.diag(normal) * params.MATRIX_RIDGE + 1e-9)
    mixing = np.linalg.solve(normal + ridge, weighted @ y.T / balance + ridge).T
    # Colour that a faded picture has all but lost is not amplified without bound.
    left, gains, right = np.linalg.svd(mixing)
    return floats(right.T / np.maximum(gains, params.LEAST_SATURATION) @ left.T / balance)


def _glare(seen: Floats, board: Floats, trust: Floats) -> Floats:
    """What would be left where the print is black: the intercept of a local regression of seen on board."""

    def mean(image: Floats) -> Floats:
        return averaged(brightness(image), params.GLARE_WINDOW // _STEP)

    x, y = mean(board), mean(seen)
    xx, xy, yy = mean(board * board) - x * x, mean(board * seen) - x * y, mean(seen * seen) - y * y
    slope = xy / (xx + 1e-5)
    unexplained = np.maximum(yy - slope * xy, 0) / (np.maximum(yy, 0) + 1e-7)
    weights = np.maximum(trust * xx / (xx + x * x + 1e-5) / (unexplained + 0.01) ** 2, 0) * (slope > 0)
    # Where the print has too little contrast to tell, a weak prior says that there is none.
    total = weights + params.NO_GLARE_WEIGHT
    intercept = (y - slope * x) * weights / total
    return _normalised_blur(floats(intercept), floats(total / (np.abs(y) + DARK)), params.GLARE_BLUR / _STEP)


def _level(seen: Floats, board: Floats, trust: Floats) -> Floats:
    """The gain in brightness. A median keeps a shadow's edge. What is not board is first filled in."""
    level = np.log((np.maximum(brightness(seen), 0) + 1e-3) / (brightness(board) + 1e-3))
    filled = level * trust + _normalised_blur(level, trust, params.LEVEL_BLUR / _STEP) * (1 - trust)
    return np.exp(_median(filled, params.LEVEL_WINDOW // _STEP))


def _tint(seen: Floats, expected: Floats, trust: Floats) -> Floats:
    """Each channel's further gain, since shade has another colour than the lamp."""
    floor = _three_channels(brightness(expected) * 0.5 + DARK)
    tint = np.log((np.maximum(seen, 0) + floor) / (expected + floor)) * (1 + floor / (expected + floor / 2))
    tint -= _three_channels(brightness(tint))
    return np.exp(_median(tint * _three_channels(trust), params.TINT_WINDOW // _STEP))


def _median(logs: Floats, width: int) -> Floats:
    levels = cv2.addWeighted(logs, _LEVELS_PER_LOG, logs, 0, 128, dtype=cv2.CV_8U)
    return (floats(cv2.medianBlur(levels, width | 1)) - 128) / _LEVELS_PER_LOG


def _normalised_blur(values: Floats, weights: Floats, sigma: float) -> Floats:
    """Normalised convolution: a weighted local mean, which reaches further where it finds little weight."""
    sums = shrunk(floats(cv2.merge([floats(values * weights), floats(weights)])), 2)
    overall = floats(cv2.mean(sums)[:2])
    sums = blurred(sums, sigma / 2) + params.WIDE_WEIGHT * blurred(sums, 2 * sigma)
    return enlarged((sums[..., 0] + 1e-4 * overall[0]) / (sums[..., 1] + 1e-4 * overall[1]), 2)


def _three_channels(plane: Floats) -> Floats:
    """Arithmetic on this is several times as quick as NumPy's broadcasting over a last axis of 3."""
    return floats(cv2.merge([floats(plane)] * 3))
