"""A road's map, drawn over the picture of its board."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from companion.hazzard.board import Kind
from companion.teaching.hazzard.checks import MapFlaw
from companion.teaching.hazzard.road_map import MappedSpace, RoadMap
from kivy_ui.toolkit import Box, paint
from kivy_ui.toolkit.theme import BLUE, GREEN, INK, ORANGE, PLUM, RED, TEAL, WHITE, Colour, ink_on, livery
from vision.readings import Point

KINDS: Mapping[str, tuple[Colour, str | None]] = {
    Kind.PLAIN: (WHITE, None),
    Kind.QUESTION: (RED, "?"),
    Kind.YELLOW: (livery("yellow").paint, "bolt"),
    Kind.BLUE: (BLUE, "up"),
}
LANDMARKS: Mapping[str, tuple[Colour, str]] = {
    "start": (GREEN, "play"),
    "grid": (TEAL, "car"),
    "police": (INK, "siren"),
    "bank": (PLUM, "bank"),
    "finish": (INK, "flag"),
}
_SHARE_OF_A_SPACE = 0.25  # so that what is printed on it still shows
_RADII = (5, 15)
_CAR_SHARE, _CAR_RADII = 0.6, (11, 24)


@dataclass(frozen=True, slots=True)
class RoadOverlay:
    map: RoadMap
    flaws: Sequence[MapFlaw] = ()
    chosen: str | None = None
    landmarks: bool = False

    def paint(self, to_screen: Callable[[Point], Point]) -> None:
        radius = _radius(to_screen, self.map.pitch * _SHARE_OF_A_SPACE, _RADII)
        for way in self.map.ways:
            points = [to_screen(space.at) for space in way]
            paint.line(points, WHITE, 5)
            paint.line(points, INK if way is self.map.road else BLUE, 2.5)
        for space in self.map.spaces:
            paint_badge(to_screen(space.at), radius, *KINDS.get(space.kind, KINDS[Kind.PLAIN]))
        self._paint_landmarks(to_screen, radius * 1.5)
        for flaw in self.flaws:
            if flaw.space:
                x, y = to_screen(flaw.space.at)
                _paint_ring((x, y), radius + 11, ORANGE)
                paint_badge((x + radius + 8, y + radius + 8), 9, ORANGE, "warning")
        if chosen := self.map.find(self.chosen):
            _paint_ring(to_screen(chosen.at), radius + 13, TEAL)

    def _paint_landmarks(self, to_screen: Callable[[Point], Point], radius: float) -> None:
        road = self.map.road
        marked: dict[str, MappedSpace | None] = {"start": road[0], "finish": road[-1]} if road else {}
        if self.landmarks:
            marked |= {"police": self.map.find(self.map.police), "bank": self.map.find(self.map.bank)}
            for place, name in enumerate(self.map.grid, 1):
                if space := self.map.find(name):
                    paint_badge(to_screen(space.at), radius, TEAL, str(place))
        for landmark, space in marked.items():
            if space:
                paint_badge(to_screen(space.at), radius, *LANDMARKS[landmark])


@dataclass(frozen=True, slots=True)
class CarsOverlay:
    """Each car at a point, and which of them is chosen."""

    places: Mapping[str, Point]
    pitch: float
    chosen: str | None = None

    def paint(self, to_screen: Callable[[Point], Point]) -> None:
        radius = _radius(to_screen, self.pitch * _CAR_SHARE, _CAR_RADII)
        for place, (pawn, at) in enumerate(self.places.items()):
            x, y = to_screen(at)
            centre = x, y + radius * list(self.places.values())[:place].count(at)
            paint.disc(
                centre, radius + (5 if pawn == self.chosen else 1.5), TEAL if pawn == self.chosen else INK
            )
            paint.disc(centre, radius, WHITE)
            paint.car(pawn, Box.around(centre, 2 * radius))


def _radius(to_screen: Callable[[Point], Point], pixels: float, limits: tuple[int, int]) -> float:
    return min(max(math.dist(to_screen((0, 0)), to_screen((pixels, 0))), limits[0]), limits[1])


def paint_badge(centre: Point, radius: float, colour: Colour, icon: str | None) -> None:
    """`icon` is an icon's name, or one character."""
    paint.disc(centre, radius + 1.5, ink_on(colour))
    paint.disc(centre, radius, colour)
    if icon and len(icon) == 1:
        paint.words(icon, Box.around(centre, 3 * radius), round(1.5 * radius), ink_on(colour))
    elif icon:
        paint.icon(icon, Box.around(centre, 1.5 * radius), ink_on(colour))


def _paint_ring(centre: Point, radius: float, colour: Colour) -> None:
    paint.ring(centre, radius + 1.5, WHITE, 7)
    paint.ring(centre, radius, colour, 4)
