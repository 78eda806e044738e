"""The one place that decides what somebody may see. It is built from allowed fields only."""

from typing import Any

from host.rules import length
from host.rules.choosing import chosen
from host.rules.game import GAMES, waiting_on
from host.rules.room import Player, Room

CHARACTERS = 96  # That the pages can draw.


def view(room: Room[Any], viewer: int | None, now: float) -> dict[str, Any]:
    """The room as this player sees it. Without one, it is what everybody may see."""
    return public(room, now) | personal(room, viewer, public_players(room))


def public(room: Room[Any], now: float) -> dict[str, Any]:
    game, timer = GAMES[room.game], None if room.paused else room.timer
    return {
        "game": room.game,
        "options": chosen(room),
        "paused": room.paused,
        "locked": room.locked,
        "needs": game.needs(room),
        "phase": room.phase,
        "turn": room.waits,
        "waiting_on": [player.name for player in waiting_on(room)],
        "seconds_left": timer and round(max(0.0, timer.ends_at - room.clock(now)), 1),
        "seconds": timer and timer.seconds,
        "leader": room.name_of(room.leader),
        "winners": [player.name for player in room.players if player.id in room.winners],
        "knocking": [player.name for player in room.players if player.knocking],
        "gone": [{"name": p.name, "kicked": p.status == "kicked"} for p in room.players if not p.seated],
        **length.view(room),
        **game.view(room),
    }


def public_players(room: Room[Any]) -> dict[int, dict[str, Any]]:
    return {player.id: _player(room, player, own=False) for player in room.seated}


def personal(room: Room[Any], viewer: int | None, players: dict[int, dict[str, Any]]) -> dict[str, Any]:
    you = room.find(viewer)
    if you and you.seated:
        players = players | {you.id: _player(room, you, own=True)}
    return {
        "you": you and {"name": you.name, "seated": you.seated, "sober": you.sober},
        "drafts": drafts_of(room, [you] if you else []),
        "players": list(players.values()),
        **(GAMES[room.game].view_for(room, you) if you else {}),
    }


def drafts_of(room: Room[Any], players: list[Player]) -> dict[str, Any]:
    return {player.name: room.drafts[player.id] for player in players if player.id in room.drafts}


def _character(room: Room[Any], player: Player) -> int:
    """By order of joining. Once all have been given out, a newcomer takes the next that is free."""
    if player.id <= CHARACTERS:
        return player.id - 1
    taken: dict[int, int] = {}
    for who in sorted(each.id for each in room.players):
        in_turn = ((who - 1 + step) % CHARACTERS for step in range(CHARACTERS))
        taken[who] = next(number for number in in_turn if number not in taken.values())
    return taken[player.id]


def _player(room: Room[Any], player: Player, *, own: bool) -> dict[str, Any]:
    seen = GAMES[room.game].view_of(room, player, own=own)
    sober = player.sober if own or not player.medium.has_device else None
    return {
        "name": player.name,
        "character": _character(room, player),
        "away": not player.present,
        "channel": player.channel,
        "sober": sober,
        **seen,
    }
