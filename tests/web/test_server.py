"""The real server, as a process."""

import http.client
import io
import random
import re
import socket
import sys
import time
import wave
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests.support import random_party
from tests.support.party import ROOT, eventually

FLASK_RUN = (sys.executable, "-m", "flask", "--app", str(ROOT / "app.py"), "run")


def opened_by_text(server, game):
    ana = server.phone("Ana")
    server.code = re.search(r"\d{4,}", ana.says(f"NEW {game}"))[0]
    ana.says("Ana")
    players = {"Ana": ana, "Bo": server.sms("Bo"), "Cy": server.sms("Cy")}
    return server.follow(ana.says("screen")), players


def loudest(answer):
    with wave.open(io.BytesIO(answer.body)) as file:
        return max(memoryview(file.readframes(file.getnframes())).cast("h"))


@pytest.mark.parametrize("how", [{}, {"command": FLASK_RUN}], ids=["serve", "flask run"])
def test_3_man_from_first_text_to_last(make_server, how):
    screen, players = opened_by_text(make_server(**how), "3 MAN")
    script = (
        "Ana: set dice real|Ana: go Ana|Bo: 3 4|Bo: snake eyes|Bo: Ana and Cy|Ana: 6|Cy: 2|Bo: 1 5|Cy: Bo was last|"
        "Bo: 2 6|Cy: 1 2|Ana: 4 4|Cy: 4 6|Cy: 4 5|Ana: 3 5|Ana: Cy|Ana: 5 6|Ana: finish"
    )
    for line in script.split("|"):
        name, text = line.split(": ")
        assert players[name].says(text)
    assert screen.column("sips") == {"Ana": 11, "Bo": 2, "Cy": 9}
    for player in players.values():
        eventually(lambda player=player: "Ana 11, Bo 2, Cy 9" in " ".join(player.inbox))
    assert loudest(screen.listens()) > 3000


def test_3_things_from_first_text_to_last(server):
    screen, players = opened_by_text(server, "3 THINGS")
    players["Ana"].says("go"), players["Bo"].says("me")
    chance, scenarios, counts = random.Random(1), set(), {"Ana": "1", "Bo": "all of them", "Cy": "two points"}
    while (view := screen.view)["phase"] != "over":
        player = players[view["waiting_on"][0]]
        if view["phase"] == "grab":
            scenarios.add(view["scenario"])
            eventually(lambda player=player, view=view: view["scenario"] in " ".join(player.inbox))
        if view["phase"] == "score":
            eventually(lambda player=player, view=view: view["pitches"][-1]["plan"] in " ".join(player.inbox))
        player.says(counts.get(view["pitcher"]) or random_party.sensible(chance, view, player.name))
    assert (screen.column("rations"), view["winners"]) == ({"Ana": 4, "Bo": 12, "Cy": 8}, ["Bo"])
    assert len(scenarios) >= 5
    for player in players.values():
        eventually(lambda player=player: "Bo wins" in " ".join(player.inbox))
    assert loudest(screen.listens()) > 3000


@pytest.mark.parametrize("how", [{}, {"command": FLASK_RUN}], ids=["serve", "flask run"])
def test_a_view_waits_for_the_next_version(make_server, how):
    table = make_server(**how).open()
    version = table.view["version"]
    assert table.ask("GET", f"?after={version}&wait=0.1").json["version"] == version
    with ThreadPoolExecutor(40) as pool:
        waiting = [pool.submit(table.ask, "GET", f"?after={version}&wait=30") for _ in range(40)]
        time.sleep(0.3)
        assert not any(each.done() for each in waiting)
        table.moves("add Ana")
        assert {each.result(10).json["players"][0]["name"] for each in waiting} == {"Ana"}


def test_a_killed_server_carries_on_with_its_timers(server):
    table = server.open(dice="real", turn_seconds=3)
    table.moves("add Ana Bo Cy", "go Ana", "3 5")
    server.kill(), server.start()
    assert table.column("sips")["Ana"] == 1
    eventually(lambda: table.view["roller"] == "Cy")


def test_sigterm_answers_those_who_wait_and_ends(server):
    table = server.open()
    with closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=20)) as waiting:
        path = f"/api/rooms/{table.code}?after=99&wait=30"
        waiting.request("GET", path, headers={"Authorization": f"Bearer {table.token}"})
        table.moves("add Ana")  # The server has read the earlier request by the time it answers this one.
        server.process.terminate()
        assert waiting.getresponse().status == 200
    assert server.process.wait(10) == 0


def test_stalled_uploads_do_not_block_play(server):
    table = server.open()
    stalled = [socket.create_connection(("127.0.0.1", server.port)) for _ in range(60)]
    for connection in stalled:
        connection.sendall(b"POST /sms HTTP/1.1\r\nHost: x\r\nContent-Length: 900\r\n\r\nBody=")
    table.moves("add Ana")
    for connection in stalled:
        connection.close()


def test_a_chunked_body_is_read_and_a_huge_one_refused(server):
    table = server.open()
    assert table.ask("POST", "/say", data=iter([b'{"text": ', b'"add Ana"}'])).json["understood"] == "add"
    assert table.ask("POST", "/say", data=bytes(11 << 20)).error == (413, "too_large")
    assert server.ask("POST", "/api/rooms", data=iter([bytes(1 << 16)] * 5)).error == (413, "too_large")
