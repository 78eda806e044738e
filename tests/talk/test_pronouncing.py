import pytest

from tests.support.approving import classroom
from tests.support.table import Table
from voice.speakable import with_names_as_said


@pytest.fixture
def table():
    return Table("3man", ("Ana", "Bo", "Siobhan"), dice="real").play("Ana: go Ana")


@pytest.mark.parametrize(
    ("who", "text"),
    [
        ("Siobhan", "say my name like shiv-AWN"),
        ("Siobhan", 'No, it’s pronounced "shiv-AWN", thanks'),
        ("Siobhan", "my name sounds like shiv-AWN"),
        ("Siobhan", "My name is pronounced shiv-AWN not see-oh-ban"),
        ("Siobhan", "I'm Siobhan, pronounced shiv-AWN"),
        ("Siobhan", "say my name like [[shiv-AWN]]"),
        (None, "Siobhan is pronounced shiv-AWN"),
        (None, "Siobhan's name sounds like shiv-AWN"),
        (None, "say Siobhan like shiv-AWN"),
    ],
)
def test_it_is_said_back_and_changes_nothing_that_is_read(table, who, text):
    assert table.says(who, text) == "pronounce" and table.player("Siobhan").said_as == "shiv-AWN"
    assert table.said.startswith("Siobhan.") and "shiv" not in table.said + table.reply


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("my name is pronounced wrong", "how_to_pronounce"),
        ("you're saying my name wrong", "how_to_pronounce"),
        ("say my name like [[slnc 9000]]", "how_to_pronounce"),
        ("say my name like " + "ab" * 21, "sound_too_long"),
        ("say my name like Bo", "sound_taken"),
        ("say Bo like boo", "own_sound_only"),
    ],
)
def test_what_cannot_be_taken_is_explained(table, text, code):
    assert table.refuses("Siobhan", text) == code


@pytest.mark.parametrize("text", ["say it like a pirate", "gif is pronounced jif", "Bo is pronounced dead"])
def test_other_talk_is_left_alone(table, text):
    assert table.says("Siobhan", text) is None and not table.turn.refusal


@pytest.mark.parametrize("text", ["say my name normally", "reset my pronunciation", "name Shiv", "undo"])
def test_it_ends(table, text):
    table.play("Siobhan: say my name like shiv-AWN", f"Siobhan: {text}")
    assert not any(player.said_as for player in table.room.players)


@pytest.mark.parametrize("sound", ["shit", "shi-t", "I will kill you"])
def test_a_family_room_bars_it_as_it_does_a_name(sound):
    table = Table("3man", family=True)
    table.says("Bo", f"say my name like {sound}")
    assert table.turn.refusal and not table.player("Bo").said_as


def test_only_the_latest_waits_for_an_ok_and_a_reset_needs_none():
    table = classroom()
    table.play("Bo: say my name like boo", "Bo: say my name like beau")
    assert not table.player("Bo").said_as and "beau" not in str(table.view("Cy"))
    assert [held.text for held in table.room.holding.queue] == ["beau"]
    table.ok_all()
    assert table.player("Bo").said_as == "beau" and table.said.startswith("Bo.")
    table.play("Bo: say my name like boo", "Bo: say my name normally")
    assert not table.player("Bo").said_as and not table.room.holding.queue


@pytest.mark.parametrize(
    ("sound", "said"),
    [("shiv-AWN", "shiv-awn"), ("NEE-sha", "neesha"), ("mah-REE-ah", "mah-reeah"), ("sh-vawn", "shvawn")],
)
def test_only_the_whole_name_is_respelt(sound, said):
    sounds = {"Don": sound, "Don Lee": ""}
    line = "Don't, Donna! Don Lee has Don's dice."
    assert with_names_as_said(line, sounds) == f"Don't, Donna! Don Lee has {said}'s dice."


def test_a_caller_hears_it_and_a_texter_reads_the_name(party):
    party.open()
    bo, caller = party.sms("Bo"), party.call("Siobhan")
    assert "shivawn. That's how" in caller.says("It's pronounced shivawn.")
    assert "Siobhan" in bo.says("status")
