"""Grounds that hold no dice: a dead-leaves model, with round and square things that resemble dice."""

import colorsys
import math
import string

import cv2
import numpy as np

_SHIFT = 4  # bits of a drawn point that are a fraction of a pixel
_FONTS = (cv2.FONT_HERSHEY_SIMPLEX, cv2.FONT_HERSHEY_DUPLEX, cv2.FONT_HERSHEY_TRIPLEX)
_LETTERS = [*string.ascii_letters, *string.digits, *"OOQoo0689?$%@!"]


def any_colour(rng):
    hue, saturation, value, kind = rng.random(4)
    if kind < 0.4:
        saturation, value = 0.15 * saturation, 0.25 * value if kind < 0.17 else value**0.4
    return np.array(colorsys.hsv_to_rgb(hue, saturation, value if kind < 0.4 else 0.15 + 0.85 * value**0.6))


def clouds(rng, side, cells):
    """Smooth noise from 0 to 1."""
    coarse = rng.random((cells, cells), np.float32)
    return cv2.resize(coarse, (side, side), interpolation=cv2.INTER_CUBIC).clip(0, 1)


def ground(rng, side, busy):
    """(side, side, 3) bytes. `busy` runs from 0, a bare table, to 1."""
    picture = np.full((side, side, 3), _ink(rng), np.uint8)
    if rng.random() < 0.5:
        _pattern(rng, picture)
    favourites = rng.dirichlet(np.ones(len(_THINGS)) * 0.6)
    sizes = np.sort(4 * (1 - rng.random(int(busy * side * side / 220)) * 0.985) ** -0.7)[::-1]
    for size, thing in zip(sizes, rng.choice(len(_THINGS), len(sizes), p=favourites), strict=True):
        _THINGS[thing](rng, picture, rng.uniform(0, side, 2), size)
    texture = sum(
        (clouds(rng, side, cells) - 0.5) * rng.uniform(0, 0.8) ** 3
        for cells in (side // 2, side // 5, side // 14)
    )
    if rng.random() < 0.4:  # grain, scratches or sparkle, drawn out in one direction
        cells = side // rng.integers(2, 6), side // rng.integers(2, 14)
        streaks = cv2.resize(
            rng.standard_normal(cells, np.float32), (side, side), interpolation=cv2.INTER_CUBIC
        )
        texture += rng.uniform(-0.3, 0.4) * np.maximum(streaks, 0) ** rng.choice((1, 2))
    return cv2.multiply(picture, cv2.merge([np.float32(1 + texture)] * 3), dtype=cv2.CV_8U)


def _ink(rng):
    return (any_colour(rng) * 255).tolist()


def _fixed(points):
    return np.int32(np.asarray(points) * 2**_SHIFT)


def _disc(picture, at, radius, ink):
    cv2.circle(picture, _fixed(at).tolist(), int(radius * 2**_SHIFT), ink, -1, cv2.LINE_AA, _SHIFT)


def _fill(picture, points, ink):
    cv2.fillPoly(picture, [_fixed(points)], ink, cv2.LINE_AA, _SHIFT)


def _turned(points, angle):
    return np.asarray(points) @ [[math.cos(angle), math.sin(angle)], [-math.sin(angle), math.cos(angle)]]


def _pattern(rng, picture):
    """Stripes, checks, spots or speckles."""
    side, kind, angle, pitch = len(picture), rng.integers(4), rng.uniform(0, math.pi), rng.uniform(5, 24)
    y, x = np.mgrid[:side, :side].astype(np.float32) * np.float32(2 * math.pi / pitch)
    u = np.sin(
        x * math.cos(angle) + y * math.sin(angle) + rng.uniform(0, 9) * (kind == 0) * clouds(rng, side, 4)
    )
    v = np.sin(y * math.cos(angle) - x * math.sin(angle))
    speckles = 4 * clouds(rng, side, int(2 * side / pitch)) - 2.6
    share = np.clip((u - rng.uniform(-0.7, 0.7), u * v, u + v - 1.1, speckles)[kind] * 2 + 0.5, 0, 1)
    picture[:] = picture + (np.float32(_ink(rng)) - picture) * (share[..., None] * rng.uniform(0.2, 1))


def _blob(rng, picture, at, size):
    angles = np.linspace(0, 2 * math.pi, 20)
    radii = size * (1 + rng.uniform(0, 0.4) * np.sin(angles * rng.integers(2, 7)))
    points = np.column_stack([np.cos(angles), np.sin(angles) * rng.uniform(0.25, 1)]) * radii[:, None]
    _fill(picture, at + _turned(points, rng.uniform(0, 7)), _ink(rng))


def _box(rng, picture, at, size):
    half = size * np.array([1, rng.uniform(0.2, 1)])
    corners = at + _turned(half * [[1, 1], [1, -1], [-1, -1], [-1, 1]], rng.uniform(0, 7))
    _fill(picture, corners, _ink(rng))
    if rng.random() < 0.4:
        cv2.polylines(picture, [_fixed(corners)], True, _ink(rng), rng.integers(1, 3), cv2.LINE_AA, _SHIFT)


def _stick(rng, picture, at, size):
    points = at + np.cumsum(rng.normal(0, 3 * size, (rng.integers(2, 4), 2)), axis=0)
    for width in sorted(rng.integers(1, 2 + size / 2, 2), reverse=True):
        cv2.polylines(picture, [_fixed(points)], False, _ink(rng), int(width), cv2.LINE_AA, _SHIFT)


def _writing(rng, picture, at, size):
    text, scale = "".join(rng.choice(_LETTERS, rng.integers(1, 7))), size / 12
    weight = 1 + int(scale * rng.uniform(0, 5))
    cv2.putText(
        picture, text, np.int32(at).tolist(), rng.choice(_FONTS), scale, _ink(rng), weight, cv2.LINE_AA
    )


def _rings(rng, picture, at, size):
    """A wheel, an eye, a washer or a counter with a highlight."""
    for _ in range(rng.integers(1, 4)):
        _disc(picture, at, size, _ink(rng))
        at, size = at + rng.normal(0, size * rng.choice((0.01, 0.25)), 2), size * rng.uniform(0.3, 0.85)


def _spotted(rng, picture, at, size):
    """A shape with dots that are not laid out as pips: a face, a key, a car."""
    size, ink = max(size, rng.uniform(6, 14)), _ink(rng)
    _blob(rng, picture, at, size * 1.4)
    for _ in range(rng.integers(1, 9)):
        _disc(picture, at + rng.uniform(-size, size, 2), size * rng.uniform(0.08, 0.3), ink)
    _blob(rng, picture, at + rng.normal(0, size / 2, 2), size * 0.4)


def _tile(rng, picture, at, size):
    """A square of a die's size that is blank or has a sign on it: a board's space, a key, a token."""
    size, angle, ink, mark = rng.uniform(8, 16), rng.uniform(0, 7), _ink(rng), _ink(rng)
    corners = at + _turned(size * 0.8 * np.array([[1, 1], [1, -1], [-1, -1], [-1, 1]]), angle)
    _fill(picture, corners, ink)
    cv2.polylines(picture, [_fixed(corners)], True, ink, int(size * 0.4), cv2.LINE_AA, _SHIFT)
    kind = rng.random()
    if kind < 0.5:
        corner, letter = np.int32(at + size * np.array([-0.4, 0.45])).tolist(), rng.choice(_LETTERS)
        cv2.putText(
            picture, letter, corner, rng.choice(_FONTS), size / 22, mark, rng.integers(1, 3), cv2.LINE_AA
        )
    elif kind < 0.75:
        _fill(picture, at + rng.uniform(-0.7, 0.7, (rng.integers(4, 8), 2)) * size, mark)


def _panel(rng, picture, at, size):
    """A rectangle with bars, or with a grid that is no die's: a label, windows or a grille."""
    half, angle = rng.uniform(7, 22) * np.array([1, rng.uniform(0.6, 1)]), rng.uniform(0, 7)
    signs, ink = np.array([[1, 1], [1, -1], [-1, -1], [-1, 1]]), _ink(rng)
    _fill(picture, at + _turned(half * signs, angle), _ink(rng))
    columns, rows = _GRIDS[rng.integers(len(_GRIDS))]
    cell, is_round = half * rng.uniform(0.65, 1) / (columns, rows), columns > 1 and rng.random() < 0.5
    mark = cell * (rng.uniform(0.7, 1) if columns == 1 else rng.uniform(0.4, 0.8), rng.uniform(0.3, 0.7))
    for column, row in np.ndindex(columns, rows):
        middle = cell * (2 * column + 1 - columns, 2 * row + 1 - rows)
        if is_round:
            _disc(picture, at + _turned(middle, angle), mark.min(), ink)
        else:
            _fill(picture, at + _turned(middle + mark * signs, angle), ink)


def _lettering(rng, picture, at, size):
    """Heavy letters, whose holes resemble pips, or lines of small print."""
    is_heavy, ink = rng.random() < 0.6, _ink(rng)
    scale = rng.uniform(0.7, 1.5) if is_heavy else rng.uniform(0.2, 0.45)
    sheet = np.zeros((96, 96), np.uint8)
    for line in range(1 if is_heavy else rng.integers(2, 5)):
        text = "".join(
            rng.choice(list("ABDOPQRabdegop04689EMW") if is_heavy else _LETTERS, rng.integers(2, 5))
        )
        weight = round(scale * rng.uniform(4, 8)) if is_heavy else 1
        cv2.putText(
            sheet, text, (14, 52 + round(line * 28 * scale)), _FONTS[0], scale, 255, weight, cv2.LINE_AA
        )
    warp = cv2.getRotationMatrix2D((48, 48), rng.uniform(0, 360), 1) + np.column_stack(
        [np.zeros((2, 2)), at - 48]
    )
    cover = cv2.warpAffine(sheet, warp, picture.shape[1::-1])
    inked = np.nonzero(cover)
    picture[inked] = picture[inked] + (np.float32(ink) - picture[inked]) * (cover[inked][:, None] / 255)


_GRIDS = ((1, 2), (1, 2), (1, 3), (1, 4), (3, 3), (3, 4), (4, 2), (4, 4), (5, 3), (6, 2), (6, 5))
_THINGS = (_blob, _blob, _box, _stick, _writing, _rings, _spotted, _tile, _panel, _lettering)
