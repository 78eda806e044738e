import pytest

from scenarios.deck import custom, pack
from tests.support.table import Table, three_things

GRABS = ("Bo: dog, fez, rubber duck", "Cy: 4 5 6", "Di: tuba and anvil and kite")
BO_PLAN = "Bo: The dog digs, the fez hides me and the duck floats."
PLANS = (BO_PLAN, "Cy: aloud", "Di: aloud")


def play_round(table, counts):
    """`counts` holds each player's rations."""
    judge = table.view()["judge"]
    if table.phase == "scenario":
        table.play(f"{judge}: The moon has rolled into the garden.")
    players = table.waiting
    table.play(*(f"{name}: any" for name in players), *(f"{name}: aloud" for name in players))
    for _ in players:
        table.play(f"{judge}: {counts.get(table.view()['pitcher'], 0)}")
    return judge


def tied_game():
    table = three_things(laps=1)
    for _ in range(4):
        play_round(table, {"Bo": 2, "Cy": 2, "Di": 1})
    return table


def test_the_first_to_say_me_judges():
    table = Table("3things").play("Ana: go")
    assert (table.phase, table.waiting) == ("first_judge", ["Ana", "Bo", "Cy", "Di"])
    assert table.play("Cy: me").view()["judge"] == "Cy"
    assert table.refuses("Di", "me") == "too_late"


def test_it_takes_three():
    assert Table("3things", ("Ana", "Bo")).refuses("Ana", "go") == "too_few"


def test_the_first_claim_wins_a_chip_and_the_second_keeps_the_rest():
    table = three_things()
    assert [chip["number"] for chip in table.view()["pool"]] == list(range(1, 56))
    table.play("Bo: fez", "Cy: dog, fez, kazoo")
    assert "fez is Bo's" in table.reply
    assert table.column("things") == {"Ana": [], "Bo": ["fez"], "Cy": ["dog", "kazoo"], "Di": []}
    assert table.refuses("Di", "fez") == "taken"
    assert table.refuses("Di", "56") == "no_such_chip"
    assert table.refuses("Ana", "goat") == "you_judge"
    assert table.play("Bo: drop fez", "Di: 2").column("things")["Di"] == ["fez"]


def test_phones_are_offered_different_things():
    table = Table("3things", channel="text").play("Ana: go Ana")
    offers = [set(hand.offer) for hand in table.room.state.hands.values()]
    assert [len(offer) for offer in offers] == [6, 6, 6] and len(set.union(*offers)) == 18
    assert not offers[0] & set(table.play("Bo: more").room.state.hands[2].offer)
    assert len(table.play("Bo: any").column("things")["Bo"]) == 3


def test_the_slow_are_heckled_once_somebody_has_three():
    table = three_things().play(GRABS[0])
    assert "Cy and Di" in table.said
    assert "my gran is faster" in table.play("Bo: heckle my gran is faster").said


def test_the_whistle_leaves_players_what_they_hold():
    table = three_things().play("Bo: dog", "Ana: blower Di")
    assert table.refuses("Cy", "whistle") == "not_your_whistle"
    assert table.play("Di: whistle").waiting == ["Bo"]
    assert table.refuses("Cy", "fez") == "grab_too_late"
    table.play("Bo: the dog digs me out")
    assert table.refuses("Ana", "2") == "count_too_high"
    assert table.play("Ana: 1").rations == {"Ana": 0, "Bo": 1, "Cy": 0, "Di": 0}
    assert table.view()["round"] == 2


def test_a_grab_by_text_counts_for_ten_seconds_after_the_whistle():
    table = three_things(channel="text").play(GRABS[0], "Ana: whistle")
    table.wait(9)
    assert table.play("Cy: goat").waiting == ["Bo", "Cy"]
    table.wait(2)
    assert table.refuses("Di", "tuba") == "grab_too_late"


def test_made_up_things_are_no_two_alike():
    table = three_things(things="free").play("Bo: a rope, a jet pack, soup", "Cy: Rope, a wig, my uncle")
    assert table.column("things")["Cy"] == ["wig", "uncle"]
    assert table.view()["pool"] == []


