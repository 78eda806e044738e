import dataclasses

import pytest

from tests.support.mirror import Mirror
from tests.support.party import eventually
from voice.fetching import Fetcher
from voice.piper_voice import PIPER


def offered(guest):
    return {model["name"]: model for model in guest.ask("GET", "/models").json["models"]}


@pytest.fixture
def started(monkeypatch):
    names = []
    monkeypatch.setattr(Fetcher, "start", lambda _, model, *__, **___: names.append(model.name))
    return names


def test_the_two_models_are_listed_with_their_sizes_but_no_voice_that_would_not_be_used(party, make_party):
    assert {name: each["megabytes"] for name, each in offered(party.open()).items()} == {
        "piper": 64,
        "whisper": 293,
    }
    assert list(offered(make_party(PARTYHOST_VOICE="system").open())) == ["whisper"]


@pytest.mark.parametrize(
    ("peer", "headers", "may"),
    [
        ("127.0.0.1", {}, ["piper", "whisper-small"]),
        ("192.168.1.20", {}, ["piper"]),
        ("127.0.0.1", {"X-Forwarded-For": "192.168.1.20"}, []),
        ("127.0.0.1", {"Host": "party.example"}, []),
        ("100.64.0.9", {}, []),
    ],
)
def test_who_may_start_a_download(ears, party, started, peer, headers, may):
    table, client = party.open(), party.app.test_client()
    for _ in range(3):
        party.host.listener.pace.note(0.1)
    how = {
        "headers": {"Authorization": f"Bearer {table.token}", **headers},
        "environ_base": {"REMOTE_ADDR": peer},
    }
    for name in ("piper", "whisper-small"):
        answer = client.post(f"/api/rooms/{table.code}/models/{name}", **how)
        assert answer.status_code == 200 if name in may else f"models get {name}" in answer.json["message"]
    assert started == may


def test_a_player_may_still_fetch_only_the_listening_model_and_nobody_the_judge(party, started):
    table, bo = party.open(), party.web("Bo")
    assert bo.ask("POST", "/models/piper").error == (403, "owner_only")
    for name in ("judge", "whisper-small"):
        assert table.ask("POST", f"/models/{name}").error == (404, "unknown_model")
    assert party.ask("GET", f"/api/rooms/{table.code}/models").status == 401
    assert bo.ask("POST", "/listening").status == 200 and started == ["whisper"]


def test_a_download_that_failed_says_so_and_carries_on(party, monkeypatch):
    mirror, table = Mirror(), party.open()
    monkeypatch.setattr("host.web.model_routes.PIPER", dataclasses.replace(mirror.model, name=PIPER.name))
    mirror.breaks_at = 150_000
    table.ask("POST", "/models/piper")
    assert "Check the connection" in eventually(lambda: offered(table)["piper"]["trouble"])
    mirror.breaks_at = None
    table.ask("POST", "/models/piper")
    eventually(lambda: offered(table)["piper"]["ready"])
    mirror.server.stop()
