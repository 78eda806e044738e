import http.client
import json
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

FLASK = (sys.executable, "-m", "flask", "--app", "app", "run")


def views(guest):
    connection = http.client.HTTPConnection("127.0.0.1", guest.party.port, timeout=30)
    connection.request(
        "GET", f"/api/rooms/{guest.code}/stream", headers={"Authorization": f"Bearer {guest.token}"}
    )
    return (json.loads(line[5:]) for line in connection.getresponse() if line.startswith(b"data:"))


@pytest.mark.parametrize("how", [{}, {"command": FLASK}], ids=["serve", "flask run"])
def test_each_viewer_is_pushed_their_own_view_until_they_are_kicked(make_server, how):
    server = make_server(**how)
    table = server.open("3things")
    ana, bo, _ = (server.web(name) for name in ("Ana", "Bo", "Cy"))
    for_ana, for_bo = views(ana), views(bo)
    assert (next(for_ana), next(for_bo)) == (ana.view, bo.view)
    table.moves("lock")
    assert [player["rations"] for player in next(for_ana)["players"]] == [0, None, None]
    assert [player["rations"] for player in next(for_bo)["players"]] == [None, 0, None]
    table.moves("kick Bo")
    assert list(for_bo) == [] and bo.ask("GET", "/stream").error == (403, "was_kicked")


def test_moves_that_share_a_commit_with_a_bad_one_all_count_once(make_server, database_url):
    server = make_server(DATABASE_URL=database_url)
    table, ana, _ = server.open(sloppy=True), server.web("Ana"), server.web("Bo")
    table.moves("go")

    def send(number):
        text = "x" * 1601 if number % 9 == 8 else "sloppy"
        token = {"Authorization": "Bearer wrong"} if number % 9 == 4 else {}
        return ana.ask("POST", "/say", json={"text": text, "id": number}, headers=token).status

    with ThreadPoolExecutor(16) as pool:
        statuses = list(pool.map(send, [number for number in range(90) for _ in range(2)]))
    assert statuses.count(200) == 140 and table.column("sips")["Ana"] == 70
