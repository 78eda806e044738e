"""A question of the host's: it names one move, is put to one sender, and lapses with the wait that it belongs to."""

import hashlib
from collections.abc import Mapping
from typing import Any

import msgspec

from host.rules.moves import Event, Move, Sender, class_of, kind_of
from host.rules.room import Room
from host.talk.hearing.corrections import Correction
from host.talk.hearing.message import Message
from host.talk.hearing.phrases import Phrases
from host.talk.script import SCRIPTS

_REPLIES = Phrases.load("host.talk.hearing", "while_asked")


class Question(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    turn: int
    actor: int | None
    kind: str  # The move's class.
    move: msgspec.Raw
    corrects: bool = False  # It is in place of the last move.

    @classmethod
    def about(cls, move: Move, actor: int | None, room: Room[Any]) -> "Question":
        made = _made_by(move)
        return cls(room.waits, actor, kind_of(made), msgspec.Raw(msgspec.json.encode(made)), made is not move)

    def stands(self, room: Room[Any]) -> bool:
        return self.turn == room.waits and class_of(self.kind) is not None

    def the_move(self) -> Move:
        move = msgspec.json.decode(self.move, type=class_of(self.kind) or Move)
        return Correction(move.name, instead=move) if self.corrects else move


def _made_by(move: Move) -> Move:
    return move.instead if isinstance(move, Correction) else move


class Attempt(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """What a recording that made no move may have meant. Its words are not kept."""

    turn: int
    at: float
    chances: dict[str, float]  # By each move's `name_of`.
    denied: tuple[str, ...] = ()
    called: bool = False  # It was "Host" alone, so the next one is for the host.

    def without(self, question: Question) -> "Attempt":
        denied = (*self.denied[-2:], name_of(question.the_move(), question.actor))
        return msgspec.structs.replace(self, denied=denied)


def name_of(move: Move, actor: int | None) -> str:
    return hashlib.blake2s(repr((actor, move)).encode(), digest_size=6).hexdigest()


def key_of(sender: Sender) -> int:
    """Where their question is kept. No player has the table's, nor the approver's."""
    return -1 if sender.approver else sender.player or 0


def standing(questions: Mapping[int, Question], sender: Sender, room: Room[Any]) -> Question | None:
    question = questions.get(key_of(sender))
    return question if question and question.stands(room) else None


def reply_in(message: Message) -> str | None:
    """ "ok", "no", or None for any other message."""
    return next((match.command for match in _REPLIES.matches(message, message.tokens)), None)


def after_a_no(message: Message) -> str | None:
    """What follows it, as in "No, five"."""
    words = message.words
    is_a_no = len(words) > 1 and any(m.command == "no" for m in _REPLIES.matches(message, words[:1]))
    return message.after(words[0]).text if is_a_no else None


def wording_of(move: Move, room: Room[Any], actor: int | None) -> Event:
    script, move = SCRIPTS[room.game], _made_by(move)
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
