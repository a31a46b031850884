"""Track the *programme*, the line of cards that the players lay and then turn down one by one.

Each reading is aligned with the faces seen earlier, so a face-down card stays known. The line's direction
follows from the end at which it grows. `look_at` returns the result as `SeenProgramme`.
"""

from dataclasses import dataclass, replace

from companion.herceg.cards import FACE_DOWN, TRICKS
from companion.herceg.referee.observation import CardOptions, LineOptions
from companion.herceg.setup import SHORT_PROGRAMME
from companion.herceg.state import FIRST_PART, State

# How firmly a card is known: guessed, since taken off the table, seen once, seen twice, or entered by touch.
# The first three give way to the next clear look at the card.
GUESSED, LIFTED, GLIMPSED, CONFIRMED, TAPPED = range(5)
DIRECTION_SETTLED = 2  # looks that showed the programme growing at the same end
OTHER_PROGRAMME = 3  # cards that must differ for it to be a new programme, and not a misreading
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
        return next((place for place, (slot, card) in pairs if _clash(slot, card)), None)


def look_at(
    line: LineOptions, state: State, known: ProgrammeMemory, *, confirms: bool = False
) -> tuple[ProgrammeMemory, SeenProgramme | None]:
    """What lies there, or None if it cannot be told. Only a new look `confirms` a card that was glimpsed."""
    slots = line.slots
    if not state.setup.tricks_in_programme:
        slots = tuple(slot for slot in slots if slot.card not in TRICKS)
    if _are_leftovers(slots, state):
        return known, SeenProgramme(leftovers=True)
    if line.whole:
        known = _with_first_part_noted(slots, state, known)
    elif not slots and not known.faces:
        return known, SeenProgramme()
    partial = not line.whole and len(slots) < len(known.faces)
    turned = known if partial else _oriented(slots, state, known)
    slots = turned.line(slots)
    if not line.whole:
        slots = _placed(slots, turned)
        if not slots:
            return known, None
    elif _is_gone(slots, state, turned):
        return known, SeenProgramme(
            state.programme, down=len(state.programme), gone=True, fresh=_is_fresh(line.slots)
        )
    known = _remember(slots, state, turned, confirms=confirms)
    laid = SeenProgramme(tuple(face.card for face in known.faces[: len(slots)]), slots)
    backs = [place + 1 for place, slot in enumerate(slots[: laid.first_up]) if slot.card == FACE_DOWN]
    return known, replace(laid, down=max(min(state.resolved, laid.first_up), *backs, 0))


def _face(slot: CardOptions) -> str | None:
    return None if slot.card == FACE_DOWN else slot.card


def _clash(slot: CardOptions, card: str | None) -> bool:
    """Whether a place clearly shows another face than this card's."""
    return card is not None and _face(slot) not in (None, card)


def _clashes(slots: Cards, known: ProgrammeMemory) -> int:
    return sum(_clash(slot, face.seen) for slot, face in zip(slots, known.faces, strict=False))


def _alike(slots: Cards, known: ProgrammeMemory) -> int:
    return sum(slot.sure and slot.card == face.seen for slot, face in zip(slots, known.faces, strict=False))


def _are_leftovers(slots: Cards, state: State) -> bool:
    """Whether the cards on the table are the last round's, which nobody has cleared away yet."""
    if state.programme or state.round == 1 or not slots:
        return False
    earlier = state.earlier_cards[-len(slots) :]
    if len(slots) >= SHORT_PROGRAMME and any(
        not any(map(_clash, way, earlier)) for way in (slots, slots[::-1])
    ):
        return True
    if len(slots) == state.playback_at and any(map(_face, slots)):  # A whole programme was laid unseen.
        return False
    invisible_begun = (state.invisible or state.expects == "whim") and _is_fresh(slots)
    return any(slot.card == FACE_DOWN for slot in slots) and not invisible_begun


def _is_fresh(slots: Cards) -> bool:
    """Whether this can be a programme in the making: all face up, or an invisible one."""
    backs = sum(slot.card == FACE_DOWN for slot in slots)
    if not backs:
        return any(map(_face, slots))
    return backs == len(slots) - 1 and bool(_face(slots[0]) or _face(slots[-1]))


