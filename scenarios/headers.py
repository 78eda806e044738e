"""Finds the header of a table, its title, and the headers further down."""

from collections.abc import Sequence

from scenarios.entries import DeckError, Kind, kind_named
from scenarios.kinds import (
    KINDS,
    is_aside,
    is_label,
    is_sentence,
    kind_called,
    kind_held,
    kind_meant,
    kind_mentioned,
    means_text,
    reads_as_card,
)
from scenarios.reading import LISTS, Reading
from scenarios.rows import Row

HEADER_WITHIN = 20  # Rows that are not empty.
ADD_A_HEADER = 'Put "scenario" and "thing" in a row above their columns.'


def find_header(rows: Sequence[Row]) -> int | None:
    """Where the header is. One with both columns beats a title that only says "Things"."""
    top = rows[:HEADER_WITHIN]
    candidates = [index for index, row in enumerate(top) if _is_header(row)]
    if not candidates or len(top[candidates[0]].filled()) == 1:
        candidates += _header_in_other_words(top[: candidates[0] + 4] if candidates else top)
    if not candidates:
        return None
    first = candidates[0]
    if len(rows[first].filled()) == 1:
        return next((index for index in candidates if index <= 3 and len(rows[index].filled()) > 1), first)
    return first


def no_header(place: str) -> DeckError:
    return DeckError(f"{place} begins a table with no header that names its columns. {ADD_A_HEADER}")


def _is_header(row: Row) -> bool:
    names = row.texts()[:50]
    kinds = {kind_named(name) for name in names if kind_called(name)} - {None}
    if len(kinds) != 1:
        return bool(kinds)
    # A sentence can hold "things" between two commas.
    others = [name for name in names if not kind_called(name)]
    is_prose = any(name.startswith(" ") for name in names) and any(len(c.split()) > 2 for c in others)
    return all(is_label(name) or is_aside(name) for name in others) and not is_prose


def _header_in_other_words(rows: Sequence[Row]) -> list[int]:
    """Such as "card,item". It is above every card, as "chips" further down is a Thing."""
    for index, row in enumerate(rows):
        names = row.texts()[:50]
        if len(names) == 1:
            continue
        is_spaced = any(name.startswith(" ") for name in names)
        known = [name for name in names if kind_meant(name)]
        if is_spaced and not all(name in known or is_aside(name) for name in names):
            continue
        if (
            known
            and all(is_label(name) or is_aside(name) for name in names)
            and not any(map(is_sentence, names))
        ):
            return [index]
        if set(KINDS) <= set(map(kind_mentioned, names)) and not any(name.endswith(".") for name in names):
            return [index]
        if any(map(reads_as_card, names)):
            break
    return []


def without_known_header(rows: list[Row], hint: Kind | None) -> tuple[list[Row], Row, list[Row]]:
    """The title, the header and the body. A table with no header gets an empty one."""
    start = next((at for at, row in enumerate(rows) if len(row.filled()) > 1 or not is_label(row.first())), 0)
    if not rows:
        raise no_header("Row 1")
    if len(rows[start].filled()) == 1 and not reads_as_card(rows[start].first()) and rows[start + 1 :]:
        start += 1
    first, below = rows[start], rows[start + 1 :]
    names = first.texts()
    over_cards = any(
        kind_held(row.cell(at) for row in below[:40]) == "scenario" for at in first.filled()[:10]
    )
    is_known = any(means_text(name) for name in names) or all(map(is_aside, names))
    if below and all(map(is_label, names)) and (is_known or (over_cards and hint != "thing")):
        return rows[:start], first, below
    return rows[:start], Row(first.place, [""] * len(first.cells)), rows[start:]


def check_title(title: Sequence[Row], header: Row) -> None:
    """Rows above the header are dropped, so they must not be cards."""
    columns = {kind_meant(header.cells[position]): position for position in header.filled()[:50]}
    if "scenario" in columns and "thing" in columns:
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


def split_at_headers(header: Row, rows: list[Row], reading: Reading) -> list[tuple[Row, list[Row]]]:
    """A repeated header or a new section, as opposed to a Thing that is called "thing"."""
    tables: list[tuple[Row, list[Row]]] = [(header, [])]
    names = names_in(header)
    for row in rows:
        if len(row.filled()) == len(names) and names_in(row) == names and row.filled() == header.filled():
            continue
        called = [kind_called(name) for name in row.texts()[:4] if _may_be_header(name)]
        is_alone = len(row.filled()) == 1
        if is_alone and any(called) and called[0] == kind_meant(header.cell(row.filled()[0])):
            reading.note(f"{row.described()} was taken for a heading.")
        elif set(KINDS) <= set(called) or (is_alone and any(called)):
            if is_alone and not kind_named(row.first()):
                reading.note(f"{row.described()} was taken for a heading.")
            header, names = row, names_in(row)
            reading.count(LISTS, len(names))
            tables.append((header, []))
        else:
            tables[-1][1].append(row)
    return tables


def _may_be_header(cell: str) -> bool:
    """Under a header, "Thing 1" and "the thing" are Things."""
    cell = cell.rstrip().lower()
    if "things" in cell or "narios" in cell:
        return True
    return ("thing" in cell or "nario" in cell) and bool(kind_named(cell))


def names_in(row: Row) -> list[str]:
    return [text.strip().casefold().rstrip("s:") for text in row.texts()]
