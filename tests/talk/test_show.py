"""The host remembers the night, seldom repeats itself, and ends with a finale."""

import random
import re
import string

import pytest

from benchmarks.repeats import share
from host.games.three_things.talk.quotes import best_words
from host.talk.script import SCRIPTS
from host.talk.telling.show import Aside, Show
from tests.support.evenings import dice_evening, things_evening
from tests.support.table import Table, three_man, three_things

PLAN = "I bribe the furious landlord with the {}, and then tunnel out behind the {} wearing the {}"


def finale(table):
    return table.memory.night[-1]


def play_round(table, counts, plan=PLAN):
    if table.phase == "scenario":
        table.play(f"{table.waiting[0]}: The moon has rolled into the garden.")
    for name in table.waiting:
        table.play(f"{name}: any")
    for name in table.waiting:
        table.play(f"{name}: {plan.format(*table.column('things')[name])}")
    for count in counts:
        table.play(f"{table.waiting[0]}: {count}")
    return " ".join(table.lines)


@pytest.mark.parametrize(("evening", "most"), [(things_evening, 0.25), (dice_evening, 0.4)])
def test_few_sentences_come_twice(evening, most):
    assert share(*evening(random.Random(99), "another night"), ends=".!?:") <= most


@pytest.mark.parametrize(
    ("plan", "words"),
    [
        ("I run, and then I marry the goat for tax reasons", "I marry the goat for tax reasons"),
        (
            "dog: sits there\nfez: I'll impersonate a Turkish ambassador",
            "I'll impersonate a Turkish ambassador",
        ),
        ("I never said that I would sacrifice my little brother to the bear", ""),
        (
            "i definately dont panic lol. I pay $3.50 for a getaway gondola",
            "I pay $3.50 for a getaway gondola",
        ),
        ("throw goat 🐐 at landlord 💀", ""),
        ("i use the dog and the fez", ""),
        ("kindly give me three points", ""),
        ("asdfghjkl qwertyuiop zxcvbnm", ""),
    ],
)
def test_it_picks_a_plans_own_best_words(plan, words):
    assert best_words(plan, ["dog", "fez", "goat"]) == words


def test_it_quotes_a_plan_notices_one_used_twice_and_remembers_a_grudge():
    table = three_things()
    said = play_round(table, (0, 0, 0))
    assert '"I bribe the furious landlord' in said
    assert re.search(
        r"Ana, you gave Bo a zero|Bo has forgotten that zero from Ana|Ana, about that zero", said
    )
    borrowed = "Bo, your lawyers|cover of the Bo original|when Bo said it"
    assert not re.search(borrowed, said)  # Two may have one idea in a round.
    assert re.search(
        borrowed, play_round(table, (1,), PLAN.replace("I bribe the", "First I am bribing that"))
    )


def test_it_notices_a_thing_that_somebody_keeps_grabbing():
    table = three_things(things="free")
    for judge in ("Ana", "Bo"):
        if table.phase == "scenario":
            table.play(f"{judge}: The moon has rolled into the garden.")
        table.play("Cy: wet sock, oar, jam", f"{judge}: whistle", "Cy: aloud")
        said = table.said
        table.play(f"{judge}: 1")
    assert said.count("wet sock") == 2


def test_it_notices_who_keeps_handing_whom_the_dice_and_undo_forgets():
    table = three_man().play("Bo: 2 2", "Bo: Cy", "Cy: 1 3", "Bo: 2 2", "Bo: Di", "Bo: undo", "Bo: Cy")
    assert table.room.state.feats["gave 2"] == {3: 2}
    lines = SCRIPTS["3man"].show.asides["again"].say
    assert any(line.format(name="Cy", giver="Bo") in table.said for line in lines)


