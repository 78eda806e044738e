"""What is said at a party, by whom, and at which moment of a game. The sentences are model-written."""

import json
from dataclasses import dataclass
from types import SimpleNamespace

from host.service.recordings import hint_for
from host.talk.telling.renderer import Renderer
from tests.support.phrases import CHIPS, QUESTIONS
from tests.support.table import three_man, three_things

# The throws that lead to each moment of 3 Man, where A is the 3 Man and B rolls.
OPENINGS = {
    "throw": ("5 2",),
    "roll": (),
    "give": ("2 2",),
    "die": ("2 2", "{C} and {A}", "{A} 2"),
    "race": ("1 4",),
}


@dataclass(frozen=True)
class Scene:
    at: str
    names: tuple[str, ...]
    text: str
    typed: str = ""  # The plain message that means the same. Talk has none.


def _cast(casts, number):
    cast, turn = casts[number % len(casts)].split(), number // len(casts) % 5
    return (*cast[turn:], *cast[:turn])


def named(text, names):
    return text.format(**dict(zip("ABCDE", names, strict=True)))


def calls(file, casts):
    rows = map(json.loads, file.read_text(encoding="utf-8").splitlines())
    for number, row in enumerate(rows):
        names = _cast(casts, number)
        yield Scene(row["at"], names, named(row["text"], names), named(row["typed"], names))


def talk(file, casts, moments):
    for number, text in enumerate(file.read_text(encoding="utf-8").splitlines()):
        names = _cast(casts, number)
        yield Scene(moments[number * 7 % len(moments)], names, named(text, names))


def table_at(at, names):
    if at in OPENINGS:
        table = three_man(names, dice="host" if at == "roll" else "real", channel="table")
        return table.play(*(f"Table: {named(text, names)}" for text in OPENINGS[at]))
    table = three_things(names, channel="table")
    table.room.state.chips = [(thing, "") for thing in CHIPS.split(", ")]
    if at == "count":
        table.play(*(f"{name}: any" for name in names[1:]), f"{names[1]}: aloud", "Table: skip")
    return table


def hint_at(table):
    return hint_for(
        SimpleNamespace(room=table.room, renderer=Renderer(table.room, "4821", table.memory)), None
    )


def room_at(server, at, names):
    """As `table_at`, through the API."""
    if at in OPENINGS:
        table = server.open(dice="host" if at == "roll" else "real")
        table.moves(
            f"add {' '.join(names)}", f"go {names[0]}", *(named(text, names) for text in OPENINGS[at])
        )
        return table
    table = server.open("3things")
    deck = {"scenarios": ["The moon has rolled into the garden."], "things": CHIPS.split(", ")}
    assert table.ask("PUT", "/deck?name=chips", data=json.dumps(deck).encode()).status == 200
    table.moves(f"add {' '.join(names)}", f"go {names[0]}")
    if at == "count":
        table.moves(*(f"{name}: any" for name in names[1:]), f"{names[1]}: aloud", "skip")
    return table


def effect(understood, view, reply=""):
    """What a message did, without what chance or its wording decides."""
    if understood in (None, "roll"):
        return understood
    if understood in QUESTIONS:
        return "status" if understood == "question" and "3 Man" in reply else understood
    if understood == "count":
        return understood, view["awards"][-1]["count"]
    players = [(each.get("sips"), sorted(each.get("things", ()))) for each in view["players"]]
    return understood, view["phase"], view["waiting_on"], sorted(view.get("dice") or ()), players
