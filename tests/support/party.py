"""A host and its guests: in this process with a clock of its own, or as a real server."""

import http.client
import itertools
import json as jsonlib
import os
import re
import socket
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlencode

from app import create_app
from host.phone.sender import Sender
from host.settings import Settings
from host.store import rooms
from tests.support import seeded, twiml
from tests.support.fake_twilio import TOKEN, FakeTwilio
from tests.support.guests import Browser, Caller, Texter
from tests.support.models import with_models

ROOT = Path(__file__).parents[2]
PUBLIC_URL = "https://party.example"
PARTYHOST = (sys.executable, "-m", "host.cli")


@dataclass
class Answer:
    status: int
    body: bytes
    headers: dict

    @property
    def content_type(self):
        return self.headers.get("content-type", "")

    @property
    def json(self):
        return jsonlib.loads(self.body)

    @property
    def error(self):
        assert self.json["message"].endswith((".", "?"))
        return self.status, self.json["error"]


def eventually(check, seconds=20):
    """The first true value of `check`."""
    deadline = time.monotonic() + seconds
    while not (value := check()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.02)
    return value


def free_port():
    """Linux keeps it from others for a minute, as it does any port whose own end hung up first."""
    with socket.create_server(("127.0.0.1", 0)) as probe, socket.create_connection(probe.getsockname()):
        probe.accept()[0].close()
        return probe.getsockname()[1]


def environment(home, **settings):
    """This process's environment, without the owner's own settings."""
    own = ("PARTYHOST_", "TWILIO_", "TELEGRAM_", "DATABASE_URL", "PUBLIC_URL", "PORT")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(own)}
    folders = {"PARTYHOST_HOME": str(home), "PARTYHOST_MODELS": str(Path(home) / "models")}
    return {**kept, **folders, "PYTHONPATH": str(ROOT), **settings}


def run(home, *arguments, input=None, **settings):
    """The `partyhost` command."""
    return subprocess.run(
        [*seeded.PARTYHOST, *map(str, arguments)],
        env=environment(home, **settings),
        cwd=home,
        input=input,
        capture_output=True,
        encoding="utf-8",
        timeout=300,
        check=False,
    )


class _Party:
    def __init__(self, home, twilio, settings):
        self.home, self.twilio, self._numbers = Path(home), twilio, itertools.count(101)
        self.home.mkdir(parents=True, exist_ok=True)
        usual = {"PUBLIC_URL": PUBLIC_URL, "PARTYHOST_RATE_LIMITS": "off", **twilio.settings}
        self.environment = environment(home, **{**usual, **settings})

    def ask(self, method, path, *, json=None, data=b"", headers=None):
        if json is not None:
            data, headers = (
                jsonlib.dumps(json).encode(),
                {"Content-Type": "application/json", **(headers or {})},
            )
        return self._ask(method, path, data, headers or {})

    def webhook(self, url, form, *, signed_for=None):
        base = self.environment["PUBLIC_URL"]
        path = url.removeprefix(base)
        headers = {
            "X-Twilio-Signature": twiml.signature(TOKEN, signed_for or base + path, form),
            "Content-Type": "application/x-www-form-urlencoded",
        }
        return self.ask("POST", path, data=urlencode(form).encode(), headers=headers)

    def report(self, text, status, code=None):
        """Twilio's status callback for a text."""
        form = {"MessageSid": text.sid, "MessageStatus": status, "To": text.to, "From": text.sender}
        assert self.webhook(text.callback, form | ({"ErrorCode": str(code)} if code else {})).status == 204
        self.settle()

    def open(self, game="3man", **options):
        answer = self.ask("POST", "/api/rooms", json={"game": game, "options": options})
        assert answer.status == 201, answer.body
        self.table = Browser(self, answer.json["code"], answer.json["token"])
        self.code = self.table.code
        return self.table

    def join(self, name, **more):
        return self.ask("POST", f"/api/rooms/{self.code}/players", json={"name": name, **more})

    def web(self, name):
        answer = self.join(name)
        assert answer.status == 201, answer.body
        self.settle()
        return Browser(self, self.code, answer.json["token"], name)

    def watcher(self):
        answer = self.ask("POST", f"/api/rooms/{self.code}/players", json={"audience": True})
        assert answer.status == 201, answer.body
        return Browser(self, self.code, answer.json["token"])

    def phone(self, name=None, prefix=""):
        return Texter(self, f"{prefix}+1202555{next(self._numbers):04}", name, f"{prefix}+12025550100")

    def sms(self, name, prefix=""):
        texter = self.phone(name, prefix)
        assert "RULES" in texter.says(f"{self.code} {name}")
        return texter

    def call(self, name, number=None):
        caller = Caller(self, number or self.phone().address, name)
        caller.dials()
        caller.presses(f"{self.code}#")
        caller.says(f"{name}.")
        return caller

    def follow(self, text):
        """The token in a text's link."""
        code, token = re.search(r"/(?:join|screen)/(\d+)#(\S+)", text).groups()
        return Browser(self, code, token)

    def settle(self):
        pass


