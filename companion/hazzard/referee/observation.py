"""Debounce the camera's readings, piece by piece, into the `HazzardObservation` that the referee judges."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace

from companion.core.timing import PATIENT, Debounced
from companion.hazzard.referee.lookalikes import KnownLookalikes, Whereabouts, discounted, updated
from companion.hazzard.setup import POLICE
from companion.hazzard.state import Race
from vision.readings import Cause, Doubt, Pawn, PawnsReading

_BOARD = "board"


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
        return [piece for piece, space in state.pieces.items() if self.places.get(piece, space) != space]

    def off_board(self, state: Race) -> list[str]:
        return [piece for piece in state.pieces if piece in self.lifted]

    def out_of_place(self, state: Race) -> list[str]:
        return self.misplaced(state) + self.off_board(state)

    def hidden(self, state: Race) -> list[str]:
        return [piece for piece in state.pieces if piece in self.doubts and piece not in self.places]

    def shows(self, state: Race) -> bool:
        """Whether every piece in play is surely where the game has it."""
        return state.pieces.items() <= self.places.items()

    def without(self, piece: str) -> "HazzardObservation":
        return replace(self, places={other: at for other, at in self.places.items() if other != piece})

    def placing(self, piece: str, space: str) -> "HazzardObservation":
        return replace(self, places={**self.places, piece: space})

    def settled_by_rules(self, state: Race, free: Collection[str]) -> "HazzardObservation":
        """Put each doubtful piece on its one lawful candidate. The `free` ones may lawfully be anywhere.

        With no lawful candidate, it is on its best one if the rest are just the pictures on other cars.
        """
        settled = {}
        for piece, space in state.pieces.items():
            if piece in free or piece not in self.candidates:
                continue
            best, *rest = self.candidates[piece]
            ends = {space, *state.police_options} if piece == POLICE else {space}
            passing = state.board.patrol_way(space, state.dice[1]) if len(ends) > 1 else set()
            if best in ends - {space}:
                # It may stand near the line to the space before. Anything further back is another thing.
                passing &= set(state.board.patrol(best, 1))
            match [each for each in self.candidates[piece] if each in ends or each in passing]:
                case [only] if only in ends:
                    settled[piece] = only
                case [] if rest and set(rest) <= set(self.places.values()):
                    settled[piece] = best
        return replace(self, places={**self.places, **settled}) if settled else self


@dataclass(frozen=True, slots=True)
class PieceView:
    """One piece in one reading: on a `space`, in `doubt`, or with neither, off the board."""

    space: str | None = None
    doubt: Doubt | None = None
    candidates: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class PieceTracks:
    """Each piece's debounced view, and when it was last in view.

    `known` is the last space of each that was believed, or None if it was lifted. That last changed at
    `moved_at`.
    """

    views: Mapping[str, Debounced[PieceView]]
    seen_at: Mapping[str, float]
    known: Mapping[str, str | None] = field(default_factory=dict)
    moved_at: float = float("-inf")
    busy: bool = False
    blind_since: float | None = None
    """Since when no piece at all has been made out."""
    lookalikes: Mapping[str, KnownLookalikes] = field(default_factory=dict)

    @classmethod
    def unseen(cls, state: Race, now: float) -> "PieceTracks":
        hidden = {
            piece: PieceView(doubt=Doubt(Cause.HIDDEN, piece)) for piece in (*state.setup.colours, POLICE)
        }
        views = {piece: Debounced(view, view, now) for piece, view in hidden.items()}
        return cls(views, dict.fromkeys(views, float("-inf")))

    @property
    def is_settled(self) -> bool:
        return all(view.is_settled for view in self.views.values())

    def is_in_view(self, piece: str, now: float) -> bool:
        """Whether this very look shows the piece as it is believed to be."""
        return self.seen_at[piece] >= now

    def has_lookalike_among(self, piece: str, spaces: Collection[str]) -> bool:
        return not self.lookalikes.get(piece, KnownLookalikes()).spaces.isdisjoint(spaces)

    def see(
        self, reading: PawnsReading | None, state: Race, now: float, guessed: Collection[str] = ()
    ) -> "PieceTracks":
        """With no reading, every piece counts as covered. The game's place is unsure for the `guessed`."""
        views, seen_at, known, moved_at = {}, dict(self.seen_at), dict(self.known), self.moved_at
        alike = dict(self.lookalikes)
        for piece, track in self.views.items():
            latest, age = track.latest, None
            if reading:
                pawn, others = reading.pawns.get(piece), alike.get(piece, KnownLookalikes())
                if pawn and (others.spaces or pawn.candidates or pawn.lookalikes):
                    place = Whereabouts.of(piece, state, is_guessed=piece in guessed)
                    others = alike[piece] = others if reading.busy else updated(others, pawn, place)
                    pawn = discounted(others, pawn, place, busy=reading.busy)
                latest, age = _view_of(piece, pawn, reading, state, has_lookalikes=bool(others.spaces))
            views[piece] = track = track.see(latest, now)
            if age is not None and track.is_settled:
                seen_at[piece] = now - age
            if track.believed.doubt is None and known.get(piece, "") != track.believed.space:
                known[piece], moved_at = track.believed.space, max(moved_at, track.since)
                seen_at[piece] = max(seen_at[piece], track.since)
        sees_any = any(seen_at[piece] >= now and not track.believed.doubt for piece, track in views.items())
        blind_since = None if sees_any else now if self.blind_since is None else self.blind_since
        busy = reading is None or reading.busy
        return PieceTracks(views, seen_at, known, moved_at, busy, blind_since, alike)

    def observation(self, now: float) -> HazzardObservation:
        """A covered piece counts as staying put for a moment, unless another has moved since it was seen."""
        places, lifted, doubts, candidates = {}, set(), {}, {}
        oldest = max(self.moved_at, now - PATIENT) - 1e-6
        for piece, track in self.views.items():
            view = track.believed
            if view.doubt:
                doubts[piece] = view.doubt
                if view.candidates:
                    candidates[piece] = view.candidates
            elif self.seen_at[piece] < oldest:
                doubts[piece] = Doubt(Cause.HIDDEN, piece)
            elif view.space:
                places[piece] = view.space
            else:
                lifted.add(piece)
        return HazzardObservation(places, frozenset(lifted), doubts, candidates)


def _view_of(
    piece: str, pawn: Pawn | None, reading: PawnsReading, state: Race, *, has_lookalikes: bool
) -> tuple[PieceView, float]:
    """The piece as it was last seen, and how many seconds ago that was."""
    if pawn and (pawn.sure or pawn.age) and (pawn.space is None or pawn.space in state.board):
        return PieceView(pawn.space), pawn.age
    doubts = (doubt for part in (piece, _BOARD) for doubt in reading.doubts if doubt.part == part)
    unexplained = Cause.UNTAUGHT if not pawn else Cause.HIDDEN if has_lookalikes else Cause.NOT_FOUND
    doubt = next(doubts, Doubt(unexplained, piece))
    # A faintly seen piece could be anywhere, but the rules may bear out its likeliest space. While a hand is
    # out, a faint likeness on a new space more often means that the piece is in that hand.
    faint = pawn.space if pawn and (not reading.busy or pawn.space == state.pieces.get(piece)) else None
    likely = (pawn and pawn.candidates) or (faint,)
    candidates = tuple(space for space in likely if space and space in state.board)
    return PieceView(doubt=Doubt(doubt.cause, doubt.part), candidates=candidates), 0.0
