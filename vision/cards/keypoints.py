"""Propose cards by their artwork: each match of two SIFT keypoints votes for a pose (a Hough transform).

It needs no outline and no known size, but it is slow, so it comes last.
"""

import cmath
import math
from collections.abc import Iterable

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.cards.descriptors import unit_rows
from vision.cards.geometry import Quad
from vision.cards.params import DESCRIPTOR, PROPOSAL
from vision.cards.pyramid import Pyramid
from vision.cards.templates import Candidate, Templates
from vision.imaging.arrays import Floats, floats
from vision.imaging.colour import grey
from vision.pictures import Picture

SIDE = PROPOSAL.keypoint_side


def _keypoints(picture: Picture, left_out: Iterable[Quad] = ()) -> tuple[NDArray[np.complex64], Floats]:
    """Each point as its place and its direction times its size, both complex, and its unit descriptor."""
    sift = cv2.SIFT.create(PROPOSAL.most_keypoints, contrastThreshold=PROPOSAL.keypoint_contrast)
    mask = np.ones(picture.shape[:2], np.uint8)
    for corners in left_out:
        cv2.fillConvexPoly(mask, corners.astype(np.int32), (0,))
    found, descriptors = sift.detectAndCompute(grey(picture), mask)
    points = [(complex(*p.pt), cmath.rect(p.size, math.radians(p.angle))) for p in found]
    vectors = floats(descriptors if found else []).reshape(-1, sift.descriptorSize())
    return np.array(points, np.complex64).reshape(-1, 2), unit_rows(vectors)


class KeypointIndex:
    """The keypoints of some faces, of which there is at least one."""

    def __init__(self, templates: Templates, indices: Iterable[int]) -> None:
        self._templates = templates
        faces, points, descriptors = [], [], []
        for index in indices:
            face = templates.faces[index]
            card = round(SIDE * face.aspect**0.5), round(SIDE / face.aspect**0.5)
            own, described = _keypoints(face.pyramid.cut(face.pose, card, card))
            faces += [index] * len(own)
            points.append((own - ((complex(*card) - 1 - 1j) / 2, 0)) / SIDE)
            descriptors.append(described)
        self._faces = np.array(faces, np.intp)
        self._points, self._descriptors = np.concatenate(points), np.concatenate(descriptors)

    def candidates(self, pyramid: Pyramid, scale: float, known: Iterable[Quad] = ()) -> list[Candidate]:
        """At most one in each place, the best supported first, sought in the picture at a `scale`.

        No keypoint is taken from the cards that are `known` already.
        """
        points, descriptors = _keypoints(pyramid.scaled(scale), (corners * scale for corners in known))
        if not len(points) or not len(self._points):
            return []
        ncc = descriptors @ self._descriptors.T
        nearest, best = ncc.argmax(axis=1), ncc.max(axis=1)
        axes = points[:, 1] / self._points[nearest, 1]
        centres = points[:, 0] - axes * self._points[nearest, 0]
        usable = (best > PROPOSAL.keypoint_ncc) & (np.abs(axes) > DESCRIPTOR.rough)
        votes = [index for index in np.argsort(-best) if usable[index]][: PROPOSAL.most_keypoints // 4]
        axes, centres, faces = axes[votes], centres[votes], self._faces[nearest[votes]]
        reach = PROPOSAL.vote_reach * np.abs(axes)[:, None]
        agree = (np.abs(centres[:, None] - centres) < reach) & (np.abs(axes[:, None] - axes) < reach * 3 / 2)
        support = agree.sum(axis=1)
        found: list[Candidate] = []
        while len(found) < PROPOSAL.most_voted and support.max(initial=0) >= 2:
            top = int(support.argmax())
            centre, axis = (each[agree[top]].mean() / scale for each in (centres, axes))
            face = int(np.bincount(faces[agree[top]]).argmax())
            stretch = self._templates.faces[face].aspect ** 0.5
            columns = np.array([axis * stretch, axis * 1j / stretch, centre], np.complex128)
            found.append(
                Candidate(float(best[votes[top]]), np.array([columns.real, columns.imag, (0, 0, 1)]), face)
            )
            support[np.abs(centres - centres[top]) < 2 * reach[top]] = 0
        return found
