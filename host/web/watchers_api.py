"""What the API does for the audience. A watcher's message never becomes a move."""

from collections.abc import Callable, Sequence

import msgspec

from host.rules.moves import Refused
from host.service import Service, Visit
from host.service.audience import Audience, polls_of
from host.service.once import Answer, once
from host.service.stored_room import StoredRoom
from host.store import rooms, tokens
from host.store.database import Tx
from host.store.tokens import Grant, Role
from host.talk import watching
from host.talk.hearing.message import MAX_MESSAGE
from host.talk.telling.renderer import refusal_words
from host.web.access import Asker
from host.web.bodies import Said
from host.web.errors import ApiError, not_for_this_room


def _grant(tx: Tx, asker: Asker, code: str) -> Grant | None:
    """Ask with the room locked, since another server may be giving this watcher a seat."""
    found = tokens.find(tx, asker.token, code) if asker.token else None
    return found[0] if found else None


def admit(tx: Tx, visit: Visit, asker: Asker) -> str:
    """A watcher's token. One who shows that they have one keeps it, and one who shows a seat gets none."""
    grant = _grant(tx, asker, visit.code)
    if grant and grant.role is Role.WATCHER:
        return asker.token
    if grant and (player := visit.room.find(grant.viewer)) and player.key == grant.key:
        raise Refused("was_kicked" if player.status == "kicked" else "has_a_seat")
    return (visit.audience or Audience(tx, visit.saved)).admit(visit.now)


def release(tx: Tx, visit: Visit, asker: Asker) -> None:
    """Whoever asks for a seat with a watcher's token stops being a watcher."""
    if visit.audience and (grant := _grant(tx, asker, visit.code)) and grant.role is Role.WATCHER:
        visit.audience.release(asker.token, visit.now)


def hear(
    service: Service,
    tx: Tx,
    code: str,
    messages: Sequence[tuple[Asker, Said]],
    count: Callable[[Asker], None],
) -> list[bytes | ApiError]:
    """The answer to each of one room's watchers. The room is read once for all, and is not written."""
    room_id = rooms.id_of(tx, code)
    row = rooms.load(tx, room_id, lock=True) if room_id else None
    if row is None or not row.has_audience:
        return [not_for_this_room() for _ in messages]
    hearing = _Hearing(service, tx, StoredRoom.unpack(row), count)
    answers = [hearing.answer(asker, said) for asker, said in messages]
    if hearing.stirred:
        hearing.audience.save(service.clock())
    return answers


class _Hearing:
    def __init__(self, service: Service, tx: Tx, saved: StoredRoom, count: Callable[[Asker], None]) -> None:
        self._service, self._tx, self._saved, self._count = service, tx, saved, count
        self.audience, self._polls, self.stirred = Audience(tx, saved), polls_of(saved.room), False

    def answer(self, asker: Asker, said: Said) -> bytes | ApiError:
        grant = _grant(self._tx, asker, self._saved.row.code)
        if grant is None or grant.role is not Role.WATCHER:
            return not_for_this_room()
        key = "" if said.id in (None, "") else f"{asker.token}/{said.id}"
        try:
            return once(self._service, self._tx, key, lambda: self._take(asker, said))
        except ApiError as error:
            return error

    def _take(self, asker: Asker, said: Said) -> Answer:
        if len(said.text or "") > MAX_MESSAGE:
            raise ApiError.of(Refused("too_long", limit=MAX_MESSAGE))
        self._count(asker)
        room = self._saved.room
        try:
            response = watching.read(said.press or said.text or "", room, self._polls)
        except Refused as refusal:
            return Answer(msgspec.json.encode({"understood": None, "reply": refusal_words(refusal)}), None)
        self.audience.take(asker.token, response)
        self.stirred = True
        body = {"understood": response.move, "reply": response.reply}
        if response.poll:
            body |= {"poll": watching.id_of(response.poll, room), "choice": response.choice}
        return Answer(msgspec.json.encode(body), None)