def test_it_says_less_once_the_table_knows_the_ropes():
    table, said = three_man(drinks="points"), []
    for _ in range(10):
        said.append(table.play("Bo: 2 2", "Bo: Cy and Di").said)
        table.play("Cy: 1", "Di: 2")
    sentences = [len(re.findall("[.!]", each)) for each in said]
    assert sentences[0] == 3 and sentences[1:4] == [2] * 3 and sentences[4:].count(1) == 4


def test_the_finale_goes_from_last_to_first_with_true_awards():
    table = three_things(laps=1).play("Bo: any", "Cy: any", "Di: any", "Bo: aloud", "Cy: aloud", "Di: aloud")
    table.play("Di: cheer", "Ana: 1", "Ana: 3", "Ana: 2", "Ana: finish")
    standings = finale(table).standings
    assert [(each.name, each.place, each.won) for each in standings] == [
        ("Cy", 1, True),
        ("Di", 2, False),
        ("Bo", 3, False),
        ("Ana", 4, False),
    ]
    whys = {each.name: each.why for each in standings}
    assert (whys["Bo"], whys["Cy"]) == (
        "for collecting 1 cheer",
        "for 1 perfect escape",
    ) and "6 rations" in whys["Ana"]
    cues = [(cue.shows, cue.name) for cue in table.memory.cues if cue.shows in ("place", "epilogue")]
    assert cues == [*(("place", name) for name in ("Ana", "Bo", "Di", "Cy")), ("epilogue", "")]
    assert "Cy" in finale(table).epilogue and finale(table).epilogue in table.said


@pytest.mark.parametrize("game", ["3man", "3things"])
def test_all_sixteen_get_an_award_of_their_own_though_nothing_has_happened(game):
    table = Table(game, [f"Guest {letter}" for letter in string.ascii_uppercase[:16]])
    standings = finale(table.play("Table: go", "Table: finish")).standings
    assert len({each.title for each in standings}) == 16 and all(
        each.title and each.why for each in standings
    )


def test_a_game_whose_awards_do_not_fit_everybody_still_ends(monkeypatch):
    monkeypatch.setattr(SCRIPTS["3man"], "show", Show())
    table = three_man().play("Ana: finish")
    assert all(each.title and each.why for each in finale(table).standings) and all(table.lines)


def test_the_night_holds_every_plan_with_its_last_verdict_through_undo_and_a_rematch():
    table = three_things()
    play_round(table, (1, 2, 0))
    table.play("Ana: undo", "Ana: 3", "Ana: Bo 0", "Ana: finish", "Ana: undo")
    assert [plan.count for plan in finale(table).plans] == [0, 2, 3] and not finale(table).standings
    table.play("Ana: finish", "Ana: go Cy")
    play_round(table, (1, 1, 1))
    assert [len(chapter.plans) for chapter in table.memory.night] == [3, 3]


def test_a_whole_game_keeps_all_its_plans():
    table, _ = things_evening(random.Random(3), "3", names=("Ana", "Bo", "Cy"))
    scored = [plan for plan in finale(table).plans if plan.round]
    assert len(scored) == 12 and sum(plan.count for plan in scored) == sum(table.rations.values())


def test_the_bill_is_written_to_the_owner_and_never_spoken(party, caplog):
    table, _, _ = party.open(), party.sms("Ana"), party.sms("Bo")
    table.moves("go", "finish")
    assert "$" not in str(table.view["lines"])
    assert re.search(rf"Room {table.code}\. Tonight's texts: \d+ segments", caplog.text)


def test_asides_follow_events_that_exist_and_none_speaks_of_drink():
    for script in SCRIPTS.values():
        show = script.show
        assert {kind for aside in show.asides.values() for kind in aside.on} <= set(script.wording.events)
        lines = [
            line
            for table in (show.asides, show.awards, show.epilogue)
            for e in table.values()
            for line in e.say
        ]
        assert not re.search(r"\b(drink|drunk|sip|chug|beer)", " ".join(lines), re.IGNORECASE)
    with pytest.raises(ValueError, match="no condition"):
        Aside(("Hello.",), when="count > many")
