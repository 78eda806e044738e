"""Parties with `approve` and `family`, in which all that is written bears a mark, and is followed."""

import json
import random
import re
from contextlib import suppress
from dataclasses import dataclass, field

import msgspec
import pytest

from host.rules import engine, snapshot
from host.rules.moves import Refused
from host.talk.recap import recap_of
from host.talk.telling.renderer import Renderer
from tests.rules.test_random_parties import check_never_stuck
from tests.support import random_party
from tests.support.approving import PAGE, Classroom

MARK = re.compile(r"zq[a-p]{7}", re.IGNORECASE)
UPSETS = "undo|undo|skip|pause|resume|away|back|done|aloud|status|repeat|what is my plan|ok|no".split("|")


@dataclass
class Writing:
    writer: int | None
    unfit: bool
    free: bool = False  # It has had an OK, or has needed none.
    readers: set = field(default_factory=set)


class Party:
    def __init__(self, game, seed):
        self.chance, self.marks, self.saying = random.Random(seed), {}, ""
        options = {"things": "free" if seed % 3 == 0 else "chips", "laps": 1, "dice": "real"}
        self.table = Classroom(game, (), seed=f"seed {seed}", approve=True, family=seed % 2 == 0, **options)
        self.table.sense, self.table.speaker = None, seed % 4 < 2
        self.table.keep = self.keep
        while len(self.table.room.players) < 3 + seed % 4:
            self.join()

    def words(self, writer):
        mark = "zq" + "".join(self.chance.choices("abcdefghijklmnop", k=7))
        unfit = self.table.room.options.family and self.chance.random() < 0.25
        self.marks[mark] = Writing(writer, unfit, readers={writer})
        return f"vodka {mark}" if unfit else mark

    def join(self):
        with suppress(Refused):
            channel = self.chance.choice(("web", "web", "text", "text", "call", "table"))
            self.table.join(self.words(self.table.room.joins + 1), channel)

    def says(self, player, text):
        self.saying = text
        if player.medium.has_device:
            self.table.says(player.name, text)
        else:
            self.table.says(None, f"{player.name}: {text}")

    def write(self, player):
        table, view, words = self.table, self.table.view(player.name), self.words(player.id)
        things = next((p.get("things") for p in view["players"] if p["name"] == player.name), None) or ["wig"]
        plan = " ".join(f"The {thing} carries {words} home." for thing in things[: self.chance.randint(1, 3)])
        said = {
            "scenario": [f"The {words} is loose."],
            "grab": [f"heckle hurry {words}", f"{words}, big {words}", f"{words}: it floats away", plan],
            "score": [f"1, lovely {words} there", plan],
            "pitch": [plan, f"new plan: {plan}"],
            "tiebreak": [plan],
        }.get(view["phase"], [f"card the {words} is loose", f"rule 1 1 say {words}"])
        if self.chance.random() < 0.6 or view["game"] != "3things":
            self.says(player, self.chance.choice([*said, *said, f"name {words}"]))
            return
        pitchers = next((p["things"] for p in view["players"] if p["name"] == view["pitcher"]), None) or [""]
        form, fields = self.chance.choice(
            [(f"plan {view['round']}", {self.chance.choice(things): words})] * 3
            + [(f"{box} {view['round']}", {box: words}) for box in ("card", "thing")]
            + [(f"verdict {view['round']} {pitchers[0]}", {"0": "yes", "remark": words})]
        )
        name, speaker = (player.name, None) if player.medium.has_device else (None, player.name)
        table.presses(name, "draft", text=form, fields=fields, speaker=speaker)
        if form.startswith("plan") and self.chance.random() < 0.5:
            self.check()
            table.presses(name, "plan", fields=fields, speaker=speaker)

    def answer(self):
        approval = self.table.view().get("approval", {})
        name = PAGE if approval.get("page") else approval.get("by")
        if name and (waiting := self.table.to_approve(name)):
            verdict = self.chance.choice(("ok", "ok", "ok", "no"))
            self.table.presses(name, verdict, numbers=(self.chance.choice(waiting)["id"],))

    def play(self):
        table, chance, view = self.table, self.chance, self.table.view()
        if view["paused"]:
            self.says(chance.choice(table.room.players), chance.choice(("back", "resume")))
        elif view["waiting_on"]:
            name = chance.choice(view["waiting_on"])
            self.says(table.player(name), random_party.sensible(chance, view, name))
        else:
            table.says(None, "go")

    def step(self):
        table, chance = self.table, self.chance
        player = chance.choice(table.room.present or table.room.players)
        weights = {
            self.play: 22,
            self.answer: 24,
            self.join: 1,
            table.attend: 1.5,
            lambda: self.write(player): 28,
            lambda: self.says(player, chance.choice(UPSETS)): 10,
            lambda: self.says(player, random_party.anything(chance, table.view())): 4,
            lambda: table.wait(chance.choice((5, 30, 130))): 7,
            lambda: table.says(None, f"set approve {chance.choice(('on', 'on', 'off'))}"): 1.5,
        }
        chance.choices(list(weights), weights.values())[0]()

    def keep(self, turn):
        """Follows the marks through every turn, since several may pass in one wait."""
        if turn.understood == "count" and (remark := re.search(r"lovely (zq\w+)", self.saying)):
            writing = self.marks[remark[1]]  # From the table, "Bo: 1" is the judge's word about Bo.
            writing.writer, writing.readers = turn.actor_id, {*writing.readers, turn.actor_id}
        if turn.understood == "ok":
            asked, left = (room.holding.unanswered for room in (turn.before, turn.room))
            passed = [held for held in asked if held.id not in {each.id for each in left}]
            for mark in MARK.findall(" ".join(held.text for held in passed)):
                self.marks[mark.lower()].free = True
        room = turn.room
        leader = room.leader if room.holding.page_until is None else -1
        for writing in self.marks.values():
            writing.free |= not room.options.approve or writing.writer == leader
            writing.readers |= {leader} if not writing.unfit else set()
        return Classroom.keep(self.table, turn)

    def check(self):
        table, room = self.table, self.table.room
        viewer = self.chance.choice(room.players)
        heard = [(None, table.shown_to(None)), (viewer.id, table.shown_to(viewer.name))]
        heard += [(table.player(name).id, text) for name, text in table.texts.items()]
        heard += [(who, str(news)) for who, news in table.memory.gathered.items()]
        heard += [(table.turn.sender_id or table.turn.actor_id, table.reply)]
        if room.phase == "over":
            heard.append(
                (None, json.dumps(msgspec.to_builtins(recap_of(Renderer(room, "4821", table.memory)))))
            )
        for reader, text in heard:
            for mark in MARK.findall(text):
                writing = self.marks[mark.lower()]
                assert reader in writing.readers or (writing.free and not writing.unfit), (mark, writing)
        if any(held.timed for held in room.holding.queue):  # It may wait on nobody but the approver.
            assert room.paused or table.now <= engine.due_at(room) <= table.now + 400
        else:
            check_never_stuck(table)


@pytest.mark.parametrize(("game", "seed"), [*(("3things", n) for n in range(6)), ("3man", 0)])
def test_no_room_sticks_and_nothing_gets_round_the_approver(game, seed):
    party = Party(game, seed)
    for _ in range(300):
        party.step()
        party.check()
    table = party.table
    assert snapshot.load(snapshot.dump(table.room)) == table.room
    assert any(MARK.search(line) for line in table.lines)
    table.wait(20_000)
    is_on = table.room.running and table.room.game == "3things"  # 3 Man has no end.
    assert table.room.paused or not (table.room.holding.unanswered or is_on)
