"""Which words make sense now. Each is a button, and pressing it is the same as sending it.

They come from what the script expects, so a new phase or game needs nothing here. A button's data is a digest of its
word and its moment, and so matches nothing once the game has moved on.
"""

from dataclasses import dataclass

import msgspec

from host.rules import approver
from host.rules.crowd import CHEER, VOTE
from host.rules.game import GAMES
from host.rules.moves import Sender
from host.rules.room import OVER, Player
from host.service.audience import polls_of
from host.service.stored_room import StoredRoom
from host.store.tokens import digest
from host.talk import conversation
from host.talk.conversation import Surroundings, Turn
from host.talk.script import SCRIPTS

_WORTH_A_BUTTON = frozenset({CHEER, "allow", "veto"})  # Though they are on no menu.


@dataclass(frozen=True, slots=True)
class Choice:
    words: str
    moment: str = ""

    @property
    def data(self) -> str:
        return digest(f"{self.moment}/{self.words}")

    @property
    def label(self) -> str:
        return "OK" if self.words == "ok" else self.words[:1].upper() + self.words[1:]


def pressed(data: str, among: list[Choice]) -> Choice | None:
    return next((choice for choice in among if choice.data == data), None)


def new_games() -> list[Choice]:
    return [Choice(f"new {script.title}") for script in SCRIPTS.values()]


def to_claim(name: str) -> list[Choice]:
    return [Choice("me", f"claim/{name}")] if name else []


def to_join(saved: StoredRoom) -> Choice:
    """It lasts as long as the room."""
    return Choice("join", saved.room.seed)


def replies(saved: StoredRoom, player: Player) -> list[Choice]:
    """To the question that the host has put to them, and to no other."""
    if not saved.renderer.has_asked(player):
        return []
    room, question = saved.room, saved.memory.questions.get(player.id)
    held = [each.id for each in room.holding.unanswered[:1]]
    about = (
        question if question and question.stands(room) else held[0] if held else f"deck {room.themed.count}"
    )
    moment = f"{room.seed}/{msgspec.json.encode(about).decode()}"
    return [Choice(word, moment) for word in saved.renderer.expects(player).menu]


def candidates(saved: StoredRoom, player: Player | None) -> list[Choice]:
    """Some may be refused. The table's hold no secret."""
    room = saved.room
    expected = saved.renderer.expects(player, or_a_reply=False)
    words = [*expected.menu, *map(str, range(10) if expected.number else ()), *_votes(saved)]
    words += [word for word in expected.phrases if word in _WORTH_A_BUTTON | GAMES[room.game].turn_bound]
    if room.phase == OVER:
        words += [*(f"play {each.title}" for each in SCRIPTS.values() if each.game != room.game), "recap"]
    return [Choice(word, f"{room.seed}/{room.waits}/{room.phase}") for word in dict.fromkeys(words)]


def _votes(saved: StoredRoom) -> list[str]:
    return [choice for poll in polls_of(saved.room) if poll.move == VOTE for choice in poll.choices]


def for_watchers(saved: StoredRoom) -> list[Choice]:
    """In a vote, a bare cheer would not say for which."""
    words = _votes(saved) or [CHEER] * bool(polls_of(saved.room))
    return [choice for choice in candidates(saved, None) if choice.words in words]


def trial(saved: StoredRoom, player: Player, words: str, now: float) -> Turn:
    """What these words would do. It changes nothing."""
    around = Surroundings(now, lambda name: None, lambda player: "", questions=saved.memory.questions)
    return conversation.answer(saved.room, Sender(player.id), player.channel, words, around)


def _works(saved: StoredRoom, player: Player, choice: Choice, now: float) -> bool:
    turn = trial(saved, player, choice.words, now)
    return bool(turn.understood or turn.question)


def for_player(saved: StoredRoom, player: Player, now: float) -> list[Choice]:
    """A leader who is asked for an OK has a game to play meanwhile."""
    asked = replies(saved, player)
    if asked and not approver.is_asked(saved.room, Sender(player.id)):
        return asked
    return asked + [choice for choice in candidates(saved, player) if _works(saved, player, choice, now)]


def for_all(saved: StoredRoom, players: list[Player], now: float) -> list[Choice]:
    """Those of the table's that a watcher or one of these players could use.

    So a ballot has every number. A missing one would show whose plan it is.
    """
    own, anybodys = [(player, candidates(saved, player)) for player in players], for_watchers(saved)
    return [
        choice
        for choice in candidates(saved, None)
        if choice in anybodys
        or any(choice in theirs and _works(saved, player, choice, now) for player, theirs in own)
    ]


def is_asked_in_private(saved: StoredRoom, player: Player) -> bool:
    return saved.renderer.has_asked(player) or plays_in_private(saved, player)


def plays_in_private(saved: StoredRoom, player: Player) -> bool:
    """Whether the game asks them for something that the table's buttons do not offer."""
    voice = saved.renderer
    if not (saved.room.running and voice.prompt(player)):
        return False
    return voice.expects(player).dictation or not {*candidates(saved, player)} <= {*candidates(saved, None)}
