"""Real servers, and what can happen to them."""

import re
import resource
import time
from concurrent.futures import ThreadPoolExecutor

from host.store import rooms as stored_rooms
from tests.support import faults
from tests.support.party import eventually
from tests.support.postgres import Postgres


def test_kills_repeats_and_an_outage_lose_nothing(server):
    rooms = faults.survive(server, kills=5)
    assert sum(room.moves for room in rooms) > 20
    eventually(lambda: rooms[-1].step() or rooms[-1].audience.votes, 60)
    assert [room.wrong for room in rooms] == [[]] * 4


def end_the_wait(party, code):
    """Moves the room's deadline to now. The next is then far off, and no look at the room comes too late."""

    def work(tx):
        visit = party.host.service.visit(tx, stored_rooms.id_of(tx, code))
        visit.room.timer.ends_at = visit.room.clock(time.time())
        visit.save()

    party.store.write(work)


def test_two_servers_share_a_game_and_one_may_die(make_server, make_party, postgres):
    url = postgres.new_database()
    first = make_server(DATABASE_URL=url)
    second = make_server(DATABASE_URL=url, twilio=first.twilio)
    table = first.open(dice="real", turn_seconds=600)
    ana, bo, cy = first.sms("Ana"), first.sms("Bo"), first.web("Cy")
    bo.party = cy.party = second
    ana.says("go Ana")
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(table.ask, "GET", f"?after={table.view['version']}&wait=30")
        bo.says("3 5")
        assert waiting.result().json["dice"] == [3, 5]
    for dice in ("3 6", "2 3", "1 3"):
        bo.says(dice)
    eventually(lambda: "1 and 3" in ana.inbox[-1])
    news = " ".join(ana.inbox)
    assert re.findall(r"rolled (\d) and (\d)", news) == [("3", "5"), ("3", "6"), ("2", "3"), ("1", "3")]
    # Both look for timers. Each that fires passes the dice one seat on.
    bo.says("2 4")
    turn, idle = table.view["turn"], make_party(meaning=False, DATABASE_URL=url)
    end_the_wait(idle, table.code)
    eventually(lambda: cy.view["turn"] > turn)
    first.kill()
    assert (cy.view["turn"], cy.view["roller"]) == (turn + 1, "Ana")
    end_the_wait(idle, table.code)
    view = eventually(lambda: (view := cy.view)["turn"] > turn + 1 and view)
    assert (view["turn"], view["roller"]) == (turn + 2, "Bo")
    cy.moves("pause")


def test_a_database_that_is_away_gives_a_clear_error_and_then_recovers(make_server):
    postgres = Postgres()
    try:
        server = make_server(DATABASE_URL=postgres.new_database())
        table, bo = server.open(dice="real"), server.sms("Bo")
        table.moves("add Ana", "go Ana")
        postgres.halt()
        assert table.ask("POST", "/say", json={"text": "3 4"}).error == (503, "store_away")
        assert server.ask("GET", "/healthz").status == 503 and "again in a moment" in bo.says("3 4")
        postgres.start()
        bo.says("3 4")
        assert table.view["throws"] == 1
    finally:
        postgres.stop()


def test_a_full_disk_gives_a_clear_error_and_then_recovers(server):
    table = server.open(dice="real")
    table.moves("add Ana Bo", "go Ana")
    limits = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (8192, resource.RLIM_INFINITY))
    assert table.ask("POST", "/say", json={"text": "3 4", "id": 1}).error == (503, "store_away")
    assert table.view["throws"] == 0 and "disk space" in server.log
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, limits)
    assert table.says("3 4", id=1)["understood"] == "dice"


def test_no_number_token_or_plan_reaches_the_log(server):
    table, bo = server.open("3things"), server.sms("Bo")
    server.twilio.failures[bo.address].append((400, 21211))
    table.moves("add Ana Cy", "go Ana")
    for words in ("any", "my secret plan is to hide"):
        bo.says(words)
    table.ask("POST", "/say", data=b"{broken")
    eventually(lambda: "21211" in server.log)
    assert not any(secret in server.log for secret in (bo.address[2:], table.token, "secret plan"))
