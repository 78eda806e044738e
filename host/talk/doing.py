"""Doing what was understood: an answer for the sender, or a move for the rules."""

import dataclasses
from typing import Any

import msgspec

from host.rules import approver, engine, rehearsal
from host.rules.controls import SetOption
from host.rules.moves import Event, Move, Refused, Sender
from host.rules.room import OVER, Player, Room
from host.rules.step import Step
from host.talk import answers, lobby
from host.talk.decency import screening
from host.talk.hearing import corrections
from host.talk.hearing.corrections import Correction
from host.talk.script import SCRIPTS
from host.talk.turn import Surroundings, Turn


def make(turn: Turn, move: Move, around: Surroundings) -> str:
    """Returns what was understood."""
    room, script = turn.room, SCRIPTS[turn.room.game]
    match move.name:
        case "rules":
            turn.answers = script.rules(room)
        case "score":
            turn.answers = [script.score(room, _confidant(turn))]
        case "status" | "repeat":
            turn.repeats = move.name == "repeat" and (turn.actor is None or turn.actor.medium.sees_lines)
            turn.answers = answers.status(room)
            turn.answers += [approver.question(room)] if approver.is_asked(room, turn.sender) else []
        case "question":
            turn.answers = answers.to(
                move.text, rehearsal.as_seen_by(room, turn.sender.player), _confidant(turn), around.now
            )
        case "stop_texts":  # The transport sees to it.
            if gets_no_texts(turn):
                return make(turn, Move("question", text="stop_texts"), around)
        case "for_other":
            asker = None if turn.sender.table else turn.actor
            return make(turn, corrections.for_another(room, asker, move.players), around)
        case "web" | "screen":
            turn.answers = [_link(turn, move.name, around)]
        case "recap":
            turn.answers = [_recap(turn, around)]
        case _:
            _play(turn, _with_known_deck(move, around), around)
    return move.name


def gets_no_texts(turn: Turn) -> bool:
    return turn.sender.table or bool(turn.actor and turn.actor.medium.sees_lines)


def refusal_of(turn: Turn, move: Move, around: Surroundings) -> Refused | None:
    """What would keep the move from being made. Trying it leaves no trace."""
    try:
        make(
            dataclasses.replace(turn, events=[]),
            move,
            dataclasses.replace(around, link_for=lambda player: "", recap_links=dict),
        )
    except Refused as refusal:
        return refusal
    return None


def _play(turn: Turn, move: Move, around: Surroundings) -> None:
    room, steps = turn.room, []
    moves, actor = [move], turn.actor_id
    if isinstance(move, Correction) and (undo := corrections.last_move_for(room, actor)):
        moves, actor = [Move("undo"), move.instead], undo.by
    for each in moves:
        sender = dataclasses.replace(turn.sender, player=actor)
        steps.append(apply(room, sender, each, around))
        room = steps[-1].room
    for step in steps:  # Only now, since a correction that is refused takes nothing back.
        turn.take(step)
    turn.events += lobby.remarks(turn.before, turn.room)


def apply(room: Room[Any], sender: Sender, move: Move, around: Surroundings) -> Step[Any]:
    unfit = screening.unfit_in(room, sender, move, around.sense)
    return engine.apply(room, sender, move, around.now, around.deck_of(room, move), unfit)


def _confidant(turn: Turn) -> Player | None:
    """Whose secrets the sender may hear. The table hears only those of a player with no device."""
    actor = turn.actor
    return None if actor and turn.sender.table and actor.medium.has_device else actor


def _link(turn: Turn, word: str, around: Surroundings) -> Event:
    room, sender, actor, confidant = turn.room, turn.sender, turn.actor, _confidant(turn)
    if actor and actor.medium.by_ear and not sender.table:
        raise Refused("link_by_text", word=word)
    if word == "screen":
        if not sender.table and sender.player != room.leader:
            raise Refused("leader_only", leader=room.name_of(room.leader))
        return Event("screen_link", {"link": around.link_for(None)})
    if confidant is None or not confidant.seated:
        raise Refused("who" if actor is None else "has_left" if confidant else "own_link_only")
    return Event("seat_link", {"link": around.link_for(confidant)})


def _recap(turn: Turn, around: Surroundings) -> Event:
    actor = None if turn.sender.table else turn.actor
    if turn.room.phase != OVER:
        raise Refused("no_recap_yet")
    if actor and actor.status == "kicked":
        raise Refused("was_kicked")
    if actor and actor.medium.by_ear:
        raise Refused("link_by_text", word="recap")
    return Event("recap_link", around.recap_links())


def _with_known_deck(move: Move, around: Surroundings) -> Move:
    if not (isinstance(move, SetOption) and move.option == "deck"):
        return move
    deck = around.deck_named(str(move.value))
    if deck is None:
        raise Refused("unknown_deck")
    return msgspec.structs.replace(move, value=deck.name)
