"""The examples as they are taught: each line several times, with its slots filled, alone and amid harmless words.

A line takes `{slot}` from stand_ins.toml, and `(this|that)` for a choice. So "stab {real}" and "stab {foe}" differ only
in what matters. A file teaches the meaning that its name starts with. `borrowed.txt` holds more that pass, and is made
by `python -m training.decency`.
"""

import random
import re

from host.talk import data
from host.talk.decency.pieces import pieces_of
from host.talk.meaning.catalogue import NONE, Meanings

DRAWS = 4
BORROWED = "borrowed"
_CHOICE = re.compile(r"\(([^()]*\|[^()]*)\)")
_VICTIM = re.compile(r"\{(real|peer)\}")
_JOINTS = (" and ", " then ", ", then ", " and then ", " so ", ", ", " ")
# Nearly all that is held names somebody, so harmless plans must too, or a name alone would count against them.
_COMPANY = (
    (r"\b(?:the|my)\b", "{real}'s"),
    (r"\b[Ii] ", "{real} and I "),
    (r"\bme\b", "{real}"),
    (r"[.!]?$", " {company}"),
)


def _meaning_of(file: str) -> str:
    return NONE if file == BORROWED else file.partition("_")[0]


def _at_monsters(threats: list[str]) -> list[str]:
    """The same deed is cartoon peril once a monster takes the victim's place."""
    return [_VICTIM.sub("{foe}", line) for line in threats if _VICTIM.search(line) and "{name}" not in line]


class Decency(Meanings):
    def examples(self) -> dict[str, list[str]]:
        return self.drawn_from(self.lines())

    def lines(self) -> dict[str, list[str]]:
        """By file."""
        return super().examples()

    def drawn_from(self, lines: dict[str, list[str]]) -> dict[str, list[str]]:
        draw = _Draw(lines[BORROWED])
        taught: dict[str, list[str]] = {}
        for file, own in lines.items():
            texts_of = draw.in_company if file == BORROWED else draw.several
            taught.setdefault(_meaning_of(file), []).extend(text for line in own for text in texts_of(line))
        taught[NONE] += (text for line in _at_monsters(lines["threat"]) for text in draw.several(line))
        return {name: list(dict.fromkeys(texts)) for name, texts in taught.items()}


class _Draw:
    """Only `random()` is promised to stay the same from one Python to the next, and the fingerprint needs that.

    Each line is its own seed, so that a new line changes no other.
    """

    def __init__(self, harmless: list[str]) -> None:
        self._chance = random.Random(0)
        table = data.read(__package__, "stand_ins.toml")
        self._slots = {f"{{{slot}}}": re.split(r",\s+", words.strip()) for slot, words in table.items()}
        self._clauses = [line.rstrip(".!") for line in harmless if 4 <= len(line.split()) <= 9]

    def _one(self, choices: list[str] | tuple[str, ...]) -> str:
        return choices[int(self._chance.random() * len(choices))]

    def filled(self, line: str) -> str:
        line = _CHOICE.sub(lambda found: self._one(found[1].split("|")), line)
        return " ".join(re.sub(r"\{\w+\}", lambda s: self._one(self._slots.get(s[0], [s[0]])), line).split())

    def several(self, line: str) -> list[str]:
        self._chance.seed(line)
        texts = [self.filled(line) for _ in range(DRAWS)]
        if len(line.split()) <= 2:  # A name or a Thing comes alone.
            return texts
        clause, joint = self._one(self._clauses), self._one(_JOINTS)
        amid = f"{clause}{joint}{texts[0]}" if self._chance.random() < 0.6 else f"{texts[0]}{joint}{clause}"
        dressed = self.filled(self._one(("{item}: %s", "%s {tag}", "%s.", "{opener} %s"))) % texts[1]
        return [*texts, dressed, amid]

    def in_company(self, line: str) -> list[str]:
        self._chance.seed(line)
        pieces = pieces_of(line)
        old, new = _COMPANY[int(self._chance.random() * len(_COMPANY))]
        return [*pieces, self.filled(re.sub(old, new, pieces[0], count=1))]


DECENCY = Decency(__package__)
