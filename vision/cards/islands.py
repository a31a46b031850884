"""Cards of the table's own colour: each is found by its island of print, and then its faint border."""

import math
from collections.abc import Sequence
from itertools import pairwise

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.typing import NDArray

from vision.cards.borders import Borders
from vision.cards.geometry import Floats, Quad, corners_of, form_of, in_rows, moved, rotated
from vision.cards.mending import INK

TABLE_SHRINK, TABLE_WINDOW = 8, 31
TABLE_STEPS = 60
# The least that a table's colour is taken to vary, in log colour. Print is so many times further off.
LEAST_VARIATION = 0.008
PRINT_LEVELS = (5, 7, 10, 14)
# A mark has at least so many pixels that are bolder still. A knot in the wood has none.
SMALLEST_MARK, BOLDER = 10, 1.4
MOST_MARKS = 400
# No island is this much larger than most, and any two together are this much larger than the largest.
MOST_UNEVEN, CLEARLY_APART = 1.9, 1.15
# A smaller island than this share of most is a crumb or a die.
LEAST_SHARE = 0.4
# A card is at most this much larger than the print on the fuller ones.
WIDEST_MARGIN = 1.7
# Print is blurred, and so seems to reach this many pixels beyond a border that it runs up to.
BLEED = 3
# A card is no shorter than this share of the fullest prints, and leaves a gap before the next.
LEAST_OF_FULLEST, MOST_OF_PITCH = 0.92, 0.88
ANGLES = np.arange(-6, 6.1, 1.5)
ROUNDS = 2
NEIGHBOURS = 7
# The most that one card can say against a size, in borders; and how much its neighbours say.
MOST_OBJECTION = 1.0
NEIGHBOURS_SAY = 6.0
# Of two borders that show alike the nearer wins, as the other is the next card's.
WIDTH_COST = 0.3
# An edge counts no more than this, as a bolder one is likelier to be a crack in the table, or print.
WHOLE_BORDER, BESIDE_PRINT = 0.6, 0.2
BOLD = 0.7
BEYOND_CORNER = np.arange(3, 9)
OVERRUN_COST = 0.6
# To lie this share of the longest side from where it is expected costs a card a whole border.
STRAY = 0.15
SAME_PRINT = 0.85
# Outlines are kept if no more print than this spills out of one, and they are even and in line.
MOST_SPILT, EVEN, MOST_ASTRAY = 0.02, 0.13, 0.25

Boxes = NDArray[np.int32]
"""Left, top, right and bottom, in each row."""


def cards_by_print(borders: Borders, count: int, outlined: Sequence[Quad]) -> list[Quad]:
    """Better cards than those `outlined`, if the print plainly falls into `count` islands that they miss."""
    strangeness = _unlike_table(borders.colour)
    for level in PRINT_LEVELS:
        marks = cv2.morphologyEx((strangeness > level).astype(np.uint8), cv2.MORPH_OPEN, np.ones((3, 3)))
        _, labels, stats, _ = cv2.connectedComponentsWithStats(marks)
        bold = np.bincount(np.asarray(labels, np.intp)[strangeness > BOLDER * level], minlength=len(stats))
        left, top, width, height, _ = np.asarray(stats, np.int32)[1:][bold[1:] >= SMALLEST_MARK].T
        boxes = np.c_[left, top, left + width, top + height]
        if count <= len(boxes) <= MOST_MARKS and len(boxes := _grouped(boxes, count)):
            prints = boxes[:, [[0, 1], [2, 1], [2, 3], [0, 3]]].astype(np.float32) - 0.5
            if _hold(outlined, prints, marks):
                break
            return _agreed(_cards_around(borders, list(prints)), prints, marks.astype(np.float32))
    return list(outlined)


def _hold(cards: Sequence[Quad], prints: Quad, marks: MatLike) -> bool:
    """Whether cards of about one size lie in rows over all of the print."""
    if len(cards) != len(prints):
        return False
    forms = form_of(np.array(cards))
    outside = marks.copy()
    polygons = [np.rint(card).astype(np.int32) for card in cards]
    cv2.fillPoly(outside, polygons, (0,))
    cv2.polylines(outside, polygons, True, (0,), 2 * BLEED)
    boxes = np.ceil(prints[:, ::2]).astype(int)
    spilt = max(outside[top:bottom, left:right].mean() for (left, top), (right, bottom) in boxes)
    oddness = np.abs(forms - np.median(forms, axis=0)).max(axis=1)
    likely = _likely_centres(list(prints), _slant_of(list(prints)))
    astray = np.linalg.norm(np.mean(cards, axis=1)[:, None] - likely, axis=2).min(axis=1).max()
    in_line = astray < MOST_ASTRAY * np.exp(np.median(forms[:, :4]))
    # One card, such as the back, may be of another size.
    return bool(spilt < MOST_SPILT and np.sort(oddness)[-2] < EVEN and in_line)


