"""Decides which sheets of a workbook hold the deck: by their headers, their titles or their content."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from scenarios.entries import MAX_ROWS, DeckError, Entry, Kind, excerpt, too_many_rows, visible
from scenarios.grid import is_one_column, read_grid
from scenarios.headers import ADD_A_HEADER, HEADER_WITHIN, find_header
from scenarios.kinds import (
    KINDS,
    PLURAL,
    is_aside,
    is_notes,
    kind_called,
    kind_held,
    kind_meant,
    kind_mentioned,
)
from scenarios.labelled import find_labels
from scenarios.reading import ALL_ROWS, CELLS, CHARACTERS, FILLED_CELLS, LISTS, Reading
from scenarios.rows import Row

UNCALCULATED = "#UNCALCULATED!"


@dataclass(eq=False)
class Sheet:
    title: str
    is_hidden: bool = False
    rows: list[Row] = field(default_factory=list)
    _last_number: int = 0

    def __post_init__(self) -> None:
        self.title = self.title[:200]
        self.name = excerpt(self.title)

    def add(self, number: int, texts: dict[int, str], reading: Reading) -> None:
        """Adds a row, from its cells' positions and texts."""
        if not texts:
            return
        reading.count(ALL_ROWS)
        reading.count(CELLS, max(texts) + 1)
        reading.count(FILLED_CELLS, len(texts))
        reading.count(CHARACTERS, sum(map(len, texts.values())))
        reading.count_markup("".join(texts.values()))
        cells = [""] * (max(texts) + 1)
        for position, text in texts.items():
            cells[position] = text if text.isprintable() else visible(text)
        row = Row(f"Row {number} of sheet {self.name}", cells, after_gap=number > self._last_number + 1)
        if row.filled():
            self._last_number = number
            self.rows.append(row)
        if len(self.rows) > MAX_ROWS + HEADER_WITHIN:
            raise too_many_rows(row.place)


def read_sheets(sheets: Sequence[Sheet], reading: Reading) -> Iterator[Entry]:
    filled = _shown_and_filled(sheets, reading)
    # Notes may explain the columns, and so look like a header.
    decks = [sheet for sheet in filled if not is_notes(sheet.title)] or filled
    named = [sheet for sheet in decks if _is_named(sheet)]
    entries = [entry for sheet in named for entry in read_grid(sheet.rows, reading, _hint(sheet))]
    found = {entry.kind for entry in entries}
    others = [sheet for sheet in decks if sheet not in named and not (named and is_aside(sheet.title))]
    guessed = _by_content(others, found)
    if filled and not named and not guessed:
        raise DeckError(f"No sheet has a header that names its columns. {ADD_A_HEADER}")
    yield from entries
    for sheet, kind in guessed.items():
        reading.note(f"Sheet {sheet.name} has no header, and was taken for {PLURAL[kind]}.")
        yield from read_grid(sheet.rows, reading, kind)
    _note_skipped(filled, {*named, *guessed}, reading)


def _shown_and_filled(sheets: Sequence[Sheet], reading: Reading) -> list[Sheet]:
    for sheet in sheets:
        if sheet.is_hidden:
            reading.note(f"Sheet {sheet.name} is hidden, and was skipped.")
    filled = [sheet for sheet in sheets if sheet.rows and not sheet.is_hidden]
    reading.count(LISTS, sum(len(row.filled()) for sheet in filled for row in sheet.rows[:1]))
    return filled


def _note_skipped(sheets: Sequence[Sheet], read: set[Sheet], reading: Reading) -> None:
    for sheet in sheets:
        if sheet not in read:
            reading.note(f"Sheet {sheet.name} was skipped. It begins with {excerpt(sheet.rows[0].first())}.")


def _is_named(sheet: Sheet) -> bool:
    rows = sheet.rows
    if _hint(sheet) or kind_meant(rows[0].first()):
        return True
    # Below a title, only a capital tells the heading "Cards" from the Thing "cards".
    below_title = [row.first() for row in rows[1:4] if len(row.filled()) == 1]
    if any(kind_called(text) or (kind_meant(text) and text[0].isupper()) for text in below_title):
        return True
    return find_header(rows) is not None or find_labels(rows) is not None


def _hint(sheet: Sheet) -> Kind | None:
    """The kind that its title names. "Things" is sure, but a sheet of "Items" may hold sentences."""
    kind = None if is_aside(sheet.title) else kind_mentioned(sheet.title)
    if kind == "thing" and not kind_called(sheet.title) and _held(sheet) == {"scenario"}:
        return "scenario"
    return kind


def _held(sheet: Sheet) -> set[Kind]:
    top = sheet.rows[:HEADER_WITHIN]
    positions = sorted({position for row in top for position in row.filled()})[:10]
    held = {kind_held(row.cell(position) for row in top) for position in positions}
    return {kind for kind in KINDS if kind in held}


def _by_content(sheets: Sequence[Sheet], found: set[Kind]) -> dict[Sheet, Kind]:
    """Unnamed sheets give what the deck lacks. Short phrases are Things only where there are scenarios."""
    held = [(sheet, _held(sheet)) for sheet in sheets]
    cards = [sheet for sheet, kinds in held if "scenario" in kinds and not kinds <= found - {"thing"}]
    things = [sheet for sheet, kinds in held if kinds == {"thing"} and is_one_column(sheet.rows)]
    if "thing" in found or not (cards or found):
        things = []
    return {sheet: "scenario" if sheet in cards else "thing" for sheet in cards + things}
