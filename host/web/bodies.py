"""What requests may hold."""

import math
from collections.abc import Mapping
from typing import Any, TypeVar

import msgspec

from host.talk.pressing import Press
from host.web.errors import ApiError, too_large

LONGEST_WAIT = 30
SMALL_BODY = 256 * 1024  # Any that is no file.
Body = TypeVar("Body", bound="_Body")


class _Body(msgspec.Struct):
    """A subclass's docstring is the example that its errors show."""


class NewRoom(_Body):
    """{"game": "3man", "options": {}}"""

    game: str
    options: dict[str, Any] | None = None
    password: str | None = None
    bests: Any = None  # Those that this browser keeps, for players with no device.


class NewPlayer(_Body):
    """{"name": "Sam"}"""

    name: str | None = None
    reclaim: bool = False
    invite: str | None = None
    offer_seat: bool = False  # Refuse a name under which a seat is kept, so that it can be reclaimed.
    audience: bool = False  # To watch, which needs no name.
    bests: Any = None  # As an earlier view gave them.

    def __post_init__(self) -> None:
        if self.name is None and not self.audience:
            raise ValueError


class Said(_Body):
    """{"text": "roll"}"""

    text: str | None = None
    id: str | int | None = None
    press: Press | None = None  # In place of the text.

    def __post_init__(self) -> None:
        if (self.text is None) == (self.press is None):
            raise ValueError

    def key_for(self, token: str) -> str:
        """What its answer is remembered by. Without an id it has none."""
        return "" if self.id in (None, "") else f"{token}/{self.id}"


def parse(data: bytes, kind: type[Body]) -> Body:
    if len(data) > SMALL_BODY:
        raise too_large(SMALL_BODY)
    try:
        return msgspec.json.decode(data, type=kind)
    except (msgspec.MsgspecError, UnicodeError, RecursionError):
        raise ApiError(400, "bad_body", f"Send JSON like {kind.__doc__}.") from None


def is_json(content_type: str, data: bytes) -> bool:
    """As against audio. Labels are often wrong, so the first byte has a say."""
    if content_type.startswith(("audio/", "video/")):
        return False
    if content_type.startswith("application/octet-stream"):
        return data.startswith(b'{"')
    return "json" in content_type or not data or data[:64].lstrip()[:1] in (b"{", b"[")


def waiting(query: Mapping[str, str]) -> tuple[int, float]:
    """The version that a view must exceed, and how long to wait for that."""
    try:
        after = int(query.get("after") or -1)
        wait = float(query.get("wait") or (LONGEST_WAIT if query.get("after") else 0))
    except ValueError:
        after, wait = 0, math.nan
    if not wait >= 0:
        raise ApiError(
            400, "bad_query", "Give after as a whole number and wait in seconds, like after=7&wait=25."
        )
    return after, min(wait, LONGEST_WAIT)
