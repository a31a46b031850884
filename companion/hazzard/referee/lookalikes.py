"""Tell a piece from something else on the road that looks like it, such as a grey token and the police car.

One picture cannot, but the game can: while the piece is known to be in one place, whatever else has its
colour is a *lookalike*. Those spaces are remembered, and discounted when the piece is lifted or has moved.
"""

from dataclasses import replace

from companion.hazzard.setup import POLICE
from companion.hazzard.state import Race
from vision.readings import Pawn


def updated(known: frozenset[str], pawn: Pawn, piece: str, state: Race) -> frozenset[str]:
    """The spaces of a piece's lookalikes, after a reading with no hand over the board."""
    own = state.pieces.get(piece)
    if own and own in pawn.candidates and not _may_have_left(known, pawn, piece, state):
        # A base near a line has the next space for a candidate, which is no other thing.
        others = set(pawn.candidates).difference(state.board.patrol(own, 1))
        return frozenset(others.union(pawn.lookalikes) - {own})
    if pawn.sure and pawn.space and (pawn.space == own or pawn.space not in known):
        return frozenset(pawn.lookalikes)
    return known


def discounted(known: frozenset[str], pawn: Pawn, piece: str, state: Race, *, busy: bool) -> Pawn:
    """The reading of a piece without its lookalikes, unless one stands on the only lawful space.

    A player may have pushed it aside to put the piece there. While a hand is out, the piece may be in it.
    """
    seen = pawn.candidates or ((pawn.space,) if pawn.space and (pawn.sure or pawn.age) else ())
    own = state.pieces.get(piece)
    rest = tuple(space for space in seen if space not in known or space == own)
    if rest == seen:
        return pawn
    # A lookalike may outscore the piece itself, which the reader then lists as the lookalike.
    rest = rest or tuple(space for space in pawn.lookalikes if space not in known | _others(piece, state))
    if not rest:
        return Pawn(None, sure=False, candidates=() if busy else seen)
    lawful = {own, *(state.police_options if piece == POLICE else ())}
    if lawful.isdisjoint(rest) and not lawful.isdisjoint(seen):
        return pawn
    return Pawn(rest[0]) if len(rest) == 1 else replace(pawn, space=rest[0], candidates=rest)


def _may_have_left(known: frozenset[str], pawn: Pawn, piece: str, state: Race) -> bool:
    """Whether the likeness on a piece's own space may be something else, as another place fits better.

    So it is if a car shares that space, or if the better place is new, and a lawful move leads there.
    """
    own = state.pieces[piece]
    better = set(pawn.candidates[: pawn.candidates.index(own)])
    has_moved = piece == POLICE and not (better - known).isdisjoint(state.police_options)
    return has_moved or (bool(better) and own in _others(piece, state))


def _others(piece: str, state: Race) -> set[str]:
    """The other pieces' spaces. The picture on a car's card may have any colour."""
    return {space for other, space in state.pieces.items() if other != piece}
