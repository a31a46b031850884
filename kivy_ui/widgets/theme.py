"""Colours and sizes. Lengths are in dp, which the app scales so that the window is at least 800 by 480."""

from dataclasses import dataclass
from enum import Enum

Colour = tuple[float, float, float, float]


def colour(code: str) -> Colour:
    red, green, blue = (channel / 255 for channel in bytes.fromhex(code.removeprefix("#")))
    return red, green, blue, 1


def mix(first: Colour, second: Colour, share: float) -> Colour:
    """`first`, moved by `share` of the way towards `second`."""
    red, green, blue, alpha = (a + (b - a) * share for a, b in zip(first, second, strict=True))
    return red, green, blue, alpha


def faded(shade: Colour, alpha: float) -> Colour:
    return *shade[:3], alpha


def is_light(shade: Colour) -> bool:
    return 0.3 * shade[0] + 0.59 * shade[1] + 0.11 * shade[2] > 0.6


def ink_on(shade: Colour) -> Colour:
    return INK if is_light(shade) else WHITE


CLEAR: Colour = (0, 0, 0, 0)
INK = colour("#3a2a45")
SOFT_INK = colour("#74617a")
WHITE = colour("#ffffff")
CREAM = colour("#fff3dc")
SAND = colour("#f3dfb8")
SUN = colour("#ffc233")
ORANGE = colour("#ff8a3d")
TEAL = colour("#14857b")
SKY = colour("#cdeafa")
GRASS = colour("#b9e3a0")
RED = colour("#d9383f")
GREEN = colour("#2f9a4f")
BLUE = colour("#2f7bdb")
PLUM = colour("#7b52c7")

WIDTH, HEIGHT = 800, 480
TOUCH = 56  # the least width and height of anything that can be touched
GAP = 8
MARGIN = 10
RADIUS = 16
LIP = 4  # how far a button stands out

HUGE, TITLE, LARGE, BODY, SMALL = 44, 28, 24, 20, 16
LEGIBLE = 22  # the least size of anything that a player must act on
SMALLEST = 12  # text shrinks no further than this


class Look(Enum):
    """A button's face and lip. A page has one `MAIN` button at most: the next thing to do."""

    PLAIN = WHITE, mix(SAND, INK, 0.12)
    MAIN = SUN, mix(ORANGE, SUN, 0.2)
    CHOSEN = TEAL, mix(TEAL, INK, 0.45)
    DANGER = RED, mix(RED, INK, 0.45)
    ASKING = PLUM, mix(PLUM, INK, 0.45)
    IDLE = mix(CREAM, SAND, 0.5), SAND

    def __init__(self, face: Colour, lip: Colour) -> None:
        self.face, self.lip = face, lip


@dataclass(frozen=True, slots=True)
class PieceStyle:
    """A piece's colour, and the icon that tells it from the others without the colour."""

    paint: Colour
    icon: str


_PIECE_STYLES = {
    "red": PieceStyle(RED, "heart"),
    "blue": PieceStyle(BLUE, "drop"),
    "green": PieceStyle(GREEN, "club"),
    "yellow": PieceStyle(colour("#ffd43b"), "star"),
    "black": PieceStyle(colour("#4a4258"), "spade"),
    "orange": PieceStyle(ORANGE, "triangle"),
    "white": PieceStyle(colour("#f6f3ee"), "circle"),
    "purple": PieceStyle(PLUM, "diamond"),
    "pink": PieceStyle(colour("#ff9ec7"), "sparkle"),
    "brown": PieceStyle(colour("#96602f"), "square"),
    "grey": PieceStyle(colour("#a9a9b4"), "hexagon"),
}
_OTHER_STYLES = tuple(PieceStyle(TEAL, icon) for icon in ("moon", "bolt", "bell", "shield", "sun"))


def piece_style(name: str) -> PieceStyle:
    """An owner may call a colour anything, so every name has one."""
    return _PIECE_STYLES.get(name) or _OTHER_STYLES[sum(map(ord, name)) % len(_OTHER_STYLES)]
