"""The room as it would be if held moves were made. It is a copy, and nothing moves on in it."""

from collections.abc import Iterable
from typing import Any

from host.rules import making, snapshot
from host.rules.game import GAMES, waiting_on
from host.rules.held import Held
from host.rules.moves import Refused
from host.rules.room import Player, Room
from host.rules.step import Step


def rehearse(room: Room[Any], queue: Iterable[Held], now: float) -> tuple[Step[Any], list[Held]]:
    """Also gives those that could not be made, pause or no pause."""
    trial, refused = Step(snapshot.copy(room), now, was_held=True), []
    trial.room.held = trial.room.short = False
    for held in queue:
        trial.sender = held.sender
        try:
            if move := held.move:
                making.dispatch(trial, move)
        except Refused:
            refused.append(held)
    trial.room.held, trial.room.short, trial.was_held = room.held, room.short, False
    return trial, refused


def hoped_for(room: Room[Any], player_id: int | None) -> Room[Any]:
    """With what this player has sent for the game. It is the room itself where there is nothing."""
    own = room.holding.queue and [held for held in room.holding.of(player_id) if held.timed]
    return rehearse(room, own, own[-1].sent_at + room.stopped_for)[0].room if own else room


def as_seen_by(room: Room[Any], player_id: int | None) -> Room[Any]:
    """A writer carries on as if their words had counted, as long as those would not end the wait."""
    hoped = hoped_for(room, player_id)
    return hoped if hoped.waits == room.waits else room


def owes_more(room: Room[Any], player: Player) -> bool:
    hoped = hoped_for(room, player.id)
    return hoped.waits == room.waits and any(each.id == player.id for each in waiting_on(hoped))


def still_owing(room: Room[Any]) -> list[Player]:
    """Whom to nudge. Where writers are secret, to leave a name out would tell the approver whose plan they have."""
    owing = [player for player in waiting_on(room) if owes_more(room, player)]
    return waiting_on(room) if owing and GAMES[room.game].hides_writers(room) else owing
