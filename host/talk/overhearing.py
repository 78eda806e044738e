"""An open microphone hears the whole party, and the host itself. Little of that is meant for the host."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from rapidfuzz import fuzz

from host.rules.moves import Move
from host.rules.room import Room
from host.talk.hearing import by_meaning, english
from host.talk.hearing.clauses import Word
from host.talk.hearing.mentions import players_index
from host.talk.hearing.message import Message, parse, tokenize
from host.talk.hearing.numbers import NAMED, SOUND_ALIKES
from host.talk.hearing.understand import situation_of, strict_reading
from host.talk.meaning.catalogue import Sense
from host.talk.script import SCRIPTS, Script
from host.talk.turn import Reading, Speech

# "Hey" and "OK" come out in many spellings.
_HOST = r"\W*(?:(?:(?:o?k|h|p)?[ae]y|o?k|yo|hi)\W+)?(?:party ?)?(?:host|hosts|hosed)\b\W*"
_WAKE_WORD = re.compile(rf"{_HOST}(?=\w)", re.IGNORECASE)
_LINKING = frozenset(
    {"a", "an", "the", "and", "i", "it", "its", "is", "was", "got", "for", "to", "of", "please"}
)
_LINKING |= {"rolled", "gets", "takes", "last", "um", "uh", "okay", "ok"}
# The leader's words, and those that cost too much to take from a stray remark.
AFTER_HOST = frozenset(
    "go again skip finish play set seats kick admit lock unlock blower screen add undo leave name web".split()
) | {"recap", "pronounce", "wait"}
_LONGEST_CALL = 9  # Names, Things, and words that do more than link them.
_PLAINLY_MEANT, _UNCHECKED = 0.9, 0.5  # Chances by meaning; the latter without the model.
_GUESSED = 0.65  # For what is read only by a hunch or with doubt, so that it is asked about at most.


def after_wake_word(text: str) -> str | None:
    found = _WAKE_WORD.match(text)
    return text[found.end() :] if found else None


def is_wake_word(text: str) -> bool:
    return re.fullmatch(_HOST, text, re.IGNORECASE) is not None


def is_stray(text: str, speech: Speech) -> bool:
    return speech.vocabulary is not None and after_wake_word(text) is None


def chance_of_being_meant(room: Room[Any], reading: Reading, speech: Speech, sense: Sense | None) -> float:
    """Expected words count as they are. The awaited move counts in other words too, as far as they mean it."""
    if reading.replies:
        return speech.just_asked
    message, move, script = parse(reading.text), reading.move, SCRIPTS[room.game]
    listed = is_in_vocabulary(message, speech.vocabulary or (), room)
    if move is None or not message.words:
        return listed and reading.refusal is not None
    if move.name not in speech.calls:
        return not needs_wake_word(move, message, script) and (listed or script.is_dictated(move))
    situation = situation_of(room, room.find(reading.actor_id), table=reading.sender.table, sense=sense)
    telling = [word for word in by_meaning.marked(message, situation) if word.text not in _LINKING]
    if len(telling) > _LONGEST_CALL:
        return listed or script.is_dictated(move)
    listed = listed or script.is_exact(move, message)
    is_plain = not reading.doubt and strict_reading(message, situation)[0] == move
    chance = _PLAINLY_MEANT if listed else by_meaning.chance_of(move, message, situation)
    return (_UNCHECKED if chance is None else min(1, chance / _PLAINLY_MEANT)) * (1 if is_plain else _GUESSED)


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


def is_part_of(text: str, lines: Sequence[str]) -> bool:
    """While the host speaks, any few of its words may get past the echo cancellation."""
    return f" {' '.join(_sounds(text))} " in f" {' '.join(_sounds(' '.join(lines)))} "


def may_be_cut_from(text: str, lines: Sequence[str], names: Iterable[str]) -> bool:
    """A clip may begin or end inside one of the host's words, which is then misheard."""
    words = [token.word for token in tokenize(text) if not token.emoji]
    telling = {*NAMED, *(token.word for name in names for token in tokenize(name))}
    return any(
        is_part_of(" ".join(words[start:end]), lines)
        and not any(word in telling or word.isdecimal() for word in words[:start] + words[end:])
        for start in (0, 1)
        for end in (len(words), len(words) - 1)
        if start < end
    )


def is_echo(text: str, lines: Sequence[str], *, just_said: bool, names: Iterable[str] = ()) -> bool:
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
    named = [name for name in ("".join(_sounds(name)) for name in names) if name in words]
    for first in range(len(sentences)):
        said = ""
        for sentence in sentences[first:]:
            said += sentence
            if len(heard) < 0.85 * len(said):
                break
            # A slip of the ear is allowed for, but "1 and 4" is no echo of "3 and 4".
            same_numbers = len(words) > 5 or re.findall("[0-9]", heard) in ([], re.findall("[0-9]", said))
            # Nor is "Bo was last" of "Who was last?", or of "Was Bo last?".
            turned = heard != said and sorted(heard) == sorted(said)
            same_names = all(name in said for name in named)
            if (
                same_numbers
                and same_names
                and not turned
                and fuzz.ratio(heard, said) >= (75 if len(words) > 1 else 100)
            ):
                return True
    return False
