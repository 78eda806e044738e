"""Bringing a room that an earlier version stored up to today's format, one numbered step at a time."""

from collections.abc import Callable
from typing import Any, NamedTuple

import msgspec

Json = dict[str, Any]


def _as_it_is(stored: Json) -> None:
    pass


class Upgrade(NamedTuple):
    """Each changes plain JSON in place. `room` is also given the copies that UNDO goes back to."""

    room: Callable[[Json], None] = _as_it_is
    memory: Callable[[Json], None] = _as_it_is


def _end_an_undo_past_a_subclass(room: Json) -> None:
    """Format 1 may hold a game's subclass of Move, which cannot be read back, and so not be made again."""
    plain = {"name", "players", "numbers", "words", "text"}
    if any(set(move) - plain for _, move in (room.get("undo") or {}).get("kept", ())):
        room["undo"] = None


# By the format that each leads to. Any change but a new field with a default adds one.
UPGRADES: dict[int, Upgrade] = {2: Upgrade(_end_an_undo_past_a_subclass)}

FORMAT = max(UPGRADES, default=1)


def upgraded(format: int, room: bytes, memory: bytes) -> tuple[bytes, bytes]:
    steps = [UPGRADES[number] for number in sorted(UPGRADES) if number > format]
    if not steps:
        return room, memory
    latest, remembered = msgspec.json.decode(room, type=Json), msgspec.json.decode(memory, type=Json)
    for step in steps:
        undo = latest.get("undo") or {}
        for before in filter(None, (undo.get("before"), (undo.get("under") or {}).get("before"))):
            step.room(before)
        step.room(latest)
        step.memory(remembered)
    return msgspec.json.encode(latest), msgspec.json.encode(remembered)
