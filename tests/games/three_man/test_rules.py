from collections import Counter

import pytest

from host.games.three_man.rules.turn import host_throws
from host.rules.step import Step
from tests.support.table import Table, three_man

FIVE = ("Ana", "Bo", "Cy", "Di", "Eve")
ALL = "Ana Bo Cy Di Eve"

# Ana is the 3 Man. Cy rolls, with Di ahead and Bo behind. Each row: who drinks, the next phase, and whose it is.
ROLLS = {
    "1 1": ("", "give", "Cy"),
    "1 2": ("", "hard_way", "Ana"),
    "1 3": ("Ana", "roll", "Cy"),
    "1 4": ("", "race", "Cy"),
    "1 5": ("", "race", "Cy"),
    "1 6": ("Di", "race", "Cy"),
    "2 1": ("", "hard_way", "Ana"),
    "2 2": ("", "give", "Cy"),
    "2 3": ("Ana", "roll", "Cy"),
    "2 4": ("", "roll", "Di"),
    "2 5": ("Di", "roll", "Cy"),
    "2 6": ("", "roll", "Di"),
    "3 1": ("Ana", "roll", "Cy"),
    "3 2": ("Ana", "roll", "Cy"),
    "3 3": ("Ana Ana", "give", "Cy"),
    "3 4": ("Ana Di", "roll", "Cy"),
    "3 5": ("Ana", "roll", "Cy"),
    "3 6": ("Ana", "roll", "Cy"),
    "4 1": ("", "race", "Cy"),
    "4 2": ("", "roll", "Di"),
    "4 3": ("Ana Di", "roll", "Cy"),
    "4 4": ("", "give", "Cy"),
    "4 5": ("", "roll", "Di"),
    "4 6": (ALL, "roll", "Cy"),
    "5 1": ("", "race", "Cy"),
    "5 2": ("Di", "roll", "Cy"),
    "5 3": ("Ana", "roll", "Cy"),
    "5 4": ("", "roll", "Di"),
    "5 5": (ALL, "give", "Cy"),
    "5 6": ("Bo", "roll", "Cy"),
    "6 1": ("Di", "race", "Cy"),
    "6 2": ("", "roll", "Di"),
    "6 3": ("Ana", "roll", "Cy"),
    "6 4": (ALL, "roll", "Cy"),
    "6 5": ("Bo", "roll", "Cy"),
    "6 6": ("", "give", "Cy"),
}


@pytest.mark.parametrize("dice", [f"{a} {b}" for a in range(1, 7) for b in range(1, 7)])
def test_all_36_rolls(dice):
    drinkers, phase, whose = ROLLS[dice]
    table = three_man(FIVE).play("Bo: 2 4", f"Cy: {dice}")
    assert (table.sips, table.phase, table.waiting) == (Counter(drinkers.split()), phase, [whose])
    assert table.view()["dice"] == [int(die) for die in dice.split()]


def test_the_hosts_dice_are_fair():
    step = Step(three_man().room, 0, None)
    throws = [tuple(host_throws(step, 2)) for _ in range(18_000)]

    def chi_square(outcomes):
        counts = Counter(outcomes)
        assert len(counts) == 36
        return sum((count - counts.total() / 36) ** 2 / (counts.total() / 36) for count in counts.values())

    # Fair dice pass 66.6 once in a thousand times.
    assert chi_square(throws) < 66.6
    assert (
        chi_square((first[1], second[0]) for first, second in zip(throws[::2], throws[1::2], strict=True))
        < 66.6
    )


def test_the_first_three_man_is_random_and_the_next_seat_rolls():
    views = [Table("3man", seed=str(seed)).play("Ana: go").view() for seed in range(40)]
    pairs = {(view["three_man"], view["roller"]) for view in views}
    assert pairs == {("Ana", "Bo"), ("Bo", "Cy"), ("Cy", "Di"), ("Di", "Ana")}


def test_ahead_and_behind_pass_over_those_who_are_away():
    assert three_man(FIVE).play("Cy: away", "Ana: away", "Bo: 2 5", "Bo: 5 6").sips == {"Di": 1, "Eve": 1}


@pytest.mark.parametrize(("dice", "gesture"), [("1 4", "thumb"), ("1 5", "ear"), ("1 6", "nose")])
def test_each_race_names_its_gesture(dice, gesture):
    assert gesture in three_man().play(f"Bo: {dice}").said


def test_the_first_answer_to_a_race_counts():
    table = three_man().play("Bo: 1 4", "Di: Cy was last")
    assert table.refuses("Ana", "Di") == "too_late"
    assert (table.sips, table.waiting) == ({"Cy": 1}, ["Bo"])


def test_the_roller_may_roll_on_past_a_race():
    table = three_man().play("Bo: 1 4", "Bo: 2 4")
    assert (table.sips, table.waiting) == ({}, ["Cy"])


