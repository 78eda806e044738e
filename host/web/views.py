"""A room's views, as JSON. What everybody may see is built and encoded once."""

import msgspec

from host.rules import view
from host.service import Service
from host.service.stored_room import StoredRoom
from host.store import notes
from host.store.database import Tx
from host.store.tokens import Grant, Role
from host.web.access import check_standing, sender_of


class Views:
    def __init__(self, tx: Tx, saved: StoredRoom, now: float) -> None:
        self._saved, self._voice, self.version = saved, saved.renderer, saved.row.version
        self._players, self._trouble = view.public_players(saved.room), notes.get(tx, notes.TROUBLE)
        shared = {
            "version": saved.row.version,
            "code": saved.row.code,
            "invite": saved.invite,
            **view.public(saved.room, now),
            **self._voice.script.view(saved.room),
            "lines": saved.memory.lines,
            "fresh_lines": saved.memory.latest,
            "must_hear": saved.memory.must_hear,
            "has_speaker": saved.row.speaker,
            "cues": saved.memory.cues,
            "finale": self._voice.finale,
        }
        self._opening = msgspec.json.encode(shared)[:-1] + b","
        self._seen: dict[Grant, bytes] = {}

    @classmethod
    def shown(cls, service: Service, tx: Tx, saved: StoredRoom) -> "Views":
        """For somebody who asked, and so follows the room."""
        service.followers.note_look(saved)
        return cls(tx, saved, service.clock())

    def of(self, grant: Grant) -> bytes:
        if grant not in self._seen:
            self._seen[grant] = self._build(grant)
        return self._seen[grant]

    def _build(self, grant: Grant) -> bytes:
        check_standing(grant, self._saved)
        room = self._saved.room
        own = view.personal(room, grant.viewer, self._players)
        own["prompt"] = self._voice.hint(room.find(grant.viewer))
        own["undo"] = self._voice.undo_for(sender_of(grant))
        if grant.role is Role.TABLE:
            own["drafts"] = view.drafts_of(room, [each for each in room.seated if not each.medium.has_device])
            own["trouble"] = self._trouble or None
        return self._opening + msgspec.json.encode(own)[1:]
