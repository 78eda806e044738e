"""Reads a list of one card or Thing a line, in sections under any headings."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from scenarios.entries import MAX_ROWS, DeckError, Entry, Kind, excerpt, too_many_rows
from scenarios.headings import is_heading
from scenarios.kinds import (
    is_label,
    is_notes,
    is_sentence,
    kind_called,
    kind_held,
    kind_meant,
    kind_mentioned,
    means_text,
    reads_as_card,
)
from scenarios.labelled import read_wide
from scenarios.lines import Line, lines_of
from scenarios.reading import ALL_ROWS, LISTS, Reading
from scenarios.rows import Row

_PLAIN_HEADER = re.compile(r"\W*(?:scenario|thing|card|item|prompt|object)\(?s?\)?\W*", re.IGNORECASE)
_LABELLED = re.compile(r"([^:]{4,30}+): (.+)")
_BETWEEN_THINGS = re.compile(r"[,;](?!\d{3})(?: and )?")
_MOST_ASIDES = 3  # Any more plain lines in a row are cards, whatever list they are next to.


@dataclass(slots=True)
class _Section:
    heading: Line | None
    named: Kind | None  # The kind that its heading, or the one above that, speaks of.
    lines: list[Line] = field(default_factory=list)

    def held(self) -> Kind | None:
        return kind_held(line.text for line in self.lines)


def read_list(
    parts: Sequence[Row | list[Row]], reading: Reading, hint: Kind | None = None
) -> Iterator[Entry]:
    """Each part is a row of one cell, or a table. `hint` is the kind that a sheet's title names."""
    sections = _sections(lines_of(parts, reading), hint, reading)
    _drop_title(sections, reading)
    for section in sections:
        section.lines = _without_asides(section.lines, reading)
    sections = [part for section in sections if section.lines for part in _split_at_turn(section, reading)]
    lines = [line for section in sections for line in section.lines]
    if len(lines) > MAX_ROWS:
        raise too_many_rows(lines[MAX_ROWS].place)
    has_cards = any(section.held() == "scenario" for section in sections)
    kind: Kind = "scenario"
    for section in sections:
        if section.heading and is_notes(section.heading.text) and len(sections) > 1:
            for line in section.lines:
                reading.note(f"{line.described()} was skipped as a note.")
            continue
        kind = _kind(section, kind, has_cards, reading)
        yield from _entries(section, kind, reading)
    if len(sections) == 1 and not sections[0].named and kind == "scenario":
        _note_doubts(sections[0].lines, reading)


def _sections(lines: list[Line], hint: Kind | None, reading: Reading) -> list[_Section]:
    sections = [_Section(None, hint)]
    under = hint
    for index, line in enumerate(lines):
        last = sections[-1]
        if not last.lines and means_text(line.text) and (last.named or not index) and lines[index + 1 :]:
            reading.note(f"{line.described()} was taken for a header.")
        elif is_heading(lines, index, under):
            named = kind_mentioned(line.text)
            under = named or under
            is_subheading = not last.lines and (not last.heading or kind_meant(last.heading.text))
            sections.append(_Section(line, named or (last.named if is_subheading else None)))
            if not _PLAIN_HEADER.fullmatch(line.text):
                reading.note(
                    f"{line.described()} was taken for a {'heading' if index or named else 'title'}."
                )
        else:
            last.lines.append(line)
    return sections


def _drop_title(sections: list[_Section], reading: Reading) -> None:
    """A few lines at the top introduce the deck, unless they are its first cards."""
    has_title = len(sections) > 1 and not sections[0].lines
    top, below = sections[has_title], sections[has_title + 1 : 50]
    if below and not _is_plainly_a_list(top) and _introduces(top, below):
        for line in top.lines:
            reading.note(f"{line.described()} was taken for a title.")
        top.lines = []


def _is_plainly_a_list(section: _Section) -> bool:
    is_named = kind_meant(section.heading.text) if section.heading else section.named
    lines = section.lines
    return bool(is_named) or len(lines) > 4 or any(line.is_item or _labelled(line) for line in lines)


def _introduces(top: _Section, below: list[_Section]) -> bool:
    headings = [section.heading.text for section in below if section.heading]
    cards = sum(reads_as_card(line.text) for line in top.lines)
    begin_below = any(_PLAIN_HEADER.fullmatch(text) and kind_meant(text) == "scenario" for text in headings)
    if not begin_below and not top.named:
        begin_below = cards < 2 and any(each.held() == "scenario" and each.lines[0].is_item for each in below)
    is_lone_title = len(top.lines) == 1 and not cards and not top.heading and bool(kind_meant(headings[0]))
    return is_lone_title or (
        begin_below and cards < 3 and top.named != "thing" and not _are_surely_things(top.lines)
    )


def _without_asides(lines: list[Line], reading: Reading) -> list[Line]:
    """The few plain lines before and after a bulleted list or a table speak about it."""
    items = [index for index, line in enumerate(lines) if line.is_item]
    if not items or len(items) < (items[-1] - items[0] + 1) * 0.6:
        return lines
    before, kept, after = lines[: items[0]], lines[items[0] : items[-1] + 1], lines[items[-1] + 1 :]
    if len(before) > _MOST_ASIDES or any(map(_labelled, before)) or _are_cards_over_things(before, kept[0]):
        before, kept = [], before + kept
    if after and (
        len(after) > _MOST_ASIDES or any(map(_labelled, after)) or not _is_sign_off(after[0], kept[-1])
    ):
        after, kept = [], kept + after
    for line in before:
        reading.note(f"{line.described()} was taken for a title.")
    for line in after:
        reading.note(f"{line.described()} is not in the list above it, and was skipped.")
    return kept


