"""The seam through which a game plugs into a room."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Generic

from host.plugins import Registry
from host.rules.crowd import Poll
from host.rules.moves import Errand, Move, Refused
from host.rules.options import Option, Value
from host.rules.room import Player, Room, State
from host.rules.step import Step
from host.rules.words import Words

Handler = Callable[[Step[State], Move], None]


class Game(ABC, Generic[State]):
    name: str
    state_type: type[State]  # A msgspec Struct whose defaults are the lobby's state.
    min_players: int
    moves: Mapping[str, Handler[State]]
    asides: frozenset[str] = frozenset()  # Moves that UNDO passes over. Each is a plain `Move`.
    turn_bound: frozenset[str] = frozenset()  # Moves that would mean something else in a later turn.
    while_paused: frozenset[str] = frozenset()  # Moves that count during a pause.
    between_games: frozenset[str] = frozenset()  # Moves that count only in the lobby and after a game.
    writing: frozenset[str] = frozenset()  # Moves that only their own player's UNDO takes back.
    options: Mapping[str, Option] = {}
    words: Mapping[str, Words] = {}  # The moves that carry a player's own words to the others.
    forms: Mapping[str, Words] = {}  # The same for drafts, by the first word of their form's name.
    bests: tuple[str, ...] = ()  # The names of its personal bests, which last from room to room.

    @abstractmethod
    def start(self, step: Step[State], first: Player | None) -> None:
        """Begin, with the player whom the leader named, if any."""

    @abstractmethod
    def waiting_on(self, room: Room[State]) -> list[int]: ...

    @abstractmethod
    def take_default(self, step: Step[State]) -> None:
        """The timer ran out, or the leader said SKIP."""

    @abstractmethod
    def settle(self, step: Step[State]) -> None:
        """Move on from whatever no longer waits on a present player. Runs after every move."""

    @abstractmethod
    def finish(self, step: Step[State]) -> None:
        """End the game now, with a summary."""

    @abstractmethod
    def view(self, room: Room[State]) -> dict[str, Any]:
        """What everybody may see."""

    @abstractmethod
    def view_of(self, room: Room[State], player: Player, *, own: bool) -> dict[str, Any]:
        """What may be seen of one player, by themselves or by somebody else."""

    def view_for(self, room: Room[State], player: Player) -> dict[str, Any]:
        """Those keys of `view` that this player sees otherwise."""
        return {}

    def option(self, room: Room[State], name: str) -> Any:
        """The value of one of its options."""
        if self.options[name].is_shared:
            return getattr(room.options, name)
        return room.game_options.get(self.name, {}).get(name, self.options[name].default)

    def needs(self, room: Room[State]) -> int:
        """The fewest players, with the room's options."""
        return self.min_players

    def errands(self, room: Room[State]) -> list[Errand]:
        return []

    def take_result(self, step: Step[State], result: tuple[str, ...] | None) -> None:
        """The errand that was due is done. None means that its helper failed."""

    def barely_begun(self, room: Room[State]) -> bool:
        """Whether GO with a name may still choose who goes first."""
        return False

    def seats_changed(self, step: Step[State], newcomer: Player | None) -> None:
        """Somebody joined or left, or the order changed. Runs even while too few are present."""

    def keep_writing(self, step: Step[State], latest: Room[State]) -> None:
        """UNDO has gone back past somebody's writing. Bring that along from the latest room, or refuse."""

    def hides_writers(self, room: Room[State]) -> bool:
        """Whether it is a secret whose `writing` is whose. The approver must then not see who moves on an OK."""
        return False

    def polls(self, room: Room[State]) -> list[Poll]:
        """What the audience may answer now. The answers so far are in `room.crowd` at every move."""
        return []

    def usual_minutes(self, room: Room[State]) -> float | None:
        """How long it takes with these players and options, `minutes` apart. None where it has no end."""
        return None

    def shorter(self, room: Room[State]) -> dict[str, Value]:
        """The options that would keep it short for a large party, of those that are not set yet."""
        return {}

    def alarm(self, room: Room[State]) -> float | None:
        """When, on the room's clock, to settle again besides the phase's timer."""
        return None


GAMES: Registry[Game[Any]] = Registry(lambda plugin: plugin.game)


def game_named(name: str) -> Game[Any]:
    if name not in GAMES:
        raise Refused("unknown_game", games=list(GAMES))
    return GAMES[name]


def needs(room: Room[Any]) -> int:
    return GAMES[room.game].needs(room)


def waiting_on(room: Room[Any]) -> list[Player]:
    ids = GAMES[room.game].waiting_on(room) if room.running else []
    return [player for player in room.players if player.id in ids and player.present]


def patience_with(players: Iterable[Player]) -> int:
    return max((player.medium.patience for player in players), default=1)


def need_turn(step: Step[Any]) -> Player:
    """The sender, who must be one of those waited on."""
    waited = waiting_on(step.room)
    if step.actor not in waited:
        raise Refused("not_your_turn", waiting_on=[player.name for player in waited])
    return step.actor
