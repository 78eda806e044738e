"""A model's words can only ever be a line: no link, no markup, and nothing that anybody could take for a command."""

import re
import unicodedata

from host.llm.phone_numbers import STAND_IN, without_numbers
from host.talk import asking, overhearing
from host.talk.hearing import message as messages
from host.talk.hearing.names import ROOM_PHRASES, is_reserved, option_phrases
from host.talk.hearing.phrases import Phrases
from host.talk.script import SCRIPTS

LONGEST_VALUE = 3  # Words. After a command's own word, more of them are a sentence.
_PUNCTUATION = frozenset(" .,!?;:'\"‘’“”()-–—&%$")
_LINK = re.compile(
    r"\w\w\.[^\W\d]{2}|\w\.(?:co|me|ly|gg|io)|\bwww\b|\bhttps?\b|\bdot (?:com|net|org)\b", re.I
)
_THE_HOST = re.compile(r"\b(?:party ?)?hosts?\b", re.IGNORECASE)
_TOLD_TO_SEND = re.compile(r"\b(?:text|reply|send|say|type)(?: with)?\W+(\w+)", re.IGNORECASE)
_SHOUTED = re.compile(r"\b[A-Z]{2,}\b")


def tidied(text: str) -> str:
    """Stars and emoji are no reason to lose a line, and the voice has no use for them."""
    text = unicodedata.normalize("NFKC", text)
    kept = (char for char in text if char not in "*\ufe0f\u200d" and unicodedata.category(char) != "So")
    return " ".join("".join(kept).split())


def sentences_of(line: str) -> list[str]:
    return [each for each in re.split(r"[.!?;:]", line) if any(map(str.isalnum, each))]


def is_only_a_line(line: str) -> bool:
    if not any(map(str.isalpha, line)) or not all(char.isalnum() or char in _PUNCTUATION for char in line):
        return False
    if _LINK.search(line) or _THE_HOST.search(line) or STAND_IN in without_numbers(line):
        return False
    if any(map(_is_a_command_word, _TOLD_TO_SEND.findall(line) + _SHOUTED.findall(line))):
        return False
    # An open microphone may catch any stretch between two pauses by itself.
    replies = (asking.reply_in(messages.parse(each)) or is_reserved(each) for each in sentences_of(line))
    return not any(replies) and not any(map(_is_a_command, re.split(r"[.!?;:,()\"“”–—]| - ", line)))


def _is_a_command_word(word: str) -> bool:
    return is_reserved(word) or word.casefold() == "ok"


def _is_a_command(clause: str) -> bool:
    message = messages.parse(clause)
    if overhearing.after_wake_word(clause) is not None:
        return True
    return bool(message.words) and any(
        len(match.filled) <= LONGEST_VALUE
        for table in _tables()
        for match in table.matches(message, message.tokens)
    )


def _tables() -> list[Phrases]:
    return [ROOM_PHRASES, option_phrases()[0], *(script.phrases for script in SCRIPTS.values())]
