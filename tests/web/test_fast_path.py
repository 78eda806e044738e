"""The gateway routes by Flask's table, and a fault in the fast path costs no answer and is logged."""

import asyncio
import json

import pytest
from flask import request

from host.service.lanes import Lane
from host.web.bodies import SMALL_BODY
from host.web.gateway import Gateway
from host.web.views import Views


def through_the_gateway(party, method, path, body=b""):
    sent, headers = [], [(b"authorization", f"Bearer {party.table.token}".encode())]
    scope = {"type": "http", "method": method, "path": path, "query_string": b"", "headers": headers}
    scope |= {"scheme": "http", "http_version": "1.1", "root_path": ""}

    async def receive():
        return {"type": "http.request", "body": body, "more_body": False}

    async def send(message):
        sent.append(message)

    asyncio.run(Gateway(party.app, party.host.api)(scope, receive, send))
    return sent[0]["status"], json.loads(b"".join(message.get("body", b"") for message in sent))


def fails_once(monkeypatch, owner, name):
    real = getattr(owner, name)

    def fail(*arguments, **more):
        monkeypatch.setattr(owner, name, real)
        raise ZeroDivisionError

    monkeypatch.setattr(owner, name, fail)


def test_a_fault_in_a_move_is_logged_and_flask_makes_the_move(party, monkeypatch, caplog):
    party.open()
    fails_once(monkeypatch, party.host.api, "say_in")
    status, answer = through_the_gateway(party, "POST", f"/api/rooms/{party.code}/say", b'{"text": "add Bo"}')
    assert (status, answer["understood"]) == (200, "add") and "ZeroDivisionError" in caplog.text


@pytest.mark.parametrize("part", ["__init__", "of"])
def test_a_fault_in_a_view_is_logged_and_flask_gives_the_view(party, monkeypatch, caplog, part):
    party.open()
    fails_once(monkeypatch, Views, part)
    status, view = through_the_gateway(party, "GET", f"/api/rooms/{party.code}")
    assert (status, view["phase"]) == (200, "lobby") and "ZeroDivisionError" in caplog.text


def test_a_refusal_is_no_fault(party, caplog):
    party.open()
    assert through_the_gateway(party, "POST", "/api/rooms/1/say", b'{"text": "go"}')[0] == 403
    assert not caplog.text


def test_a_route_says_itself_whether_it_takes_a_file(party):
    party.app.post("/large", endpoint="large")(Lane(takes_a_file=True)(lambda: [len(request.get_data())]))
    party.app.post("/small/say", endpoint="small")(lambda: [len(request.get_data())])
    party.open()
    body = bytes(SMALL_BODY + 1)
    assert through_the_gateway(party, "POST", "/large", body) == (200, [len(body)])
    assert through_the_gateway(party, "POST", "/small/say", body)[0] == 413
