"""What real tables say, where a slip would cost somebody their round or their name."""

import pytest

from tests.support.table import Table, three_man, three_things


def test_a_list_that_repeats_a_held_thing_is_a_grab():
    table = three_things().play("Bo: dog", "Bo: dog, fez, kazoo")
    assert table.column("things")["Bo"] == ["dog", "fez", "kazoo"] and not table.column("plan", "Bo")["Bo"]


@pytest.mark.parametrize(
    ("text", "understood"),
    [("brb pizza is here", "away"), ("can i swap the fez", "question"), ("I dont know, pass", "pass")],
)
def test_talk_to_the_host_is_no_plan(text, understood):
    assert three_things().play("Bo: 1 2 3", "Cy: any", "Di: any").says("Bo", text) == understood


def scoring():
    plans = ("Bo: The dog digs.", "Bo: aloud", "Cy: The goat bites. DONE")
    return three_things().play("Bo: 1 2 3", "Cy: 4 5 6", *plans, "Ana: whistle")


def test_all_but_a_thing_that_is_not_held_is_asked_about():
    assert scoring().refuses("Ana", "all but the tuba") == "count_unclear"


def test_a_late_line_joins_its_own_plan_and_the_judge_hears_that_more_comes_aloud():
    table = scoring()
    assert "more to say in person" in table.said
    table.play("Ana: Cy 3", "Bo: and the fez hides my face")
    assert [pitch["plan"] for pitch in table.view()["pitches"]] == [
        "The dog digs.\nand the fez hides my face",
        "The goat bites.",
    ]


def test_undo_leaves_somebody_sober():
    table = three_man().play("Bo: 2 5", "Cy: sober", "Ana: undo")
    assert table.player("Cy").sober and table.sips == {}


def test_the_table_speaks_of_players_in_the_third_person():
    table = Table("3things", channel="table").play(
        "Table: go", "Table: Di is away", "Table: Di is back", "Table: Cy did"
    )
    assert table.view()["judge"] == "Cy"


def test_players_at_one_screen_have_time_to_take_turns_at_the_chips():
    table = three_things(channel="table")
    for name in ("Bo", "Cy", "Di"):
        table.wait(18)
        table.play(f"Table: {name} any")
    assert [len(things) for things in table.column("things").values()] == [0, 3, 3, 3]


def test_a_slip_or_an_option_is_no_name(party):
    party.code = party.phone().says("new three things family Mom").split()[1]
    sue, jean = party.phone(), party.phone()
    sue.says("Sue 0001")
    sue.says(f"oops {party.code}")
    jean.says(party.code)
    jean.says("Oh, it's Grandma Jean, dear.")
    view = party.web("Tim").view
    assert [player["name"] for player in view["players"]] == ["Mom", "Sue", "Grandma Jean", "Tim"]
    assert view["options"]["family"] and "is now Sam" in sue.says("no my name is Sam not Sue")


@pytest.mark.parametrize(
    "text",
    [
        "Restroom break for Di",
        "bathroom Di",
        "Okay, Di needs a bathroom break",
        "Di is going to the bathroom",
    ],
)
def test_the_table_sends_somebody_to_the_restroom_and_nobody_goes_in_their_place(text):
    table = three_man()
    assert table.says("Cy", text) is None and "makes you" not in table.reply
    assert table.says(None, text) == "restroom" and table.view()["three_man"] == "Di"
    assert [name for name, away in table.column("away").items() if away] == ["Di"]


@pytest.mark.parametrize("loser", ["Bo", "Cy"])
@pytest.mark.parametrize("who", [None, "Ana"])
def test_whoever_lost_the_race_takes_it(who, loser):
    table = three_man().play("Bo: 1 4")
    assert table.says(who, f"Okay, {loser} lost the race") == "loser" and table.sips == {loser: 1}


def test_somebody_at_the_table_says_who_they_are_and_grabs():
    table = three_things(channel="table").play("Table: Di here, I want the dog, rubber duck and the kite")
    assert table.column("things")["Di"] == ["dog", "rubber duck", "kite"]
