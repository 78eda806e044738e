"""The gate before the rules, in a room with `approve` or `family`. A move is made, held for an OK, or given back.

A held move has not happened, so no game, view, recap or UNDO can know its words.
"""

from collections.abc import Collection
from contextlib import suppress
from typing import Any

import msgspec

from host.rules import approver, approvers_page, held_drafts, making, queueing, rehearsal, seats, undoing
from host.rules.drafts import Draft
from host.rules.game import GAMES, waiting_on
from host.rules.moves import Move, Refused, Sender
from host.rules.room import THE_TABLE, Room
from host.rules.step import Step
from host.rules.words import NAME, PRONUNCIATION, ROOM_WORDS, THEME, Words

MOST_HELD = 8  # For one writer.
TAIL_WORDS = 8


def is_on(room: Room[Any]) -> bool:
    return room.options.approve or room.options.family or bool(room.holding.queue or room.holding.typed)


def words_of(room: Room[Any], move: Move) -> Words | None:
    if move.name == "theme":
        return THEME
    return ROOM_WORDS.get(move.name) or GAMES[room.game].words.get(move.name)


def texts_of(room: Room[Any], move: Move) -> list[str]:
    """All in it that others may come to hear or see."""
    if isinstance(move, Draft):
        return list(held_drafts.words_of(room, move.text).in_form(move.fields).values())
    words, game = words_of(room, move), GAMES[room.game]
    if words is None:
        return []
    rest = game.words.get(words.rest)
    return words.in_move(move) + (rest.in_move(move) if rest else [])


def take(step: Step[Any], move: Move, unfit: Collection[str]) -> None:
    """Or raise Refused."""
    _forget_other_games(step.room)
    options, sender = step.room.options, step.sender
    if move.name in approver.MOVES:
        approver.MOVES[move.name](step, move)
    elif step.sender.approver:
        raise Refused("only_approves")
    elif isinstance(move, Draft):
        held_drafts.take(step, move, unfit)
        return
    elif move.name == "undo":
        _undo(step, move)
    elif move.name == "skip":
        _skip(step, move)
    elif move.name == "pronounce":
        _take_pronunciation(step, move, unfit)
    elif move.name in ROOM_WORDS:
        _take_names(step, move, unfit)
    else:
        _take_words(step, move, unfit)
    approvers_page.keep_the_guards(options, step.room, sender)
    catch_up(step)


def catch_up(step: Step[Any]) -> None:
    """After anything that may have changed who approves, what still can be made, or what the timer waits for."""
    _forget_other_games(step.room)
    held_drafts.count_as_they_stand(step.room)
    queueing.drop_what_is_late(step)
    queueing.release(step, at_once=_is_time_for_the_default(step.room))
    if _is_time_for_the_default(step.room):
        step.room.holding.overtime = None
        step.take(making.timed_out(step.room, step.now, step.deck))
        catch_up(step)
        return
    if step.room.running and not waiting_on(step.room):  # It may have waited on an absent writer.
        making.settle(step)
        undoing.seal(step)
    approver.ask(step)


def call_time(step: Step[Any]) -> None:
    """The timer has run out. Its default waits for whatever was sent or typed in time."""
    room = step.room
    if approver.is_overtime(room) or room.timer is None:
        return
    _forget_other_games(room)
    held_drafts.hand_in(step, room.holding.typed, lambda room: making.timed_out(room, step.now, step.deck))
    room.holding.overtime = room.timer.ends_at
    for held in room.holding.queue:
        held.late = False
    if approver.holds_the_timer(room):
        step.tell("overtime")


def _is_time_for_the_default(room: Room[Any]) -> bool:
    return approver.is_overtime(room) and not room.paused and not approver.holds_the_timer(room)


def _forget_other_games(room: Room[Any]) -> None:
    holding = room.holding
    if holding.game != room.games:
        holding.typed, holding.returned, holding.tails, holding.game = {}, {}, {}, room.games
        holding.queue = [held for held in holding.queue if not held.timed]


def _made(step: Step[Any], move: Move) -> Step[Any]:
    return making.made(step.room, step.sender, move, step.now, step.deck)


def _undo(step: Step[Any], move: Move) -> None:
    room, who = step.room, step.sender.player
    if held := undoing.withdrawn_by(room, who):
        room.holding.queue.remove(held)
        step.tell("withdrawn", sort=held.sort)
        return
    undo = undoing.open_to(room, step.sender)
    step.take(_made(step, move))
    holding, words = step.room.holding, GAMES[room.game].words.get(undo.move)
    if words and words.aside:
        holding.queue = [h for h in holding.queue if h.kind or not h.is_latest or h.writer != undo.by]
    holding.asked = None  # UNDO withdraws the texts that have not left.


def _skip(step: Step[Any], move: Move) -> None:
    """The first SKIP calls time. A second goes on without what still waits."""
    room, waits = step.room, step.room.waits
    _made(step, move)  # For its refusals.
    if room.timer and not approver.is_overtime(room):
        room.timer.ends_at, room.timer.nudged = step.clock, True
        call_time(step)
        if approver.holds_the_timer(room):
            return
    room.holding.overtime = None
    queueing.release(step, at_once=True)
    if step.room.waits == waits:
        step.take(_made(step, move))


def _take_names(step: Step[Any], move: Move, unfit: Collection[str]) -> None:
    names, made = ROOM_WORDS[move.name].in_move(move), _made(step, move)
    if any(name in unfit for name in names):
        raise Refused("name_rude")
    writer = made.room.joins if move.name == "join" else step.sender.player
    if not (names and approver.needs_an_ok(made.room, writer)):
        step.take(made)
    elif move.name == "name":
        holding = step.room.holding  # Only their latest name is worth an answer.
        holding.queue = [held for held in holding.queue if (held.writer, held.sort) != (writer, NAME.sort)]
        _hold(step, NAME, move, timed=False)
    else:
        _seat_under_stand_ins(step, move, names)


