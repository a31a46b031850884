"""Finding taught cards by their artwork, for when no outline shows. Slow, so it comes last."""

import math
from collections.abc import Iterable

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.cards.geometry import Floats
from vision.cards.matcher import Sighting
from vision.cards.scene import Scene
from vision.cards.templates import Templates
from vision.pictures import Picture

WORKING_SIDE = 1200
FACE_SIDE = 80
MOST_POINTS = 2500
LEAST_SIMILARITY = 0.86
SHORTEST_CARD = 20
AGREEMENT = 0.22
FEWEST_VOTES = 2
MOST_VOTES = 700


def _points(picture: Picture) -> tuple[NDArray[np.complex64], Floats]:
    """Each point as its place and its direction times its size, both complex, and its unit descriptor."""
    sift = cv2.SIFT.create(MOST_POINTS, contrastThreshold=0.02)
    found, descriptors = sift.detectAndCompute(
        cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), np.ones(picture.shape[:2], np.uint8)
    )
    points = [(complex(*p.pt), p.size * np.exp(1j * math.radians(p.angle))) for p in found]
    vectors = np.asarray(descriptors if found else [], np.float32).reshape(-1, 128)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-6
    return np.array(points, np.complex64).reshape(-1, 2), vectors


class Landmarks:
    """The SIFT points of some faces. Each pair of like points votes for a whole card's pose."""

    def __init__(self, templates: Templates, indices: Iterable[int]) -> None:
        self._templates = templates
        faces, points, descriptors = [], [], []
        for index in indices:
            face = templates.faces[index]
            card = round(FACE_SIDE * face.aspect**0.5), round(FACE_SIDE / face.aspect**0.5)
            own, described = _points(face.scene.cut(face.pose, card, card))
            faces += [index] * len(own)
            points.append((own - ((complex(*card) - 1 - 1j) / 2, 0)) / FACE_SIDE)
            descriptors.append(described)
        self._faces = np.array(faces, np.intp)
        self._points, self._descriptors = np.concatenate(points), np.concatenate(descriptors)

    def sightings(self, scene: Scene) -> list[Sighting]:
        """At most one in each place, the best supported first."""
        halvings = scene.halvings_to(WORKING_SIDE)
        points, descriptors = _points(scene.halved(halvings))
        if not len(points) or not len(self._points):
            return []
        similarity = descriptors @ self._descriptors.T
        nearest, best = similarity.argmax(axis=1), similarity.max(axis=1)
        axes = points[:, 1] / self._points[nearest, 1]
        centres = points[:, 0] - axes * self._points[nearest, 0]
        usable = (best > LEAST_SIMILARITY) & (np.abs(axes) > SHORTEST_CARD)
        votes = [index for index in np.argsort(-best) if usable[index]][:MOST_VOTES]
        axes, centres, faces = axes[votes], centres[votes], self._faces[nearest[votes]]
        reach = AGREEMENT * np.abs(axes)[:, None]
        agree = (np.abs(centres[:, None] - centres) < reach) & (np.abs(axes[:, None] - axes) < 1.5 * reach)
        support = agree.sum(axis=1)
        sightings = []
        while len(support) and support[top := int(support.argmax())] >= FEWEST_VOTES:
            centre, axis = (each[agree[top]].mean() * 2**halvings for each in (centres, axes))
            index = int(np.bincount(faces[agree[top]]).argmax())
            stretch = self._templates.faces[index].aspect ** 0.5
            across, down = axis * stretch, axis * 1j / stretch
            pose = np.array(
                [[across.real, down.real, centre.real], [across.imag, down.imag, centre.imag], [0, 0, 1]],
                np.float64,
            )
            sightings.append(Sighting(1 - 1 / float(support[top]), pose, 4 * index))
            support[np.abs(centres - centres[top]) < 2 * reach[top]] = 0
        return sightings
