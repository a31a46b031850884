"""Textures from the sheets of icons and figures, and from arrays.

Kivy's `Atlas` would share one set of mipmaps between neighbours, which bleed when drawn small.
"""

import re
from functools import cache
from pathlib import Path

import numpy as np
from kivy.graphics.texture import Texture
from numpy.typing import NDArray
from PIL import Image

ASSETS = Path(__file__).parents[1] / "assets"
_DISC_SIZE = 64
_CELLS = {"icons": 128, "pieces": 256}

Pixels = NDArray[np.uint8]


def from_pixels(pixels: Pixels, *, mipmap: bool = False) -> Texture:
    """`pixels` is RGB or RGBA, top row first."""
    height, width, channels = pixels.shape
    layout = "rgba" if channels == 4 else "rgb"
    texture = Texture.create(size=(width, height), colorfmt=layout, mipmap=mipmap)
    texture.blit_buffer(pixels.tobytes(), colorfmt=layout)
    if mipmap:
        texture.min_filter = "linear_mipmap_nearest"
    texture.flip_vertical()
    return texture


def texture_of(image: Pixels, width: int, *, brighten: bool = False) -> Texture:
    """A BGR or grey image, scaled to a width."""
    import cv2  # Not at start-up: the first screen shows no picture.

    height = max(1, round(image.shape[0] * width / image.shape[1]))
    if image.shape[1] > 2 * width:  # Averaging is quick only when it halves exactly.
        image = np.asarray(cv2.resize(image, (2 * width, 2 * height)), np.uint8)
        smaller = cv2.resize(image, (width, height), interpolation=cv2.INTER_AREA)
    else:
        smaller = cv2.resize(image, (width, height))
    if brighten:  # A kit's pictures were taken by lamplight, and would look grey beside our drawings.
        smaller = cv2.convertScaleAbs(
            smaller, alpha=250 / max(125, float(np.percentile(smaller[::4, ::4], 98)))
        )
    rgba = cv2.cvtColor(smaller, cv2.COLOR_GRAY2RGBA if image.ndim == 2 else cv2.COLOR_BGR2RGBA)
    return from_pixels(np.asarray(rgba, np.uint8))


@cache
def icon(name: str) -> Texture:
    return _white(_cell("icons", name))


@cache
def figure(name: str) -> Texture:
    pixels = _cell("pieces", name).copy()
    # Clear pixels are black in the file, which would darken the rim of a shape that has no outline.
    clear = pixels[..., 3] == 0
    rim = ~clear & (pixels[..., 3] < 255)
    pixels[clear, :3] = np.median(pixels[rim, :3], axis=0)
    return from_pixels(pixels, mipmap=True)


@cache
def disc(hole: float = 0, *, mipmap: bool = True) -> Texture:
    """A smooth white disc, or a ring. Stretched, it gives every rounded shape soft edges."""
    radius = _DISC_SIZE / 2
    rows, columns = np.indices((_DISC_SIZE, _DISC_SIZE)) + 0.5 - radius
    distance = np.hypot(rows, columns)
    cover = np.clip(radius - distance + 0.5, 0, 1)
    if hole:
        cover *= np.clip(distance - hole * radius + 0.5, 0, 1)
    return _white((cover * 255).astype(np.uint8), mipmap=mipmap)


def _white(alpha: Pixels, *, mipmap: bool = True) -> Texture:
    pixels = np.full((*alpha.shape, 4), 255, np.uint8)
    pixels[..., 3] = alpha
    return from_pixels(pixels, mipmap=mipmap)


def _cell(sheet: str, name: str) -> Pixels:
    names, pixels = _sheet(sheet)
    size = _CELLS[sheet]
    row, column = divmod(names.index(name), pixels.shape[1] // size)
    return pixels[row * size : (row + 1) * size, column * size : (column + 1) * size]


@cache
def _sheet(sheet: str) -> tuple[list[str], Pixels]:
    names = re.findall(r'^<\w+ id="([^"]+)"', (ASSETS / f"{sheet}.svg").read_text("utf-8"), re.MULTILINE)
    with Image.open(ASSETS / f"{sheet}.png") as image:
        return names, np.asarray(image.getchannel("A") if sheet == "icons" else image.convert("RGBA"))
