"""One message's way through understanding and the rules, the same for every channel."""

import dataclasses
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

import msgspec

from host.rules import engine, undoing
from host.rules.controls import SetOption
from host.rules.game import GAMES, waiting_on
from host.rules.moves import Errand, Event, Move, Refused, Sender
from host.rules.room import LOBBY, OVER, Channel, Player, Room
from host.rules.step import Step
from host.talk import answers, asking, buttons, lobby, overhearing
from host.talk.asking import Question
from host.talk.hearing import corrections, reactions
from host.talk.hearing import message as messages
from host.talk.hearing.by_meaning import Likely
from host.talk.hearing.corrections import Correction
from host.talk.hearing.introductions import name_in
from host.talk.hearing.names import checked_name
from host.talk.hearing.understand import situation_of, understand, understand_table
from host.talk.meaning.catalogue import Sense
from host.talk.pressing import Press
from host.talk.script import SCRIPTS
from scenarios.deck import Deck, built_in
from scenarios.rude import mask

_GOING = frozenset({"away", "leave", "back"})


@dataclass(slots=True)
class Reading:
    """What a message means, in the room as it stood."""

    text: str
    sender: Sender
    turn: int
    actor_id: int | None
    move: Move | None = None
    refusal: Refused | None = None
    tapback: bool = False
    doubt: Literal["", "likely", "costly"] = ""  # Why the move needs an OK first.
    replies: bool = False  # To the host's question.
    wants_an_answer: bool = False  # It asks something, or addresses the host.


@dataclass(frozen=True, slots=True)
class Surroundings:
    """What a conversation needs from outside the room."""

    now: float
    deck_named: Callable[[str], Deck | None]
    link_for: Callable[[Player | None], str]  # To a player's seat, or to the big screen.
    read_ahead: Reading | None = None
    sense: Sense | None = None
    questions: Mapping[int, Question] = field(default_factory=dict)  # The host's last, to each sender.
    recap_links: Callable[[], dict[str, object]] = dict  # To ask for them is to have the recap kept.
    dealt_lately: Callable[[], str] = str

    def deck_of(self, room: Room[Any], move: Move | None = None) -> Deck:
        """What was dealt lately is fetched only for a game with cards, or a switch that may start one."""
        deck = self.deck_named(room.options.deck) or built_in()
        deals = "deck" in GAMES[room.game].options or (move and move.name == "play")
        return dataclasses.replace(deck, dealt=self.dealt_lately()) if deals else deck


@dataclass(frozen=True, slots=True)
class Speech:
    """How a message came, where it came as sound."""

    turn: int  # The room's count of waits when the recording arrived.
    vocabulary: tuple[str, ...] | None = None  # From an open microphone, only these words count.
    lone_number: bool = False  # Beside other words, a number is more likely misheard than meant.


@dataclass(slots=True)
class Turn:
    """What came of a message, a move or a timer."""

    before: Room[Any]
    room: Room[Any]
    sender_id: int | None = None
    answered: bool = False  # Somebody waits for a reply: that player, or else the table.
    actor_id: int | None = None  # Whom the table spoke for.
    understood: str | None = None
    events: list[Event] = field(default_factory=list)
    answers: list[Event] = field(default_factory=list)  # For the sender alone.
    refusal: Refused | None = None
    chatter: bool = False
    tapback: bool = False
    repeats: bool = False
    aloud: bool = False  # The speaker says the reply too, for a table that has no hands free.
    undoable: bool = False
    speaker_lost: bool = False
    misinformed: set[int] = field(default_factory=set)  # Were texted about a move that is now undone.
    sender: Sender = field(default_factory=Sender)  # Of a message, with the rights that they have.
    question: Question | None = None  # The reply asks it.
    wants_an_answer: bool = False

    @property
    def replies_to(self) -> Player | None:
        return self.room.find(self.sender_id) if self.answered else None

    @property
    def actor(self) -> Player | None:
        return self.room.find(self.actor_id)

    @property
    def new_wait(self) -> bool:
        return self.room.waits != self.before.waits

    @property
    def waited(self) -> list[int]:
        return [player.id for player in waiting_on(self.room)]

    @property
    def undid(self) -> bool:
        return any(event.kind == "undone" for event in self.events)

    def take(self, step: Step[Any]) -> None:
        self.room = step.room
        self.events += step.events
        self.undoable |= step.undoable


