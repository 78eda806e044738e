"""`minutes` as people ask for it, and what the lobby says of a game's length."""

import pytest

from host.rules.moves import Refused
from host.talk.script import SCRIPTS
from tests.support.table import Table, three_man, three_things

CROWD = "Ana Bo Cy Di Eve Flo Gus Hal".split()


@pytest.mark.parametrize(
    ("text", "minutes"),
    {
        "we have twenty minutes": 20,
        "We've only got half an hour!": 30,
        "ok we got like 15 mins left": 15,
        "lets play for an hour and a half": 90,
        "make it a forty-five minute game": 45,
        "can we be done in a quarter of an hour": 15,
        "set time limit to 1h 10m": 70,
        "set minutes 25": 25,
        "no time limit": 0,
    }.items(),
)
def test_a_length_is_set_in_plain_words_with_no_model(text, minutes):
    table = Table("3man", minutes=60)
    table.sense = None
    assert table.play(f"Ana: {text}").view()["options"]["minutes"] == minutes


def test_a_looser_sentence_is_asked_about():
    table = Table("3things")
    assert table.says("Ana", "our cab gets here in about 25 minutes so it has to be over by then") is None
    assert "25 minutes?" in table.reply
    assert table.play("Ana: ok").room.options.minutes == 25


@pytest.mark.parametrize("minutes", [1, 4, 241, -5, True, "20"])
def test_a_length_that_no_game_can_have_is_refused(minutes):
    with pytest.raises(Refused, match="bad_amount_or_off"):
        Table("3man", minutes=minutes)


def test_in_mid_game_it_counts_from_now_stands_still_in_a_pause_and_can_be_undone():
    table = three_man(turn_seconds=600)
    table.wait(120)
    table.play("Ana: we have 10 more minutes", "Ana: pause")
    table.wait(3600)
    assert "10 minutes" in table.play("Ana: resume").asks("Bo", "how_long")
    assert table.play("Ana: undo").room.ends_at is None


def test_in_mid_game_it_is_a_remark_from_another_player_or_in_a_plan():
    table = three_things().play("Bo: dog, fez, kazoo")
    table.says("Bo", "we have twenty minutes")
    table.says("Cy", "we have twenty minutes")
    table.says("Ana", "we have 2 minutes")
    assert table.room.options.minutes == 0 and not table.turn.refusal


def test_the_lobby_says_how_long_it_will_take_and_says_so_again_when_that_changes():
    table = Table("3things", CROWD[:3], channel="text")
    usual = table.view()["minutes"]
    assert f"about {usual} minutes" in table.said and f"about {usual} minutes" in table.texts["Ana"]
    assert f"about {usual} minutes" in table.play("Bo: status").reply
    longer = table.play("Ana: set laps 4").view()["minutes"]
    assert longer > usual and f"about {longer} minutes" in table.reply
    assert "minutes" not in table.play("Ana: set family on").reply


@pytest.mark.parametrize("game", ["3man", "3things"])
def test_the_seventh_player_brings_one_suggestion_that_works_as_it_is_texted(game):
    table = Table(game, CROWD[:6], channel="text")
    assert table.view()["shortcut"] is None
    table.join("Gus")
    before, suggestion = table.view(), table.texts["Ana"]
    command = f"SET {before['shortcut']['option']} {before['shortcut']['value']}".upper()
    assert command in suggestion
    assert table.play(f"Ana: {command}").view()["minutes"] == before["shortcut"]["minutes"]
    assert before["shortcut"]["minutes"] < (before["minutes"] or 999)
    table.join("Hal")
    assert "Ana" not in table.texts


@pytest.mark.parametrize("script", SCRIPTS.values(), ids=list(SCRIPTS))
def test_every_evening_starts_with_its_options(script):
    assert len(script.evenings) >= 4 and script.evenings[0].options == {}
    for evening in script.evenings:
        table = Table(script.game, helpers=("judge",), **evening.options).play("Table: go")
        assert table.room.running and evening.options.items() <= table.view()["options"].items()


@pytest.mark.parametrize("text", ["ok last round everybody", "make this the last round", "one more lap"])
@pytest.mark.parametrize("game", [three_man, three_things])
def test_the_leaders_last_round_offers_the_shortest_length_and_never_a_longer_one(game, text):
    table = game()
    assert table.says("Ana", text) is None and "within 5 minutes" in table.reply
    assert table.play("Ana: ok").view()["options"]["minutes"] == 5
    assert table.says("Ana", text) == "question"
