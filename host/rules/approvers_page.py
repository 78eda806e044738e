"""Which device is the approver's page, and what nobody who plays may undo while it is in charge."""

from typing import Any

from host.rules import snapshot
from host.rules.moves import Refused, Sender
from host.rules.options import Options
from host.rules.room import Room


def need_the_last_word(room: Room[Any], sender: Sender) -> None:
    """A leader can ask for a big screen of their own. So only the room's own counts, or the one that gave the link."""
    holding = room.holding
    if holding.page_until is not None and not (
        sender.table and sender.screen_of in (None, holding.page_from)
    ):
        raise Refused("approver_in_charge")


def keep_the_guards(before: Options, room: Room[Any], sender: Sender) -> None:
    """It looks at the outcome, since UNDO can switch an option off as well as SET can."""
    if (before.approve and not room.options.approve) or (before.family and not room.options.family):
        need_the_last_word(room, sender)


def with_a_new_link(room: Room[Any], sender: Sender) -> Room[Any]:
    """The page before it is shut out. Its time in charge runs on, so that the leader is not asked meanwhile."""
    if not sender.table:
        raise Refused("screen_only")
    if not room.options.approve:
        raise Refused("approve_is_off")
    need_the_last_word(room, sender)
    room = snapshot.copy(room)
    room.holding.page_key += 1
    room.holding.page_from, room.holding.page_opened = sender.screen_of, False
    return room


def with_the_link_opened(room: Room[Any]) -> Room[Any]:
    room = snapshot.copy(room)
    room.holding.page_opened = True
    return room
