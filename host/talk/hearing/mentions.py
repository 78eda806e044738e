"""Finding players and Things in a message, by part of their name, misspelt or as an emoji."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache

import jellyfish
from anyascii import anyascii
from rapidfuzz import process
from rapidfuzz.distance import OSA

from host.rules.room import Player
from host.talk.hearing import english
from host.talk.hearing.clauses import Word
from host.talk.hearing.message import tokenize
from host.talk.hearing.numbers import NAMED
from voice.sounding import sound

_NO_CLUE = frozenset({"a", "an", "the", "of", "and", "with", "in", "on", "for", "to", "my", "your", "some"})
_NO_CLUE |= english.FILLERS | english.NEGATIONS | english.PRONOUNS | frozenset(NAMED) | {"all", "is", "one"}
_LONGEST_NAME = 30


class Index:
    """The names of players or of Things. A match's value is the tuple of all that fit equally well."""

    def __init__(self, kind: str, names: tuple[tuple[int, str], ...]) -> None:
        self.kind = kind
        self._whole: dict[str, set[int]] = defaultdict(set)
        self._parts: dict[str, set[int]] = defaultdict(set)
        self._words: dict[int, set[str]] = defaultdict(set)
        self._openings: set[str] = set()
        for key, name in names:
            # A text turns 李 into Li, and Li is what comes back.
            for spelling in {name, anyascii(name)}:
                self._add(key, [token.raw for token in tokenize(spelling) if not token.emoji])
        own = set(self._parts)
        for key, words in self._words.items() if kind == "thing" else ():
            for other in {other for word in words for other in english.OTHER_NAMES.get(word, ())} - own:
                self._parts[other].add(key)
        self._spellings = {**self._parts, **self._whole}
        self._sounds: dict[str, set[int]] = defaultdict(set)
        for spelling, keys in self._spellings.items():
            self._sounds[sound(spelling)] |= keys
        self._sound_list = list(self._sounds)

    def _add(self, key: int, words: list[str]) -> None:
        whole = "".join(words)
        self._whole[whole].add(key)
        self._openings.update(whole[:end] for end in range(1, len(whole)))
        self._words[key].update(words)
        for word in words:
            if word not in _NO_CLUE and not word.isdecimal() and len(word) > 1:
                self._parts[word].add(key)

    def mark(self, words: Sequence[Word], known: frozenset[str] = frozenset()) -> list[Word]:
        """Mark each mention. Words in `known` match only where they are a whole name."""
        marked: list[Word] = []
        index = 0
        while index < len(words):
            word = words[index]
            before = marked[-1] if marked and not word.gap else None
            keys, length = self._mention_at(words, index, before, known)
            if keys and before and before.kind == self.kind and before.doubtful and keys & set(before.value):
                before.value, before.last = tuple(keys & set(before.value)), words[index + length - 1].last
                before.doubtful = False
            elif keys:
                word.kind, word.value, word.last = (
                    self.kind,
                    tuple(sorted(keys)),
                    words[index + length - 1].last,
                )
                word.text = "".join(part.text for part in words[index : index + length])
                marked.append(word)
            else:
                word.doubtful = False
                marked.append(word)
            index += length
        return marked

    def _mention_at(
        self, words: Sequence[Word], start: int, before: Word | None, known: frozenset[str]
    ) -> tuple[set[int], int]:
        """Who or what is mentioned here, and in how many words. A mere likeness is marked as doubtful."""
        word = words[start]
        keys, length = self._whole_at(words, start)
        if not keys and word.kind == "emoji":
            keys = self._pictured(word.text)
        elif not keys and not word.kind and word.text not in known:
            keys, word.doubtful = self._near(word.first.raw)
        if keys and word.text in english.COMMON and self.kind == "player":
            keys = set() if before and before.text in english.PRONOUNS | {"the", "a"} else keys
        return keys, length

    def _whole_at(self, words: Sequence[Word], start: int) -> tuple[set[int], int]:
        joined, best = "", (set[int](), 1)
        for length, word in enumerate(words[start : start + _LONGEST_NAME], 1):
            if word.kind:
                break
            joined += word.first.raw
            plain = joined.removesuffix("s") if joined not in english.COMMON else joined
            if keys := self._whole.get(joined) or self._whole.get(plain):
                # "an a" is no Ana, though "mega phone" is a megaphone.
                pieces = {other.first.raw for other in words[start : start + length]}
                if length == 1 or len(joined) > 5 or any(pieces & self._words[key] for key in keys):
                    best = (keys, length)
            if joined not in self._openings:
                break
        if best[1] == 1 and start + 1 < len(words) and not words[start + 1].gap:
            # "Duck tape" is one Thing, though there is a duck on the table too.
            first, second = (word.first.raw for word in words[start : start + 2])
            for key in self._parts.get(second, ()):
                if any(_is_near(first, part) for part in self._words[key] - {second}):
                    return {key}, 2
        return best

    def _pictured(self, emoji: str) -> set[int]:
        if self.kind == "player":
            return set()
        described = unicodedata.name(emoji, "").lower().split()
        if "face" in described and len(described) > 2:
            return set()
        nouns = described[-1:]
        described += anyascii(emoji).strip(":").rstrip("0123456789").split("_")
        nouns += described[-1:]
        found = [self._whole.get(text) or self._parts.get(text) for text in ("".join(described), *described)]
        keys = next((keys for keys in found if keys), set())
        return {
            key
            for key in keys
            if self._words[key] <= set(described) or any(key in self._parts.get(noun, ()) for noun in nouns)
        }

    def _near(self, word: str) -> tuple[set[int], bool]:
        """Who or what a word may stand for, and whether it is only a part or a likeness."""
        if (
            keys := self._parts.get(word)
            or self._parts.get(word.removesuffix("s"))
            or self._parts.get(word + "s")
        ):
            return (set() if word in _NO_CLUE else keys), True
        if len(word) > 30 or not word.isalpha() or word in english.SMALL_TALK or word in NAMED:
            return set(), False
        if word in english.COMMON:
            alike = self._sounds.get(sound(word), set()) if self.kind == "player" else set()
            return (alike if word in ("sigh", "bow") or len(word) > 3 else set()), True
        for form in dict.fromkeys((word, word.removesuffix("s"), english.squeezed(word))):
            if keys := self._spellings.get(form) or self._sounds.get(sound(form)):
                return keys, self.kind == "thing"
        return self._misspelt(word), self.kind == "thing"

    def _misspelt(self, word: str) -> set[int]:
        heard = sound(word)
        near = process.extract(heard, self._sound_list, scorer=OSA.distance, score_cutoff=2, limit=None)
        fits = [(distance, alike) for alike, distance, _ in near if _is_slip(heard, alike, distance)]
        if fits:
            return {
                key for distance, alike in fits if distance == min(fits)[0] for key in self._sounds[alike]
            }
        # One lost letter may change two sounds, as in "ancor".
        if len(word) >= 5 and (slips := [each for each in self._spellings if _lost_a_letter(word, each)]):
            return {key for each in slips for key in self._spellings[each]}
        if len(word) < (3 if self.kind == "player" else 5):
            return set()
        return {
            key
            for spelling, keys in self._spellings.items()
            if spelling.startswith(word) or (self.kind == "thing" and spelling.endswith(word))
            for key in keys
        }


def _is_near(word: str, part: str) -> bool:
    return len(part) > 3 and OSA.distance(word, part) == 1


def _lost_a_letter(word: str, spelling: str) -> bool:
    return len(spelling) == len(word) + 1 and _is_near(word, spelling)


def _is_slip(heard: str, name: str, distance: int) -> bool:
    if len(name) < 3 or len(heard) < 3:
        return False
    if distance == 1 and (min(len(name), len(heard)) >= 5 or sorted(heard) == sorted(name)):
        return True
    if heard[0] != name[0]:
        return False
    same_bones = jellyfish.metaphone(heard) == jellyfish.metaphone(name)
    if distance == 1:
        return same_bones or max(len(name), len(heard)) >= 5
    return min(len(name), len(heard)) >= 6 and (same_bones or len(name) >= 8)


@lru_cache(maxsize=512)
def index_of(kind: str, names: tuple[tuple[int, str], ...]) -> Index:
    return Index(kind, names)


def players_index(players: Iterable[Player]) -> Index:
    return index_of("player", tuple((player.id, player.name) for player in players))


def things_index(things: Iterable[str], first: int = 0) -> Index:
    return index_of("thing", tuple(enumerate(things, first)))
