"""Hearing "no I wasn't", from somebody who has just been called out."""

from host.games.three_man.talk.dice import WORDS
from host.rules import undoing
from host.rules.moves import Move, Refused, Sender
from host.talk.hearing import english
from host.talk.hearing.by_meaning import Likely, marked
from host.talk.hearing.message import Message
from host.talk.hearing.phrases import Situation

_CALLS = frozenset({"sip", "loser", "sloppy", "spill"})
_DENYING = english.NEGATIONS | WORDS["denying"]
_IN_A_DENIAL = _DENYING | WORDS["denial_frame"]


def read(message: Message, situation: Situation) -> Move | None:
    """It may be only a grumble, so the host offers UNDO, or says who has one."""
    player, undo = situation.player, situation.room.undo
    if situation.table or not (player and undo and undo.move in _CALLS and player.id in undo.players):
        return None
    if undo.by == player.id or not _denies(message, situation, after_a_race=undo.move == "loser"):
        return None
    try:
        undoing.open_to(situation.room, Sender(player.id))
    except Refused:
        return Move("question", text="denial")
    raise Likely(Move("undo", text=undo.move), player)


def _denies(message: Message, situation: Situation, *, after_a_race: bool) -> bool:
    words = [word for word in marked(message, situation) if word.kind != "emoji"]
    said = {word.text for word in words if not word.kind} - (english.NOISES - _DENYING)
    if not said <= _IN_A_DENIAL or said <= {"no"}:  # "Oh no" is a groan.
        return False
    own = situation.player and situation.player.id
    names_another = any(word.kind == "player" and own not in word.value for word in words)
    if names_another:  # At any other time, the name may be their pick.
        return after_a_race and bool(said & {"was", "last"})
    return bool(said & _DENYING)
