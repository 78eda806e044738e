"""Text as it should be said, with nothing left that an engine could take for markup."""

import re
import unicodedata
from collections.abc import Mapping

from anyascii import anyascii

MOST_EMOJI = 3
_LINK = re.compile(r"\b(?:https?://|www\.)\S*[^\s.,!?)]", re.IGNORECASE)
_CODE = re.compile(r"(?i)\b(room|code) (\d{4,9})\b")
_DICE = re.compile(r"(?<![\d-])([1-6])-([1-6])(?![\d-])")
_MONEY = re.compile(r"\$(\d+)\.(\d\d)\b")
_SHOUT = re.compile(r"\b[A-Z]{2,}\b")
_SPELT_OUT = frozenset(
    {"TV", "DJ", "UFO", "FBI", "CIA", "DMV", "HOA", "IRS", "USA", "GPS", "CEO", "DNA", "ATM"}
)
_SYMBOLS = {"&": " and ", "½": " half ", **{face: f" {pips} " for pips, face in enumerate("⚀⚁⚂⚃⚄⚅", 1)}}
# Windows reads <tags>, macOS and Piper read [[commands]], and eSpeak reads both.
_MARKUP = re.compile(r"[<>\[\]{}\\|^~`*_#=]")


def speakable(text: str) -> str:
    text = _LINK.sub("a link", unicodedata.normalize("NFC", text))
    text = _MARKUP.sub(" ", _in_latin_letters(text))
    text = _CODE.sub(lambda found: f"{found[1]} {' '.join(found[2])}", text)
    text = _DICE.sub(r"\1 \2", text)
    text = _MONEY.sub(_money, text)
    text = _SHOUT.sub(lambda word: word[0] if word[0] in _SPELT_OUT else word[0].lower(), text)
    text = re.sub(r"([!?.,;:'\"()-])\1+", r"\1", text)
    text = re.sub(r"([^\W\d])\1{2,}", r"\1\1", text)
    text = re.sub(r"\d{10,}", "a long number", text)
    return re.sub(r" ([.,!?])", r"\1", " ".join(text.split()))


def with_names_as_said(text: str, sounds: Mapping[str, str]) -> str:
    """`sounds` has every name, so that a way to say Ann leaves Ann Lee alone."""
    if not any(sounds.values()):
        return text
    names = "|".join(map(re.escape, sorted(sounds, key=len, reverse=True)))
    return re.sub(
        rf"(?<!\w)(?:{names})(?!\w|['’]t\b)", lambda name: _respelt(sounds[name[0]]) or name[0], text
    )


def _respelt(sound: str) -> str:
    """A voice spells out capitals and a part with no vowel, and stresses every part that follows a hyphen."""
    words = []
    for word in sound.split():
        said, *parts = word.split("-")
        marks_stress = not word.isupper() and any(part.isupper() for part in (said, *parts))
        for part in parts:
            has_vowels = all(re.search("[aeiouy]", anyascii(each), re.IGNORECASE) for each in (said, part))
            said += "-" * (has_vowels and (part.isupper() or not marks_stress)) + part
        words.append(said)
    return " ".join(words).lower()


def _money(found: re.Match[str]) -> str:
    amounts = ((int(found[1][:9]), "dollar"), (int(found[2]), "cent"))
    return " ".join(f"{count} {unit}{'s' * (count != 1)}" for count, unit in amounts if count) or "nothing"


def _in_latin_letters(text: str) -> str:
    """An English voice spells out other scripts letter by letter, and would name every emoji of a run."""
    said: list[str] = []
    emoji: set[str] = set()
    for char in text:
        kind = unicodedata.category(char)
        if char in _SYMBOLS:
            said.append(_SYMBOLS[char])
        elif kind[0] in "CZ":
            said.append(" " if char.isspace() else "")
        elif char.isascii() or (kind[0] == "L" and ord(char) < 0x250):
            said.append(char)
        elif kind == "So" and char not in emoji and len(emoji) < MOST_EMOJI:
            emoji.add(char)
            said.append(f" {anyascii(char).strip(':').rstrip('0123456789')} ")
        elif kind not in ("So", "Sk", "Me", "Mn"):
            said.append(", " if char in "—–" else anyascii(char))
    return "".join(said)
