"""From a message to a Reading. It changes nothing, so a worker can do it ahead of the transaction."""

from typing import Any

from host.rules import approver, rehearsal
from host.rules.moves import Move, Refused, Sender
from host.rules.room import LOBBY, Player, Room
from host.rules.words import NAME
from host.talk import asking, overhearing
from host.talk.hearing import message as messages
from host.talk.hearing import reactions
from host.talk.hearing.by_meaning import Likely
from host.talk.hearing.introductions import name_in
from host.talk.hearing.names import checked_name
from host.talk.hearing.understand import situation_of, understand, understand_table
from host.talk.meaning.catalogue import Sense
from host.talk.turn import Reading, Surroundings
from scenarios.rude import mask

_LONGEST_REPLY = 60


def read(room: Room[Any], sender: Sender, text: str, sense: Sense | None = None) -> Reading:
    reading = Reading(text, sender, room.waits, actor_id=sender.player)
    try:
        reading.move = _understand(rehearsal.as_seen_by(room, sender.player), reading, sense)
    except Likely as likely:
        reading.move, reading.doubt = likely.move, "costly" if likely.sure else "likely"
        reading.actor_id = likely.player.id if likely.player else None
    except Refused as refusal:
        reading.refusal = refusal
    if reading.move and reading.move.name == "automatic":
        reading.move, reading.tapback = None, True
    return reading


def _understand(room: Room[Any], reading: Reading, sense: Sense | None) -> Move | None:
    text, player = reading.text, room.find(reading.sender.player)
    if player is None and not reading.sender.table:
        raise Refused("only_approves" if reading.sender.approver else "no_seat")
    if len(text) > messages.MAX_MESSAGE:
        raise Refused("too_long", limit=messages.MAX_MESSAGE)
    message = messages.parse(mask(text) if room.options.family else text, player.name if player else "")
    if message.tapback or reactions.quotes_the_host(message.text):
        return Move("automatic")
    reading.wants_an_answer = (
        any(t.asks for t in message.tokens) or overhearing.after_wake_word(text) is not None
    )
    if not message.text:
        raise Refused("empty")
    if player is None:
        actor, move = understand_table(message, room, sense)
        reading.actor_id = actor.id if actor else None
        return move
    name = name_in(message) if is_asked_their_name(room, player) else ""
    move = understand(message, situation_of(room, player, sense=None if name else sense))
    return move or (Move("name", text=checked_name(name, room.options)) if name else None)


def is_asked_their_name(room: Room[Any], player: Player) -> bool:
    has_sent_one = any(held.sort == NAME.sort for held in room.holding.of(player.id))
    return player.unnamed and room.phase == LOBBY and not has_sent_one


def as_a_reply(room: Room[Any], sender: Sender, text: str, around: Surroundings) -> Reading | None:
    """Where it is OK or NO: to the host's question, which any other message drops, or else to what is held."""
    question, approves = around.questions.get(asking.key_of(sender)), approver.is_asked(room, sender)
    if question and approves and not question.stands(room):
        question = None
    is_due = (question or approves or sender.approver) and len(text) < _LONGEST_REPLY
    if not (reply := is_due and asking.reply_in(messages.parse(text))):
        return None
    if reply == "no" and question and not question.stands(room):
        return None  # That question is long gone, and this may be about a rule or a foul.
    reading = Reading(text, sender, room.waits, question.actor if question else sender.player, replies=True)
    if question is None:
        reading.move = Move(reply)
    elif reply == "no":
        reading.refusal = Refused("dropped")
    elif question.stands(room):
        reading.move = question.the_move()
    else:
        reading.refusal = Refused("question_lapsed")
    return reading
