"""Turns the bytes of a text file into text, whatever saved it."""

import codecs
import re
from contextlib import suppress

from scenarios.entries import DeckError, visible

# UTF-32 comes first, because its little-endian mark begins with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    (codecs.BOM_UTF8, "utf-8"),
)
_OTHER_SCRIPTS = ["cp1251", "cp1253", "cp1255", "cp1256", "cp932", "cp949", "gb18030", "big5"]
_SAMPLE = 64 * 1024
_BINARY = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\ue000-\uf8ff]")
_LETTER = "[A-Za-zÀ-ÖØ-öø-ÿ]"
# What text looks like through the wrong code page: "cafŽ", "donÕt", "ma³y", "cafÃ©", "Ïðèâåò".
_GARBLED = re.compile(
    rf"[a-z][À-ÖØ-ÞŠŽŒŸ]|{_LETTER}[‚ƒ„†‡ˆ‰˜¡-©¬¯±³¶¸¹¼-¿≠≤≥∞∂∑∏π∫Ω√≈∆◊¥]+{_LETTER}|[a-z][‚ƒ]"
    r"|[À-ÖØ-öø-ÿ]{4}|Ã[\xa0-¿]|â€|√[©®†º∂§±]|‚Ä"
)
_RARE_ON_MAC = re.compile(r"[^\x00-\x7f\xa0ÄÅÉÑÖÜß-ïñ-öù-ü£€¿¡°“”‘’–—…•]")
_LINE_END = re.compile(r"\r\n?")


def decode(data: bytes) -> str:
    """The file's text, with plain line ends and no invisible characters."""
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), None) or _guess(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        raise _unreadable(data[: error.start].decode(encoding, "replace")) from None
    if _is_binary(text):
        raise _not_text()
    return _LINE_END.sub("\n", visible(text))


def _guess(data: bytes) -> str:
    if wide := _wide_encoding(data):
        return wide
    lenient = data.decode("utf-8", "surrogateescape")
    bad_bytes = len(data) - len(lenient.encode("utf-8", "ignore"))
    if not bad_bytes:
        return "utf-8"
    western = data.decode("cp1252", "replace")
    if _is_binary(western) or (bad_bytes > len(data) / 4 and _BINARY.search(western)):
        raise _not_text()
    if _is_western(western):
        return "cp1252"
    good_characters = len(lenient) - len(lenient.encode("ascii", "ignore")) - bad_bytes
    if good_characters >= bad_bytes:
        return "utf-8"  # Damaged, and decoding it finds the row.
    mac = data.decode("mac_roman")  # Excel for Mac still saves this.
    if _is_western(mac) and not _RARE_ON_MAC.search(mac):
        return "mac_roman"
    if other := _other_script(data[:_SAMPLE]):
        return other
    fault = _GARBLED.search(western)
    raise _unreadable(western[: fault.start() if fault else western.index("\ufffd")])


def _wide_encoding(data: bytes) -> str | None:
    """UTF-16 or UTF-32 with no mark, told by the zero bytes in its spaces and ASCII letters."""
    sample = data[:_SAMPLE].rstrip(b"\0")
    if b"\0" not in sample:
        return None
    if not _is_binary(sample.decode("latin-1")):
        return None  # A stray zero in ordinary text.
    for encoding in ("utf-32-le", "utf-32-be"):
        with suppress(UnicodeDecodeError):
            data.decode(encoding)
            return encoding
    texts = {name: data[:_SAMPLE].decode(name, "replace") for name in ("utf-16-le", "utf-16-be")}
    plain = {name: len(re.findall(r"[\t\n\r -~]", text)) / len(text) for name, text in texts.items()}
    best = max(plain, key=plain.__getitem__)
    return best if plain[best] > 0.04 else None


def _is_binary(text: str) -> bool:
    sample = text[:_SAMPLE].rstrip("\0")
    return len(_BINARY.findall(sample)) > min(len(sample) / 4, 2 + len(sample) / 20)


def _is_western(text: str) -> bool:
    return "\ufffd" not in text and not _GARBLED.search(text)


def _other_script(sample: bytes) -> str | None:
    """A guess is only safe with plenty of text in an alphabet other than Latin."""
    if sum(byte > 127 for byte in sample) < max(100, len(sample) / 3):
        return None
    from charset_normalizer import from_bytes  # Slow to import, and seldom needed.

    whole_lines = sample.rpartition(b"\n")[0] or sample
    best = from_bytes(whole_lines, cp_isolation=_OTHER_SCRIPTS).best()
    return best.encoding if best and best.coherence > 0.3 else None


def _unreadable(text_before: str) -> DeckError:
    row = _LINE_END.sub("\n", text_before).count("\n") + 1
    return DeckError(
        f"Row {row} has a character that is damaged or in an unknown encoding. "
        'Check it, and save the file as UTF-8 ("CSV UTF-8" in Excel).'
    )


def _not_text() -> DeckError:
    return DeckError("This file is neither text nor a workbook. Save the deck as CSV, XLSX or plain text.")
