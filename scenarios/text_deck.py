"""Reads CSV, TSV and plain text, and tells them apart."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from scenarios.entries import MAX_ROWS, DeckError, Entry, kind_resembled, too_many_rows
from scenarios.table import HEADER_WITHIN, MAX_COLUMNS, Row, find_header, is_label, no_header, read_table

_DELIMITERS = "\t;,|"
_SEP_LINE = re.compile(r'"?sep=([^\w"\n ])"?[,;\t ]*(?=\n|\Z)', re.IGNORECASE)
_LINE = re.compile(r"\S[^\n]*")
_QUOTED = re.compile(r'"([^"]*(?:""[^"]*)*)"(?!")')
_BULLET = re.compile(r"(?:[-*•–]|\d{1,5}[.)])\s+")
_RULE = re.compile(r"[-=_*,;|\s]+")
# Prose has a word before a comma and a space after it, except in 1,000 and before a closing quote.
_CELL_BORDER = re.compile(r'\t|\||[,;](?![\s"”’]|(?<=\d,)\d)|[.!?][,;]|[,;]"\w|"[,;] ?"')


def read_text(text: str) -> Iterator[Entry]:
    if declared := _SEP_LINE.match(text):
        text = text[declared.end() :]
    top = _lines(text, HEADER_WITHIN)
    delimiter = _find_delimiter(top, declared[1] if declared else _DELIMITERS)
    if delimiter:
        return read_table(_rows(text, delimiter))
    lines = _lines(text, 2 * MAX_ROWS)
    cells = _single_column(text)
    _refuse_table(lines, cells)
    if delimiter is None:
        return _plain_scenarios(cells if cells and _saved_as_csv(cells) else lines)
    return read_table(_rows(text, ""))


def _lines(text: str, most: int) -> list[Row]:
    rows: list[Row] = []
    number, counted_to = 1, 0
    for line in islice(_LINE.finditer(text), most):
        number += text.count("\n", counted_to, line.start())
        counted_to = line.start()
        rows.append(Row(f"Row {number}", [line[0].rstrip()]))
    return rows


def _find_delimiter(lines: list[Row], candidates: str) -> str | None:
    """What splits the header: "" if it is a single cell, None if there is no header."""
    best, best_rank = None, (0, 0)
    for delimiter in ("", *candidates):
        rows = [_split_line(line, delimiter) for line in lines]
        if (index := find_header(rows)) is not None:
            header = rows[index]
            # A lone "scenario" further down is more likely a card than the header.
            rank = (len(header.filled()) if index <= 3 or best is None else 0, -index)
            if best is None or rank > best_rank:
                best, best_rank = delimiter, rank
    return best


def _split_line(line: Row, delimiter: str) -> Row:
    """Each line is split alone, so that a stray quote in a title cannot hide the header."""
    with suppress(DeckError):
        return next(_rows(line.cells[0], delimiter), line)
    return line


def _rows(text: str, delimiter: str) -> Iterator[Row]:
    """Splits by hand: the csv module drops stray quotes in silence, and forgets which cells had them."""
    escaped = re.escape(delimiter)
    empty_rows = re.compile(rf"[\s{escaped}]*(?:\n|\Z)")
    padding = re.compile(rf"[^\S\n{escaped}]*")
    bare = re.compile(rf"[^\n{escaped}]*")
    at, number = 0, 0
    while True:
        if skipped := empty_rows.match(text, at):
            at, number = skipped.end(), number + skipped[0].count("\n")
        if at >= len(text):
            return
        number += 1
        place = f"Row {number}"
        cells: list[str] = []
        quoted: set[int] = set()
        while not cells or text[at - 1 : at] not in ("\n", ""):
            if len(cells) == MAX_COLUMNS:
                raise DeckError(f"{place} has over {MAX_COLUMNS:,} cells. Put each scenario in its own row.")
            cell, was_quoted, end = _cell(text, at, padding, bare, place)
            if was_quoted:
                quoted.add(len(cells))
            cells.append(cell)
            at = end + 1
        if any(map(str.strip, cells)):
            yield Row(place, cells, delimiter, frozenset(quoted))


def _cell(
    text: str, at: int, padding: re.Pattern[str], bare: re.Pattern[str], place: str
) -> tuple[str, bool, int]:
    """The cell that begins here, whether it was quoted, and where it ends."""
    start, end = _skip(padding, text, at), _skip(bare, text, at)
    if not text.startswith('"', start):
        return text[at:end], False, end
    if quote := _QUOTED.match(text, start):
        after = _skip(padding, text, quote.end())
        if after == _skip(bare, text, after):
            return quote[1].replace('""', '"'), True, after
        if quote.end() <= end and not text[at:end].rstrip().endswith('"'):
            return text[at:end], False, end  # Typed by hand: "Run!" says the bear.
    raise DeckError(
        f"{place} has a quote that is not closed where its cell ends. "
        'Close it, and write a quote inside quoted text twice ("").'
    )


def _skip(pattern: re.Pattern[str], text: str, at: int) -> int:
    match = pattern.match(text, at)
    return match.end() if match else at


def _single_column(text: str) -> list[Row]:
    with suppress(DeckError):
        return list(islice(_rows(text, ""), 2 * MAX_ROWS))
    return []


def _saved_as_csv(rows: list[Row]) -> bool:
    """A spreadsheet quotes every cell, or just those that need it. Other quotes are the writer's."""
    return (len(rows) > 1 and all(row.quoted for row in rows)) or all(
        bool(row.quoted) == bool(re.search(r'[,"\n]', row.cells[0])) for row in rows
    )


def _refuse_table(lines: list[Row], cells: list[Row]) -> None:
    """Whole lines are about to become cards, so they must not be the rows of a table."""
    rows = [row for row in (cells or lines)[:200] if not _RULE.fullmatch(row.cells[0])]
    tabular = [row for row in rows if not row.quoted and _CELL_BORDER.search(_unbulleted(row.cells[0]))]
    if len(tabular) > len(rows) / 2 or (len(tabular) > 1 and len(tabular) == len(rows) / 2):
        raise no_header(tabular[0].place)
    for row in rows[:3]:
        names = re.split(r"[\t,;|]", row.cells[0])
        if len(names) == 1:
            names = names[0].split()
            if len(names) > 2:
                continue
        if all(map(is_label, names)) and {"scenario", "thing"} <= set(map(kind_resembled, names[:20])):
            raise no_header(row.place)


def _unbulleted(line: str) -> str:
    line = line.strip()
    return line[_skip(_BULLET, line, 0) :]


def _plain_scenarios(rows: list[Row]) -> Iterator[Entry]:
    if len(rows) > MAX_ROWS:
        raise too_many_rows(rows[MAX_ROWS].place)
    rows = [row for row in rows if not _RULE.fullmatch(row.cells[0])]
    is_list = len(rows) > 1 and all(_BULLET.match(row.cells[0].lstrip()) for row in rows)
    for row in rows:
        yield Entry("scenario", _unbulleted(row.cells[0]) if is_list else row.cells[0], row.place)
