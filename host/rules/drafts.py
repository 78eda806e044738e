"""What players have typed into a form and not sent. It is private, and UNDO leaves it alone."""

from typing import Any

from host.rules.moves import Move, Refused
from host.rules.room import Room
from host.rules.step import Step

KEPT_FORMS = 3  # For each player.


class Draft(Move, frozen=True, kw_only=True):
    """`text` names the form."""

    fields: dict[str, str]


def typed_in(room: Room[Any], player_id: int | None, form: str) -> dict[str, str]:
    """The fields that hold anything."""
    fields = room.drafts.get(player_id or 0, {}).get(form, {})
    return {name: " ".join(text.split()) for name, text in fields.items() if text.strip()}


def keep(step: Step[Any], form: str, fields: dict[str, str]) -> None:
    others = [entry for entry in step.room.drafts.get(step.actor.id, {}).items() if entry[0] != form]
    step.room.drafts[step.actor.id] = dict([*others, (form, fields)][-KEPT_FORMS:])
    typed = step.room.holding.typed.get(step.actor.id, {})
    if form in typed and not step.was_held:  # Otherwise they may have typed on since.
        del typed[form]


def draft(step: Step[Any], move: Move) -> None:
    assert isinstance(move, Draft)
    if step.sender.table and step.actor.medium.has_device:
        raise Refused("own_form_only")
    earlier = step.room.drafts.get(step.actor.id, {}).get(move.text, {}) if step.was_held else {}
    keep(step, move.text, earlier | move.fields)  # One that was held has only the fields that needed an OK.