def answer(
    room: Room[Any],
    sender: Sender,
    channel: Channel,
    text: str,
    around: Surroundings,
    speech: Speech | None = None,
) -> Turn:
    """Hear a player or the table. Anybody else is refused."""
    reading = _as_a_reply(room, sender, text, around) or around.read_ahead
    if reading is None or (reading.text, reading.sender, reading.turn) != (text, sender, room.waits):
        reading = read(room, sender, text, around.sense)
    turn = Turn(room, room, sender.player, answered=True, actor_id=reading.actor_id, sender=sender)
    move, turn.refusal, turn.tapback = reading.move, reading.refusal, reading.tapback
    turn.wants_an_answer = reading.wants_an_answer
    if speech and not reading.replies:
        if speech.vocabulary is not None and not _is_meant(turn, move, text, speech.vocabulary):
            return Turn(room, room, sender.player, chatter=True)
        move = move and _as_spoken(turn, move, text, speech)
    return _carry_out(turn, move, channel, around, reading.doubt)


def press(room: Room[Any], sender: Sender, channel: Channel, pressed: Press, around: Surroundings) -> Turn:
    """As `answer`, for a button or a form."""
    turn, move = Turn(room, room, sender.player, answered=True, sender=sender), None
    try:
        turn.actor_id = buttons.actor_of(pressed, room, sender)
        move = buttons.move_of(pressed, room, turn.actor_id)
    except Refused as refusal:
        turn.refusal = refusal
    return _carry_out(turn, move, channel, around)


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
            turn.understood = _make(turn, move, around)
        except Refused as refusal:
            turn.refusal = refusal
    return turn


def _as_a_reply(room: Room[Any], sender: Sender, text: str, around: Surroundings) -> Reading | None:
    """Where it is OK or NO to the host's question. Any other message drops that."""
    question = around.questions.get(asking.key_of(sender))
    reply = question and len(text) < 60 and asking.reply_in(messages.parse(text))
    if not (question and reply):
        return None
    reading = Reading(text, sender, room.waits, question.actor, replies=True)
    if reply == "no":
        reading.refusal = Refused("dropped")
    elif question.stands(room):
        reading.move = question.the_move()
    else:
        reading.refusal = Refused("question_lapsed")
    return reading


def _ask(turn: Turn, move: Move, around: Surroundings, *, sure: bool) -> None:
    """Only about a move that could be made."""
    try:
        _make(
            dataclasses.replace(turn, events=[]),
            move,
            dataclasses.replace(around, link_for=lambda player: "", recap_links=dict),
        )
    except Refused as refusal:
        turn.refusal = refusal if sure else None
        _let_pass(turn)
    else:
        turn.question = Question.about(move, turn.actor_id, turn.room)
        turn.answers = [asking.wording_of(move, turn.room, turn.actor_id)]


def _as_spoken(turn: Turn, move: Move, text: str, speech: Speech) -> Move | None:
    """Sound takes time to hear, and may be misheard."""
    room = turn.room
    if speech.turn != room.waits and move.name in GAMES[room.game].turn_bound:
        turn.refusal = Refused("too_late")
        return None
    if (
        speech.lone_number
        and move.numbers
        and not overhearing.is_in_vocabulary(messages.parse(text), (), room)
    ):
        return None
    return move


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
    turn.take(engine.apply(room, Sender(player_id, as_table), move, around.now, around.deck_of(room)))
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


def read(room: Room[Any], sender: Sender, text: str, sense: Sense | None = None) -> Reading:
    reading = Reading(text, sender, room.waits, actor_id=sender.player)
    try:
        reading.move = _understand(room, reading, sense)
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
        raise Refused("no_seat")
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
    name = name_in(message) if player.unnamed and room.phase == LOBBY else ""  # The host has asked for it.
    move = understand(message, situation_of(room, player, sense=None if name else sense))
    return move or (Move("name", text=checked_name(name, room.options)) if name else None)