def _cards_around(borders: Borders, prints: Sequence[Quad]) -> Quad:
    """No one border can be trusted, but cards that lie near each other agree on their size."""
    longest = round(WIDEST_MARGIN * np.percentile([np.ptp(box, axis=0).max() for box in prints], 75))
    fullest = np.percentile(np.ptp(prints, axis=1), 93, axis=0)
    slant = _slant_of(prints)
    centres = _likely_centres(prints, slant)
    cards = [_Card(borders, box, centre, slant, longest) for box, centre in zip(prints, centres, strict=True)]
    near = np.argsort(np.linalg.norm(centres[:, None] - centres, axis=2), axis=1)[:, :NEIGHBOURS]
    lengths, pitches = np.arange(longest), _pitches(centres)[:, :, None]
    unfit = 2.0 * (lengths > MOST_OF_PITCH * pitches) + (lengths < LEAST_OF_FULLEST * fullest[:, None])
    for _ in range(ROUNDS):
        votes = np.array([card.votes() for card in cards]) - unfit
        for card, neighbours in zip(cards, near, strict=True):
            card.settle(NEIGHBOURS_SAY * (votes[neighbours].mean(axis=0) + votes.mean(axis=0)) / 2)
    return np.array([card.corners for card in cards])


def _agreed(cards: Quad, prints: Quad, marks: Floats) -> list[Quad]:
    """Prints of one shape lie alike on their cards, so that lookalikes are cut alike."""
    centres, side = prints.mean(axis=1), round(1.1 * np.ptp(prints, axis=1).max())
    reach = side // 4
    shapes = [cv2.getRectSubPix(marks, (side, side), centre.tolist()) for centre in centres]
    offsets = cards.mean(axis=1) - centres
    agreed = []
    for card, shape, offset in zip(cards, shapes, offsets, strict=True):
        padded = np.pad(shape, reach)
        matches = (cv2.minMaxLoc(cv2.matchTemplate(padded, other, cv2.TM_CCORR_NORMED)) for other in shapes)
        proposed = [
            theirs + place - reach
            for theirs, (_, likeness, _, place) in zip(offsets, matches, strict=True)
            if likeness > SAME_PRINT
        ]
        agreed.append((card + np.median(proposed or [offset], axis=0) - offset).astype(np.float32))
    return agreed


class _Card:
    """The search for four sides around one print. Arrays go by angle, then axis, then pixel."""

    def __init__(self, borders: Borders, box: Quad, centre: Floats, slant: float, longest: int) -> None:
        (x, y), side = box.mean(axis=0), 2 * longest
        window = np.array([[side, 0, x], [0, side, y], [0, 0, 1]], np.float64)
        self._windows = [rotated(window, slant + degrees) for degrees in ANGLES]
        views = [borders.around(window, (side, side), 0) for window in self._windows]
        shown = np.array([(upright, level.T) for upright, level, _ in views])
        near_ink = [cv2.dilate(strength, np.ones((5, 5), np.uint8)) > INK for *_, strength in views]
        inked = np.array([(each, each.T) for each in near_ink])
        # The edge of print is only a border where it runs straight along a whole side.
        self._shown, self._bold = (
            np.minimum(shown, np.where(inked, BESIDE_PRINT, WHOLE_BORDER).astype(np.float32)),
            inked & (shown > BOLD),
        )
        self._likely = longest + centre - (x, y)
        half = np.minimum(np.ptp(box, axis=0) / 2 - BLEED, longest / 2 - 1).astype(int)
        self._print = self._sides = np.c_[longest - half, longest + half + 1]
        self._angle, self._longest = len(ANGLES) // 2, longest

    @property
    def corners(self) -> Quad:
        side = 2 * self._longest
        middle, size = (self._sides.mean(axis=1) + 0.5) / side - 0.5, np.ptp(self._sides, axis=1) / side
        return corners_of(moved(self._windows[self._angle], *middle, *size))

    def votes(self) -> Floats:
        """For each axis and length, how much worse its borders show than those of the best."""
        best = self._pairs().max(axis=(0, 3))
        best = np.maximum(best - best.max(axis=1, keepdims=True), -MOST_OBJECTION)
        return np.asarray(cv2.blur(cv2.dilate(best, np.ones((1, 3))), (3, 1)), np.float32)

    def settle(self, votes: Floats) -> None:
        scores = self._pairs() + votes[:, :, None]
        self._angle = int(scores.max(axis=(2, 3)).sum(axis=1).argmax())
        places = (np.unravel_index(axis.argmax(), axis.shape) for axis in scores[self._angle])
        self._sides = np.array([(start, start + length) for length, start in places])

    def _pairs(self) -> Floats:
        """How well two facing sides show, by their distance and the place of the first."""
        lengths, starts = np.ogrid[: self._longest, : self._longest]
        pairs = []
        for axis, (first, last) in enumerate(self._print):
            start, end = self._sides[1 - axis]
            before, along, after = (
                self._shown[:, axis].take(places, axis=1, mode="clip").mean(axis=1)
                for places in (start - BEYOND_CORNER, np.arange(start, end), end + BEYOND_CORNER)
            )
            # A border stops at the corners, and the table's grain runs on.
            shown = np.maximum(along - OVERRUN_COST * np.minimum(before, after), 0)
            shown += WHOLE_BORDER * self._bold[:, axis, start:end].mean(axis=1) ** 4
            both = shown[:, starts] + shown[:, starts + lengths] - WIDTH_COST * lengths / self._longest
            astray = ((starts + lengths / 2 - self._likely[axis]) / (STRAY * self._longest)) ** 2
            pairs.append(np.where((starts <= first) & (starts + lengths >= last), both - astray, -np.inf))
        return np.stack(pairs, axis=1).astype(np.float32)


