"""Tell a piece from something else on the road that looks like it, such as a grey token and the police car.

One picture cannot, but the game can: while the piece is known to be in one place, whatever else has its
colour is a *lookalike*. Those spaces are remembered, and discounted when the piece is lifted or has moved.
If a lookalike is moved too, the two are told apart by which the reader ranked higher before.
"""

from dataclasses import dataclass, replace

from companion.hazzard.setup import POLICE
from companion.hazzard.state import Race
from vision.readings import Pawn


@dataclass(frozen=True, slots=True)
class Whereabouts:
    """What the game knows of one piece's place. A place that was only guessed counts as unknown."""

    own: str | None
    beside: frozenset[str]
    """The spaces next to its own."""
    ends: frozenset[str]
    """Where it may lawfully move to now."""
    shared: frozenset[str]
    """The other pieces' spaces. The picture on a car's card may have any colour."""

    @classmethod
    def of(cls, piece: str, state: Race, *, is_guessed: bool) -> "Whereabouts":
        own = None if is_guessed else state.pieces.get(piece)
        return cls(
            own,
            frozenset(state.board.patrol(own, 1) if own else ()),
            frozenset(state.police_options if own and piece == POLICE else ()),
            frozenset(space for other, space in state.pieces.items() if other != piece),
        )


@dataclass(frozen=True, slots=True)
class KnownLookalikes:
    """Where one piece's lookalikes lie. They `are_fainter` if the reader ranked the piece above them."""

    spaces: frozenset[str] = frozenset()
    are_fainter: bool = False


def updated(known: KnownLookalikes, pawn: Pawn, place: Whereabouts) -> KnownLookalikes:
    """A piece's lookalikes, after a reading with no hand over the board."""
    if _is_on_own_space(known.spaces, pawn, place):
        # A base near a line has the next space for a candidate, which is no other thing.
        spaces = (frozenset(_ranked(pawn)) - place.beside).union(pawn.lookalikes) - {place.own}
        return KnownLookalikes(spaces, are_fainter=pawn.space == place.own)
    have_moved = known.spaces and known.spaces.isdisjoint((*pawn.candidates, *pawn.lookalikes))
    if have_moved and known.are_fainter and pawn.lookalikes:
        return replace(known, spaces=frozenset(pawn.lookalikes))
    if pawn.sure and pawn.space and (pawn.space == place.own or pawn.space not in known.spaces):
        return KnownLookalikes(frozenset(pawn.lookalikes), are_fainter=True)
    return known


def discounted(lookalikes: KnownLookalikes, pawn: Pawn, place: Whereabouts, *, busy: bool) -> Pawn:
    """The reading of a piece without its lookalikes, unless one stands on the only lawful space.

    A player may have pushed it aside to put the piece there. While a hand is out, the piece may be in it.
    """
    known = lookalikes.spaces
    seen = pawn.candidates or ((pawn.space,) if pawn.space and (pawn.sure or pawn.age) else ())
    if arrivals := _arrivals(known, pawn, place):
        return replace(pawn, candidates=(*arrivals, *seen[:1]))
    rest = tuple(space for space in seen if space not in known or space == place.own)
    if rest == seen:
        return pawn
    # A lookalike may outscore the piece itself, which the reader then lists as the lookalike.
    rest = rest or tuple(space for space in pawn.lookalikes if space not in known | place.shared)
    if not rest:
        return Pawn(None, sure=False, candidates=() if busy else seen)
    lawful = {place.own, *place.ends}
    if lawful.isdisjoint(rest) and not lawful.isdisjoint(seen):
        # If that space still fits worse, it more likely still holds the lookalike, and the piece is astray.
        return Pawn(None, sure=False) if lookalikes.are_fainter and seen[0] in rest else pawn
    if busy and lawful.isdisjoint(rest) and place.shared.issuperset(rest):
        return Pawn(None, sure=False)  # That is more likely the other car, with this piece in the hand.
    if {seen[0], *pawn.lookalikes}.isdisjoint(rest):
        # What is left was a candidate only for being about as faint as the lookalike.
        return Pawn(rest[0], sure=False)
    return Pawn(rest[0]) if len(rest) == 1 else replace(pawn, space=rest[0], candidates=rest)


def _is_on_own_space(known: frozenset[str], pawn: Pawn, place: Whereabouts) -> bool:
    """Whether what is seen on a piece's own space is the piece, even if others fit better.

    It may not be if a car shares that space, or if a better one is new, and a lawful move leads there.
    """
    ranked = _ranked(pawn)
    if place.own not in ranked or place.ends.intersection(_arrivals(known, pawn, place)):
        return False
    better = set(ranked[: ranked.index(place.own)])
    return not better or (place.own not in place.shared and place.ends.isdisjoint(better - known))


def _arrivals(known: frozenset[str], pawn: Pawn, place: Whereabouts) -> tuple[str, ...]:
    """New likenesses on lawful spaces, if a doubtful piece's best space holds another car.

    The piece may be on one, however faint it is, as that car's picture may be what fits best.
    """
    if pawn.sure or pawn.space not in place.shared:
        return ()
    new = {place.own, *place.ends} - known - place.shared
    return tuple(space for space in dict.fromkeys((*pawn.candidates, *pawn.lookalikes)) if space in new)


def _ranked(pawn: Pawn) -> tuple[str, ...]:
    """The spaces that could hold the piece, best first. A sure piece may only have outscored the true one."""
    return (pawn.space, *pawn.lookalikes) if pawn.sure and pawn.space else pawn.candidates
