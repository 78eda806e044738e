"""Twilio's REST API and media host, over HTTP on this machine. Tests make it misbehave as the real one does."""

import base64
import json
import re
import secrets
import threading
import time
from collections import defaultdict, deque
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

from tests.support import twiml

SID, TOKEN, NUMBER = "AC" + "0" * 32, "party-test-token", "+12025550100"


@dataclass
class Text:
    to: str
    sender: str
    body: str
    at: float
    callback: str
    by_rest: bool
    sid: str = field(default_factory=lambda: "SM" + secrets.token_hex(16))


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    wbufsize = -1

    def do_GET(self):
        form = dict(parse_qsl(self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()))
        address = urlsplit(self.path)
        answer = self.server.answer(self, address.path, {**dict(parse_qsl(address.query)), **form})
        if answer is None:
            self.close_connection = True
            return
        status, body, headers = (*answer, {})[:3]
        body = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        for name, value in {
            "Content-Type": "application/json",
            "Content-Length": len(body),
            **headers,
        }.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    do_POST = do_GET

    def log_message(self, *_):
        pass


class LocalServer(ThreadingHTTPServer):
    """`answer(request, path, fields)` gives a status, a body and perhaps headers, or None to hang up."""

    def __init__(self, answer):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.answer, self.url = answer, f"http://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def handle_error(self, *_):
        pass  # A host that is killed leaves broken connections.

    def stop(self):
        self.shutdown()
        self.server_close()


def _error(status, code):
    return status, {"code": code, "message": "refused", "more_info": "", "status": status}


class FakeTwilio:
    def __init__(self, clock=time.time):
        self.clock = clock
        self.texts, self.attempts = [], []
        self.opted_out = set()
        self.failures = defaultdict(deque)  # For each phone, the statuses and codes of its next sends.
        self.down = False
        self.answers_after = 0  # Seconds, once it has taken a text.
        self.services = []  # Messaging Services, each with its "numbers".
        self.limits_chains = False
        self.lost_to_chains = []
        self.whatsapp_heard_at = {}
        self.media, self.missing_media, self.cdn_requests = {}, defaultdict(int), []
        self.account_type = "Full"
        self.numbers = [
            {"sid": "PN" + "1" * 32, "phone_number": NUMBER + "9", "sms_url": "", "voice_url": ""},
            {"sid": "PN" + "2" * 32, "phone_number": NUMBER, "sms_url": "", "voice_url": ""},
        ]
        self._chains = {}
        self._lock = threading.Lock()
        self._api, self._cdn = LocalServer(self._answer), LocalServer(self._serve_media)
        self.url = self._api.url

    @property
    def settings(self):
        names = {"TWILIO_ACCOUNT_SID": SID, "TWILIO_AUTH_TOKEN": TOKEN, "TWILIO_NUMBER": NUMBER}
        return {**names, "TWILIO_API_URL": self.url}

    def stop(self):
        self._api.stop()
        self._cdn.stop()

    def inbox(self, phone):
        return [text.body for text in self.texts if text.to == phone]

    def add_media(self, data):
        name = "ME" + secrets.token_hex(16)
        self.media[name] = data
        return f"{self.url}/2010-04-01/Accounts/{SID}/Messages/MM0/Media/{name}"

    def deliver(self, text):
        """The error code, where the text does not arrive."""
        with self._lock:
            if text.to in self.opted_out:
                return 21610
            if text.to.startswith("whatsapp:") and text.at > self.whatsapp_heard_at.get(text.to, 0) + 86400:
                return 63016
            count, last = self._chains.get(text.to, (0, 0))
            count = count + 1 if text.at - last < 30 else 1
            if self.limits_chains and count > 30:
                self.lost_to_chains.append(text)
                return 14107
            self._chains[text.to] = (count, text.at)
            self.texts.append(text)
            return None

    def _answer(self, request, path, fields):
        if self.down:
            return None
        if (
            request.headers.get("Authorization")
            != "Basic " + base64.b64encode(f"{SID}:{TOKEN}".encode()).decode()
        ):
            return _error(401, 20003)
        path = path.removeprefix(f"/2010-04-01/Accounts/{SID}")
        if path == "/Messages.json":
            return self._send(fields)
        if path == ".json":
            return 200, {"sid": SID, "status": "active", "type": self.account_type}
        return self._about_services(path) or self._about_numbers(path, fields) or self._find_media(path)

    def _about_services(self, path):
        if path == "/v1/Services":
            return 200, {"services": self.services, "meta": {"key": "services", "next_page_url": None}}
        for service in self.services:
            if path == f"/v1/Services/{service['sid']}/PhoneNumbers":
                return 200, {
                    "phone_numbers": service["numbers"],
                    "meta": {"key": "phone_numbers", "next_page_url": None},
                }
        return None

    def _about_numbers(self, path, fields):
        if path == "/IncomingPhoneNumbers.json":
            found = [
                number for number in self.numbers if fields.get("PhoneNumber", "") in number["phone_number"]
            ]
            return 200, {"incoming_phone_numbers": found, "next_page_uri": None, "uri": path}
        for number in self.numbers:
            if path == f"/IncomingPhoneNumbers/{number['sid']}.json":
                number |= {re.sub("(?<!^)([A-Z])", r"_\1", name).lower(): v for name, v in fields.items()}
                return 200, number
        return None

    def _find_media(self, path):
        name = path.rpartition("/Media/")[2]
        if name in self.media and self.missing_media[name] <= 0:
            return 307, b"", {"Location": f"{self._cdn.url}/{name}?signature=x"}
        self.missing_media[name] -= 1
        return _error(404, 20404)

    def _serve_media(self, request, path, fields):
        self.cdn_requests.append(dict(request.headers))
        return 200, self.media[path[1:]], {"Content-Type": "audio/ogg"}

    def _send(self, fields):
        text = Text(
            fields["To"], fields["From"], fields["Body"], self.clock(), fields.get("StatusCallback"), True
        )
        self.attempts.append(text)
        if self.failures[text.to]:
            return _error(*self.failures[text.to].popleft())
        if text.to.startswith("whatsapp:") != text.sender.startswith("whatsapp:"):
            return _error(400, 21910)
        if len(text.body) > 1600:
            return _error(400, 21617)
        if code := self.deliver(text):
            return _error(400, code)
        time.sleep(self.answers_after)
        return 201, {"sid": text.sid, "status": "queued", "num_segments": str(twiml.segments(text.body))}
