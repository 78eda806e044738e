"""Reads tables whose names run down a column: "thing,fez" on each row, or "Things,fez,kazoo"."""

from collections.abc import Iterator, Sequence
from unicodedata import normalize

from scenarios.columns import Column, choose_kinds, has_words
from scenarios.entries import MAX_ROWS, DeckError, Entry, Kind, kind_resembled, too_many_rows
from scenarios.headers import HEADER_WITHIN, no_header
from scenarios.kinds import (
    KINDS,
    ends_sentence,
    is_aside,
    is_label,
    kind_called,
    kind_held,
    kind_meant,
    means_text,
    reads_as_card,
)
from scenarios.reading import LISTS, Reading
from scenarios.rows import Row, column_place
from scenarios.table import read_table, split_by_delimiter

_WITHIN = 10  # Columns.


def read_wide(rows: Sequence[Row], reading: Reading, hint: Kind | None = None) -> Iterator[Entry]:
    """A table of several columns, whichever way its names run."""
    labels = find_labels(rows)
    return _read_labelled(rows, *labels, reading) if labels else read_table(rows, reading, hint)


def find_labels(rows: Sequence[Row]) -> tuple[int, int] | None:
    """The row where the names of kinds begin, and their column."""
    wide = [(index, row) for index, row in enumerate(rows[:HEADER_WITHIN]) if len(row.filled()) > 1]
    if not wide or any(set(KINDS) <= set(map(kind_called, row.texts()[:_WITHIN])) for _, row in wide[:3]):
        return None
    for position in sorted({at for _, row in wide[:3] for at in row.filled()})[:_WITHIN]:
        named = [index for index, row in wide if kind_meant(row.cell(position))]
        if named and named[0] <= wide[:3][-1][0]:
            above = [row for index, row in wide if index < named[0]]
            below = [row for index, row in wide if index >= named[0]]
            if _are_labels(below, position, above):
                return named[0], position
    return _types_in_other_words(rows, *wide[0])


def _read_labelled(rows: Sequence[Row], start: int, position: int, reading: Reading) -> Iterator[Entry]:
    header, body = _header_and_body(rows, start, position, reading)
    groups = _by_label(header, body, position, reading)
    columns = [Column(name, [text for text, _ in group], _places(group)) for name, group in groups.items()]
    for kind, group in zip(_kinds(columns, reading), groups.values(), strict=True):
        yield from (Entry(kind, text, place) for text, place in group if kind)


def _header_and_body(
    rows: Sequence[Row], start: int, position: int, reading: Reading
) -> tuple[Row | None, list[Row]]:
    above, body = list(rows[:start]), rows[start:]
    header = above.pop() if above and len(above[-1].filled()) > 1 else None
    if header and not _is_header(header, position):
        header, body = None, rows[start - 1 :]
    if header and not all(map(_is_known, header.texts())):
        reading.note(f"{header.described()} was taken for a header.")
    for row in above:
        reading.note(f"{row.described()} was taken for a title.")
    if len(body) > MAX_ROWS:
        raise too_many_rows(body[MAX_ROWS].place)
    return header, [row for row in body if not header or row.cells != header.cells]


def _by_label(
    header: Row | None, body: Sequence[Row], position: int, reading: Reading
) -> dict[str, list[tuple[str, str]]]:
    """Each label's texts, with their places."""
    wanted = _text_column(header, body, position, reading)
    groups: dict[str, list[tuple[str, str]]] = {}
    names: dict[str, str] = {}
    label = ""
    for row in body:
        label = row.cell(position).strip() or label  # A merged cell names the rows below it too.
        if row.filled() == [position] and not kind_meant(label):
            reading.note(f"{row.described()} was skipped.")
        _check_shape(row, header, position)
        texts = [row.cells[at] for at in row.filled() if at != position and wanted in (None, at)]
        if label not in names:
            reading.count(LISTS)
            names[label] = _kind_labelled(label) or label
        groups.setdefault(names[label], []).extend((text, row.place) for text in texts)
    return {name: group for name, group in groups.items() if group}


def _kind_labelled(label: str) -> Kind | None:
    """Among labels, one that is misspelt can only be meant as its kind."""
    word = normalize("NFKC", label[:80]).rstrip(".")
    return kind_meant(word) or (kind_resembled(word) if word.isalpha() else None)


def _is_header(row: Row, labels: int) -> bool:
    """As opposed to a first row whose label is not known."""
    names = row.texts()
    return all(map(is_label, names)) and (any(map(_is_known, names)) or not has_words([row.cell(labels)]))


