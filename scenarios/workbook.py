"""Reads XLSX workbooks."""

import re
import warnings
from collections.abc import Iterator
from contextlib import closing
from io import BytesIO
from itertools import repeat
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from scenarios.entries import MAX_ROWS, DeckError, Entry, excerpt, kind_named, too_many_rows, visible
from scenarios.table import ADD_A_HEADER, HEADER_WITHIN, Row, find_header, is_sentence, no_header, read_table

# 20,000 rows of the longest scenarios and Things unpack to about 15 MB.
MAX_UNPACKED = 25 * 1024 * 1024
MAX_PARTS = 500
MAX_CELLS = 3_000_000  # Empty ones too: one far-off cell stands for all those before it.
UNCALCULATED = "#UNCALCULATED!"

_FORMULA = re.compile(rb"<(?:\w+:)?f[ >]")
_NOTES = re.compile(r"notes?|read ?me|instructions?|about|help|info|legend", re.IGNORECASE)
_COPY = "Copy the scenario and thing columns into a new workbook, or save them as CSV."


def read_workbook(data: bytes) -> Iterator[Entry]:
    try:
        with warnings.catch_warnings(action="ignore"):  # They concern styles and extensions.
            sheets = _sheets(*_unpack(data))
    except DeckError:
        raise
    except Exception as error:  # The libraries raise almost anything on a damaged file.
        raise DeckError("This workbook is damaged. Save it again as XLSX or CSV.") from error

    tables = {title: table for title, rows in sheets.items() if (table := _table(title, rows))}
    if sheets and not tables:
        raise DeckError(f"No sheet has a header that names its columns. {ADD_A_HEADER}")
    # Notes may explain the columns, and so look like a header.
    decks = [rows for title, rows in tables.items() if not _NOTES.fullmatch(title.strip())]
    for rows in decks or tables.values():
        yield from read_table(rows)


def _table(title: str, rows: list[Row]) -> list[Row] | None:
    """The sheet's rows with a header among them, or None for a sheet of notes."""
    if find_header(rows) is not None:
        return rows
    if kind := kind_named(title):
        position = rows[0].filled()[0]
        if any(row.filled() != [position] for row in rows):
            raise no_header(rows[0].place)
        return [Row(rows[0].place, [""] * position + [kind]), *rows]
    cards = [row for row in rows[:HEADER_WITHIN] if len(row.filled()) > 1 and is_sentence(row.first())]
    if len(cards) > 1 and not _NOTES.fullmatch(title.strip()):
        raise no_header(cards[0].place)
    return None


def _unpack(data: bytes) -> tuple[bytes, bool]:
    """An uncompressed copy, in which no part can exceed its declared size, and whether it has formulas."""
    copy, has_formulas = BytesIO(), False
    with ZipFile(BytesIO(data)) as archive, ZipFile(copy, "w") as unpacked:
        parts, names = archive.infolist(), archive.namelist()
        if sum(part.file_size for part in parts) > MAX_UNPACKED:
            raise DeckError(f"This workbook unpacks past the limit of {MAX_UNPACKED >> 20} MB. {_COPY}")
        if len(parts) > MAX_PARTS:
            raise DeckError(f"This workbook has too many sheets or pictures. {_COPY}")
        if "word/document.xml" in names:
            raise DeckError("This is a Word document. Save it as plain text, with one scenario a line.")
        if "xl/workbook.bin" in names or not any(name.startswith("xl/") for name in names):
            raise DeckError("This file is an archive, not an XLSX workbook. Save the deck as XLSX or CSV.")
        for part in parts:
            if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise ValueError("only these two methods unpack in bounded memory")
            with archive.open(part) as source:
                content = source.read(part.file_size)
            has_formulas = has_formulas or bool(_FORMULA.search(content))
            unpacked.writestr(part.filename, content)
    return copy.getvalue(), has_formulas


def _sheets(data: bytes, has_formulas: bool) -> dict[str, list[Row]]:
    sheets: dict[str, list[Row]] = {}
    cells_seen = 0
    # openpyxl shows a cell's value or its formula, never both, so a missing value takes two passes to spot.
    formulas = _raw_rows(data, cached=False) if has_formulas else repeat(("", 0, ()))
    for (title, number, cells), (_, _, sources) in zip(_raw_rows(data, cached=True), formulas, strict=False):
        cells_seen += len(cells) + 1
        if cells_seen > MAX_CELLS:
            raise DeckError(f"This workbook spreads over more than {MAX_CELLS:,} cells. {_COPY}")
        if not cells:
            continue
        texts = [_text(cell, source) for cell, source in zip(cells, sources or cells, strict=True)]
        if any(map(str.strip, texts)):
            rows = sheets.setdefault(title, [])
            rows.append(Row(f"Row {number} of sheet {excerpt(title)}", texts))
            if len(rows) > MAX_ROWS + HEADER_WITHIN:
                raise too_many_rows(rows[-1].place)
    return sheets


def _raw_rows(data: bytes, *, cached: bool) -> Iterator[tuple[str, int, tuple[Any, ...]]]:
    from openpyxl import load_workbook  # Slow to import, and seldom needed.

    with closing(load_workbook(BytesIO(data), read_only=True, data_only=cached, keep_links=False)) as book:
        sheets: list[Any] = book.worksheets
        for sheet in sheets:
            if sheet.sheet_state == "visible":
                sheet.reset_dimensions()  # Some programs declare too few rows, or a million.
                for number, cells in enumerate(sheet.iter_rows(), 1):
                    yield sheet.title, number, cells


def _text(cell: Any, source: Any) -> str:
    value = cell.value
    if value is None:
        # A formula that gave empty text has the type "str".
        return UNCALCULATED if source.data_type == "f" and cell.data_type == "n" else ""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, str):
        # Excel writes a carriage return as _x000D_.
        return visible(re.sub("_x(00[01][0-9A-Fa-f])_", lambda code: chr(int(code[1], 16)), value))
    return str(value).removesuffix(" 00:00:00")
