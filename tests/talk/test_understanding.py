import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from host.rules import snapshot
from host.rules.moves import Refused
from host.rules.names import same_key
from host.rules.options import Options
from host.rules.view import view
from host.talk.hearing.names import checked_name
from host.talk.telling.memory import Memory
from host.talk.telling.narrator import Narrator
from host.talk.telling.renderer import Renderer
from tests.support import phrases
from tests.support.table import Table, three_man, three_things

EXAMPLES = phrases.rows("phrases_examples.jsonl")


@pytest.mark.parametrize("row", EXAMPLES, ids=lambda row: f"{row['at']} {row['text']!r}")
def test_the_examples(row):
    assert phrases.judged(row) in ("right", "asked")


def test_the_tuning_set_keeps_to_the_targets():
    rows = phrases.rows("phrases_tuning.jsonl")
    outcomes = [phrases.judged(row) for row in rows]
    assert outcomes.count("asked") <= 0.03 * len(rows)
    assert outcomes.count("missed") <= 0.02 * len(rows) and outcomes.count("wrong") <= 0.005 * len(rows)


@pytest.mark.parametrize(
    ("at", "text", "means"),
    [
        ("host_roll", "Roll ", "roll"),
        ("host_roll", "ROLL.", "roll"),
        ("pitch", "Skip town on the dog", "plan"),
        ("pitch", "I start a fire and wave for help", "plan"),
        ("pitch", "Wait for it to yawn, then leave", "plan"),
        ("pitch", "I simply refuse to be in danger", "plan"),
        ("pitch", "hmm hang on lol", None),
        ("score", "all but the fez work", 2),
        ("score", "everything but the duck fails", 1),
        ("score", "the duck fails and so do the other two", 0),
        ("score", "nothing for the dog but the rest are fine", 2),
        ("score", "Bo: ✅❌✅ 3 cheers for no dog", 2),
        ("score", "1.5", None),
        ("give", "Ana instead of Zoë", ["Ana"]),
        ("race", "let me think", None),
        ("real_roll", "2 and 4\n*2 and 3", [2, 3]),
        ("one_die", "nine", None),
        ("one_die", "pass the chips", None),
        ("grab", "duck tape", [9]),
    ],
)
def test_meaning(at, text, means):
    assert phrases.meaning(at, text) == means


def test_close_names_are_asked_about():
    table = three_man(("Ana", "Bo", "Sam Lee", "Sam Ray")).play("Bo: 2 2")
    assert table.refuses("Bo", "sam") == "which_one"
    assert table.play("Bo: ray").waiting == ["Sam Ray"]


ODD_NAMES = [
    "李",
    "Not Bo",
    "Ana and Bo",
    "Last",
    "O'Neil",
    "R2-D2",
    "Dr. No",
    "Will",
    "<b>",
    "A",
    "Bo 2",
    "Six Pack",
]


@settings(max_examples=150)
@given(st.sampled_from(ODD_NAMES) | st.text("abeinorst 2.'-é", min_size=1, max_size=24))
def test_any_name_that_is_let_in_can_be_picked_as_the_pages_do(name):
    try:
        name = checked_name(name, Options())
    except Refused:
        assume(False)
    assume(same_key(name) not in ("ana", "bo", "cy"))
    table = Table("3man", ("Ana", "Bo", "Cy", name), dice="real").play("Ana: go Ana", "Bo: 2 2")
    assert table.consider("Bo", name).waited == [4]
    assert table.consider("Bo", f"Cy and {name}").waited == [3, 4]


@pytest.mark.parametrize(
    "plan", ["dog: no\nfez: OK\nrubber duck: 42", "dog: RUN\nDONE", "fez: why not?\nDONE"]
)
def test_a_plan_from_the_pages_is_complete_however_short(plan):
    table = three_things().play("Bo: 1 2 3", "Cy: any", "Di: any", f"Bo: {plan}")
    assert table.column("plan", "Bo")["Bo"] == plan.removesuffix("\nDONE") and "Bo" not in table.waiting


@settings(max_examples=400)
@given(
    st.sampled_from(sorted({row["at"] for row in EXAMPLES} | {"grab", "pitch", "lobby", "vote"})), st.data()
)
def test_any_message_can_be_told_and_only_a_move_changes_the_game(at, data):
    words = sorted({word for row in EXAMPLES for word in row["text"].split()})
    text = data.draw(st.text() | st.lists(st.sampled_from(words), max_size=12).map(" ".join))
    table = phrases.situation(at)
    stored = snapshot.dump(table.room)
    for sender in (phrases.sender(at), "Cy", None):
        turn = table.consider(sender, text)
        told = Narrator(Renderer(turn.room, "4821", Memory()), turn, version=0, speaker=False).tell()
        assert told.reply or turn.tapback
        assert turn.understood or view(turn.room, None, table.now) == table.view()
    assert snapshot.dump(table.room) == stored
