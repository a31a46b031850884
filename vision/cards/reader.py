"""Naming loose cards."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from vision.cards.faces import Faces
from vision.cards.finder import Finder
from vision.cards.geometry import (
    Quad,
    area_of,
    corners_of,
    from_top_left,
    outline_of,
    overlap,
    pose_of,
    reading_order,
)
from vision.cards.keypoints import Landmarks
from vision.cards.matcher import Match, Sighting, guess, identify
from vision.cards.scene import Scene
from vision.pictures import Picture
from vision.readings import Card, CardsReading
from vision.tracking.change import Change

SAME_PLACE = 0.3
WORTH_A_LOOK = 0.42
FAINT_BORDER = 0.45
CARE = 6
# A match this good settles what lies in its place, and needs no outline to agree with it.
CONVINCING = 0.8
# Part of an untaught card can look like the whole of a taught one, so a match must fill its outline.
SAME_OUTLINE = 0.9
MOST_UNOUTLINED = 40


class CardReader:
    def __init__(self, faces: Faces) -> None:
        self._faces = faces
        self._templates = faces.templates

    def read(self, picture: Picture) -> CardsReading:
        """Every card in reading order. One that is untaught or doubtful has no label."""
        scene = Scene(picture)
        return (self._in_grey if scene.is_grey else self)._read(scene)

    def follow(self, picture: Picture, change: Change | None = None) -> CardsReading:
        """Loose cards have no history."""
        return self.read(picture)

    @cached_property
    def _in_grey(self) -> "CardReader":
        return CardReader(self._faces.in_grey)

    def _read(self, scene: Scene) -> CardsReading:
        finder = Finder(scene.picture)
        outlined = finder.cards()
        matches: list[Match] = []
        for sighting in self._sightings(scene, [*outlined, *finder.shapes(FAINT_BORDER)], matches):
            match = identify(self._faces.lookalikes, scene, sighting, CARE)
            if match and (
                match.likeness > CONVINCING or _fills(match.corners, outlined, corners_of(sighting.pose))
            ):
                matches.append(match)
        kept: list[Match] = []
        for match in sorted(matches, key=lambda match: -match.likeness - 0.05 * (match.cause is None)):
            if not _taken(match.corners, [other.corners for other in kept]):
                kept.append(match)
        named = [match for match in kept if match.cause is None or match.candidates]
        quads = [match.corners for match in named]
        unnamed = [quad for quad in outlined if not _taken(quad, quads)]
        cards = [*map(_card, named), *(Card(None, outline_of(quad), sure=False) for quad in unnamed)]
        return CardsReading(tuple(cards[index] for index in reading_order(quads + unnamed)))

    @cached_property
    def _landmarks(self) -> Landmarks:
        return Landmarks(self._templates, range(len(self._templates.faces)))

    def _sightings(self, scene: Scene, shapes: list[Quad], matches: list[Match]) -> Iterator[Sighting]:
        """Leaves out the places that `matches`, which grows meanwhile, has settled."""

        def is_open(quad: Quad) -> bool:
            return not _taken(quad, [match.corners for match in matches if match.likeness > CONVINCING])

        for quad in filter(is_open, shapes):
            sighting = guess(self._templates, scene, pose_of(quad))
            if sighting and sighting.score > WORTH_A_LOOK:
                yield sighting
        if self._templates.faces and scene.can_show_a_card:
            unoutlined = self._landmarks.sightings(scene)[:MOST_UNOUTLINED]
            yield from (sighting for sighting in unoutlined if is_open(corners_of(sighting.pose)))


def _taken(quad: Quad, others: list[Quad]) -> bool:
    return any(overlap(quad, other) > SAME_PLACE for other in others)


def _fills(found: Quad, outlined: list[Quad], sighted: Quad) -> bool:
    outline = next((quad for quad in outlined if overlap(quad, found) > SAME_PLACE), sighted)
    areas = area_of(found), area_of(outline)
    return bool(overlap(found, outline) * np.min(areas) / np.max(areas) > SAME_OUTLINE)


def _card(match: Match) -> Card:
    sure = match.cause is None
    return Card(
        match.face.label if sure else None, outline_of(from_top_left(match.corners)), sure, match.candidates
    )
