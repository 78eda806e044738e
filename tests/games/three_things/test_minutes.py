import pytest

from host.rules.game import GAMES
from tests.games.three_things.voting import CROWD, grab_all, picking, write_all
from tests.support.table import Table, three_things

SLOW = {"grab_seconds": 600, "pitch_seconds": 600, "turn_seconds": 600}


def play_a_round(table, seconds, counts=None):
    if table.phase == "scenario":
        table.play(f"{table.waiting[0]}: The moon has rolled into the garden.")
    table.wait(seconds)
    write_all(table)
    while table.phase == "score":
        table.play(f"{table.waiting[0]}: {(counts or {}).get(table.view()['pitcher'], 1)}")
    if table.phase == "ballot":
        table.play("Ana: skip")


@pytest.mark.parametrize("judge", ["players", "room"])
@pytest.mark.parametrize("seconds", [55, 170, 400])
def test_it_ends_nearest_the_hour_after_a_last_round(judge, seconds):
    table = three_things(judge=judge, minutes=10, laps=1, rounds=1, **SLOW)
    called = []
    while table.room.running:
        called.append("Last round" in table.said)
        play_a_round(table, seconds)
    assert abs(table.now - 1600) <= seconds / 2 and called == [False] * (len(called) - 1) + [True]


def test_a_round_that_outlasts_the_minutes_is_called_the_last_and_doubled():
    table = picking(minutes=5, twists=True, **SLOW)
    play_a_round(table, 10)
    table.wait(291)
    assert "last round" in table.said and table.view()["twist"].endswith("counts double.")
    grab_all(table).play("Ana: skip")
    assert table.phase == "over"


def test_minutes_can_be_stretched_and_cleared_in_mid_game():
    table = picking(minutes=5, rounds=1, **SLOW)
    play_a_round(table, 200)
    assert "Last round" in table.said
    play_a_round(table.play("Ana: set minutes 60"), 10)
    play_a_round(table.play("Ana: set minutes 0"), 10)
    assert "Last round" in table.said
    play_a_round(table, 10)
    assert table.phase == "over"


def test_rations_per_round_decide_among_those_who_played_half():
    table = three_things(minutes=60, **SLOW)
    for _ in range(2):
        play_a_round(table, 1, {"Ana": 3, "Cy": 2})
    table.join("Eve")
    for _ in range(2):
        play_a_round(table, 1, {"Ana": 2, "Cy": 2, "Eve": 3})
    table.play("Table: Bo pass").play("Ana: finish")
    assert table.rations == {"Ana": 7, "Bo": 3, "Cy": 6, "Di": 3, "Eve": 3}
    assert (
        table.view()["winners"] == ["Ana"] and "per round" in table.said and "Eve played under" in table.said
    )
    assert [(each.name, each.score) for each in table.memory.night[-1].standings][2:] == [
        ("Di", "3 rations in 3 rounds"),
        ("Bo", "3 rations in 4 rounds"),
        ("Eve", "3 rations in 1 round"),
    ]


def test_the_best_rate_beats_the_most_rations():
    table = three_things(minutes=60, **SLOW)
    for _ in range(2):
        play_a_round(table, 1, {"Ana": 3, "Cy": 2})
    assert table.play("Ana: finish").view()["winners"] == ["Ana"] and table.rations["Cy"] == 4


def test_a_large_party_is_offered_what_shortens_it():
    game, table = GAMES["3things"], Table("3things", CROWD)
    assert Table("3things", CROWD[:6]).view()["shortcut"] is None
    lengths = [game.usual_minutes(table.room)]
    while shorter := game.shorter(table.room):
        table.play(*(f"Ana: set {name} {value}" for name, value in shorter.items()))
        lengths.append(game.usual_minutes(table.room))
    assert lengths[0] > 300 and lengths[-1] < 30
    assert f"{round(lengths[-1])} minutes" in table.asks("Bo", "how_long")
