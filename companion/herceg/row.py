"""The row as a tuple of card tokens, from the back of the track to the finish, and edits that copy it."""

from companion.core.game import Malformed
from companion.core.phrases import say
from companion.herceg.cards import BACKWARD, COMPETITORS, FORWARD, MERLIN, OTHER_SIDE, PIECE, PRINCE
from companion.herceg.names import quoted, subject

Row = tuple[str, ...]

BACK, FINISH = ENDS = ("back", "finish")
LONGEST_ROW = 60


def parse_row(words: list[str]) -> Row:
    """Any row of known cards that holds each competitor once."""
    if len(words) > LONGEST_ROW:
        raise Malformed(say("A row can have at most {limit} cards.", limit=LONGEST_ROW))
    for word in words:
        if word + FORWARD in PIECE:
            raise Malformed(say("'{card}' needs > or < after it, to show which way it faces.", card=word))
        if word not in PIECE:
            raise Malformed(say("'{card}' is not a card of the row.", card=quoted(word)))
    pieces = [PIECE[word] for word in words]
    for competitor in COMPETITORS:
        if pieces.count(competitor) != 1:
            raise Malformed(say("{runner} must be in the row exactly once.", runner=subject(competitor)))
    return tuple(words)


def place_of(row: Row | list[str], piece: str) -> int | None:
    """Where a piece lies, whichever way up."""
    for place, card in enumerate(row):
        if PIECE[card] == piece:
            return place
    return None


def holds(row: Row, piece: str) -> bool:
    return place_of(row, piece) is not None


def heading(card: str) -> int:
    """1 for a card that faces the finish, -1 for one that faces the back."""
    return -1 if card[-1] == BACKWARD else 1


def leader(row: Row) -> str:
    """The competitor nearest the finish."""
    return next(PIECE[card] for card in reversed(row) if PIECE[card] in COMPETITORS)


def at_end(row: Row, end: str) -> str:
    return row[0] if end == BACK else row[-1]


def with_card(row: Row, end: str, card: str) -> Row:
    return (card, *row) if end == BACK else (*row, card)


def without(row: Row, place: int) -> Row:
    return row[:place] + row[place + 1 :]


def without_end(row: Row, end: str) -> Row:
    return row[1:] if end == BACK else row[:-1]


def moved(row: Row, source: int, target: int) -> Row:
    """The row after a card is lifted out and slid in elsewhere."""
    rest = without(row, source)
    return (*rest[:target], row[source], *rest[target:])


def turned(row: Row, place: int) -> Row:
    return (*row[:place], OTHER_SIDE[row[place]], *row[place + 1 :])


def heeding_merlin(row: Row) -> Row:
    """The row with the prince facing as Merlin does, if Merlin is there."""
    merlin, prince = place_of(row, MERLIN), place_of(row, PRINCE)
    if merlin is None or prince is None or heading(row[merlin]) == heading(row[prince]):
        return row
    return turned(row, prince)
