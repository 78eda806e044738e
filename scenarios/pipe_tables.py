"""Finds the Markdown tables among the lines of a text."""

import re
from collections.abc import Sequence
from dataclasses import replace

from scenarios.markup import without_markdown
from scenarios.reading import CELLS, FILLED_CELLS, Reading
from scenarios.rows import Row

_UNDER_HEADER = re.compile(r"(?=[^|]*+\|)(?=[^-]*+-)[-|:+\s]++")
_BORDER = re.compile(r"(?<!\\)\|")


def has_table(lines: Sequence[Row]) -> bool:
    texts = [line.cells[0].strip() for line in lines if "|" in line.cells[0]]
    return any(map(_UNDER_HEADER.fullmatch, texts)) or sum(text[0] == text[-1] == "|" for text in texts) > 1


def with_tables(lines: Sequence[Row], reading: Reading) -> list[Row | list[Row]]:
    """The lines, with each table's rows gathered in a list. A table of one column is only more lines."""
    parts: list[Row | list[Row]] = []
    table: list[Row] = []
    rules = [bool(_UNDER_HEADER.fullmatch(line.cells[0])) for line in lines]
    for line, is_rule, is_header in zip(lines, rules, [*rules[1:], False], strict=True):
        text = line.cells[0].strip()
        if is_rule:
            continue
        is_row = "|" in text and (text[0] == "|" or is_header or bool(table))
        if not is_row or (is_header and line.after_gap):
            parts, table = _with(parts, table), []
        if not is_row:
            parts.append(line)
        elif (row := _row(line, reading)).filled():
            table.append(row)
    return _with(parts, table)


def _row(line: Row, reading: Reading) -> Row:
    text = line.cells[0].strip().removeprefix("|").removesuffix("|")
    reading.count(CELLS, text.count("|") + 1)
    cells = [cell.strip() for cell in (_BORDER.split(text) if "\\" in text else text.split("|"))]
    reading.count(FILLED_CELLS, len(cells) - cells.count(""))
    return replace(line, cells=[cell and without_markdown(cell) for cell in cells], after_gap=False)


def _with(parts: list[Row | list[Row]], table: list[Row]) -> list[Row | list[Row]]:
    if any(len(row.cells) > 1 for row in table):
        parts.append(table)
    else:
        parts.extend(table)
    return parts
