"""How long a game will take, and what would make it shorter."""

from typing import Any, NamedTuple

from host.rules import choosing, snapshot
from host.rules.game import GAMES
from host.rules.options import Value
from host.rules.room import Room

LARGE_PARTY = 7
SHORT_ENOUGH = 30  # Minutes.


class Shortcut(NamedTuple):
    option: str
    value: Value
    minutes: int  # With it.


def minutes(room: Room[Any]) -> int | None:
    """None for a game that lasts until FINISH. A guess is rounded, so that it sounds like one."""
    if room.options.minutes:
        return room.options.minutes
    usual = GAMES[room.game].usual_minutes(room)
    return None if usual is None else max(5, 5 * round(usual / 5))


def shortcut(room: Room[Any]) -> Shortcut | None:
    """For a large party: the game's best, or else a set length."""
    if len(room.present) < LARGE_PARTY or room.options.minutes:
        return None
    now = minutes(room)
    if now is not None and now <= SHORT_ENOUGH:
        return None
    found = [_with(room, option, value) for option, value in GAMES[room.game].shorter(room).items()]
    helps = [each for each in found if now is None or each.minutes < now]
    return min(helps, key=lambda each: each.minutes, default=Shortcut("minutes", SHORT_ENOUGH, SHORT_ENOUGH))


def _with(room: Room[Any], option: str, value: Value) -> Shortcut:
    changed = snapshot.copy(room)
    choosing.change(changed, {option: value})
    return Shortcut(option, value, minutes(changed) or SHORT_ENOUGH)


def view(room: Room[Any]) -> dict[str, Any]:
    if room.running:
        return {"minutes": None, "shortcut": None}
    found = shortcut(room)
    return {"minutes": minutes(room), "shortcut": found and found._asdict()}
