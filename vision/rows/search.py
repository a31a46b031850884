"""Find the cards on the table by template matching, at any place and angle.

Each card that is found predicts where its neighbours lie (region growing), which works where cards touch or
the cloth is patterned. What remains in the foreground is then searched at every angle. A *frame* is the
affine pose of a square with a card's area, and a `Suit` is the set of faces of one line.
"""

import math
from collections.abc import Callable, Container, Iterable, Iterator
from functools import partial
from itertools import islice
from statistics import median

import cv2
import numpy as np

from vision.cards.geometry import TURNS, Pose, centre_of, corners_of, moved, size_of, turned
from vision.cards.matcher import Match, MatchMode, identify
from vision.cards.params import DESCRIPTOR, MATCH, PROPOSAL
from vision.cards.pyramid import Pyramid
from vision.cards.templates import Candidate
from vision.imaging.arrays import Floats, Mask, floats
from vision.imaging.filters import averaged, distance_to
from vision.imaging.geometry import overlap
from vision.rows.background import CELLS, BackgroundModel, CellGrid, Foreground
from vision.rows.edition import Edition, FoundCard, Suit
from vision.rows.params import DOUBT, SEARCH
from vision.rows.plane import frame_at
from vision.tracking.change import grown

_NEAR, _WIDE = (SEARCH.near, SEARCH.near), (SEARCH.wide, SEARCH.wide)


