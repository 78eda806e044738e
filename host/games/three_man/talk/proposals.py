"""Hearing the leader's word on a rule that somebody has proposed."""

from host.games.three_man.rules import rulebook
from host.games.three_man.rules.state import Dice
from host.rules.moves import Move
from host.rules.room import Room
from host.talk.hearing.message import Message
from host.talk.hearing.phrases import Phrases, Situation, named_players

_WHILE_PROPOSED = Phrases.load(__package__, "while_proposed")
_FRESH_WAITS = 2  # After more, a bare OK is about something else.


def is_freshly_proposed(room: Room[Dice]) -> bool:
    return any(room.waits - each.wait <= _FRESH_WAITS for each in rulebook.proposals_of(room))


def on_a_proposal(message: Message, situation: Situation) -> Move | None:
    room = situation.room
    if not rulebook.proposals_of(room):
        return None
    leads = situation.table or (situation.player is not None and situation.player.id == room.leader)
    is_asked = leads and is_freshly_proposed(room) and not any(player.knocking for player in room.players)
    for match in _WHILE_PROPOSED.matches(message, message.tokens):
        players = named_players(match, situation, room.seated) if match.slot else ()
        if players is not None and (is_asked or match.command in ("allow", "veto")):
            return Move("allow_rule" if match.command in ("allow", "ok") else "veto_rule", players)
    return None
