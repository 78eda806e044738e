"""The line that says which ways of joining are on, and the next step."""

import html
import re
from contextlib import closing

import pytest

from app import create_app
from host.settings import Settings
from host.web.ways_in import ways_in

TWILIO = {"TWILIO_ACCOUNT_SID": "AC", "TWILIO_AUTH_TOKEN": "token", "TWILIO_NUMBER": "+12025550100"}
PUBLIC = {"PUBLIC_URL": "https://party.example"}
TELEGRAM = {"TELEGRAM_BOT_TOKEN": "1:secret", "TELEGRAM_API_URL": "http://127.0.0.1:9"}  # Never called.
WI_FI = "http://192.168.1.7:8000"


@pytest.mark.parametrize(
    ("settings", "asked_at", "on", "step"),
    [
        ({}, "http://127.0.0.1:8000", "at this computer", "no --host"),
        ({}, WI_FI, "on this Wi-Fi", "--share"),
        ({"PUBLIC_URL": "http://den.local:8000"}, WI_FI, "on this Wi-Fi", "--share"),
        (TELEGRAM, WI_FI, "on this Wi-Fi, or on Telegram", "--share"),
        (TWILIO, WI_FI, "on this Wi-Fi", "For texts and calls, start the host with --share"),
        (
            {"TWILIO_NUMBER": "+1", "TWILIO_AUTH_TOKEN": "t"},
            WI_FI,
            "on this Wi-Fi",
            "set TWILIO_ACCOUNT_SID too",
        ),
        (PUBLIC, WI_FI, "from anywhere by link", "@BotFather"),
        (PUBLIC | TELEGRAM, WI_FI, "from anywhere by link, or on Telegram", "docs/twilio.md"),
        (PUBLIC | TELEGRAM | TWILIO, WI_FI, "from anywhere by link, on Telegram, or by text or call", ""),
    ],
)
def test_each_step_leads_to_the_next(tmp_path, monkeypatch, settings, asked_at, on, step):
    monkeypatch.setattr("host.telegram.poller.Poller.take_first_look", lambda self: None)
    settings = Settings.load(settings | {"PARTYHOST_HOME": str(tmp_path)})
    with closing(create_app(settings, background=False).extensions["partyhost"]) as host:
        ways = ways_in(settings, asked_at, host.service.transports)
    assert ("@BotFather" in ways.next_step) != bool(settings.telegram_token)
    assert (
        ways.on == f"Friends can join {on}." and step in ways.next_step and bool(step) == bool(ways.next_step)
    )


def facts(party, peer="127.0.0.1", **headers):
    page = party.app.test_client().get("/", headers=headers, environ_base={"REMOTE_ADDR": peer}).text
    return {name: html.unescape(value) for name, value in re.findall(r'data-(ways|next)="([^"]*)"', page)}


@pytest.mark.parametrize("name", ["[", "[::1", "a b", "", ":x", "localhost:x", "\xe9"])
def test_a_garbled_host_header_does_not_break_the_front_page(make_party, name):
    assert make_party(meaning=False, PUBLIC_URL="").ask("GET", "/", headers={"Host": name}).status in (
        200,
        400,
    )


def test_only_the_owners_machine_is_shown_the_next_step(party):
    assert (
        "@BotFather" in facts(party)["next"]
        and "@BotFather" in facts(party, "::1", Host="[::1]:8000")["next"]
    )
    for_guests = {"ways": "Friends can join from anywhere by link, or by text or call."}
    assert facts(party, "192.168.1.8") == for_guests
    assert (
        facts(party, **{"X-Forwarded-For": "127.0.0.1"}) == facts(party, Host="party.example") == for_guests
    )
