"""Seeded parties that make, break and drop rules against the clock. The tallies are counted again here."""

import random
from collections import Counter
from contextlib import suppress
from copy import deepcopy

import pytest

from host.rules import engine, snapshot
from host.rules.moves import Refused
from tests.support import random_party
from tests.support.table import Table

NAMES = "Ana Bo Cy Di Eve Flo Gus Hal Ivy".split()
# What each sentence lays on the table.
ROWS = {
    "if you roll a 9 everybody drinks": ((9,), "everyone", 1),
    "on an eight the roller takes two": ((8,), "roller", 2),
    "nothing happens on 10": ((10,), "nothing", 0),
    "on a 7 the person behind takes 3": ((7,), "behind", 3),
    "a six means the roller makes a rule": ((6,), "make", 0),
    "snake eyes means the roller makes a rule": ((1, 1), "make", 0),
}
USUAL = {(7,): ("ahead", 1), (10,): ("everyone", 1), (11,): ("behind", 1)}
OTHER = "undo|undo|skip|pause|resume|resume|away|back|back|leave|wait"
OTHER += "|allow|veto|drop rule 1|pass|2|set minutes 5|set minutes 0"


class Scorer:
    """Counts from the dice and from what was said, and never looks at what the rules dealt."""

    def __init__(self):
        self.sips, self.rows, self.called, self.one_die = Counter(), dict(USUAL), set(), {}

    def follow(self, turn, said):
        before, events = turn.before, turn.events
        if turn.room.games != before.games:
            self.sips, self.called = Counter(), set()
        if turn.understood == "sip":
            assert before.kept["3man"]["rules"] and turn.sender_id not in self.called
            self.called.add(turn.sender_id)
            self.sips[said.split()[1]] += int(said.split()[2])
        for event, following in zip(events, [*events[1:], None], strict=False):
            if event.kind == "rule_set":
                row = event.facts["row"]
                told = next(each for each in ROWS.values() if each[:2] == (row.trigger, row.effect))
                self.rows[row.trigger] = told[1:]
            elif event.kind == "rolled":
                self.called = set()
                self._roll(event.facts["who"], event.facts["dice"], turn)
            elif event.kind == "threw":
                self.called = set()
                self._throw(event.facts["who"], event.facts["dice"], following)
            elif event.kind == "lost_race":
                self.sips.update(event.facts["who"])
            elif event.kind == "given_split":
                self.one_die = {}

    def _roll(self, roller, dice, turn):
        names = [player.name for player in turn.room.present]
        at = names.index(roller)
        self.sips[turn.before.player(turn.before.state.three_man).name] += dice.count(3)
        hit = {
            "everyone": names,
            "roller": [roller],
            "ahead": [names[(at + 1) % len(names)]],
            "behind": [names[at - 1]],
        }
        effect, sips = self.rows.get((sum(dice),), ("nothing", 0))
        self.sips.update(dict.fromkeys(hit.get(effect, ()), sips))

    def _throw(self, name, dice, following):
        if len(dice) == 2:
            self.sips[name] += 0 if following and following.kind == "bounced" else sum(dice)
            return
        self.one_die[name] = dice[0]
        if len(self.one_die) == 2:
            (low, loser), (high, _) = sorted((die, who) for who, die in self.one_die.items())
            self.sips[loser] += high * (low != high)
            self.one_die = {}


class CountedTable(Table):
    def __init__(self, *arguments, **options):
        self.scorer, self.before_last_move, self.words = Scorer(), None, ""
        super().__init__(*arguments, **options)

    def keep(self, turn):
        if turn.undid:
            self.scorer = self.before_last_move
        elif turn.undoable:
            self.before_last_move = deepcopy(self.scorer)
        self.scorer.follow(turn, self.words)
        return super().keep(turn)

    def says(self, name, text):
        self.words = text
        return super().says(name, text)


def take_a_step(table, chance):
    view, names = table.view(), [player.name for player in table.room.players]
    here = [player.name for player in table.room.present] or names
    [kind] = chance.choices(("play", "rule", "sip", "other", "time", "join"), (50, 12, 12, 16, 9, 1))
    if kind == "rule":
        table.says(chance.choice([*here, None]), chance.choice([*ROWS, *[f"rule no {chance.random()}"] * 6]))
    elif kind == "sip":
        table.says(chance.choice([*here, None]), f"sip {chance.choice(names)} {chance.randint(1, 3)}")
    elif kind == "other":
        table.says(chance.choice(names), chance.choice(OTHER.split("|")))
    elif kind == "time":
        table.wait(chance.choice((5, 20, 100)))
    elif kind == "join":
        with suppress(Refused):
            table.join(NAMES[len(names) % len(NAMES)], chance.choice(("web", "text", "call", "table")))
    elif view["paused"] or not table.room.running:
        table.says(chance.choice(names), "back"), table.says(None, "resume" if view["paused"] else "go")
    else:
        name = chance.choice(view["waiting_on"])
        made = chance.choice(("1", "3", f"no saying {chance.random()}"))
        table.says(name, made if view["phase"] == "make" else random_party.sensible(chance, view, name))


@pytest.mark.parametrize("seed", range(6))
def test_no_room_sticks_or_overruns_and_every_tally_is_right(seed):
    chance, seen = random.Random(seed), Counter()
    options = {"dice": ("host", "real")[seed % 2], "minutes": (0, 5, 10)[seed % 3]}
    table = CountedTable("3man", NAMES[: 3 + seed % 5], seed=str(seed), **options)
    table.sense = None
    for _ in range(250):
        take_a_step(table, chance)
        room, view = table.room, table.view()
        seen[table.turn.understood] += 1
        assert table.sips == {
            p.name: table.scorer.sips[p.name] for p in room.seated if table.scorer.sips[p.name]
        }
        assert len(view["standing_rules"]) == len(set(view["standing_rules"])) <= 8
        if room.running and not room.paused:
            assert view["waiting_on"] and engine.due_at(room) > table.now - 0.01
            assert room.ends_at is None or room.clock(table.now) <= room.ends_at + 60
        assert snapshot.load(snapshot.dump(room)) == room
    assert seen["sip"] and seen["rule"]