def _take_pronunciation(step: Step[Any], move: Move, unfit: Collection[str]) -> None:
    """It takes the place of any that still waits for the same name."""
    if move.text in unfit:
        raise Refused("not_for_family", sort=PRONUNCIATION.sort)
    holding, writer = step.room.holding, step.sender.player
    for held in holding.of(writer):
        if held.sort == PRONUNCIATION.sort and held.move and held.move.players == move.players:
            holding.queue.remove(held)
    made = _made(step, move)
    if move.text and approver.needs_an_ok(step.room, writer):
        _hold(step, PRONUNCIATION, move, timed=False)
    else:
        step.take(made)


def _seat_under_stand_ins(step: Step[Any], move: Move, names: list[str]) -> None:
    stand_ins, first = seats.free_stand_ins(step.room)[: len(names)], step.room.joins + 1
    seating = {"text": stand_ins[0]} if move.name == "join" else {"words": tuple(stand_ins)}
    step.take(_made(step, msgspec.structs.replace(move, **seating)))
    for who, name in enumerate(names, first):
        queueing.add(step, Sender(who), NAME.sort, name, Move("name", text=name))
    step.tell("name_held", [step.room.player(who) for who in range(first, first + len(names))])


def _take_words(step: Step[Any], move: Move, unfit: Collection[str]) -> None:
    room, who = step.room, step.sender.player
    words, writes = words_of(room, move), move.name in GAMES[room.game].writing
    texts = words.in_move(move) if words else []
    if writes and not texts:  # DONE hands in their form.
        held_drafts.hand_in(
            step, [who], lambda room: making.made(room, step.sender, move, step.now, step.deck)
        )
    if words and (texts or words.rest) and any(text in unfit for text in texts_of(room, move)):
        _bar(step, words, move, unfit)
        return
    if words and texts and approver.needs_an_ok(room, who):
        _hold_apart(step, words, move)
    elif writes and (own := [held for held in room.holding.of(who) if held.timed]):
        _check(step, move)
        queueing.add(step, step.sender, own[-1].sort, "", move, timed=True)
        step.tell("held_behind")
    else:
        step.take(_made(step, move))
    if who and texts:
        _note_sent(step.room, who, " ".join(texts) if writes else "")


def _note_sent(room: Room[Any], who: int, writing: str) -> None:
    room.holding.returned.pop(who, None)
    if writing and room.options.family:
        room.holding.tails[who] = (
            room.waits,
            " ".join(f"{tail_of(room, who)} {writing}".split()[-TAIL_WORDS:]),
        )


def tail_of(room: Room[Any], who: int | None) -> str:
    """How their writing so far ends, since a sentence may come in several messages."""
    wait, tail = room.holding.tails.get(who or 0, (0, ""))
    return tail if wait == room.waits else ""


def _check(step: Step[Any], move: Move) -> None:
    """Raise now what it would be refused for, after its writer's others."""
    own = [held for held in step.room.holding.of(step.sender.player) if held.timed]
    if own and step.sender.table and step.actor.medium.has_device:  # A refusal could quote what waits.
        raise Refused("own_form_only")
    trial = rehearsal.rehearse(step.room, own, step.now)[0]
    if trial.room.waits != step.room.waits:
        raise Refused("still_held", sort=own[-1].sort)
    trial.sender, trial.deck = step.sender, step.deck
    making.dispatch(trial, move)


def _rest_of(words: Words, move: Move) -> Move | None:
    """What counts without the words."""
    if words.aside:
        return msgspec.structs.replace(move, text="")
    return (
        Move(words.rest, numbers=move.numbers, words=move.words)
        if words.rest and (move.numbers or move.words)
        else None
    )


def _bar(step: Step[Any], words: Words, move: Move, unfit: Collection[str]) -> None:
    _check(step, move)
    rest, fit = _rest_of(words, move), tuple(each for each in move.words if each not in unfit)
    if "words" in words.at and fit:
        rest = msgspec.structs.replace(move, words=fit)
    if rest:
        with suppress(Refused):
            _take_words(step, rest, unfit)
            step.tell("not_for_family_aside" if words.aside else "not_for_family", sort=words.sort)
            return
    raise Refused("not_for_family", sort=words.sort)


def _hold_apart(step: Step[Any], words: Words, move: Move) -> None:
    """A score, or a claim in a race, counts at once."""
    room, game, rest = step.room, GAMES[step.room.game], _rest_of(words, move)
    if rest and words.aside:
        step.take(_made(step, rest))
        _hold(step, words, move, timed=False)
        return
    _check(step, move)
    is_waited_on = any(player.id == step.sender.player for player in waiting_on(room))
    if rest:
        with suppress(Refused):
            _take_words(step, rest, ())
        move = msgspec.structs.replace(move, numbers=(), words=())
    _hold(
        step, words, move, timed=move.name in game.writing or (is_waited_on and move.name not in game.asides)
    )


def _hold(step: Step[Any], words: Words, move: Move, *, timed: bool) -> None:
    if not words.aside and len(step.room.holding.of(step.sender.player)) >= MOST_HELD:
        raise Refused("too_much_held", limit=MOST_HELD)
    text = (", " if "words" in words.at else "\n").join(words.in_move(move))
    queueing.add(step, step.sender, words.sort, text, None if words.aside else move, timed=timed)
    step.room.holding.returned.pop(step.sender.player or THE_TABLE, None)
    step.tell("held", sort=words.sort)
