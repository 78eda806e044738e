"""Commands: a table of templates, each of which must match a whole message.

In a template, `(a|b)` is a choice, `[a]` is optional and `<name>` is one of the file's `[parts]`.
It may hold one slot: `{player}`, `{players}` or `{text}`.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from host.rules.moves import Move, Refused
from host.rules.room import Player, Room
from host.talk import data
from host.talk.hearing import english
from host.talk.hearing.clauses import Word
from host.talk.hearing.mentions import players_index
from host.talk.hearing.message import Message, Token, tokenize
from host.talk.meaning.catalogue import Sense
from voice.sounding import sound

_PADDING = english.NOISES | english.FILLERS - {"again"} | {"sorry", "oops", "whoops", "actually", "and"}
_MAX_PADDING = 6


@dataclass(frozen=True, slots=True)
class Situation:
    room: Room[Any]
    player: Player | None  # None when the table speaks for itself.
    table: bool = False
    named: bool = False  # The table said whom it speaks for, so "me" means somebody.
    writing: bool = False
    sense: Sense | None = None


@dataclass(frozen=True, slots=True)
class Match:
    command: str
    message: Message
    slot: str = ""
    filled: Sequence[Token] = ()
    exact: bool = False  # The message starts with the command's own word.

    @property
    def text(self) -> str:
        """Everything from the slot's first word on, with its punctuation."""
        if not self.filled:
            return ""
        start = self.filled[0].start
        while start and self.message.text[start - 1] not in " \n:,":
            start -= 1
        return self.message.text[start:]


Builder = Callable[[Match, Situation], Move | None]


def compile_template(template: str, parts: Mapping[str, str] | None = None) -> str:
    """A pattern for words that each end in a space."""
    template = re.sub(r"<(\w+)>", lambda part: f"({(parts or {})[part[1]]})", template)
    symbols = {"(": "(?:", "[": "(?:", "]": ")?", ")": ")", "|": "|"}
    return "".join(
        symbols.get(piece) or (f"(?P<{piece[1:-1]}>.+)" if piece[0] == "{" else f"{piece} ")
        for piece in re.findall(r"[()\[\]|]|[^\s()\[\]|]+", template)
    )


class Phrases:
    def __init__(self, commands: Mapping[str, Sequence[str]], parts: Mapping[str, str] | None = None) -> None:
        self.keywords = frozenset(commands)
        self._patterns = []
        for command, templates in commands.items():
            plain = [compile_template(template, parts) for template in templates if "{" not in template]
            slotted = [compile_template(template, parts) for template in templates if "{" in template]
            for pattern in ["|".join(plain)] * bool(plain) + slotted:
                self._patterns.append((command, re.compile(pattern)))
        self._patterns.sort(key=lambda entry: bool(entry[1].groups))
        self._fitting = lru_cache(256)(self._fit)  # For lone words, which most messages are.

    @classmethod
    def load(cls, package: str, section: str = "commands") -> "Phrases":
        table = data.read(package, "phrases.toml")
        shared = data.read(__package__, "phrases.toml")["parts"]
        return cls(table[section], shared | table.get("parts", {}))

    def matches(self, message: Message, tokens: Sequence[Token]) -> Iterator[Match]:
        for words in _unpadded(tokens):
            fit = self._fitting if len(words) == 1 else self._fit
            for command, slot, span, exact in fit(*[token.word for token in words]):
                yield Match(command, message, slot, words[span] if slot else (), exact)

    def _fit(self, *texts: str) -> list[tuple[str, str, slice, bool]]:
        if len(texts) == 1:
            texts = (_keyword(texts[0], self.keywords),)
        sentence, fits = "".join(f"{text} " for text in texts), []
        for command, pattern in self._patterns:
            if found := pattern.fullmatch(sentence):
                slot = found.lastgroup or ""
                span = slice(*(sentence.count(" ", 0, end) for end in found.span(slot or 0)))
                fits.append((command, slot, span, texts[0] == command))
        return fits

    def is_whole_command(self, text: str) -> bool:
        sentence = "".join(f"{token.word} " for token in tokenize(text) if not token.emoji)
        return any(pattern.fullmatch(sentence) for _, pattern in self._patterns if not pattern.groups)


def _keyword(word: str, keywords: frozenset[str]) -> str:
    """Mend a slip only where the letters are the same: "leaves" and "scone" are words of their own."""
    if word not in english.COMMON and len(word) > 4:
        word = next((known for known in keywords if sound(known) == sound(word)), word)
    mended = english.mended(word, keywords)
    return mended if set(mended) == set(word) or (len(word) > 4 and set(word) < set(mended)) else word


def _unpadded(tokens: Sequence[Token]) -> Iterator[Sequence[Token]]:
    """The words as they are, then without the pleasantries at either end."""
    words = [token for token in tokens if not token.emoji] or tokens[:1]
    if len(words) == 1:
        yield words
        return
    texts = [token.word for token in words]
    start, end = 0, len(words)
    while start < min(end - 1, _MAX_PADDING) and texts[start] in _PADDING:
        start += 1
    while end - 1 > start and (texts[end - 1] in _PADDING or texts[end - 2 : end] == ["thank", "you"]):
        end -= 1
    for first, last in dict.fromkeys([(0, len(words)), (start, len(words)), (0, end), (start, end)]):
        if last > first:
            yield words[first:last]


def named_players(match: Match, situation: Situation, among: Sequence[Player]) -> tuple[int, ...] | None:
    """The players that fill a slot. None where it holds other words, so the message is something else."""
    words = players_index(among).mark([Word.of(token) for token in match.filled])
    words = [word for word in words if word.kind or word.text not in ("and", "then")]
    if situation.player and [word.text for word in words] in (["me"], ["myself"]):
        return (situation.player.id,)
    strangers = [word for word in words if not word.kind]
    if not strangers and words:
        players = tuple(_one_player(word, situation) for word in words)
        return players if match.slot == "players" or len(players) == 1 else None
    if match.exact and not situation.writing and len(strangers) == 1:
        if strangers[0].text not in english.COMMON:
            raise Refused("no_such_player", names=[player.name for player in situation.room.seated])
    return None


def _one_player(mention: Word, situation: Situation) -> int:
    if len(mention.value) > 1:
        raise Refused("which_one", names=[situation.room.player(who).name for who in mention.value])
    return int(mention.value[0])