def _is_meant(turn: Turn, move: Move | None, text: str, vocabulary: tuple[str, ...]) -> bool:
    message = messages.parse(text)
    listed = overhearing.is_in_vocabulary(message, vocabulary, turn.room)
    if move is None or not message.words:
        return listed and turn.refusal is not None
    script = SCRIPTS[turn.room.game]
    return not overhearing.needs_wake_word(move, message, script) and (listed or script.is_dictated(move))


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


def _make(turn: Turn, move: Move, around: Surroundings) -> str:
    """Returns what was understood."""
    room, script = turn.room, SCRIPTS[turn.room.game]
    match move.name:
        case "rules":
            turn.answers = script.rules(room)
        case "score":
            turn.answers = [script.score(room, _confidant(turn))]
        case "status" | "repeat":
            turn.repeats = move.name == "repeat" and (turn.actor is None or turn.actor.medium.sees_lines)
            turn.answers = answers.status(room)
        case "question":
            turn.answers = answers.to(move.text, room, _confidant(turn), around.now)
        case "stop_texts":  # The transport sees to it.
            if turn.sender.table or (turn.actor and turn.actor.medium.sees_lines):
                return _make(turn, Move("question", text="stop_texts"), around)
        case "for_other":
            asker = None if turn.sender.table else turn.actor
            return _make(turn, corrections.for_another(room, asker, move.players), around)
        case "web" | "screen":
            turn.answers = [_link(turn, move.name, around)]
        case "recap":
            turn.answers = [_recap(turn, around)]
        case _:
            _play(turn, _with_known_deck(move, around), around)
    return move.name


def _play(turn: Turn, move: Move, around: Surroundings) -> None:
    room, steps = turn.room, []
    moves, actor = [move], turn.actor_id
    if isinstance(move, Correction) and (undo := undoing.meant_by(room, actor) if actor else room.undo):
        moves, actor = [Move("undo"), move.instead], undo.by
    for each in moves:
        sender = Sender(actor, turn.sender.table, turn.sender.screen_of)
        steps.append(engine.apply(room, sender, each, around.now, around.deck_of(room, each)))
        room = steps[-1].room
    for step in steps:  # Only now, since a correction that is refused takes nothing back.
        turn.take(step)
    turn.events += lobby.remarks(turn.before, turn.room)


def _confidant(turn: Turn) -> Player | None:
    """Whose secrets the sender may hear. The table hears only those of a player with no device."""
    actor = turn.actor
    return None if actor and turn.sender.table and actor.medium.has_device else actor


def _link(turn: Turn, word: str, around: Surroundings) -> Event:
    room, sender, actor, confidant = turn.room, turn.sender, turn.actor, _confidant(turn)
    if actor and actor.medium.by_ear and not sender.table:
        raise Refused("link_by_text", word=word)
    if word == "screen":
        if not sender.table and sender.player != room.leader:
            raise Refused("leader_only", leader=room.name_of(room.leader))
        return Event("screen_link", {"link": around.link_for(None)})
    if confidant is None or not confidant.seated:
        raise Refused("who" if actor is None else "has_left" if confidant else "own_link_only")
    return Event("seat_link", {"link": around.link_for(confidant)})


def _recap(turn: Turn, around: Surroundings) -> Event:
    actor = None if turn.sender.table else turn.actor
    if turn.room.phase != OVER:
        raise Refused("no_recap_yet")
    if actor and actor.status == "kicked":
        raise Refused("was_kicked")
    if actor and actor.medium.by_ear:
        raise Refused("link_by_text", word="recap")
    return Event("recap_link", around.recap_links())


def _with_known_deck(move: Move, around: Surroundings) -> Move:
    if not (isinstance(move, SetOption) and move.option == "deck"):
        return move
    deck = around.deck_named(str(move.value))
    if deck is None:
        raise Refused("unknown_deck")
    return msgspec.structs.replace(move, value=deck.name)
