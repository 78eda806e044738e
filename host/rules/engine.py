"""The rules' entry points. Each returns a Step with a new room, and leaves the given room alone."""

from collections.abc import Collection, Mapping
from typing import Any

import msgspec

from host.rules import approver, choosing, holding, knocks, making, rehearsal, snapshot, theming, undoing
from host.rules.game import GAMES, game_named
from host.rules.making import SECONDS_AFTER_PAUSE
from host.rules.moves import Errand, Move, Sender
from host.rules.options import Options
from host.rules.room import Channel, Room
from host.rules.step import Step
from scenarios.deck import Deck


def open_room(
    game: str, options: Mapping[str, object], seed: str, helpers: tuple[str, ...] = ()
) -> Room[Any]:
    room = Room(game, game_named(game).state_type(), seed, Options(), helpers=helpers)
    choosing.change(room, options)
    return room


def apply(
    room: Room[Any], sender: Sender, move: Move, now: float, deck: Deck, unfit: Collection[str] = ()
) -> Step[Any]:
    """Make a move, hold it for an OK, or raise Refused. `unfit` are those of its texts that `family` bars."""
    if not (holding.is_on(room) or sender.approver or move.name in approver.MOVES):
        return making.made(room, sender, move, now, deck)
    step = Step(snapshot.copy(room), now, deck, sender)
    holding.take(step, move, unfit)
    return step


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
    dues = (_game_due_at(room), knocks.lapses_at(room), approver.due_at(room))
    return min((at for at in dues if at is not None), default=None)


def _game_due_at(room: Room[Any]) -> float | None:
    if room.paused or room.timer is None or room.timer.asleep or approver.holds_the_timer(room):
        return None
    due = room.timer.ends_at if room.timer.nudged else room.timer.nudge_at
    alarm = GAMES[room.game].alarm(room)
    return (due if alarm is None else min(due, alarm)) + room.stopped_for


def tick(room: Room[Any], now: float, deck: Deck) -> Step[Any]:
    """Let time pass. A new timer counts from now, so a laptop that slept does not play out the game."""
    step = Step(snapshot.copy(room), now, deck)
    knocks.let_lapse(step)
    approver.let_lapse(step)
    if room.timer and not room.paused and not room.timer.asleep:
        _mind_the_timer(step, room)
    if holding.is_on(room):
        holding.catch_up(step)
    return step


def _mind_the_timer(step: Step[Any], before: Room[Any]) -> None:
    timer, now = step.room.timer, step.now
    assert timer
    if now < timer.ends_at + before.stopped_for:
        if now >= timer.nudge_at + before.stopped_for and not timer.nudged:
            timer.nudged = True
            if slow := rehearsal.still_owing(step.room):
                step.tell("nudge", slow, seconds=max(1, round(timer.ends_at - step.clock)))
        making.settle_unasked(step, before)
    elif holding.is_on(before):
        holding.call_time(step)
    else:
        step.take(making.timed_out(step.room, now, step.deck))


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
    return (GAMES[room.game].errands(room) if room.running else []) + theming.errands(room)


def deliver(
    room: Room[Any], errand: Errand, result: tuple[str, ...] | None, now: float, deck: Deck
) -> Step[Any]:
    """Bring back an errand's result. One that is no longer due changes nothing."""
    step = Step(snapshot.copy(room), now, deck)
    if errand in theming.errands(room):
        theming.take_result(step, result)
        theming.settle(step)
    elif any(wanted.due and wanted == errand for wanted in errands(room)):
        GAMES[room.game].take_result(step, result)
        making.settle(step)
    undoing.seal(step)
    if holding.is_on(room):
        holding.catch_up(step)
    return step


def delayed(room: Room[Any], seconds: float) -> Room[Any]:
    """The room with its timer starting later, since the prompt takes this long to arrive."""
    if room.timer is None:
        return room
    timer = msgspec.structs.replace(room.timer, ends_at=room.timer.ends_at + seconds)
    return msgspec.structs.replace(room, timer=timer)
