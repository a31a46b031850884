"""A card's edges, evened out so that neither light nor table matters, and lining a card up by them."""

from functools import cache

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from vision.cards.colour import log_planes
from vision.cards.geometry import Floats, Pose
from vision.cards.scene import Scene
from vision.pictures import Picture

CHANNELS = 7
# A gradient well above this, in log colour a pixel, counts as a whole edge however strong it is.
FAINT_EDGE = 0.032
# Close up, the quietest parts of a card show how noisy it is. An edge must be this much stronger.
NOISE_EDGE = 5.0
CLOSE_UP = 30
EDGE_CHANNEL_WEIGHT = 1.3
USUAL_EDGE = 0.45
STIFFNESS = 3.0
SETTLED = 0.3
LONGEST_STEP = 1.5
# For shift, stretch and shear, and perspective: what a plain face does not show stays as it was.
DAMPING = np.array([0.02, 0.02, 0.005, 0.02, 0.02, 0.005, 0.08, 0.08])
# Width, height, their ratio, shear and perspective are pulled back to the first guess. Else a lone digit,
# or a cloth's pattern beside a faint border, draws the card out of shape.
_ONE = np.eye(8)
STRAINS = np.array([_ONE[0], _ONE[4], _ONE[0] - _ONE[4], _ONE[1] + _ONE[3], _ONE[6], _ONE[7]])


def edges_of(patch: Picture, denoised: bool = False) -> Floats:
    """Six planes of colour gradient and one of edge strength, each a pixel smaller all round."""
    rows, columns = patch.shape[:2]
    # Stacked planes bleed into each other only in the rim, which is dropped.
    stacked = log_planes(patch).reshape(3 * rows, columns)
    edges = np.empty((CHANNELS, rows, columns), np.float32)
    for first, dx in ((0, 1), (3, 0)):
        cv2.Sobel(
            stacked, cv2.CV_32F, dx, 1 - dx, edges[first : first + 3].reshape(stacked.shape), scale=1 / 8
        )
    energy = np.einsum("cij,cij->ij", edges[:6], edges[:6])
    faint = FAINT_EDGE**2
    if denoised:
        some = energy[2:-2:2, 2:-2:2].ravel()
        faint += NOISE_EDGE * float(np.partition(some, len(some) // 5)[len(some) // 5])
    whole = energy + faint
    edges[:6] /= np.sqrt(whole)
    edges[6] = EDGE_CHANNEL_WEIGHT * (energy / (whole + faint) - USUAL_EDGE)
    return edges[:, 1:-1, 1:-1]


@cache
def weights(side: int) -> Floats:
    """The table may be of any colour, so at the card's border only the strength of the edge counts."""
    steps = np.arange(side + 2)
    depth = np.minimum(steps, steps[::-1])
    inside = np.minimum.outer(depth, depth) - 0.5
    colour = np.clip((inside - 0.25) / max(1.0, 0.06 * side), 0, 1)
    return np.array([colour] * 6 + [np.where(inside < 0, 0.6, 0.8)], np.float32)


def sketch(scene: Scene, pose: Pose, side: int) -> Floats:
    """The weighted edges of a card drawn `side` pixels wide, as a unit vector."""
    vector = (edges_of(scene.square(pose, side, 2), side > CLOSE_UP) * weights(side)).ravel()
    return vector / np.float32(np.sqrt(vector @ vector) + 1e-6)


def sketches_around(scene: Scene, pose: Pose, side: int, reach: int) -> Floats:
    """The sketch at every shift of up to `reach` pixels, row by row."""
    edges, weight = edges_of(scene.square(pose, side, 2 + reach)), weights(side)
    vectors = (sliding_window_view(edges, weight.shape) * weight).reshape(-1, weight.size)
    return np.asarray(vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-6), np.float32)


class Aligner:
    """Moves a pose until the card under it lines up with one face (inverse compositional Lucas-Kanade)."""

    def __init__(self, scene: Scene, pose: Pose, side: int) -> None:
        self._side = side
        edges = edges_of(scene.square(pose, side, 3), side > CLOSE_UP)
        weighted = (edges[:, 1:-1, 1:-1] * weights(side)).ravel()
        length = np.sqrt(weighted @ weighted) + np.float32(1e-6)
        self._target = weighted / length
        scale = weights(side) * np.float32(side / 2 / length)
        dx = (edges[:, 1:-1, 2:] - edges[:, 1:-1, :-2]) * scale
        dy = (edges[:, 2:, 1:-1] - edges[:, :-2, 1:-1]) * scale
        x = ((np.arange(side + 2) - (side + 1) / 2) / side).astype(np.float32)
        y = x[:, None]
        outward = dx * x + dy * y
        slopes = np.array([dx * x, dx * y, dx, dy * x, dy * y, dy, -outward * x, -outward * y]).reshape(8, -1)
        normal = (slopes @ slopes.T).astype(np.float64)
        damping = DAMPING * (normal[2, 2] + normal[5, 5] + 1e-6) / 8 * (40 / side) ** 2
        pull = STRAINS.T @ STRAINS * (STIFFNESS * damping[0])
        inverse = np.linalg.inv(normal + np.diag(damping) + pull)
        self._solver, self._spring = inverse.astype(np.float32) @ slopes, inverse @ pull
        self._at_rest = self._solver @ self._target

    def align(self, scene: Scene, pose: Pose, steps: int) -> tuple[Pose, float]:
        """The better pose, and how like the face the card is, up to 1."""
        drift = np.zeros(8)
        for _ in range(steps):
            seen = sketch(scene, pose, self._side)
            likeness = float(seen @ self._target)
            step = self._solver @ seen / max(likeness, 0.4) - self._at_rest - self._spring @ drift
            pixels = float(np.abs(step) @ (0.25, 0.25, 0.7, 0.25, 0.25, 0.7, 0.1, 0.1)) * self._side
            step *= min(1.0, LONGEST_STEP / max(pixels, 1e-6))
            drift += step
            pose = pose @ (np.eye(3) - np.append(step, 0).reshape(3, 3))
            if pixels < SETTLED:
                break
        return pose, likeness
