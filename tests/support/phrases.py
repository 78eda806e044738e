"""The situations of the model-labelled phrase sets, and what a message does in each."""

import dataclasses
import json
from functools import cache
from pathlib import Path

from host.rules.moves import Refused, Sender
from host.talk.conversation import act, answer
from scenarios.deck import pack
from tests.support.table import Table, three_man, three_things

DATA = Path(__file__).parents[1] / "data"
PLAYERS = ("Ana", "Bo", "Cy", "Dmitri", "Zoë")
CHIPS = (
    "dog, fez, kazoo, rubber duck, accordion, leaf blower, baguette, umbrella, duct tape, pogo stick, "
    "disco ball, goat, megaphone, toilet plunger, canoe, fake mustache, skateboard, frying pan, bagpipes, "
    "traffic cone, dental floss, watermelon, shopping cart, bubble wrap, maple syrup"
)
# Asking changes nothing, so where a message means no move, an answer is not a wrong one.
QUESTIONS = ("rules", "score", "status", "repeat", "question")


def rows(name):
    return [json.loads(line) for line in (DATA / name).read_text(encoding="utf-8").splitlines()]


def _grabbing():
    table = three_things(PLAYERS)
    table.room.state.chips = [(thing, "") for thing in CHIPS.split(", ")]
    return table


def _pitching():
    return _grabbing().play("Bo: 1 2 4", "Cy: any", "Dmitri: any", "Zoë: any")


def _voting():
    table = three_things(PLAYERS)
    state = table.room.state
    state.judge, state.hands, table.room.phase = None, {}, "vote"
    state.survivors = [table.player("Cy").id, table.player("Zoë").id]
    return table


def _crowning():
    return Table("3man", PLAYERS, dice="real").play(
        "Ana: go Bo", "Ana: skip", "Ana: skip", "Ana: skip", "Ana: skip", "Bo: 2 3"
    )


_SITUATIONS = {
    "real_roll": lambda: three_man(PLAYERS),
    "host_roll": lambda: three_man(PLAYERS, dice="host"),
    "command": lambda: three_man(PLAYERS).play("Bo: 5 2"),
    "give": lambda: three_man(PLAYERS).play("Bo: 2 2"),
    "one_die": lambda: three_man(PLAYERS).play(
        "Bo: 2 2", "Bo: Cy", "Cy: 4 5", "Bo: 2 4", "Cy: 2 2", "Cy: Bo and Ana"
    ),
    "hard_way": lambda: Table("3man", PLAYERS, dice="real").play("Ana: go Bo", "Cy: 1 2"),
    "challenge": lambda: three_man(PLAYERS).play("Bo: 2 4", "Cy: 2 2", "Cy: Bo"),
    "race": lambda: three_man(PLAYERS).play("Bo: 1 4"),
    "crown": _crowning,
    "lobby": lambda: Table("3man", PLAYERS),
    "over": lambda: three_man(PLAYERS).play("Ana: finish"),
    "first_judge": lambda: Table("3things", PLAYERS).play("Ana: go"),
    "scenario": lambda: _with_a_blank_card(),
    "grab": _grabbing,
    "pitch": _pitching,
    "score": lambda: _pitching().play("Bo: aloud", "Ana: skip"),
    "tiebreak": lambda: _in_a_tiebreak(),
    "vote": _voting,
    "paused": lambda: three_man(PLAYERS).play("Cy: pause"),
    "listening": lambda: _pitching().play("Bo: aloud", "Ana: skip"),
    "made_up": lambda: three_things(PLAYERS, things="free"),
}


def _with_a_blank_card():
    table = Table("3things", PLAYERS, deck=pack("classic")).play("Ana: go Bo")
    table.room.phase, table.room.state.scenario = "scenario", ""
    return table


def _in_a_tiebreak():
    table = _pitching()
    state, bo = table.room.state, table.player("Bo").id
    state.judge, state.hands, table.room.phase = None, {bo: state.hands[bo]}, "tiebreak"
    state.survivors, state.pitcher = [bo, table.player("Cy").id], bo
    return table


@cache
def situation(at):
    return _SITUATIONS[at]()


def sender(at):
    return (
        "Ana"
        if at in ("score", "command", "lobby", "over", "paused")
        else "Cy"
        if at == "listening"
        else "Bo"
    )


def meaning(at, text):
    """What the message did, in the terms of the sets. None where it changed nothing."""
    return _meaning(at, situation(at).consider(sender(at), text))


def meaning_after_ok(at, text):
    """What it did, or would do after an OK, and whether the host asked for that."""
    table, name = situation(at), sender(at)
    turn = table.consider(name, text)
    if turn.question is None:
        return _meaning(at, turn), False
    around = dataclasses.replace(table.around, questions={table.player(name).id: turn.question})
    return _meaning(at, answer(table.room, Sender(table.player(name).id), "web", "ok", around)), True


def meaning_of_move(at, move):
    table = situation(at)
    if move.name in (*QUESTIONS, "web"):
        return move.name
    try:
        return _meaning(at, act(table.room, table.player(sender(at)).id, move, table.around))
    except Refused:
        return None


def _meaning(at, turn):
    table = situation(at)
    facts = {event.kind: event.facts for event in reversed(turn.events)}
    match turn.understood:
        case "dice":
            dice = sorted((facts.get("rolled") or facts.get("threw") or {"dice": []})["dice"])
            return dice[0] if len(dice) == 1 else dice
        case "give":
            return sorted((facts.get("given") or facts["given_split"])["who"], key=PLAYERS.index)
        case "loser":
            return facts["lost_race"]["who"][0]
        case "crown":
            return facts["crowned_named"]["who"]
        case "grab" if at != "made_up":
            return sorted(thing.chip for thing in turn.room.state.hands[table.player("Bo").id].things)
        case "count":
            return facts["awarded"]["count"]
        case "vote":
            return facts["voted"]["name"]
    return turn.understood


def judged(row):
    """One of right, asked (and right after an OK), missed, and wrong (a move that was not meant)."""
    found, asked = meaning_after_ok(row["at"], row["text"])
    if asked:
        return "asked" if found == row["means"] else "missed" if row["means"] is not None else "right"
    if found == row["means"] or (row["means"] is None and found in QUESTIONS):
        return "right"
    return "missed" if found is None or found in QUESTIONS else "wrong"
