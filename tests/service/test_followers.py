"""Where no player has a device, timers run only while somebody follows the room."""

from tests.web.pages.evening import at_one_laptop, dice_game


def test_the_timer_waits_for_a_screen_and_then_leaves_time_to_act(party):
    table = at_one_laptop(party, "3man", turn_seconds=45)
    party.wait(3600, step=1000)
    assert (table.view["roller"], table.view["paused"]) == ("Bo", False)
    party.wait(14)
    assert table.view["roller"] == "Bo"
    party.wait(3)
    assert table.view["roller"] == "Cy"
    party.wait(3600, step=1000)
    assert table.view["roller"] == "Cy"


def test_a_program_that_asks_now_and_then_sees_it_fire(party):
    table, rollers = at_one_laptop(party, "3man", turn_seconds=45), set()
    for _ in range(20):
        party.wait(11, step=1000)
        rollers.add(table.view["roller"])
    assert rollers == {"Ana", "Bo", "Cy"}


def test_a_move_counts_meanwhile(party):
    table = at_one_laptop(party, "3man", turn_seconds=45, dice="real")
    party.wait(600, step=1000)
    assert table.says("4 5")["understood"] == "dice"


def test_one_device_keeps_the_timers_running(party):
    table, *_ = dice_game(party, turn_seconds=45)
    table.moves("add Cy"), party.wait(50, step=1000)
    assert table.view["roller"] != "Bo"


def test_a_newcomer_with_a_device_wakes_the_timer(party):
    table = at_one_laptop(party, "3man", turn_seconds=45)
    party.wait(600, step=1000), party.sms("Di"), party.wait(20)
    assert table.view["roller"] == "Cy"


def test_the_front_pages_check_that_a_room_is_open_wakes_no_timer(party):
    table = at_one_laptop(party, "3man", turn_seconds=45)
    for _ in range(20):
        party.wait(11, step=1000)
        assert table.ask("GET", "/invitation").status == 200
    assert table.view["turn"] == 1
