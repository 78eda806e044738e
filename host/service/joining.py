"""How a stranger comes by a room and a seat, on any channel. Asking for what is missing is the channel's part."""

import hmac
from collections.abc import Mapping
from typing import Any, NamedTuple

from host.rules import bests
from host.rules.moves import Move, Refused
from host.rules.room import Channel, Player, Room
from host.rules.seats import seat_kept_for, seat_named
from host.service.core import Service
from host.service.visit import Visit
from host.store import rooms
from host.store.database import Tx
from host.talk.conversation import Turn


class WrongGuess(Refused):
    """Of a code or the password. Whoever catches it counts it, in a transaction that is not undone."""


class Seating(NamedTuple):
    """Nothing is changed until the turn is recorded."""

    turn: Turn
    player: Player
    key: int  # The device's. It is the seat's only once the device is admitted.


class Arrival:
    """One stranger, known to the limits as `who`, for the length of one transaction."""

    def __init__(self, service: Service, tx: Tx, who: str) -> None:
        self._service, self._tx, self._who, self._now = service, tx, who, service.clock()

    def check_guesses(self) -> None:
        self._service.limits.check_guesses(self._tx, self._who, self._now)

    def count_wrong_guess(self) -> None:
        self._service.limits.guessed_wrong(self._tx, self._who, self._now)

    def open(self, game: str, options: Mapping[str, object]) -> Visit:
        self._service.limits.spend_room(self._tx, self._who, self._now)
        return self._service.open_room(self._tx, game, options)

    def find(self, code: str, invite: str = "") -> Visit:
        """An invitation shows that the code was no guess. Without one, a spent budget hides even a real room."""
        if not invite:
            self.check_guesses()
        visit = self._service.visit(self._tx, rooms.id_of(self._tx, code))
        offered = invite.encode(errors="replace")
        if invite and not (visit and hmac.compare_digest(offered, visit.saved.invite.encode())):
            self.check_guesses()
        if visit is None:
            raise WrongGuess("unknown_room")
        return visit

    def sit(
        self,
        visit: Visit,
        name: str | None,
        channel: Channel,
        *,
        claims: bool = False,
        brought: object = None,
    ) -> Seating:
        """In a new seat. Whoever claims one that has their name asks to be admitted to it instead.

        `brought` are the device's personal bests.
        """
        if claims and name and (holder := holder_of(visit.room, name)):
            self._service.limits.spend_knock(self._tx, self._who, self._now)
            turn = visit.act(None, Move("knock", (holder.id,)))
            return Seating(turn, turn.room.player(holder.id), turn.room.player(holder.id).knock)
        turn, player = visit.join(name, channel)
        bests.bring(turn.room, player.id, brought)
        return Seating(turn, player, player.key)


def holder_of(room: Room[Any], name: str) -> Player | None:
    """Who sits under this name, or has a seat kept under it."""
    return seat_named(room, name) or seat_kept_for(room, name)
