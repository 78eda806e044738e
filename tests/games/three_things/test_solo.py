"""Playing alone, for lives. The test, or a stand-in, gives the rulings."""

import itertools

import pytest

from host.cli.bests_file import BestsFile
from host.cli.terminal import Terminal
from host.settings import Settings
from tests.support.guests import Browser
from tests.support.table import Table

DAY, BEST = 86400, "3things/lives 3"
_tries = itertools.count()


def plan():
    return f"Try {next(_tries)}x. DONE"


class PassesAll:
    def is_ready(self):
        return True

    def do(self, scenario, plan, *things):
        return ("works",) * len(things)


def alone(seed="seed", now=1000.0, **options):
    table = Table("3things", ["Ana"], helpers=("judge",), seed=seed, channel="text", **options)
    table.now = now
    return table


def card(table, rations):
    table.play("Ana: any", f"Ana: {plan()}").deliver(("works",) * rations + ("vague",) * (3 - rations))
    table.time_out()
    return table


def test_a_card_with_fewer_than_two_rations_costs_a_life_until_none_is_left():
    table = alone(judge="auto", lives=2, rounds=1).play("Ana: go")
    assert [card(table, rations).view()["lives"] for rations in (2, 1, 3, 3)] == [2, 1, 1, 1]
    assert table.play("Ana: pass").phase == "over" and "survived 3 cards" in table.reply
    assert table.play("Ana: undo").view()["lives"] == 1
    assert card(table, 0).phase == "over" and table.rations == {"Ana": 9}


def test_missing_the_last_two_lives_ends_the_game_and_does_not_pause_it():
    table = alone(lives=2).play("Ana: solo")
    table.wait(3600)
    assert table.phase == "over"


def test_the_best_is_told_at_the_start_when_beaten_and_at_the_end():
    table = card(card(alone(lives=1).play("Ana: solo"), 2), 0).play("Ana: again")
    assert (
        "best is 1 card" in table.reply
        and "equals" in card(table, 2).said
        and "beaten" in card(table, 2).said
    )
    assert "best" not in card(table, 2).said and "new best: 3 cards" in card(table, 0).texts["Ana"]
    assert "best" not in table.play("Ana: set lives 2", "Ana: again").reply


def test_everybody_has_the_same_first_card_and_offer_that_day_and_a_room_has_it_once():
    tables = [alone("a", 5 * DAY), alone("b", 6 * DAY - 99, family=True), alone("a", 6 * DAY)]
    first, same, next_day = (table.play("Ana: solo").reply for table in tables)
    assert first == same != next_day and "Card of the day" in first
    table, scenario = tables[0], tables[0].view()["scenario"]
    assert table.play("Ana: undo", "Ana: solo").view()["scenario"] == scenario
    assert table.play("Ana: finish", "Ana: again").view()["scenario"] != scenario


@pytest.mark.parametrize("words", ["solo", "its just me", "can i play alone?", "single player"])
def test_somebody_alone_is_offered_it(words):
    table = alone()
    assert table.refuses("Ana", "go") == "too_few" and "SOLO" in table.reply
    assert table.play(f"Ana: {words}").view()["lives"] == 3


def test_it_is_not_offered_without_the_judge_or_in_company():
    table = Table("3things", ["Ana"], channel="text")
    assert "SOLO" not in table.reply and table.refuses("Ana", "solo") == "no_auto_judge"
    table = alone()
    table.join("Solo")
    assert not table.view()["solo_offered"] and table.refuses("Ana", "solo") == "solo_takes_one"


def test_a_second_player_ends_the_run_after_that_card_and_gets_a_round():
    table = alone(rounds=1).play("Ana: solo")
    table.join("Bo")
    assert "run ends after this card" in table.said
    assert card(table, 3).view()["lives"] is None and table.waiting == ["Ana", "Bo"]
    assert table.play("Ana: pass", "Bo: pass").phase == "over" and table.room.bests == {1: {BEST: 1}}
    assert "Lives are for one player" in table.play("Ana: again").reply


def test_lives_wait_for_the_automatic_judge_and_may_begin_and_end_in_mid_game():
    table = alone()
    assert "judge auto" in table.play("Ana: set lives 2").reply
    table.play("Ana: set lives 0", "Ana: set judge auto", "Ana: go", "Ana: set lives 2")
    assert card(table, 0).view()["lives"] == 2 and table.play("Ana: set judge room").view()["paused"]
    assert card(table.play("Ana: set judge auto", "Ana: set lives 0"), 0).view()["lives"] is None


def test_a_phones_best_outlives_its_room_under_a_hash_for_a_year(make_party):
    party = make_party(judge=PassesAll(), meaning=False)
    ana, bo = party.phone(), party.phone()
    assert "SOLO" in ana.says("new 3 things Ana")
    for text in ("solo", "any", plan()):
        ana.says(text)
    party.wait(10)
    ana.says("finish")
    for texter, days, knows in ((ana, 1, True), (bo, 1, False), (ana, 365, False)):
        party.wait(days * DAY, step=days * DAY)
        assert ana.address.encode() not in (party.home / "partyhost.db").read_bytes()
        texter.says("new 3 things Ana")
        assert ("best is 1 card" in texter.says("solo")) == knows
        texter.says("finish")


def test_a_browser_brings_its_best_and_alone_sees_it_grow(make_party):
    party = make_party(judge=PassesAll(), meaning=False)
    table = party.open("3things", judge="auto", lives=3)
    brought = {BEST: 1, "3things/lives 1": "many", "3things/lives 2": 10**9, "other": 1}
    ana = Browser(party, party.code, party.join("Ana", bests=brought).json["token"])
    ana.moves("go")
    for _ in range(2):
        ana.moves("any", plan())
        party.time_out()
    assert (ana.view["solo"]["best"], ana.view["bests"]) == (1, {BEST: 2}) and "bests" not in table.view
    assert party.join("Bo", bests=["junk"]).status == 201


def test_the_terminal_keeps_a_best_and_needs_no_name_from_somebody_alone(tmp_path, monkeypatch):
    monkeypatch.setattr("host.plugins.helpers", lambda settings: {"judge": PassesAll()})
    (tmp_path / "bests.json").write_text("{broken")
    for name, told in (("Ana", "no best yet"), ("ana", "best is 1 card")):
        terminal = Terminal(Settings(home=tmp_path, models=tmp_path), 1, DAY, BestsFile(tmp_path))
        terminal.takes_bare_lines = True
        lines = (f"{name}: new 3 things", "solo", "any", "first: I hide. DONE", "Bo: join")
        printed = "\n".join(text for line in lines for text in terminal.take(line))
        assert "SOLO" in printed and told in printed and "With Bo here" in printed


def test_a_run_has_one_redraw():
    table = alone().play("Ana: solo", "Ana: redraw")
    assert "one redraw" in table.reply and table.view()["solo"]["redrawn"]
    assert card(table, 3).refuses("Ana", "redraw") == "redraw_spent"
    table.play("Ana: finish", "Ana: again", "Ana: redraw")
