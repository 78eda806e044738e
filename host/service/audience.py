"""A room's audience, for the length of one transaction.

What watchers do is written beside the room, under its lock. The rules get it as `room.crowd`, and the screens are
told of it by the timers, at most once a second.
"""

from typing import Any

import msgspec

from host.rules import snapshot
from host.rules.crowd import CHEER, MAX_WATCHERS, Crowd, Poll
from host.rules.game import GAMES
from host.rules.moves import Event, Refused
from host.rules.room import Room
from host.service import links
from host.service.stored_room import StoredRoom
from host.store import audiences, rooms, tokens
from host.store.audiences import AudienceRow
from host.store.database import Tx
from host.store.tokens import Grant
from host.talk.watching import LEAVE, Response

SHOW_SECONDS = 1
_REMARKS = ((1, "audience_arrived"), (50, "audience_grew"))  # Each, and the size that earns it.


def polls_of(room: Room[Any]) -> list[Poll]:
    return GAMES[room.game].polls(room) if room.running else []


class Audience:
    def __init__(self, tx: Tx, saved: StoredRoom) -> None:
        self._tx, self._saved, self._id = tx, saved, saved.row.id
        self.row = audiences.load(tx, self._id) if saved.row.has_audience else AudienceRow(self._id)

    @classmethod
    def counted(cls, tx: Tx, saved: StoredRoom) -> "Audience | None":
        """With `room.crowd` brought up to date. A room that nobody has watched has none."""
        if not saved.row.has_audience:
            return None
        audience = cls(tx, saved)
        audience._count(saved.room)
        return audience

    def _count(self, room: Room[Any]) -> None:
        polls = polls_of(room)
        found = audiences.tallies(self._tx, self._id, [poll.key for poll in polls])
        tallies = {
            p.key: {choice: n for choice, n in found[p.key].items() if choice in p.choices} for p in polls
        }
        room.crowd = Crowd(self.row.size, tallies)

    def count_for_undo(self) -> None:
        """The copies that UNDO goes back to hold the crowd as it was, and may have other polls open."""
        undo = self._saved.room.undo
        while undo:
            if not undo.barred:
                self._count(before := snapshot.load(undo.before))
                undo.before = msgspec.Raw(snapshot.dump(before))
            undo = undo.under

    def admit(self, now: float, token: str = "") -> str:
        """A new watcher's token."""
        self.check_door()
        token = token or links.new_watchers_token()
        tokens.add(self._tx, token, Grant(self._id, is_watcher=True))
        self.row.size += 1
        self._save(now)
        return token

    def check_door(self) -> None:
        if self._saved.room.locked:
            raise Refused("room_locked")
        if self.row.size >= MAX_WATCHERS:
            raise Refused("audience_full", limit=MAX_WATCHERS)

    def release(self, token: str, now: float) -> None:
        """They leave or take a seat, and may vote afresh. Closed polls lose them too, since UNDO may reopen one."""
        tokens.remove(self._tx, token)
        audiences.withdraw_answers(self._tx, self._id, token)
        self.row.size -= 1
        self._save(now)
        self._count(self._saved.room)

    def take(self, responses: list[tuple[str, Response]], now: float) -> None:
        """Each with its watcher's token."""
        answers = [(token, each.poll.key, each.choice) for token, each in responses if each.poll]
        audiences.add_answers(self._tx, self._id, answers)
        self.row.applause += sum(each.move == CHEER for _, each in responses)
        self._save(now)
        for token in {token for token, each in responses if each.move == LEAVE}:
            self.release(token, now)

    def _save(self, now: float) -> None:
        """Only the first change since the screens were told touches the room, to set its alarm."""
        if self.row.show_at is None:
            room = self._saved.row
            self.row.show_at = max(now, self.row.shown_at + SHOW_SECONDS)
            room.has_audience, room.due_at = True, min(room.due_at, self.row.show_at)
            rooms.note_audience(self._tx, room.id, room.due_at)
        audiences.save(self._tx, self.row)

    def mark_shown(self, now: float) -> bool:
        """Whether it was time to tell the screens."""
        if self.row.show_at is None or now < self.row.show_at:
            return False
        self.row.shown_at, self.row.show_at = now, None
        audiences.save(self._tx, self.row)
        return True

    def take_remark(self) -> list[Event]:
        """What the host has yet to say of it, if anything."""
        earned = [kind for least, kind in _REMARKS if self.row.size >= least]
        if len(earned) <= self.row.remarks:
            return []
        self.row.remarks = len(earned)
        audiences.save(self._tx, self.row)
        return [Event(earned[-1], {"count": self.row.size})]
