"""Which words of a plan are about which Thing, as far as its names and joints show. It needs no model."""

import re
import tomllib
from collections.abc import Sequence
from functools import lru_cache
from importlib.resources import files
from itertools import pairwise
from typing import NamedTuple

LISTS: dict[str, str] = tomllib.loads(files(__package__).joinpath("words.toml").read_text(encoding="utf-8"))
SMALL, PARTICLES = frozenset(LISTS["small"].split()), frozenset(LISTS["particles"].split())
ORDINARY = frozenset(LISTS["ordinary"].split())
WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)*")
_SENTENCE_END = re.compile(r"(?<=[.!?;…])\s+(?=\S)")
_AFTER_A_LABEL = re.compile(r" ?[:=—]\s*| - ")
_JOINTS = frozenset({"and", "then", "while", "but", "so", "meanwhile", "plus", "also", "i"})
_ENDING = re.compile(r"(?<=\w{3})(?:ing|ed|(?<!s)s)$")


class Parts(NamedTuple):
    own: tuple[str, ...]  # For each Thing, and empty where that is not clear. Things used together share one.
    loose: str  # The sentences that went to none.


def bare(word: str) -> str:
    return word.casefold().replace("'", "").replace("’", "")


@lru_cache(maxsize=8192)
def stem(word: str) -> str:
    """The same for "tape", "taped" and "taping"."""
    word = _ENDING.sub("", bare(word))
    return re.sub(r"(?<=\w{2})(\w)\1$", r"\1", word[:-1] if len(word) > 3 and word[-1] == "e" else word)


def stems(text: str) -> list[str]:
    """Of the words that mean something."""
    return [stem(word) for word in WORD.findall(text) if bare(word) not in SMALL | PARTICLES]


def is_called(word: str, name: str) -> bool:
    """Of two stems. A long name may be cut, as in "mayo" and "robe"."""
    is_cut = (
        len(name) > 6
        and len(word) > 3
        and word not in ORDINARY
        and word in (name[: len(word)], name[-len(word) :])
    )
    return word == name or is_cut


def _names(plan: str, things: Sequence[str]) -> list[set[str]]:
    """What this plan calls each Thing: its last word if ever, or else any that no other Thing has."""
    said, found = set(stems(plan)), []
    for thing in things:
        others = {name for other in things if other != thing for name in stems(other)}
        names = [name for name in stems(thing) if name not in others]
        tries = ([*names[-1:], stem("".join(WORD.findall(thing)))], names)
        calls = ({word for word in said for name in each if is_called(word, name)} for each in tries)
        found.append(next(filter(None, calls), set()))
    return found


def _named_in(text: str, names: list[set[str]]) -> list[int]:
    said = set(stems(text))
    return [place for place, called in enumerate(names) if called & said]


def _cut_between(sentence: str, words: list[re.Match[str]], first: int, second: int) -> int | None:
    """Where the part about the Thing at `second` begins. None where the two are used together."""
    said = [bare(word[0]) for word in words]
    joints = [
        at
        for at in range(first + 1, second + 1)
        if said[at] in _JOINTS or re.search(r"[,(]| [-–—]", sentence[words[at - 1].end() : words[at].start()])
    ]
    only_listed = set(said[first + 1 : second]) <= SMALL - {"i", "then"}
    follows = said[second + 1 : second + 2]
    if not joints or (only_listed and (set(follows) <= PARTICLES | {"and"} or set(said[:first]) <= SMALL)):
        return None
    at = ([at for at in joints if said[at] in ("then", "i")] or joints)[-1]
    while at - 1 in joints and said[at - 1] in _JOINTS:
        at -= 1
    return words[at].start()


def _pieces(sentence: str, names: list[set[str]]) -> list[str]:
    words = list(WORD.finditer(sentence))
    firsts = {next((at for at, word in enumerate(words) if stem(word[0]) in called), -1) for called in names}
    cuts = (_cut_between(sentence, words, *pair) for pair in pairwise(sorted(firsts - {-1})))
    ends = [0, *filter(None, cuts), len(sentence)]
    return [sentence[start:end].strip(" ,") for start, end in pairwise(ends)]


def _labels(line: str, things: Sequence[str], names: list[set[str]]) -> list[tuple[int, int, int]]:
    """Each one's start, end and Thing. "Fez: wear it" has one, and "I wear the fez: it suits me" has none."""
    words, found = list(WORD.finditer(line)), []
    for at, word in enumerate(words):
        mark = _AFTER_A_LABEL.match(line, word.end())
        for place in _named_in(word[0], names)[:1] if mark else ():
            first, own = at, {stem(name) for name in WORD.findall(things[place])} | {"the", "my"}
            while first and stem(words[first - 1][0]) in own:
                first -= 1
            start = words[first].start()
            if mark and (bare(words[first][0]) not in SMALL or not line[:start].rstrip()[-1:].isalpha()):
                found.append((start, mark.end(), place))
    return found


def _owned(plan: str, things: Sequence[str]) -> list[tuple[list[int], str]]:
    """Each piece, with the Things that it names. A label claims its line, as far as the next label."""
    names, found = _names(plan, things), list[tuple[list[int], str]]()
    for line in plan.split("\n"):
        labels = _labels(line, things, names)
        starts = [*(start for start, _, _ in labels), len(line)]
        for sentence in _SENTENCE_END.split(line[: starts[0]].strip()):
            found += [(_named_in(piece, names), piece) for piece in _pieces(sentence, names)]
        found += [
            ([place], line[end:stop].strip(" ,"))
            for (_, end, place), stop in zip(labels, starts[1:], strict=True)
        ]
    return [(owners, piece) for owners, piece in found if re.search(r"[^\W\d_]", piece)]


def parts_of(plan: str, things: Sequence[str]) -> Parts:
    """A sentence that names no Thing goes on from the one before, unless it may be about an unnamed one."""
    pieces = _owned(plan, things)
    named = [owners for owners, _ in pieces if owners]
    unnamed = [place for place in range(len(things)) if not any(place in owners for owners in named)]
    spare = len(pieces) - len(named)
    heirs = named[0] if named and not unnamed else unnamed if 1 in (len(things), len(unnamed) * spare) else []
    own: list[list[str]] = [[] for _ in things]
    loose = []
    for owners, piece in pieces:
        heirs = owners if owners and not unnamed else heirs
        for place in owners or heirs:
            own[place].append(piece)
        loose += [] if owners or heirs else [piece]
    return Parts(tuple("\n".join(each) for each in own), "\n".join(loose))
