"""Tell a face from one lookalike by a matched filter on the pixels where the two differ."""

from functools import cached_property

import numpy as np

from vision.cards.closeup import INSIDE, SIDE, WELL_INSIDE, energy, quantile, smoothed
from vision.cards.params import LOOKALIKE
from vision.cards.photometry import FaceComparison
from vision.imaging.arrays import Indices
from vision.imaging.colour import shade_of


class Difference:
    """Learnt from the residual that the lookalike leaves when it is compared with the face."""

    def __init__(self, lookalike: FaceComparison) -> None:
        self._model, residual = lookalike.model, lookalike.residual
        salience = smoothed(energy(residual), 1) / lookalike.tolerance**2
        salience /= salience + salience.max() / 4 + 1e-6
        self._pixels = np.flatnonzero(np.broadcast_to(salience > LOOKALIKE.marked / 2, residual.shape))
        self._weights = (residual * salience**2 / lookalike.tolerance).take(self._pixels)
        self._weights /= self._weights @ residual.take(self._pixels) + 1e-6
        self._shares = self._weights * residual.take(self._pixels)

        marked = salience > LOOKALIKE.marked
        least, most = LOOKALIKE.icon_area
        is_small = marked.mean() < most
        self._spot = np.flatnonzero(marked & is_small)
        """Where the two differ, if that is no larger than an icon."""
        self._spot_weights = (salience**2 * WELL_INSIDE).take(self._spot)
        icon = marked & self._model.blank & (WELL_INSIDE > 0.5)
        self._icon = np.flatnonzero(icon & is_small & (icon.mean() > max(least, marked.mean() / 3)))
        """The same, if it is the lookalike that has an icon there and the face is blank."""

    def leaning(self, seen: FaceComparison) -> float:
        """0 if the card is as the face, 1 if it is as the lookalike, and 0.5 if the place is hidden."""
        if self.is_hidden(seen):
            return 0.5
        return float(seen.residual.take(self._pixels) @ self._weights) / self._share_shown(seen)

    def is_hidden(self, seen: FaceComparison) -> bool:
        """Whether other cards cover most of the place where the two differ."""
        return self._share_shown(seen) <= 1 / 3

    def foreign_colour(self, seen: FaceComparison) -> float:
        """The hue where the icon would be, in log colour, that neither shade nor the ink there explains."""
        if not len(self._icon):
            return 0.0
        rest = (seen.light + seen.residual * seen.contrast).reshape(3, -1)
        change = rest[:, self._icon].mean(axis=1) - quantile(rest[:, self._ground], 0.5)
        shade = shade_of(seen.patch.reshape(-1, 3)[self._ground].mean(axis=0))
        return float(np.hypot(*(change - change[0] * shade)[1:]) - LOOKALIKE.shadow_hue * abs(change[0]))

    def shows_something_else(self, seen: FaceComparison) -> bool:
        """Whether the spot that tells the two apart is beyond tolerance, and lacks the face's own shapes.

        An icon that was never taught leans towards any taught icon in the same corner.
        """
        spot, weights = self._spot, self._spot_weights
        if weights @ seen.excess.take(spot) ** 2 <= weights.sum():
            return False
        return seen.ncc_at(spot, weights) < LOOKALIKE.copy_ncc

    def _share_shown(self, seen: FaceComparison) -> float:
        return (
            1 if seen.visible is None else float(seen.visible.take(self._pixels, mode="wrap") @ self._shares)
        )

    @cached_property
    def _ground(self) -> Indices:
        """A sample of the third of the face that is most like the icon's place in colour."""
        colours = self._model.planes.reshape(3, -1)
        distances = np.linalg.norm(colours - colours[:, self._icon].mean(axis=1, keepdims=True), axis=0)
        distances[self._icon] = distances[INSIDE.ravel() < 1] = np.inf
        return np.sort(np.argsort(distances)[: SIDE * SIDE // 3])[::4]
