"""PASS, plans that stay open, mended scores, and lists of made-up Things."""

import pytest

from tests.support.approving import classroom
from tests.support.table import three_things


def pitching():
    return three_things().play("Bo: 1 2 3", "Cy: 4 5 6", "Di: 7 8 9")


def plan_of(table, name):
    return table.column("plan", name)[name]


def test_pass_sits_a_round_out_and_gives_the_chips_back():
    table = three_things().play(
        "Bo: 1 2", "Bo: pass", "Cy: dog fez kazoo", "Di: any", "Cy: aloud", "Di: aloud"
    )
    assert table.view()["pitcher"] == "Cy" and not table.column("away")["Bo"]
    table.play("Ana: 1", "Ana: 1")
    assert table.rations["Bo"] == 0 and table.player("Bo").misses == 0 and table.view()["judge"] == "Bo"


def test_a_round_in_which_all_pass_goes_on_to_the_next():
    assert pitching().play("Bo: pass", "Cy: pass", "Di: pass").view()["round"] == 2


def test_after_a_written_plan_pass_is_done():
    table = pitching().play("Bo: the dog digs")
    assert table.says("Bo", "pass") == "done" and plan_of(table, "Bo") == "the dog digs"


def test_a_plan_takes_a_remark_on_a_thing_and_an_end_that_names_none():
    table = pitching().play("Bo: the dog digs, the fez hides me and the duck squeaks for help")
    table.play(
        "Bo: ok so the dog is me now", "Bo: by morning everybody thinks i am the mayor and lets me walk out"
    )
    assert plan_of(table, "Bo").count("\n") == 2


def test_a_plan_is_replaced_until_it_is_read_out_and_added_to_until_it_is_scored():
    table = pitching().play("Bo: the dog digs", "Bo: scratch that, new plan: I hide under the fez")
    assert plan_of(table, "Bo") == "I hide under the fez" and "dog" in table.reply
    table.play("Ana: skip", "Bo: new plan: the duck squeaks for help")
    assert plan_of(table, "Bo") == "I hide under the fez\nthe duck squeaks for help"
    assert table.play("Ana: 2").refuses("Bo", "dog: it barks\nDONE") == "plan_too_late"


def test_a_first_plan_that_calls_itself_new_is_read_out_without_that():
    assert plan_of(pitching().play("Bo: NEW PLAN I hide under the fez"), "Bo") == "I hide under the fez"


def test_a_judge_mends_a_score_until_the_next_scoring_begins():
    table = pitching().play("Ana: skip", "Ana: 1", "Ana: 2", "Ana: Bo 3")
    assert (table.rations["Bo"], table.view()["pitcher"]) == (3, "Di") and "3, not 1" in table.said
    table.play("Ana: 0")
    assert table.view()["round"] == 2 and table.refuses("Ana", "Cy 4") == "count_too_high"
    assert table.play("Ana: actually give Cy 1").rations["Cy"] == 1
    table.says("Di", "Cy 3")
    while table.phase != "score":
        table.play("Cy: any", "Table: skip") if table.phase == "grab" else table.play("Table: skip")
    table.says("Ana", "Cy 3")
    assert table.rations["Cy"] == 1


def test_all_of_a_remark_is_read_out():
    table = pitching().play("Ana: skip", "Ana: dog is genius but a fez is not a bribe. 2")
    assert table.rations["Bo"] == 2 and "dog is genius but a fez is not a bribe." in table.said


@pytest.mark.parametrize(
    ("text", "things"),
    [
        ("rubber duck / duct tape / frying pan", "rubber duck|duct tape|frying pan"),
        ("rubber duck - duct tape - frying pan", "rubber duck|duct tape|frying pan"),
        ("1. rubber duck 2. duct tape 3. frying pan", "rubber duck|duct tape|frying pan"),
        ("1 rubber duck 2 duct tape 3 frying pan", "rubber duck|duct tape|frying pan"),
        ("rope/wig/soup", "rope|wig|soup"),
        ("fish and chips, rope and tuba", "fish and chips|rope|tuba"),
        ("rope and tuba and fez", "rope|tuba|fez"),
        ("rope, fez, and mac and cheese", "rope|fez|mac and cheese"),
        ("M&Ms, fez", "M&Ms|fez"),
        ("Dr. Pepper, fez", "Dr. Pepper|fez"),
        ("1,000 bees, fez, kite", "1,000 bees|fez|kite"),
        ("2.5 kg of rice", "2.5 kg of rice"),
        ("U-boat, fez, kite", "U-boat|fez|kite"),
        ("a whistle", "a whistle"),
        ("love", "love"),
    ],
)
def test_made_up_things_are_taken_as_meant(text, things):
    assert three_things(things="free").play(f"Bo: {text}").column("things")["Bo"] == things.split("|")


def test_a_thing_that_is_a_command_is_named_and_the_rest_are_kept():
    table = three_things(things="free").play("Bo: rope, whistle, kite")
    assert table.column("things")["Bo"] == ["rope", "kite"] and "mistake whistle" in table.reply


def test_an_away_judge_is_replaced_only_once_the_game_would_wait_on_them():
    table = pitching().play("Ana: away", "Bo: aloud", "Cy: aloud")
    assert table.view()["judge"] == "Ana"
    assert table.play("Di: aloud").waiting == ["Bo"] and len(table.column("things")["Bo"]) == 3


def test_a_score_is_corrected_past_a_late_plan_which_its_writer_can_still_take_back():
    def late():
        return pitching().play("Ana: skip", "Ana: 1", "Di: I climb onto the roof and wait there for help")

    table = late().play("Ana: no, 3")
    assert table.rations["Bo"] == 3 and "roof" in plan_of(table, "Di")
    table = late().play("Di: undo")
    assert table.rations["Bo"] == 1 and plan_of(table, "Di") == ""


def test_a_plan_whose_things_were_all_dropped_is_not_read_out_with_several_scores():
    table = three_things().play("Bo: 1 2 3", "Bo: aloud", "Cy: goat: it bites", "Cy: drop goat", "Di: pass")
    table.play("Ana: whistle", "Ana: Bo 2, Cy 0", "Ana: finish")
    assert [plan.name for plan in table.memory.night[-1].plans] == ["Bo"]


def test_done_takes_along_the_words_that_the_host_has_just_asked_about():
    table = three_things().play("Bo: 1 2 3")
    assert table.says("Bo", "nobody ever finds me") is None and "Add that to your plan?" in table.reply
    assert plan_of(table.play("Bo: done"), "Bo") == "nobody ever finds me" and table.column("ready")["Bo"]


@pytest.mark.parametrize(("typed", "things"), [("done", []), ("2", []), ("doner kebab", ["doner kebab"])])
def test_a_command_that_is_left_in_the_box_is_no_thing(typed, things):
    table = classroom(approve=False, things="free")
    table.presses("Bo", "draft", text="thing 1", fields={"thing": typed})
    assert table.play("Cy: oar", "Ana: whistle").column("things")["Bo"] == things
