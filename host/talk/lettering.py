"""Fitting anybody's words into a picture, with one font that has only Latin letters."""

import unicodedata
from functools import lru_cache
from pathlib import Path

from anyascii import anyascii
from PIL import ImageFont

Font = ImageFont.FreeTypeFont | ImageFont.ImageFont
_FILE = Path(__file__).parents[1] / "web/static/vendor/lilita-one.woff2"  # The pages use it too.


@lru_cache(maxsize=8)
def font(size: int) -> Font:
    try:
        return ImageFont.truetype(_FILE, size, layout_engine=ImageFont.Layout.BASIC)
    except OSError:  # A FreeType that was built without WOFF2.
        return ImageFont.load_default(size)


@lru_cache(maxsize=1024)
def _has(letter: str) -> bool:
    """A letter that the font lacks is drawn as its box."""
    return letter.isprintable() and bytes(font(20).getmask(letter)) != bytes(font(20).getmask("\uffff"))


def _respelled(letter: str) -> str:
    if _has(letter):
        return letter
    return " " if letter.isspace() or unicodedata.category(letter) == "So" else anyascii(letter)


def drawable(text: str) -> str:
    """Other scripts are spelt in Latin letters. Emoji are left out, or named where there is nothing else."""
    text = unicodedata.normalize("NFC", text)
    spelt = "".join(map(_respelled, text)).strip() or anyascii(text).replace(":", " ").replace("_", " ")
    return " ".join(spelt.split()) or "?"


def is_legible(text: str) -> bool:
    """A name survives respelling, but a story does not."""
    letters = [letter for letter in text[:200] if letter.isalpha()]
    return sum(map(_has, letters)) > 0.7 * len(letters)


def shortened(text: str, size: int, width: float) -> str:
    if font(size).getlength(text) <= width:
        return text
    text = text[:120]
    while text and font(size).getlength(f"{text}...") > width:
        text = text[:-1]
    return f"{text.rstrip(' ,.')}..."


def _wrapped(text: str, size: int, width: float) -> list[str]:
    lines: list[str] = []
    for word in text.split():
        if lines and font(size).getlength(f"{lines[-1]} {word}") <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def fitted(text: str, sizes: range, width: float, height: float, leading: float) -> tuple[int, list[str]]:
    """The first size at which it fits, and its lines. At the last size it is cut short."""
    for size in sizes:
        lines, most = _wrapped(text[:600], size, width), max(1, int(height / size / leading))
        if len(lines) <= most and all(font(size).getlength(line) <= width for line in lines):
            return size, lines
    lines[most - 1 :] = [" ".join(lines[most - 1 :])] if lines[most - 1 :] else []
    return size, [shortened(line, size, width) for line in lines]
