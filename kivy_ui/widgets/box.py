"""Rectangles on the screen. As in Kivy, y grows upwards."""

from collections.abc import Iterable
from typing import NamedTuple

from vision.readings import Point


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @staticmethod
    def around(centre: Point, width: float, height: float | None = None) -> "Box":
        height = width if height is None else height
        return Box(centre[0] - width / 2, centre[1] - height / 2, width, height)

    @staticmethod
    def spanning(points: Iterable[Point]) -> "Box":
        xs, ys = zip(*points, strict=True)
        return Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def top(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> Point:
        return self.at(0.5, 0.5)

    def at(self, across: float, up: float) -> Point:
        """A point, by shares of the width and the height."""
        return self.x + across * self.width, self.y + up * self.height

    def part(self, across: float, up: float, width: float, height: float) -> "Box":
        return Box(*self.at(across, up), width * self.width, height * self.height)

    def inset(self, sides: float, ends: float | None = None) -> "Box":
        ends = sides if ends is None else ends
        return Box.around(self.centre, max(0, self.width - 2 * sides), max(0, self.height - 2 * ends))

    def moved(self, right: float, up: float) -> "Box":
        return Box(self.x + right, self.y + up, self.width, self.height)

    def moved_into(self, outer: "Box") -> "Box":
        """Moved just as far as it takes to lie inside a larger box."""
        x = max(outer.x, min(self.x, outer.right - self.width))
        return self._replace(x=x, y=max(outer.y, min(self.y, outer.top - self.height)))

    def fitting(self, aspect: float = 1) -> "Box":
        """The largest box in the middle of this one that is `aspect` times as wide as it is high."""
        height = min(self.height, self.width / aspect)
        return Box.around(self.centre, height * aspect, height)

    def covering(self, aspect: float) -> "Box":
        """The smallest box of that shape round this one."""
        height = max(self.height, self.width / aspect)
        return Box.around(self.centre, height * aspect, height)

    def holds(self, point: Point) -> bool:
        return self.x <= point[0] <= self.right and self.y <= point[1] <= self.top
