"""What a message is read as, what it needs from outside the room, and what comes of it."""

import dataclasses
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from host.rules.game import GAMES, waiting_on
from host.rules.moves import Event, Move, Refused, Sender
from host.rules.room import Player, Room
from host.rules.step import Step
from host.talk.asking import Attempt, Question
from host.talk.meaning.catalogue import Sense
from scenarios.deck import Deck, built_in
from voice.hints import Candidate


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
    attempts: Mapping[int, Attempt] = field(default_factory=dict)  # Each sender's last try by voice.

    def deck_of(self, room: Room[Any], move: Move | None = None) -> Deck:
        """What was dealt lately is fetched only for a game with cards, or a switch that may start one."""
        deck = self.deck_named(room.options.deck) or built_in()
        deals = "deck" in GAMES[room.game].options or (move and move.name == "play")
        return dataclasses.replace(deck, dealt=self.dealt_lately()) if deals else deck


@dataclass(frozen=True, slots=True)
class Speech:
    """How a message came, where it came as sound."""

    turn: int  # The room's count of waits when the recording arrived.
    vocabulary: tuple[str, ...] | None = None  # From an open microphone, these words count as they are.
    lone_number: bool = False  # One is awaited, and it is the easiest thing to mishear.
    candidates: tuple[Candidate, ...] = ()  # Without any, the text is taken as sure.
    expected: tuple[str, ...] = ()  # The words that fit the moment.
    calls: tuple[str, ...] = ()  # The moves that an open microphone takes in other words too.
    over_the_host: bool = False  # The host was speaking meanwhile.
    just_asked: bool = True  # Otherwise a stray "yeah" is no reply.
    may_be_the_host: bool = False  # Its words, but for the first or the last. So it is asked about at most.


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
    heard: str = ""  # The candidate that was acted on or asked about.
    stray: bool = False  # It was overheard, with no "Host".
    attempt: Attempt | None = None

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