def _are_cards_over_things(lines: Sequence[Line], item: Line) -> bool:
    cells = [text for row in item.table[:5] for text in row.texts()[:10]]
    has_cards = any(reads_as_card(text) or kind_meant(text) == "scenario" for text in cells)
    return bool(cells) and not has_cards and all(_is_surely_card(line.text) for line in lines)


def _is_sign_off(line: Line, last_item: Line) -> bool:
    """A line straight below a list, and like its items, only lacks its bullet."""
    return (
        line.after_gap or bool(last_item.table) or reads_as_card(line.text) != reads_as_card(last_item.text)
    )


def _split_at_turn(section: _Section, reading: Reading) -> list[_Section]:
    """Where cards give way to Things, or Things to cards, with no heading that says so."""
    lines = section.lines
    if section.named == "thing":
        turn = len(lines)
        while turn and _is_surely_card(lines[turn - 1].text) and not _labelled(lines[turn - 1]):
            turn -= 1
        if 0 < turn < len(lines) and kind_held(line.text for line in lines[:turn]) == "thing":
            raise DeckError(
                f"{lines[turn].described()} looks like a scenario, but is in a list of Things. "
                'Put a line that says "Scenarios" above it, or delete it.'
            )
        return [section]
    for turn in [index for index, line in enumerate(lines[:-1]) if index and line.after_gap][-1:]:
        parts = [_Section(section.heading, section.named, lines[:turn]), _Section(None, None, lines[turn:])]
        for cards, things in (parts, parts[::-1]):
            if cards.held() == "scenario" and not things.named and _are_surely_things(things.lines):
                things.named = "thing"
                reading.note(f"{things.lines[0].described()} was taken for the first of a list of Things.")
                return parts
    return [section]


def _is_surely_card(text: str) -> bool:
    return is_sentence(text) and text.endswith(".") and len(text.split()) > 3 and text[-4:-1].islower()


def _are_surely_things(lines: Sequence[Line]) -> bool:
    is_short = len(lines) > 1 and all(is_label(line.text) and not line.table for line in lines)
    return is_short and sum(line.text[0].islower() for line in lines) > len(lines) / 2


def _kind(section: _Section, last: Kind, has_cards: bool, reading: Reading) -> Kind:
    heading = section.heading
    if not heading:
        return section.named or "scenario"
    if called := kind_called(heading.text):
        return called
    held = section.held()
    if held == "scenario" or (section.named and kind_meant(heading.text)):
        return "scenario" if held == "scenario" else section.named or last
    if section.named:
        return section.named
    if held == "thing" and (has_cards or last == "thing" or _are_surely_things(section.lines)):
        reading.note(f"The list under {excerpt(heading.text)} was taken for Things.")
        return "thing"
    return last if held is None and not section.lines[0].table else "scenario"


def _entries(section: _Section, kind: Kind, reading: Reading) -> Iterator[Entry]:
    is_run_on = kind == "thing" and all(line.text.count(",") > 1 for line in section.lines)
    parent = ""
    for line in section.lines:
        parent = parent if line.is_indented else line.text
        if line.table:
            reading.count(LISTS)
            yield from read_wide(line.table, reading, section.named)
        elif labelled := _labelled(line):
            named, text, is_plural = labelled
            is_several = named == "thing" and is_plural
            yield from _things(text, line, reading) if is_several else [Entry(named, text, line.place)]
        elif is_run_on and not line.is_cell and not line.is_item:
            reading.note(f"{line.described()} was split at its commas.")
            yield from _things(line.text, line, reading)
        elif line.is_item and line.is_indented and is_label(line.text) and is_sentence(parent):
            reading.note("Short items that are indented under a scenario were taken for Things.")
            yield Entry("thing", line.text, line.place)
        else:
            yield Entry(kind, line.text, line.place)


def _labelled(line: Line) -> tuple[Kind, str, bool] | None:
    """A line that names its own kind: "Scenario 3: ...", "Things: fez, kazoo"."""
    match = _LABELLED.match(line.text) if ": " in line.text else None
    if not match or not (kind := kind_meant(match[1])):
        return None
    if (
        not kind_called(match[1])
        and not match[1][-1].isdigit()
        and (kind == "scenario" or is_sentence(match[2]))
    ):
        return None  # "Problem: the floor is lava." is a whole card.
    return (
        kind,
        match[2],
        not match[1].casefold().rstrip("0123456789 #").endswith(("thing", "item", "object")),
    )


def _things(text: str, line: Line, reading: Reading) -> list[Entry]:
    reading.count(ALL_ROWS, text.count(",") + text.count(";"))
    return [Entry("thing", thing, line.place) for thing in _BETWEEN_THINGS.split(text.removesuffix("."))]


def _note_doubts(lines: Sequence[Line], reading: Reading) -> None:
    """With no heading every line is a card, even one that looks like something else."""
    first = lines[0]
    if _are_surely_things(lines):
        reading.note('Every line was taken for a scenario. If they are Things, put "Things" above them.')
    elif len(lines) > 2 and is_label(first.text) and not first.is_item and not reads_as_card(first.text):
        if all(is_sentence(line.text) for line in lines[1:10]):
            reading.note(f"{first.described()} was kept as a scenario. If it is a title, delete it.")
