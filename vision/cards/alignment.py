"""Line a card up with a taught face: inverse compositional Lucas-Kanade on gradient descriptors.

The warp is a homography. Its eight parameters are the entries of a 3x3 matrix, row by row, but the last.
"""

import math

import numpy as np

from vision.cards.descriptors import MARGIN, gradient_descriptor, gradient_field, square_weights
from vision.cards.geometry import Pose
from vision.cards.params import ALIGNMENT, MATCH
from vision.cards.pyramid import Pyramid
from vision.imaging.arrays import Floats, floats

# The mean distance that a unit of each parameter moves a card's pixels, in cards.
_LEVERS = np.array([1 / 4, 1 / 4, 1, 1 / 4, 1 / 4, 1, 1 / 4**2, 1 / 4**2])
_DAMPING = np.array([1, 1, 1 / 4, 1, 1, 1 / 4, 4, 4])
# Width, height, their ratio, shear and tilt are pulled back to the first guess. Otherwise a lone digit,
# or a cloth's pattern beside a faint border, draws the card out of shape.
_ONE = np.eye(len(_LEVERS))
_STRAINS = np.array([_ONE[0], _ONE[4], _ONE[0] - _ONE[4], _ONE[1] + _ONE[3], _ONE[6], _ONE[7]])
_IDENTITY = np.eye(3)


class Aligner:
    """Precomputes the steepest-descent images of one face, resampled to `side` pixels."""

    def __init__(self, pyramid: Pyramid, pose: Pose, side: int) -> None:
        self._side = side
        field, weights = gradient_field(pyramid.square(pose, side, MARGIN + 1), side), square_weights(side)
        weighted = (field[:, 1:-1, 1:-1] * weights).ravel()
        length = np.sqrt(weighted @ weighted) + np.float32(1e-6)
        self._target = weighted / length
        scale = weights * np.float32(side / 2 / length)
        dx = (field[:, 1:-1, 2:] - field[:, 1:-1, :-2]) * scale
        dy = (field[:, 2:, 1:-1] - field[:, :-2, 1:-1]) * scale
        x = floats((np.arange(side + 2) - (side + 1) / 2) / side)
        y = x[:, None]
        outward = dx * x + dy * y
        slopes = np.array([dx * x, dx * y, dx, dy * x, dy * y, dy, -outward * x, -outward * y])
        slopes = slopes.reshape(len(_LEVERS), -1)
        hessian = (slopes @ slopes.T).astype(np.float64)
        damping = ALIGNMENT.damping * (hessian[2, 2] + hessian[5, 5] + 1e-6) / side**2
        pull = _STRAINS.T @ _STRAINS * (ALIGNMENT.stiffness * damping)
        inverse = np.linalg.inv(hessian + np.diag(damping * _DAMPING) + pull)
        self._solver, self._spring = floats(inverse) @ slopes, inverse @ pull
        self._at_rest = self._solver @ self._target

    def align(self, pyramid: Pyramid, pose: Pose) -> tuple[Pose, float, Floats]:
        """The better pose, and the card's ncc with the face and its descriptor before the last step.

        If the ncc falls, the best pose so far is given. A table unlike the lesson's can draw the border away.
        """
        drift, warp = np.zeros(len(_LEVERS)), np.zeros((3, 3))
        best: tuple[Pose, float, Floats] = pose, -math.inf, self._target
        for count in range(ALIGNMENT.steps):
            seen = gradient_descriptor(pyramid, pose, self._side)
            ncc = float(seen @ self._target)
            if ncc < best[1] - ALIGNMENT.least_gain:
                return best
            if ncc > best[1]:
                best = pose, ncc, seen
            step = self._solver @ seen / max(ncc, MATCH.least_ncc) - self._at_rest - self._spring @ drift
            pixels = float(np.abs(step) @ _LEVERS) * self._side
            if pixels > ALIGNMENT.longest_step:
                step *= ALIGNMENT.longest_step / pixels
            drift += step
            warp.flat[:-1] = step
            pose = pose @ (_IDENTITY - warp)
            is_hopeless = count > 0 and ncc < MATCH.least_ncc * 2 / 3
            if is_hopeless or pixels < ALIGNMENT.settled * (1 if ncc > MATCH.plain_ncc else 1 / 3):
                break
        return pose, ncc, seen
