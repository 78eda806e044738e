"""The one place that decides what somebody may see. It is built from allowed fields only."""

from typing import Any

import msgspec

from host.rules.game import GAMES, waiting_on
from host.rules.room import Room


def view(room: Room[Any], viewer: int | None, now: float) -> dict[str, Any]:
    """The room as this player sees it; `None` is the table."""
    game, timer = GAMES[room.game], None if room.paused else room.timer
    you = room.find(viewer)
    return {
        "game": room.game,
        "options": msgspec.structs.asdict(room.options),
        "paused": room.paused,
        "locked": room.locked,
        "needs": game.min_players,
        "phase": room.phase,
        "turn": room.waits,
        "waiting_on": [player.name for player in waiting_on(room)],
        "seconds_left": timer and round(max(0.0, timer.ends_at - room.clock(now)), 1),
        "seconds": timer and timer.seconds,
        "leader": room.name_of(room.leader),
        "winners": [player.name for player in room.players if player.id in room.winners],
        "knocking": [player.name for player in room.players if player.knock > player.key],
        "you": you and {"name": you.name, "seated": you.seated, "sober": you.sober},
        "players": [
            {
                "name": player.name,
                "away": not player.present,
                "channel": player.channel,
                **game.view_of(room, player, own=player is you),
            }
            for player in room.seated
        ],
        **game.view(room),
    }
