"""Whether the table is at rest, and whether it has changed since it last was."""

from enum import Enum, auto

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.pictures import Picture

Zones = NDArray[np.bool_]

SETTLE_SECONDS = 0.35
# Pictures are compared as thumbnails of this size, in which a card's corner icon is three cells wide.
THUMBNAIL = (240, 144)
ZONES_ACROSS, ZONES_DOWN = 8, 6
# A cell has changed if it differs by this many times the usual difference, within these grey levels.
NOISE_MULTIPLE = 7.5
LEAST_CHANGE, CERTAIN_CHANGE = 6, 28
# A camera on a stand trembles by a part of a pixel, which shows as this share of an edge's contrast.
TREMBLE = 0.07
# A zone that keeps changing, with no lull this long, is no longer waited for.
LULL_SECONDS = 1.2
EDGE_PATIENCE_SECONDS, MIDDLE_PATIENCE_SECONDS = 2.5, 8.0
# A move in such a zone cannot be told from its flicker, so the picture is offered again this often.
OFFER_AGAIN_SECONDS = 2.0

_ROWS_SAMPLED = 360
_CLIPPED = np.full((THUMBNAIL[1] // 2, THUMBNAIL[0]), 235, np.uint8)
# OpenCV applies a matrix three times as fast if it is not quite diagonal.
_OFF_DIAGONAL = 1e-5
_NEIGHBOURS = np.ones((3, 3), np.uint8)
_EDGE: Zones = np.pad(np.zeros((ZONES_DOWN - 2, ZONES_ACROSS - 2), bool), 1, constant_values=True)


class Motion(Enum):
    MOVING = auto()
    """The picture is changing: do not read it."""
    SETTLED = auto()
    """It is still, and differs from the last settled one: read it."""
    UNCHANGED = auto()
    """It is as it was when it last settled: that reading holds."""


class Stillness:
    """Watches one camera's pictures, about five a second."""

    def __init__(self) -> None:
        self._unrest = _Unrest()
        # Kept until something differs from it, so that a slow slide adds up to a change.
        self._anchor: Picture | None = None
        self._settled: Picture | None = None
        self._moved_at = self._settled_at = 0.0

    def look(self, picture: Picture, now: float) -> Motion:
        thumbnail = _thumbnail(picture)
        if self._anchor is None:
            self._anchor, self._moved_at = thumbnail, now
            return Motion.MOVING
        restless = self._unrest.zones(now)
        changed = _changed(self._anchor, thumbnail, restless)
        if changed.any():
            self._anchor = thumbnail
            self._unrest.note(changed, now)
        if (changed & ~restless).any():
            self._moved_at = now
        if now - self._moved_at < SETTLE_SECONDS:
            return Motion.MOVING
        if self._as_settled(thumbnail, restless, now):
            return Motion.UNCHANGED
        self._anchor = self._settled = thumbnail
        self._settled_at = now
        return Motion.SETTLED

    def _as_settled(self, thumbnail: Picture, restless: Zones, now: float) -> bool:
        if self._settled is None or (restless.any() and now - self._settled_at >= OFFER_AGAIN_SECONDS):
            return False
        if self._settled is self._anchor:
            return True
        if (_changed(self._settled, thumbnail, restless) & ~restless).any():
            return False
        if not restless.any():
            self._anchor = self._settled
        return True


class _Unrest:
    """How long each zone has been changing: a screen, a candle, a swinging foot."""

    def __init__(self) -> None:
        self._began = np.zeros(_EDGE.shape)
        self._latest = np.full(_EDGE.shape, -np.inf)
        self._patience = np.where(_EDGE, EDGE_PATIENCE_SECONDS, MIDDLE_PATIENCE_SECONDS)

    def note(self, changed: Zones, now: float) -> None:
        # Something may wander along the edge, so its zones share one clock and rouse their neighbours.
        beside = cv2.dilate((changed & _EDGE).astype(np.uint8), _NEIGHBOURS).astype(bool)
        changed = changed | (beside & _EDGE)
        lulled = now - self._latest > LULL_SECONDS
        self._began[changed & lulled & ~_EDGE] = now
        if lulled[_EDGE].all():
            self._began[_EDGE] = now
        self._latest[changed] = now

    def zones(self, now: float) -> Zones:
        lasting = self._latest - self._began >= self._patience
        return np.asarray(lasting & (now - self._latest <= LULL_SECONDS), bool)


def _thumbnail(picture: Picture) -> Picture:
    # Even fetching every row of a large frame is too slow: this takes about ten pixels for each cell.
    rows = picture[:: max(len(picture) // _ROWS_SAMPLED, 1)]
    sampled = cv2.resize(rows, (2 * THUMBNAIL[0], 2 * THUMBNAIL[1]), interpolation=cv2.INTER_LINEAR)
    return np.asarray(cv2.resize(sampled, THUMBNAIL, interpolation=cv2.INTER_AREA), np.uint8)


def _changed(before: Picture, after: Picture, restless: Zones) -> Zones:
    before, after = _equally_exposed(before, after, restless)
    difference = cv2.absdiff(before, after)
    usual = np.sort(difference[::5, ::5], axis=None, kind="stable")
    noise = float(usual[: usual.size * 9 // 10].mean()) + 0.25  # Rounding hides the smallest differences.
    enough = min(max(NOISE_MULTIPLE * noise, LEAST_CHANGE), CERTAIN_CHANGE)
    if difference.max() <= enough:
        return np.zeros(_EDGE.shape, bool)
    contrast = cv2.morphologyEx(before, cv2.MORPH_GRADIENT, _NEIGHBOURS)
    excess = cv2.addWeighted(difference, 1, contrast, -TREMBLE, 0)
    by_zone = excess.reshape(ZONES_DOWN, THUMBNAIL[1] // ZONES_DOWN, ZONES_ACROSS, -1).max(axis=1).max(axis=2)
    return np.asarray(by_zone > enough, bool)


def _equally_exposed(one: Picture, other: Picture, restless: Zones) -> tuple[Picture, Picture]:
    """The darker is brightened to match, so that highlights are clipped in both alike."""
    calm = cv2.compare(cv2.cvtColor(cv2.max(one[::2], other[::2]), cv2.COLOR_BGR2GRAY), _CLIPPED, cv2.CMP_LT)
    if restless.any() and not restless.all():
        calm[cv2.resize(restless.astype(np.uint8), calm.shape[::-1], interpolation=cv2.INTER_NEAREST) > 0] = 0
    measured = [(picture, *cv2.meanStdDev(picture[::2], mask=calm)) for picture in (one, other)]
    (dark, dark_mean, dark_spread), (light, mean, spread) = sorted(measured, key=lambda m: m[1].sum())
    # A bare, even table has no spread to go by, and no drift doubles it.
    gain = np.clip((spread + 1) / (dark_spread + 1), 0.5, 2)
    matrix = np.hstack([np.diag(gain.ravel()) + _OFF_DIAGONAL, mean - gain * dark_mean])
    return np.asarray(cv2.transform(dark, matrix), np.uint8), light
