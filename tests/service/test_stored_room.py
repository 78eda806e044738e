"""A stored room is upgraded with its undo copy, and nothing in it is dropped in silence."""

import json

import msgspec
import pytest

from host.rules import engine
from host.rules.game import GAMES
from host.rules.moves import Move, Sender
from host.rules.room import Room
from host.service import stored_room, upgrades
from host.service.timers import RETRY_SECONDS
from host.service.upgrades import FORMAT, Upgrade
from host.service.visit import IDLE_SECONDS
from host.store import rooms
from host.store.errors import RoomDamaged
from host.talk.telling.memory import Memory
from tests.support.table import three_things


def rewrite(party, change=lambda room: None, **columns):
    """As another version would have stored it."""

    def work(tx):
        row = rooms.load(tx, rooms.id_of(tx, party.code), lock=True)
        room = json.loads(row.room)
        change(room)
        row.room = json.dumps(room).encode()
        for name, value in columns.items():
            setattr(row, name, value)
        rooms.save(tx, row)
        return row

    return party.store.write(work)


@pytest.fixture
def table(party):
    table = party.open("3man", dice="real")
    table.moves("add Ana Bo", "rule 9 everyone 2", "go Ana", "Bo: 4 5")
    return table


def rename(old, new):
    def change(room):
        room[new] = room.pop(old)

    return change


def in_both(change):
    return lambda room: (change(room), change(room["undo"]["before"]))


def test_upgrades_run_in_order_and_enter_the_undo_copy(party, table, monkeypatch):
    rewrite(party, in_both(rename("house_rules", "first")))
    steps = {
        FORMAT + 2: Upgrade(rename("second", "house_rules")),
        FORMAT + 1: Upgrade(rename("first", "second"), lambda memory: memory["lines"][-1].update(text="Hi.")),
        FORMAT: Upgrade(rename("long", "done")),
    }
    monkeypatch.setattr(upgrades, "UPGRADES", steps)
    monkeypatch.setattr(stored_room, "FORMAT", FORMAT + 2)
    assert table.view["lines"][-1]["text"] == "Hi."
    table.moves("undo", "Bo: 3 6")
    assert table.column("sips") == {"Ana": 3, "Bo": 2} and rewrite(party).format == FORMAT + 2


@pytest.mark.parametrize(
    "move",
    [
        rename("house_rules", "elsewhere"),
        lambda room: rename("sips", "elsewhere")(room["state"]),
        lambda room: room["players"][0].update(elsewhere=True),
        lambda room: room["undo"]["kept"].append([1, {"name": "back", "elsewhere": True}]),
    ],
)
def test_a_moved_field_is_named_and_the_room_is_left_as_it_was(party, table, move):
    row = rewrite(party, move)
    assert table.ask("POST", "/say", json={"text": "Bo: 1 3"}).error == (410, "room_damaged")
    with pytest.raises(RoomDamaged, match="`elsewhere`"):
        stored_room.StoredRoom.unpack(row)
    assert rewrite(party).room == row.room


def structs_in(part, seen):
    if isinstance(part, msgspec.inspect.StructType):
        if part.cls in seen:
            return seen
        seen[part.cls] = part
    for name in getattr(part, "__struct_fields__", ()) if not isinstance(part, type) else ():
        value = getattr(part, name)
        for each in value if isinstance(value, tuple) else [value]:
            structs_in(each, seen)
    return seen


def test_every_stored_class_forbids_unknown_fields():
    found = {}
    for kind in (Memory, *(Room[game.state_type] for game in GAMES.values())):
        structs_in(msgspec.inspect.type_info(kind), found)
    lax = [kind for kind, info in found.items() if not info.forbid_unknown_fields]
    assert len(found) > 15 and Move in found and lax == []


@pytest.mark.parametrize(("extra", "may_undo"), [({}, True), ({"volume": 11}, False)])
def test_a_subclass_of_move_that_the_release_stored_costs_only_the_undo(party, table, extra, may_undo):
    party.web("Cy")
    row = rewrite(party, lambda room: room["undo"]["kept"][0][1].update(extra), format=1)
    assert bool(stored_room.StoredRoom.unpack(row).room.undo) == may_undo
    assert table.column("sips")["Ana"] == 2


def test_a_room_whose_game_is_gone_says_so_and_plays_on_once_it_is_back(party, table):
    cy = party.sms("Cy")
    rewrite(party, lambda room: room.update(game="chess"))
    assert "no longer has" in cy.says("score") and "no longer has" in table.ask("GET", "").json["message"]
    rewrite(party, lambda room: room.update(game="3man"))
    assert "Ana 2" in cy.says("score")


def test_its_timers_run_again_once_its_game_is_back(party, table, caplog):
    rewrite(party, lambda room: room.update(game="chess"))
    party.wait(600, step=600)
    assert caplog.text.count("which is not installed") == 1
    version = rewrite(party, lambda room: room.update(game="3man")).version
    party.wait(RETRY_SECONDS + 1)
    assert rewrite(party).version > version


def test_a_room_whose_game_stays_gone_closes_by_itself(party, table):
    rewrite(party, lambda room: room.update(game="chess"))
    party.now += IDLE_SECONDS
    party.host.timers.fire_due()
    assert party.store.read(rooms.ids) == []


def test_the_game_is_found_wherever_it_stands_in_the_room(party, table):
    rewrite(party, lambda room: room.update(game=room.pop("game")))
    assert table.view["game"] == "3man"


def test_an_aside_that_could_not_be_stored_whole_ends_the_undo():
    class Loud(Move, frozen=True, kw_only=True):
        volume: int

    table = three_things().play("Bo: 1")
    for move, may_undo in ((Move("heckle"), True), (Loud("heckle", volume=11), False)):
        assert bool(engine.apply(table.room, Sender(1), move, table.now, None).room.undo) == may_undo
