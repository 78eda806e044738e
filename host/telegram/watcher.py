"""Somebody in a group who has no seat. They join the room's audience with their first cheer or vote."""

from host.rules.moves import Refused
from host.service import links
from host.service.audience import Audience, polls_of
from host.service.visit import Visit
from host.store import phones, tokens
from host.talk import watching
from host.telegram.addresses import address_of
from host.telegram.post import Post


class Watcher:
    """For the length of one transaction."""

    def __init__(self, post: Post, visit: Visit, user: int) -> None:
        self._tx, self._visit, self._address = post.tx, visit, address_of(user)
        self._token = links.derived_watchers_token(visit.room.seed, self._address)  # Nobody is ever sent it.

    def answer(self, words: str) -> str:
        """The reply, or Refused."""
        visit = self._visit
        if phones.seat(self._tx, visit.id, self._address):  # They were kicked, or play on another device.
            raise Refused("has_a_seat")
        response = watching.read(words, visit.room, polls_of(visit.room))
        if response.move == watching.LEAVE:  # They may never have been counted.
            self.release()
            return response.reply
        audience = visit.audience or Audience(self._tx, visit.saved)
        if not self._is_admitted:
            audience.admit(visit.now, self._token)
        audience.take([(self._token, response)], visit.now)
        return response.reply

    def release(self) -> None:
        """They have left, or have asked for a seat and will vote from there."""
        if self._visit.audience and self._is_admitted:
            self._visit.audience.release(self._token, self._visit.now)

    @property
    def _is_admitted(self) -> bool:
        return bool(tokens.watchers_among(self._tx, [self._token], self._visit.id))
