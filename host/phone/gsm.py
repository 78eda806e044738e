"""Spelling a text in GSM-7, and counting its segments. One curly quote would more than double its cost."""

import re
import textwrap
import unicodedata

from anyascii import anyascii

LONGEST_TEXT = 1600
_BASIC = frozenset(
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789 \n\r"
    "!\"#$%&'()*+,-./:;<=>?@_¡£¤¥§¿ÄÅÆÇÉÑÖØÜßàäåæèéìñòöøùüΓΔΘΛΞΠΣΦΨΩ"
)
_DOUBLE = frozenset("\f[\\]^{|}~€")
_GSM = _BASIC | _DOUBLE
_OWN = {"`": "'", "\t": " ", "•": "-", "—": "-", "°": " deg"}


def fold(text: str) -> str:
    if _GSM.issuperset(text):
        return text
    return re.sub(r" {2,}", " ", "".join(char if char in _GSM else _spelt(char) for char in text)).strip()


def _spelt(char: str) -> str:
    if char in _OWN:
        return _OWN[char]
    if unicodedata.category(char) == "Sk" and not char.isascii() and ord(char) > 0xFFFF:
        return ""  # A skin tone.
    spelt = anyascii(char).replace("`", "'")
    if len(spelt) > 2 and spelt[0] == spelt[-1] == ":":  # An emoji.
        return f"({spelt[1:-1].replace('_', ' ').rstrip('0123456789')})"
    return "".join(letter for letter in spelt if letter in _GSM)


def in_parts(news: str, prompt: str = "") -> list[tuple[str, str]]:
    """The two, folded, as one text or as several that each fit Twilio's limit."""
    news, prompt = fold(news), fold(prompt)
    if len(news) + len(prompt) < LONGEST_TEXT:
        return [(news, prompt)] if news or prompt else []

    def cut(text: str) -> list[str]:
        return textwrap.wrap(text, LONGEST_TEXT, replace_whitespace=False, break_on_hyphens=False)

    return [(part, "") for part in cut(news)] + [("", part) for part in cut(prompt)]


def segments(text: str) -> int:
    """What a carrier bills. A character of two units is never split between segments."""
    if _BASIC.issuperset(text):
        return 1 if len(text) <= 160 else -(-len(text) // 153)
    if _GSM.issuperset(text):
        sizes, whole, part = [2 if char in _DOUBLE else 1 for char in text], 160, 153
    else:
        sizes, whole, part = [2 if ord(char) > 0xFFFF else 1 for char in text], 70, 67
    if sum(sizes) <= whole:
        return 1
    count, used = 1, 0
    for size in sizes:
        if used + size > part:
            count, used = count + 1, 0
        used += size
    return count
