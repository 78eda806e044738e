"""From a message to a Reading. It changes nothing, so a worker can do it ahead of the transaction."""

from dataclasses import replace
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
from host.talk.script import SCRIPTS
from host.talk.turn import Reading, Surroundings
from scenarios.rude import mask

_LONGEST_REPLY = 60


def reading_of(room: Room[Any], sender: Sender, text: str, around: Surroundings) -> Reading:
    """As a reply, as it was read ahead, or else afresh."""
    reading = as_a_reply(room, sender, text, around) or _in_place_of_the_asked(room, sender, text, around)
    ahead = around.read_ahead
    if ahead and (ahead.text, ahead.sender, ahead.turn) == (text, sender, room.waits):
        return reading or _with_the_asked(room, ahead, around)
    return reading or _with_the_asked(room, read(room, sender, text, around.sense), around)


def _with_the_asked(room: Room[Any], reading: Reading, around: Surroundings) -> Reading:
    question, actor = asking.standing(around.questions, reading.sender, room), reading.actor_id
    if not (reading.move and question and question.actor == actor):
        return reading
    return replace(
        reading, move=SCRIPTS[room.game].with_the_asked(question.the_move(), reading.move, room, actor)
    )


def _in_place_of_the_asked(
    room: Room[Any], sender: Sender, text: str, around: Surroundings
) -> Reading | None:
    """After "Was that 4?", "no, five" is about that question. It corrects the last move only if that did too."""
    question = asking.standing(around.questions, sender, room)
    if not question or question.corrects or len(text) >= _LONGEST_REPLY:
        return None
    rest = asking.after_a_no(messages.parse(text))
    reading = read(room, sender, rest, around.sense) if rest else None
    return reading if reading and reading.move and reading.move.name == question.the_move().name else None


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
    if not (player.unnamed and room.phase == LOBBY):
        return False
    return not any(held.sort == NAME.sort for held in room.holding.of(player.id))


def as_a_reply(room: Room[Any], sender: Sender, text: str, around: Surroundings) -> Reading | None:
    """Where it is OK or NO: to the host's question, which any other message drops, or else to what is held."""
    question, approves = around.questions.get(asking.key_of(sender)), approver.is_asked(room, sender)
    if question and approves and not question.stands(room):
        question = None
    is_due = (question or approves or sender.approver) and len(text) < _LONGEST_REPLY
    if not (reply := is_due and asking.reply_in(messages.parse(text))):
        return None
    if question and _ends_their_writing(room, question.actor, text):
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


def _ends_their_writing(room: Room[Any], player_id: int | None, text: str) -> bool:
    """From a writer, "that's it" is the game's word, and no OK to whatever was asked."""
    is_writing = situation_of(room, room.find(player_id)).writing
    return is_writing and SCRIPTS[room.game].phrases.is_whole_command(text)
