"""`partyhost serve --share`, through stand-ins for cloudflared and ngrok."""

import dataclasses
import html
import http.client
import os
import pty
import re
import signal
import sys

import pytest
from click.testing import CliRunner

from host.cli import main
from host.cli.sharing import tunnel, webhooks
from host.cli.sharing.password import WORDS
from host.cli.sharing.programs import CLOUDFLARED, NGROK, TunnelError
from host.settings import TwilioAccount
from tests.support.browser import Pages, button, tap
from tests.support.guests import Browser
from tests.support.party import PARTYHOST, eventually
from tests.support.tunnels import Tunnels

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="The stand-ins are shell scripts.")
SHARE = (*PARTYHOST, "serve", "--host", "127.0.0.1", "--share")


@pytest.fixture
def installed(tmp_path, monkeypatch):
    def install(**fates):
        tunnels = Tunnels(tmp_path, **fates)
        monkeypatch.setenv("PATH", str(tunnels.folder))
        return tunnels

    return install


def opens(server, password=None, **headers):
    return server.ask("POST", "/api/rooms", json={"game": "3man", "password": password}, headers=headers)


def invited_to(server):
    return server.table.ask("GET", "/invitation").json["address"]


def only_the_owner_needs_no_password(server, far, password):
    assert b"data-password" not in server.ask("GET", "/").body and b"data-next" in server.ask("GET", "/").body
    as_if_local = {"Host": "localhost", "X-Forwarded-For": "127.0.0.1"}
    page = far.ask("GET", "/", headers=as_if_local).body
    assert b"data-password" in page and b"from anywhere by link" in page and b"data-next" not in page
    assert opens(far, **as_if_local).error[1] == "wrong_password"
    assert opens(far, **as_if_local, **{"Stand-In-Client": "127.0.0.1"}).error[1] == "wrong_password"
    assert opens(far, password.title().replace(" ", "")).status == 201


def limits_go_by_the_real_client(far, password):
    guesser = {"Stand-In-Client": "203.0.113.66"}
    # Over two minutes' worth, in case the minute turns.
    tries = [opens(far, "guess", **guesser, **{"X-Forwarded-For": f"198.51.100.{n}"}) for n in range(21)]
    assert 429 in [answer.status for answer in tries] and opens(far, password).status == 201


def a_page_plays_by_long_polls(browser, far, table, seat):
    """The stand-in holds streams back, as a quick tunnel does."""
    pages = Pages(browser, far, reduced_motion="reduce")
    page = pages.seat(seat)
    button(page, "Menu").wait_for()
    table.moves("go Bo")
    roll = page.get_by_role("button", name="Roll")
    with page.expect_response(lambda answer: "wait=" in answer.url and answer.json()["dice"]):
        tap(page, roll)
    assert pages.errors == [] and Browser(far, seat.code, seat.token).ask("GET", "/stream").status == 204
    pages.close()


def test_a_shared_game_goes_on_through_a_new_tunnel_and_none_outlives_a_killed_host(
    make_server, tmp_path, browser
):
    tunnels = Tunnels(tmp_path, cloudflared=[])
    server = make_server(
        command=(*SHARE, "--connect-twilio"), PATH=str(tunnels.folder), PARTYHOST_RATE_LIMITS="on"
    )
    number, first, far = server.twilio.numbers[1], tunnels.runs[0], tunnels.outside(server)
    password = re.search(r"the password is: (\w+ \w+ \w+)\n", server.log)[1]
    assert f"or open:    {first.address}\n" in server.log and "no large audience" in server.log
    only_the_owner_needs_no_password(server, far, password)
    limits_go_by_the_real_client(far, password)

    table = server.open()
    far.code, ana, bo = server.code, server.web("Ana"), far.phone()
    assert "Bo is in" in bo.says(f"{server.code} Bo") and invited_to(server) == first.address
    eventually(lambda: number["sms_url"] == f"{first.address}/sms")
    a_page_plays_by_long_polls(browser, far, table, ana)

    server.twilio.down = True
    tunnels.plan("cloudflared", ["offline"] * 9)
    os.kill(first.pid, signal.SIGKILL)
    eventually(lambda: "no such host" in server.log)
    assert invited_to(server) == server.url and opens(server, Host="party.example").status != 201
    tunnels.plan("cloudflared", [])
    eventually(lambda: "do not come here yet" in server.log)
    server.twilio.down = False
    [second], bo.party = tunnels.running, tunnels.outside(server)
    eventually(lambda: number["voice_url"] == f"{second.address}/voice")
    assert number["voice_fallback_url"].startswith(second.address) and second.address != first.address
    assert invited_to(server) == second.address and f"new address: {second.address}\n" in server.log
    assert f"{second.address}/join/" in bo.says("web")
    assert bo.party.webhook("/sms", bo.form("hi"), signed_for=f"{first.address}/sms").status == 403
    assert Browser(bo.party, ana.code, ana.token).view["phase"] == table.view["phase"] != "lobby"
    assert "Traceback" not in server.log
    server.kill()
    eventually(lambda: not tunnels.running)


