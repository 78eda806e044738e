"""What the host remarks on while a party gathers."""

from typing import Any

from host.rules import length
from host.rules.game import needs
from host.rules.moves import Event
from host.rules.room import LOBBY, Room


def remarks(before: Room[Any], room: Room[Any]) -> list[Event]:
    if room.phase != LOBBY or room.leader is None:
        return []
    had, has, leader = len(before.present), len(room.present), (room.leader,)
    if had < length.LARGE_PARTY <= has and (shortcut := length.shortcut(room)):
        kind = "keep_it_short" if length.minutes(room) else "give_it_an_end"
        advice = [Event(kind, {"count": has, "usual": length.minutes(room), **shortcut._asdict()}, leader)]
    else:
        advice = []
    if had < needs(room) <= has:
        enough = Event("enough", {"names": [player.name for player in room.present]}, leader)
        return [enough, *(advice or how_long(room, leader))]
    chose = has == had >= needs(room) and not room.options.minutes
    return advice or (
        how_long(room, leader) if chose and length.minutes(room) != length.minutes(before) else []
    )


def how_long(room: Room[Any], about: tuple[int, ...] = ()) -> list[Event]:
    minutes = length.minutes(room)
    if minutes is None:
        return []
    kind = "set_length" if room.options.minutes else "usual_length"
    return [Event(kind, {"minutes": minutes, "count": max(needs(room), len(room.present))}, about)]
