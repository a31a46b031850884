"""Where the sides of lined-up cards are. Grain and noise differ from card to card, and a border does not."""

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.cards.profiles import PLACES, REACH, Doubles, Strips, View, in_grains, length_of
from vision.imaging.arrays import Floats

# Lengths are in samples.
SMALLEST_HALF = 8
# Edges nearer than CREST are the two flanks of one shadow. Print blurs BLEED far, and tints HALO far.
CREST, BLEED, HALO = 3, 3, 4
CLEAR_OF_INK, TRACE_OF_INK, INKED = 2, 0.05, 0.3
# The blur across a line at which a thin shadow shows best, and that for a faint step.
SHADOW_BLUR, STEP_BLUR = 0.3, 1.5
# In grains: the least change at an edge of print, and the most that counts elsewhere.
BOLD, MOST_CHANGE = 5.0, 8.0
STRAIGHT = 0.5
# So many standard errors out of the grain make half a border, and half a flank.
HALF_SURE, FLANK_HALF_SURE = 5.0, 6.0
FLANK = np.arange(-2, 3, dtype=np.float32)
LEAST_FLANK = 0.35
# What two sides gain from the edge at each of them, and from each edge that they hold.
END_WORTH, EDGE_WORTH = 0.6, 0.8
# The same for each sample between them: from its print, from its flanks, and its cost.
INK_WORTH, FLANK_WORTH, LENGTH_COST = 0.15, 0.06, 0.005
# Where a side does not show at all, the print is taken to be in the middle.
OFF_CENTRE_COST, FAR_OFF_CENTRE = 0.02, 10
# As shares of the step to the next card: the length that leaves a usual gap, and the greatest.
ROOMY, LONGEST = 0.85, 0.97
CROWDING_COST = 6.0
# One card's print hardly counts, as it may be the back's, and that of a fifth of the cards counts fully.
ODD_CARD, MANY_CARDS = 0.8, 0.2


def sides_of(view: View, halves: Doubles, pitch: float) -> tuple[float, float]:
    """The two places that end on an edge and hold all that the cards have in common.

    `halves` is half the cards' size so far, across and along.
    """
    strips = Strips(view, halves[1])
    bold = _print_edges(strips)
    edges = np.maximum(bold, _bare_edges(strips) * (_highest(bold, HALO) < STRAIGHT))
    flanks = _flanks(view, halves[1]) - LEAST_FLANK
    gains = EDGE_WORTH * edges**3 + INK_WORTH * _print(strips) + FLANK_WORTH * flanks - LENGTH_COST
    held = np.cumsum(gains)
    worth = (END_WORTH * edges + gains - held)[:, None] + END_WORTH * edges + held

    first, last = PLACES[:, None], PLACES
    ink = strips.ink.mean(axis=(0, 1)) * (np.abs(PLACES) <= halves[0])
    off_centre = np.abs((first + last) / 2 - ink @ PLACES / (ink.sum() + 1e-3))
    worth -= OFF_CENTRE_COST * np.minimum(off_centre, FAR_OFF_CENTRE)
    worth -= CROWDING_COST * np.maximum((last - first) / pitch - ROOMY, 0)
    longest = max(LONGEST * pitch, 2 * SMALLEST_HALF)
    possible = (first <= -SMALLEST_HALF) & (last >= SMALLEST_HALF) & (last - first <= longest)
    start, end = divmod(int(np.where(possible, worth, -np.inf).argmax()), len(PLACES))
    return float(start - REACH), float(end - REACH)


def _print(strips: Strips) -> Floats:
    """From 0 to 1 at each place: how surely cards have print there."""
    cards = -_highest(-(strips.ink.max(axis=1) > INKED).sum(axis=0), BLEED)
    return np.asarray(np.clip((cards - ODD_CARD) / (MANY_CARDS * len(strips.ink)), 0, 1), np.float32)


def _print_edges(strips: Strips) -> Floats:
    """How much of a side a bold edge runs along, whatever its colours. Only crests count."""
    crests = (strips.strength > BOLD) & (strips.strength >= _highest(strips.strength, 1))
    share = np.convolve(crests.mean(axis=(0, 1)), (0.8, 1, 0.8), "same").astype(np.float32)
    return np.asarray(np.minimum(share, 1) ** 2 * (share >= _highest(share, 1)), np.float32)


def _bare_edges(strips: Strips) -> Floats:
    """How surely the cards share a faint line, away from their print. Only crests count."""
    bare = _is_bare(strips.ink)
    sums, counts = _tempered(strips.changes, bare).sum(axis=1), bare.sum(axis=1, dtype=np.float32)
    sureness, heights = zip(
        *(_pooled(sums, counts, blur, 8) for blur in (SHADOW_BLUR, STEP_BLUR)), strict=True
    )
    sure, height = np.max(sureness, axis=0), np.sum(heights, axis=0)
    return np.asarray(sure / (sure + HALF_SURE**2) * (height >= _highest(height, CREST)), np.float32)


def _flanks(view: View, half: float) -> Floats:
    """How surely the other two sides run past each place. A side that is lost lies where they stop."""
    along = np.concatenate([FLANK - half, FLANK + half]).astype(np.float32)
    samples = view.at(PLACES, along).reshape(-1, 2, len(FLANK), len(PLACES), 4)
    bare = _is_bare(samples[..., 3].max(axis=2))
    changes = _tempered(in_grains(samples[:, :, 2:, :, :3] - samples[:, :, :-2, :, :3]), bare[:, :, None])
    lines = [
        _pooled(changes[:, flank, line], bare[:, flank].astype(np.float32), STEP_BLUR, 1)[0]
        for flank, line in np.ndindex(changes.shape[1:3])
    ]
    # Chance alone gives 1 for each colour of each line.
    sure = np.maximum(np.sum(lines, axis=0) - 3 * len(lines), 0)
    return np.asarray(sure / (sure + FLANK_HALF_SURE**2), np.float32)


def _is_bare(ink: Floats) -> NDArray[np.bool_]:
    return _highest(ink, CLEAR_OF_INK) < TRACE_OF_INK


def _tempered(changes: Floats, bare: NDArray[np.bool_]) -> Floats:
    """Nothing from print, and no more than so much from a crack in the table."""
    return np.asarray(
        changes * (bare / np.maximum(length_of(changes) / MOST_CHANGE, 1))[..., None], np.float32
    )


def _pooled(sums: Floats, counts: Floats, blur: float, doubt: float) -> tuple[Floats, Floats]:
    """The squared z-score and the size of the mean change at each place, given each card's sum of so many.

    `doubt` more changes are taken to be 0, so that a few cannot make a line.
    """
    each, weights = (
        np.asarray(cv2.GaussianBlur(plane, (9, 1), blur), np.float32) for plane in (sums, counts)
    )
    total = weights.sum(axis=0)[:, None] + doubt
    mean = each.sum(axis=0) / total
    scatter = np.square(each - weights[..., None] * mean).sum(axis=0) / total
    variance = (scatter + np.median(scatter, axis=0)) / 2 + 1e-3
    return (mean**2 * total / variance).sum(axis=1), length_of(mean)


def _highest(values: Floats, reach: int) -> Floats:
    """The greatest within reach, along the last axis."""
    rows = values.astype(np.float32).reshape(-1, values.shape[-1])
    highest = cv2.dilate(rows, np.ones((1, 2 * reach + 1), np.uint8))
    return np.asarray(highest, np.float32).reshape(values.shape)