def test_ngrok_carries_streams_and_with_no_terminal_twilio_is_left_alone(make_server, tmp_path):
    tunnels = Tunnels(tmp_path, cloudflared=["offline"], ngrok=[])
    server = make_server(command=SHARE, PATH=str(tunnels.folder), PARTYHOST_PASSWORD="kitchen")
    assert "ngrok-free.dev\n" in server.log and "--connect-twilio" in server.log
    said = re.findall(r'data-(?:ways|next)="([^"]*)"', server.ask("GET", "/").body.decode())
    assert len(said) == 2 and f"\n{html.unescape(' '.join(said))}\n" in server.log
    assert "kitchen" not in server.log and "password" not in server.log
    assert opens(server).error[1] == "wrong_password"  # The owner's own is for everybody.
    room = opens(tunnels.outside(server), "kitchen").json
    stream = http.client.HTTPConnection("127.0.0.1", tunnels.runs[-1].port, timeout=20)
    stream.request(
        "GET", f"/api/rooms/{room['code']}/stream", headers={"Authorization": f"Bearer {room['token']}"}
    )
    assert stream.getresponse().readline().startswith(b"data: ")
    server.process.send_signal(signal.SIGINT)
    assert server.process.wait() == 0 and "is down" not in server.log
    eventually(lambda: not tunnels.running)
    assert server.twilio.numbers[1]["sms_url"] == ""


@pytest.mark.parametrize(
    ("fates", "advice"),
    [
        ({}, "--share needs cloudflared or ngrok on the PATH. cloudflared is free"),
        ({"ngrok": ["no account"]}, "ngrok needs an account. Make a free one"),
        (
            {"cloudflared": ["offline"]},
            "cloudflared stopped before it gave a working address (failed to request",
        ),
    ],
)
def test_a_tunnel_that_cannot_open_says_what_to_do(installed, monkeypatch, tmp_path, fates, advice):
    tunnels = installed(**fates)
    monkeypatch.chdir(tmp_path)
    result = CliRunner().invoke(main, [*SHARE[len(PARTYHOST) :], "--port=0"], env={"TWILIO_NUMBER": None})
    assert result.exit_code == 1 and result.stderr.startswith(f"Error: {advice}")
    eventually(lambda: not tunnels.running)


@pytest.mark.parametrize(("program", "fate"), [(NGROK, "offline"), (CLOUDFLARED, "blocked")])
def test_a_tunnel_that_never_connects_is_given_up_and_ended(installed, program, fate):
    tunnels = installed(**{program.name: [fate]})
    with pytest.raises(TunnelError, match=f"{program.name} gave no working address in 1 second.* Check the"):
        tunnel.Tunnel(program, 1, patience=1)
    eventually(lambda: not tunnels.running)


def test_a_tunnel_that_cloudflare_has_forgotten_is_ended_though_its_program_stays_up(installed):
    tunnels = installed(cloudflared=[])
    opened = tunnel.Tunnel(CLOUDFLARED, 1)
    os.kill(tunnels.runs[0].pid, signal.SIGUSR1)
    opened.wait()
    eventually(lambda: not tunnels.running)


def test_an_address_with_no_complaint_will_do_if_connected_is_reworded(installed, monkeypatch):
    tunnels = installed(cloudflared=[])
    monkeypatch.setattr(tunnel, "SETTLING", 0.1)
    deaf = dataclasses.replace(
        CLOUDFLARED, read=lambda line: CLOUDFLARED.read(line)._replace(connected=False)
    )
    opened = tunnel.Tunnel(deaf, 1)
    opened.close()
    assert opened.address == tunnels.runs[0].address


@pytest.mark.parametrize(("typed", "agrees"), [(b"y\n", True), (b"\n", False)])
def test_at_a_terminal_only_a_yes_moves_the_twilio_number(monkeypatch, typed, agrees):
    keyboard, terminal = pty.openpty()
    os.write(keyboard, typed)
    with os.fdopen(terminal) as stdin:
        monkeypatch.setattr(sys, "stdin", stdin)
        assert webhooks.offer(TwilioAccount("AC", "token", "+12025550100")) is agrees
    os.close(keyboard)


def test_every_word_of_a_password_opens_a_room_by_text(party):
    service = party.host.service
    for at in range(0, len(WORDS), 3):
        password = " ".join((WORDS * 2)[at : at + 3])
        service.settings = dataclasses.replace(service.settings, password=password)
        assert "is open" in party.phone().says(f"New 3 man {password.capitalize()}."), password
