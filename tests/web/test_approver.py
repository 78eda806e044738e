"""The approver's link and token: who gets one, what it opens, and what it keeps the players from."""

import re

import pytest

from host.rules.approver import PAGE_SILENCE_SECONDS
from host.service.visit import IDLE_SECONDS
from tests.support.guests import Browser

OPEN_TO_THE_APPROVER = {"api.view", "api.stream", "api.say", "api.attend", "api.join", "api.door"}


@pytest.fixture
def party(make_party):
    party = make_party(meaning=False)
    party.open("3man", approve=True, family=True)
    return party


def link_from(screen):
    answer = screen.ask("POST", "/approver/link")
    assert answer.status == 201, answer.body
    return Browser(screen.party, screen.code, answer.json["link"].partition("#")[2])


def opened(link):
    return Browser(link.party, link.code, link.ask("POST", "/approver").json["token"])


def test_a_link_opens_on_one_device_and_a_new_one_shuts_that_out(party):
    ana, stale, link = party.web("Ana"), link_from(party.table), link_from(party.table)
    assert ana.ask("POST", "/approver/link").error == (403, "screen_only")
    assert (
        ana.ask("POST", "/approver").error
        == party.table.ask("POST", "/approver").error
        == (403, "not_approver")
    )
    assert (
        link.ask("GET", "").error == link.ask("POST", "/say", json={"text": "ok"}).error == (403, "no_seat")
    )
    page = opened(link)
    assert party.table.view["approver_link"] == {"number": 2, "opened": True}
    assert {each.ask("POST", "/approver").error for each in (stale, link)} == {(403, "foreign_token")}
    assert opened(page).token == page.token

    party.web("Bo")
    link = link_from(party.table)
    for method, path in [("GET", ""), ("GET", "/stream"), ("POST", "/approver"), ("POST", "/say")]:
        assert page.ask(method, path, json={"text": "ok"}).error == (403, "approver_replaced")
    assert ana.view["to_approve"] == [] and opened(link).view["to_approve"][0]["text"] == "Bo"
    party.table.moves("set approve off")
    assert party.table.ask("POST", "/approver/link").error == (409, "approve_is_off")


def test_it_sees_what_waits_and_says_ok_or_no_and_nothing_else(party):
    page = opened(link_from(party.table))
    others = [party.web("Anabel"), party.table, party.watcher()]
    party.web("Bodger"), party.web("Cyrus")
    before = page.view
    assert [each["text"] for each in before["to_approve"]] == ["Anabel", "Bodger", "Cyrus"]
    assert before["you"] is None and "invite" not in before
    assert not any("Bodger" in str(each.view) for each in others)
    refused = 0
    for rule in party.app.url_map.iter_rules():
        if rule.rule.startswith("/api/rooms/<code>") and rule.endpoint not in OPEN_TO_THE_APPROVER:
            path = re.sub("<.*?>", "1", rule.rule.removeprefix("/api/rooms/<code>"))
            for method in rule.methods - {"HEAD", "OPTIONS"}:
                assert page.ask(method, path).error == (403, "only_approves"), path
                refused += 1
    assert refused >= 7 and page.speaks(b"RIFF").error == (403, "only_approves")
    for word in ("go", "undo", "lock", "screen", "web", "score", "attend", "set approve off", "Major: leave"):
        assert page.says(word)["understood"] is page.presses(word)["understood"] is None
    assert page.view == before

    assert page.presses("no", numbers=[before["to_approve"][1]["id"]])["understood"] == "no"
    page.moves("ok", "OK")
    assert list(party.table.column("name")) == ["Anabel", "Admiral", "Cyrus"]


def test_its_heartbeat_keeps_it_in_charge_and_keeps_no_room_alive(party):
    party.web("Ana")
    page = opened(link_from(party.table))
    version = page.view["version"]
    for _ in range(4):
        party.wait(PAGE_SILENCE_SECONDS - 1, step=100)
        opened(page)
    assert page.view["approval"]["page"] and page.view["version"] == version
    party.wait(IDLE_SECONDS - 5 * PAGE_SILENCE_SECONDS, step=IDLE_SECONDS)
    assert party.table.view["approval"] == {"waiting": 0, "by": "Ana", "page": False}
    assert opened(page).view["approval"]["page"]
    party.wait(2 * PAGE_SILENCE_SECONDS, step=100)
    assert page.ask("POST", "/approver").error == (403, "foreign_token")


def test_a_pupil_who_leads_cannot_undo_the_teacher(party):
    ana = party.web("Ana")
    own_screen = party.follow(ana.says("screen")["reply"])
    opened(link_from(party.table))
    party.table.moves("set family off", "set approve off", "set family on", "set approve on")
    for pupil in (ana, own_screen):
        for words in ("undo", "set approve off", "set family off"):
            assert "approver's page is in charge" in pupil.says(words)["reply"]
        assert pupil.presses("set", text="approve", value=False)["understood"] is None
        assert pupil.ask("PUT", "/deck", data=b"The tide is coming in.").error == (403, "approver_in_charge")
    assert own_screen.ask("POST", "/approver/link").error == (403, "approver_in_charge")
    assert ana.view["options"]["approve"] and ana.view["options"]["family"]
    ana.moves("set minutes 20")
    party.wait(PAGE_SILENCE_SECONDS + 1)
    ana.moves("set family off")
    opened(link_from(own_screen))  # As in a room that was opened by text.
    own_screen.moves("set approve off")


def test_an_answer_says_what_family_left_out(party):
    ana = party.web("Ana")
    assert ana.presses("rule", text="stab the teacher")["left_out"] == "rule"
    assert "left_out" not in ana.presses("rule", text="no pointing")
