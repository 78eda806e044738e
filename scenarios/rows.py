"""A row of a table, from any format."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import compress, count

from scenarios.columns import KEY
from scenarios.entries import excerpt

MAX_COLUMNS = 1_000


@dataclass(frozen=True, slots=True)
class Row:
    """A row that is not empty. Its cells keep their spaces, which can give away a stray comma."""

    place: str
    cells: Sequence[str]
    delimiter: str = ""  # Empty where nothing can split a cell by accident, as in a workbook.
    quoted: frozenset[int] = frozenset()
    after_gap: bool = False  # Whether the row above is empty.
    _filled: list[int] = field(init=False, repr=False, compare=False, default_factory=list)

    def cell(self, position: int) -> str:
        return self.cells[position] if position < len(self.cells) else ""

    def first(self) -> str:
        return self.cells[self.filled()[0]]

    def filled(self) -> list[int]:
        if not self._filled:
            self._filled.extend(compress(count(), map(str.strip, self.cells)))
        return self._filled

    def texts(self) -> list[str]:
        return [self.cells[position] for position in self.filled()]

    def described(self) -> str:
        return f"{self.place}, {excerpt(', '.join(self.texts()))},"


def column_place(position: int, row: Row) -> str:
    """As a spreadsheet names it: 'Column B of sheet "Deck"'."""
    if row.place.startswith("Item"):
        return KEY
    letters = ""
    while position >= 0:
        letters, position = chr(ord("A") + position % 26) + letters, position // 26 - 1
    _, of, within = row.place.partition(" of ")
    return f"Column {letters}{of}{within}"
