"""Parties of 2 to 16 that join, leave, talk nonsense and let timers run out."""

import json
import random
from contextlib import suppress

import pytest

from host.rules import engine, snapshot
from host.rules.game import GAMES
from host.rules.moves import Refused
from tests.support import random_party
from tests.support.table import Table

NAMES = "Ana Bo Cy Di Eve Flo Gus Hal Ivy Jo Kit Lu Mo Ned Oz Pia Quin Rex Sue Tom".split()


def take_a_step(table, chance):
    view, seated = table.view(), [player.name for player in table.room.players]
    [kind] = chance.choices(("sensible", "anything", "time", "join"), (60, 28, 9, 3))
    if (due := [errand for errand in table.errands if errand.due]) and chance.random() < 0.6:
        reasons = tuple(chance.choice(("works", "vague")) for _ in due[0].facts[2:])
        table.deliver(reasons if chance.random() < 0.9 else None)
    elif kind == "time":
        table.wait(chance.choice((5, 30, 130, 700)))
    elif kind == "join":
        with suppress(Refused):
            unused = [name for name in NAMES if name not in seated] or NAMES
            table.join(unused[0], chance.choice(("web", "text", "call", "table")))
    elif kind == "anything":
        table.says(chance.choice([*seated, None]), random_party.anything(chance, view))
    elif view["paused"]:
        table.says(chance.choice(seated), chance.choice(("back", "resume")))
    elif table.room.holding.unanswered and chance.random() < 0.6:
        table.says(view["leader"], chance.choice(("ok", "ok", "ok", "no")))
    elif view["waiting_on"]:
        name = chance.choice(view["waiting_on"])
        secret = f" Psst {chance.getrandbits(40)}." if view["phase"] == "pitch" else ""
        table.says(name, random_party.sensible(chance, table.view(name), name) + secret)
    elif hopeful := [p for p in view["players"] if p.get("may_appeal") and chance.random() < 0.3]:
        table.says(hopeful[0]["name"], f"appeal {hopeful[0]['may_appeal'][0]}")
    elif view["phase"] == "score":
        table.time_out()
    else:
        table.says(None, "go")


def check_never_stuck(table):
    room, view = table.room, table.view()
    if room.running:
        assert room.short == (len(room.present) < view["needs"])
        assert room.paused or (engine.due_at(room) is not None and engine.due_at(room) > table.now - 0.001)
        assert room.paused or view["waiting_on"] or room.state.auto or room.state.overdue
    assert not room.present or room.player(room.leader).present


def check_chips(table):
    state, view = table.room.state, table.view()
    if view["game"] != "3things" or not table.room.running:
        return
    assert len({side for chip in state.chips for side in chip}) == 110
    if state.secret or view["options"]["twists"]:  # Those hand out chips in ways of their own.
        return
    held = [thing for things in table.column("things").values() for thing in things]
    assert len(held) == len(set(held)) and max(map(len, table.column("things").values()), default=0) <= 3
    if view["pool"]:
        assert sorted(held + [chip["thing"] for chip in view["pool"]]) == sorted(up for up, _ in state.chips)


def check_secrets(table, viewer):
    view, state = table.view(viewer), table.room.state
    everything = json.dumps([view, table.said, table.texts.get(viewer)])
    assert table.room.seed not in everything
    if view["game"] == "3things" and table.room.running:
        assert all(p["rations"] is None for p in view["players"] if p["name"] != viewer)
        read_out = {pitch.player for pitch in (*state.pitches, *state.heat) if pitch.round == state.round}
        for who, hand in state.hands.items():
            if "Psst" in hand.plan and who not in read_out and table.room.player(who).name != viewer:
                assert hand.plan.rpartition("Psst")[2].partition("\n")[0] not in everything


@pytest.mark.parametrize("seed", range(30))
@pytest.mark.parametrize("game", ["3man", "3things"])
def test_no_room_sticks_loses_a_chip_leaks_or_loads_back_different(game, seed):
    chance = random.Random(seed)
    options = {
        "laps": 1,
        "rounds": 2,
        "dice": chance.choice(("host", "real")),
        "judge": "players" if seed % 3 else "auto",
    }
    if seed >= 15:  # Any mix of the other ways to play.
        options |= {"family": seed % 4 == 1, "approve": seed % 4 < 2, "minutes": chance.choice((0, 5))}
        options |= (
            {"twists": True, "judge": chance.choice(("room", options["judge"]))} if game == "3things" else {}
        )
    table = Table(game, (), seed=f"secret seed {seed}", helpers=("judge",) * (seed % 3 < 2), **options)
    table.speaker = seed % 2 == 0
    for name in NAMES[: 2 + seed % 15]:
        table.join(name, chance.choice(("web", "text", "call", "table")))
    for _ in range(400):
        take_a_step(table, chance)
        check_never_stuck(table)
        check_chips(table)
        check_secrets(table, chance.choice([None, *(player.name for player in table.room.seated)]))
        assert snapshot.load(snapshot.dump(table.room)) == table.room


@pytest.mark.parametrize("game", GAMES)
def test_a_room_that_falls_silent_ends_up_paused_or_over(game):
    table = Table(game).play("Ana: go")
    table.wait(3600)
    assert engine.due_at(table.room) is None
