"""What a room's texts and calls cost, at Twilio's prices in the US."""

from typing import Any

from host.rules.media import TEXT
from host.rules.moves import Event
from host.rules.room import Room
from host.store import counters
from host.store.database import Tx

DOLLARS_A_SEGMENT = 0.0083
DOLLARS_A_MINUTE = 0.0085
DOLLARS_A_LISTEN = 0.02  # Each Gather with speech on. Twilio may not bill a silent one, but this counts it.


def bill_of(room_id: int) -> str:
    """The counter of a room's segments, in and out."""
    return f"bill/{room_id}"


def call_dollars(minutes: float, listens: float) -> float:
    return minutes * DOLLARS_A_MINUTE + listens * DOLLARS_A_LISTEN


def add_call(tx: Tx, room_id: int, minutes: int, listens: int, now: float) -> None:
    for name, amount in (("minutes", minutes), ("listens", listens)):
        if amount:
            counters.add(tx, f"{name}/{room_id}", amount, now, room_id=room_id)


def so_far(tx: Tx, room_id: int, room: Room[Any], now: float) -> list[Event]:
    """For the leader, at the end of a game."""
    names = (bill_of(room_id), f"minutes/{room_id}", f"listens/{room_id}")
    segments, minutes, listens = (int(counters.get(tx, name, now)) for name in names)
    events, leader = [], (room.leader or 0,)
    if segments:
        segments += sum(player.channel == TEXT for player in room.present)  # The summary is still to be sent.
        events.append(
            Event("cost", {"segments": segments, "dollars": f"{segments * DOLLARS_A_SEGMENT:.2f}"}, leader)
        )
    if minutes or listens:
        facts = {"minutes": minutes, "dollars": f"{call_dollars(minutes, listens):.2f}"}
        events.append(Event("call_cost", facts, leader))
    return events
