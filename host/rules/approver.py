"""Who says OK and NO for `approve`, what those do, and what happens when neither comes."""

from typing import Any

from host.rules.game import Handler
from host.rules.held import Held, Returned, Why
from host.rules.moves import Event, Move, Refused, Sender
from host.rules.room import Player, Room
from host.rules.seats import OTHER_STAND_INS
from host.rules.step import Step
from host.rules.words import NAME

PAGE_SILENCE_SECONDS = 45
SWAP_SECONDS = 10
REPRIEVE_SECONDS = 30


def leader_in_charge(room: Room[Any]) -> Player | None:
    """One with no device could be shown nothing, since the big screen is public."""
    leader = room.find(room.leader) if room.options.approve and room.holding.page_until is None else None
    return leader if leader and leader.medium.has_device else None


def is_in_charge(room: Room[Any], sender: Sender) -> bool:
    if sender.approver or sender.table:
        return sender.approver
    leader = leader_in_charge(room)
    return leader is not None and leader.id == sender.player


def is_asked(room: Room[Any], sender: Sender) -> bool:
    return bool(room.holding.unanswered) and is_in_charge(room, sender)


def needs_an_ok(room: Room[Any], writer: int | None) -> bool:
    """What the table says for itself is the leader's."""
    own = room.holding.page_until is None and writer in (None, room.leader)
    return room.options.approve and not own


def is_overtime(room: Room[Any]) -> bool:
    return room.timer is not None and room.timer.ends_at == room.holding.overtime


def holds_the_timer(room: Room[Any]) -> bool:
    """It has run out, and what was sent in time has no answer yet."""
    return is_overtime(room) and any(held.timed and not held.late for held in room.holding.unanswered)


def attend(step: Step[Any], move: Move) -> None:
    if not step.sender.approver:
        raise Refused("not_approver")
    if step.room.holding.page_until is None and step.room.options.approve:
        step.tell("approver_here")
    step.room.holding.page_until = step.now + PAGE_SILENCE_SECONDS


def _answered(step: Step[Any], move: Move) -> Held:
    """A button names it. Words mean the oldest."""
    holding = step.room.holding
    if not is_in_charge(step.room, step.sender):
        raise Refused("not_approver")
    if step.sender.approver:
        attend(step, move)
    held = next((each for each in holding.unanswered if move.numbers in ((), (each.id,))), None)
    if held is None:
        raise Refused("nothing_to_approve")
    if not move.numbers and holding.swapped_at is not None and step.now < holding.swapped_at + SWAP_SECONDS:
        raise Refused("approval_swapped")
    holding.answered_at, holding.asked, holding.swapped_at = step.clock, None, None
    return held


def ok(step: Step[Any], move: Move) -> None:
    _answered(step, move).passed = True
    step.tell("said_ok")


def no(step: Step[Any], move: Move) -> None:
    held, room = _answered(step, move), step.room
    step.tell("said_no")
    give_back(step, held, "no")
    if held.timed and room.timer and room.holding.reprieved != room.waits:
        seconds = min(room.timer.seconds, REPRIEVE_SECONDS * room.player(held.writer).medium.patience)
        if room.timer.ends_at < step.clock + seconds:  # Once in a wait, there is time to send another.
            room.timer.ends_at, room.holding.reprieved = step.clock + seconds, room.waits


def give_back(step: Step[Any], held: Held, why: Why) -> None:
    """What only waited behind it goes too, or a DONE would end a turn that has no plan."""
    holding, writer = step.room.holding, step.room.find(held.writer)
    holding.queue = [
        each
        for each in holding.queue
        if each.id != held.id and (each.text or each.writer != held.writer or each.id < held.id)
    ]
    if writer and held.sort == NAME.sort and writer.name in OTHER_STAND_INS:
        writer.unnamed = True
    if writer and writer.seated and held.text:
        tell_returned(step, writer, Returned(held.sort, held.text, why))


def tell_returned(step: Step[Any], writer: Player, returned: Returned) -> None:
    step.room.holding.returned[writer.id] = returned
    if not writer.medium.has_device:
        step.tell("returned_aloud", writer, sort=returned.sort)
    elif returned.sort == NAME.sort:
        step.tell("returned_name", writer)
    else:
        step.tell(f"returned_{returned.why}", writer, sort=returned.sort)


def _lapses_at(room: Room[Any], held: Held) -> float:
    """An approver who is working through a long queue is not silent."""
    return max(held.sent_at, room.holding.answered_at) + room.options.pitch_seconds + room.stopped_for


def due_at(room: Room[Any]) -> float | None:
    dues = [_lapses_at(room, held) for held in room.holding.unanswered[:1] if not room.paused]
    return min([*dues, *filter(None, [room.holding.page_until])], default=None)


def let_lapse(step: Step[Any]) -> None:
    room, holding = step.room, step.room.holding
    if holding.page_until is not None and step.now >= holding.page_until:
        holding.page_until = None
        if room.options.approve:
            step.tell("approver_gone")
    for held in holding.unanswered if not room.paused else ():
        if step.now >= _lapses_at(room, held):
            give_back(step, held, "lapsed")


def ask(step: Step[Any]) -> None:
    """Put the oldest to the leader, once. A page shows them all."""
    holding, leader = step.room.holding, leader_in_charge(step.room)
    waiting, before = holding.unanswered, holding.asked
    if before and all(held.id != before[0] for held in waiting):
        holding.swapped_at = step.now if before[1] else None
    has_page = holding.page_until is not None
    holding.asked = (waiting[0].id, leader.id if leader else 0) if waiting and not has_page else None
    if holding.asked in (None, before):
        return
    if leader:
        step.events.append(question(step.room))
    elif not before or before[1]:
        step.tell("no_approver")


def question(room: Room[Any]) -> Event:
    held, *others = room.holding.unanswered
    facts = {"sort": held.sort.capitalize(), "text": held.text, "more": len(others)}
    return Event("to_approve_more" if others else "to_approve", facts, (room.leader or 0,))


MOVES: dict[str, Handler[Any]] = {"ok": ok, "no": no, "attend": attend}
