"""The lines of a list, with how each was set out: bulleted, bold, a heading, or after a gap."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from scenarios.entries import MAX_ROWS, excerpt, too_many_rows
from scenarios.kinds import ends_sentence, is_sentence, kind_meant, reads_as_card
from scenarios.markup import mark_lengths, plain, without_markdown
from scenarios.reading import Reading
from scenarios.rows import Row

RULE = re.compile(r"[-=_*~#,;|:—–─━═•\s]++")
_MOST_HEADINGS = 2_000
_HEADING = re.compile(r"#{1,6}+\s|##|//\s|<h[1-6][ >]|([-=~])\1.*\1\1$")
_BOLD = re.compile(r"(?:\*\*[^*]++\*\*|__[^_]++__|<b>[^<]++</b>|<strong>[^<]++</strong>|\[[^\[\]]++\]):?")
_MARKDOWN = re.compile(r"#{1,6} |.{0,20}\*\*\w")
_BOLD_NUMBER = re.compile(r"\*\*(\d{1,5}[.)])(\*\*)? ")
_NUMBERED_HEADING = re.compile(r"#{1,6} (?=\d{1,5}[.)] )")
_QUOTED = re.compile(r'"[^"]++"')
_ITEM = re.compile(r"(?:<[ou]l>)?<li[ >]", re.IGNORECASE)


@dataclass(slots=True)
class Line:
    place: str
    text: str  # With no marks or markup.
    after_gap: bool = False
    is_item: bool = False  # It had a bullet, a checkbox or a number.
    is_heading: bool = False  # It was marked as one.
    is_bold: bool = False
    is_indented: bool = False
    is_cell: bool = False  # It was quoted, so its commas are its own.
    table: Sequence[Row] = ()  # A table among the lines counts as one item.

    def described(self) -> str:
        return f"{self.place}, {excerpt(self.text)},"


def lines_of(parts: Sequence[Row | list[Row]], reading: Reading) -> list[Line]:
    """Each part is a row of one cell, or a table."""
    parts = [piece for part in parts for piece in _one_card_each(part)]
    written = [_number_first(part.first().strip()) if isinstance(part, Row) else "" for part in parts]
    rows = [part for part in parts if isinstance(part, Row) and not RULE.fullmatch(part.first())]
    if len(rows) > MAX_ROWS + _MOST_HEADINGS:
        raise too_many_rows(rows[MAX_ROWS].place)
    marks = _believed(mark_lengths(written), written)
    is_markdown = any(map(_MARKDOWN.match, written[:200])) or sum(map(bool, marks)) > 1
    lines = _gather(zip(parts, written, marks, strict=True), is_markdown, reading)
    for is_item, run in groupby(lines, lambda line: line.is_item):
        if is_item:
            _unquote(list(run))
    return lines


def _gather(
    parts: Iterable[tuple[Row | list[Row], str, int]], is_markdown: bool, reading: Reading
) -> list[Line]:
    """Each part comes with its text and the length of its mark. Rules and wrapped rows make no line."""
    lines: list[Line] = []
    after_rule = False
    for part, text, mark in parts:
        if not isinstance(part, Row):
            lines.append(Line(part[0].place, "", is_item=True, table=part))
        elif RULE.fullmatch(text):
            if lines and text.startswith("===") and not part.after_gap and not reads_as_card(lines[-1].text):
                lines[-1].is_heading = not lines[-1].table
            after_rule = True
        elif (line := _line(part, text, mark, is_markdown)).text:
            line.after_gap, after_rule = line.after_gap or after_rule, False
            if line.text.startswith("~~") and "~~" in line.text[2:]:
                reading.note(f"{line.described()} is crossed out, and was skipped.")
            elif lines and _continues(lines[-1], line):
                lines[-1].text += f" {line.text}"
                reading.note(f"{line.described()} was joined to the row above.")
            else:
                lines.append(line)
    return lines


def _one_card_each(part: Row | list[Row]) -> list[Row | list[Row]]:
    """A numbered list that lost its line breaks."""
    if not isinstance(part, Row) or not part.first().startswith(("1. ", "1) ")):
        return [part]
    cards = re.split(r"(?<=[.!?]) (?=\d{1,3}[.)] )", part.first(), maxsplit=200)
    in_order = all(card.startswith((f"{n}. ", f"{n}) ")) for n, card in enumerate(cards, 1))
    return [replace(part, cells=[card]) for card in cards] if in_order and len(cards) > 1 else [part]


def _number_first(text: str) -> str:
    """Moves an item's number out of its bold type, or out of a heading that is a whole card."""
    if match := _BOLD_NUMBER.match(text):
        return f"{match[1]} {'' if match[2] else '**'}{text[match.end() :]}"
    match = _NUMBERED_HEADING.match(text)
    return text[match.end() :] if match and is_sentence(text) else text


def _believed(marks: list[int], written: Sequence[str]) -> list[int]:
    """One dash among plain cards begins a line of speech."""
    marked = [index for index, mark in enumerate(marks) if mark]
    if len(marked) == 1 and marked[0] and reads_as_card(written[marked[0] - 1]):
        if written[marked[0]][0] in "-–—>*+":
            return [0] * len(marks)
    return marks


def _line(row: Row, written: str, mark: int, is_markdown: bool) -> Line:
    text = written[mark:]
    is_heading = not mark and bool(_HEADING.match(text))
    is_bold = bool(_BOLD.fullmatch(text))
    text = plain(text.strip("#/-=~ ") if is_heading else text, row.place)
    return Line(
        row.place,
        without_markdown(text) if is_markdown else text,
        row.after_gap,
        is_item=bool(mark or _ITEM.match(written)),
        is_heading=is_heading,
        is_bold=is_bold,
        is_indented=row.first()[0].isspace(),
        is_cell=bool(row.quoted),
    )


def _continues(above: Line, line: Line) -> bool:
    """Whether this is the rest of a card that was wrapped."""
    if line.after_gap or line.is_item or line.is_heading or line.is_cell or above.is_bold or above.is_heading:
        return False
    if above.table or len(above.text) > 1_000 or kind_meant(line.text.partition(":")[0]):
        return False
    if above.is_item and line.is_indented and not above.is_indented:
        return not kind_meant(above.text)
    is_cut = len(above.text) > 45 and above.text[0].isupper() and not ends_sentence(above.text)
    return is_cut and line.text[0].islower() and (ends_sentence(line.text) or len(line.text) > 45)


def _unquote(items: list[Line]) -> None:
    if len(items) > 1 and all(_QUOTED.fullmatch(line.text) for line in items):
        for line in items:
            line.text = line.text[1:-1]