def _is_known(name: str) -> bool:
    return bool(kind_meant(name)) or means_text(name) or is_aside(name)


def _are_labels(rows: Sequence[Row], position: int, above: Sequence[Row]) -> bool:
    labels = [label for row in rows if (label := row.cell(position).strip())]
    named = [label for label in labels if kind_meant(label)]
    if len(set(map(kind_meant, named))) == 2:
        return len(named) > sum(not is_aside(label) for label in labels) / 2
    if any(map(_names_a_kind, above)):
        return False  # That is a header, and "chips" below it is a Thing.
    beside = [rows[0].cells[at] for at in rows[0].filled()[:50] if at != position]
    is_prose = len(rows) == 1 and beside[0].startswith(" ")
    if len(named) == 1 and (position != rows[0].filled()[0] or is_prose):
        return False
    if not above and all(map(_is_kind_or_aside, beside)):
        return False
    if all(map(is_label, labels)) and _are_mostly_cards(beside, len(rows)):
        return True
    return all(map(_is_kind_or_aside, labels))


def _names_a_kind(row: Row) -> bool:
    return any(map(kind_called, row.texts()[:_WITHIN]))


def _is_kind_or_aside(name: str) -> bool:
    return bool(kind_meant(name)) or is_aside(name)


def _are_mostly_cards(beside: Sequence[str], height: int) -> bool:
    """Beside a header's first name are more names, not cards."""
    is_wide = len(beside) >= height and len(beside) > 1 and not any(map(is_aside, beside))
    cards = [text for text in beside if reads_as_card(text) or (is_wide and " " in text.strip())]
    return len(cards) > len(beside) / 2


def _types_in_other_words(rows: Sequence[Row], index: int, header: Row) -> tuple[int, int] | None:
    """A header of "type,text", with types such as S and T."""
    names = [name.strip().casefold() for name in header.cells[:_WITHIN]]
    if any(map(kind_meant, names)) or not any(map(means_text, names)) or not rows[index + 1 :]:
        return None
    return next(((index + 1, at) for at, name in enumerate(names) if name in ("type", "kind")), None)


def _text_column(header: Row | None, body: Sequence[Row], labels: int, reading: Reading) -> int | None:
    """Where each row's one text is. None if every cell beside a label is one."""
    cells: dict[int, list[str]] = {}
    for row in body:
        for position in row.filled():
            if position != labels:
                cells.setdefault(position, []).append(row.cells[position])
    names = {position: header.cell(position).strip() if header else "" for position in cells}
    worded = [position for position in sorted(cells) if has_words(cells[position])]
    named = [
        at for at in worded if (means_text(names[at]) or kind_meant(names[at])) and names[at][-1].isalpha()
    ]
    if len(worded) != 1 and not named:
        singular = [row for row in body if row.cell(labels).strip().casefold() in KINDS]
        if len(singular) > len(KINDS):
            raise no_header(singular[0].place)
        return None
    wanted = max(named or worded, key=lambda at: (names[at].casefold() == "text", len(cells[at])))
    for position in sorted(cells.keys() - {wanted}):
        column = Column(names[position], cells[position], column_place(position, body[0]))
        reading.note(column.skipped())
    return wanted


def _kinds(columns: Sequence[Column], reading: Reading) -> list[Kind | None]:
    """Where no type is known, as with "funny" and "scary", all the sentences are scenarios."""
    if not any(column.name in KINDS for column in columns):
        cards = [kind_held(column.texts) == "scenario" for column in columns[:100]]
        if not any(cards):
            raise DeckError('No row has a known type. Make each one "scenario" or "thing".')
        columns = [
            column._replace(name="scenario") if index < len(cards) and cards[index] else column
            for index, column in enumerate(columns)
        ]
    return choose_kinds(columns, reading)


def _places(group: Sequence[tuple[str, str]]) -> str:
    first, last = group[0][1], group[-1][1]
    return first if first == last else f"Each row like {first[0].lower()}{first[1:]}"


def _check_shape(row: Row, header: Row | None, labels: int) -> None:
    if not row.delimiter:
        return
    if header and row.filled()[-1] >= len(header.cells):
        raise split_by_delimiter(row, "more cells than the header")
    if row.cell(1).startswith(" ") and labels == 0:
        return  # Every cell begins with a space here, so it says nothing.
    for at in row.filled()[1:]:
        is_spaced = row.cells[at].startswith(" ") and at not in row.quoted
        if is_spaced and labels not in (at, at - 1) and not ends_sentence(row.cells[at - 1]):
            raise split_by_delimiter(row, "a split sentence")
