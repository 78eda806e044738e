"""One message's way through understanding and the rules, the same for every channel."""

from typing import Any

from host.rules import engine
from host.rules.game import GAMES
from host.rules.moves import Errand, Move, Refused, Sender
from host.rules.room import Channel, Player, Room
from host.talk import asking, buttons, doing, lobby, spoken
from host.talk.asking import Question
from host.talk.pressing import Press
from host.talk.reading import read, reading_of
from host.talk.script import SCRIPTS
from host.talk.turn import Reading, Speech, Surroundings, Turn

__all__ = [
    "Reading",
    "Speech",
    "Surroundings",
    "Turn",
    "act",
    "answer",
    "attend",
    "deliver",
    "let_time_pass",
    "press",
    "read",
]

_GOING = frozenset({"away", "leave", "back"})


def answer(
    room: Room[Any],
    sender: Sender,
    channel: Channel,
    text: str,
    around: Surroundings,
    speech: Speech | None = None,
) -> Turn:
    """Hear a player or the table. Anybody else is refused."""
    if speech is None:
        return _take(room, reading_of(room, sender, text, around), channel, around)
    choice = spoken.choose(room, sender, text, speech, around)
    if choice.reading:
        turn = _take(room, choice.reading, channel, around)
    else:
        turn = Turn(room, room, sender.player, chatter=True, sender=sender)
    turn.heard, turn.stray, turn.attempt = choice.heard, choice.stray, choice.attempt or turn.attempt
    return turn


def _take(room: Room[Any], reading: Reading, channel: Channel, around: Surroundings) -> Turn:
    sender = reading.sender
    turn = Turn(room, room, sender.player, answered=True, actor_id=reading.actor_id, sender=sender)
    turn.refusal, turn.tapback, turn.wants_an_answer = (
        reading.refusal,
        reading.tapback,
        reading.wants_an_answer,
    )
    key = asking.key_of(sender)
    if turn.refusal and turn.refusal.code == "dropped" and key in around.attempts:
        turn.attempt = around.attempts[key].without(around.questions[key])
    return _carry_out(turn, reading.move, channel, around, reading.doubt)


def press(room: Room[Any], sender: Sender, channel: Channel, pressed: Press, around: Surroundings) -> Turn:
    """As `answer`, for a button or a form."""
    turn, move = Turn(room, room, sender.player, answered=True, sender=sender), None
    try:
        turn.actor_id = buttons.actor_of(pressed, room, sender)
        move = buttons.move_of(pressed, room, turn.actor_id)
    except Refused as refusal:
        turn.refusal = refusal
    return _carry_out(turn, move, channel, around)


def attend(room: Room[Any], around: Surroundings) -> Turn:
    """An approver's page is open. It is in charge until it has been silent for `approver.PAGE_SILENCE_SECONDS`."""
    turn = Turn(room, room)
    turn.take(engine.apply(room, Sender(approver=True), Move("attend"), around.now, around.deck_of(room)))
    return turn


def _carry_out(
    turn: Turn, move: Move | None, channel: Channel, around: Surroundings, doubt: str = ""
) -> Turn:
    if (actor := turn.actor) and actor.seated and not turn.tapback:
        _note_presence(turn, actor, move, None if turn.sender.table else channel, around)
    if move is None:
        _let_pass(turn)
    elif doubt:
        _ask(turn, move, around, sure=doubt == "costly")
    else:
        try:
            turn.understood = doing.make(turn, move, around)
        except Refused as refusal:
            turn.refusal = refusal
    return turn


def _ask(turn: Turn, move: Move, around: Surroundings, *, sure: bool) -> None:
    """Only about a move that could be made."""
    if move.name == "stop_texts" and doing.gets_no_texts(turn):
        _let_pass(turn)
    elif refusal := doing.refusal_of(turn, move, around):
        turn.refusal = refusal if sure else None
        _let_pass(turn)
    else:
        turn.question = Question.about(move, turn.actor_id, turn.room)
        turn.answers = [asking.wording_of(move, turn.room, turn.actor_id)]


def _let_pass(turn: Turn) -> None:
    actor = turn.actor
    if turn.refusal is None and actor and not actor.seated and not turn.tapback:
        turn.refusal = Refused("was_kicked" if actor.status == "kicked" else "has_left")
    turn.chatter = turn.refusal is None


def act(
    room: Room[Any], player_id: int | None, move: Move, around: Surroundings, *, as_table: bool = False
) -> Turn:
    """Make a move that came by no message, such as a join or a hang-up."""
    turn = Turn(room, room, player_id, actor_id=player_id, understood=move.name)
    turn.take(doing.apply(room, Sender(player_id, as_table), move, around))
    turn.events += lobby.remarks(turn.before, turn.room)
    return turn


def let_time_pass(room: Room[Any], around: Surroundings) -> Turn:
    turn = Turn(room, room)
    turn.take(engine.tick(room, around.now, around.deck_of(room)))
    return turn


def deliver(room: Room[Any], errand: Errand, result: tuple[str, ...] | None, around: Surroundings) -> Turn:
    turn = Turn(room, room)
    turn.take(engine.deliver(room, errand, result, around.now, around.deck_of(room)))
    return turn


def _note_presence(
    turn: Turn, player: Player, move: Move | None, channel: Channel | None, around: Surroundings
) -> None:
    plays = move is not None and move.name in GAMES[turn.room.game].moves
    goes = move is not None and (move.name in _GOING or move.name in SCRIPTS[turn.room.game].going)
    wakes = not goes and (plays or not player.stays_away)
    wakes = wakes and (channel is not None or move is not None)  # The table's chatter about them does not.
    moved = channel not in (None, player.channel)
    if moved or not player.spoke or player.misses or player.knocking or (wakes and not player.present):
        turn.take(
            engine.hear(turn.room, player.id, channel, around.now, around.deck_of(turn.room), wakes=wakes)
        )
