"""The table of A Herceg Nyer!: the row, the deck and the programme."""

from vision.rows.reader import RowReader

__all__ = ["RowReader"]
