"""Decides which of several lists hold the scenarios and the Things: columns, rows or JSON keys."""

from collections.abc import Sequence
from typing import NamedTuple

from scenarios.entries import Kind, excerpt
from scenarios.kinds import KINDS, PLURAL, is_aside, kind_called, kind_held, kind_mentioned, means_text
from scenarios.reading import LISTS, Reading

KEY = "The key"  # The place of a list in JSON.


class Column(NamedTuple):
    name: str
    texts: Sequence[str]  # None of them is empty.
    place: str  # As a note names it: "Column B".

    def described(self) -> str:
        if self.place == KEY:
            return f"{KEY} {excerpt(self.name)}"
        return f"{self.place}, {excerpt(self.name)}," if self.name.strip() else self.place

    def skipped(self) -> str:
        return f"{self.described()} was skipped. It begins with {excerpt(self.texts[0])}."


def choose_kinds(columns: Sequence[Column], reading: Reading, hint: Kind | None = None) -> list[Kind | None]:
    """Names come first, and content finds what they leave missing. `hint` is what a title says is here."""
    reading.count(LISTS, len(columns))
    held = [kind_held(column.texts) for column in columns]
    kinds = _by_name(columns, held)
    for kind in KINDS if hint != "thing" else KINDS[1:]:
        if kind not in kinds:
            for index in _by_content(columns, held, kinds, kind, hint):
                kinds[index] = kind
                reading.note(f"{columns[index].described()} was taken for {PLURAL[kind]}.")
    for column, chosen in zip(columns, kinds, strict=True):
        if column.texts and not chosen:
            reading.note(column.skipped())
        elif not chosen and column.name.strip() and not is_aside(column.name):
            reading.note(f"{column.described()} has no text, and was skipped.")
    return kinds


def has_words(texts: Sequence[str]) -> bool:
    return any(character.isalpha() for text in texts[:20] for character in text[:50])


def _by_name(columns: Sequence[Column], held: Sequence[Kind | None]) -> list[Kind | None]:
    kinds = [kind_called(column.name) for column in columns]
    if any(kind is None and each == "scenario" for kind, each in zip(kinds, held, strict=True)):
        kinds = [None if _is_numbering(column) else kind for column, kind in zip(columns, kinds, strict=True)]
    for kind in KINDS:
        if kind not in kinds:
            for index, column in enumerate(columns):
                if not kinds[index] and _is_other_name(column, held[index], kind):
                    kinds[index] = kind
    return kinds


def _is_numbering(column: Column) -> bool:
    """A column "Scenario" of 1, 2, 3, beside one that has the scenarios."""
    numbers = [text.strip() for text in column.texts[:2]]
    return numbers in (["1"], ["1", "2"]) and kind_called(column.name) == "scenario"


def _is_other_name(column: Column, held: Kind | None, kind: Kind) -> bool:
    if kind_mentioned(column.name) != kind or (column.texts and not has_words(column.texts)):
        return False
    return held == kind if is_aside(column.name) else held != "scenario" or kind == "scenario"


def _by_content(
    columns: Sequence[Column],
    held: Sequence[Kind | None],
    kinds: Sequence[Kind | None],
    kind: Kind,
    hint: Kind | None,
) -> list[int]:
    free = [index for index, column in enumerate(columns) if not kinds[index] and _is_varied(column.texts)]
    fitting = [index for index in free if held[index] == kind]
    likely = [index for index in fitting if not is_aside(columns[index].name)]
    is_unnamed = not any(column.name.strip() for column in columns)
    if kind == "thing":
        if hint == "thing":
            return likely if is_unnamed else _texts_first(columns, fitting)[:1]
        return likely if _stand_beside_scenarios(likely, held, kinds, is_unnamed) else []
    if likely:
        return likely if is_unnamed else likely[:1]
    if "thing" not in kinds:
        return _texts_first(columns, fitting or (free if hint else []))[:1]
    return _leading_column(columns, [index for index in free if index < kinds.index("thing")], fitting)


def _stand_beside_scenarios(
    things: Sequence[int], held: Sequence[Kind | None], kinds: Sequence[Kind | None], is_unnamed: bool
) -> bool:
    is_grid = is_unnamed and len(things) == 3  # A scenario, and its three Things.
    is_untold = "scenario" not in kinds or (is_unnamed and "scenario" not in held)
    return not is_untold and (len(things) == 1 or is_grid)


def _leading_column(columns: Sequence[Column], leading: Sequence[int], fitting: Sequence[int]) -> list[int]:
    """What follows a Thing describes it. What leads up to it is its scenario, even a short one."""
    named = [index for index in leading if index in fitting and means_text(columns[index].name)]
    phrases = [
        index for index in leading if not is_aside(columns[index].name) and " " in columns[index].texts[0]
    ]
    return (named or phrases)[:1]


def _texts_first(columns: Sequence[Column], indexes: Sequence[int]) -> list[int]:
    return sorted(indexes, key=lambda at: (not means_text(columns[at].name), is_aside(columns[at].name)))


def _is_varied(texts: Sequence[str]) -> bool:
    """Categories and ticks repeat themselves, and cards do not."""
    return has_words(texts) and len(set(texts[:40])) > len(texts[:40]) * 0.7