def _unlike_table(colour: Floats) -> Floats:
    """How far each pixel is from the table around it, against how much the table varies in that way."""
    small = cv2.resize(colour, None, fx=1 / TABLE_SHRINK, fy=1 / TABLE_SHRINK, interpolation=cv2.INTER_AREA)
    usual = np.median(np.asarray(small, np.float32), axis=(0, 1))
    steps = np.clip((small - usual) * TABLE_STEPS + 128.5, 0, 255).astype(np.uint8)
    table = (cv2.medianBlur(steps, TABLE_WINDOW).astype(np.float32) - 128) / TABLE_STEPS + usual
    rest = colour - cv2.resize(table, colour.shape[1::-1])
    some = rest[::5, ::5].reshape(-1, 3)
    lengths = np.linalg.norm(some, axis=1)
    bare = some[lengths <= np.percentile(lengths, 88)]
    variances, axes = np.linalg.eigh(bare.T @ bare / len(bare))
    whiten = axes / np.sqrt(np.maximum(variances, LEAST_VARIATION**2))
    return np.asarray(np.linalg.norm(rest @ whiten, axis=2), np.float32)


def _grouped(boxes: Boxes, count: int) -> Boxes:
    """Joins the two boxes that make the smallest, until so many are left."""
    while True:
        low, high = np.minimum(boxes[:, None], boxes), np.maximum(boxes[:, None], boxes)
        sizes = np.linalg.norm(high[..., 2:] - low[..., :2], axis=2)
        own = sizes.diagonal().copy()
        np.fill_diagonal(sizes, np.inf)
        if len(boxes) == count:
            plain = own.max() < min(MOST_UNEVEN * np.median(own), sizes.min() / CLEARLY_APART)
            return boxes if plain and own.min() > LEAST_SHARE * np.median(own) else boxes[:0]
        pair = np.unravel_index(sizes.argmin(), sizes.shape)
        boxes = np.vstack([np.delete(boxes, pair, axis=0), np.r_[low[pair][:2], high[pair][2:]]])


def _slant_of(prints: Sequence[Quad]) -> float:
    """The rows' direction, in degrees."""
    steps = [(prints[b] - prints[a]).mean(axis=0) for row in in_rows(prints) for a, b in pairwise(row)]
    x, y = np.sum(steps, axis=0) if steps else (1, 0)
    return math.degrees(math.atan2(y, x))


def _likely_centres(prints: Sequence[Quad], slant: float) -> Floats:
    """Print may fill only the foot of a card, so the tallest prints in a row show where it runs."""
    centres, heights = np.mean(prints, axis=1), np.ptp(prints, axis=1)[:, 1]
    for row in in_rows(prints):
        x, y = centres[row].T
        apart = x[:, None] - x
        say = heights[row] ** 8 / (1 + (apart / heights.max()) ** 2)
        centres[row, 1] = (say * (y + apart * math.tan(math.radians(slant)))).sum(axis=1) / say.sum(axis=1)
    return np.asarray(centres, np.float32)


def _pitches(centres: Floats) -> Floats:
    """How far each card is from the next in its row, and from the next row."""
    apart = np.abs(centres[:, None] - centres)
    return np.asarray(np.where(apart > 2 * apart[..., ::-1], apart, np.inf).min(axis=1), np.float32)
