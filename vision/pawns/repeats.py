"""Guards against a print that repeats, such as a grid, which also lines up some rows off or turned.

The rectified picture is reduced until thin lines vanish and only the pattern of light and dark spaces is
left. That is cross-correlated with the reference at every shift and quarter turn, by FFT.
"""

import cv2
import numpy as np

from vision.imaging.arrays import Bytes, Floats, floats
from vision.imaging.colour import grey
from vision.imaging.geometry import scaled
from vision.pawns import params
from vision.pawns.reference import ReferenceBoard
from vision.pawns.texture import texture_of

_STEP = 8


class RepeatCheck:
    def __init__(self, reference: ReferenceBoard) -> None:
        self._side = cv2.getOptimalDFTSize(max(reference.size) * 3 // 2 // _STEP)
        pattern = self._pattern(reference.picture, floats(reference.inside[::_STEP, ::_STEP]))
        self._spectra = [cv2.dft(np.rot90(pattern, -turns).copy()) for turns in range(4)]

    def correction(self, rectified: Bytes) -> Floats | None:
        """A homography from the reference to where it fits this picture clearly better, if there is one."""
        spectrum, side = cv2.dft(self._pattern(rectified, floats(1))), self._side
        correlations = floats(
            [
                cv2.idft(cv2.mulSpectrums(spectrum, turned, 0, conjB=True), flags=cv2.DFT_REAL_OUTPUT)
                for turned in self._spectra
            ]
        )
        if correlations[0, 0, 0] >= params.AS_GOOD_AS_SHIFTED * correlations.max():
            return None
        turns, down, across = np.unravel_index(correlations.argmax(), correlations.shape)
        quarter_turn = np.array([[0, -1, side * _STEP - 1], [1, 0, 0], [0, 0, 1]], float)
        moved = np.linalg.matrix_power(quarter_turn, int(turns))
        # The correlation wraps round, so take the shift that keeps the board's middle nearest to the view's.
        middle = np.array([rectified.shape[1] / 2, rectified.shape[0] / 2, 1])
        offset = (moved @ middle - middle)[:2] + np.array([across, down]) * _STEP
        moved[:2, 2] += np.array([across, down]) * _STEP - np.rint(offset / (side * _STEP)) * side * _STEP
        return moved

    def _pattern(self, rectified: Bytes, weights: Floats) -> Floats:
        """The coarse texture, in the corner of a square of zeros."""
        texture = texture_of(scaled(grey(rectified), 1 / _STEP)[0], params.BOLD_TEXTURE) * weights
        return np.pad(texture, [(0, self._side - length) for length in texture.shape])
