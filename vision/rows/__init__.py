"""Read a table that has a row of cards, a deck at the row's finish, and a programme of cards beside it.

The stages: `seeds`, `background` and `search` find the cards; `colours` checks them against each other;
`chains`, `programme` and `layout` decode what each card belongs to; `lines` gives the doubts. In a
game, `update`, `continuity` and `memory` carry one picture's findings over to the next.
"""

from vision.rows.reader import RowReader

__all__ = ["RowReader"]
