"""A watcher's token on a real server: on every route, and on the event loop."""

import asyncio
import json
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from host.rules.crowd import MAX_WATCHERS
from host.store.tokens import Grant
from host.web import shares
from host.web.errors import ApiError
from host.web.stands import Stands
from host.web.waiting import OnAThread, Viewer
from tests.support import polled_game
from tests.support.party import Server
from tests.web.test_stream import views

OPEN_TO_WATCHERS = {"api.view", "api.stream", "api.say", "api.join", "api.door"}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    running = Server(tmp_path_factory.mktemp("home"), command=polled_game.COMMAND)
    yield running
    running.stop()


def test_every_other_route_of_a_room_refuses_a_watcher(make_party, server):
    party = make_party(meaning=False)
    rules = [rule for rule in party.app.url_map.iter_rules() if rule.rule.startswith("/api/rooms/<code>")]
    requests = [
        (method, re.sub("<.*?>", "1", rule.rule.removeprefix("/api/rooms/<code>")))
        for rule in rules
        for method in rule.methods - {"HEAD", "OPTIONS"}
        if rule.endpoint not in OPEN_TO_WATCHERS
    ]
    assert len(requests) >= 6
    for host in (party, server):
        table = host.open()
        table.moves("add Ana Bo", "go", "finish")
        watcher, before = host.watcher(), table.view
        for method, path in requests:
            assert watcher.ask(method, path).error == (403, "only_watching"), path
        assert watcher.speaks(b"RIFF").error == (403, "only_watching")
        for word in ("again", "undo", "lock", "screen", "web", "recap", "score", "add Cy", "Ana: leave"):
            assert watcher.says(word)["understood"] is watcher.presses(word)["understood"] is None
        assert watcher.ask("POST", "/say", json={"text": "x" * 1601}).error == (400, "too_long")
        assert table.view | {"version": 0} == before | {"version": 0} and not before["has_speaker"]
        watcher.code = host.open().code
        assert watcher.ask("POST", "/say", json={"text": "cheer"}).error == (403, "foreign_token")


def test_a_crowd_votes_at_once_and_everybody_is_told(server):
    table = server.open("five")
    ana, _ = server.web("Ana"), server.web("Bo")
    ana.moves("go")
    watchers = [server.watcher() for _ in range(70)]  # More than the players' share of streams.
    streams = [views(guest) for guest in (*watchers, table)]
    waited_from = table.view["version"]
    with ThreadPoolExecutor(40) as pool:
        answers = pool.map(lambda at: watchers[at % 70].says(str(1 + at % 70 // 50), id="a"), range(140))
        assert {answer["understood"] for answer in answers} == {"vote"}
    for stream in streams:
        assert any(view["audience_voted"] == 70 for view in stream)
    assert watchers[0].ask("GET", f"?after={waited_from}").json["version"] > waited_from
    ana.moves("1")
    assert next(view["closed"] for view in streams[0] if view["closed"]) == [
        {"size": 70, "votes": {"1": 50, "2": 20}}
    ]


def test_a_waiting_watcher_does_not_wake_the_timer_of_an_empty_kitchen(make_party):
    party = make_party(meaning=False)
    party.open().moves("add Ana Bo", "go Ana")
    watcher, service, grant = party.watcher(), party.host.service, Grant(1, is_watcher=True)
    roller = watcher.view["roller"]

    async def watch():
        shown = asyncio.Queue()
        Stands(service).add(Viewer(grant, -1, shown.put_nowait), current=False)
        await shown.get()
        with OnAThread(service, grant, -1) as waiting:
            assert waiting.next_view(10)
            party.wait(70, step=1)
        return json.loads(await shown.get())

    seen = asyncio.run(watch())
    assert (seen["roller"], seen["seconds_left"]) == (roller, 0)


def test_watchers_leave_open_files_for_the_players(monkeypatch):
    monkeypatch.setattr(shares, "_open_files", lambda: 1024)
    limited = shares.Shares()
    held = [limited.taken(shares.STREAMS, Grant(n % 3, is_watcher=True), str(n)) for n in range(MAX_WATCHERS)]
    for each in held[:412]:
        each.__enter__()
    with pytest.raises(ApiError, match="too_many_open"):
        held[412].__enter__()
    with limited.taken(shares.STREAMS, Grant(1, player=1), "Ana's"):
        pass
