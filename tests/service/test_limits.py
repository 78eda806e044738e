from ipaddress import ip_network

import pytest

from host.web.access import client_address
from tests.support.guests import Browser


def guess(party, count, **headers):
    return [
        party.ask("POST", "/api/rooms/1/players", json={"name": "Eve"}, headers=headers).error
        for _ in range(count)
    ]


def test_ten_wrong_codes_a_minute_and_fifty_a_day(limited):
    limited.open()
    assert guess(limited, 11) == [(404, "unknown_room")] * 10 + [(429, "too_many_codes")]
    assert limited.join("Eve").status == 429
    for _ in range(4):
        limited.wait(61, step=61)
        assert guess(limited, 10)[-1] == (404, "unknown_room")
    limited.wait(61, step=61), limited.restart()
    assert "50 wrong codes in a day" in limited.join("Eve").json["message"]


def test_old_tabs_are_no_wrong_codes_and_learn_nothing(limited):
    closed = limited.open()
    limited.wait(12 * 3600 + 1, step=3600)
    limited.open()
    askers = (closed, Browser(limited, limited.code, closed.token), Browser(limited, "1", "made up"))
    requests = (("GET", ""), ("GET", "/stream"), ("POST", "/say"), ("GET", "/invitation"), ("PUT", "/deck"))
    answers = [tab.ask(*request, json={"text": "roll"}) for tab in askers * 4 for request in requests]
    assert {(answer.status, answer.body) for answer in answers} == {(403, answers[0].body)}
    assert limited.join("Ana").status == 201


def test_the_refusal_of_codes_names_the_qr_code(limited):
    limited.open(), guess(limited, 10)
    assert "QR code" in limited.join("Ana").json["message"]


def test_sixteen_friends_behind_one_address_are_never_throttled(limited):
    table = limited.open()
    guess(limited, 11)
    for letter in "ABCDEFGHIJKLMNOP":
        answer = limited.join(f"Guest {letter}", invite=table.view["invite"])
        for _ in range(20):
            Browser(limited, limited.code, answer.json["token"]).moves("status")
    assert limited.join("Quin", invite=table.view["invite"]).error == (409, "room_full")


def test_opening_rooms_is_limited(limited):
    statuses = [limited.ask("POST", "/api/rooms", json={"game": "3man"}).status for _ in range(61)]
    assert statuses == [201] * 60 + [429]


def test_a_forged_forwarding_header_buys_no_guesses(limited):
    guess(limited, 10)
    assert guess(limited, 1, **{"X-Forwarded-For": "203.0.113.9"}) == [(429, "too_many_codes")]


@pytest.mark.parametrize(
    ("peer", "forwarded", "client"),
    [
        ("10.0.0.1", "198.51.100.1, 203.0.113.9, 10.0.0.2", "203.0.113.9"),
        ("203.0.113.9", "198.51.100.1", "203.0.113.9"),
        ("10.0.0.1", "junk", "10.0.0.1"),
        ("2001:db8::1:2", "", "2001:db8::/64"),
        ("::ffff:203.0.113.9", "", "203.0.113.9"),
    ],
)
def test_forwarded_addresses_are_trusted_only_from_proxies(peer, forwarded, client):
    assert client_address(peer, forwarded, [ip_network("10.0.0.0/8")]) == client


@pytest.mark.parametrize(("settings", "status"), [({"FLY_APP_NAME": "party"}, 404), ({}, 429)])
def test_on_fly_and_only_there_each_client_has_its_own_budget(make_party, settings, status):
    party = make_party(PARTYHOST_RATE_LIMITS="on", **settings)
    guess(party, 10, **{"Fly-Client-IP": "203.0.113.9", "X-Forwarded-For": "203.0.113.9, 198.51.100.1"})
    assert guess(party, 1, **{"Fly-Client-IP": "203.0.113.8"})[0][0] == status
