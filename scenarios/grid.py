"""Reads rows of cells, from any format, as the list or the table that they are."""

from collections.abc import Iterator, Sequence

from scenarios.entries import Entry, Kind
from scenarios.labelled import read_wide
from scenarios.lists import read_list
from scenarios.reading import Reading
from scenarios.rows import Row


def read_grid(rows: Sequence[Row], reading: Reading, hint: Kind | None = None) -> Iterator[Entry]:
    """`hint` is the kind that the grid's title names."""
    return read_list(rows, reading, hint) if is_one_column(rows) else read_wide(rows, reading, hint)


def is_one_column(rows: Sequence[Row]) -> bool:
    return all(row.filled() == rows[0].filled()[:1] for row in rows)
