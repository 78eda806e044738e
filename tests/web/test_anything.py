"""Arbitrary input at every route: never a 500, never broken TwiML."""

import json
from urllib.parse import quote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import random_party, twiml

WORDS = st.sampled_from(
    [*random_party.COMMANDS, *random_party.NONSENSE, "Ana", "Bo:", "3 4", "new 3 man", "join", "²"]
)
TEXT = st.text(max_size=40) | st.lists(WORDS | st.text(max_size=4), max_size=4).map(" ".join)
JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | TEXT
    | st.sampled_from(["3man", "auto", "\ud800"]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(
            st.sampled_from("text id name reclaim invite game options password deck laps dice".split()), inner
        )
    ),
    max_leaves=6,
)
FIELDS = "From To Body MessageSid NumMedia OptOutType CallSid CallStatus Digits SpeechResult MessageStatus ErrorCode"


@pytest.fixture(params=["3man", "3things"])
def guests(request, make_party, database_url):
    party = make_party(DATABASE_URL=database_url)
    party.open(request.param)
    party.guests = party.web("Ana"), party.sms("Bo"), party.call("Cy")
    party.table.moves("go")
    return party, *party.guests


def is_proper(answer):
    return answer.status < 400 or (answer.status < 500 and answer.error)


@settings(max_examples=60)
@given(
    JSON | st.fixed_dictionaries({"game": st.just("3things"), "options": JSON, "name": TEXT, "text": TEXT}),
    TEXT,
)
def test_any_json_and_any_address(guests, body, text):
    party, ana, _, _ = guests
    how = {"data": json.dumps(body).encode(), "headers": {"Content-Type": "application/json"}}
    assert is_proper(party.ask("POST", "/api/rooms", **how))
    assert all(is_proper(ana.ask("POST", path, **how)) for path in ("/say", "/players"))
    odd = quote(text, safe="")
    assert is_proper(party.table.ask("PUT", f"/deck?name={odd}", data=text.encode() or how["data"]))
    assert is_proper(party.ask("POST", f"/api/rooms/x{odd}/players", json={"name": text}))
    assert all(is_proper(ana.ask("GET", path)) for path in (f"?after={odd}&wait=0", f"/lines/x{odd}.wav"))
    assert is_proper(party.ask("GET", f"/join/x{odd}"))


@settings(max_examples=60)
@given(st.dictionaries(st.sampled_from(FIELDS.split()), TEXT, max_size=4), TEXT)
def test_any_form(guests, fields, text):
    party, _, bo, cy = guests
    answer = party.webhook("/sms", bo.form(text) | fields)
    assert answer.status == 400 or twiml.messages(answer) is not None
    twiml.document(
        party.webhook("/voice", {"CallSid": cy.sid, "From": cy.number, "SpeechResult": text} | fields)
    )
    assert party.webhook("/twilio/status", fields).status == 204
    party.settle()
