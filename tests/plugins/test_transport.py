"""A channel from a package of its own plays beside Twilio and the pages, with no change to the project."""

import json
import secrets
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from host import plugins
from host.phone.sender import Sender
from host.phone.transport import Twilio
from host.service.sending import LEASE_SECONDS
from host.store import outbox
from tests.support.packages import installed
from tests.support.party import ROOT, eventually


class Loft(ThreadingHTTPServer):
    def __init__(self):
        self.notes, self.is_open = [], True

        class Handler(BaseHTTPRequestHandler):
            def do_POST(handler):
                note = json.loads(handler.rfile.read(int(handler.headers["Content-Length"])))
                self.notes += [note] * self.is_open
                handler.send_response(204 if self.is_open else 503)
                handler.end_headers()

        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"

    def to(self, name):
        return " ".join(note["text"] for note in self.notes if note["to"] == name)


@pytest.fixture
def loft():
    with Loft() as running:
        threading.Thread(target=running.serve_forever, args=[0.02], daemon=True).start()
        yield running
        running.shutdown()


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    return installed(Path(__file__).with_name("pigeon_post"), tmp_path_factory.mktemp("site"))


def scribble(party, name, text, id=None):
    note = {"from": name, "text": text, "id": id or secrets.token_hex(4)}
    return party.ask("POST", "/pigeon", json=note).json["reply"]


def test_it_plays_beside_a_text_and_a_page(make_server, package, loft):
    server = make_server(PYTHONPATH=f"{ROOT}:{package}", PIGEON_LOFT=loft.url)
    assert "Scribble the room's code" in scribble(server, "Zoë", "hi")
    server.code = scribble(server, "Zoë", "new 3 man").split()[1]
    bo, cy = server.sms("Bo"), server.web("Cy")
    for words in ("set dice real", "go Cy"):
        scribble(server, "Zoë", words)
    assert (cy.view["waiting_on"], cy.view["seconds"]) == (["Zoë"], 3 * 45)

    assert scribble(server, "Zoë", "2 5", id="twice") == scribble(server, "Zoë", "2 5", id="twice")
    assert cy.column("sips") == {"Zoë": 0, "Bo": 1, "Cy": 0}
    scribble(server, "Zoë", "2 6")
    bo.says("5 6")
    eventually(
        lambda: "🕊 Bo rolled 5 and 6. That roll hits the player behind. Zoë takes 1." in loft.to("Zoë")
    )
    eventually(lambda: "Zoe rolled 2 and 5." in " ".join(bo.inbox))
    assert {text.to for text in server.twilio.texts} == {bo.address}
    assert {note["to"] for note in loft.notes} == {"Zoë"}

    assert server.follow(scribble(server, "Zoë", "web")).view["you"]["name"] == "Zoë"
    assert "The pigeons flew for free." in scribble(server, "Zoë", "finish")

    server.kill()
    server.environment["PYTHONPATH"] = str(ROOT)
    server.start()
    table = server.follow(bo.says("web"))
    assert table.column("channel")["Zoë"] == "pigeon" and "Traceback" not in server.log


@pytest.fixture
def pigeons(make_party, package, loft, monkeypatch):
    """In this process, so that the test keeps the clock."""
    monkeypatch.syspath_prepend(package)
    monkeypatch.setenv("PIGEON_LOFT", loft.url)
    plugins.transports.cache_clear()
    party = make_party()
    party.open("3man", dice="real")
    scribble(party, "Zoë", party.code)
    yield party, party.host.service.transport_for("pigeon:Zoë")
    plugins.transports.cache_clear()


def test_a_text_that_fails_goes_again_once_and_without_a_stale_prompt(pigeons, loft):
    party, transport = pigeons
    party.web("Bo").moves("status")
    party.table.moves("go Bo")
    loft.is_open = False
    with pytest.raises(OSError, match="503"):
        transport.send_next()
    loft.is_open = True
    assert not transport.send_next()  # Its lease still runs.
    party.table.moves("Zoë: 2 6")
    party.wait(LEASE_SECONDS)
    while transport.send_next():
        pass
    assert loft.to("Zoë").count("3 Man is on!") == 1 and "Your roll" not in loft.to("Zoë")
    assert not party.twilio.texts


def test_its_unsent_texts_never_go_to_twilio_and_wait_for_its_return(pigeons, loft, monkeypatch):
    party, _ = pigeons
    party.web("Bo").moves("status")
    party.table.moves("go Bo")
    with monkeypatch.context() as uninstalled:
        uninstalled.setattr(plugins, "transports", lambda: (Twilio,))
        uninstalled.setattr(Sender, "_send", lambda self, claim: pytest.fail(claim.letter.address))
        party.restart()
        party.settle()
        assert party.store.read(lambda tx: outbox.pending(tx, "pigeon:Zoë"))
        assert party.table.column("has_device") == {"Zoë": False, "Bo": True}
    party.restart()
    while party.host.service.transport_for("pigeon:Zoë").send_next():
        pass
    assert "3 Man is on!" in loft.to("Zoë")


def test_a_bare_stop_leaves_the_room(pigeons):
    party, _ = pigeons
    party.web("Bo")
    assert "no more" in scribble(party, "Zoë", "STOP") and list(party.table.column("name")) == ["Bo"]
