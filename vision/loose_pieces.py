"""Track the dice and the drawn card during a game, and add them to the board's readings.

Only the changed places are searched, by `DiceFinder` and `DrawnCardReader`. Elsewhere the last result is
kept. The sizes to expect are worked out from the board's size in the picture.
"""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from vision.dice.finder import DiceFinder
from vision.drawn.matcher import KnownCards
from vision.drawn.reader import DrawnCardReader
from vision.pawns import PawnReader
from vision.pictures import Picture
from vision.readings import Card, PawnsReading, Point, SeenDie
from vision.tracking.change import Box, Change

# Sizes as shares of the board's diagonal, which is 40 to 80 cm: a die of 12 to 20 mm, and a card from 35 mm.
DIE_SIDES = (0.016, 0.05)
LEAST_CARD_SIDE = 0.055
LARGEST_CARD = 0.3
_SIZE_SPREAD = 1.2
_USUAL_DIAGONAL = 0.7  # Of a board that was not taught, as a share of the picture's longer side.


class LoosePiecesReader:
    """Adds the dice and the drawn card to the readings of a board, reading only the places that have changed.

    `known_cards` gives the same object until the deck changes. With no `board` there are only dice.
    """

    def __init__(
        self,
        board: PawnReader | None = None,
        known_cards: Callable[[], KnownCards] = tuple,
        *,
        dice: bool = True,
    ) -> None:
        self._board = board
        self._finder = DiceFinder() if dice else None
        self._known_cards = known_cards
        self._cards: KnownCards = ()
        self._card_reader = DrawnCardReader(self._cards)
        self._dice: tuple[SeenDie, ...] = ()
        self._die_side: float | None = None
        self._drawn: Card | None = None

    def read(self, picture: Picture) -> PawnsReading:
        """Alone, a picture cannot tell what was just thrown or laid, so this gives the pawns only."""
        return self._board.read(picture) if self._board else PawnsReading({})

    def follow(self, picture: Picture, change: Change | None = None) -> PawnsReading:
        """With no `change` the whole picture is searched for dice, and no card counts as newly laid."""
        reading = self._board.follow(picture, change) if self._board else PawnsReading({})
        if self._board and reading.board is None:
            return reading
        board = reading.board
        diagonal = math.dist(board[0], board[2]) if board else _USUAL_DIAGONAL * max(picture.shape)
        if change is None:
            self._die_side = self._drawn = None
            self._dice = self._finder.find(picture, self._sides(diagonal)) if self._finder else ()
        else:
            if self._finder:
                self._follow_dice(self._finder, picture, change, diagonal)
            if self._board:
                self._follow_card(picture, change, diagonal)
        sides = sorted(die.side for die in self._dice if die.value)
        if len(sides) == 2 and sides[1] < _SIZE_SPREAD * sides[0]:
            self._die_side = sum(sides) / 2
        return replace(reading, dice=self._dice, drawn=self._drawn)

    def _sides(self, diagonal: float) -> tuple[float, float]:
        """Once a pair of dice has been seen, one level of the pyramid is enough."""
        if self._die_side:
            return self._die_side / _SIZE_SPREAD, self._die_side * _SIZE_SPREAD
        return DIE_SIDES[0] * diagonal, DIE_SIDES[1] * diagonal

    def _follow_dice(self, finder: DiceFinder, picture: Picture, change: Change, diagonal: float) -> None:
        sides = self._sides(diagonal)
        dice = [replace(die, at=_shifted(die.at, change.shift)) for die in self._dice]
        if all(die.value for die in dice):  # The search is costly, so only a doubt gets a second opinion.
            change = change.without_refresh()
        kept = [die for die in dice if not change.is_changed(die.outline)]
        # A die that a change only touches is read again too, so the search reaches beyond the change.
        reach = round(1.2 * sides[1])
        for left, top, right, bottom in change.boxes():
            origin = max(left - reach, 0), max(top - reach, 0)
            for found in finder.find(picture[origin[1] : bottom + reach, origin[0] : right + reach], sides):
                die = replace(found, at=_shifted(found.at, origin))
                is_new = all(math.dist(die.at, other.at) > die.side / 2 for other in kept)
                if is_new and change.is_changed(die.outline):
                    kept.append(die)
        self._dice = tuple(sorted(kept, key=lambda die: die.at))

    def _follow_card(self, picture: Picture, change: Change, diagonal: float) -> None:
        if (cards := self._known_cards()) is not self._cards:
            self._cards, self._card_reader = cards, DrawnCardReader(cards)
        altered = change.without_refresh()
        boxes = [box for box in altered.boxes() if self._could_be_a_card(box, diagonal)]
        if self._drawn and altered.is_changed(self._drawn.outline):
            corners = np.array(self._drawn.outline).astype(int)
            boxes.append((*corners.min(0).tolist(), *corners.max(0).tolist()))
            self._drawn = None
        found = (self._card_reader.read(picture, box, LEAST_CARD_SIDE * diagonal) for box in boxes)
        self._drawn = next(filter(None, found), self._drawn)

    @staticmethod
    def _could_be_a_card(box: Box, diagonal: float) -> bool:
        short, long = sorted((box[2] - box[0], box[3] - box[1]))
        return short > LEAST_CARD_SIDE * diagonal and long < LARGEST_CARD * diagonal


def _shifted(at: Point, by: Point) -> Point:
    return at[0] + by[0], at[1] + by[1]
