"""A plan that was used before is noticed. The test gives the rulings, and passes everything."""

import random

import pytest

from host.games.three_things.rules.reruns import Written, sources
from tests.support.table import Table, three_things
from training.pitches import single_rows

STOCK = "i throw the {} at it, hide behind the {} and ride the {} to safety"
FRESH = "The {} hypnotises the guards. I pawn the {} for a ticket. My {} stands trial in my place."
BEAR, SHARK = "A bear has followed you into the tent.", "A shark is circling your raft."
THINGS = ("dog", "fez", "kazoo", "goat", "canoe", "tuba")


def start(names=("Ana",), **options):
    return Table("3things", names, helpers=("judge",), judge="auto", **options).play("Ana: go")


def pitch(table, **plans):
    table.lay_out(*THINGS)
    for seat, name in enumerate(plans):
        table.play(f"{name}: {3 * seat + 1} {3 * seat + 2} {3 * seat + 3}")
    for name, plan in plans.items():
        table.play(f"{name}: " + plan.format(*table.column("things")[name]))
    return table


def ruled(table, plans=1, result=("works",) * 3):
    for _ in range(plans):
        table.deliver(result)
        table.time_out()
    return table


@pytest.mark.parametrize(
    ("old", "new", "reused"),
    [
        (STOCK, STOCK, [1, 1, 1]),
        (
            STOCK,
            "Chuck my {} at the shark, then hide behind a {}. Then I'll ride the {} to freedom!",
            [1, 1, 1],
        ),
        (STOCK, "I hide behind the {}, ride the {} to safety and throw the {} at it", [1, 1, 1]),
        (
            STOCK,
            "I bravely hurl the {} right at the monster, hide behind my trusty {} and ride the {} off",
            [1, 1, 1],
        ),
        (STOCK, "{}: throw it at it\n{}: hide behind it\n{}: ride it to safety", [1, 1, 1]),
        (STOCK, STOCK.format("dog", "fez", "kazoo"), [1, 1, 1]),
        (
            STOCK,
            "Throw the {} at it, hide behind the {} and ride the {} to safety. Sharks hate a bully.",
            [1, 1, 1],
        ),
        (FRESH, "The {} eats the fin. I pawn the {} for a ticket. The {} is a snorkel.", [0, 1, 0]),
        (
            "I throw the {} at the thing and run.",
            "The {} paddles. I throw the {} at it and run. {}: oar",
            [0, 1, 0],
        ),
        (STOCK, "I throw the {} overboard as bait, hide in the {} and ride the waves on the {}", [0, 0, 0]),
        (STOCK, "Hide behind the {}. Ride the {} away. The {} deafens the shark.", [0, 0, 0]),
        ("Feed the {} to the bear.", "Feed the {} to the shark.", [0, 0, 0]),
    ],
)
def test_which_parts_are_reruns(old, new, reused):
    before = Written(old.format(*THINGS[:3]), THINGS[:3], BEAR)
    found = sources(Written(new.format(*THINGS[3:]), THINGS[3:], SHARK), [before])
    assert [int(place is not None) for place in found] == reused


def test_a_night_of_honest_pitches_raises_no_alarm():
    rows = random.Random(0).sample([row for row in single_rows() if row["label"]], 60)
    night = [Written(row["pitch"], (row["thing"],), row["scenario"]) for row in rows]
    assert all(sources(new, night[:at]) == [None] for at, new in enumerate(night))


def test_a_stock_plan_earns_once_a_night_and_the_remark_says_where():
    table = start(rounds=2)
    card = table.view()["scenario"]
    ruled(pitch(table, Ana=STOCK))
    ruled(pitch(table, Ana=STOCK), result=("works",) * 3 + ("Superb.",) * 3)
    assert table.rations == {"Ana": 3} and table.said.count(card[:15]) == 1 and "Superb" not in table.said
    assert ruled(pitch(table.play("Ana: again"), Ana=STOCK)).rations == {"Ana": 0}


def test_one_idea_twice_in_a_round_passes_and_a_later_borrower_is_told_whose_it_was_and_may_appeal():
    table = ruled(pitch(start(("Ana", "Bo")), Ana=FRESH, Bo=FRESH), 2)
    assert table.rations == {"Ana": 3, "Bo": 3}
    ruled(pitch(table, Ana=STOCK, Bo=FRESH), 2)
    assert table.rations == {"Ana": 6, "Bo": 3} and "Ana" in table.said.split("Bo gets")[0]
    assert table.play("Bo: appeal goat", "Ana: unfair").rations["Bo"] == 4


def test_a_plan_that_is_copied_as_it_is_read_out_fails():
    table = pitch(start(("Ana", "Bo")), Ana=FRESH, Bo=STOCK)
    table.play("Bo: new plan " + FRESH.format(*THINGS[3:]))
    assert ruled(table, 2).rations == {"Ana": 3, "Bo": 0}


def test_what_was_mended_or_undone_was_never_used():
    table = pitch(start(("Ana", "Bo")), Bo=STOCK, Ana=FRESH)
    table.play(
        "Ana: undo",
        "Ana: " + FRESH.format(*THINGS[3:]),
        "Bo: new plan The dog, fez and kazoo form a band. DONE",
    )
    assert ruled(table, 2).rations == {"Ana": 3, "Bo": 3}
    assert ruled(pitch(table, Ana=STOCK, Bo=STOCK), 2).rations == {"Ana": 6, "Bo": 6}


def test_a_plan_that_a_player_scored_counts_as_used_even_if_the_judge_then_fails():
    table = three_things(("Ana", "Bo", "Cy"), helpers=("judge",))
    pitch(table, Bo=STOCK, Cy=FRESH).play("Ana: 3", "Ana: undo", "Ana: 3", "Ana: 3", "Ana: finish")
    table.play("Ana: set judge auto", "Bo: leave", "Cy: leave", "Ana: again")
    ruled(pitch(table, Ana="The {} sings. I pawn the {} for a ticket. The {} floats."), result=None)
    assert table.rations == {"Ana": 2} and "Cy" in table.said
