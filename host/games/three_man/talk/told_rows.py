"""A row told in a sentence: which roll it is about, and what is to happen.

The patterns read the sentence's words in their usual forms, with numbers as digits and a space after each.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

from host.games.three_man.rules import table
from host.games.three_man.talk.dice import PLURALS
from host.rules.room import Row
from host.talk import data
from host.talk.hearing import english
from host.talk.hearing.message import Message, Token
from host.talk.hearing.numbers import NAMED
from host.talk.hearing.phrases import compile_template

_FILE = data.read(__package__, "told_rows.toml")
_LONGEST = 32  # Words.
_PLURALS = PLURALS | {"elevens": 11, "twelves": 12}
_SLANG = {"snake eyes ": 1, "snakeeyes ": 1, "boxcars ": 6, "box cars ": 6}


def _pattern(template: str) -> re.Pattern[str]:
    """In a template here, # is a number and #s is its plural."""
    return re.compile(compile_template(template, _FILE["parts"]).replace("#", r"\d+"))


_ROLL, _LEAD, _LINK, _SUBJECT, _OPENING, _CLOSING, _LAST, _FORFEIT, _ALL_MUST = (
    _pattern(_FILE["frames"][name])
    for name in ("roll", "lead", "link", "subject", "opening", "closing", "last", "forfeit", "all_must")
)
_EFFECTS = {effect: _pattern(template) for effect, template in _FILE["effects"].items()}
_RACES = [_pattern(template) for template in _FILE["frames"]["races"]]


@dataclass(frozen=True, slots=True)
class ToldRow:
    row: Row
    framed: bool  # A word such as "if" or "means" shows that it is no report of a throw.
    addressed: bool = False  # Its free words begin with who must act.


class _Words:
    def __init__(self, message: Message, tokens: Sequence[Token]) -> None:
        self._message, self.tokens, self.texts = message, list[Token](), list[str]()
        for token in tokens:
            if token.word == "s" and self.texts and self.texts[-1].isdecimal():
                self.texts[-1] += "s"
            elif not token.emoji and token.word not in english.NOISES:
                plural = f"{_PLURALS[token.word]}s" if token.word in _PLURALS else ""
                self.texts.append(plural or str(NAMED.get(token.word, token.word)))
                self.tokens.append(token)
        self._said = "".join(f"{text} " for text in self.texts)
        self._starts = [0, *accumulate(len(text) + 1 for text in self.texts)]

    def said(self, start: int, end: int | None = None) -> str:
        stop = self._starts[end] if end is not None and end < len(self._starts) else None
        return self._said[self._starts[start] : stop]

    def typed(self, start: int, end: int) -> str:
        return self._message.span(self.tokens[start:end])

    def ends_of(self, pattern: re.Pattern[str], start: int, end: int) -> list[int]:
        """Wherever a match from `start` may end, the longest first."""
        if not pattern.match(self._said, self._starts[start]):
            return []
        return [
            at for at in range(min(end, start + 12), start, -1) if pattern.fullmatch(self.said(start, at))
        ]

    def past(self, pattern: re.Pattern[str], start: int, end: int) -> int:
        return next(iter(self.ends_of(pattern, start, end)), start)


def row_in(message: Message, tokens: Sequence[Token], *, anywhere: bool = False) -> ToldRow | None:
    """With `anywhere`, other words may come first. A known effect beats free words."""
    if not 1 < len(tokens) <= _LONGEST:
        return None
    words = _Words(message, tokens)
    if not _ROLL.search(words.said(0)):
        return None
    end = len(words.texts)
    end = next((at for at in range(1, end) if _CLOSING.fullmatch(words.said(at))), end)
    starts = range(end) if anywhere else dict.fromkeys((0, words.past(_OPENING, 0, end)))
    found = [told for start in starts for told in _readings(words, start, end)]
    return min(found, key=lambda told: told.row.effect == "say", default=None)


