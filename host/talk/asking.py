"""A question of the host's: it names one move, is put to one sender, and lapses with the wait that it belongs to."""

from collections.abc import Iterator
from typing import Any

import msgspec

from host.rules.moves import Event, Move, Sender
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
        return cls(room.waits, actor, _name_of(type(move)), msgspec.Raw(msgspec.json.encode(move)))

    def stands(self, room: Room[Any]) -> bool:
        return self.turn == room.waits and any(_name_of(kind) == self.kind for kind in _kinds(Move))

    def the_move(self) -> Move:
        return msgspec.json.decode(self.move, type=next(k for k in _kinds(Move) if _name_of(k) == self.kind))


def key_of(sender: Sender) -> int:
    """Where their question is kept. No player has the table's."""
    return sender.player or 0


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


def _name_of(kind: type) -> str:
    return f"{kind.__module__}:{kind.__qualname__}"


def _kinds(kind: type[Move]) -> Iterator[type[Move]]:
    yield kind
    for below in kind.__subclasses__():
        yield from _kinds(below)