class Party(_Party):
    """The real app and database in this process. Time passes, and texts leave, only when the test says."""

    def __init__(self, home, speaker=None, judge=None, meaning=True, **settings):
        if meaning:
            with_models(Path(home) / "models", "meaning")
        self.now, self.sends, self._rooms = 1_800_000_000.0, True, itertools.count()
        self._parts = {"speaker": speaker, "judge": judge}
        super().__init__(home, FakeTwilio(lambda: self.now), settings)
        self.start()

    def start(self):
        settings = Settings.load(self.environment)
        self.app = create_app(settings, clock=lambda: self.now, background=False, **self._parts)
        self.host = self.app.extensions["partyhost"]
        # Seeded, so that every run has the same dice and the same lines.
        self.host.service.choose_seed_and_code = lambda: (f"party {next(self._rooms)}", "")
        self.store, self._client = self.host.service.store, self.app.test_client()
        self._sender = settings.twilio and Sender(self.host.service, settings.twilio)

    def restart(self):
        self.host.close()
        self.store.close()
        self.start()

    def stop(self):
        self.host.close()
        self.store.close()
        self.twilio.stop()

    def _ask(self, method, path, data, headers):
        answer = self._client.open(path, method=method, data=data, headers=headers, buffered=True)
        return Answer(answer.status_code, answer.data, {k.lower(): v for k, v in answer.headers})

    def settle(self):
        while self.host.errands.do_next():
            pass
        while self.sends and self._sender and self._sender.send_next() == 0:
            pass

    def wait(self, seconds, step=1):
        """Let time pass, a step at a time and stopping at every deadline."""
        until = self.now + seconds
        while self.now < until:
            self.now = max(self.now, min(until, self.now + step, self.store.read(rooms.next_due_at) or until))
            self.host.timers.fire_due()
            self.settle()

    def time_out(self):
        self.wait(self.table.view["seconds_left"] + 0.1, step=1000)


class Server(_Party):
    """`partyhost serve`, as a process of its own."""

    def __init__(self, home, twilio=None, command=(*PARTYHOST, "serve", "--host", "127.0.0.1"), **settings):
        self._owns_twilio, self._command = twilio is None, command
        super().__init__(home, twilio or FakeTwilio(), settings)
        self.port = free_port()
        self.url, self._log = f"http://127.0.0.1:{self.port}", self.home / f"{self.port}.log"
        self.start()

    def start(self):
        with self._log.open("ab") as log:
            command = [*self._command, "--port", str(self.port)]
            self.process = subprocess.Popen(
                command, env=self.environment, cwd=self.home, stdout=log, stderr=log
            )
        eventually(self._is_ready, 60)

    def _is_ready(self):
        assert self.process.poll() is None, self.log
        try:
            return self.ask("GET", "/healthz").status == 200
        except OSError:
            return False

    @property
    def log(self):
        return self._log.read_text(encoding="utf-8")

    def kill(self):
        self.process.kill()
        self.process.wait()

    def stop(self):
        self.kill()
        if self._owns_twilio:
            self.twilio.stop()

    def _ask(self, method, path, data, headers):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        try:
            connection.request(method, path, data, headers)
            answer = connection.getresponse()
            return Answer(answer.status, answer.read(), {k.lower(): v for k, v in answer.getheaders()})
        finally:
            connection.close()