class CardSearch:
    """The cards of one picture, beginning with those that are `known` to lie there still."""

    def __init__(self, edition: Edition, pyramid: Pyramid, known: Iterable[FoundCard] = ()) -> None:
        self._edition, self._pyramid = edition, pyramid
        self.cards = list(known)
        self._ends: list[tuple[FoundCard, Pose]] = []
        self._refused: list[Candidate] = []
        self._pitches = {suit: [SEARCH.pitch] for suit in (edition.row, edition.programme)}
        self._shows_in: dict[Suit, Foreground] = {}
        self._is_by_an_arm: Callable[[Floats], float] = lambda _: False

    def avoid_arms(self, grid: CellGrid, arms: Mask) -> None:
        """From now on, spend little on cards that an arm may be covering."""
        self._is_by_an_arm = partial(grid.at, grown(arms, CELLS // 2))

    def seed(self, start: Candidate) -> bool:
        """Begin at a candidate of any size, and tell whether it is surely a card."""
        if self._is_taken(corners_of(start.pose)):
            return False
        match = identify(self._edition.lookalikes, self._pyramid, start)
        return bool(match and (match.cause is None or match.rivals) and self._grow(self._add(match)))

    def look_again(self, card: FoundCard) -> None:
        """Look for a card of the same suit where one lay."""
        best = islice(card.suit.upright.peaks(self._pyramid, card.frame, _NEAR), 1)
        self._first(best, MATCH.likely_ncc, card.suit)

    def look_around(self, centre: Floats) -> None:
        """Look for a card at any angle around a pixel."""
        self._grow(self._at_any_angle(centre))

    def grow_into(self, grid: CellGrid, cells: Mask) -> None:
        """Look beside the known cards, but only in places that are largely among some cells."""
        distances = distance_to(cells)
        for card in [card for card in self.cards if grid.at(distances, card.frame[:2, 2]) < CELLS * 3 / 2]:
            self._grow(card, lambda due: grid.share(cells, due) > DOUBT.covered / 2)

    def probe(self, background: BackgroundModel, changed: Mask | None = None) -> None:
        """Search the foreground at every angle, or only the part of it that has `changed`.

        What is sharp or coloured, and near the lines, comes first.
        """
        grid = background.grid
        salience = np.clip(np.maximum(background.sharpness, background.is_coloured), 0.5, 2)
        allowed = np.ones(grid.shape, bool) if changed is None else changed.copy()
        failures = 0
        while failures < SEARCH.most_failures:
            foreground = background.foreground(self.cards)
            untried = foreground.cells & allowed
            promise = averaged(floats(untried * salience), CELLS - 1) * untried
            if promise.max() <= 2 * DOUBT.covered:
                return
            away = distance_to(grid.mask(card.match.pose for card in self.cards if not card.is_back))
            rank = promise * (promise > 2 * DOUBT.covered) / (2 * CELLS + np.minimum(away, sum(grid.shape)))
            column, row = cv2.minMaxLoc(rank)[3]
            if not self._grow(self._at_any_angle(grid.pixel(column, row))):
                failures += 1
                allowed &= ~grid.mask([moved(grid.to_picture, column, row, CELLS, CELLS)])

    def rely_on(self, background: BackgroundModel) -> None:
        """From now on, sweep no bare table for a suit whose known cards all stand out from it."""
        everything = background.foreground(())
        faint = {card.suit for card in self.cards if everything.covered(card.match.pose) < DOUBT.filled}
        bold = {card.suit for card in self.cards} - faint
        self._shows_in = dict.fromkeys(bold, background.foreground(self.cards))

    def look_beyond_ends(self) -> None:
        """Follow each line past a hand or a gap."""
        while self._ends:
            card, due = self._ends.pop()
            if not card.is_back or self._holds_a_card(moved(due, -2 * card.suit.width), card.suit):
                half = (SEARCH.far - 1) / 2 * card.suit.width
                self.sweep(card.suit, moved(due, half), (half, SEARCH.wide))

    def sweep(self, suit: Suit, frame: Pose, reach: tuple[float, float]) -> None:
        """Search a stretch of table for cards that lie along it, even if they look like the table."""
        stretch = moved(frame, 0, 0, 2 * reach[0] + 1, 2 * reach[1] + 1)
        if suit in self._shows_in and not self._shows_in[suit].covered(stretch):
            return
        window = suit.any_angle if suit is self._edition.deck else suit.upright
        while self._grow(self._first(window.peaks(self._pyramid, frame, reach), MATCH.likely_ncc)):
            pass

    def allow_for_overlaps(self, among: Container[FoundCard]) -> None:
        """Name doubtful cards again without the parts that their neighbours cover."""
        for index, card in enumerate(self.cards):
            match = card.match
            if card in among and not card.is_recognised and not self._is_by_an_arm(card.frame[:2, 2]):
                others = (other.match.corners for other in self.cards if other is not card)
                under = tuple(corners for corners in others if overlap(corners, match.corners) > 0)
                start = Candidate(match.ncc, match.pose, match.face, under)
                again = identify(self._edition.lookalikes, self._pyramid, start) if under else None
                if again and (again.cause is None or again.rivals):
                    self.cards[index] = self._edition.card(self._pyramid, again)

    def frame_at(self, suit: Suit, centre: Floats, direction: Floats | None = None) -> Pose:
        """By default it points along the nearest row card."""
        return frame_at(
            self.cards, suit, centre, self._row_direction(centre) if direction is None else direction
        )

    def _row_direction(self, centre: Floats) -> Floats:
        row, pixel = [card for card in self.cards if card.suit is self._edition.row], centre.tolist()
        return min(row or self.cards, key=lambda card: math.dist(card.centre, pixel)).frame[:2, 0]

    def _grow(self, first: FoundCard | None, may_hold: Callable[[Pose], bool] = lambda _: True) -> bool:
        """Add the cards beside one, and those beside them. False if there is no first card."""
        waiting = [first] if first else []
        while waiting:
            card = waiting.pop()
            pitch = median(self._pitches[card.suit])
            for due in self._beside(card, pitch):
                if self._holds_a_card(due, card.suit) or not may_hold(due):
                    continue
                due = self.frame_at(card.suit, centre_of(due), due[:2, 0])
                if neighbour := self._next(card.suit, due):
                    step = math.dist(card.centre, neighbour.centre) / math.dist(card.centre, centre_of(due))
                    self._pitches[card.suit].append(pitch * step)
                    waiting += [neighbour] * _is_plainly_a_card(neighbour.match)
                else:
                    self._ends.append((card, due))
        return first is not None

    def _beside(self, card: FoundCard, pitch: float) -> Iterator[Pose]:
        """The frames in which its two neighbours are due, pointing away from it."""
        across, down = np.abs(self._row_direction(card.frame[:2, 2]) @ card.frame[:2, :2])
        is_sideways = int(down > across)
        extent = card.suit.height if is_sideways else card.suit.width
        for turns in (is_sideways, is_sideways + 2):
            yield moved(card.frame @ TURNS[turns], pitch * (extent + card.suit.width) / 2)

    def _holds_a_card(self, frame: Pose, suit: Suit) -> bool:
        (a, b, x), (c, d, y) = frame[:2].tolist()
        area = abs(a * d - b * c) * 2 / 3
        offsets = ((card.centre[0] - x, card.centre[1] - y) for card in self.cards)
        return any(
            abs(d * dx - b * dy) < area * suit.width and abs(a * dy - c * dx) < area * suit.height
            for dx, dy in offsets
        )

    def _next(self, suit: Suit, due: Pose) -> FoundCard | None:
        """The card where one is due. A player at the table's end lays programme cards sideways."""
        peaks = list(islice(suit.upright.peaks(self._pyramid, due, _NEAR, SEARCH.pull), 3))
        best = max((each.ncc for each in peaks), default=MATCH.least_ncc)
        if suit is self._edition.programme and best < MATCH.recognisable_ncc:
            sideways = suit.upright.peaks(self._pyramid, due @ TURNS[1], _NEAR)
            peaks[:0] = (each for each in islice(sideways, 1) if each.ncc > max(best, MATCH.likely_ncc))
        return self._first(peaks, MATCH.least_ncc, suit)

    def _at_any_angle(self, centre: Floats) -> FoundCard | None:
        """The best card of either suit around a pixel. The likeliest ways to lie are tried first."""
        row, programme, deck = self._edition.row, self._edition.programme, self._edition.deck
        frames = {suit: self.frame_at(suit, centre) for suit in (row, programme)}
        larger, smaller = (
            moved(frames[programme], 0, 0, size, size) for size in (SEARCH.other_size, 1 / SEARCH.other_size)
        )
        found: list[Candidate] = []
        ways = (
            (programme.upright, frames[programme]),
            (row.upright, frames[row]),
            (deck.any_angle, frames[programme]),
            (programme.upright, frames[programme] @ TURNS[1]),
            (programme.any_angle, frames[programme]),
            (row.any_angle, frames[row]),
            (deck.any_angle, larger),
            (programme.upright, smaller),
        )
        for window, frame in ways[: 1 if self._is_by_an_arm(centre) else None]:
            peaks = (
                each for each in window.peaks(self._pyramid, frame, _WIDE) if each.ncc > MATCH.likely_ncc
            )
            found += map(self._aligned, islice(self._open(peaks), 1))
            if found and found[-1].ncc > MATCH.recognisable_ncc:
                break
        return self._first([max(found, key=lambda each: each.ncc)] if found else [], MATCH.least_ncc)

    def _open(self, candidates: Iterable[Candidate]) -> Iterator[Candidate]:
        """The first two of those that lie on no known card."""
        return islice((each for each in candidates if not self._is_taken(corners_of(each.pose))), 2)

    def _first(
        self, candidates: Iterable[Candidate], least_ncc: float, due: Suit | None = None
    ) -> FoundCard | None:
        """Add the first candidate that turns out to be a card. Less is asked of one whose suit is `due`."""
        for start in self._open(each for each in candidates if each.ncc > least_ncc):
            if not any(_is_same_guess(start, other) for other in self._refused):
                match = self._named(start)
                is_card = match and (_is_plainly_a_card(match) or (due and match.face in due.turns))
                if is_card and (card := self._add(match)):
                    return card
                self._refused.append(start)
        return None

    def _add(self, match: Match | None) -> FoundCard | None:
        if match is None or self._is_taken(match.corners):
            return None
        self.cards.append(self._edition.card(self._pyramid, match))
        return self.cards[-1]

    def _is_taken(self, corners: Floats) -> bool:
        first, _, third, _ = corners.tolist()
        centre, reach = ((first[0] + third[0]) / 2, (first[1] + third[1]) / 2), math.dist(first, third)
        near = (card for card in self.cards if math.dist(card.centre, centre) < reach)
        return any(overlap(corners, card.match.corners) > PROPOSAL.same_place for card in near)

    def _named(self, start: Candidate) -> Match | None:
        """A card that is doubtful or fits poorly may have had a poor start, so it gets other starts.

        The best aligned is believed, so that a doubt is not overruled merely by asking again.
        """
        if self._is_by_an_arm(centre_of(start.pose)):
            return identify(self._edition.lookalikes, self._pyramid, start, MatchMode.QUICK)
        usual = median([card.match.ncc for card in self.cards] or [0])
        matches: list[Match] = []
        tried: list[Pose] = []
        for each in self._starts(start):
            if any(_coincide(each.pose, pose) for pose in tried):
                continue
            match = identify(self._edition.lookalikes, self._pyramid, each)
            # A close call can turn on a fraction of a pixel, so its own pose is still worth a start.
            tried += [each.pose, match.pose] if match and not match.rivals else [each.pose]
            if match and _stretch(each.pose, match.pose) < SEARCH.most_stretch:
                to_beat = max([usual - SEARCH.laggard, *(other.ncc for other in matches)])
                if match.cause is None and match.ncc > to_beat:
                    return match
                matches.append(match)
            ncc = max((match.ncc for match in matches), default=0)
            if ncc > SEARCH.aligned_ncc or not (matches or start.ncc > MATCH.likely_ncc):
                break
        return max(
            (match for match in matches if match.cause is None or match.ncc > MATCH.likely_ncc),
            key=lambda match: match.ncc,
            default=None,
        )

    def _starts(self, first: Candidate) -> Iterator[Candidate]:
        """A candidate, and then the two best of the other faces that would fit around there."""
        yield first
        edition = self._edition
        suit = edition.row if first.face in edition.row.turns else edition.programme
        upright = self.frame_at(
            suit, centre_of(first.pose), turned(first.pose, -suit.turns[first.face])[:2, 0]
        )
        others = suit.upright.each(self._pyramid, upright, _NEAR, 3) + suit.any_angle.each(
            self._pyramid, upright, _NEAR, 2
        )
        ranked = sorted(map(self._aligned, others), key=lambda each: -each.ncc)
        yield from (each for each in ranked[:2] if each.ncc > MATCH.least_ncc)

    def _aligned(self, start: Candidate) -> Candidate:
        """After a rough alignment. Its ncc then owes little to chance, whichever window found it."""
        templates = self._edition.templates
        pose, _, seen = templates[start.face].rough.align(self._pyramid, start.pose)
        return Candidate(float((templates.descriptors() @ seen).max()), pose, start.face)


def _is_plainly_a_card(match: Match) -> bool:
    return match.cause is None or bool(match.rivals) or match.ncc > MATCH.recognisable_ncc


def _is_same_guess(one: Candidate, other: Candidate) -> bool:
    near = overlap(corners_of(one.pose), corners_of(other.pose)) > 1 - PROPOSAL.same_place / 2
    return near and one.ncc < other.ncc + SEARCH.pull / 4


def _coincide(one: Pose, other: Pose) -> bool:
    """Whether their corners are within a pixel of the fine alignment, so that it would end the same way."""
    apart = np.linalg.norm(corners_of(one)[:, None] - corners_of(other), axis=2).min(axis=1)
    return bool(apart.max() < max(size_of(one)) / DESCRIPTOR.fine)


def _stretch(before: Pose, after: Pose) -> float:
    """The largest change of length from one pose to another, as a natural log."""
    before_sides, after_sides = (sorted(size_of(pose)) for pose in (before, after))
    return max(abs(math.log(a / b)) for a, b in zip(after_sides, before_sides, strict=True))