def _with_first_part_noted(slots: Cards, state: State, known: ProgrammeMemory) -> ProgrammeMemory:
    """In a split programme, note whether its first part has been taken off the table."""
    if state.resolved < FIRST_PART or "split-programme" not in state.whims:
        return replace(known, cleared=0)
    backs = sum(slot.card == FACE_DOWN for slot in slots)
    if backs >= FIRST_PART and len(slots) > len(state.programme) - FIRST_PART:
        return replace(known, cleared=0)
    if state.expects == "play" and len(slots) < FIRST_PART and not backs:
        return replace(known, cleared=FIRST_PART)
    return known


def _oriented(slots: Cards, state: State, known: ProgrammeMemory) -> ProgrammeMemory:
    """Choose the line's direction: the one that best fits the known faces and the order of turning down."""

    def fit(guess: ProgrammeMemory) -> int:
        line = guess.line(slots)
        out_of_order = SeenProgramme((None,) * len(line), line).out_of_order is not None
        return _alike(line, guess) - 2 * (_clashes(line, guess) + out_of_order)

    seen_from_across = replace(known, from_the_right=not known.from_the_right)
    laid_the_other_way = replace(seen_from_across, faces=_other_way_round(known.faces), growths=0)
    grew = len(slots) > len(known.faces)
    unsettled = known.growths < DIRECTION_SETTLED and (grew or not state.invisible)
    guesses = [known, seen_from_across]
    if not state.resolved and (unsettled or (grew and _clashes(known.line(slots), known) > 1)):
        guesses.append(laid_the_other_way)
    best = max(guesses, key=fit)
    if best is not known and (fit(best) > 0 or (fit(best) == 0 and not _clashes(best.line(slots), best))):
        return best
    return replace(known, growths=known.growths + (grew and fit(known) > fit(laid_the_other_way)))


def _other_way_round(faces: tuple[KnownCard, ...]) -> tuple[KnownCard, ...]:
    """Cards that were tapped in afterwards still come last."""
    seen = max((place + 1 for place, face in enumerate(faces) if face.firmness != TAPPED), default=0)
    return faces[:seen][::-1] + faces[seen:]


def _placed(slots: Cards, known: ProgrammeMemory) -> Cards:
    """Pad a partly hidden line to its known length, if only one alignment fits. Otherwise return nothing."""
    missing = max(len(known.faces) - len(slots), 0)
    ways = [
        (CardOptions(),) * before + slots + (CardOptions(),) * (missing - before)
        for before in range(missing + 1)
    ]
    ways = [way for way in ways if not _clashes(way, known)]
    return ways[0] if len(ways) == 1 and (not missing or _alike(ways[0], known)) else ()


def _is_gone(slots: Cards, state: State, known: ProgrammeMemory) -> bool:
    """Whether a full programme has been cleared away, rather than had its last cards taken back."""
    if state.expects == "play" or len(state.programme) < state.playback_at:
        return False
    clashes, missing = _clashes(slots, known), len(state.programme) - len(slots)
    if missing <= 0:
        return clashes >= OTHER_PROGRAMME
    still_up = any(map(_face, slots)) or (state.invisible and missing == 1)
    return state.playback_begun or not still_up or clashes > (missing == 1)


def _remember(slots: Cards, state: State, known: ProgrammeMemory, *, confirms: bool) -> ProgrammeMemory:
    """Merge the faces that are seen into the known ones. A card that has been lifted keeps its place."""
    before = (*known.faces, *[KnownCard()] * (len(slots) - len(known.faces)))
    faces = []
    for place, (slot, face) in enumerate(zip(slots, before, strict=False)):
        newest = place == len(state.programme) - 1 and not state.playback_begun
        faces.append(face if place < state.resolved else _looked_at(face, _face(slot), newest, confirms))
    lifted = (
        KnownCard(card, GUESSED if place in known.guessed else LIFTED)
        for place, card in enumerate(state.programme)
        if place >= len(slots)
    )
    return replace(known, faces=(*faces, *lifted))


def _looked_at(face: KnownCard, seen: str | None, newest: bool, confirms: bool) -> KnownCard:
    """Seeing the same face makes it firmer. Another replaces it, unless it is already firmly known."""
    if seen is None:
        return face
    if seen == face.card:
        return KnownCard(seen, max(face.firmness, GLIMPSED, min(face.firmness + confirms, CONFIRMED)))
    return face if face.firmness > (CONFIRMED if newest else GLIMPSED) else KnownCard(seen, GLIMPSED)
