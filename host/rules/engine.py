"""The rules' entry points. Each returns a Step with a new room, and leaves the given room alone."""

from collections.abc import Mapping
from typing import Any

import msgspec

from host.rules import choosing, controls, drafts, knocks, seats, snapshot, undoing
from host.rules.game import GAMES, game_named, patience_with, waiting_on
from host.rules.moves import Errand, Move, Refused, Sender
from host.rules.options import Options
from host.rules.room import LOBBY, OVER, Channel, Room, Timer, Undo
from host.rules.step import Step
from scenarios.deck import Deck

ROOM_MOVES = seats.MOVES | controls.MOVES | {"draft": drafts.draft}
# UNDO makes these again after it has gone back, so that they stand.
KEPT = frozenset({"join", "add", "back", "hang_up", "opt_out", "admit", "sober"})
# These change nothing that UNDO takes back.
UNTOUCHED = frozenset({"wait", "pause", "resume", "lock", "unlock", "knock", "decline", "draft"})
_OF_THE_DEVICE = ("channel", "key", "knock", "declined", "knocked_at", "quiet_since", "spoke", "misses")
SECONDS_AFTER_PAUSE = 15


def open_room(
    game: str, options: Mapping[str, object], seed: str, helpers: tuple[str, ...] = ()
) -> Room[Any]:
    room = Room(game, game_named(game).state_type(), seed, Options(), helpers=helpers)
    choosing.change(room, options)
    return room


def apply(room: Room[Any], sender: Sender, move: Move, now: float, deck: Deck) -> Step[Any]:
    """Make a move, or raise Refused."""
    if move.name == "undo":
        return _undo(room, sender, now, deck)
    step = Step(snapshot.copy(room), now, deck, sender)
    _dispatch(step, move)
    _settle(step)
    if (undo := step.threw_for) and (move.name == "skip" or sender.player in (*undo.owners, undo.by)):
        undoing.mark(step, room, undo)
    elif move.name in KEPT or move.name in GAMES[room.game].asides:
        undoing.keep(step, move)
    elif move.name not in UNTOUCHED:
        undoing.mark(step, room, Undo(move.name, sender.player, players=move.players, numbers=move.numbers))
    return _sealed(step)


def hear(
    room: Room[Any], player_id: int, channel: Channel | None, now: float, deck: Deck, *, wakes: bool
) -> Step[Any]:
    """Note that a player sent something, whatever it was, and on which device."""
    if wakes and room.player(player_id).status == "away":
        step = apply(room, Sender(player_id), Move("back"), now, deck)
    else:
        step = Step(snapshot.copy(room), now, deck)
    player = step.room.player(player_id)
    player.spoke, player.misses, player.channel = True, 0, channel or player.channel
    if channel and player.knocking:
        player.quiet_since = now
    return step


def due_at(room: Room[Any]) -> float | None:
    """When `tick` next has something to do."""
    return min((at for at in (_game_due_at(room), knocks.lapses_at(room)) if at is not None), default=None)


def _game_due_at(room: Room[Any]) -> float | None:
    if room.paused or room.timer is None or room.timer.asleep:
        return None
    due = room.timer.ends_at if room.timer.nudged else room.timer.nudge_at
    alarm = GAMES[room.game].alarm(room)
    return (due if alarm is None else min(due, alarm)) + room.stopped_for


def tick(room: Room[Any], now: float, deck: Deck) -> Step[Any]:
    """Let time pass. A new timer counts from now, so a laptop that slept does not play out the game."""
    step = Step(snapshot.copy(room), now, deck)
    knocks.let_lapse(step)
    timer = step.room.timer
    if timer is None or room.paused or timer.asleep:
        return step
    if now >= timer.ends_at + room.stopped_for:
        GAMES[room.game].take_default(step)
    elif now >= timer.nudge_at + room.stopped_for and not timer.nudged:
        timer.nudged = True
        if slow := waiting_on(step.room):
            step.tell("nudge", slow, seconds=max(1, round(timer.ends_at - step.clock)))
    _settle(step)
    if step.threw_for:
        undoing.mark(step, room, step.threw_for)
    return _sealed(step)


def needs_a_follower(room: Room[Any]) -> bool:
    """Whether its timer must not run unseen."""
    return _game_due_at(room) is not None and room.has_no_devices and not (room.timer and room.timer.woken)


def with_timer_asleep(room: Room[Any]) -> Room[Any]:
    return msgspec.structs.replace(
        room, timer=room.timer and msgspec.structs.replace(room.timer, asleep=True)
    )


