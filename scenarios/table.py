"""Reads the scenarios and Things under a table's header."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from scenarios.columns import Column, choose_kinds
from scenarios.entries import MAX_ROWS, DeckError, Entry, Kind, excerpt, find_columns, too_many_rows
from scenarios.headers import (
    ADD_A_HEADER,
    HEADER_WITHIN,
    check_title,
    find_header,
    names_in,
    no_header,
    split_at_headers,
    without_known_header,
)
from scenarios.kinds import KINDS, ends_sentence, is_label, is_sentence, kind_held
from scenarios.markup import mark_lengths
from scenarios.reading import ALL_ROWS, Reading
from scenarios.rows import MAX_COLUMNS, Row, column_place

__all__ = ["read_table", "split_by_delimiter"]
# A release offered these here.
__all__ += ["ADD_A_HEADER", "HEADER_WITHIN", "MAX_COLUMNS", "Row"]
__all__ += ["find_header", "is_label", "is_sentence", "no_header"]


def read_table(
    rows: Iterable[Row], reading: Reading | None = None, hint: Kind | None = None
) -> Iterator[Entry]:
    """`hint` is the kind that the table's title names."""
    reading = reading or Reading()
    rows = list(islice(rows, ALL_ROWS.most))
    start = find_header(rows)
    if start is None:
        title, header, body = without_known_header(rows, hint)
    else:
        title, header, body = rows[:start], rows[start], rows[start + 1 :]
        check_title(title, header)
    for row in title:
        reading.note(f"{row.described()} was taken for a title.")
    tables = split_at_headers(header, body, reading)
    body = [row for _, part in tables for row in part]
    if len(body) > MAX_ROWS:
        raise too_many_rows(body[MAX_ROWS].place)
    for header, body in tables:
        yield from _read_columns(header, body, reading, hint)


def split_by_delimiter(row: Row, cause: str) -> DeckError:
    mark = {",": "comma", ";": "semicolon", "\t": "tab"}.get(row.delimiter, f'"{row.delimiter}"')
    return DeckError(
        f"{row.place} has {cause}, probably by a {mark} in its text. "
        "Put that text in double quotes, or give each column a header."
    )


def _read_columns(header: Row, body: list[Row], reading: Reading, hint: Kind | None) -> Iterator[Entry]:
    find_columns(
        [name for name in names_in(header) if name in KINDS], header.place
    )  # Refuses one name twice.
    cells: dict[int, list[Row]] = {position: [] for position in header.filled()}
    for row in body:
        for position in row.filled():
            cells.setdefault(position, []).append(row)
    columns = {
        at: Column(header.cell(at), [row.cells[at] for row in cells[at]], column_place(at, header))
        for at in sorted(cells)
    }
    chosen = choose_kinds(list(columns.values()), reading, hint)
    kinds = {position: kind for position, kind in zip(columns, chosen, strict=True) if kind}
    if not kinds:
        raise no_header(header.place)
    _check_not_swapped({kind: columns[position] for position, kind in kinds.items()}, header)
    texts = {position: iter(_unnumbered(columns[position].texts)) for position in kinds}
    for row in body:
        _check_shape(row, header, kinds)
        yield from (Entry(kinds[at], next(texts[at]), row.place) for at in row.filled() if at in kinds)


def _unnumbered(texts: Sequence[str]) -> Sequence[str]:
    """A list may have been pasted into a column with its numbers or bullets."""
    if len(texts) < 2 or not all(mark_lengths([text.lstrip() for text in texts[:5]])):
        return texts
    texts = [text.lstrip() for text in texts]
    return [text[mark:] for text, mark in zip(texts, mark_lengths(texts), strict=True)]


def _check_not_swapped(columns: dict[Kind, Column], header: Row) -> None:
    if len(columns) == 2 and all(map(is_sentence, columns["thing"].texts[:10])):
        if kind_held(columns["scenario"].texts) == "thing":
            raise DeckError(
                f"{header.place} seems to name its columns the wrong way round. Swap the two names."
            )


def _check_shape(row: Row, header: Row, kinds: dict[int, Kind]) -> None:
    if row.delimiter and (row.filled()[-1] >= len(header.cells) or _is_split(row, header, kinds)):
        too_long = len(row.cells) > len(header.cells)
        if too_long and not header.filled():
            raise no_header(header.place)
        raise split_by_delimiter(row, "more cells than the header" if too_long else "a split sentence")
    beside = header.filled()[-1] + 1 if header.filled() else None
    if len(kinds) == 1 and beside and row.cell(beside).strip() and beside not in kinds:
        raise DeckError(
            f"{row.place} has {excerpt(row.cell(beside))} in a column with no header. "
            'Name that column "scenario", "thing" or "notes".'
        )


def _is_split(row: Row, header: Row, kinds: dict[int, Kind]) -> bool:
    """Whether an unquoted comma pushed the end of a scenario into a cell that was free."""
    position = next((position for position in row.filled() if kinds.get(position) == "scenario"), None)
    if position is None or row.quoted & {position, position + 1}:
        return False
    start, rest = row.cell(position), row.cell(position + 1)
    if not (rest.strip() and rest[0] == " ") or start[-1] == " " or ends_sentence(start):
        return False
    if header.cell(position + 1).startswith(" "):  # Every cell begins with a space here, so it says nothing.
        return kinds.get(position + 1) == "thing" and is_sentence(rest)
    overflows = len(row.cells) > len(header.cells) or row.filled()[-1] > max(header.filled()[-1:], default=0)
    return overflows or ends_sentence(rest)
