"""What the API does for the audience. A watcher's message never becomes a move."""

from collections.abc import Callable, Sequence
from typing import Any

import msgspec

from host.rules.moves import Refused
from host.rules.room import Room
from host.service import Service, Visit
from host.service.audience import Audience, polls_of
from host.service.stored_room import StoredRoom
from host.store import answers, rooms, tokens
from host.store.database import Tx
from host.store.tokens import Grant, Role
from host.talk import watching
from host.talk.hearing.message import MAX_MESSAGE
from host.talk.pressing import Press
from host.talk.telling.renderer import refusal_words
from host.talk.watching import Response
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
    """The answer to each of one room's watchers. All share each statement, since the room is locked meanwhile."""
    room_id = rooms.id_of(tx, code)
    row = rooms.load(tx, room_id, lock=True) if room_id else None
    if row is None or not row.has_audience:
        return [not_for_this_room() for _ in messages]
    saved, now = StoredRoom.unpack(row), service.clock()
    watchers = tokens.watchers_among(tx, (asker.token for asker, _ in messages), row.id)
    given = answers.find_all(tx, filter(None, (said.key_for(asker.token) for asker, said in messages)))
    hearing = _Hearing(saved.room, given, count)
    replies = [
        hearing.answer(asker, said) if asker.token in watchers else not_for_this_room()
        for asker, said in messages
    ]
    answers.add_all(tx, hearing.fresh, now)
    if hearing.responses:
        Audience(tx, saved).take(hearing.responses, now)
    return replies


class _Hearing:
    def __init__(self, room: Room[Any], given: dict[str, bytes], count: Callable[[Asker], None]) -> None:
        self._room, self._polls, self._given, self._count = room, polls_of(room), given, count
        self.fresh: dict[str, bytes] = {}  # Answers to remember, by key.
        self.responses: list[tuple[str, Response]] = []

    def answer(self, asker: Asker, said: Said) -> bytes | ApiError:
        key = said.key_for(asker.token)
        if body := self._given.get(key) or self.fresh.get(key):
            return body
        if len(said.text or "") > MAX_MESSAGE:
            return ApiError.of(Refused("too_long", limit=MAX_MESSAGE))
        try:
            self._count(asker)
        except ApiError as error:
            return error
        body = msgspec.json.encode(self._take(asker.token, said.press or said.text or ""))
        if key:
            self.fresh[key] = body
        return body

    def _take(self, token: str, said: str | Press) -> dict[str, str | None]:
        try:
            response = watching.read(said, self._room, self._polls)
        except Refused as refusal:
            return {"understood": None, "reply": refusal_words(refusal)}
        self.responses.append((token, response))
        body: dict[str, str | None] = {"understood": response.move, "reply": response.reply}
        if response.poll:
            body |= {"poll": watching.id_of(response.poll, self._room), "choice": response.choice}
        return body
