"""A card's print close up, and the filters that part it from the light."""

import cv2
import numpy as np

from vision.cards.colour import log_planes
from vision.cards.geometry import Floats, Pose
from vision.cards.scene import Scene
from vision.pictures import Picture

SIDE = 56
# The rim is left out: corners are rounded, and neighbours overlap it.
CARD = SIDE / 0.93
GLANCE_SIDE = 24
GLANCE_CARD = GLANCE_SIDE / 0.89
DETAIL_WINDOW = (7, 7)
LIGHT_WINDOW = 9
LIGHT_STEPS = 70
CLIPPED = 245
UNCHANGED = 0.04
# In a noisy picture the largest change is up to this many times the usual one, within a limit.
NOISE_PEAK, MOST_NOISE = 6.5, 0.1

_DEPTH = np.minimum(np.arange(SIDE), np.arange(SIDE)[::-1]) + 0.5
INSIDE, WELL_INSIDE = (
    np.outer(ramp, ramp).astype(np.float32) for ramp in np.clip([_DEPTH / 3.5, _DEPTH / 3 - 0.7], 0, 1)
)


def close_up(scene: Scene, pose: Pose) -> Picture:
    return np.asarray(cv2.GaussianBlur(scene.cut(pose, (CARD, CARD), (SIDE, SIDE)), (3, 3), 0.7), np.uint8)


def glance(scene: Scene, pose: Pose) -> Floats:
    """The bold shapes of a card's print, whatever their colour, as a unit vector."""
    lightness = log_planes(scene.cut(pose, (GLANCE_CARD, GLANCE_CARD), (GLANCE_SIDE, GLANCE_SIDE)))[0]
    shapes = (blurred(lightness, 0.8) - blurred(lightness, 3)).ravel()
    return shapes / np.float32(np.sqrt(shapes @ shapes) + 1e-6)


def imprint(scene: Scene, pose: Pose) -> Floats:
    """A card's colours, just finely enough to show an icon."""
    patch = scene.cut(pose, (CARD / 2, CARD / 2), (SIDE // 2, SIDE // 2))
    return log_planes(np.asarray(cv2.pyrDown(patch), np.uint8)).reshape(3, -1)


def unchanged(before: Floats, after: Floats) -> bool:
    """Whether two imprints differ by no more than noise and exposure."""
    change = after - before
    sizes = np.sort(np.abs(change - change.mean(axis=1, keepdims=True)))
    noise = np.minimum(NOISE_PEAK * sizes[:, sizes.shape[1] // 2], MOST_NOISE)
    return bool((sizes[:, -1] < np.maximum(noise, UNCHANGED)).all())


def blurred(planes: Floats, sigma: float) -> Floats:
    """One plane or several. Several bleed into each other, but only in the rim that counts for nothing."""
    size = 2 * round(2 * sigma) + 1
    stacked = planes.reshape(-1, planes.shape[-1])
    result = cv2.GaussianBlur(stacked, (size, size), sigma, borderType=cv2.BORDER_REPLICATE)
    return np.asarray(result, np.float32).reshape(planes.shape)


def dot(first: Floats, second: Floats) -> Floats:
    return np.asarray(np.einsum("cij,cij->ij", first, second), np.float32)


def energy(planes: Floats) -> Floats:
    return dot(planes, planes)


def detail_of(planes: Floats) -> Floats:
    smooth = np.empty_like(planes)
    for plane, result in zip(planes, smooth, strict=True):
        cv2.blur(plane, DETAIL_WINDOW, result, borderType=cv2.BORDER_REPLICATE)
    return planes - smooth


def light_of(planes: Floats) -> Floats:
    """A median keeps a shadow's edge sharp, and passes over anything as small as an icon."""
    level = planes.mean(axis=(1, 2), keepdims=True)
    steps = np.clip((planes - level) * LIGHT_STEPS + 128.5, 0, 255).astype(np.uint8)
    small = cv2.resize(cv2.merge(list(steps)), None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    smooth = cv2.resize(cv2.medianBlur(small, LIGHT_WINDOW), (SIDE, SIDE))
    return np.asarray((np.array(cv2.split(smooth), np.float32) - 128) / LIGHT_STEPS + level, np.float32)
