"""Track the programme from look to look, so that a face-down card stays known.

`look_at` lines each reading up with the faces seen earlier (`alignment`), merges the two, and tells a
programme that has been cleared away, or is left from the last round.
"""

from dataclasses import replace

from companion.herceg.cards import FACE_DOWN, TRICKS
from companion.herceg.referee.alignment import (
    clashes,
    oriented,
    placed,
    realigned,
    with_first_card_lifted,
    with_or_without_gaps,
)
from companion.herceg.referee.observation import LineOptions
from companion.herceg.referee.programme import (
    CONFIRMED,
    GLIMPSED,
    GUESSED,
    LIFTED,
    Cards,
    KnownCard,
    ProgrammeMemory,
    SeenProgramme,
    clashes_with,
    face_of,
)
from companion.herceg.setup import SHORT_PROGRAMME
from companion.herceg.state import FIRST_PART, State

OTHER_PROGRAMME = 3  # cards that must differ for it to be a new programme, and not a misreading


def look_at(
    line: LineOptions, state: State, known: ProgrammeMemory, *, confirms: bool = False
) -> tuple[ProgrammeMemory, SeenProgramme | None]:
    """What lies there, or None if it cannot be told. Only a new look `confirms` a card that was glimpsed."""
    slots = with_or_without_gaps(line, known)
    if not state.setup.tricks_in_programme:
        slots = tuple(slot for slot in slots if slot.card not in TRICKS)
    if _are_leftovers(slots, state):
        return known, SeenProgramme(leftovers=True)
    if line.whole:
        known = _with_first_part_noted(slots, state, known)
    elif not slots and not known.faces:
        return known, SeenProgramme()
    partial = not line.whole and len(slots) < len(known.faces)
    turned = known if partial else oriented(slots, state, known)
    slots = turned.line(slots)
    if line.whole:
        turned = realigned(slots, state, turned)
        slots = with_first_card_lifted(slots, state, turned)
        if _is_gone(slots, state, turned):
            return known, SeenProgramme(
                state.programme, down=len(state.programme), gone=True, fresh=_is_fresh(line.slots)
            )
    elif not (slots := placed(slots, turned)):
        return known, None
    known = _remember(slots, state, turned, confirms=confirms)
    laid = SeenProgramme(tuple(face.card for face in known.faces[: len(slots)]), slots)
    backs = [place + 1 for place, slot in enumerate(slots[: laid.first_up]) if slot.card == FACE_DOWN]
    return known, replace(laid, down=max(min(state.resolved, laid.first_up), *backs, 0))


def _are_leftovers(slots: Cards, state: State) -> bool:
    """Whether the cards on the table are the last round's, which nobody has cleared away yet."""
    if state.programme or state.round == 1 or not slots:
        return False
    earlier = state.earlier_cards[-len(slots) :]
    if len(slots) >= SHORT_PROGRAMME and any(
        not any(map(clashes_with, way, earlier)) for way in (slots, slots[::-1])
    ):
        return True
    if len(slots) == state.playback_at and any(map(face_of, slots)):  # A whole programme was laid unseen.
        return False
    invisible_begun = (state.invisible or state.expects == "whim") and _is_fresh(slots)
    return any(slot.card == FACE_DOWN for slot in slots) and not invisible_begun


def _is_fresh(slots: Cards) -> bool:
    """Whether this can be a programme in the making: all face up, or an invisible one."""
    backs = sum(slot.card == FACE_DOWN for slot in slots)
    if not backs:
        return any(map(face_of, slots))
    return backs == len(slots) - 1 and bool(face_of(slots[0]) or face_of(slots[-1]))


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


def _is_gone(slots: Cards, state: State, known: ProgrammeMemory) -> bool:
    """Whether a full programme has been cleared away, rather than had its last cards taken back."""
    if state.expects == "play" or len(state.programme) < state.playback_at:
        return False
    differing, missing = clashes(slots, known), len(state.programme) - len(slots)
    if missing <= 0:
        return differing >= OTHER_PROGRAMME
    still_up = any(map(face_of, slots)) or (state.invisible and missing == 1)
    return state.playback_begun or not still_up or differing > (missing == 1)


def _remember(slots: Cards, state: State, known: ProgrammeMemory, *, confirms: bool) -> ProgrammeMemory:
    """Merge the faces that are seen into the known ones. A card that has been lifted keeps its place."""
    before = (*known.faces, *[KnownCard()] * (len(slots) - len(known.faces)))
    faces = []
    for place, (slot, face) in enumerate(zip(slots, before, strict=False)):
        newest = place == len(state.programme) - 1 and not state.playback_begun
        faces.append(face if place < state.resolved else _looked_at(face, face_of(slot), newest, confirms))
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