def test_a_plan_is_complete_once_it_covers_each_thing():
    table = three_things().play(*GRABS)
    assert table.says("Bo", "dog, fez, rubber duck") is None
    assert "Bo" in table.play("Bo: the dog digs a tunnel", "Bo: I bail with the fez").waiting
    assert "Bo" not in table.play("Bo: and ride the duck home").waiting
    assert table.play("Cy: I just run for it", "Cy: done").waiting == ["Di"]


def test_a_plan_may_come_with_the_grab():
    table = three_things().play("Bo: fez: nobody looks at anything else")
    assert table.column("things")["Bo"] == ["fez"]
    assert table.column("plan", "Bo")["Bo"] == "fez: nobody looks at anything else"


def test_a_plan_stops_at_1600_characters_in_all():
    table = three_things().play(*GRABS, "Bo: the dog digs " + "very deep " * 150)
    assert table.refuses("Bo", "the fez hides me " + "very well " * 10) == "plan_too_long"


def test_scoring_goes_clockwise_and_reads_out_plans_and_remarks():
    table = three_things().play(*GRABS, *PLANS)
    assert (table.view()["pitcher"], "The dog digs" in table.said) == ("Bo", True)
    assert table.refuses("Ana", "4") == "count_too_high"
    assert table.refuses("Cy", "3") == "not_your_turn"
    table.play("Ana: all but the fez. Ducks are underrated")
    assert "Bo gets 2" in table.reply and "Ducks are underrated" in table.said
    assert table.play("Ana: Di 3, Cy 1").rations == {"Ana": 0, "Bo": 2, "Cy": 1, "Di": 3}


def test_a_late_plan_counts_until_it_is_scored():
    table = three_things().play(*GRABS, "Ana: skip", "Di: the tuba scares it off", "Ana: 0")
    assert table.refuses("Bo", "the dog digs me out") == "plan_too_late"
    assert "the tuba scares it off" in table.play("Ana: 0").said


def test_a_silent_judge_gives_a_ration_a_thing_but_none_for_no_plan():
    table = three_things().play(*GRABS, BO_PLAN)
    for _ in range(4):
        table.time_out()
    assert table.rations == {"Ana": 0, "Bo": 3, "Cy": 0, "Di": 0}


def test_grabbed_chips_come_back_other_side_up():
    table = three_things(deck=custom("own", ["One.", "Two."], [])).play(
        GRABS[0], "Ana: whistle", BO_PLAN, "Ana: 1"
    )
    assert [chip["thing"] for chip in table.view()["pool"][:4]] == [
        "back of 0",
        "back of 1",
        "back of 2",
        "kazoo",
    ]


def test_totals_are_secret_until_the_end():
    table = three_things()
    play_round(table, {"Bo": 3, "Cy": 1})
    assert table.column("rations", "Cy") == {"Ana": None, "Bo": None, "Cy": 1, "Di": None}
    assert set(table.column("rations").values()) == {None}
    assert "3" not in table.play("Cy: score").reply.partition("Grab")[0]
    assert table.play("Ana: finish").column("rations") == {"Ana": 0, "Bo": 3, "Cy": 1, "Di": 0}


def test_everybody_judges_each_lap_and_the_most_rations_wins():
    table = three_things()
    judges = [play_round(table, {"Cy": 2, "Di": 1}) for _ in range(8)]
    assert judges == ["Ana", "Bo", "Cy", "Di"] * 2
    assert (table.phase, table.view()["winners"]) == ("over", ["Cy"])


def test_if_all_tie_everybody_wins():
    table = three_things(laps=1)
    for _ in range(4):
        play_round(table, dict.fromkeys(("Ana", "Bo", "Cy", "Di"), 1))
    assert (table.phase, table.view()["winners"]) == ("over", ["Ana", "Bo", "Cy", "Di"])


