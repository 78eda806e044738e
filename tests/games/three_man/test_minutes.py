"""A game with `minutes` ends on time."""

import random

import pytest

from tests.support import random_party
from tests.support.table import Table, three_man

NAMES = "Ana Bo Cy Di Eve Flo Gus Hal Ivy Jo Kit Lu Mo Ned Oz Pia".split()


@pytest.mark.parametrize(
    ("players", "minutes", "pace"),
    [(2, 5, 3), (4, 10, 6), (6, 20, 8), (6, 5, 1), (16, 5, 8), (16, 30, 6), (3, 5, 40)],
)
def test_the_last_lap_is_called_once_and_the_game_ends_within_a_lap(players, minutes, pace):
    chance, table = random.Random(players), Table("3man", NAMES[:players], minutes=minutes).play("Ana: go")
    began, rollers, in_last_lap = table.now, [], []
    while table.wait(pace * chance.uniform(0.5, 1.1)) or table.room.running:
        view = table.view()
        for seen in (rollers, in_last_lap)[: 1 + view["last_lap"]]:
            seen += [view["roller"]] * (seen[-1:] != [view["roller"]])
        table.says(table.waiting[0], random_party.sensible(chance, view, table.waiting[0]))
        ended = table.now
    took = ended - began
    assert abs(took - 60 * minutes) <= players * took / len(rollers) and took <= 60 * minutes + 60
    assert sum("Last lap!" in line for line in table.lines) == 1 and table.memory.night[-1].standings
    assert len(in_last_lap) == len(set(in_last_lap)) >= players - 1


def test_an_endless_run_leaves_the_others_their_turn():
    table = three_man(minutes=5)
    began, rollers = table.now, []
    while table.room.running:
        rollers += table.waiting
        table.play(f"{rollers[-1]}: 5 6").wait(5)
    assert set(rollers) == {"Ana", "Bo", "Cy", "Di"} and abs(table.now - began - 300) <= 10
    assert table.refuses("Ana", "undo") == "undo_throw"


def test_a_long_timer_does_not_hold_up_the_end_but_a_pause_does():
    table = three_man(minutes=5, turn_seconds=600).play("Cy: pause")
    table.wait(1000)
    table.play("Cy: resume").wait(299)
    assert table.room.running
    table.wait(62)
    assert table.phase == "over"


def test_minutes_may_be_set_and_cleared_in_mid_game():
    table = three_man(turn_seconds=600)
    assert "no set end" in table.asks("Cy", "how_long")
    table.play("Ana: set minutes 8").wait(130)
    assert "6 minutes" in table.play("Cy: how long").reply and "6 minutes" in table.play("Cy: status").reply
    table.wait(200)
    assert table.view()["last_lap"] and "last lap" in table.play("Ana: set minutes 0").said
    table.wait(600)
    assert table.room.running and not table.view()["last_lap"]


def test_how_long_agrees_with_status_and_tells_of_the_last_lap():
    table = three_man(minutes=8, turn_seconds=600)
    table.wait(100)
    assert "7 minutes" in table.asks("Cy", "how_long") and "7 minutes" in table.play("Cy: status").reply
    table.wait(200)
    assert "last lap" in table.asks("Cy", "how_long")
