"""With `judge: room`, and the audience's part in any game."""

import random

import pytest

from host.talk.telling.renderer import Renderer
from tests.games.three_things.voting import (
    CROWD,
    audience_answers,
    grab_all,
    number_of,
    picking,
    plan_for,
    polls,
    things_of,
    vote,
    voting,
    write_all,
)
from tests.support.table import Table, three_things


def test_a_vote_is_a_ration_and_the_last_one_reveals_the_writers():
    table = voting()
    assert [set(entry) for entry in table.view()["ballot"]] == [{"number", "things", "plan"}] * 4
    assert table.refuses("Bo", str(number_of(table, "Bo"))) == "own_vote"
    assert table.refuses("Bo", "5") == table.refuses("Bo", "Cy") == "vote_by_number"
    vote(table, Ana="Cy", Bo="Ana", Cy="Bo")
    vote(table, Ana="Bo", Di="Bo")
    assert table.rations == {"Ana": 1, "Bo": 3, "Cy": 0, "Di": 0}
    view = table.view()
    assert (view["round"], view["ballot"]) == (2, [])
    assert {each["name"]: each["voters"] for each in view["reveal"]}["Bo"] == ["Ana", "Cy", "Di"]
    assert [cue.name for cue in table.memory.cues if cue.shows == "verdict"][-2:] == ["Ana", "Bo"]
    assert table.refuses("Di", "undo") == "undo_throw"


def test_a_writer_who_does_not_vote_collects_only_from_the_audience():
    table = vote(voting(), Ana="Bo", Cy="Bo", Di="Ana")
    audience_answers(table, polls(table)[-1], **{f"n{number_of(table, 'Bo')}": 7})
    table.time_out()
    assert table.rations == {"Ana": 1, "Bo": 2, "Cy": 0, "Di": 0}


def test_tied_favourites_get_one_each():
    table = voting()
    audience_answers(table, polls(table)[-1], **{f"n{number_of(table, name)}": 3 for name in ("Cy", "Di")})
    assert table.play("Ana: skip").rations == {"Ana": 0, "Bo": 0, "Cy": 1, "Di": 1}


def test_the_table_is_not_told_that_a_vote_was_for_the_voters_own_plan():
    table = voting()
    table.play(f"Table: Bo {number_of(table, 'Bo')}")
    assert vote(table, Ana="Bo", Cy="Ana", Di="Ana").rations == {"Ana": 2, "Bo": 0, "Cy": 0, "Di": 0}


def test_votes_in_loose_words():
    table = picking(things="free")
    table.play("Ana: oar, wig, jam", "Bo: fez, rope, lamp", "Cy: drum, rope, sled", "Di: kite, soup, tuba")
    table.play("Bo: The fez is a helicopter, and I tie the lamp on with the rope.")
    write_all(table)
    table.room.state.heat.sort(key=lambda pitch: pitch.player)

    def meant(text):
        turn = table.consider("Ana", text)
        return turn.room.state.ballots.get(1) or (turn.refusal and turn.refusal.code)

    for text in (
        "number 2",
        "#2",
        "the second one",
        "2nd",
        "the fez one",
        "to",
        "the helicopter one",
        "3, no wait, 2",
    ):
        assert meant(text) == 2, text
    for text in (
        "I vote for the one with the rope and the lamp",
        "I like 3 but 2 is better",
        "3 was awful, 2",
    ):
        assert meant(text) == 2, text
    assert meant("the last one") == 4
    for text in ("not 2", "is 2 any good?", "one second", "there are 2 pizzas in the oven", "good one"):
        assert meant(text) is None, text
    assert meant("the rope one") == meant("2 and 3") == meant("Bo's one") == "vote_by_number"
    assert meant("And then I row away with the oar, waving my wig.") == "plan_missed_the_vote"
    assert table.play("Ana: 3", "Ana: no, 2").column("vote", "Ana")["Ana"] == 2
    assert table.play("Ana: cheer 3", "Ana: skip").view()["reveal"][2]["cheers"] == ["Ana"]


def test_no_jumble_of_words_trips_the_reader_of_votes():
    table, chance = voting(), random.Random(0)
    table.sense, thing = None, things_of(table, "Bo")[0]
    words = [
        thing,
        *"lol 😂 🐶 one 2 99999999999 last the Bo cheer no wait but , ? : to floats twenty vote".split(),
    ]
    turns = [
        table.consider("Ana", " ".join(chance.choices(words, k=chance.randint(1, 6)))) for _ in range(400)
    ]
    assert {turn.room.state.ballots.get(1) for turn in turns} <= {None, 1, 2, 3, 4}
    assert 20 < sum(turn.understood == "vote" for turn in turns) < 300


@pytest.mark.parametrize(("players", "sizes"), [(6, [6]), (7, [4, 3]), (9, [3, 3, 3]), (16, [4, 4, 4, 4])])
def test_heats(players, sizes):
    table, seen, keys = voting(CROWD[:players]), [], set()
    while table.phase == "ballot":
        assert len(table.waiting) == players
        seen.append(len(table.view()["ballot"]))
        keys.add(polls(table)[-1].key)
        table.play(*(f"{name}: {2 if number_of(table, name) == 1 else 1}" for name in table.waiting))
    assert seen == sizes and len(keys) == len(sizes)
    assert sum(table.rations.values()) == players * len(sizes)


def test_one_plan_or_none_needs_no_vote():
    table = grab_all(picking())
    table.play(f"Bo: {plan_for(things_of(table, 'Bo'))}", "Ana: skip")
    assert table.rations == {"Ana": 0, "Bo": 1, "Cy": 0, "Di": 0}
    assert grab_all(table).play("Ana: skip").view()["round"] == 3