def test_the_hard_way_costs_the_total_and_triggers_no_row():
    table = three_man().play("Bo: 1 2", "Ana: 5 5")
    assert (table.sips, table.phase, table.waiting) == ({"Ana": 10}, "roll", ["Bo"])


def test_doubles_to_one_player_bounce_until_somebody_drinks():
    table = three_man().play("Bo: 2 2", "Bo: Di", "Di: 6 6", "Bo: 1 1")
    assert (table.sips, table.waiting) == ({}, ["Di"])
    table.play("Di: 3 4")
    assert (table.sips, table.phase, table.waiting) == ({"Di": 7}, "roll", ["Bo"])


def test_doubles_to_two_players_cost_the_lower_the_higher_number():
    assert three_man().play("Bo: 2 2", "Bo: Cy and Di", "Di: 5", "Cy: 2").sips == {"Cy": 5}


def test_two_equal_dice_go_back_to_the_roller():
    table = three_man().play("Bo: 2 2", "Bo: Cy and Di", "Di: 4", "Cy: 4", "Bo: 3 3")
    assert table.waiting == ["Cy", "Di"]
    assert table.play("Di: 1", "Cy: 1", "Bo: 2 6").sips == {"Bo": 8}


@pytest.mark.parametrize(("throws", "sips"), [(["3 5"], 1), (["1 2", "2 4"], 6)])
def test_a_three_on_their_own_turn_frees_the_three_man(throws, sips):
    table = three_man(("Ana", "Bo", "Cy")).play("Bo: 2 4", "Cy: 2 4", *(f"Ana: {dice}" for dice in throws))
    assert (table.phase, table.sips) == ("crown", {"Ana": sips})
    assert table.refuses("Ana", "Ana") == "not_yourself"
    table.play("Ana: Cy")
    assert (table.view()["three_man"], table.waiting) == ("Cy", ["Ana"])


def test_the_crown_comes_before_the_doubles():
    table = three_man(("Ana", "Bo")).play("Bo: 2 4", "Ana: 3 3")
    assert table.phase == "crown"
    assert table.play("Ana: Bo").phase == "give"


def test_a_newcomer_is_the_three_man_in_the_last_seat():
    table = three_man()
    table.join("Eve")
    assert (table.view()["three_man"], list(table.column("away"))[-1]) == ("Eve", "Eve")


def test_the_restroom_takes_the_title_away_for_ten_minutes():
    table = three_man(turn_seconds=600).play("Cy: restroom", "Bo: 1 2")
    assert (table.view()["three_man"], table.phase) == ("Cy", "roll")
    assert table.sips["Cy"] == sum(table.view()["dice"])
    assert "drink" not in table.said
    table.says("Cy", "long line lol")
    table.wait(599)
    assert table.view()["three_man"] == "Cy"
    table.wait(2)
    assert table.view()["three_man"] == "Di"


@pytest.mark.parametrize("line", ["Cy: leave", "Ana: kick Cy"])
def test_the_next_seat_inherits_the_title(line):
    assert Table("3man").play("Ana: go Cy", line).view()["three_man"] == "Di"


def test_the_optional_rules_are_off_until_set():
    table = three_man()
    assert table.refuses("Cy", "sloppy Bo") == table.refuses("Cy", "spill") == "rule_is_off"
    table.play("Ana: set sloppy on", "Ana: set spill true", "Cy: sloppy Bo", "Cy: sloppy", "Di: spill")
    assert table.sips == {"Bo": 1, "Cy": 1}
    assert table.column("spills") == {"Ana": 0, "Bo": 0, "Cy": 0, "Di": 1}


@pytest.mark.parametrize(
    ("before", "seconds", "phase", "waiting", "drinkers"),
    [
        ([], 45, "roll", ["Cy"], []),
        (["Bo: 1 4"], 15, "roll", ["Bo"], []),
        (["Bo: 1 2"], 45, "roll", ["Bo"], ["Ana"]),
        (["Bo: 2 2"], 45, "challenge", ["Cy"], []),
    ],
)
def test_each_phase_has_a_timer_a_nudge_and_a_default(before, seconds, phase, waiting, drinkers):
    table = three_man().play(*before)
    assert table.view()["seconds_left"] == seconds
    table.wait(seconds - 1)
    assert "seconds" in table.said
    table.wait(1)
    assert (table.phase, table.waiting, list(table.sips)) == (phase, waiting, drinkers)


def test_the_host_throws_for_whoever_must_still_throw():
    table = three_man().play("Bo: 2 2", "Bo: Cy and Di", "Cy: 6")
    table.time_out()
    assert "Di" in table.said and len(table.view()["dice"]) == 1


def test_a_silent_three_man_crowns_somebody_else():
    table = three_man(("Ana", "Bo")).play("Bo: 2 4", "Ana: 3 5")
    table.time_out()
    assert table.view()["three_man"] == "Bo"


