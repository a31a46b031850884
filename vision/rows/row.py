"""Finding the row: one recognised card leads to all the others."""

from collections.abc import Iterable, Iterator
from itertools import islice

import cv2
import numpy as np
from cv2.typing import MatLike

from vision.cards.colour import log_colour
from vision.cards.contours import level_masks, quads_in
from vision.cards.geometry import Pose, area_of, flattened, moved, pose_of, turned
from vision.cards.matcher import Match, Sighting, guess
from vision.cards.scene import Scene
from vision.rows.edition import Edition
from vision.rows.survey import Survey

WORKING_SIDE = 1000
GREY_LEVELS = (0.5, 0.85, 0.3)
HUE_LEVELS = (0.25, 0.75)
# At least this many cards fit across a picture of a row.
FEWEST_ACROSS = 5
OUTLINES_A_MASK = 14
LEAST_GUESS = 0.5
LEAST_SIGNPOST = 0.62
NEARBY = (-2.8, 2.8)
GUESSES_A_MASK = 3
LANDMARKS_TRIED = 12
FULL_ROW = 5


def find_row(edition: Edition, survey: Survey) -> list[Match]:
    """The longest line of row cards, as spare ones may lie about."""
    best: list[Match] = []
    for seed in _seeds(edition, survey):
        if not any(seed.is_same_card(card) for card in best):
            best = max(best, survey.line_through(seed, edition.row), key=len)
        if len(best) >= FULL_ROW:
            break
    return best


def _seeds(edition: Edition, survey: Survey) -> Iterator[Match]:
    yield from [card for card in survey.cards if card in edition.row]
    for card in filter(None, map(survey.card_at, _sightings(edition, survey.scene))):
        if card in edition.row:
            yield card.facing(turned(card.pose, card.turns + edition.row.was_taught_sideways(card.face)))


def _sightings(edition: Edition, scene: Scene) -> Iterator[Sighting]:
    """The cheapest ways to look come first, and the first is nearly always enough."""
    halvings = scene.halvings_to(WORKING_SIDE)
    small = scene.halved(halvings)
    largest = (max(small.shape) / FEWEST_ACROSS) ** 2
    for mask in _masks(small):
        quads = sorted(
            (quad for quad in quads_in(mask) if area_of(quad) < largest), key=area_of, reverse=True
        )
        poses = (pose_of(quad * 2**halvings) for quad in quads[:OUTLINES_A_MASK])
        yield from islice(_in_or_near(edition, scene, poses), GUESSES_A_MASK)
    yield from edition.landmarks.sightings(scene)[:LANDMARKS_TRIED]


def _in_or_near(edition: Edition, scene: Scene, outlines: Iterable[Pose]) -> Iterator[Sighting]:
    """Row cards among the outlines, or else near another card: the deck lies apart, and so has an outline."""
    others = []
    for sighting in filter(None, (guess(edition.templates, scene, outline) for outline in outlines)):
        if edition.templates.faces[sighting.view // 4].label not in edition.row.labels:
            others += [sighting] * (sighting.score > LEAST_SIGNPOST)
        elif sighting.score > LEAST_GUESS:
            yield sighting
    if signpost := max(others, key=lambda sighting: sighting.score, default=None):
        width, height = edition.programme_size
        frame = moved(flattened(turned(signpost.pose, signpost.view)), 0, 0, 1 / width, 1 / height)
        yield from edition.row.sweep.over(scene, frame, NEARBY, NEARBY, LEAST_SIGNPOST)


def _masks(small: MatLike) -> Iterator[MatLike]:
    grey = cv2.cvtColor(small, cv2.COLOR_BGR2GRAY)
    yield from level_masks(grey, (0.7,))
    yield cv2.dilate(cv2.Canny(grey, 40, 100), np.ones((2, 2), np.uint8))
    yield from level_masks(grey, GREY_LEVELS)
    for plane in cv2.split(log_colour(np.asarray(small, np.uint8)))[1:]:
        yield from level_masks(plane, HUE_LEVELS)
