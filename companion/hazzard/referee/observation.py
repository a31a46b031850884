"""A reading, cut down to what the referee can rely on."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace

from companion.hazzard.setup import POLICE
from companion.hazzard.state import Race
from vision.readings import Cause, Doubt, PawnsReading, Reading


@dataclass(frozen=True, slots=True)
class HazzardObservation:
    """`places` are the pieces that are surely on the board, and `lifted` those that surely are not.

    Each of the others has its cause in `doubts`, and perhaps some `candidates`.
    """

    places: Mapping[str, str] = field(default_factory=dict)
    lifted: frozenset[str] = frozenset()
    doubts: Mapping[str, Doubt] = field(default_factory=dict)
    candidates: Mapping[str, tuple[str, ...]] = field(default_factory=dict)

    def allows(self, piece: str, spaces: Collection[str]) -> bool:
        """Whether the piece could be on one of these."""
        return piece not in self.places or self.places[piece] in spaces

    def misplaced(self, state: Race) -> list[str]:
        """The pieces in play that surely stand on another space than the game's."""
        return [piece for piece, space in state.pieces.items() if not self.allows(piece, (space,))]

    def off_board(self, state: Race) -> list[str]:
        return [piece for piece in state.pieces if piece in self.lifted]

    def hidden(self, state: Race) -> list[str]:
        return [piece for piece in state.pieces if piece in self.doubts]

    def shows(self, state: Race) -> bool:
        """Whether every piece in play is surely where the game has it."""
        return state.pieces.items() <= self.places.items()

    def settled_by_rules(self, state: Race) -> "HazzardObservation":
        """A doubtful police car has made its move, if that is the only lawful one of its candidates."""
        if not state.police_options or POLICE not in self.candidates:
            return self
        lawful = state.board.patrol_way(state.police, state.dice[1]).union(state.police_options)
        match [space for space in self.candidates[POLICE] if space in lawful]:
            case [space] if space in state.police_options:
                return replace(self, places={**self.places, POLICE: space})
        return self


def sight_of(reading: Reading, state: Race) -> HazzardObservation:
    pawns, given = (reading.pawns, reading.doubts) if isinstance(reading, PawnsReading) else ({}, ())
    causes = {doubt.part: Doubt(doubt.cause, doubt.part) for doubt in reversed(given)}
    places, lifted, doubts, candidates = {}, set(), {}, {}
    for piece in (*state.setup.colours, POLICE):
        pawn = pawns.get(piece)
        if pawn and pawn.sure and pawn.space is None:
            lifted.add(piece)
        elif pawn and pawn.sure and pawn.space and pawn.space in state.board:
            places[piece] = pawn.space
        else:
            unexplained = Doubt(Cause.NOT_FOUND if pawn else Cause.UNTAUGHT, piece)
            doubts[piece] = causes.get(piece) or causes.get("board") or unexplained
            if pawn and pawn.candidates:
                candidates[piece] = pawn.candidates
    return HazzardObservation(places, frozenset(lifted), doubts, candidates)
