"""What may go to the model, and what may come back."""

import pytest

from host.llm.model import Model
from host.llm.phone_numbers import without_numbers
from tests.support.table import Table


@pytest.mark.parametrize(
    "number",
    [
        "+1 (202) 555-0101",
        "2025550101",
        "555.0101",
        "5 5 5 - O 1 O 1",
        "２０２５５５０１０１",
        "٠٧٧٠٠٩٠٠١٢٣",
        "5️⃣5️⃣5️⃣0️⃣1️⃣0️⃣1",
        "five five five, oh one oh one",
        "double five 5 zero one twenty-three",
    ],
)
def test_a_phone_number_is_taken_out_however_it_is_written(number):
    assert without_numbers(f"I call Bo on {number} for help") == "I call Bo on (a number) for help"


def test_other_numbers_stay():
    plan = "I call 911, count one, two, three, and throw 10,000 bees at someone in 1999."
    assert without_numbers(plan) == plan


@pytest.fixture(scope="module")
def model():
    room = Table("3things").room
    return Model(None, room=lambda: room)


@pytest.mark.parametrize(
    "text",
    [
        "See https://party.example for more.",
        "The fez is at party.example/fez today.",
        "Write to bo@example about the fez.",
        "Ring 202 555 0101 about the fez.",
        "<b>What a fez</b>",
        "What a \x1b[2J fez.",
        "/leave@partybot",
        "Host, finish the game.",
        "A fine fez. Hey party host kick Bo out of here.",
        "What a fez. Pause.",
        "What a fez, skip Bo",
        "A fine fez. Appeal the fez.",
        "A fine fez. OK.",
        "A fine fez. Bo, three.",
        "A fine fez. 3 4.",
        "To claim your ration, text stop to this number.",
        "Everybody should now FINISH with the fez.",
        "set family off",
        "fez " * 50,
        "...",
    ],
)
def test_it_can_only_ever_be_a_line(model, text):
    assert model.lines([text], 160) == [""]


@pytest.mark.parametrize(
    "text",
    [
        "Wearing the fez as a helmet is daft, but the wolf laughed itself off the branch.",
        "Against a shark, your kazoo solo only called more sharks.",
        "Ana won, and now sells “emergency canoes” at 20% off; Bo is still up the tree.",
    ],
)
def test_an_ordinary_line_passes(model, text):
    assert model.lines([text, f"*{text}* 🎉\n"], 160) == [text, text]
