"""Find the sides of jointly aligned cards. Grain and noise differ from card to card, and a border does not.

Every pair of places along one axis is scored by the edges at its ends and by what it holds between them, and
the best pair wins. Lengths are in samples.

A `Strips` array runs by card, strip and place. Each measure below is one value for each of `PLACES`.
"""

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.cards.outlines.profiles import PLACES, REACH, CardSampler, Strips, in_grains, length_of
from vision.cards.params import JOINT, OUTLINE, SIDES
from vision.imaging.arrays import Floats

FLANK = np.arange(-2, 3, dtype=np.float32)


def sides_of(sampler: CardSampler, half: float, pitch: float) -> tuple[float, float]:
    """The places of the cards' two sides along one axis: on edges, with all the common print between.

    `half` is half the length of those sides so far.
    """
    strips = Strips(sampler, half)
    bold = _print_edges(strips)
    edges = np.maximum(bold, _bare_edges(strips) * (_highest(bold, JOINT.rim) < 0.5))
    flanks = _flanks(sampler, half) - SIDES.least_flank
    gains = (
        SIDES.edge_worth * edges**3
        + SIDES.ink_worth * _print(strips)
        + SIDES.flank_worth * flanks
        - SIDES.length_cost
    )
    # With a running sum, `worth[first, last]` is the edges at both places and the gains between them.
    held = np.cumsum(gains)
    worth = (SIDES.edge_worth * edges + gains - held)[:, None] + SIDES.edge_worth * edges + held

    first, last = PLACES[:, None], PLACES
    worth -= SIDES.crowding_cost * np.maximum((last - first) / pitch - SIDES.roomy, 0)
    longest = max(SIDES.longest * pitch, 2 * JOINT.rim * 2)
    possible = (first <= -JOINT.rim * 2) & (last >= JOINT.rim * 2) & (last - first <= longest)
    start, end = divmod(int(np.where(possible, worth, -np.inf).argmax()), len(PLACES))
    return float(start - REACH), float(end - REACH)


def _print(strips: Strips) -> Floats:
    """From 0 to 1 at each place: how surely cards have print there. One card is not enough."""
    cards = -_highest(-(strips.ink.max(axis=1) > SIDES.inked).sum(axis=0), SIDES.bleed)
    return np.asarray(np.clip((cards - 1) / (OUTLINE.many * len(strips.ink)), 0, 1), np.float32)


def _print_edges(strips: Strips) -> Floats:
    """The squared share of the strips that have a strong edge at each place. Only local maxima count."""
    crests = (strips.strength > SIDES.bold) & (strips.strength >= _highest(strips.strength, 1))
    share = np.convolve(crests.mean(axis=(0, 1)), (3 / 4, 1, 3 / 4), "same").astype(np.float32)
    return np.asarray(np.minimum(share, 1) ** 2 * (share >= _highest(share, 1)), np.float32)


def _bare_edges(strips: Strips) -> Floats:
    """From 0 to 1: how significant the mean gradient is, off the print. Only local maxima count."""
    bare = _is_bare(strips.ink)
    sums, counts = _clipped(strips.changes, bare).sum(axis=1), bare.sum(axis=1, dtype=np.float32)
    sureness, heights = zip(
        *(_pooled(sums, counts, blur, JOINT.strips) for blur in (SIDES.blurs[0], SIDES.blurs[1])), strict=True
    )
    sure, height = np.max(sureness, axis=0), np.sum(heights, axis=0)
    return np.asarray(
        sure / (sure + SIDES.half_sure**2) * (height >= _highest(height, SIDES.bleed)), np.float32
    )


def _flanks(sampler: CardSampler, half: float) -> Floats:
    """How surely the other two sides run past each place. A side that is lost lies where they stop."""
    along = np.concatenate([FLANK - half, FLANK + half]).astype(np.float32)
    samples = sampler.at(PLACES, along).reshape(-1, 2, len(FLANK), len(PLACES), 4)
    bare = _is_bare(samples[..., 3].max(axis=2))
    changes = _clipped(in_grains(samples[:, :, 2:, :, :3] - samples[:, :, :-2, :, :3]), bare[:, :, None])
    lines = [
        _pooled(changes[:, flank, line], bare[:, flank].astype(np.float32), SIDES.blurs[1], 1)[0]
        for flank, line in np.ndindex(changes.shape[1:3])
    ]
    # Chance alone gives 1 for each colour of each line.
    sure = np.maximum(np.sum(lines, axis=0) - 3 * len(lines), 0)
    return np.asarray(sure / (sure + SIDES.half_sure**2), np.float32)


def _is_bare(ink: Floats) -> NDArray[np.bool_]:
    """Whether there is no print within two samples."""
    return _highest(ink, 2) < SIDES.trace_of_ink


def _clipped(changes: Floats, bare: NDArray[np.bool_]) -> Floats:
    """The changes, zeroed on print and clipped in length, so that a crack in the table cannot dominate."""
    return np.asarray(
        changes * (bare / np.maximum(length_of(changes) / SIDES.most_change, 1))[..., None], np.float32
    )


def _pooled(sums: Floats, counts: Floats, blur: float, prior_count: float) -> tuple[Floats, Floats]:
    """The squared z-score and the size of the mean change at each place, from each card's sum and count.

    `prior_count` more changes are taken to be 0, so that a few cannot make a line.
    """
    each, weights = (
        np.asarray(cv2.GaussianBlur(plane, (2 * JOINT.rim + 1, 1), blur), np.float32)
        for plane in (sums, counts)
    )
    total = weights.sum(axis=0)[:, None] + prior_count
    mean = each.sum(axis=0) / total
    scatter = np.square(each - weights[..., None] * mean).sum(axis=0) / total
    variance = (scatter + np.median(scatter, axis=0)) / 2 + JOINT.least_variance / 2
    return (mean**2 * total / variance).sum(axis=1), length_of(mean)


def _highest(values: Floats, reach: int) -> Floats:
    """A running maximum over `reach` places each way, along the last axis."""
    rows = values.astype(np.float32).reshape(-1, values.shape[-1])
    highest = cv2.dilate(rows, np.ones((1, 2 * reach + 1), np.uint8))
    return np.asarray(highest, np.float32).reshape(values.shape)
