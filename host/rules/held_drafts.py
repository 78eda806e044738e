"""Drafts count when time is up, so only as much of one is kept for the game as may count."""

from collections.abc import Callable, Collection
from contextlib import suppress
from typing import Any

from host.rules import approver, making, queueing, snapshot
from host.rules.drafts import KEPT_FORMS, Draft
from host.rules.game import GAMES
from host.rules.held import Returned, Typed
from host.rules.moves import Refused, Sender
from host.rules.room import Room
from host.rules.step import Step
from host.rules.words import UNDECLARED_FORM, Words

Ending = Callable[[Room[Any]], Step[Any]]


def words_of(room: Room[Any], form: str) -> Words:
    return GAMES[room.game].forms.get(form.partition(" ")[0], UNDECLARED_FORM)


def take(step: Step[Any], draft: Draft, unfit: Collection[str]) -> None:
    room, form, who = step.room, draft.text, step.actor.id
    texts = words_of(room, form).in_form(draft.fields)
    typed = Typed(draft.fields, [name for name, text in texts.items() if text in unfit])
    counted = typed.fit
    if approver.needs_an_ok(room, who):  # What has passed stands until something else does.
        passed = room.drafts.get(who, {}).get(form, {})
        counted = {name: text for name, text in counted.items() if name not in texts}
        counted |= {name: passed[name] for name in texts if name in passed}
    step.take(making.made(room, step.sender, Draft("draft", text=form, fields=counted), step.now, step.deck))
    if counted != draft.fields:
        forms = step.room.holding.typed.get(who, {}) | {form: typed}
        step.room.holding.typed[who] = dict(list(forms.items())[-KEPT_FORMS:])


def count_as_they_stand(room: Room[Any]) -> None:
    """Those of writers who need no OK any more."""
    for who, forms in room.holding.typed.items():
        if forms and not approver.needs_an_ok(room, who):
            room.drafts.setdefault(who, {}).update({form: typed.fit for form, typed in forms.items()})
            room.holding.typed[who] = {form: typed for form, typed in forms.items() if typed.unfit}


def hand_in(step: Step[Any], writers: Collection[int | None], ending: Ending) -> None:
    """Queue, or give back, those drafts that this ending would have counted."""
    for who, forms in step.room.holding.typed.items():
        for form, typed in forms.items() if who in writers and step.room.name_of(who) else ():
            if _would_count(step.room, who, form, ending):
                _hand_in(step, who, form, typed)


def _would_count(room: Room[Any], who: int, form: str, ending: Ending) -> bool:
    trial = snapshot.copy(room)
    trial.drafts.setdefault(who, {})[form] = room.holding.typed[who][form].fields
    with suppress(Refused):
        with_it, without = ending(trial), ending(room)
        return (with_it.room.state, with_it.events) != (without.room.state, without.events)
    return False


def _hand_in(step: Step[Any], who: int, form: str, typed: Typed) -> None:
    room, words = step.room, words_of(step.room, form)
    texts, passed = words.in_form(typed.fields), words.in_form(room.drafts.get(who, {}).get(form, {}))
    sent = [each.text for each in (*room.holding.of(who), room.holding.returned.get(who)) if each]
    known = {line for text in sent for line in (text, *text.split("\n"))}
    fresh = {name: text for name, text in texts.items() if text != passed.get(name) and text not in known}
    if barred := [text for name, text in fresh.items() if name in typed.unfit]:
        approver.tell_returned(step, room.player(who), Returned(words.sort, "\n".join(barred), "family"))
    if new := [name for name in fresh if name not in typed.unfit]:
        fields = {name: typed.fields[name] for name in new}
        draft = None if words.aside else Draft("draft", text=form, fields=fields)
        text = "\n".join(texts[name] for name in new)
        queueing.add(step, Sender(who), words.sort, text, draft, timed=not words.aside)
