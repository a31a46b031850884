"""The state of a trick card's new row while it is tapped in: an immutable draft that each tap replaces."""

from dataclasses import dataclass, replace

from companion.herceg.cards import TRICK_ROUTES, TRICK_TURN
from companion.herceg.row import Row, moved, turned
from companion.herceg.tricks import can_produce, trick_pieces


@dataclass(frozen=True, slots=True)
class TrickDraft:
    """A tap turns a card, or picks one up; the next tap puts it down."""

    trick: str
    before: Row
    row: Row
    lifted: int | None = None

    @classmethod
    def begin(cls, trick: str, row: Row) -> "TrickDraft":
        """A trick that names its runner begins with him picked up."""
        return cls(
            trick, row, row, None if trick in (TRICK_ROUTES, TRICK_TURN) else trick_pieces(trick, row)[0]
        )

    @property
    def offered(self) -> tuple[int, ...]:
        return trick_pieces(self.trick, self.row) if self.lifted is None else ()

    @property
    def is_complete(self) -> bool:
        """Whether nothing is left to choose."""
        return self.lifted is None and self.trick not in (TRICK_ROUTES, TRICK_TURN)

    @property
    def action(self) -> str:
        return f"arrange {' '.join(self.row)}"

    def tapped(self, place: int) -> "TrickDraft":
        if self.lifted is not None:
            row = moved(self.row, self.lifted, place)
            # Moving a third route starts the trick afresh.
            return replace(
                self, row=row if can_produce(self.trick, self.before, row) else self.before, lifted=None
            )
        if place not in self.offered:
            return self
        return (
            replace(self, row=turned(self.row, place))
            if self.trick == TRICK_TURN
            else replace(self, lifted=place)
        )
