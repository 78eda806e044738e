"""Random play over every judge, twists, made-up Things, minutes and an audience, with the rations counted apart."""

import random
from collections import Counter
from contextlib import suppress

import pytest

from host.rules import engine, snapshot
from host.rules.moves import Refused
from tests.games.three_things.voting import CROWD, audience_answers, number_of, plan_for, polls, things_of
from tests.support.table import Table

ODD_MOVES = (
    "away|back|back|leave|undo|undo|pass|pause|resume|wait|more|done|aloud|cheer|cheer 2|2|redraw|drop 1|status|rules"
).split("|")
LEADERS_MOVES = (
    "skip|skip|whistle|undo|set judge room|set judge auto|set judge players|set twists on|set twists off|"
    "set things free|set things chips|set minutes 5|set minutes 0|set rounds 4"
).split("|")
JUDGES = ("room", "players", "room", "auto")


class Books:
    """The rations, from what was voted and scored, without a look at the game's awards."""

    def __init__(self, table):
        self.table, self.rations, self.votes, self.scores = table, Counter(), {}, {}
        self.before, self.closed_polls, self.heats = None, set(), 0

    def watch(self, act):
        table, room = self.table, self.table.room
        was_open = {poll.key: poll for poll in polls(table)}
        writers = {pitch.player: number for number, pitch in enumerate(room.state.heat, 1)}
        worth = 2 if "counts double" in (table.view()["twist"] or "") else 1
        kept, table.turn = (self.rations.copy(), dict(self.votes), dict(self.scores)), None
        act()
        if table.turn is None:
            return
        if table.turn.undid:
            self.rations, self.votes, self.scores = self.before
        elif table.turn.undoable:
            self.before = kept
        for event in table.turn.events:
            worth = self._note(event, worth, room, writers, was_open)
        now_open = {poll.key for poll in polls(table)}
        assert len(now_open) == len(polls(table))
        if table.turn.undid:
            self.closed_polls -= now_open
        assert not now_open & self.closed_polls
        self.closed_polls |= set(was_open) - now_open

    def _note(self, event, worth, room, writers, was_open):
        who = event.about[0] if event.about else None
        match event.kind:
            case "twist":
                return 2 if "counts double" in event.facts["twist"] else 1
            case "scenario":
                return 1
            case "voted_for_plan":
                self.votes[who] = event.facts["number"]
            case "writers":
                poll = [poll for poll in was_open.values() if poll.move == "vote"][-1]
                self._count_a_heat(writers, room.crowd.tallies.get(poll.key, {}), worth)
            case "awarded":
                self.scores[who] = worth
                self.rations[who] += event.facts["count"] * worth
            case "mended":
                self.rations[who] += (event.facts["count"] - event.facts["old"]) * self.scores[who]
            case "unopposed":
                self.rations[who] += worth
        return worth

    def _count_a_heat(self, writers, crowd, worth):
        seated = {player.id for player in self.table.room.seated}
        votes = {who: n for who, n in self.votes.items() if who in seated and writers.get(who) != n}
        best = [choice for choice, count in crowd.items() if count == max(crowd.values()) > 0]
        for writer, number in writers.items():
            self.rations[writer] += worth * list(votes.values()).count(number) * (writer in votes)
            self.rations[writer] += worth * (str(number) in best) * (2 if len(best) == 1 else 1)
        self.votes, self.heats = {}, self.heats + 1


def sensible(table, chance, name):
    view, things = table.view(), things_of(table, name)
    match table.phase:
        case "grab":
            chips = table.view(name)["pool"]
            made_up = chance.choice(("oar", "wig", "jam", "sled", "drum"))
            return (
                "any" if chance.random() < 0.8 else str(chance.choice(chips)["number"]) if chips else made_up
            )
        case "pitch" | "tiebreak":
            return plan_for(things) or "any"
        case "ballot":
            return str(
                chance.choice([e["number"] for e in view["ballot"] if e["number"] != number_of(table, name)])
            )
        case "score":
            return str(chance.randint(0, 3))
        case "vote":
            return chance.choice(view["survivors"])
    return "me" if table.phase == "first_judge" else "The ceiling has turned to custard."


def take_a_step(table, chance):
    names = [player.name for player in table.room.players]
    [kind] = chance.choices(("sensible", "odd", "leader", "time", "join", "watch"), (72, 10, 4, 6, 1, 7))
    if due := [errand for errand in table.errands if errand.due]:
        table.deliver(tuple(chance.choice(("works", "vague")) for _ in due[0].facts[2:]))
    elif table.room.paused:
        table.says(chance.choice(names), chance.choice(("back", "resume")))
    elif kind == "odd":
        table.says(chance.choice(names), chance.choice(ODD_MOVES))
    elif kind == "leader":
        table.says(None, chance.choice(LEADERS_MOVES))
    elif kind == "join" and len(names) < len(CROWD):
        with suppress(Refused):
            table.join(CROWD[len(names)], chance.choice(("web", "text")))
    elif kind == "watch" and (found := polls(table)):
        audience_answers(table, found[-1], **{choice: chance.randint(0, 2) for choice in found[-1].choices})
    elif kind == "time" or not table.waiting:
        table.wait(engine.due_at(table.room) - table.now + 0.001)
    else:
        name = chance.choice(table.waiting)
        table.now += min(chance.uniform(0, 12), max(0, engine.due_at(table.room) - table.now - 1))
        table.says(name, sensible(table, chance, name))


@pytest.mark.parametrize("seed", range(32))
def test_every_mix_ends_with_the_right_tally(seed):
    chance = random.Random(seed)
    options = {"judge": JUDGES[seed % 4], "twists": seed // 4 % 4 > 0, "minutes": 6 * (seed // 16 % 2)}
    options |= {"things": chance.choice(("chips", "free")), "laps": 1, "rounds": 3}
    table = Table("3things", (), seed=str(seed), helpers=("judge",), **options)
    table.sense, table.speaker = None, chance.random() < 0.5
    for name in CROWD[: chance.choice((3, 4, 5, 8) if options["judge"] == "room" else (3, 4))]:
        table.join(name, chance.choice(("web", "text", "call", "table")))
    books = Books(table.play("Ana: go", "Ana: name Anna"))
    books.before = (Counter(), {}, {})
    for _ in range(3000):
        books.watch(lambda: take_a_step(table, chance))
        room = table.room
        assert +Counter(room.state.rations) == +books.rations
        if not room.running:
            break
        assert room.paused or engine.due_at(room) > table.now - 0.01
        assert room.paused or table.waiting or room.state.auto or room.state.overdue
        assert all(len(set(hand.names)) == len(hand.names) <= 3 for hand in room.state.hands.values())
        if room.state.secret:
            assert not any(table.column("things").values())
    assert table.phase == "over" and snapshot.load(snapshot.dump(table.room)) == table.room
