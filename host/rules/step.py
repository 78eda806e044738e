"""One move in the making: a private copy of the room, and the events so far."""

import random
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Generic

from host.rules.moves import Event, Refused, Sender
from host.rules.room import OVER, Player, Room, State, Undo
from scenarios.deck import Deck, built_in

MISSES_TO_BE_AWAY = 2


@dataclass(slots=True)
class Step(Generic[State]):
    room: Room[State]
    now: float
    deck: Deck = field(default_factory=built_in)
    sender: Sender = field(default_factory=Sender)
    events: list[Event] = field(default_factory=list)
    new_wait: float | None = None  # Seconds, once the move has opened a wait.
    host_threw: bool = False
    undoable: bool = False  # This is now the move that UNDO takes back.
    threw_for: Undo | None = None  # What was done for or to a player, who may take it back.
    was_held: bool = False  # The move was sent earlier, and has waited for an OK.

    @property
    def state(self) -> State:
        return self.room.state

    @property
    def clock(self) -> float:
        return self.room.clock(self.now)

    @property
    def seconds_to_play(self) -> float | None:
        """What is left of `minutes`, which is below zero once they are over."""
        return None if self.room.ends_at is None else self.room.ends_at - self.clock

    @property
    def actor(self) -> Player:
        if self.sender.player is None:
            raise Refused("who")
        return self.room.player(self.sender.player)

    @property
    def leads(self) -> bool:
        return self.sender.table or self.sender.player == self.room.leader

    def need_leader(self) -> None:
        if not self.leads:
            raise Refused("leader_only", leader=self.room.name_of(self.room.leader))

    def need_phase(self, *phases: str) -> None:
        if self.room.phase not in phases:
            raise Refused("not_now")

    def need_present(self, player_id: int) -> Player:
        player = self.room.player(player_id)
        if not player.present:
            raise Refused("not_present", who=player.name)
        return player

    def tell(self, kind: str, about: Player | Iterable[Player] = (), /, **facts: Any) -> None:
        """Record an event. Its `who` is the name, or the names, of those it is about."""
        if isinstance(about, Player):
            self.events.append(Event(kind, {"who": about.name, **facts}, (about.id,)))
        else:
            players = list(about)
            names = [player.name for player in players]
            self.events.append(Event(kind, {"who": names, **facts}, tuple(player.id for player in players)))

    def take(self, later: "Step[State]") -> None:
        """Go on from a step that was made from this one's room."""
        self.room = later.room
        self.events += later.events
        self.undoable |= later.undoable

    def chance(self) -> random.Random:
        self.room.draws += 1
        return random.Random(f"{self.room.seed}/{self.room.draws}")

    def wait(self, phase: str, seconds: float) -> None:
        self.room.phase = phase
        self.room.waits += 1
        self.new_wait = seconds

    def end(self, winners: Iterable[Player]) -> None:
        self.room.phase = OVER
        self.room.winners = [player.id for player in winners]
        self.room.waits += 1

    def count_miss(self, player: Player) -> None:
        """Their turn or round is over. Twice in a row with no message, and they are away."""
        if player.spoke or not player.medium.has_device or not player.present:
            return
        player.misses += 1
        if player.misses >= MISSES_TO_BE_AWAY:
            player.status = "away"
            self.tell("drifted_away", player)
