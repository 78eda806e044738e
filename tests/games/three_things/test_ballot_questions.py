"""What voters ask, and what a reveal tells them."""

import pytest

from tests.games.three_things.voting import audience_answers, number_of, polls, vote, voting
from tests.support.table import three_things


@pytest.mark.parametrize("text", ["who wrote 2", "whose was number 2?", "who wrote the fez one"])
def test_who_wrote_a_plan_is_told_only_after_the_reveal(text):
    table = voting(channel="text")
    number = number_of(table, "Cy")
    assert table.refuses("Bo", text) == "writers_secret"
    vote(table, Ana="Bo", Bo="Cy", Cy="Bo", Di="Bo")
    assert f"{number} was Cy" in table.play(f"Bo: {text}").reply
    assert "Bo 3" in table.play("Di: who won that round").reply


def test_with_no_vote_there_is_no_writer_to_ask_about():
    assert three_things().says("Ana", "who wrote that") != "question"


@pytest.mark.parametrize("channel", ["call", "text", "web"])
def test_the_plans_can_be_had_again_and_come_once(channel):
    table = voting(channel=channel)
    plans = [pitch.plan for pitch in table.room.state.heat]
    table.memory.gathered.clear()
    for _ in ("before their vote", "after it"):
        reply = table.play("Ana: what were the plans").reply
        assert [reply.count(plan) for plan in plans] == [1] * 4
        vote(table, Ana="Bo")


def test_a_caller_who_missed_the_reading_hears_the_plans_on_coming_back():
    table = voting(channel="call").play("Ana: away")
    table.memory.gathered.clear()
    table.play("Ana: back")
    assert all(pitch.plan in table.reply for pitch in table.room.state.heat)
    assert "Number 1" not in table.play("Bo: score").reply


def test_a_winner_with_fewer_votes_is_said_to_have_the_audience():
    table = voting()
    poll = next(each for each in polls(table) if each.move == "vote")
    audience_answers(table, poll, **{f"n{number_of(table, 'Cy')}": 5})
    vote(table, Ana="Bo", Bo="Cy", Cy="Bo", Di="Ana")
    assert any("1 vote" in line and "audience" in line and "Cy!" in line for line in table.lines)