def test_a_texter_gets_the_plans_and_a_caller_can_key_one():
    table = picking(channel="text")
    table.speaker = True
    table.join("Eve", "call")
    text = write_all(table).texts["Ana"]
    assert all(f"{each['number']}) {each['plan']}" in text for each in table.view()["ballot"])
    assert f"Yours is {number_of(table, 'Ana')}." in text
    expected = Renderer(table.room, "4821", table.memory).expects(table.player("Eve"))
    assert (expected.menu, expected.keys) == ((), 1) and "Eve" in table.waiting


def test_a_late_grab_by_text_replaces_what_the_whistle_dealt():
    table = picking(channel="text")
    wanted = [chip["thing"] for chip in table.column("spread", "Bo")["Bo"]][:3]
    assert len(things_of(table.play("Ana: whistle"), "Bo")) == 3
    assert things_of(table.play(f"Bo: {', '.join(wanted)}"), "Bo") == wanted
    table.wait(11)
    assert table.refuses("Cy", "any") == "hand_final"


def test_a_vote_by_text_that_comes_too_late_takes_no_chip():
    table = voting(channel="text")
    table.time_out()
    table.room.state.hands[2].spread[0] = 1
    assert table.refuses("Bo", "1") == "vote_too_late"
    table.wait(11)
    assert len(things_of(table.play("Bo: 1"), "Bo")) == 1


def test_a_plan_stays_on_the_ballot_when_its_writer_leaves():
    table = voting()
    ballot, number = table.view()["ballot"], number_of(table, "Di")
    assert vote(table, Di="Ana").play("Di: leave").view()["ballot"] == ballot
    table.play(*(f"{name}: {number}" for name in table.waiting))
    assert table.view()["round"] == 2


def test_set_judge_room_waits_for_a_round_whose_things_nobody_has_seen():
    table = write_all(three_things(rounds=1).play("Ana: set judge room"))
    assert table.phase == "score"
    table.play("Ana: 1", "Ana: 1", "Ana: 1")
    assert table.view()["secret"] and "Last round" in table.said
    assert write_all(table).phase == "ballot"
    assert Table("3things").play("Ana: go", "Ana: set judge room").phase == "grab"


def test_the_automatic_judge_rescues_a_room_of_two():
    table = grab_all(picking(CROWD[:3], helpers=("judge",))).play("Cy: leave", "Ana: set judge auto")
    assert write_all(table).phase == "score" and not table.view()["paused"]


def test_finish_in_a_ballot_counts_the_votes_so_far():
    table = vote(voting(), Ana="Bo", Bo="Cy").play("Ana: finish")
    assert table.view()["winners"] == ["Bo"] and len(table.memory.night[-1].plans) == 4


def test_watchers_cheers_outlast_their_poll():
    table = write_all(three_things(laps=1))
    audience_answers(table, polls(table)[-1], cheer=5)
    table.play("Ana: 1", "Di: cheer")
    assert [poll.about for poll in polls(table)] == ["Bo's plan", "Cy's plan"]
    assert [pitch["crowd_cheers"] for pitch in table.view()["pitches"]] == [5, 0]
    grab_all(table.play("Ana: 1", "Ana: 1"))
    audience_answers(table, polls(table)[0], cheer=6)
    table.play("Ana: skip")
    audience_answers(table, polls(table)[0], cheer=1)
    assert "6 cheers" in table.play("Ana: finish").said and not polls(table)
    assert table.view()["most_cheered"]["name"] == table.memory.night[-1].plans[0].name == "Bo"
    assert table.memory.night[-1].plans[0].cheers == 6


@pytest.mark.parametrize(("second_vote", "winners"), [("Bo", ["Bo"]), ("Ana", ["Ana"])])
def test_the_audience_only_settles_a_tied_tiebreak(second_vote, winners):
    table = vote(voting(rounds=1), Ana="Bo", Bo="Ana", Cy="Ana", Di="Bo")
    assert len(table.view()["reveal"]) == 4
    assert table.refuses("Ana", "aloud") == "room_reads"
    table.play("Ana: done", "Bo: done")
    audience_answers(table, polls(table)[-1], Ana=2, Bo=9)
    assert table.play("Cy: Ana", f"Di: {second_vote}").view()["winners"] == winners


def test_a_plan_that_is_sent_twice_is_read_once():
    table = grab_all(picking())
    plan = f"The {things_of(table, 'Bo')[0]} floats me to Spain"
    table.play(f"Bo: {plan}", f"Bo: {plan}").time_out()
    assert table.room.state.pitches[0].plan == plan


@pytest.mark.parametrize("words", ["no wait {}", "no, {}", "oops I meant {}", "sorry, number {}"])
def test_second_thoughts_change_a_vote_after_others_have_voted(words):
    table = vote(voting(), Bo="Ana", Cy="Ana")
    number = number_of(table, "Di")
    assert table.play(f"Bo: {words.format(number)}").column("vote", "Bo")["Bo"] == number


def test_a_writer_who_asks_is_told_their_number_and_the_table_is_not():
    table = voting()
    assert f"Yours is {number_of(table, 'Bo')}," in table.asks("Bo", "things")
    assert "Yours is" not in table.asks(None, "things", about="Bo")


@pytest.mark.parametrize(
    ("words", "part"), [("ill take the first three", slice(3)), ("last 2 please", slice(4, 6))]
)
def test_a_texter_picks_by_place_in_their_spread(words, part):
    table = picking(channel="text")
    state = table.room.state
    listed = [state.thing_on(chip).text for chip in state.hands[table.player("Bo").id].offer]
    assert things_of(table.play(f"Bo: {words}"), "Bo") == listed[part]
