"""The seam through which a game gets its words."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from host.plugins import Registry
from host.rules.moves import Event, Move
from host.rules.room import Player, Room, State
from host.talk.evenings import Evening
from host.talk.hearing.hunches import Guess, Weights
from host.talk.hearing.message import Message
from host.talk.hearing.phrases import Builder, Phrases, Situation
from host.talk.meaning.catalogue import Meanings
from host.talk.night import Chapter, Plan
from host.talk.option_words import OptionWords
from host.talk.pressing import Button
from host.talk.telling.show import Facts, Results, Show
from host.talk.telling.wording import Wording


@dataclass(frozen=True, slots=True)
class Expected:
    """What somebody is likely to answer, for a recogniser and for a keypad."""

    phrases: tuple[str, ...] = ()
    example: str = ""  # A few likely messages, for a recogniser that learns more from those than from a list.
    dictation: bool = False  # They may say anything, at length.
    number: bool = False  # One die, or a count.
    menu: tuple[str, ...] = ()  # The words that keys 1, 2 and so on stand for. Without it, keys are numbers.
    keys: int = 1  # How many keys an answer takes at most.
    or_numbers: bool = False  # One key picks from the menu, and several are numbers.
    secret: bool = False  # The other players must not see the answer.
    calls: tuple[str, ...] = ()  # The moves that an open microphone takes in any words.


class Script(ABC, Generic[State]):
    game: str
    title: str
    called: str  # A phrase template for the game's name, as people type it.
    phrases: Phrases
    builders: Mapping[str, Builder] = {}  # For phrases whose slots need more than a player's name.
    in_passing: frozenset[str] = frozenset()  # Commands that are heard even beside other words.
    personal: frozenset[str] = frozenset()  # Moves that the table makes only for a player whom it names.
    tables_own: frozenset[str] = frozenset()  # Moves that the table makes for itself.
    after_host: frozenset[str] = frozenset()  # Moves that an open microphone takes only after "Host".
    going: frozenset[str] = frozenset()  # Moves that do not bring back a player who is away.
    said_together: frozenset[str] = frozenset()  # Events of which a run is told in one sentence.
    correctable: frozenset[str] = frozenset()  # Moves that "no, ..." makes again with other values.
    meanings: Meanings | None = None  # Without them, only those of every room are heard in loose sentences.
    buttons: Mapping[str, Button] = {}  # The moves that its pages may press, beside those of every room.
    show: Show | None = None  # With one, it has asides and a finale, from `noticed` and `results`.
    option_words: Mapping[str, OptionWords] = {}
    evenings: Sequence[Evening] = ()  # Without them, the front page shows its options.
    hunches: Weights = {}  # noqa: RUF012  For its guesses.
    first_role: str = ""  # What GO ANA makes Ana, as a template of `Phrases`.
    wording: Wording

    @abstractmethod
    def read(self, message: Message, situation: Situation) -> Move | None:
        """The move in a message that is no command. None is chatter; Refused asks a question."""

    @abstractmethod
    def prompt(self, room: Room[State], player: Player) -> Event | None:
        """What this player should send now, if anything."""

    @abstractmethod
    def announce(self, room: Room[State]) -> Event | None:
        """What the speaker says when a new wait begins."""

    @abstractmethod
    def rules(self, room: Room[State]) -> list[Event]:
        """The rules that matter in this phase."""

    @abstractmethod
    def score(self, room: Room[State], player: Player | None) -> Event:
        """As much of the score as this player, or the table, may know."""

    @abstractmethod
    def status(self, room: Room[State]) -> list[Event]:
        """Where a running game stands."""

    def read_between_games(self, message: Message, situation: Situation) -> Move | None:
        """One of the game's `between_games` moves. It is tried before any command, and reserves no word."""
        return None

    def offer(self, room: Room[State]) -> Event | None:
        """Between games: a way to play that suits whoever is there. Its fact `word` takes it up."""
        return None

    def expects(self, room: Room[State], player: Player | None) -> Expected:
        """What this player, or the table, may say in a running game."""
        return Expected(dictation=True)

    def likely_moves(self, room: Room[State]) -> list[tuple[int | None, Move]]:
        """What may come next in a running game, and from whom, so that the lines can be made ahead."""
        return [(None, Move("skip"))]

    def everyday_words(self, room: Room[State]) -> list[str]:
        """What may be said in any phase, beside what `expects` lists."""
        return []

    def guesses(self, message: Message, situation: Situation, strict: Move | None) -> list[Guess]:
        """The moves that a message could be, for a second opinion on what `read` made of it."""
        return []

    def moment(self, situation: Situation) -> str:
        """Which of its meanings' moments this is, for the sender."""
        return ""

    def things(self, room: Room[State], player: Player | None) -> list[str]:
        """What the sender may name now. Each becomes {thing} before the message is classed."""
        return []

    def speaker_of(self, message: Message, room: Room[State]) -> Player | None:
        """Whose words these must be, where the table gave no name."""
        return None

    def is_exact(self, move: Move, message: Message) -> bool:
        """Whether the message has a form that only this move has, such as a page's."""
        return False

    def completed(self, move: Move, message: Message, situation: Situation) -> Move | None:
        """A move that was found by meaning alone, with whatever else it needs. None lets the message pass."""
        return move

    def with_the_asked(self, asked: Move, move: Move, room: Room[State], player_id: int | None) -> Move:
        """The move that came in place of an OK. It drops the one that was asked about, unless it takes it in."""
        return move

    def drafted(self, fields: dict[str, str], form: str) -> dict[str, str]:
        """As much of an unsent form as may count when time is up."""
        return fields

    def facts_of(self, move: Move, room: Room[State]) -> dict[str, Any]:
        """For the event `confirm_<move>`, which asks whether it was meant."""
        return {}

    def for_another(
        self, name: str, before: Room[State], room: Room[State], players: tuple[int, ...]
    ) -> Move | None:
        """The last move, which had this name, as if it had been about these players."""
        return None

    def answer(self, topic: str, room: Room[State], player: Player | None) -> list[Event] | None:
        """To a question. None leaves it to the core, and then to the event `answer_<topic>`."""
        return None

    def is_dictated(self, move: Move) -> bool:
        """Whether a move in free words shows by itself that it is no chatter."""
        return False

    def writes_about(self, room: Room[State], player: Player) -> list[str]:
        """Words that show a message to be this player's story, whatever else it says."""
        return []

    def is_writing(self, situation: Situation) -> bool:
        """Whether the sender may be writing freely, so that only a whole message is a command."""
        return False

    def view(self, room: Room[State]) -> dict[str, Any]:
        """Sentences that everybody may see, beside the rules' own view."""
        return {}

    def noticed(self, event: Event, room: Room[State], night: list[Chapter]) -> Facts:
        """What an aside may say of an event, beside its own facts."""
        return {}

    def plans(self, room: Room[State], known: list[Plan]) -> list[Plan]:
        """All that have been read out in this game, given those that were known before this move."""
        return []

    def results(self, room: Room[State], chapter: Chapter) -> Results:
        """Of a game that is over."""
        return Results([], {})

    def retell(self, events: list[Event], room: Room[State]) -> list[Event]:
        """Merge events, and add what a host would remark on."""
        return events


SCRIPTS: Registry[Script[Any]] = Registry(lambda plugin: plugin.script)
