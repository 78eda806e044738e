import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from host.rules import choosing, engine
from host.rules.game import GAMES
from host.rules.moves import Refused
from host.rules.options import Options
from host.talk.script import SCRIPTS
from tests.support.table import Table

AMOUNTS = {
    "set pitch seconds 2 minutes": 120,
    "set pitch to two minutes please": 120,
    "set pitch time 1.5 min": 90,
    "set pitch 1:30": 90,
    "set pitch 2m30s": 150,
    "set pitch a minute and a half": 90,
    "set pitch two and a half minutes": 150,
    "set pitch half a minute": 30,
    "set pitch minutes 3": 180,
    "set pitch_seconds = 90s": 90,
    "set pitch seconds forty-five": 45,
    "set pitch seconds a hundred and ten": 110,
    "set pitch 1 minute and 5 seconds": 65,
}
UNCLEAR = (
    "2.5",
    "1 0",
    "-5",
    "10-20",
    "30 or 40",
    "2k",
    "2 hours",
    "one twenty",
    "1,5",
    "5%",
    "11 minutes",
    "",
)


@pytest.mark.parametrize("text", AMOUNTS)
def test_an_amount_is_read_whole(text):
    table = Table("3things", pitch_seconds=7).play(f"Ana: {text}")
    assert table.room.options.pitch_seconds == AMOUNTS[text] and str(AMOUNTS[text]) in table.reply


@pytest.mark.parametrize("amount", UNCLEAR)
def test_part_of_an_amount_is_never_taken(amount):
    assert Table("3things").refuses("Ana", f"set pitch seconds {amount}") == "bad_amount"


def test_counts_are_read_whole_too():
    table = Table("3man").play("Ana: set sip cap 1,000", "Ana: set rounds twenty five")
    assert (table.room.options.sip_cap, table.room.options.rounds) == (1000, 25)
    assert table.refuses("Ana", "set laps 2 minutes") == table.refuses("Ana", "set laps 1.5") == "bad_amount"


@pytest.mark.parametrize(
    ("game", "chosen", "text", "note"),
    [
        ("3things", {}, "set rounds 3", "only with judge auto. For now, SET LAPS"),
        ("3things", {"judge": "auto"}, "set laps 3", "only with judge players. For now, SET ROUNDS"),
        ("3man", {"drinks": "points"}, "set sip cap 3", "only with drinks sips"),
        ("3man", {}, "set laps 3", "3 Man doesn't use it"),
        ("3things", {}, "set laps 3", None),
    ],
)
def test_an_option_that_does_not_count_now_is_kept_with_a_note(game, chosen, text, note):
    table = Table(game, helpers=("judge",), **chosen).play(f"Ana: {text}")
    assert table.view()["options"]["_".join(text.split()[1:-1])] == 3
    assert note in table.reply if note else "only" not in table.reply


@pytest.mark.parametrize(
    ("chosen", "lines", "drinks"),
    [
        ({}, ["set family on"], "sips"),
        ({"drinks": "points"}, ["set family on", "set family on"], "points"),
        ({"family": True}, ["set laps 1"], "sips"),
        ({"family": True, "drinks": "points"}, ["set drinks sips"], "sips"),
    ],
)
def test_after_family_the_room_is_as_it_was_chosen(chosen, lines, drinks):
    table = Table("3man", **chosen).play(*(f"Ana: {line}" for line in lines))
    assert table.room.options.drinks == "points"
    assert table.play("Ana: set family off").room.options.drinks == drinks


PIECES = "0 1 9 30 1,000 999999999999 ² ٣ . : - , / a an and half minute minutes m s to off "
PIECES += "hundred thousand forty five ½"
AMOUNT = st.lists(st.sampled_from([*PIECES.split(), " ", " ", " "]) | st.text(max_size=2), max_size=10).map(
    "".join
)
VALUE = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=6), st.lists, max_leaves=3
)


OPTIONS = choosing.shared_options()


def is_allowed(chosen):
    values = [(getattr(chosen, name), option) for name, option in OPTIONS.items()]
    amounts = [
        (value, option) for value, option in values if option.is_amount and (value or not option.or_off)
    ]
    within = (option.limits[0] <= value <= option.limits[1] for value, option in amounts)
    return all(within) and all(value in option.choices for value, option in values if option.choices)


def test_each_stored_option_is_declared_and_each_label_is_of_an_option():
    assert tuple(OPTIONS) == Options.__struct_fields__
    for name, script in SCRIPTS.items():
        for option, words in script.option_words.items():
            assert {*words.choices, *words.phrases} - {"amount", *map(str, words.amounts)} == set(
                GAMES[name].options[option].choices
            )


@settings(max_examples=600)
@given(st.sampled_from(list(OPTIONS)), AMOUNT)
def test_any_words_after_an_option_leave_it_within_its_range(option, amount):
    table = Table("3things", ["Ana"])
    table.says("Ana", f"set {option} {amount}")
    assert table.reply and is_allowed(table.room.options)


@given(
    st.integers(0, 9),
    st.integers(1, 59),
    st.sampled_from(["{} min {} sec", "{}:{:02}", "{}m{}s", "{} minutes and {}"]),
)
def test_minutes_and_seconds_add_up(minutes, seconds, form):
    table = Table("3man", ["Ana"]).play(f"Ana: set turn {form.format(minutes, seconds)}")
    assert table.room.options.turn_seconds == 60 * minutes + seconds


@settings(max_examples=300)
@given(st.dictionaries(st.sampled_from(list(OPTIONS)) | st.text(max_size=3), VALUE, max_size=3))
def test_any_options_open_a_sound_room_or_are_refused(chosen):
    try:
        assert is_allowed(engine.open_room("3man", chosen, "seed").options)
    except Refused as refusal:
        assert refusal.code in (
            "unknown_option",
            "bad_choice",
            "bad_amount",
            "bad_amount_or_off",
            "unknown_deck",
        )


@pytest.mark.parametrize(
    ("game", "option", "before", "text", "after"),
    [
        ("3things", "things", "chips", "lets make up our own things", "free"),
        ("3things", "things", "chips", "Can we invent the Things instead?", "free"),
        ("3things", "things", "free", "can we use the chips", "chips"),
        ("3things", "judge", "room", "lets take turns judging", "players"),
        ("3man", "dice", "real", "we dont have any dice", "host"),
        ("3man", "drinks", "sips", "can we just play for points", "points"),
        ("3man", "drinks", "points", "let's play for sips", "sips"),
    ],
)
def test_a_way_to_play_is_asked_for_in_plain_words(game, option, before, text, after):
    table = Table(game, **{option: before}).play(f"Ana: {text}")
    assert table.view()["options"][option] == after
