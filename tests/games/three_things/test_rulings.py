"""The rules around the automatic judge. Here the test gives the rulings."""

import pytest

from host.rules.moves import Refused
from tests.support.table import Table, three_things

JUDGE = ("judge",)


def pitched(names=("Ana", "Bo", "Cy"), **options):
    table = Table("3things", names, helpers=JUDGE, judge="auto", **options).play("Ana: go")
    table.lay_out("dog", "fez", "kazoo", "goat", "canoe", "tuba", "anvil", "kite", "rope")
    for seat, name in enumerate(names):
        table.play(f"{name}: {3 * seat + 1} {3 * seat + 2} {3 * seat + 3}")
    for name in names:
        table.play(
            f"{name}: " + ". ".join(f"The {thing} scares it" for thing in table.column("things")[name])
        )
    return table


def ruled(table, *reasons):
    table.deliver(reasons)
    table.time_out()
    return table


def test_without_the_model_it_is_refused_with_the_command_that_mends_it():
    with pytest.raises(Refused, match="no_auto_judge"):
        Table("3things", judge="auto")
    table = Table("3things")
    assert table.refuses("Ana", "set judge auto") and "partyhost models get judge" in table.reply


def test_one_player_plays_every_round_and_meets_no_blank_card():
    table = Table("3things", ["Ana"], helpers=JUDGE, judge="auto", rounds=40).play("Ana: go")
    for round in range(40):
        assert (table.phase, table.view()["judge"]) == ("grab", None)
        table.play("Ana: any", f"Ana: Try {round}x. DONE")
        ruled(table, "works", "vague", "wild")
    assert (table.phase, table.rations, table.view()["winners"]) == ("over", {"Ana": 80}, ["Ana"])


def test_each_plan_is_started_on_as_it_arrives_and_nothing_is_said_aloud():
    table = Table("3things", helpers=JUDGE, judge="auto").play("Ana: go", "Bo: any")
    assert table.refuses("Bo", "aloud") == "host_reads"
    table.play("Bo: I run for the hills with all of it. DONE")
    assert [errand.due for errand in table.errands] == [False]


def test_each_ruling_has_a_remark_that_names_its_thing_and_is_final():
    table = ruled(pitched(), "works", "works", "off_topic")
    assert all(thing in " ".join(table.lines[-3:]) for thing in ("dog", "fez", "kazoo"))
    assert table.rations["Ana"] == 2 and table.refuses("Ana", "undo") == "undo_throw"
    assert table.refuses("Cy", "3") == "host_judges"


def test_a_remark_that_comes_with_a_ruling_is_said_until_an_appeal_overturns_it():
    table = ruled(pitched(), "works", "works", "vague", "Good {dog}.", "", "Hum harder.")
    assert "Good {dog}." in table.said and "fez" in table.said and "Hum harder." in table.said
    table.play("Ana: appeal", "Bo: unfair", "Cy: unfair")
    assert [ruling.remark for ruling in table.room.state.awards[0].rulings] == ["Good {dog}.", "", ""]


def test_a_slow_ruling_is_waited_for_and_a_stale_one_is_dropped():
    table = pitched()
    stale = table.errands[0]
    table.play("Ana: and then the dog drives me home").time_out()
    assert table.refuses("Ana", "skip") == "host_judges"
    assert table.refuses("Ana", "and the fez flies us there") == "plan_too_late"
    table.deliver(("works",) * 3, stale)
    assert table.view()["pitcher"] == "Ana"
    table.deliver(("works", "echo", "echo"))
    assert (table.view()["pitcher"], table.rations["Ana"]) == ("Bo", 1)


@pytest.mark.parametrize("fails", [lambda table: table.deliver(None), lambda table: table.time_out()])
def test_when_the_judge_fails_the_host_says_so_and_the_game_goes_on(fails):
    table = pitched()
    table.time_out()
    fails(table)
    assert "failed me" in " ".join(table.lines) and table.rations["Ana"] == 3


def test_it_stands_in_for_a_judge_whose_time_runs_out():
    table = three_things(helpers=JUDGE).play("Bo: 1 2 3", "Bo: The dog digs me out. DONE", "Ana: whistle")
    assert table.errands == []
    table.time_out()
    table.deliver(("works", "unmentioned", "unmentioned"))
    assert table.rations["Bo"] == 1


def test_it_can_rescue_a_game_that_lost_its_third_player():
    table = three_things(("Ana", "Bo", "Cy"), helpers=JUDGE).play("Cy: leave", "Ana: set judge auto")
    assert not table.view()["paused"] and table.waiting == ["Bo"]


@pytest.mark.parametrize(
    ("votes", "rations"),
    [(["Bo: unfair", "Cy: that's not fair"], 2), (["Bo: unfair", "Cy: fair"], 1), ([], 1)],
)
def test_an_appeal_stops_the_game_and_needs_more_unfair_than_fair(votes, rations):
    table = ruled(pitched(), "works", "unused", "echo")
    assert (table.refuses("Ana", "appeal dog"), table.refuses("Ana", "appeal")) == ("appeal_what",) * 2
    table.play("Ana: appeal the fez")
    assert (table.phase, table.waiting, table.refuses("Ana", "unfair")) == (
        "appeal",
        ["Bo", "Cy"],
        "own_appeal",
    )
    table.play(*votes) if votes else table.time_out()
    assert (table.phase, table.view()["pitcher"], table.rations["Ana"]) == ("score", "Bo", rations)
    assert table.refuses("Ana", "appeal kazoo") == "appealed_once"


def test_an_appeal_may_come_in_the_next_round_which_then_goes_on():
    table = ruled(ruled(pitched(("Ana", "Bo")), *["works"] * 3), "works", "works", "vague")
    table.play("Ana: any", "Bo: appeal", "Ana: unfair")
    assert (table.phase, table.waiting, table.rations["Bo"]) == ("grab", ["Bo"], 3)


def test_the_last_plan_of_a_game_can_be_appealed_too():
    table = ruled(ruled(pitched(("Ana", "Bo"), rounds=1), *["works"] * 3), "works", "works", "vague")
    table.play("Bo: appeal tuba", "Ana: unfair").time_out()
    assert table.view()["winners"] == ["Ana", "Bo"]


def test_a_solo_player_cannot_appeal_and_a_plan_may_begin_with_the_word():
    table = ruled(pitched(["Ana"]), *["vague"] * 3)
    assert table.refuses("Ana", "appeal fez") == "appeal_alone"
    thing = table.play("Ana: any").column("things")["Ana"][0]
    assert table.says("Ana", f"appeal to its vanity with the {thing}") == "plan"


def test_a_grab_during_an_appeal_is_answered_and_a_plan_counts():
    table = ruled(ruled(pitched(("Ana", "Bo")), *["works"] * 3), "works", "works", "vague")
    table.play("Ana: any", "Bo: appeal")
    assert table.refuses("Bo", str(table.view()["pool"][0]["number"])) == "not_now"
    assert table.says("Ana", f"I hide behind the {table.column('things')['Ana'][0]}") == "plan"


def test_a_pitcher_may_leave_while_a_ruling_waits_out_a_pause():
    table = ruled(ruled(pitched(rounds=1), *["vague"] * 3), *["works"] * 3)
    table.time_out()
    table.play("Ana: pause").deliver(("works",) * 3)
    table.play("Cy: leave", "Ana: resume").time_out()
    assert table.view()["winners"] == ["Bo"]
