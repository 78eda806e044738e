"""Second thoughts: "no, three five" is its sender's UNDO and a new move in one, and "3 4, never mind" is nothing."""

from contextlib import suppress
from typing import Any

from host.rules import snapshot, undoing
from host.rules.game import GAMES
from host.rules.moves import Move, Refused
from host.rules.room import Player, Room, Undo
from host.talk import data
from host.talk.hearing.by_meaning import is_clean
from host.talk.hearing.message import Message, parse
from host.talk.hearing.phrases import Phrases, Situation
from host.talk.script import SCRIPTS, Script

_SECOND_THOUGHTS = Phrases(data.read(__package__, "phrases.toml")["second_thoughts"])
_LONGEST = 12  # Words.


class Correction(Move, frozen=True, kw_only=True):
    """Take the last move back, and make this one. It is never stored."""

    instead: Move


def is_taken_back(message: Message) -> bool:
    """In the same breath."""
    words = message.words
    ends = [words[start:] for start in range(max(1, len(words) - 5), len(words)) if len(words) <= _LONGEST]
    return any(m.command == "taken_back" for end in ends for m in _SECOND_THOUGHTS.matches(message, end))


def last_move_for(room: Room[Any], player_id: int | None) -> Undo | None:
    """The one that they would correct. The table corrects for whoever made the very last."""
    return undoing.meant_by(room, player_id) if player_id else room.undo


def read(message: Message, situation: Situation) -> Move | None:
    room = situation.room
    undo = last_move_for(room, situation.player.id if situation.player else None)
    player = situation.player or room.find(undo.by if undo else None)
    if len(message.words) > _LONGEST or not (undo and player and undo.by == player.id) or undo.barred:
        return None
    rest, surely = after_the_apology(message)
    if rest is None:
        return None
    if not rest.words:
        return Move("undo")
    script = SCRIPTS[room.game]
    # "Sorry, 3 5" may be the next throw.
    if undo.move not in script.correctable or (not surely and _read_cleanly(rest, room, player, script)):
        return None
    move = _read_cleanly(rest, snapshot.load(undo.before), player, script)
    return Correction(move.name, instead=move) if move and move.name == undo.move else None


def for_another(room: Room[Any], sender: Player | None, players: tuple[int, ...]) -> Move:
    """The sender's last move, as if it had been about this player."""
    undo = last_move_for(room, sender.id if sender else None)
    if undo is None or undo.barred or (sender and undo.by != sender.id):
        raise Refused(undo.barred if undo and undo.barred else "nothing_to_correct")
    move = SCRIPTS[room.game].for_another(undo.move, snapshot.load(undo.before), room, players)
    if move is None:
        raise Refused("nothing_to_correct")
    return Correction(move.name, instead=move)


def after_the_apology(message: Message) -> tuple[Message | None, bool]:
    """What follows it, and whether it can only be a correction."""
    if message.text.startswith("*") or message.text.endswith("*"):  # A texter's way.
        rest = parse(message.text.strip("* "))
        return rest if rest.words else None, True
    words = message.words
    if [token.word for token in words[:2]] == ["oh", "no"]:  # A groan, though an apology may follow it.
        return after_the_apology(message.after(words[1]))
    for end in range(min(len(words), 6), 0, -1):
        for match in _SECOND_THOUGHTS.matches(message, words[:end]):
            whole = end == len(words)
            if match.command == "never_mind" or (not whole and match.command in ("surely", "maybe")):
                return message.after(words[end - 1]), match.command != "maybe"
    return None, False


def _read_cleanly(message: Message, room: Room[Any], player: Player, script: Script[Any]) -> Move | None:
    situation = Situation(room, room.find(player.id))
    if room.running and room.game == script.game and player.id in GAMES[room.game].waiting_on(room):
        with suppress(Refused):
            return script.read(message, situation) if is_clean(message, situation) else None
    return None
