import pytest

from host.rules.moves import Refused
from tests.support.table import Table, three_man, three_things


def test_the_lead_moves_to_the_next_present_player():
    table = Table("3man")
    assert table.view()["leader"] == "Ana"
    assert table.play("Bo: away", "Ana: leave").view()["leader"] == "Cy"


def test_seats_reorders_the_table():
    table = Table("3man").play("Ana: seats Ana Di Cy Bo", "Ana: go Ana")
    assert (list(table.column("away")), table.waiting) == (["Ana", "Di", "Cy", "Bo"], ["Di"])
    assert table.refuses("Ana", "seats Ana Bo") == "seats_incomplete"


def test_sixteen_is_the_most():
    table = Table("3man", [f"Guest {letter}" for letter in "ABCDEFGHIJKLMNOP"])
    with pytest.raises(Refused, match="room_full"):
        table.join("Quin")


def test_two_silent_turns_mark_a_player_away_and_any_message_brings_them_back():
    table = three_man(("Ana", "Bo", "Cy")).play("Bo: 5 6", "Bo: 2 4", "Cy: 2 4", "Ana: 2 4")
    for away in (False, True):
        table.time_out()
        assert table.column("away")["Bo"] is away
        table.play("Cy: 2 5", "Cy: 2 4", "Ana: 2 4")
    assert table.waiting == ["Cy"]
    table.says("Bo", "sorry, pizza")
    assert table.column("away")["Bo"] is False


def test_a_player_without_a_device_is_never_marked_away():
    table = Table("3man", ()).play("Table: add Ana Bo", "Table: go")
    table.wait(3600)
    assert table.column("away") == {"Ana": False, "Bo": False}


def test_too_few_players_pause_the_game_in_silence():
    table = three_man(("Ana", "Bo")).play("Ana: away")
    said = len(table.lines)
    table.wait(3600)
    assert (table.view()["paused"], len(table.lines)) == (True, said)
    assert (table.play("Ana: back").view()["paused"], table.waiting) == (False, ["Bo"])


def test_somebody_who_left_gets_the_same_seat_and_score():
    table = three_man().play("Bo: 2 5", "Cy: leave")
    assert list(table.column("away")) == ["Ana", "Bo", "Di"]
    assert table.play("Cy: back").column("sips") == {"Ana": 0, "Bo": 0, "Cy": 1, "Di": 0}


@pytest.mark.parametrize("before", [[], ["Bo: 1 4"], ["Bo: 2 2"], ["Bo: 2 2", "Bo: Di", "Di: 1 1"]])
@pytest.mark.parametrize("going", ["Bo: leave", "Ana: kick Bo"])
def test_whatever_waited_on_a_leaver_moves_on(before, going):
    assert three_man().play(*before, going).waiting == ["Cy"]


def test_pause_stops_the_timer():
    table = three_man()
    table.wait(10)
    table.play("Di: pause").wait(500)
    assert table.refuses("Bo", "3 4") == "is_paused"
    assert table.play("Cy: resume").view()["seconds_left"] == 35


def test_wait_adds_a_minute_once_a_phase():
    table = three_man().play("Cy: wait")
    assert table.view()["seconds_left"] == 105
    assert table.refuses("Bo", "wait") == "waited_once"
    assert table.play("Bo: 2 4", "Bo: wait").view()["seconds_left"] == 105


def test_a_phone_gets_twice_the_time():
    assert three_man(channel="text").view()["seconds_left"] == 90


def test_again_and_play_keep_seats_and_options():
    table = three_man().play("Bo: 2 5", "Ana: finish")
    table.wait(600)
    assert (table.play("Ana: again").phase, table.sips, table.view()["options"]["dice"]) == (
        "roll",
        {},
        "real",
    )
    view = table.play("Ana: play 3 things").view()
    assert (view["game"], view["phase"], len(view["players"])) == ("3things", "first_judge", 4)


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("set laps 6", "bad_amount"),
        ("set dice loaded", "bad_choice"),
        ("set colour red", "unknown_option"),
        ("set deck nonesuch", "unknown_deck"),
        ("name roll", "name_reserved"),
        ("name 42", "name_reserved"),
        ("name BO", "name_taken"),
        ("name " + "x" * 25, "name_too_long"),
    ],
)
def test_bad_options_and_names(text, code):
    assert Table("3man").refuses("Ana", text) == code


def test_undo_takes_back_a_move_with_all_that_followed():
    table = three_man().play("Bo: 2 2")
    before = table.view()
    table.play("Bo: Cy", "Bo: undo")
    assert {**table.view(), "turn": 0} == {**before, "turn": 0}


def test_only_the_mover_or_the_leader_may_undo():
    table = three_man().play("Bo: 2 5")
    assert table.refuses("Cy", "undo") == "undo_not_yours"
    assert table.play("Ana: undo").sips == {}


def test_a_throw_of_the_hosts_is_final():
    assert three_man(dice="host").play("Bo: roll").refuses("Ana", "undo") == "undo_throw"


def test_undo_keeps_a_newcomer_and_the_next_card():
    table = three_things().play("Bo: dog", "Ana: whistle", "Bo: aloud", "Ana: 1")
    card = table.view()["scenario"]
    table.join("Eve")
    table.play("Ana: undo")
    assert (table.phase, table.rations["Bo"], "Eve" in table.rations) == ("score", 0, True)
    assert table.play("Ana: 0").view()["scenario"] == card


def test_the_table_speaks_for_whoever_is_named_or_waited_on():
    table = Table("3man", (), dice="real").play("Table: ADD ANA BO CY DI", "Table: go ana", "Table: 2 2")
    table.play("Table: cy and di")
    assert table.refuses(None, "5") == "who"
    assert table.play("Table: CY 5", "Table: 2").sips == {"DI": 5}
    assert table.refuses(None, "restroom") == "who"
    assert table.play("Table: CY RESTROOM").view()["three_man"] == "CY"


def test_the_table_plays_3_things_for_those_without_a_device():
    table = Table("3things", ()).play("Table: add Ana, Bo and Cy", "Table: go", "Table: Ana me")
    table.lay_out("dog", "fez")
    table.play("Table: Bo dog and fez", "Table: Cy any", "Table: whistle", "Table: Cy aloud")
    table.play("Table: the dog wears the fez and gets help", "Table: 2", "Table: Cy 1")
    assert table.rations == {"Ana": 0, "Bo": 2, "Cy": 1}


def test_with_real_dice_a_stand_in_throw_is_corrected_by_whoever_it_was_for():
    table = three_man().play("Bo: 1 2")
    table.time_out()
    assert table.play("Ana: no, 2 4").sips == {"Ana": 6}
    table.play("Bo: 2 2", "Bo: Cy and Di", "Ana: skip")
    assert table.play("Di: undo").waiting == ["Cy", "Di"]


def test_a_stand_in_throw_that_followed_from_a_roll_goes_back_with_that_roll():
    table = three_man().play("Cy: restroom", "Bo: 1 2")
    assert table.refuses("Di", "undo") == "undo_not_yours"
    assert table.play("Bo: no, 1 3").sips == {"Cy": 1}
