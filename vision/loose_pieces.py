"""Track the dice and the drawn card during a game, and add them to the board's readings.

Only the changed places are searched, by `DiceFollower` and `DrawnCardReader`. Elsewhere the last result is
kept. The sizes to expect are worked out from the board's size in the picture.
"""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from vision.dice.following import DiceFollower
from vision.drawn.matcher import KnownCards
from vision.drawn.reader import DrawnCardReader
from vision.pawns import PawnReader
from vision.pictures import Picture
from vision.readings import Card, PawnsReading
from vision.tracking.change import Box, Change

# Sizes as shares of the board's diagonal, which is 40 to 80 cm: a die of 12 to 20 mm, and a card from 35 mm.
DIE_SIDES = (0.016, 0.05)
LEAST_CARD_SIDE = 0.055
LARGEST_CARD = 0.3
_ROOM_ROUND_A_CARD = 1.25  # The box of a known card that was just laid, over that card's diagonal.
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
        self._dice = DiceFollower() if dice else None
        self._known_cards = known_cards
        self._cards: KnownCards = ()
        self._card_reader = DrawnCardReader(self._cards)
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
            self._drawn = None
        elif self._board:
            self._follow_card(picture, change, diagonal)
        sides = DIE_SIDES[0] * diagonal, DIE_SIDES[1] * diagonal
        pawns = [pawn.outline for pawn in reading.pawns.values() if pawn.sure and pawn.outline]
        dice = self._dice.follow(picture, change, sides, pawns) if self._dice else ()
        return replace(reading, dice=dice, drawn=self._drawn)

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

    def _could_be_a_card(self, box: Box, diagonal: float) -> bool:
        short, long = sorted((box[2] - box[0], box[3] - box[1]))
        known = max((math.hypot(*card.shape[:2]) for _, card in self._cards), default=0)
        largest = max(LARGEST_CARD * diagonal, _ROOM_ROUND_A_CARD * known)
        return short > LEAST_CARD_SIDE * diagonal and long < largest
