"""A stored room, unpacked: the rules' state, and what the host remembers having said."""

import hashlib
import re
from dataclasses import dataclass
from typing import Any

import msgspec

from host.rules import snapshot
from host.rules.room import Player, Room
from host.service.upgrades import FORMAT, upgraded
from host.store.errors import GameMissing, RoomDamaged, StoreError
from host.store.phones import Seat
from host.store.rooms import RoomRow
from host.talk.telling.memory import Memory
from host.talk.telling.renderer import Renderer

_MEMORY = msgspec.json.Decoder(Memory)
_MOST_JUST_SAVED = 64


@dataclass(slots=True)
class StoredRoom:
    row: RoomRow
    room: Room[Any]
    memory: Memory

    @classmethod
    def unpack(cls, row: RoomRow) -> "StoredRoom":
        if row.format > FORMAT:
            raise StoreError("That room was saved by a newer partyhost. Upgrade this server to play on.")
        try:
            room, memory = upgraded(row.format, row.room, row.memory)
            saved = cls(row, snapshot.load(room), _MEMORY.decode(memory))
        except snapshot.UnknownGame as error:
            raise GameMissing(row.code, error.args[0]) from None
        except (ValueError, LookupError, TypeError) as error:
            field = re.search(r"unknown field `(\w{1,40})`", str(error))
            raise RoomDamaged(row.code, field[1] if field else "") from None
        for player in saved.room.players:
            if player.knock and not player.knocked_at:  # Stored before requests for a seat had a time.
                player.knocked_at = player.quiet_since = row.active_at
        return saved

    def pack(self) -> RoomRow:
        row = self.row
        row.format, row.room, row.memory = FORMAT, snapshot.dump(self.room), msgspec.json.encode(self.memory)
        return row

    def player_in(self, seat: Seat | None) -> Player | None:
        """Even one who has left, unless the seat is another room's, or another device has been admitted to it."""
        player = self.room.find(seat.player) if seat and seat.room_id == self.row.id else None
        return player if player and seat and player.key == seat.key else None

    @property
    def renderer(self) -> Renderer:
        return Renderer(self.room, self.row.code, self.memory)

    @property
    def invite(self) -> str:
        """Rides in the QR code, and shows that the room's code was not guessed."""
        return hashlib.blake2s(self.room.seed.encode(), digest_size=6, person=b"invite").hexdigest()


class JustSaved:
    """The last rooms that were committed. Their screens look next, and need not unpack them again."""

    def __init__(self) -> None:
        self._rooms: dict[int, StoredRoom] = {}

    def keep(self, saved: StoredRoom) -> None:
        self._rooms[saved.row.id % _MOST_JUST_SAVED] = saved

    def take(self, room_id: int) -> StoredRoom | None:
        """Whichever room is in that one's place."""
        return self._rooms.pop(room_id % _MOST_JUST_SAVED, None)

    def unpack(self, row: RoomRow) -> StoredRoom:
        """Only to be looked at."""
        saved = self.take(row.id)
        return saved if saved and saved.row == row else StoredRoom.unpack(row)
