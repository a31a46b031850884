"""Sample each card's *profile*: its colour gradient along one axis, averaged along the other.

A card's sides show as peaks in it. Lengths are in samples, of which there are `PITCH` from one card to the
next. Gradients are in *grains*: multiples of the spread of the table's own.
"""

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.cards.outlines.borders import whitening
from vision.cards.params import BORDER, JOINT
from vision.imaging.arrays import Floats

PITCH = JOINT.pitch
REACH = PITCH + JOINT.strips
# The offsets from a card's centre, in samples, at which a profile has values.
PLACES = np.arange(-REACH, REACH + 1, dtype=np.float32)
STRIPS, STRIP_SAMPLES = JOINT.strips, 4
KINDS = 4
"""A profile has three signed colours and their strength."""

Doubles = NDArray[np.float64]


class CardSampler:
    """Every card in its own frame, with one of its axes running across and the other along."""

    def __init__(self, planes: Floats, frames: Doubles, axis: int) -> None:
        """Takes three planes of colour and one of ink, and 2 by 3 matrices from samples to pixels."""
        self._planes = planes
        self._frames = frames[:, :, [axis, 1 - axis, 2]].astype(np.float32)

    def at(self, across: Floats, along: Floats) -> Floats:
        """Bilinear samples on a grid, as (cards, len(along), len(across), planes)."""
        grid = np.array(np.broadcast_arrays(across, along[:, None], 1), np.float32).reshape(3, -1)
        x, y = ((self._frames[:, row] @ grid).reshape(-1, len(across)) for row in range(2))
        samples = cv2.remap(self._planes, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
        return np.asarray(samples, np.float32).reshape(len(self._frames), len(along), len(across), -1)


class Strips:
    """A few strips across every card. Arrays go by card, strip and place."""

    def __init__(self, sampler: CardSampler, half: float) -> None:
        along = np.linspace(
            -(1 - BORDER.corner) * half, (1 - BORDER.corner) * half, STRIPS * STRIP_SAMPLES, dtype=np.float32
        )
        samples = sampler.at(np.arange(-REACH - 1, REACH + 2, dtype=np.float32), along)
        strips = samples.reshape(len(samples), STRIPS, STRIP_SAMPLES, -1, 4).mean(axis=2)
        self._middles = along.reshape(STRIPS, -1).mean(axis=1)
        self.ink = strips[:, :, 1:-1, 3]
        self.changes = in_grains(strips[:, :, 2:, :3] - strips[:, :, :-2, :3])
        self.strength = length_of(self.changes)

    def profiles(self, slopes: Doubles) -> Floats:
        """The gradients and their strength, averaged along each slope: (slopes, cards, places, KINDS)."""
        strength = self.strength[..., None]
        edges = np.concatenate([self.changes, strength], axis=3) / np.sqrt(
            1 + (strength / BORDER.half_border) ** 2
        )
        edges[..., -1] -= np.median(edges[:, :, ::3, -1])
        by_place = edges.transpose(1, 2, 0, 3).reshape(STRIPS, len(PLACES), -1) / np.float32(STRIPS)
        sums = np.zeros((len(slopes), *by_place.shape[1:]), np.float32)
        for total, slope in zip(sums, slopes, strict=True):
            for strip, middle in zip(by_place, self._middles, strict=True):
                total += resampled(strip, PLACES + slope * middle)
        return sums.reshape(len(slopes), len(PLACES), -1, KINDS).transpose(0, 2, 1, 3)


def in_grains(differences: Floats) -> Floats:
    """Colour differences over two samples, as gradients whitened by the covariance of the weaker ones."""
    changes = differences.reshape(-1, 3) / 2
    whiten = whitening(changes[:: STRIPS - 1], (BORDER.long_grain, BORDER.grain[1]))
    return np.asarray(changes @ whiten.T, np.float32).reshape(differences.shape)


def length_of(colours: Floats) -> Floats:
    return np.asarray(np.sqrt(np.square(colours) @ np.ones(colours.shape[-1], np.float32)))


def resampled(rows: Floats, places: Floats) -> Floats:
    """Linear interpolation of an array that has a row for each of `PLACES`."""
    whole = np.floor(places)
    part = (places - whole).astype(np.float32)[:, None]
    before, after = (rows.take(whole.astype(int) + REACH + step, axis=0, mode="clip") for step in (0, 1))
    return np.asarray(before + part * (after - before), np.float32)
