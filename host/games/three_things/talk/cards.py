"""Hearing CARD. It is no phrase, since those reserve their words."""

from host.rules.moves import Move
from host.rules.names import same_key
from host.talk.hearing.message import Message
from host.talk.hearing.phrases import Situation

_LEAD_INS = ("my", "new", "host", "ok", "okay")
_LONGEST_FOR_A_NAMESAKE = 3  # Words, as in "Card name Sue".


def read_card(message: Message, situation: Situation) -> Move | None:
    words = [token.raw for token in message.words]
    at = 1 if words and words[0] in _LEAD_INS else 0
    if words[at : at + 1] != ["card"] or _is_a_name(words, situation):
        return None
    return Move("card", text=message.text[message.words[at].end :].lstrip(" ,:;-–—.!?\n"))


def _is_a_name(words: list[str], situation: Situation) -> bool:
    """A newcomer's own, or that of a player whom the table speaks for."""
    if situation.player:
        return situation.player.unnamed and len(words) <= 2
    namesake = any(same_key(player.name.split()[0]) == "card" for player in situation.room.seated)
    return namesake and (len(words) <= _LONGEST_FOR_A_NAMESAKE or words[1] == "card")
