"""Personal bests. A device brings its own to a room, and takes them away again. UNDO leaves them alone."""

from collections.abc import Mapping
from typing import Any

from host.rules.game import GAMES
from host.rules.room import THE_TABLE, Player, Room

OF_THE_TABLE = THE_TABLE  # The big screen keeps those of players with no device.
HIGHEST = 9999


def names() -> list[str]:
    return [f"{game}/{name}" for game in GAMES for name in GAMES[game].bests]


def bring(room: Room[Any], owner: int, brought: object) -> None:
    """It may come from a browser's storage, so whatever is no best is passed over."""
    scores = brought if isinstance(brought, Mapping) else {}
    for name in names() if scores else ():
        score = scores.get(name)
        if type(score) is int and room.bests.get(owner, {}).get(name, 0) < score <= HIGHEST:
            room.bests.setdefault(owner, {})[name] = score


def _owner(player: Player) -> int:
    return player.id if player.medium.has_device else OF_THE_TABLE


def of(room: Room[Any], player: Player, name: str) -> int:
    return room.bests.get(_owner(player), {}).get(f"{room.game}/{name}", 0)


def reach(room: Room[Any], player: Player, name: str, score: int) -> None:
    bring(room, _owner(player), {f"{room.game}/{name}": score})
