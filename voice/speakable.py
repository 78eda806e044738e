"""Text as it should be said, with nothing left that an engine could take for markup."""

import re
import unicodedata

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
