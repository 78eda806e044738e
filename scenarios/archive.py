"""Opens the zip archives of XML that office programs save, within bounds."""

from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from scenarios.entries import DeckError
from scenarios.reading import COPY, XML_ATTRIBUTES, XML_TAGS, Reading

# 20,000 rows of the longest scenarios and Things unpack to about 15 MB.
MAX_UNPACKED = 25 * 1024 * 1024
MAX_PARTS = 500


class Archive:
    def __init__(self, data: bytes, reading: Reading) -> None:
        self._zip = ZipFile(BytesIO(data))
        self._reading = reading
        self._unpacked = 0
        self.names = self._zip.namelist()
        if len(self.names) > MAX_PARTS:
            raise DeckError(
                f"This file is past the limit of {MAX_PARTS} sheets, pictures and other parts. {COPY}"
            )

    def read(self, name: str) -> bytes:
        part = self._zip.getinfo(name)
        self._unpacked += part.file_size
        if self._unpacked > MAX_UNPACKED:
            raise DeckError(f"This file unpacks past the limit of {MAX_UNPACKED >> 20} MB. {COPY}")
        if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise ValueError("only these two methods unpack in bounded memory")
        with self._zip.open(part) as source:
            return source.read(part.file_size)

    def count(self, xml: bytes) -> int:
        """Its tags, once they are known to be within the limits."""
        tags = xml.count(b"<") - xml.count(b"</")
        self._reading.count(XML_TAGS, tags)
        self._reading.count(XML_ATTRIBUTES, xml.count(b"="))
        return tags

    def tree(self, name: str) -> Element:
        """A part's XML, with no prefixes on its tags."""
        self.count(xml := self.read(name))
        root = _parse(xml)
        for element in root.iter():
            if ":" in element.tag:
                element.tag = element.tag.rpartition(":")[2]
        return root


@contextmanager
def refusing_damage(what: str) -> Iterator[None]:
    try:
        yield
    except DeckError:
        raise
    except Exception as error:  # A damaged file can make the libraries raise almost anything.
        raise DeckError(
            f"This {what} is damaged. Save it again, or save the deck as CSV or plain text."
        ) from error


def attribute(element: Element | None, name: str) -> str:
    """Its value under any prefix, or ""."""
    for key, value in element.items() if element is not None else ():
        if key.endswith(name) and key.rpartition(":")[2] == name:
            return value
    return ""


def _parse(xml: bytes) -> Element:
    """Without namespaces, since one long one makes ElementTree's own parser quadratic."""
    builder, parser = TreeBuilder(), expat.ParserCreate()
    parser.buffer_text = True
    parser.StartDoctypeDeclHandler = _refuse_a_doctype
    parser.StartElementHandler, parser.EndElementHandler = builder.start, builder.end
    parser.CharacterDataHandler = builder.data
    parser.Parse(xml, True)
    return builder.close()


def _refuse_a_doctype(*declared: object) -> None:
    raise ValueError("only a DOCTYPE can declare entities, which may expand without bound")
