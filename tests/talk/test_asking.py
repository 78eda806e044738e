"""The host's questions, its reminders, and corrections, on every channel."""

import pytest

from tests.support.table import three_man, three_things

GOING_HOME = "my uber is here, night all"


def test_ok_settles_a_question_once_and_only_for_whoever_was_asked(party):
    party.open()
    ana, bo = party.web("Ana"), party.web("Bo")
    asked = bo.says(GOING_HOME)
    assert asked == {
        "understood": None,
        "reply": "Leave the room? Send OK, or AWAY to keep your seat.",
        "asks": True,
    }
    assert ana.says("ok")["understood"] is None and "Bo" in ana.column("away")
    party.restart()
    assert bo.says("Yes please")["understood"] == "leave" and "Bo" not in ana.column("away")
    assert bo.says("ok")["understood"] is None


@pytest.mark.parametrize("between", ["no", "score", "lol"])
def test_any_other_message_drops_it(between):
    table = three_man()
    for text in (GOING_HOME, between, "ok"):
        table.says("Cy", text)
    assert table.player("Cy").present


def test_it_stops_nobody_and_lapses_with_its_wait():
    table = three_man()
    table.says("Cy", GOING_HOME)
    assert table.play("Bo: 2 6").refuses("Cy", "ok") == "question_lapsed"


@pytest.mark.parametrize(
    ("text", "move"),
    [
        ("ok everybody is falling asleep, lets end the game now", "finish"),
        ("Cy went home an hour ago, take him out of the game", "kick"),
        ("im bored of dice, can we switch over to 3 things instead", "play"),
    ],
)
def test_what_costs_too_much_always_asks_and_only_those_who_may(text, move):
    table = three_man()
    assert table.says("Ana", text) is None and table.reply.endswith("? Send OK.")
    assert table.refuses("Di", text) == "leader_only"
    assert table.says("Ana", "ok") == move


def test_the_table_is_asked_about_a_player_whom_it_names():
    table = three_man()
    assert table.says(None, f"Cy: {GOING_HOME}") is None and table.says(None, "ok") == "leave"
    assert not table.player("Cy").seated


def test_a_texter_and_a_caller_are_asked_too(party):
    table = party.open()
    _, bo, cy = party.web("Ana"), party.sms("Bo"), party.call("Cy")
    assert "Text OK" in bo.says(GOING_HOME) and "Bo has left" in bo.says("k")
    assert "1 for ok, 2 for no" in cy.says("My taxi is here, good night everybody.") and cy.is_heard
    cy.presses("1")
    assert list(table.column("away")) == ["Ana"]


def test_chatter_gets_one_reminder_in_each_wait_and_a_question_always_an_answer():
    table = three_man(channel="text")

    def replies(name, *texts):
        return [(table.says(name, text), table.reply)[1] for text in texts]

    assert replies("Bo", "this dip is great", "so good") == ["Your roll: text both numbers.", ""]
    assert replies("Cy", "this dip is great", "who made the dip?") == ["", "Waiting on Bo."]
    table.play("Bo: 2 5")
    assert replies("Bo", "this dip is great", "so good") == ["Roll again: text both numbers.", ""]


@pytest.mark.parametrize(
    "text", ["I would rather not get any more of these messages", "lose my number, im serious"]
)
def test_any_way_of_asking_for_no_more_texts_works_for_a_player_and_a_stranger(party, text):
    table = party.open()
    for phone in (party.sms("Bo"), party.phone()):
        assert "no more texts" in phone.says(text) and phone.says("hello?") == ""
    assert table.view["players"] == []


def test_on_a_page_that_wish_is_only_answered():
    assert "no texts here" in three_man().play("Cy: I would rather not get any more of these messages").reply


@pytest.mark.parametrize("text", ["no, three five", "oops I meant 3 5", "*3 5", "wait no it was 3 and 5"])
@pytest.mark.parametrize("first", ["2 5", "2 6"], ids=["a hit", "a miss"])
def test_a_correction_is_undo_and_the_new_move_in_one(first, text):
    table = three_man().play(f"Bo: {first}")
    assert table.says("Bo", text) == "dice"
    assert (table.sips, table.view()["throws"], table.waiting) == ({"Ana": 1}, 1, ["Bo"])


def test_a_correction_needs_the_right_to_undo_and_a_refused_one_takes_nothing_back():
    table = three_man().play("Bo: 2 5")
    assert table.refuses("Cy", "no, three five") == "not_your_turn"
    assert table.refuses("Bo", "no, 3 9") == "bad_die"
    assert table.play("Table: no, 3 5").sips == {"Ana": 1}
    assert table.play("Bo: sorry, 2 5").sips == {"Ana": 1, "Cy": 1}  # It is their roll, so that is the next.


def test_never_mind_takes_back_only_ones_own_move():
    table = three_man().play("Bo: 2 5")
    assert table.says("Ana", "never mind") is None and table.sips
    assert table.says("Bo", "never mind") == "undo" and not table.sips


def test_a_correction_withdraws_the_text_that_was_not_yet_sent(party):
    party.open(dice="real")
    ana, bo, cy = party.web("Ana"), party.web("Bo"), party.sms("Cy")
    ana.moves("go Ana")
    party.sends = False
    bo.moves("2 6", "no, 3 5")
    party.sends = True
    party.settle()
    assert "Your roll" not in " ".join(cy.inbox)


def test_a_move_is_moved_to_whom_it_was_meant_for():
    assert three_man().play("Bo: 1 4", "Cy: Ana", "Cy: oops wrong person, that was for Di").sips == {"Di": 1}
    table = three_things().play("Bo: any", "Cy: any", "Di: any", "Ana: skip", "Ana: 2")
    assert table.says("Ana", "wait no that was for di") == "count"
    assert (table.rations, table.view()["pitcher"]) == ({"Ana": 0, "Bo": 0, "Cy": 0, "Di": 2}, "Bo")


@pytest.mark.parametrize(("who", "left"), [("Table", []), ("Ana", []), ("Cy", ["Di"])])
def test_two_single_dice_in_one_message(who, left):
    table = three_man().play("Bo: 2 2", "Bo: Cy and Di", f"{who}: cy 4 di 2")
    assert (table.waiting, table.sips) == ((left, {}) if left else (["Bo"], {"Di": 4}))
