"""The queue of held moves: joining it, and leaving it for the game."""

from dataclasses import replace
from typing import Any

import msgspec

from host.rules import approver, making, rehearsal
from host.rules.game import GAMES, waiting_on
from host.rules.held import Held
from host.rules.moves import Move, Refused, Sender, kind_of
from host.rules.room import THE_TABLE, Room
from host.rules.step import Step
from host.rules.words import NAME, PRONUNCIATION


def add(
    step: Step[Any], sender: Sender, sort: str, text: str, move: Move | None, *, timed: bool = False
) -> None:
    """Without a move, it is an aside. A double tap adds nothing."""
    holding = step.room.holding
    held = Held(holding.count + 1, sender.player, sort, text, step.clock, by_table=sender.table)
    held.passed, held.timed, held.late = not text, timed, approver.is_overtime(step.room)
    if move:
        held.kind, held.packed = kind_of(move), msgspec.Raw(msgspec.json.encode(move))
    if all((each.text, each.packed) != (text, held.packed) for each in holding.of(sender.player)):
        holding.count += 1
        holding.queue.append(held)


def drop_what_is_late(step: Step[Any]) -> None:
    """At once, or a plan could be passed into a later round."""
    for writer in dict.fromkeys(held.writer for held in step.room.holding.queue):
        own = step.room.holding.of(writer)
        is_gone = writer is not None and step.room.name_of(writer) is None
        for held in own if is_gone else rehearsal.rehearse(step.room, own, step.now)[1]:
            approver.give_back(step, held, "late")


def release(step: Step[Any], *, at_once: bool) -> None:
    """Make the moves that have passed. Each writer's are made in the order in which they were sent."""
    for held in step.room.holding.queue:
        held.passed |= not approver.needs_an_ok(step.room, held.writer)
    together = at_once or not _would_give_a_writer_away(step)
    while ready := [held for held in _ready(step.room) if together or not _is_writing(step.room, held)]:
        _make(step, ready[0])
        drop_what_is_late(step)


def _ready(room: Room[Any]) -> list[Held]:
    game, ready, behind = GAMES[room.game], [], set()
    for held in room.holding.queue:
        name = move.name if held.passed and (move := held.move) else ""
        must_pause = room.paused and name in game.moves and name not in game.while_paused
        if held.passed and not must_pause and (held.writer, held.timed) not in behind:
            ready.append(held)
        else:
            behind.add((held.writer, held.timed))
    return ready


def _is_writing(room: Room[Any], held: Held) -> bool:
    return (move := held.move) is not None and move.name in GAMES[room.game].writing


def _would_give_a_writer_away(step: Step[Any]) -> bool:
    """The approver would see whose tick appears on an OK. So those wait until they end the wait together."""
    room, game = step.room, GAMES[step.room.game]
    if not (room.options.approve and room.running and game.hides_writers(room)):
        return False

    def seen(room: Room[Any]) -> object:
        return game.waiting_on(room), [game.view_of(room, player, own=False) for player in room.seated]

    after = rehearsal.rehearse(room, _ready(room), step.now)[0].room
    return bool(waiting_on(after)) and seen(after) != seen(room)


def _make(step: Step[Any], held: Held) -> None:
    room, move, writer = step.room, held.move, step.room.find(held.writer)
    room.holding.queue.remove(held)
    if move is None:
        if held.kind:
            approver.give_back(step, held, "late")
        else:
            step.tell("passed_aside", writer or (), text=held.text)
        return
    try:
        made = making.made(room, held.sender, move, step.now, step.deck, was_held=True)
    except Refused:
        approver.give_back(step, held, "late")
        return
    if (
        writer
        and held.text
        and (held.sort in (NAME.sort, PRONUNCIATION.sort) or _leaves_more_to_do(held, room, made.room))
    ):
        step.tell("got_ok", writer, sort=held.sort)
    made.events = [replace(event, writer=held.writer or THE_TABLE) for event in made.events]
    step.take(made)


def _leaves_more_to_do(held: Held, before: Room[Any], room: Room[Any]) -> bool:
    """Only then is an OK worth a text."""
    is_last = held.timed and room.waits == before.waits and not room.holding.of(held.writer)
    is_waited_on = any(player.id == held.writer for player in waiting_on(room))
    return is_last and is_waited_on and not approver.is_overtime(room)
