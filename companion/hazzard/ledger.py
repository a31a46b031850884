"""The history of payments, as a persistent linked list, so that each game state can hold it cheaply."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum

BANK = None


class Reason(StrEnum):
    DEAL = "deal"
    HAND_IN = "hand-in"
    TOW = "tow"
    FINE = "fine"
    INSTRUCTION = "instruction"
    RESTART = "restart"
    BANK_VISIT = "bank-visit"
    CORRECTION = "correction"


@dataclass(frozen=True, slots=True)
class Payment:
    """`payer` and `payee` are colours, or `BANK`."""

    payer: str | None
    payee: str | None
    amount: int
    reason: Reason


_Link = tuple[Payment, "_Link"] | None


class Ledger:
    """Payments, oldest first. A longer ledger shares all the lines of the one it grew from."""

    __slots__ = ("_length", "_newest")

    def __init__(self, payments: Iterable[Payment] = (), *, after: "Ledger | None" = None) -> None:
        self._newest: _Link = after._newest if after else None
        self._length: int = after._length if after else 0
        for payment in payments:
            self._newest = payment, self._newest
            self._length += 1

    def __len__(self) -> int:
        return self._length

    def __reversed__(self) -> Iterator[Payment]:
        link = self._newest
        while link:
            payment, link = link
            yield payment

    def __iter__(self) -> Iterator[Payment]:
        return reversed(list(reversed(self)))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Ledger) or len(self) != len(other):
            return False
        mine, theirs = self._newest, other._newest
        while mine and theirs and mine is not theirs:
            if mine[0] != theirs[0]:
                return False
            mine, theirs = mine[1], theirs[1]
        return True

    def __hash__(self) -> int:
        return self._length

    def __repr__(self) -> str:
        return f"Ledger({list(self)!r})"
