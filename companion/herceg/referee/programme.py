"""The *programme* is the line of cards that the players lay and then turn down one by one.

`ProgrammeMemory` is what is known of its faces, and `SeenProgramme` how it lies now. `tracking` makes both.
"""

from dataclasses import dataclass, replace

from companion.herceg.cards import FACE_DOWN
from companion.herceg.referee.observation import CardOptions

# How firmly a card is known: guessed, since taken off the table, seen once, seen twice, or entered by touch.
# The first three give way to the next clear look at the card.
GUESSED, LIFTED, GLIMPSED, CONFIRMED, TAPPED = range(5)
_TURNED_DOWN = CardOptions((FACE_DOWN,), sure=True)

Cards = tuple[CardOptions, ...]


@dataclass(frozen=True, slots=True)
class KnownCard:
    """What one place of the programme holds, and how firmly that is known."""

    card: str | None = None
    firmness: int = LIFTED

    @property
    def seen(self) -> str | None:
        return None if self.firmness == GUESSED else self.card


@dataclass(frozen=True, slots=True)
class ProgrammeMemory:
    """What has been seen of this round's programme, in the order of laying."""

    faces: tuple[KnownCard, ...] = ()
    from_the_right: bool = False  # it was laid against the order of the reading
    growths: int = 0  # looks that have borne that direction out
    cleared: int = 0  # the first part of a split programme, if it was taken off the table
    excused: bool = False  # the players have said that it is right as it lies

    @property
    def guessed(self) -> list[int]:
        """The places whose cards are stand-ins."""
        return [place for place, face in enumerate(self.faces) if face.firmness == GUESSED]

    def with_card(self, place: int, face: KnownCard) -> "ProgrammeMemory":
        faces = (*self.faces, *[KnownCard()] * (place + 1 - len(self.faces)))
        return replace(self, faces=(*faces[:place], face, *faces[place + 1 :]))

    def line(self, slots: Cards) -> Cards:
        """The places in the order of laying, with any that were cleared away put back face down."""
        return (_TURNED_DOWN,) * self.cleared + (slots[::-1] if self.from_the_right else slots)


@dataclass(frozen=True, slots=True)
class SeenProgramme:
    """The programme as it lies now. `cards` has each face that was ever seen, and `down` counts those turned.

    `leftovers` says that the cards are last round's. When this programme is `gone`, `fresh` says that a new
    one has begun.
    """

    cards: tuple[str | None, ...] = ()
    slots: Cards = ()
    down: int = 0
    leftovers: bool = False
    gone: bool = False
    fresh: bool = False

    @property
    def first_up(self) -> int:
        """The place of the first card that clearly lies face up."""
        up = (place for place, slot in enumerate(self.slots) if not slot.allows(FACE_DOWN))
        return next(up, len(self.cards))

    def in_reading(self, *places: int) -> tuple[int, ...]:
        """Where the reading has the cards at these places."""
        indices = (self.slots[place].index for place in places if 0 <= place < len(self.slots))
        return tuple(index for index in indices if index is not None)

    @property
    def out_of_order(self) -> int | None:
        """The place of a card that was turned down before an earlier one."""
        later = range(self.first_up, len(self.slots))
        return next((place for place in later if self.slots[place].card == FACE_DOWN), None)

    @property
    def disputed(self) -> int | None:
        """The place of a card that now clearly looks unlike what it is firmly known to be."""
        pairs = enumerate(zip(self.slots, self.cards, strict=False))
        return next((place for place, (slot, card) in pairs if clashes_with(slot, card)), None)


def face_of(slot: CardOptions) -> str | None:
    return None if slot.card == FACE_DOWN else slot.card


def clashes_with(slot: CardOptions, card: str | None) -> bool:
    """Whether a place clearly shows another face than this card's."""
    return card is not None and face_of(slot) not in (None, card)
