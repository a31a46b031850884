"""Line the programme that is seen up with the faces that are known from earlier looks.

The line may be read from either end, be partly hidden, or lack a card that is lifted. The known faces may
lack a card that was missed. Each way to line the two up is scored by the faces that agree, less those that
clash.
"""

from dataclasses import replace

from companion.herceg.referee.observation import CardOptions, LineOptions
from companion.herceg.referee.programme import (
    GUESSED,
    TAPPED,
    Cards,
    KnownCard,
    ProgrammeMemory,
    SeenProgramme,
    clashes_with,
)
from companion.herceg.state import State

DIRECTION_SETTLED = 2  # looks that showed the programme growing at the same end


def clashes(slots: Cards, known: ProgrammeMemory) -> int:
    return sum(clashes_with(slot, face.seen) for slot, face in zip(slots, known.faces, strict=False))


def _alike(slots: Cards, known: ProgrammeMemory) -> int:
    return sum(slot.sure and slot.card == face.seen for slot, face in zip(slots, known.faces, strict=False))


def _agreement(slots: Cards, known: ProgrammeMemory) -> int:
    return _alike(slots, known) - 2 * clashes(slots, known)


def with_or_without_gaps(line: LineOptions, known: ProgrammeMemory) -> Cards:
    """A gap may be a card that was lifted or missed, or only wide spacing. The known faces decide."""
    filled = line.with_gaps_filled
    with_gaps, without = (_agreement(known.line(slots), known) for slots in (filled, line.slots))
    has_room = len(known.line(filled)) <= len(known.faces)
    return filled if with_gaps + has_room > without else line.slots


def oriented(slots: Cards, state: State, known: ProgrammeMemory) -> ProgrammeMemory:
    """Choose the line's direction: the one that best fits the known faces and the order of turning down."""

    def fit(guess: ProgrammeMemory) -> int:
        line = guess.line(slots)
        out_of_order = SeenProgramme((None,) * len(line), line).out_of_order is not None
        mended = realigned(line, state, guess)
        forgets_growths = guess.growths < DIRECTION_SETTLED <= known.growths
        return _agreement(line, mended) - (mended is not guess) - 2 * (out_of_order + forgets_growths)

    seen_from_across = replace(known, from_the_right=not known.from_the_right)
    laid_the_other_way = replace(seen_from_across, faces=_other_way_round(known.faces), growths=0)
    grew = len(slots) > len(known.faces)
    unsettled = known.growths < DIRECTION_SETTLED and (grew or not state.invisible)
    guesses = [known, seen_from_across]
    if not state.resolved and (unsettled or (grew and clashes(known.line(slots), known) > 1)):
        guesses.append(laid_the_other_way)
    best = max(guesses, key=fit)
    if best is not known and (fit(best) > 0 or (fit(best) == 0 and not clashes(best.line(slots), best))):
        return best
    return replace(known, growths=known.growths + (grew and fit(known) > fit(laid_the_other_way)))


def _other_way_round(faces: tuple[KnownCard, ...]) -> tuple[KnownCard, ...]:
    """Cards that were tapped in afterwards still come last."""
    seen = max((place + 1 for place, face in enumerate(faces) if face.firmness != TAPPED), default=0)
    return faces[:seen][::-1] + faces[seen:]


def placed(slots: Cards, known: ProgrammeMemory) -> Cards:
    """Pad a partly hidden line to its known length, if only one alignment fits. Otherwise return nothing."""
    missing = max(len(known.faces) - len(slots), 0)
    ways = [
        (CardOptions(),) * before + slots + (CardOptions(),) * (missing - before)
        for before in range(missing + 1)
    ]
    ways = [way for way in ways if not clashes(way, known)]
    return ways[0] if len(ways) == 1 and (not missing or _alike(ways[0], known)) else ()


def realigned(slots: Cards, state: State, known: ProgrammeMemory) -> ProgrammeMemory:
    """Mend the known faces if the line shows that a card was missed, or that a stand-in was no card at all.

    Either puts all the later cards out of place, so the one edit is made that lines most of them up again.
    """
    faces, edits = known.faces, []
    has_lost_a_face = any(face.seen and not slot.sure for slot, face in zip(slots, faces, strict=False))
    if not (has_lost_a_face or clashes(slots, known)):
        return known
    for place, face in list(enumerate(faces))[state.resolved :]:
        # Any other card will do as a stand-in. It has to differ, for this place to be recorded again.
        stand_in = min(state.setup.card_counts, key=lambda card: card == face.card)
        edits.append((*faces[:place], KnownCard(stand_in, GUESSED), *faces[place:]))
        if face.seen is None:
            edits.append(faces[:place] + faces[place + 1 :])
    mended = (replace(known, faces=each) for each in edits)
    fitting = (each for each in mended if not clashes(slots, each))
    return max((known, *fitting), key=lambda each: _alike(slots, each))


def with_first_card_lifted(slots: Cards, state: State, known: ProgrammeMemory) -> Cards:
    """The first card leaves no gap while it is being turned over. The others then seem one place out."""
    padded = (CardOptions(), *slots)
    is_all_the_rest = len(padded) == len(known.faces) and _alike(padded, known) > _alike(slots, known) + 1
    return padded if is_all_the_rest and state.resolved <= 1 and not clashes(padded, known) else slots
