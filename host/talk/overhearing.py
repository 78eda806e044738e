"""An open microphone hears the whole party, and the host itself. Little of that is meant for the host."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from rapidfuzz import fuzz

from host.rules.moves import Move
from host.rules.room import Room
from host.talk.hearing import english
from host.talk.hearing.clauses import Word
from host.talk.hearing.mentions import players_index
from host.talk.hearing.message import Message, tokenize
from host.talk.hearing.numbers import NAMED, SOUND_ALIKES
from host.talk.script import Script

_WAKE_WORD = re.compile(
    r"\W*(?:(?:hey|ok|okay|yo)\W+)?(?:party ?)?(?:host|hosts|hosed)\b\W*(?=\w)", re.IGNORECASE
)
_LINKING = frozenset(
    {"a", "an", "the", "and", "i", "it", "its", "is", "was", "got", "for", "to", "of", "please"}
)
_LINKING |= {"rolled", "gets", "takes", "last", "um", "uh", "okay", "ok"}
# The leader's words, and those that cost too much to take from a stray remark.
AFTER_HOST = frozenset(
    "go again skip finish play set seats kick admit lock unlock blower screen add undo leave name web".split()
) | {"recap"}


def after_wake_word(text: str) -> str | None:
    found = _WAKE_WORD.match(text)
    return text[found.end() :] if found else None


def is_in_vocabulary(message: Message, phrases: Iterable[str], room: Room[Any]) -> bool:
    """Whether every word is one that the host is listening for."""
    known = _LINKING | english.NOISES | {token.word for phrase in phrases for token in tokenize(phrase)}
    words = players_index(room.seated).mark(list(map(Word.of, message.words)), known)
    return bool(words) and all(
        word.kind or word.text in known or word.text.isdecimal() or word.text in NAMED for word in words
    )


def needs_wake_word(move: Move, message: Message, script: Script[Any]) -> bool:
    starts_with_go = message.words[0].word in ("go", "again") and len(message.words) < 3
    return starts_with_go or move.name in AFTER_HOST or move.name in script.after_host


def _sounds(text: str) -> list[str]:
    words = (token.word for token in tokenize(text) if not token.emoji)
    return [str(NAMED.get(word, SOUND_ALIKES.get(word, word))) for word in words]


def is_echo(text: str, lines: Sequence[str], *, just_said: bool) -> bool:
    """Whether this is a stretch of the host's latest lines. Bare dice may be the same throw again."""
    words = _sounds(text)
    heard, sentences = (
        "".join(words),
        ["".join(_sounds(s)) for s in re.split(r"(?<=[.!?]) ", " ".join(lines))],
    )
    if not heard or (heard.replace("and", "").isdecimal() and not just_said):
        return False
    if (
        len(words) > 3
        and after_wake_word(text) is None
        and fuzz.partial_ratio(heard, "".join(sentences)) >= 85
    ):
        return True
    for first in range(len(sentences)):
        said = ""
        for sentence in sentences[first:]:
            said += sentence
            if len(heard) < 0.85 * len(said):
                break
            # A slip of the ear is allowed for, but "1 and 4" is no echo of "3 and 4".
            same_numbers = len(words) > 5 or re.findall("[0-9]", heard) in ([], re.findall("[0-9]", said))
            if same_numbers and fuzz.ratio(heard, said) >= (75 if len(words) > 1 else 100):
                return True
    return False
