"""Coming and going: the moves that change who sits where."""

from typing import Any

from host.rules import knocks, pronouncing
from host.rules.game import GAMES, Handler
from host.rules.media import TABLE
from host.rules.moves import Move, Refused
from host.rules.names import MAX_NAME, same_key
from host.rules.room import MAX_PLAYERS, Channel, Player, Room, Status
from host.rules.step import Step

STAND_IN_NAME = "Captain"
# For newcomers whose names wait for an OK. There is one for each seat.
OTHER_STAND_INS = (
    "Major Admiral Professor Sergeant Baron Duchess Colonel Sheriff Marshal Mayor Bishop Commodore Corporal "
    "Senator Viscount Brigadier"
).split()
MAX_EMPTY_SEATS = 48


def seat_named(room: Room[Any], name: str) -> Player | None:
    key = same_key(name)
    return next((player for player in room.seated if same_key(player.name) == key), None)


def seat_kept_for(room: Room[Any], name: str) -> Player | None:
    """The seat of one who left or was kicked under this name, if anybody is there to admit them."""
    gone = (p for p in reversed(room.players) if not p.seated and same_key(p.name) == same_key(name))
    return next(gone, None) if room.present and not seat_named(room, name) else None


def free_stand_ins(room: Room[Any]) -> list[str]:
    """Those that nobody has left behind come first."""
    free = (name for name in OTHER_STAND_INS if not seat_named(room, name))
    return sorted(free, key=lambda name: any(player.name == name for player in room.players))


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
    if len(room.players) - len(room.seated) >= MAX_EMPTY_SEATS:
        if room.running:  # The game still counts on their places.
            raise Refused("too_many_leavers", limit=MAX_EMPTY_SEATS)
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
    _seat(step, move.text, move.words[0])


def add(step: Step[Any], move: Move) -> None:
    step.need_leader()
    for name in move.words:
        _seat(step, name, TABLE)


def rename(step: Step[Any], move: Move) -> None:
    player = step.actor
    _check_name(step, move.text, owner=player)
    old, player.name = player.name, move.text
    step.tell("joined" if player.unnamed else "renamed", player, old=old)
    player.unnamed, player.said_as = False, ""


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
        player = step.room.player(player_id)
        if step.room.leads_or_will(player) and not knocks.speaks_for(step, player):
            raise Refused("kick_leader", who=player.name)
        knocks.turn_away(step, player, "knock_lapsed")
        if player.seated:
            _unseat(step, player, "kicked")
        else:
            player.status = "kicked"
            step.tell("shut_out", player)


def knock(step: Step[Any], move: Move) -> None:
    knocks.ask(step, step.room.player(move.players[0]))


def admit(step: Step[Any], move: Move) -> None:
    player = step.room.player(move.players[0])
    knocks.need_right_to_admit(step, player)
    if player.knocking:
        player.key = player.knock
    elif player.status != "kicked":
        raise Refused("nobody_knocked", who=player.name)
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
    if room.leaders_away:
        _give_the_lead_back(step)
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
            room.leaders_away += [leader.id] * leader.seated
            step.tell("new_leader", heir)


def _give_the_lead_back(step: Step[Any]) -> None:
    room = step.room
    room.leaders_away = [who for who in room.leaders_away if room.name_of(who)]
    for place, player in enumerate(map(room.player, room.leaders_away)):
        if player.present:
            room.leader, room.leaders_away = player.id, room.leaders_away[:place]
            step.tell("leads_again", player)
            return


MOVES: dict[str, Handler[Any]] = {
    "join": join,
    "add": add,
    "name": rename,
    "pronounce": pronouncing.pronounce,
    "away": away,
    "hang_up": away,
    "back": back,
    "leave": leave,
    "opt_out": leave,
    "kick": kick,
    "knock": knock,
    "admit": admit,
    "decline": knocks.decline,
    "seats": reseat,
}
