"""A room's outgoing messages. Each goes into the outbox in the form that its address's transport gives it."""

import logging
from functools import cached_property
from typing import TYPE_CHECKING

from host.rules.media import MEDIA
from host.rules.moves import Event
from host.rules.room import Player
from host.service.stored_room import StoredRoom
from host.store import outbox, phones
from host.store.database import Tx
from host.store.outbox import Letter
from host.store.phones import Seat
from host.talk.conversation import Turn
from host.talk.telling.narrator import Told
from host.talk.telling.renderer import notice

if TYPE_CHECKING:
    from host.service.core import Service

bills = logging.getLogger("partyhost.bills")
bills.setLevel(logging.INFO)


class Mail:
    def __init__(self, service: "Service", tx: Tx, saved: StoredRoom) -> None:
        self._service, self._tx, self._saved, self._row = service, tx, saved, saved.row

    @cached_property
    def seats(self) -> dict[tuple[int, int], Seat]:
        return phones.seats(self._tx, self._row.id)

    def send(self, turn: Turn, told: Told) -> None:
        for text in told.texts:
            if seat := self.seats.get((text.player, turn.room.player(text.player).key)):
                letter = Letter(self._row.id, text.player, seat.address, seat.via, text.news, text.prompt)
                letter.wait, letter.waited = turn.room.waits, text.player in turn.waited
                letter.version = self._row.version + 1
                self._queue(letter)
        for address in self._saved.memory.relayed_to if told.lines else ():
            transport = self._service.transport_for(address)
            for letter in transport.relay(self._tx, self._saved, address, told.lines):
                self._queue(letter)

    def tell_outsider(self, player: Player, key: int, kind: str) -> None:
        """A notice for the phone with this key, which does not hold the seat."""
        seat = self.seats.get((player.id, key))
        if seat and MEDIA[seat.channel].is_texted:
            news = notice(kind, seat.channel, name=player.name, code=self._row.code)
            self._queue(Letter(self._row.id, None, seat.address, seat.via, news))

    def mind_undo(self, turn: Turn) -> None:
        """UNDO withdraws what has not been sent, and corrects those whom it has reached."""
        memory = self._saved.memory
        if turn.undid:
            withdrawn = outbox.cancel(self._tx, self._row.id, memory.undo_from)
            turn.misinformed = {who for who, count in memory.texted.items() if count > withdrawn[who]}
            for sentences in memory.gathered.values():
                sentences[:] = [
                    (version, words) for version, words in sentences if version < memory.undo_from
                ]
        if turn.undoable or turn.undid:
            memory.undo_from, memory.texted = self._row.version + 1, {}

    def delay(self, players: list[Player]) -> float:
        """Seconds until a message that is queued now has left for all of them."""
        seats = [self.seats.get((player.id, player.key)) for player in players if player.medium.is_texted]
        delays = (self._service.transport_for(seat.address).delay(self._tx, seat) for seat in seats if seat)
        return max(delays, default=0.0)

    def bill(self) -> list[Event]:
        """It goes into the owner's log, and into the leader's last text. It is never spoken."""
        transports, room = self._service.transports, self._saved.room
        events = [event for transport in transports for event in transport.bill(self._tx, self._row.id, room)]
        if words := " ".join(self._saved.renderer.written(event, None) for event in events):
            self._tx.afterwards.append(lambda: bills.info("Room %s. %s", self._row.code, words))
        return events

    def _queue(self, letter: Letter) -> None:
        queue(self._service, self._tx, letter)


def queue(service: "Service", tx: Tx, letter: Letter) -> None:
    letter.queued_at = service.clock()
    for part in service.transport_for(letter.address).parts(letter):
        outbox.add(tx, part)
    tx.afterwards += service.on_texts
