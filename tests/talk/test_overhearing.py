"""What an open microphone's words do, given a perfect recogniser."""

import pytest

from host.service import recordings
from host.store import rooms
from tests.support import phrases
from voice.hints import Heard


@pytest.fixture
def hears(party):
    def hear(text, *, overheard=True, turns_ago=0, unknown=()):
        def work(tx):
            visit = party.host.service.visit(tx, rooms.id_of(tx, party.code))
            recording = recordings.Recording(Heard(text, unknown), visit.room.waits - turns_ago, overheard)
            return recordings.take(visit, None, recording)

        return party.store.write(work)

    party.open(dice="real").moves("add Ana Bo Cy Dmitri Zoë", "go Ana")
    return hear


@pytest.mark.parametrize("word", ["Skip.", "Finish.", "Kick Bo.", "Undo.", "Set dice host.", "Cy, leave."])
def test_the_leaders_words_count_only_after_host(party, hears, word):
    hears("3, 4.")
    assert hears(word) == (None, "")
    assert hears(f"Host, {word.lower()}")[0]


def test_chatter_changes_nothing(party, hears):
    before = party.table.view
    for row in phrases.rows("phrases_examples.jsonl"):
        if row["means"] is None:
            assert hears(row["text"])[0] is None, row
    for text in ("Nine.", "Pass the chips.", "I had three or four.", "Go!", "Two for one tonight"):
        assert hears(text)[0] is None, text
    assert party.table.view["turn"] == before["turn"]


def test_the_hosts_own_lines_are_ignored_whole_and_by_the_sentence(party, hears):
    for dice in ("5 6", "2 4", "2 5", "4 5", "1 4"):
        assert hears(dice)[0] == "dice"
        line = party.table.view["lines"][-1]["text"]
        for stretch in (line, *line.split(". ")):
            assert hears(stretch) == (None, ""), stretch


def test_the_same_throw_twice_counts_once_the_host_has_said_it(party, hears):
    hears("five six")
    party.wait(8)
    assert hears("five six")[0] == "dice" and party.table.view["throws"] == 2


def test_a_throw_that_is_like_the_last_one_counts(party, hears):
    for first in (2, 3, 4, 5, 6):
        assert hears(f"{first} and 6" if first < 6 else "1 and 6")[0] == "dice"


def test_an_answer_is_spoken_but_a_link_is_not(party, hears):
    assert hears("Score.")[1] == party.table.view["lines"][-1]["text"]
    assert "/screen/" in hears("Host, screen.")[1]
    assert "/screen/" not in str(party.table.view)


def test_a_throw_that_was_heard_after_its_turn_had_passed_is_dropped(party, hears):
    understood, reply = hears("3 4", overheard=False, turns_ago=1)
    assert understood is None and "too late" in reply and party.table.view["throws"] == 0


def test_a_name_that_cannot_be_heard_is_offered_a_tap_or_a_text(hears):
    assert (
        "Xzavyr or 李 when it's spoken, so tap or text"
        in hears("um", overheard=False, unknown=("Xzavyr", "李"))[1]
    )


def test_a_plan_needs_a_thing_in_it(party, hears):
    party.table.moves("play 3 things", "go Ana")
    party.table.says("Ana: The moon has rolled into the garden.")
    party.table.moves(*(f"{name}: any" for name in ("Bo", "Cy", "Dmitri", "Zoë")))
    assert hears("Bo, can you get me another one from the fridge") == (None, "")
    assert (
        hears(f"Bo, I hide behind the {party.table.column('things')['Bo'][0]} until it leaves.")[0] == "plan"
    )