@pytest.mark.parametrize(
    ("name", "text", "code"),
    [
        ("Cy", "3 4", "not_your_turn"),
        ("Cy", "roll", "not_your_turn"),
        ("Cy", "5", "not_your_turn"),
        ("Cy", "11", "not_your_turn"),
        ("Bo", "7 2", "bad_die"),
        ("Bo", "5", "two_dice"),
        ("Bo", "11", "total_or_dice"),
        ("Bo", "", "empty"),
        ("Bo", "3 4 " * 500, "too_long"),
        ("Bo", "skip", "leader_only"),
    ],
)
def test_bad_input_is_refused_in_a_sentence(name, text, code):
    table = three_man()
    assert table.refuses(name, text) == code
    assert len(table.reply) < 100


def test_the_host_throws_on_request_but_takes_no_numbers_for_its_own_dice():
    assert three_man().says("Bo", "roll") == "roll"
    assert three_man(dice="host").refuses("Bo", "6 6") == "host_throws"
    assert three_man(dice="host").refuses("Bo", "11") == "host_throws"


def test_half_a_throw_is_not_asked_for_again_when_a_name_is_wanted():
    assert three_man().play("Bo: 2 2").refuses("Bo", "5") != "two_dice"


@pytest.mark.parametrize(
    ("rule", "dice", "sips", "waiting"),
    [
        ("9 everyone", "4 5", {"Ana": 1, "Bo": 1, "Cy": 1, "Di": 1}, "Bo"),
        ("7 behind", "2 5", {"Ana": 1}, "Bo"),
        ("10 nothing", "4 6", {}, "Cy"),
        ("7 nothing", "3 4", {"Ana": 1}, "Bo"),
        ("8 across 3", "2 6", {"Di": 3}, "Bo"),
        ("2 4 roller 2", "4 2", {"Bo": 2}, "Bo"),
        ("6 3 man", "2 4", {"Ana": 1}, "Bo"),
        ("2 6 3 man 2", "2 6", {"Ana": 2}, "Bo"),
        ("1 4 ahead", "1 4", {"Cy": 1}, "Bo"),
    ],
)
def test_house_rules_add_or_replace_rows(rule, dice, sips, waiting):
    table = three_man().play(f"Ana: rule {rule}", f"Bo: {dice}")
    assert (table.sips, table.phase, table.waiting) == (sips, "roll", [waiting])


def test_house_rules_may_race_or_speak_and_are_listed():
    table = three_man().play(
        "Ana: RULE 2 4 RACE salute", "Ana: RULE 1 1 SAY the roller makes a toast", "Bo: 2 4"
    )
    assert (table.phase, "salute" in table.said) == ("race", True)
    assert "makes a toast" in table.play("Cy: me", "Bo: 1 1").said
    assert "2-4: race, salute" in table.play("Di: rules").reply
    assert table.refuses("Ana", "rule 13 everyone") == "bad_trigger"
    assert table.refuses("Bo", "rule 9 everyone") == "leader_only"


@pytest.mark.parametrize("care", ["Cy: sober", "Ana: set drinks points", "Ana: set family on"])
def test_care_changes_the_words_and_not_the_tally(care):
    table = three_man().play(care, "Bo: 2 5")
    assert table.sips == {"Cy": 1}
    assert "drink" not in table.said and "sip" not in table.said


def test_past_a_quarter_of_the_cap_it_is_water_for_fifteen_minutes():
    table = three_man(sip_cap=8, turn_seconds=600).play("Bo: 2 5", "Bo: 2 5")
    assert "water" not in table.said.lower()
    assert "water" in table.play("Bo: 2 5").said.lower()
    table.now += 15 * 60 + 1
    assert "water" not in table.play("Bo: 2 5").said.lower()
    assert table.sips == {"Cy": 4}


def test_finish_sums_up():
    table = three_man(("Ana", "Bo")).play("Bo: 3 5", "Ana: finish")
    assert (table.phase, table.view()["winners"]) == ("over", ["Bo"])
    assert "Ana 1, Bo 0" in table.reply and "1 point" in table.said


def test_in_a_race_by_button_the_slowest_device_loses():
    table = three_man(race="buttons")
    table.join("Eve", "text")
    assert table.play("Bo: 1 4").waiting == ["Ana", "Bo", "Cy", "Di"]
    assert table.refuses("Bo", "2 4") == table.refuses("Eve", "Bo") == "not_now"
    table.play("Cy: tap 900", "Ana: tap 310", "Bo: tap 450", "Di: away")
    assert (table.sips, table.waiting) == ({"Cy": 1}, ["Bo"])


@pytest.mark.parametrize(("taps", "sips"), [([], {}), (["Ana: tap 5000", "Bo: tap 1"], {"Cy": 1, "Di": 1})])
def test_never_tapping_is_slowest_unless_nobody_taps(taps, sips):
    table = three_man(race="buttons").play("Bo: 1 4", *taps)
    table.time_out()
    assert table.sips == sips
