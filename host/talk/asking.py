"""A question of the host's: it names one move, is put to one sender, and lapses with the wait that it belongs to."""

from typing import Any

import msgspec

from host.rules.moves import Event, Move, Sender, class_of, kind_of
from host.rules.room import Room
from host.talk.hearing.message import Message
from host.talk.hearing.phrases import Phrases
from host.talk.script import SCRIPTS

_REPLIES = Phrases.load("host.talk.hearing", "while_asked")


class Question(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    turn: int
    actor: int | None
    kind: str  # The move's class.
    move: msgspec.Raw

    @classmethod
    def about(cls, move: Move, actor: int | None, room: Room[Any]) -> "Question":
        return cls(room.waits, actor, kind_of(move), msgspec.Raw(msgspec.json.encode(move)))

    def stands(self, room: Room[Any]) -> bool:
        return self.turn == room.waits and class_of(self.kind) is not None

    def the_move(self) -> Move:
        return msgspec.json.decode(self.move, type=class_of(self.kind) or Move)


def key_of(sender: Sender) -> int:
    """Where their question is kept. No player has the table's, nor the approver's."""
    return -1 if sender.approver else sender.player or 0


def reply_in(message: Message) -> str | None:
    """ "ok", "no", or None for any other message."""
    return next((match.command for match in _REPLIES.matches(message, message.tokens)), None)


def wording_of(move: Move, room: Room[Any], actor: int | None) -> Event:
    script = SCRIPTS[room.game]
    facts = {
        "who": room.name_of(actor),
        "names": [room.player(who).name for who in move.players],
        "numbers": list(move.numbers),
        "words": list(move.words),
        "move": move.name.replace("_", " "),
        "wanted": SCRIPTS[move.text].title if move.name == "play" else "",
    }
    kinds = (f"confirm_{move.name}_{move.text}", f"confirm_{move.name}")
    kind = next((kind for kind in kinds if kind in script.wording.events), "confirm")
    return Event(kind, facts | script.facts_of(move, room))
