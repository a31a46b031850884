"""A road map and cars, drawn over the board. Marks keep to the rim of a space, clear of its lettering."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from companion.hazzard.board import Kind
from companion.teaching.hazzard.checks import MapFlaw
from companion.teaching.hazzard.road_map import RoadMap
from kivy_ui.screens.guide.picture import ToScreen
from kivy_ui.widgets import Box, paint
from kivy_ui.widgets.theme import (
    BLUE,
    GREEN,
    INK,
    ORANGE,
    PLUM,
    RED,
    TEAL,
    WHITE,
    Colour,
    ink_on,
    piece_style,
)
from vision.readings import Point

Sign = tuple[Colour, str]  # with an icon's name, one character, or nothing
KIND_SIGNS: Mapping[str, Sign] = {
    Kind.PLAIN: (WHITE, ""),
    Kind.QUESTION: (RED, "?"),
    Kind.YELLOW: (piece_style("yellow").paint, "bolt"),
    Kind.BLUE: (BLUE, "up"),
}
LANDMARK_SIGNS: Mapping[str, Sign] = {
    "start": (GREEN, "play"),
    "grid": (TEAL, "car"),
    "police": (INK, "siren"),
    "bank": (PLUM, "bank"),
    "finish": (INK, "flag"),
}
_RING = 0.44  # its radius, in pitches
_SIGN_RADIUS = 8  # dp
_CAR_SHARE, _CAR_RADII = 0.6, (11, 24)  # in pitches, and the least and most in dp


@dataclass(frozen=True, slots=True)
class RoadOverlay:
    """A hollow ring round each space, joined in the road's order."""

    map: RoadMap
    flaws: Sequence[MapFlaw] = ()
    chosen: str | None = None

    def paint(self, to_screen: ToScreen) -> None:
        radius, road = _on_screen(to_screen, _RING * self.map.pitch), self.map.road
        for way in self.map.ways:
            for before, after in pairwise(to_screen(space.at) for space in way):
                _paint_link(before, after, radius, PLUM if way is road else BLUE)
        for space in self.map.spaces:
            paint.ring(to_screen(space.at), radius + 1.5, WHITE, 4.5)
            paint.ring(to_screen(space.at), radius + 0.5, PLUM, 2.5)
        signs = {space.at: KIND_SIGNS.get(space.kind, (WHITE, "")) for space in self.map.spaces}
        if road:
            signs |= {road[0].at: LANDMARK_SIGNS["start"], road[-1].at: LANDMARK_SIGNS["finish"]}
        for at, sign in signs.items():
            if sign[1]:
                _paint_at_rim(sign, to_screen(at), radius, min(_SIGN_RADIUS, radius * 0.6))
        for flaw in self.flaws:
            if flaw.space:
                _paint_halo(to_screen(flaw.space.at), radius + 7, ORANGE)
        if chosen := self.map.find(self.chosen):
            _paint_halo(to_screen(chosen.at), radius + 9, TEAL)


@dataclass(frozen=True, slots=True)
class LandmarksOverlay:
    """Only the landmarks that have been marked, so that the others can be read off the board."""

    map: RoadMap

    def paint(self, to_screen: ToScreen) -> None:
        mapped, radius = self.map, _on_screen(to_screen, _RING * self.map.pitch)
        places = {"start": mapped.road[0].id, "finish": mapped.road[-1].id}
        signs = [
            (name, LANDMARK_SIGNS[mark])
            for mark, name in (places | {"police": mapped.police, "bank": mapped.bank}).items()
        ]
        signs += [(name, (TEAL, str(place))) for place, name in enumerate(mapped.grid, 1)]
        for name, sign in signs:
            if space := mapped.find(name):
                paint.ring(to_screen(space.at), radius + 2, sign[0], 2.5)
                _paint_at_rim(sign, to_screen(space.at), radius, _SIGN_RADIUS + 1)


@dataclass(frozen=True, slots=True)
class CarsOverlay:
    """Each car at a point, and which of them is being dragged."""

    places: Mapping[str, Point]
    pitch: float
    chosen: str | None = None

    def paint(self, to_screen: ToScreen) -> None:
        radius = min(max(_on_screen(to_screen, self.pitch * _CAR_SHARE), _CAR_RADII[0]), _CAR_RADII[1])
        for place, (pawn, at) in enumerate(self.places.items()):
            x, y = to_screen(at)
            centre = x, y + radius * list(self.places.values())[:place].count(at)
            paint.disc(
                centre, radius + (5 if pawn == self.chosen else 1.5), TEAL if pawn == self.chosen else INK
            )
            paint.disc(centre, radius, WHITE)
            paint.car(pawn, Box.around(centre, 2 * radius))


def paint_sign(sign: Sign, box: Box) -> None:
    (colour, icon), centre, radius = sign, box.centre, min(box.width, box.height, 30) / 2 - 1.5
    paint.disc(centre, radius + 1.5, ink_on(colour))
    paint.disc(centre, radius, colour)
    if len(icon) == 1:
        paint.words(icon, Box.around(centre, 3 * radius), round(1.5 * radius), ink_on(colour))
    elif icon:
        paint.icon(icon, Box.around(centre, 1.5 * radius), ink_on(colour))


def _on_screen(to_screen: ToScreen, pixels: float) -> float:
    return math.dist(to_screen((0, 0)), to_screen((pixels, 0)))


def _paint_at_rim(sign: Sign, centre: Point, rim: float, radius: float) -> None:
    away = (rim + radius / 2) / math.sqrt(2)
    paint_sign(sign, Box.around((centre[0] + away, centre[1] + away), 2 * radius + 3))


def _paint_link(start: Point, end: Point, radius: float, colour: Colour) -> None:
    """From one ring's rim to the next one's."""
    share = min(radius / max(math.dist(start, end), 1), 0.45)
    ends = [
        (start[0] + (end[0] - start[0]) * t, start[1] + (end[1] - start[1]) * t) for t in (share, 1 - share)
    ]
    paint.line(ends, WHITE, 5)
    paint.line(ends, colour, 2.5)


def _paint_halo(centre: Point, radius: float, colour: Colour) -> None:
    paint.ring(centre, radius + 1.5, WHITE, 7)
    paint.ring(centre, radius, colour, 4)