def test_survivors_draw_blind_one_at_a_time_and_the_rest_vote():
    table = tied_game()
    assert (table.phase, table.waiting) == ("tiebreak", ["Bo"])
    assert [len(things) for things in table.column("things", "Cy").values()] == [0, 3, 0, 0]
    assert table.play("Bo: aloud").waiting == ["Bo"]
    things = table.play("Bo: done").column("things")["Cy"]
    table.play("Cy: " + ". ".join(f"The {thing} keeps me warm" for thing in things))
    assert (table.phase, table.waiting) == ("vote", ["Ana", "Di"])
    assert table.refuses("Bo", "Bo") == "survivors_do_not_vote"
    assert table.refuses("Ana", "Di") == "vote_for"
    assert table.play("Ana: Cy", "Di: I vote for Cy").view()["winners"] == ["Cy"]


@pytest.mark.parametrize("votes", [["Ana: Bo", "Di: Cy"], ["Ana: skip"]])
def test_a_tied_or_empty_vote_shares_the_win(votes):
    assert tied_game().play("Ana: skip", "Ana: skip", *votes).view()["winners"] == ["Bo", "Cy"]


def test_no_card_comes_twice_and_the_judge_writes_the_blanks():
    table = Table("3things", deck=pack("classic")).play("Ana: go Ana")
    seen = []
    for _ in range(80):
        seen.append(table.view()["scenario"])
        if table.phase == "scenario":
            assert table.play("Ana: Bees, everywhere.").view()["scenario"] == "Bees, everywhere."
        table.play("Ana: finish", "Ana: go Ana")
    assert (seen.count(None), len(set(seen))) == (2, 79)


def test_a_redrawn_card_never_returns_and_the_chips_go_back():
    table = three_things(deck=custom("own", ["One.", "Two.", "Three."], []))
    upsetting = table.view()["scenario"]
    assert table.refuses("Bo", "redraw") == "judge_or_leader"
    assert len(table.play("Bo: dog", "Ana: redraw").view()["pool"]) == 55
    seen = {table.play("Ana: finish", "Ana: again", "Bo: me").view()["scenario"] for _ in range(12)}
    assert seen == {"One.", "Two.", "Three."} - {upsetting}


def test_a_family_room_gets_clean_cards_and_masked_words():
    table = three_things(family=True).play(
        *GRABS, "Bo: the dog bites its ass, the fez hides me, the duck floats"
    )
    assert "bites its bleep" in table.play("Ana: skip").said
    seen = {table.play("Ana: finish", "Ana: go Ana").view()["scenario"] for _ in range(140)}
    assert seen == {card.text or None for card in pack("classic").cards if card.family}


def test_scoring_opens_at_once_when_the_last_writer_leaves():
    assert three_things().play(*GRABS, *PLANS[:2], "Di: leave").phase == "score"


def test_a_judge_who_leaves_is_replaced_and_the_plans_are_kept():
    table = three_things().play(*GRABS, *PLANS[:2], "Ana: leave")
    assert (table.view()["judge"], table.waiting) == ("Bo", ["Di"])
    assert table.play(PLANS[2]).view()["pitcher"] == "Cy"
    assert "The dog digs" in table.play("Bo: 1", "Bo: 2").said and table.waiting == ["Cy"]


def test_a_latecomer_is_told_when_they_play_and_is_not_waited_for():
    table = three_things(laps=1)
    play_round(table, {"Cy": 3})
    table.join("Eve", "text")
    assert "Eve plays from round 3" in table.said and "Eve" not in table.waiting
    assert [play_round(table, {}) for _ in range(4)] == ["Bo", "Cy", "Di", "Eve"]


def test_an_away_player_is_passed_over_as_judge():
    table = three_things(laps=1).play("Bo: away")
    assert [play_round(table, {"Cy": 1}) for _ in range(3)] == ["Ana", "Cy", "Di"]
    assert table.phase == "over"


def test_a_crowd_is_advised_to_play_one_lap():
    assert (
        "set laps 1" in Table("3things", [f"Guest {letter}" for letter in "ABCDEFG"]).play("Table: go").said
    )


def test_the_summary_replays_the_most_cheered_plan():
    table = three_things().play(*GRABS, *PLANS, "Cy: cheer", "Di: 👏")
    assert table.refuses("Bo", "cheer") == "own_cheer"
    assert table.refuses("Cy", "cheer") == "cheered_once"
    table.play("Ana: 1", "Bo: cheer", "Ana: finish")
    assert "2 cheers, came from Bo: The dog digs" in table.said
