"""Finds the header of a table, and reads the scenarios and Things under it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice

from scenarios.entries import (
    MAX_ROWS,
    DeckError,
    Entry,
    Kind,
    excerpt,
    find_columns,
    kind_named,
    tidy,
    too_many_rows,
)

HEADER_WITHIN = 20  # Rows that are not empty.
MAX_COLUMNS = 1_000
ADD_A_HEADER = 'Put "scenario" and "thing" in a row above their columns.'
_SENTENCE_END = re.compile(r"[.!?…][\"'”’)]?$")


@dataclass(frozen=True, slots=True)
class Row:
    """A row that is not empty. Its cells keep their spaces, which can give away a stray comma."""

    place: str
    cells: Sequence[str]
    delimiter: str = ""  # Empty where nothing can split a cell by accident, as in a workbook.
    quoted: frozenset[int] = frozenset()

    def cell(self, position: int) -> str:
        return self.cells[position] if position < len(self.cells) else ""

    def first(self) -> str:
        return self.cells[self.filled()[0]]

    def filled(self) -> list[int]:
        return [position for position, cell in enumerate(self.cells) if cell.strip()]


def is_sentence(cell: str) -> bool:
    return len(cell.split()) >= 3 and _ends_sentence(cell)


def is_label(cell: str) -> bool:
    return (len(cell.split()) <= 4 and not cell.rstrip().endswith((".", "!"))) or len(cell.strip()) <= 4


def find_header(rows: Sequence[Row]) -> int | None:
    """Where the header is. One with both columns beats a title that only says "Things"."""
    candidates = [index for index, row in enumerate(rows[:HEADER_WITHIN]) if _is_header(row)]
    if not candidates:
        return None
    first = candidates[0]
    if len(rows[first].filled()) == 1:
        return next((index for index in candidates if index <= 3 and len(rows[index].filled()) > 1), first)
    return first


def read_table(rows: Iterable[Row]) -> Iterator[Entry]:
    rows = iter(rows)
    top = list(islice(rows, HEADER_WITHIN))
    start = find_header(top)
    if start is None:
        raise no_header(top[0].place if top else "Row 1")
    header = top[start]
    columns = find_columns(header.cells, header.place)
    _check_title(top[:start], header, columns)
    count = 0
    for number, row in enumerate(chain(top[start + 1 :], rows), 1):
        if _is_next_header(row, header, columns):
            header, columns = row, find_columns(row.cells, row.place)
        else:
            count += 1
            _check_shape(row, header, columns)
            yield from (Entry(kind, row.cell(position), row.place) for kind, position in columns.items())
        if count > MAX_ROWS or number > 2 * MAX_ROWS:
            raise too_many_rows(row.place)


def no_header(place: str) -> DeckError:
    return DeckError(f"{place} begins a table with no header that names its columns. {ADD_A_HEADER}")


def _ends_sentence(cell: str) -> bool:
    return bool(_SENTENCE_END.search(cell.rstrip()[-2:]))


def _is_header(row: Row) -> bool:
    kinds = {kind_named(cell) for cell in row.cells if cell} - {None}
    if len(kinds) != 1:
        return bool(kinds)
    # A sentence can hold "things" between two commas.
    others = [cell for cell in row.cells if not kind_named(cell)]
    is_prose = any(cell.startswith(" ") for cell in row.cells) and any(len(c.split()) > 2 for c in others)
    return all(map(is_label, others)) and not is_prose


def _is_next_header(row: Row, header: Row, columns: dict[Kind, int]) -> bool:
    """A repeated header or a new section, as opposed to a Thing that is called "thing"."""
    named = {kind: position for position in row.filled() if (kind := kind_named(row.cells[position]))}
    if len(named) != 1:
        return bool(named)
    if _words(row) == _words(header):
        return True
    return not named.items() <= columns.items() and len(row.filled()) == 1


def _words(row: Row) -> list[str]:
    return [tidy(row.cells[position]).casefold().rstrip("s:") for position in row.filled()]


def _check_title(title: Sequence[Row], header: Row, columns: dict[Kind, int]) -> None:
    """Rows above the header are dropped, so they must not be cards."""
    if len(columns) == 2:
        cards = [
            row for row in title if is_sentence(row.cell(columns["scenario"])) and row.cell(columns["thing"])
        ]
    else:
        cards = [row for row in title if any(map(is_sentence, row.cells))]
        if "scenario" in columns and len(cards) < 3:
            cards = []
        if len(title) > 4:
            cards = list(title)
    if cards:
        raise DeckError(
            f"{cards[0].place} looks like a card, but the header is below it ({header.place.lower()}). "
            'Put a header such as "scenario" above it, or delete the row.'
        )


def _check_shape(row: Row, header: Row, columns: dict[Kind, int]) -> None:
    last, last_named = row.filled()[-1], header.filled()[-1]
    if row.delimiter and (last >= len(header.cells) or _is_split(row, header, columns)):
        cause = "more cells than the header" if len(row.cells) > len(header.cells) else "a split sentence"
        mark = {",": "comma", ";": "semicolon", "\t": "tab"}.get(row.delimiter, f'"{row.delimiter}"')
        raise DeckError(
            f"{row.place} has {cause}, probably by a {mark} in its text. "
            "Put that text in double quotes, or give each column a header."
        )
    if len(columns) == 1 and (beside := row.cell(last_named + 1).strip()):
        raise DeckError(
            f"{row.place} has {excerpt(beside)} in a column with no header. "
            'Name that column "scenario", "thing" or "notes".'
        )


def _is_split(row: Row, header: Row, columns: dict[Kind, int]) -> bool:
    """Whether an unquoted comma pushed the end of a scenario into a cell that was free."""
    position = columns.get("scenario")
    if position is None or row.quoted & {position, position + 1}:
        return False
    start, rest = row.cell(position), row.cell(position + 1)
    if not (start and rest.strip() and rest[0] == " ") or start[-1] == " " or _ends_sentence(start):
        return False
    if header.cell(position + 1).startswith(" "):  # Every cell begins with a space here, so it says nothing.
        return columns.get("thing") == position + 1 and is_sentence(rest)
    overflows = len(row.cells) > len(header.cells) or row.filled()[-1] > header.filled()[-1]
    return overflows or _ends_sentence(rest)