def _readings(words: _Words, start: int, end: int) -> Iterator[ToldRow]:
    if start and (
        _ROLL.fullmatch(words.said(start - 1, start + 1)) or words.texts[start - 1] in ("and", "or")
    ):
        return  # Half of a roll.
    for trigger, led, after in _rolls_at(words, start, end):
        for rest in (*words.ends_of(_LINK, after, end), after):
            if row := _known_effect(words, trigger, rest, end):
                yield ToldRow(row, framed=led or rest > after)
        rest = words.past(_LINK, after, end)
        if rest < end and words.texts[rest] not in ("or", "and") and not words.texts[rest].isdecimal():
            addressed = words.past(_SUBJECT, rest, end) > rest
            framed = led or "mean" in words.said(after, rest)  # "Rule 2 is hard" tells no row.
            yield ToldRow(Row(trigger, "say", text=words.typed(rest, end)), framed, addressed)
        break
    for middle in range(start + 1, end):  # "Nothing happens on 10".
        for trigger, led, after in _rolls_at(words, middle, end):
            if (
                led
                and words.past(_LINK, after, end) == end
                and (row := _known_effect(words, trigger, start, middle))
            ):
                yield ToldRow(row, framed=True)


def _rolls_at(words: _Words, start: int, end: int) -> Iterator[tuple[tuple[int, ...], bool, int]]:
    """Each roll's trigger, whether words such as "if you roll" lead to it, and where it ends."""
    for first in (*words.ends_of(_LEAD, start, end), start):
        for after in words.ends_of(_ROLL, first, end):
            if words.said(after - 1, after + 1) != "3 man ":
                yield _trigger(words.said(first, after)), first > start, after


def _trigger(roll: str) -> tuple[int, ...]:
    if face := next((face for slang, face in _SLANG.items() if roll.endswith(slang)), 0):
        return face, face
    numbers = [int(digits[:3]) for digits in re.findall(r"\d+", roll)]
    if re.search("double|pair", roll) or (roll.endswith("s ") and numbers[-1] <= 6):
        return numbers[-1], numbers[-1]
    return tuple(sorted(numbers))


def _known_effect(words: _Words, trigger: tuple[int, ...], start: int, end: int) -> Row | None:
    said = words.said(start, end)
    for effect, pattern in _EFFECTS.items():
        if pattern.fullmatch(said):
            return Row(trigger, effect, 1 if effect in ("make", "nothing") else _amount(said))
    return _race(words, trigger, start, end)


def _amount(said: str) -> int:
    said = re.sub(r"3 man |\b(the|last|slowest|next|every) 1 ", "", said)
    if digits := re.findall(r"\d+", said):
        return int(digits[-1][:3])
    return 2 if re.search("twice|couple", said) else 1


def _race(words: _Words, trigger: tuple[int, ...], start: int, end: int) -> Row | None:
    """ "Everyone salutes, last one drinks", "last to salute drinks", or "a race to salute"."""
    forfeit = next((at for at in range(start, end) if _FORFEIT.fullmatch(words.said(at, end))), end)
    last = next((at for at in range(start, forfeit) if _LAST.fullmatch(words.said(at, forfeit))), forfeit)
    named = max(words.past(pattern, start, end) for pattern in _RACES)
    first = words.past(_ALL_MUST, named, last)
    if first >= last or (named == start and last == forfeit):
        return None
    return Row(trigger, "race", _amount(words.said(forfeit, end)), words.typed(first, last))


def is_a_race_already(row: Row, house_rules: Sequence[Row]) -> bool:
    return any(each.effect == "race" for each in table.matching(house_rules, row.trigger))


def is_so_already(row: Row, house_rules: Sequence[Row]) -> bool:
    """As when somebody explains the game."""
    if len(row.trigger) == 1:
        rows = [each for each in table.rows(house_rules) if each.trigger == row.trigger]
    else:
        rows = table.matching(house_rules, row.trigger)
    if row.effect == "nothing":
        return all(each.effect == "nothing" for each in rows)
    if row.effect == "three_man" and row.sips == 1 and 3 in row.trigger:
        return True
    return any((each.effect, each.sips, each.text) == (row.effect, row.sips, row.text) for each in rows)
