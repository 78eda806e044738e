"""The one place that decides what somebody may see. It is built from allowed fields only."""

from typing import Any

import msgspec

from host.rules import approver, length, rehearsal, theming
from host.rules.choosing import chosen
from host.rules.game import GAMES, waiting_on
from host.rules.moves import Sender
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
        **_approval(room),
        **game.view(room),
    }


def _approval(room: Room[Any]) -> dict[str, Any]:
    """Only that something waits, and on whom."""
    if not room.options.approve:
        return {}
    leader, page = approver.leader_in_charge(room), room.holding.page_until is not None
    return {"approval": {"waiting": len(room.holding.unanswered), "by": leader and leader.name, "page": page}}


def for_approver(room: Room[Any], sender: Sender) -> dict[str, Any]:
    """What waits, oldest first and with no writer. It is empty for anybody who is not in charge."""
    waiting = room.holding.unanswered if approver.is_in_charge(room, sender) else []
    return {"to_approve": [{"id": held.id, "sort": held.sort, "text": held.text} for held in waiting]}


def approvers_link(room: Room[Any]) -> dict[str, Any]:
    """For the big screen, which takes a link down once it has been opened."""
    link = {"number": room.holding.page_key, "opened": room.holding.page_opened}
    return {"approver_link": link} if room.options.approve else {}


def _for_writer(room: Room[Any], you: Player) -> dict[str, Any]:
    holding = room.holding
    return {
        "held_back": [
            {"sort": held.sort, "text": held.text, "passed": held.passed}
            for held in holding.of(you.id)
            if held.text
        ],
        "returned": (back := holding.returned.get(you.id)) and msgspec.structs.asdict(back),
    }


def public_players(room: Room[Any]) -> dict[int, dict[str, Any]]:
    return {player.id: _player(room, player, own=False) for player in room.seated}


def personal(room: Room[Any], viewer: int | None, players: dict[int, Any]) -> dict[str, Any]:
    """`players` are the public ones, which may be encoded already."""
    you = room.find(viewer)
    as_seen = rehearsal.as_seen_by(room, you.id) if you and you.seated else room
    if you and you.seated:
        players = players | {you.id: _player(as_seen, you, own=True)}
    return {
        "you": you and {"name": you.name, "seated": you.seated, "sober": you.sober},
        "drafts": drafts_of(room, [you] if you else []),
        "players": list(players.values()),
        **(GAMES[room.game].view_for(as_seen, you) if you else {}),
        **(_for_writer(room, you) if you and (room.options.approve or room.options.family) else {}),
        **(theming.view(room, you.id) if you else {}),
        **(for_approver(room, Sender(you.id)) if you and room.options.approve else {}),
    }


def drafts_of(room: Room[Any], players: list[Player]) -> dict[str, Any]:
    if not (room.drafts or room.holding.typed):
        return {}
    forms = {player.name: room.drafts.get(player.id, {}) | _uncounted(room, player) for player in players}
    return {name: own for name, own in forms.items() if own}


def _uncounted(room: Room[Any], player: Player) -> dict[str, dict[str, str]]:
    """Those of a player with no device would be on the big screen."""
    forms = room.holding.typed.get(player.id, {}) if player.medium.has_device else {}
    return {form: typed.fields for form, typed in forms.items()}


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
        "has_device": player.medium.has_device,
        "sober": sober,
        **({"said_as": player.said_as} if player.said_as else {}),
        **seen,
    }
