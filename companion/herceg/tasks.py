"""What a step asks of the table, as data: how the cards lie, and the edits to make to them.

The screen animates a task. Steps, rule cards, hints and the peek are all drawn this way.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import reduce

from companion.herceg import events as event
from companion.herceg.cards import FACE_DOWN, OTHER_SIDE, PIECE, PRINCE
from companion.herceg.row import FINISH, Row, moved, place_of, turned, without
from companion.herceg.state import State


class Gesture(Enum):
    # In the row.
    TURN = auto()
    STEP = auto()
    """Swap with the neighbour at `target`."""
    LIFT = auto()
    """Lift out, and slide in at `target`."""
    TAKE_OUT = auto()
    PUT_IN = auto()
    REPLACE = auto()
    FALL = auto()
    """Run off the row; `target` is the place just beyond its end. The card stays in the row's data."""
    ARRIVE = auto()
    """Celebrate a win at the castle, which stands for the deck. The card stays where it lies."""
    # In the programme.
    LAY = auto()
    SHOW = auto()
    """Turn over, so that `card` faces up. It may be the back."""
    CLEAR = auto()
    """Take away the cards from `place` on."""


@dataclass(frozen=True, slots=True)
class CardEdit:
    """One movement of one card. Places count from 0, along the line as the earlier edits have left it."""

    gesture: Gesture
    place: int
    target: int = 0
    card: str = FACE_DOWN


@dataclass(frozen=True, slots=True)
class TableTask:
    """With an empty `row`, the `cards` are simply on show, such as a hand or a whim."""

    row: Row = ()
    cards: tuple[str, ...] = ()
    """The programme as it lies, with `FACE_DOWN` for the cards that are turned down."""
    length: int = 0
    """How many places the programme has, empty ones included."""
    due: int | None = None
    """The place in the programme that this is about."""
    edits: tuple[CardEdit, ...] = ()
    spotlight: tuple[int, ...] = ()
    """Places in the row to point at."""

    @classmethod
    def of(cls, state: State) -> "TableTask":
        """The table as the rules have it. It gives away no card that is face down."""
        cards = tuple(
            FACE_DOWN if place < state.resolved or place in state.hidden else card
            for place, card in enumerate(state.programme)
        )
        due = state.resolved if state.playing_back else len(cards) if state.expects == "play" else None
        return cls(state.row, cards, state.length, due)

    def doing(self, *edits: CardEdit) -> "TableTask":
        return replace(self, edits=edits)

    def pointing_at(self, places: Iterable[int]) -> "TableTask":
        return replace(self, spotlight=tuple(places))

    def done(self) -> "TableTask":
        """The table once all the edits are made."""
        return reduce(TableTask.after, self.edits, replace(self, edits=(), spotlight=()))

    def after(self, edit: CardEdit) -> "TableTask":
        row, cards, place = self.row, self.cards, edit.place
        match edit.gesture:
            case Gesture.TURN:
                row = turned(row, place)
            case Gesture.STEP | Gesture.LIFT:
                row = moved(row, place, edit.target)
            case Gesture.TAKE_OUT:
                row = without(row, place)
            case Gesture.PUT_IN:
                row = (*row[:place], edit.card, *row[place:])
            case Gesture.REPLACE:
                row = (*row[:place], edit.card, *row[place + 1 :])
            case Gesture.LAY | Gesture.SHOW:
                cards = (*cards[:place], edit.card, *cards[place + 1 :])
            case Gesture.CLEAR:
                cards = cards[:place]
        return replace(self, row=row, cards=cards)


def edits_for(row: Row, events: Iterable[object]) -> Iterator[CardEdit]:
    """The edits that act out the events of a card or of the dragon's meal, starting from `row`."""
    for each in events:
        match each:
            case event.Turned(place=place) | event.ClownRested(place=place):
                yield CardEdit(Gesture.TURN, place)
            case event.Stepped(source=source, target=target, crossed=crossed, row=after):
                yield CardEdit(Gesture.STEP, source, target)
                if after[source] == OTHER_SIDE[crossed] != crossed:
                    yield CardEdit(Gesture.TURN, source)
            case event.HeededMerlin():
                yield CardEdit(Gesture.TURN, place_of(row, PRINCE) or 0)
            case event.RanOff(end=end):
                yield falling(row, end == FINISH)
            case event.DragonAte(place=place):
                yield CardEdit(Gesture.TAKE_OUT, place)
        row = getattr(each, "row", row)


def falling(row: Row, at_the_finish: bool) -> CardEdit:
    """The card at that end of the row runs off it."""
    return CardEdit(Gesture.FALL, len(row) - 1, len(row)) if at_the_finish else CardEdit(Gesture.FALL, 0, -1)


def places_of(row: Row, pieces: Iterable[str]) -> tuple[int, ...]:
    wanted = set(pieces)
    return tuple(place for place, card in enumerate(row) if PIECE[card] in wanted)
