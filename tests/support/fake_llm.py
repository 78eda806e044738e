"""A server that speaks OpenAI's chat completions, on loopback."""

import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

KEY = "sk-not-a-real-key-0123456789"
EPILOGUE = "The wolf now runs a small hotel. Nobody has asked for the fez back."
SCENARIOS = [
    f"The parrot has hidden your {what} below deck." for what in "map boots lunch hat oars flag".split()
]
THINGS = ["eyepatch", "ship's biscuit", "plank"]


def usual(data):
    """Every Thing that the plan names works."""
    if "theme" in data:
        return {"scenarios": SCENARIOS, "things": THINGS}
    if "standings" in data:
        return {"epilogue": EPILOGUE}
    if "plan" not in data:
        return {"sentences": SCENARIOS[:3]}
    return {
        "rulings": [
            {
                "thing": thing,
                "verdict": "works" if thing in data["plan"] else "unmentioned",
                "remark": f"The model has weighed your {thing}.",
            }
            for thing in data["things"]
        ]
    }


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        fake = self.server.fake
        self._answer(200 if self.path == "/v1/models" else 404, {"data": [{"id": id} for id in fake.models]})

    def do_POST(self):
        fake, body = self.server.fake, json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        fake.requests.append(body)
        fake.signed.append(self.headers["Authorization"])
        data = json.loads(body["messages"][-1]["content"])
        if fake.hangs_on(data):
            fake.released.wait(30)
        known = self.path == "/v1/chat/completions" and body.get("model") in fake.models
        if (status := 400 if fake.refuses & body.keys() else fake.status if known else 404) != 200:
            return self._answer(
                status, {"error": {"message": f"Bad: {self.headers['Authorization']} {body}"}}
            )
        content = fake.writes(data)
        content = json.dumps(content) if isinstance(content, dict) else content
        return self._answer(200, {"choices": [{"message": {"role": "assistant", "content": content}}]})

    def _answer(self, status, answer):
        fake, body = self.server.fake, json.dumps(answer).encode()
        head = f"HTTP/1.0 {status} -\r\nLocation: /elsewhere\r\nContent-Length: {len(body)}\r\n\r\n".encode()
        whole = head + body
        at_once = {"": len(whole), "head": 0, "body": len(head)}[fake.dribbles]
        with suppress(OSError):
            self.wfile.write(whole[:at_once])
            for at, byte in enumerate(whole[at_once:], at_once + 1):
                fake.released.wait(0.05 if at < len(whole) else 30)  # So it never ends before a deadline.
                self.wfile.write(bytes([byte]))

    def log_message(self, *_):
        pass


class FakeLlm:
    def __init__(self):
        self.models, self.requests, self.signed = ["nomic-embed-text", "tiny"], [], []
        self.writes, self.status, self.refuses, self.dribbles = usual, 200, set(), ""
        self.hangs_on, self.released = lambda data: False, threading.Event()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.fake, self.url = self, f"http://127.0.0.1:{self._server.server_port}/v1"
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()

    @property
    def settings(self):
        return {"PARTYHOST_LLM_URL": self.url, "PARTYHOST_LLM_KEY": KEY}

    def stop(self):
        self.released.set()
        self._server.shutdown()
        self._server.server_close()
