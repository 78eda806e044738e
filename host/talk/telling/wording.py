"""The wording tables, and how facts are put into them.

A field takes a format after its colon: `{who:or}`, `{who:few}`, `{plan:sentence}`, `{move:upper}`,
`{option:words}`, `{place:nth}`, `{count:times}`, and `{count:ration/rations}`, which follows the value with the
word that agrees with it.
"""

import string
from collections.abc import Callable
from functools import cache
from typing import Any, Literal

import msgspec

from host.talk import data
from host.talk.hearing.numbers import ORDINALS

FEW = 4


class Entry(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """How one kind of event or prompt is told. Only `say` and `first` may speak of drinking."""

    say: tuple[str, ...] = ()  # Spoken, one of them at a time.
    first: str | None = None  # Spoken instead, the first time in a room.
    text: str | None = None  # For texts, calls and replies. Default: the first of `say`.
    first_text: str | None = None  # Texted instead, the first time, where no speaker explains it.
    call: str | None = None  # For a caller, where the text would not suit the ear.
    brief: str | None = None  # A prompt in a few words, for refusals and nudges.
    # Who reads it: nobody, the sender, the sender and those it is about, everybody, or those alone.
    to: Literal["speaker", "sender", "about", "all", "only"] = "sender"
    # When: in their next text, beside whatever is sent now, now unless a speaker says it, or now regardless.
    when: Literal["later", "beside", "now", "always"] = "later"
    unless_spoken: bool = False  # Left out of the reply too, while a speaker says it.
    once: bool = False  # A prompt that is worth no second text, though a new phase has begun.
    alone: bool = False  # A spoken line of its own.
    must_hear: bool = False  # It says what somebody must do, so a speaker never cuts it short.
    cue: str = ""  # What the stage reveals as it is said: card, plan, verdict, place or epilogue.
    fades: int = 0  # Once it has come this often, the table knows it, and it is spoken only every third time.
    sums_up: bool = False  # A finale is spoken in its place.
    named: str = ""  # For a prompt that names nobody: the one that does, spoken after an UNDO or a pause.

    @property
    def written(self) -> str:
        return self.text if self.text is not None else next(iter(self.say), "")


class _Table(msgspec.Struct, forbid_unknown_fields=True):
    events: dict[str, Entry] = {}
    refusals: dict[str, str] = {}
    fragments: dict[str, str] = {}


def _formatted(value: Any, style: str) -> str:
    if not style and type(value) is str:
        return value
    if style in _STYLES:
        return _STYLES[style](value)
    if "/" in style:
        one = len(value) == 1 if isinstance(value, list) else value == 1 or isinstance(value, str)
        return f"{_formatted(value, '')} {style.split('/')[not one]}"
    if isinstance(value, list):
        return _listed(value, style)
    return ("on" if value else "off") if isinstance(value, bool) else str(value)


def _listed(items: list[Any], style: str) -> str:
    if items and isinstance(items[0], tuple):
        return ", ".join((style or "%s %s") % item for item in items)
    words = [str(item) for item in items]
    if style == "commas":
        return ", ".join(words)
    return listed(words, FEW if style == "few" else len(words), "or" if style == "or" else "and")


def listed(words: list[str], most: int, joint: str = "and") -> str:
    if len(words) > most:
        words = [*words[: most - 1], f"{len(words) - most + 1} others"]
    return f"{', '.join(words[:-1])} {joint} {words[-1]}" if len(words) > 1 else "".join(words)


def _sentences(text: str) -> str:
    return " ".join(line + "." * line[-1].isalnum() for line in text.split("\n") if line)


_STYLES: dict[str, Callable[[Any], str]] = {
    "sentence": _sentences,
    "upper": lambda value: str(value).upper(),
    "words": lambda name: name.replace("_", " "),
    "nth": lambda place: ORDINALS[place - 1],
    "times": lambda count: {1: "once", 2: "twice"}.get(count, f"{count} times"),
}


def has_facts_for(template: str, facts: dict[str, Any]) -> bool:
    return all(facts.get(field) not in (None, "", []) for _, field, _, _ in _parsed(template) if field)


def fill(template: str, facts: dict[str, Any]) -> str:
    """Players' text arrives only as a value, so braces in it stay braces."""
    words = ""
    for literal, field, style, _ in _parsed(template):
        words += literal
        if field:
            words += _formatted(
                facts[field] if field in facts else _FORMATTER.get_field(field, (), facts)[0], style or ""
            )
    return words.strip()


_FORMATTER = string.Formatter()


@cache
def _parsed(template: str) -> list[tuple[str, str | None, str | None, str | None]]:
    return list(_FORMATTER.parse(template))


class Wording:
    """One game's wording, laid over that of every room."""

    def __init__(self, *tables: dict[str, Any]) -> None:
        loaded = [msgspec.convert(table, _Table) for table in tables]
        self.events = {kind: entry for table in loaded for kind, entry in table.events.items()}
        self.refusals = {code: text for table in loaded for code, text in table.refusals.items()}
        self.fragments = {name: text for table in loaded for name, text in table.fragments.items()}

    @classmethod
    def load(cls, package: str) -> "Wording":
        return cls(ROOM_TABLE, data.read(package, "wording.toml"))

    def fragment(self, name: str, /, **facts: Any) -> str:
        return fill(self.fragments[name], facts)


def _read_as_one(package: str, *names: str) -> dict[str, Any]:
    tables = [data.read(package, name) for name in names]
    return {
        part: {key: words for table in tables for key, words in table.get(part, {}).items()}
        for part in _Table.__struct_fields__
    }


ROOM_TABLE = _read_as_one(__package__, "wording.toml", "audience.toml", "holding_back.toml", "own_model.toml")
ROOM_WORDING = Wording(ROOM_TABLE)
