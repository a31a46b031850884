"""Finds dice by sliding the network over an image pyramid, then reads each again, centred and to scale.

The second reading is averaged over the eight symmetries of the square, so that a chance likeness in one of
them is not taken for sure.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.dice.network import COCKED, NO_DIE, SIDE, STRIDE, WINDOW, DiceNetwork
from vision.dice.params import DICE, DiceParams
from vision.imaging.arrays import uint8s
from vision.pictures import Picture
from vision.readings import Cause, Point, SeenDie

_MIDDLE = (WINDOW - 1) / 2


@dataclass(frozen=True, slots=True)
class _DieProposal:
    probability: float
    at: Point
    side: float


@dataclass(frozen=True, slots=True)
class FoundDie:
    die: SeenDie
    probability: float
    """That it is a die at all."""


class DiceFinder:
    def __init__(self, params: DiceParams = DICE) -> None:
        self._params = params
        self._network = DiceNetwork()

    def find(self, picture: Picture, sides: tuple[float, float] | None = None) -> tuple[SeenDie, ...]:
        """The dice from left to right. `sides` are the least and the most to expect, in pixels."""
        found = self.candidates(picture, sides)
        dice = (each.die for each in found if each.probability > self._params.keep_above)
        return tuple(sorted(dice, key=lambda die: die.at))

    def candidates(self, picture: Picture, sides: tuple[float, float] | None = None) -> list[FoundDie]:
        """As `find`, but with those too that are only faintly like a die. The likeliest come first."""
        params = self._params
        height, width = picture.shape[:2]
        least, most = sides or (0, min(height, width) / 2)
        legible = params.least_side * max(1, math.sqrt(height * width / params.most_pixels))
        proposals = self._suppressed(list(self._propose(picture, max(least, legible), most)))
        centred = self._centred(picture, proposals[: params.most_proposals]) if proposals else []
        smallest = max(least / params.size_spread, legible)  # The network's measure of a side is rough.
        read = dict(self._read(picture, each) for each in self._suppressed(centred) if each.side > smallest)
        kept = self._suppressed([each for each in read if each.probability > params.faint_above])
        return [FoundDie(read[each], each.probability) for each in kept]

    def _propose(self, picture: Picture, least: float, most: float) -> Iterator[_DieProposal]:
        step, border = self._params.pyramid_step, STRIDE * 2
        side = least * math.sqrt(step)
        while side / math.sqrt(step) < most:
            scale = SIDE / side
            level = _resized(picture, scale)
            level = uint8s(cv2.copyMakeBorder(level, border, border, border, border, cv2.BORDER_REPLICATE))
            scores = self._network.score(level[None])
            of_a_die = 1 - scores.probabilities[0, ..., NO_DIE]
            for row, column in np.argwhere(of_a_die > self._params.propose_above):
                in_level = STRIDE * np.array([column, row]) + _MIDDLE - border + scores.offset[0, row, column]
                x, y = ((in_level + 0.5) / scale - 0.5).tolist()
                yield _DieProposal(float(of_a_die[row, column]), (x, y), scores.side[0, row, column] / scale)
            side *= step

    def _centred(self, picture: Picture, proposals: list[_DieProposal]) -> list[_DieProposal]:
        """Each proposal, moved and resized by the network's box regression."""
        scores = self._network.score(np.stack([_window(picture, proposal) for proposal in proposals]))
        centred = []
        for n, proposal in enumerate(proposals):
            x, y = (proposal.at + scores.offset[n, 0, 0] * proposal.side / SIDE).tolist()
            side = float(proposal.side * scores.side[n, 0, 0] / SIDE)
            centred.append(_DieProposal(float(1 - scores.probabilities[n, 0, 0, NO_DIE]), (x, y), side))
        return [proposal for proposal in centred if proposal.probability > self._params.propose_above]

    def _read(self, picture: Picture, proposal: _DieProposal) -> tuple[_DieProposal, SeenDie]:
        window = _window(picture, proposal)
        views = [np.rot90(view, turns) for view in (window, window[::-1]) for turns in range(4)]
        scores = self._network.score(np.stack(views))
        probabilities = scores.probabilities.mean(axis=(0, 1, 2))
        best = 1 + int(probabilities[1:].argmax())
        of_a_die = float(1 - probabilities[NO_DIE])
        sure = best != COCKED and probabilities[best] > self._params.sure_above * of_a_die
        cause = None if sure else Cause.COCKED if best == COCKED else Cause.CLOSE_CALL
        angle = float(scores.angle[0, 0, 0])
        die = SeenDie(best if sure else None, proposal.at, proposal.side, angle, _body_colour(window), cause)
        return replace(proposal, probability=of_a_die), die

    def _suppressed(self, proposals: list[_DieProposal]) -> list[_DieProposal]:
        """Non-maximum suppression: the likeliest first, and none that overlaps a likelier one."""
        kept: list[_DieProposal] = []
        for one in sorted(proposals, key=lambda proposal: -proposal.probability):
            if all(
                math.dist(one.at, other.at) > self._params.apart * max(one.side, other.side) for other in kept
            ):
                kept.append(one)
        return kept


def _resized(picture: Picture, scale: float) -> Picture:
    size = [max(round(length * scale), STRIDE) for length in picture.shape[1::-1]]
    return uint8s(cv2.resize(picture, size, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC))


def _window(picture: Picture, proposal: _DieProposal) -> Picture:
    """The network's window round a proposal, with the face `SIDE` pixels wide."""
    span = round(WINDOW * proposal.side / SIDE)
    at = np.clip(proposal.at, 0, np.subtract(picture.shape[1::-1], 1)).tolist()
    return _resized(uint8s(cv2.getRectSubPix(picture, (span, span), at)), WINDOW / span)


def _body_colour(window: Picture) -> tuple[float, float, float]:
    """The median of the face's middle in CIE Lab. Pips cover less than half of it."""
    edge = (WINDOW - SIDE * 3 // 4) // 2
    median = np.median(window[edge:-edge, edge:-edge], axis=(0, 1), keepdims=True).astype(np.float32)
    lightness, a, b = cv2.cvtColor(median / 255, cv2.COLOR_BGR2Lab).ravel().tolist()
    return round(lightness, 1), round(a, 1), round(b, 1)