def with_timer_woken(room: Room[Any], now: float) -> Room[Any]:
    """It leaves as much time as after a pause."""
    if not (room.timer and room.timer.asleep):
        return room
    ends_at = max(room.timer.ends_at, room.clock(now) + min(room.timer.seconds, SECONDS_AFTER_PAUSE))
    timer = msgspec.structs.replace(room.timer, ends_at=ends_at, asleep=False, woken=True)
    return msgspec.structs.replace(room, timer=timer)


def errands(room: Room[Any]) -> list[Errand]:
    return GAMES[room.game].errands(room) if room.running else []


def deliver(
    room: Room[Any], errand: Errand, result: tuple[str, ...] | None, now: float, deck: Deck
) -> Step[Any]:
    """Bring back an errand's result. One that is no longer due changes nothing."""
    step = Step(snapshot.copy(room), now, deck)
    if any(wanted.due and wanted == errand for wanted in errands(room)):
        GAMES[room.game].take_result(step, result)
        _settle(step)
    return _sealed(step)


def delayed(room: Room[Any], seconds: float) -> Room[Any]:
    """The room with its timer starting later, since the prompt takes this long to arrive."""
    if room.timer is None:
        return room
    timer = msgspec.structs.replace(room.timer, ends_at=room.timer.ends_at + seconds)
    return msgspec.structs.replace(room, timer=timer)


def _dispatch(step: Step[Any], move: Move) -> None:
    game = GAMES[step.room.game]
    player = step.room.find(step.sender.player)
    if player and not player.seated and (move.name != "back" or player.status == "kicked"):
        raise Refused("was_kicked" if player.status == "kicked" else "has_left")
    if move.name in ROOM_MOVES:
        ROOM_MOVES[move.name](step, move)
        return
    if move.name not in game.moves:
        raise Refused("not_now")
    if move.name in game.between_games:
        step.need_phase(LOBBY, OVER)
    elif move.name not in game.while_paused:
        controls.need_running(step)
        controls.need_unpaused(step)
    game.moves[move.name](step, move)


def _settle(step: Step[Any]) -> None:
    room, game = step.room, GAMES[step.room.game]
    if room.running and len(room.present) >= game.needs(room):
        game.settle(step)
    seats.pass_the_lead(step)
    short = room.running and len(room.present) < game.needs(room)
    if short and not room.short:
        step.tell("short", room.present, need=game.needs(room))
    room.short, room.held = short, room.held and room.running
    _run_the_clock(step)


def _run_the_clock(step: Step[Any]) -> None:
    room = step.room
    if room.paused and room.stopped_at is None:
        room.stopped_at = step.now
    elif not room.paused and room.stopped_at is not None:
        room.stopped_for += step.now - room.stopped_at
        room.stopped_at = None
        if room.running and room.timer:
            least = min(room.timer.seconds, SECONDS_AFTER_PAUSE)
            room.timer.ends_at = max(room.timer.ends_at, step.clock + least)
            room.waits += 1
            step.tell("resumed", room.present)
    if not room.running:
        room.timer = None
    elif step.new_wait is not None:
        seconds = step.new_wait * patience_with(waiting_on(room))
        room.timer = Timer(seconds, step.clock + seconds)
    step.new_wait = None


def _sealed(step: Step[Any]) -> Step[Any]:
    undoing.seal(step)
    return step


def _undo(room: Room[Any], sender: Sender, now: float, deck: Deck) -> Step[Any]:
    undo = undoing.open_to(room, sender)
    before = snapshot.load(undo.before)
    before.drafts |= snapshot.copy(room).drafts
    before.held, before.locked, before.helpers = room.held, False, room.helpers
    before.stopped_at, before.stopped_for, before.waits = room.stopped_at, room.stopped_for, room.waits + 1
    before.cards_put_back = room.cards_drawn_since(before) + room.cards_put_back
    step = Step(before, now, deck)
    if undo is not room.undo:
        GAMES[room.game].keep_writing(step, snapshot.copy(room))
    for player_id, move in undo.kept:
        step.sender = Sender(player_id, table=True)
        try:
            _dispatch(step, move)
        except Refused:
            if move.name in ("join", "add"):  # Going back would cost a newcomer their seat.
                raise Refused("nothing_to_undo") from None
        _settle(step)
    for player in before.players:
        if current := room.find(player.id):
            for field in _OF_THE_DEVICE:
                setattr(player, field, getattr(current, field))
    before.locked = room.locked
    _settle(step)
    if before.timer:
        before.timer = Timer(before.timer.seconds, step.clock + before.timer.seconds)
    step.events.clear()
    step.tell("undone", before.present, **undoing.facts_of(undo, room))
    return step
