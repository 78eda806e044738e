"""Coming and going: the moves that change who sits where."""

from typing import Any, cast

from host.rules.game import GAMES, Handler
from host.rules.moves import Move, Refused
from host.rules.names import MAX_NAME, same_key
from host.rules.room import MAX_PLAYERS, Channel, Player, Room, Status
from host.rules.step import Step

STAND_IN_NAME = "Captain"
MAX_EMPTY_SEATS = 48


def seat_named(room: Room[Any], name: str) -> Player | None:
    key = same_key(name)
    return next((player for player in room.seated if same_key(player.name) == key), None)


def _check_name(step: Step[Any], name: str, *, owner: Player | None = None) -> None:
    if len(name) > MAX_NAME:
        raise Refused("name_too_long", limit=MAX_NAME)
    holder = seat_named(step.room, name)
    if holder and holder is not owner:
        raise Refused("name_taken", name=holder.name)


def _check_space(step: Step[Any]) -> None:
    if len(step.room.seated) >= MAX_PLAYERS:
        raise Refused("room_full", limit=MAX_PLAYERS)


def _seats_changed(step: Step[Any], newcomer: Player | None = None) -> None:
    if step.room.running:
        GAMES[step.room.game].seats_changed(step, newcomer)


def _seat(step: Step[Any], name: str, channel: Channel) -> None:
    room = step.room
    _check_name(step, name or STAND_IN_NAME)
    _check_space(step)
    if len(room.players) - len(room.seated) >= MAX_EMPTY_SEATS and not room.running:
        room.players.remove(next(player for player in room.players if not player.seated))
    room.joins += 1
    player = Player(room.joins, name or STAND_IN_NAME, channel, unnamed=not name)
    room.players.append(player)
    if name:
        step.tell("joined", player)
    _seats_changed(step, player)


def join(step: Step[Any], move: Move) -> None:
    """`text` is the name, or empty for a stand-in; `words` holds the channel."""
    if step.room.locked:
        raise Refused("room_locked")
    _seat(step, move.text, cast(Channel, move.words[0]))


def add(step: Step[Any], move: Move) -> None:
    step.need_leader()
    for name in move.words:
        _seat(step, name, "table")


def rename(step: Step[Any], move: Move) -> None:
    player = step.actor
    _check_name(step, move.text, owner=player)
    old, player.name = player.name, move.text
    step.tell("joined" if player.unnamed else "renamed", player, old=old)
    player.unnamed = False


def away(step: Step[Any], move: Move) -> None:
    player = step.actor
    if not player.present:
        raise Refused("already_away")
    player.status = "away"
    step.tell("away", player)


def bring_back(step: Step[Any], player: Player) -> None:
    had_left = not player.seated
    if had_left:
        _check_space(step)
        name, number = player.name, 1
        while seat_named(step.room, player.name):  # Somebody took the name meanwhile.
            number += 1
            player.name = f"{name[: MAX_NAME - 3]} {number}"
    player.status, player.stays_away, player.misses = "present", False, 0
    step.tell("back", player)
    if had_left:
        _seats_changed(step)


def back(step: Step[Any], move: Move) -> None:
    if step.actor.present:
        raise Refused("already_here")
    bring_back(step, step.actor)


def _unseat(step: Step[Any], player: Player, status: Status) -> None:
    player.status = status
    step.tell(status, player)
    _seats_changed(step)


def leave(step: Step[Any], move: Move) -> None:
    _unseat(step, step.actor, "left")


def kick(step: Step[Any], move: Move) -> None:
    step.need_leader()
    if step.sender.player in move.players and not step.sender.table:
        raise Refused("kick_self")
    for player_id in move.players:
        _unseat(step, step.room.player(player_id), "kicked")


def knock(step: Step[Any], move: Move) -> None:
    """A new device asks for a seat. Only the last one to ask can be admitted."""
    player = step.room.player(move.players[0])
    player.knock = max(player.key, player.knock) + 1
    asked = step.room.player(step.room.leader) if step.room.leader else player
    if asked is player:
        asked = next(iter(step.room.others_from(player.id)), player)
    step.tell("knocked", asked, name=player.name)


def admit(step: Step[Any], move: Move) -> None:
    player = step.room.player(move.players[0])
    if player.id != step.room.leader:  # A leader who is locked out needs a friend to do it.
        step.need_leader()
    if player.knock <= player.key and player.status != "kicked":
        raise Refused("nobody_knocked", who=player.name)
    player.key = max(player.key, player.knock)
    step.tell("admitted", player)
    if not player.present:
        bring_back(step, player)


def reseat(step: Step[Any], move: Move) -> None:
    step.need_leader()
    room = step.room
    missing = [player.name for player in room.seated if player.id not in move.players]
    if missing or len(set(move.players)) != len(move.players):
        raise Refused("seats_incomplete", names=[player.name for player in room.seated])
    ordered = iter([room.player(player_id) for player_id in move.players])
    room.players = [next(ordered) if player.seated else player for player in room.players]
    step.tell("reseated", room.seated)
    _seats_changed(step)


def pass_the_lead(step: Step[Any]) -> None:
    room = step.room
    leader = room.find(room.leader)
    if leader and leader.present:
        return
    heir = next(iter(room.others_from(room.leader)), None)
    if heir is None and not (leader and leader.seated):
        heir = next(iter(room.seated), None)
        room.leader = None
    if heir:
        room.leader = heir.id
        if leader:
            step.tell("new_leader", heir)


MOVES: dict[str, Handler[Any]] = {
    "join": join,
    "add": add,
    "name": rename,
    "away": away,
    "hang_up": away,
    "back": back,
    "leave": leave,
    "opt_out": leave,
    "kick": kick,
    "knock": knock,
    "admit": admit,
    "seats": reseat,
}
