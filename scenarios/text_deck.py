"""Tells CSV, TSV, Markdown and plain text apart."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from scenarios.delimited import split_rows
from scenarios.entries import DeckError, Entry
from scenarios.grid import read_grid
from scenarios.headers import HEADER_WITHIN, find_header, no_header
from scenarios.kinds import KINDS, is_label, kind_meant
from scenarios.labelled import find_labels
from scenarios.lines import RULE
from scenarios.lists import read_list
from scenarios.markup import mark_lengths, without_entities
from scenarios.pipe_tables import has_table, with_tables
from scenarios.reading import ALL_ROWS, Reading
from scenarios.rows import Row

_DELIMITERS = "\t;,|"
_SEP_LINE = re.compile(r'"?sep=([^\w"\n ])"?[,;\t ]*(?=\n|\Z)', re.IGNORECASE)
_LINE = re.compile(r"[^\S\n]?\S[^\n]*")
# Prose has a word before a comma and a space after it, except in 1,000 and before a closing quote.
_CELL_BORDER = re.compile(r'\t|\||[,;](?![\s"”’]|(?<=\d,)\d)|[.!?][,;]|[,;]"\w|"[,;] ?"')
_NEXT_BLOCK = re.compile(r"(?<=</li>)(?=<)|(?<=</p>)(?=<)|(?<=</h\d>)(?=<)|(?<=</[ou]l>)(?=<)")
_SAMPLE = 2_000  # Characters of a line that tell how it is split.


def read_text(text: str, reading: Reading | None = None) -> Iterator[Entry]:
    reading = reading or Reading()
    if declared := _SEP_LINE.match(text):
        text = text[declared.end() :]
    if text.lstrip().startswith("<"):
        text = _NEXT_BLOCK.sub("\n", text)
    lines = _lines(text)
    delimiter = _find_delimiter(lines[:HEADER_WITHIN], declared[1] if declared else _DELIMITERS)
    if delimiter in (None, "", "|") and has_table(lines):
        reading.count(ALL_ROWS, len(lines))
        return read_list(with_tables(lines, reading), reading)
    if not delimiter:
        cells = _single_column(text, lines, has_header=delimiter == "")
        tabular = _tabular(cells or lines)
        if not tabular:
            reading.count(ALL_ROWS, len(lines))
            return read_list(cells if cells and (delimiter == "" or _saved_as_csv(cells)) else lines, reading)
        if delimiter == "":
            raise no_header(tabular[0].place)
        delimiter = max(_DELIMITERS, key=lambda mark: sum(mark in row.cells[0] for row in tabular))
    return read_grid(list(split_rows(text, delimiter, reading)), reading)


def _lines(text: str) -> list[Row]:
    rows: list[Row] = []
    number, counted_to = 1, 0
    for line in islice(_LINE.finditer(text), ALL_ROWS.most + 1):
        step = text.count("\n", counted_to, line.start())
        number, counted_to = number + step, line.start()
        rows.append(Row(f"Row {number}", [line[0].rstrip()], after_gap=step > 1))
    return rows


def _find_delimiter(lines: list[Row], candidates: str) -> str | None:
    """What splits the header: "" if it is a single cell, None if there is no header."""
    best, best_rank = None, (0, 0)
    for delimiter in ("", *candidates):
        rows = [_split_line(line, delimiter) for line in lines]
        labels = find_labels(rows)
        if (index := labels[0] if labels else find_header(rows)) is not None:
            header = rows[index]
            # A lone "scenario" further down is more likely a card than the header.
            rank = (len(header.filled()) if index <= 3 or best is None else 0, -index)
            if best is None or rank > best_rank:
                best, best_rank = delimiter, rank
    return best


def _split_line(line: Row, delimiter: str) -> Row:
    """Each line is split alone, so that a stray quote in a title cannot hide the header."""
    text = without_entities(line.cells[0][:_SAMPLE].lstrip())
    if delimiter and not mark_lengths([text])[0]:
        with suppress(DeckError):
            return next(split_rows(text, delimiter, Reading()), line)
    return Row(line.place, [text.strip('"')]) if text.strip('" ') else line


def _single_column(text: str, lines: list[Row], has_header: bool) -> list[Row]:
    """The lines with the quoting of CSV taken off. None of them, if their quotes are not that."""
    if '"' not in text:
        return []
    try:
        return list(split_rows(text, "", Reading()))
    except DeckError:
        if has_header and any(
            line.cells[0].startswith('"') and line.cells[0].count('"') % 2 for line in lines
        ):
            raise
        return []


def _saved_as_csv(rows: list[Row]) -> bool:
    """A spreadsheet quotes every cell, or just those that need it. Other quotes are the writer's."""
    return (len(rows) > 1 and all(row.quoted for row in rows)) or all(
        bool(row.quoted) == bool(re.search(r'[,"\n]', row.cells[0])) for row in rows
    )


def _tabular(lines: list[Row]) -> list[Row]:
    """The lines that are rows of a table, if most are. They must not become cards whole."""
    rows = [row for row in lines[:200] if not RULE.fullmatch(row.cells[0])]
    texts = [without_entities(row.cells[0][:_SAMPLE].strip()) for row in rows]
    for row, text in zip(rows[:3], texts, strict=False):
        names = re.split(r"[\t,;|]", text)
        names = names if len(names) > 1 else text.split()
        if len(names) == 2 and all(map(is_label, names)) and list(map(kind_meant, names)) == list(KINDS):
            raise no_header(row.place)
    tabular = [
        row
        for row, text, mark in zip(rows, texts, mark_lengths(texts), strict=True)
        if not row.quoted and not kind_meant(text.partition(":")[0]) and _CELL_BORDER.search(text, mark)
    ]
    return tabular if len(tabular) > len(rows) / 2 or 1 < len(tabular) == len(rows) / 2 else []
