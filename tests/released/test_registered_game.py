"""A game that a program registers by itself, as it did before there were entry points, still plays."""

import msgspec
import pytest

from host.rules.game import GAMES, Game, need_turn
from host.rules.moves import Event, Move, Refused
from host.talk.conversation import Speech
from host.talk.hearing.phrases import Phrases
from host.talk.script import SCRIPTS, Script
from host.talk.telling.wording import ROOM_TABLE, Wording

GOAL = 5


class Count(msgspec.Struct):
    total: int = 0
    turn: int = 0


def pass_on(step):
    step.state.turn = step.room.others_from(step.state.turn)[0].id
    step.wait("count", step.room.options.turn_seconds)


def add(step, move):
    player = need_turn(step)
    if move.numbers[0] not in (1, 2):
        raise Refused("one_or_two")
    step.state.total += move.numbers[0]
    step.tell("counted", player, total=step.state.total)
    step.end([player]) if step.state.total >= GOAL else pass_on(step)


class Five(Game):
    """Players take turns to add 1 or 2, and whoever reaches five wins."""

    name, state_type, min_players, moves = "five", Count, 2, {"count": add}

    def start(self, step, first):
        pass_on(step)

    take_default = staticmethod(pass_on)

    def waiting_on(self, room):
        return [room.state.turn]

    def settle(self, step):
        if not step.room.player(step.state.turn).present:
            pass_on(step)

    def finish(self, step):
        step.end([])

    def view(self, room):
        return {"total": room.state.total}

    def view_of(self, room, player, *, own):
        return {}


class FiveScript(Script):
    game, title, called, phrases = "five", "High Five", "high five", Phrases({})
    wording = Wording(
        ROOM_TABLE,
        {
            "events": {
                "counted": {"say": ["{who} makes it {total}."], "to": "all"},
                "ask_count": {"say": ["{Send} 1 or 2."]},
                "total": {"text": "The count is {total}."},
            },
            "refusals": {"one_or_two": "{Send} 1 or 2."},
        },
    )

    def read(self, message, situation):
        return Move("count", numbers=(int(message.text),)) if message.text.isdecimal() else None

    def prompt(self, room, player):
        return Event("ask_count") if player.id == room.state.turn else None

    def announce(self, room):
        return Event("ask_count")

    def score(self, room, player):
        return Event("total", {"total": room.state.total})

    def status(self, room):
        return [self.score(room, None)]

    rules = status


@pytest.fixture(autouse=True)
def five(monkeypatch):
    monkeypatch.setitem(GAMES, "five", Five())
    monkeypatch.setitem(SCRIPTS, "five", FiveScript())


def test_it_is_played_by_text_and_through_the_api(party):
    ana = party.phone()
    party.code = ana.says("new high five Ana").split()[1]
    bo = party.web("Bo")
    assert "Text 1 or 2" in ana.says("go")
    assert ana.says("3") == "Text 1 or 2."
    ana.says("2")
    bo.moves("1", "undo", "2")
    assert ana.inbox[-1].endswith("Bo makes it 4. Text 1 or 2.")
    party.restart()
    party.wait(91)
    bo.moves("1")
    assert (bo.view["winners"], bo.view["total"]) == (["Bo"], 5)
    ana.says("play 3 man")
    assert bo.view["phase"] == "roll" and party.open("five").view["game"] == "five"


def test_a_game_that_is_taken_off_leaves_its_options_accepted(party, monkeypatch):
    for registry in (GAMES, SCRIPTS):
        monkeypatch.setattr(registry, "data", registry.copy())  # Keeps their order for later tests.
        del registry["3man"]
    table = party.open("3things", drinks="points")
    table.moves("set sip cap 9", "set dice real")
    assert [table.view["options"][name] for name in ("drinks", "sip_cap", "dice")] == ["points", 9, "real"]


def test_moves_with_the_old_names_keep_their_rules_at_the_table(party, monkeypatch):
    senders = []
    moves = dict.fromkeys(("vote", "redraw"), lambda step, move: senders.append(step.sender.player))
    monkeypatch.setattr(Five, "moves", moves)
    monkeypatch.setattr(FiveScript, "phrases", Phrases({name: [name] for name in moves}))
    party.open("five").moves("add Ana Bo", "go", "vote", "redraw", "Bo: vote")
    assert senders == [None, None, 2]

    def heard(tx, vocabulary):
        visit = party.host.service.visit(tx, 1)
        return visit.consider(None, "web", "redraw", Speech(visit.room.waits, vocabulary)).understood

    assert party.store.write(lambda tx: heard(tx, ("redraw",))) is None  # By an open microphone.
    assert party.store.write(lambda tx: heard(tx, None)) == "redraw"


def test_a_set_that_it_declares_stands_and_an_installed_game_gets_no_old_ones():
    class Newer(FiveScript):
        personal = frozenset()

    SCRIPTS["five"] = script = Newer()
    assert not script.personal and script.going == {"restroom"} and "planless" in script.said_together
    assert "vote" not in SCRIPTS["3man"].personal
