"""Propose a first card while the cards' size is unknown: from contours, or else from SIFT keypoints."""

from collections.abc import Iterator
from itertools import islice

import cv2
from cv2.typing import MatLike

from vision.cards.geometry import pose_of
from vision.cards.matcher import guess
from vision.cards.outlines.contours import level_masks, quads_in
from vision.cards.params import MATCH, PROPOSAL
from vision.cards.pyramid import Pyramid
from vision.cards.templates import Candidate
from vision.imaging.colour import grey, log_planes
from vision.imaging.filters import square
from vision.imaging.geometry import area_of
from vision.pictures import Picture
from vision.rows.edition import Edition
from vision.rows.params import SEARCH


def seeds(edition: Edition, pyramid: Pyramid) -> Iterator[Candidate]:
    """Candidates from the quadrilaterals in one threshold or edge mask after another, then from keypoints."""
    halvings = pyramid.halvings_to(PROPOSAL.working_sides[1])
    small = pyramid.halved(halvings)
    largest = (max(small.shape) / SEARCH.fewest_across) ** 2
    for mask in _masks(small):
        quads = sorted(
            (quad for quad in quads_in([mask]) if area_of(quad) < largest), key=area_of, reverse=True
        )
        poses = (pose_of(quad * 2**halvings) for quad in quads[: SEARCH.outlines_tried])
        guesses = filter(None, (guess(edition.templates, pyramid, pose) for pose in poses))
        yield from islice((each for each in guesses if each.ncc > MATCH.likely_ncc), 3)
    yield from edition.keypoints.candidates(pyramid, 2**-halvings)


def _masks(small: Picture) -> Iterator[MatLike]:
    luma = grey(small)
    yield from level_masks(luma, (2 / 3,))
    usual = cv2.mean(luma)[0]  # Edges are fainter in a darker picture.
    yield cv2.dilate(cv2.Canny(luma, usual / 2, usual), square(2))
    yield from level_masks(luma, (1 / 2, 1 / 3))
    for hue in log_planes(small)[1:]:
        yield from level_masks(hue, (1 / 4, 3 / 4))
