"""A client of the public API that plays a room's lines and sends it what the microphone hears."""

import re
import secrets
import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import closing, suppress
from typing import Any

import click
import requests

from host.cli.asking import has_terminal
from voice.audio import Sound
from voice.devices import Loudspeaker, Microphone
from voice.errors import VoiceError
from voice.hints import RATE
from voice.utterances import Utterances

DEAF_SECONDS = 0.35  # After a line, for its echo to die away.
LONG_SECONDS = 10
_SCREEN_LINK = re.compile(r"(https?://[^#]+)/screen/(\d+)/?#([\w-]+)", re.ASCII)


def _in_background(job: Callable[..., object], *arguments: object) -> None:
    threading.Thread(target=job, args=arguments, daemon=True).start()


class _Newest:
    """Sends clips one at a time. Only the newest waits, so party talk never piles up before a call."""

    def __init__(self, send: Callable[[Sound], None]) -> None:
        self._waiting, self._news = deque[Sound](maxlen=1), threading.Event()
        _in_background(self._run, send)

    def put(self, sound: Sound) -> None:
        self._waiting.append(sound)
        self._news.set()

    def _run(self, send: Callable[[Sound], None]) -> None:
        while self._news.wait():
            self._news.clear()
            while self._waiting:
                send(self._waiting.pop())


class RoomSpeaker:
    def __init__(self, url: str) -> None:
        link = _SCREEN_LINK.fullmatch(url.strip())
        if link is None:
            raise click.ClickException(
                "Give the whole screen link, in quotes. The leader gets it with SCREEN."
            )
        self._room, self._headers = f"{link[1]}/api/rooms/{link[2]}", {"Authorization": f"Bearer {link[3]}"}
        self._lines: deque[dict[str, Any]] = deque(maxlen=32)
        self._news, self._deaf_until, self._saying = threading.Event(), 0.0, 0

    def _ask(self, method: str, path: str, data: bytes | None = None) -> requests.Response:
        headers = {**self._headers, "Content-Type": "audio/wav"} if data else self._headers
        return requests.request(method, self._room + path, data=data, headers=headers, timeout=(5, 60))

    def _view(self, query: str = "") -> dict[str, Any]:
        answer = self._ask("GET", query)
        if 400 <= answer.status_code < 500:
            raise click.ClickException(answer.json()["message"])
        answer.raise_for_status()
        view: dict[str, Any] = answer.json()
        return view

    def run(self, *, listens: bool) -> None:
        try:
            view = self._view()
        except requests.RequestException:
            raise click.ClickException(
                "No host answers at that link. Check it, and that the host runs."
            ) from None
        with closing(Loudspeaker()) as loudspeaker:
            if listens:
                self._start_listening()
            click.echo(f"Speaking for room {view['code']}. Ctrl+C stops.")
            _in_background(self._speak, loudspeaker)
            self._follow(view, loudspeaker)

    def _follow(self, view: dict[str, Any], loudspeaker: Loudspeaker) -> None:
        lines, lost = view["lines"][-view["fresh_lines"] :], False
        while True:
            self._lines += lines
            self._news.set()
            before, lines = view, []
            try:
                view, lost = self._view(f"?after={view['version']}&wait=25"), False
            except requests.RequestException:
                if not lost:
                    click.echo("The host is out of reach. I keep trying.", err=True)
                lost = True
                time.sleep(1)
                continue
            said = before["lines"][-1]["id"] if before["lines"] else 0
            lines = [line for line in view["lines"] if line["id"] > said]
            if (
                lines and view["turn"] != before["turn"]
            ):  # The game has moved on from all but what must be heard.
                stays = {line["id"] for line in lines[-view["fresh_lines"] :]} | {*view.get("must_hear", ())}
                lines = [line for line in (*self._lines.copy(), *lines) if line["id"] in stays]
                self._lines.clear()
                if self._saying not in stays:
                    loudspeaker.hush()

    def _speak(self, loudspeaker: Loudspeaker) -> None:
        while self._news.wait():
            self._news.clear()
            with suppress(IndexError):
                while line := self._lines.popleft():
                    self._saying = line["id"]
                    click.echo(f"Host: {line['text']}")
                    with suppress(requests.RequestException, VoiceError):
                        if (answer := self._ask("GET", f"/lines/{line['id']}.wav")).ok:
                            self._deaf_until = float("inf")
                            loudspeaker.play(answer.content)
                    self._deaf_until = time.monotonic() + DEAF_SECONDS

    def _start_listening(self) -> None:
        try:
            microphone = Microphone()
            if self._host_can_listen():
                click.echo('Listening. The leader\'s words start with "Host", as in "Host, go".')
                _in_background(self._listen, microphone)
        except (VoiceError, requests.RequestException) as error:
            click.echo(f"Not listening. {error}", err=True)

    def _host_can_listen(self) -> bool:
        status = self._ask("GET", "/listening").json()
        offer = f"To listen, the host needs a model of {status['megabytes']} MB. Fetch it now?"
        if not status["ready"] and has_terminal() and click.confirm(offer, default=True):
            status = self._ask("POST", "/listening").json()
            while status["percent"] is not None:
                click.echo(f"\r{status['percent']}%", nl=False)
                time.sleep(1)
                status = self._ask("GET", "/listening").json()
            click.echo()
        if not status["ready"]:
            advice = status["trouble"] or f"On the host, run 'partyhost models get {status['engine']}'."
            click.echo(f"Not listening. {advice}", err=True)
        return bool(status["ready"])

    def _listen(self, microphone: Microphone) -> None:
        utterances = Utterances()
        short, long = (
            _Newest(self._send),
            _Newest(self._send),
        )  # The host hears long clips apart from the rest.
        while True:
            found = utterances.feed(microphone.read())
            if time.monotonic() < self._deaf_until:
                utterances.drop()
            else:
                for sound in (Sound(samples, RATE) for samples in found):
                    (long if sound.seconds > LONG_SECONDS else short).put(sound)

    def _send(self, sound: Sound) -> None:
        with suppress(requests.RequestException):
            answer = self._ask("POST", f"/say?open=1&id={secrets.token_hex(8)}", sound.wav()).json()
            if answer.get("reply") or answer.get("message"):
                click.echo(f"Heard: {answer['heard']}" if "heard" in answer else answer["message"])
