"""A room's views, as JSON. What everybody may see is built and encoded once."""

import msgspec

from host.rules import bests, theming, view
from host.rules.crowd import VOTE
from host.service import Service
from host.service.audience import Audience, polls_of
from host.service.stored_room import StoredRoom
from host.store import troubles
from host.store.database import Tx
from host.store.tokens import Grant, Role
from host.talk import watching
from host.web.access import check_sight, sender_of

_encode = msgspec.json.Encoder().encode


class Views:
    def __init__(self, tx: Tx, saved: StoredRoom, now: float, trouble: str | None = None) -> None:
        audience = Audience.counted(tx, saved)
        self._saved, self._voice, self.version = saved, saved.renderer, saved.row.version
        self._trouble = troubles.of_all(tx) if trouble is None else trouble
        players = view.public_players(saved.room)
        self._players = {who: msgspec.Raw(_encode(player)) for who, player in players.items()}
        shared = {
            "version": saved.row.version,
            "code": saved.row.code,
            **view.public(saved.room, now),
            **self._voice.script.view(saved.room),
            "lines": saved.memory.lines,
            "fresh_lines": saved.memory.latest,
            "must_hear": saved.memory.must_hear,
            "has_speaker": saved.row.speaker,
            "cues": saved.memory.cues,
            "finale": self._voice.finale,
            "audience": saved.room.crowd.size,
        }
        if saved.memory.told_plans_leave is not None:
            shared["plans_leave"] = True
        if audience:
            votes = [self._answers_to(poll.key) for poll in polls_of(saved.room) if poll.move == VOTE]
            shared |= {"applause": audience.row.applause, "audience_voted": max(votes, default=None)}
        self._shared, self._opening = shared, _encode(shared)[:-1] + b","
        self._invite = saved.invite
        self._seen: dict[Grant, bytes] = {}

    @classmethod
    def shown(
        cls, service: Service, tx: Tx, saved: StoredRoom, trouble: str | None = None, *, follows: bool = True
    ) -> "Views":
        """For somebody who asked. Unless they are in the audience, they follow the room."""
        if follows:
            service.followers.note_look(saved)
        return cls(tx, saved, service.clock(), trouble)

    def of(self, grant: Grant) -> bytes:
        if grant.viewer is not None:  # A player seldom has two screens.
            return self._build(grant)
        return self._seen.get(grant) or self._seen.setdefault(grant, self._build(grant))

    def _build(self, grant: Grant) -> bytes:
        check_sight(grant, self._saved)
        room, role, viewer = self._saved.room, grant.role, grant.viewer
        own = view.personal(room, viewer, self._players)
        own["prompt"] = self._voice.hint(room.find(viewer))
        if role is Role.WATCHER:  # All have the same grant, and so share this.
            own |= {"undo": None, "polls": self._polls()}
        elif role is Role.APPROVER:
            own |= {"undo": None, **view.for_approver(room, sender_of(grant))}
        else:
            own |= {"undo": self._voice.undo_for(sender_of(grant)), "invite": self._invite}
            if kept := room.bests.get(viewer or bests.OF_THE_TABLE):
                own["bests"] = kept
        if role is Role.TABLE:
            own["drafts"] = view.drafts_of(room, [each for each in room.seated if not each.medium.has_device])
            own["trouble"] = self._trouble or None
            own |= view.approvers_link(room) | theming.view(room, None)
        if not self._shared.keys().isdisjoint(own):
            return _encode(self._shared | own)
        return self._opening + _encode(own)[1:]

    def _polls(self) -> list[dict[str, object]]:
        room = self._saved.room
        return [
            {
                "id": watching.id_of(poll, room),
                "move": poll.move,
                "about": poll.about,
                "choices": [{"choice": choice, "label": label} for choice, label in poll.choices.items()],
                "answers": self._answers_to(poll.key),
            }
            for poll in polls_of(room)
        ]

    def _answers_to(self, key: str) -> int:
        """Never for which choice."""
        return sum(self._saved.room.crowd.tallies.get(key, {}).values())
