"""The gateway routes by Flask's table, and a fault in the fast path costs no answer and is logged."""

import asyncio
import json
from urllib.parse import urlencode

import pytest
from flask import request

from host.phone.outgoing import Outgoing
from host.service.lanes import Lane
from host.service.stored_room import StoredRoom
from host.store import rooms
from host.web.bodies import SMALL_BODY
from host.web.gateway import Gateway
from host.web.views import Views
from tests.support import twiml
from tests.support.fake_twilio import TOKEN
from tests.support.guests import Browser
from tests.support.party import PUBLIC_URL


def together(party, *requests):
    """The status and body of each. They reach the gateway in one turn of its loop."""
    gateway = Gateway(party.app, party.host.api)

    async def ask(method, path, body, headers):
        sent, raw = [], [(name.encode(), value.encode()) for name, value in headers.items()]
        scope = {"type": "http", "method": method, "path": path, "query_string": b"", "headers": raw}
        scope |= {"scheme": "http", "http_version": "1.1", "root_path": ""}

        async def receive():
            return {"type": "http.request", "body": body, "more_body": False}

        async def send(message):
            sent.append(message)

        await gateway(scope, receive, send)
        return sent[0]["status"], b"".join(message.get("body", b"") for message in sent)

    async def ask_all():
        return await asyncio.gather(*(ask(*request) for request in requests))

    return asyncio.run(ask_all())


def through_the_gateway(party, method, path, body=b""):
    [(status, answer)] = together(
        party, (method, path, body, {"authorization": f"Bearer {party.table.token}"})
    )
    return status, json.loads(answer)


def text_from(texter, words, token=TOKEN):
    form = texter.form(words)
    headers = {"content-type": "application/x-www-form-urlencoded"}
    headers["x-twilio-signature"] = twiml.signature(token, f"{PUBLIC_URL}/sms", form)
    return "POST", "/sms", urlencode(form).encode(), headers


@pytest.fixture
def texters(party):
    party.open(sloppy=True)
    seated = party.sms("Ana"), party.sms("Bo")
    party.table.moves("go")
    return seated


def writes_of(party, monkeypatch):
    writes, write = [], party.store.write
    monkeypatch.setattr(party.store, "write", lambda work: writes.append(work) or write(work))
    return writes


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


def test_texts_that_arrive_together_share_a_commit_and_a_repeat_is_one_move(party, texters, monkeypatch):
    (ana, bo), writes = (text_from(texter, "sloppy") for texter in texters), writes_of(party, monkeypatch)
    first, _, again = together(party, ana, bo, ana)
    assert len(writes) == 1 and party.table.column("sips") == {"Ana": 1, "Bo": 1}
    assert first == again == (200, party.ask("POST", "/sms", data=ana[2], headers=ana[3]).body)
    assert b"<Message" in first[1]


def test_a_forged_text_is_refused_beside_a_signed_one(party, texters):
    ana, bo = texters
    answers = together(party, text_from(ana, "sloppy", token="guessed"), text_from(bo, "sloppy"))
    assert [status for status, _ in answers] == [403, 200]
    assert party.table.column("sips") == {"Ana": 0, "Bo": 1}


def test_a_text_that_needs_the_model_costs_its_neighbours_nothing(party, texters, monkeypatch, caplog):
    (ana, bo), writes = texters, writes_of(party, monkeypatch)
    loose = text_from(bo, "remind me which of us has to drink on threes")
    _, (_, answer), _ = together(party, text_from(ana, "sloppy"), loose, text_from(ana, "score"))
    assert len(writes) == 3  # The shared one, and a try on either side of the model.
    assert b"is the 3 Man" in answer and party.table.column("sips") == {"Ana": 1, "Bo": 0} and not caplog.text


def test_a_fault_in_a_text_is_logged_and_flask_takes_each(party, texters, monkeypatch, caplog):
    fails_once(monkeypatch, Outgoing, "reply")
    answers = together(party, *(text_from(texter, "sloppy") for texter in texters))
    assert [status for status, _ in answers] == [200, 200] and "ZeroDivisionError" in caplog.text
    assert party.table.column("sips") == {"Ana": 1, "Bo": 1}


def test_moves_in_several_rooms_are_read_together_and_a_repeat_is_one_move(
    make_party, database_url, monkeypatch
):
    party = make_party(DATABASE_URL=database_url)
    tables = [party.open() for _ in range(3)]
    first, second, third = (
        ("POST", f"/api/rooms/{table.code}/say", body, {"authorization": f"Bearer {table.token}"})
        for table in tables
        for body in [json.dumps({"text": "add Bo", "id": 1}).encode()]
    )
    [earlier] = together(party, first)
    writes = writes_of(party, monkeypatch)
    answers = together(party, first, second, third, second)
    assert len(writes) == 2  # The repeat waits for its room's next turn.
    assert answers[0] == earlier and {json.loads(body)["understood"] for _, body in answers} == {"add"}
    assert [list(table.column("name")) for table in tables] == [["Bo"]] * 3


def test_a_screen_sees_what_another_server_saved_after_this_one(make_party):
    party, other = make_party(), make_party()
    table = party.open()
    table.moves("add Ana")
    Browser(other, table.code, table.token).moves("add Bo")
    _, view = through_the_gateway(party, "GET", f"/api/rooms/{party.code}")
    assert [player["name"] for player in view["players"]] == ["Ana", "Bo"]


def test_a_screen_is_shown_a_move_without_unpacking_its_room_again(party, monkeypatch):
    party.open().moves("add Ana")
    monkeypatch.setattr(StoredRoom, "unpack", None)
    _, view = through_the_gateway(party, "GET", f"/api/rooms/{party.code}")
    assert [player["name"] for player in view["players"]] == ["Ana"]


def test_a_closed_room_is_not_kept_in_memory(party):
    service, table = party.host.service, party.open()
    room_id = party.store.read(lambda tx: rooms.id_of(tx, party.code))
    assert service.just_saved.take(room_id)
    table.moves("add Ana")
    party.store.write(lambda tx: service.close_room(tx, room_id))
    assert service.just_saved.take(room_id) is None
