"""Two games that differ only in who wrote what must look and sound the same to everybody else.

In the second, Bo and Cy have each other's chips and write each other's words. All that anybody else could get is
compared after every move: views, lines, cues, texts, the night's memory, polls, and the answer to a list of probes.
"""

import pytest
from msgspec.structs import replace

from host.games.three_things.rules import twists
from host.rules import view
from host.rules.moves import Move, Sender
from host.talk import conversation
from host.talk.telling.memory import Memory
from host.talk.telling.narrator import Narrator
from host.talk.telling.renderer import Renderer
from tests.games.three_things.voting import number_of, plan_for, polls, things_of
from tests.support.table import Table

SEATS = {"Ana": "web", "Bo": "text", "Cy": "text", "Di": "text", "Eve": "call", "Flo": "table"}
OTHERS = ("Ana", "Di", "Eve", None)
PROBES = "status|repeat|rules|score|undo|cheer|cheer Bo|Bo|more|1|2|3".split("|")
FOR_BO = "status|any|more|done|pass|aloud|undo|cheer 1|1|2|3|4|5".split("|")
TOPICS = ("things", "my_plan", "missed", "judge")


def told_of(table, turn):
    voice = Renderer(turn.room, "4821", Memory())
    told = Narrator(voice, turn, version=0, speaker=False).tell()
    texts = [text for text in told.texts if turn.room.player(text.player).name in OTHERS]
    return turn.understood, turn.refusal and turn.refusal.code, told.reply, told.lines, texts


def probed(table, things):
    """Nothing is kept. One that would bring on the reveal is not tried."""
    asked = [(name, text) for name in ("Ana", None) for text in (*PROBES, *things)]
    asked += [(None, f"Bo: {text}") for text in (*FOR_BO, *things, *(f"drop {thing}" for thing in things))]
    turns = [table.consider(name, text) for name, text in asked]
    for topic in TOPICS:
        reading = conversation.Reading(
            "", Sender(table=True), table.room.waits, 2, Move("question", text=topic)
        )
        around = conversation.Surroundings(table.now, lambda name: None, str, reading)
        turns.append(conversation.answer(table.room, reading.sender, "table", "", around))
    return [told_of(table, turn) for turn in turns if not turn.room.state.revealed]


def seen(table):
    room, memory = table.room, table.memory
    voice, found = Renderer(room, "4821", memory), [table.said, list(memory.cues), repr(memory.night)]
    for name in OTHERS:
        player = table.player(name) if name else None
        sender = Sender(player.id) if player else Sender(table=True)
        found += [table.view(name), voice.hint(player), voice.undo_for(sender), voice.expects(player)]
        found.append(player and voice.prompt(player))  # A caller's is not among what is gathered.
        found += [table.texts.get(name), list(memory.gathered.get(sender.player, ()))]
    shown = [(poll.move, poll.choices, poll.about) for poll in polls(table)]
    return [*found, shown, voice.script.view(room), view.drafts_of(room, [table.player("Flo")])]


def dealt(monkeypatch, swapped, things, twist):
    """The table, and what the first writer and the second will pick."""
    if twist:
        monkeypatch.setattr(twists, "FIRST_ROUND", 1)
        monkeypatch.setattr(twists, "TWISTS", {twist: twists.TWISTS[twist]})
    table = Table("3things", (), judge="room", things=things, twists=bool(twist))
    for name, channel in SEATS.items():
        table.join(name, channel)
    hands = table.play("Ana: go").room.state.hands
    first, second = ("Cy", "Bo") if swapped else ("Bo", "Cy")
    chips = {first: hands[2].spread[:3], second: hands[3].spread[:3]}
    names = {name: [table.room.state.thing_on(chip).text for chip in chips[name]] for name in chips}
    if things == "free":
        names = {first: ["oar", "wig", "jam"], second: ["fez", "wig", "lamp"]}
    if swapped:
        hands[2], hands[3] = hands[3], replace(hands[2])
    return table, names


def evening(monkeypatch, *, swapped, things="chips", twist="", passes=False, probes=False):
    """Each moment at which both games have had the same moves."""
    table, names = dealt(monkeypatch, swapped, things, twist)
    first, second = names
    moments = []

    def look(*, probing=False):
        moments.append(seen(table))
        if probes and probing:
            moments.append(probed(table, [names[first][0], names[second][0]]))

    def say(name, text):
        table.play(f"Table: Flo: {text}" if name == "Flo" else f"{name}: {text}")
        moments.append(table.reply if name not in ("Bo", "Cy") else None)
        look()

    for name in ("Bo", "Cy"):
        say(name, ", ".join(names[name][: 3 - len(things_of(table, name))]))
    look(probing=True)
    for name in ("Ana", "Di", "Eve", "Flo"):
        say(name, "any")
    for name in ("Bo", "Cy"):
        say(name, "pass" if passes and name == first else plan_for(things_of(table, name)))
    look(probing=True)
    for name in ("Ana", "Di", "Flo"):
        say(name, plan_for(things_of(table, name)))
    table.time_out()
    look(probing=True)
    say("Bo", number_of(table, "Ana"))
    say("Cy", number_of(table, "Ana"))
    say("Cy", "undo")
    say("Bo", "leave")
    table.wait(80)
    look()
    assert table.phase == "ballot"
    table.time_out()
    return moments, seen(table)


@pytest.mark.parametrize(
    "how",
    [
        {"probes": True},
        {"things": "free", "probes": True},
        {"passes": True, "probes": True},
        *({"twist": name} for name in ("trade", "rival", "wrong_bag", "one_for_all", "breakage")),
    ],
    ids=str,
)
def test_nobody_can_tell_who_wrote_what_until_the_reveal(monkeypatch, how):
    (ours, revealed), (theirs, otherwise) = (
        evening(monkeypatch, swapped=each, **how) for each in (False, True)
    )
    for moment, (one, other) in enumerate(zip(ours, theirs, strict=True)):
        assert one == other, moment
    assert revealed != otherwise
