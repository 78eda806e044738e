"""What stands between uvicorn and Flask. All waiting is done here, on the event loop, and holds no thread."""

import asyncio
import re
from collections.abc import Awaitable, Callable, MutableMapping
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qsl

import msgspec
from a2wsgi import WSGIMiddleware
from flask import Flask

from host.store.errors import StoreError
from host.web import bodies
from host.web.access import Asker, bearer
from host.web.api import Api
from host.web.errors import ApiError, too_large
from voice import audio

Message = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

SMALL_BODY = 256 * 1024
BODY_SECONDS = 30
ALL_BODIES = 256 * 1024 * 1024
_VIEW = re.compile(r"/api/rooms/([^/]+)")
_TAKES_A_FILE = ("/say", "/deck", "/decks/check")


class Front:
    def __init__(self, app: Flask, api: Api) -> None:
        self._api, self._wakeups = api, api.service.wakeups
        # Speech and decks have threads of their own, so that moves never queue behind them.
        self._quick: Any = WSGIMiddleware(app, workers=8)  # type: ignore[arg-type]
        self._slow: Any = WSGIMiddleware(app, workers=24)  # type: ignore[arg-type]
        self._held = 0  # Bytes, of all bodies.

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        body = bytearray()
        try:
            if await self._read(scope, receive, body):
                if scope["method"] == "GET" and scope["query_string"] and _VIEW.fullmatch(scope["path"]):
                    await self._wait(scope)
                await self._hand_over(scope, bytes(body), send)
        except ApiError as error:
            headers = [(b"content-type", b"application/json")]
            await send({"type": "http.response.start", "status": error.status, "headers": headers})
            await send({"type": "http.response.body", "body": msgspec.json.encode(error.body)})
        finally:
            self._held -= len(body)

    async def _read(self, scope: Message, receive: Receive, body: bytearray) -> bool:
        """False where the client went away."""
        limit = audio.MAX_BYTES if scope["path"].endswith(_TAKES_A_FILE) else SMALL_BODY
        if int(_header(scope, b"content-length") or 0) > limit:
            raise too_large(limit)
        try:
            async with asyncio.timeout(BODY_SECONDS):
                while (message := await receive())["type"] == "http.request":
                    body += message["body"]
                    self._held += len(message["body"])
                    if len(body) > limit:
                        raise too_large(limit)
                    if len(body) > SMALL_BODY and self._held > ALL_BODIES:
                        raise ApiError(
                            429, "too_many_uploads", "The host is busy with uploads, so try again."
                        )
                    if not message["more_body"]:
                        return True
        except TimeoutError:
            raise ApiError(
                408, "too_slow", f"That took over {BODY_SECONDS} seconds, so send it again."
            ) from None
        return False

    async def _wait(self, scope: Message) -> None:
        after, wait = bodies.waiting(dict(parse_qsl(scope["query_string"].decode("latin-1"))))
        scope["query_string"] = b""
        token, loop = bearer(_header(scope, b"authorization")), asyncio.get_running_loop()
        changed = asyncio.Event()

        def wake(version: int) -> None:
            if version > after:
                loop.call_soon_threadsafe(changed.set)

        with suppress(StoreError, TimeoutError):  # Flask says what is wrong.
            room_id = await asyncio.to_thread(
                self._api.room_behind, Asker(token), scope["path"].rpartition("/")[2], after
            )
            if room_id and wait and not self._wakeups.stopping:
                with self._wakeups.watching(room_id, wake):
                    if await asyncio.to_thread(
                        self._api.room_behind, Asker(token), scope["path"].rpartition("/")[2], after
                    ):
                        await asyncio.wait_for(changed.wait(), wait)

    async def _hand_over(self, scope: Message, body: bytes, send: Send) -> None:
        async def receive() -> Message:
            return {"type": "http.request", "body": body, "more_body": False}

        headers = [
            pair for pair in scope["headers"] if pair[0] not in (b"content-length", b"transfer-encoding")
        ]
        scope["headers"] = [*headers, (b"content-length", b"%d" % len(body))]
        slow = scope["path"].endswith((".wav", "/deck", "/decks/check")) or b"MediaUrl0=" in body
        slow |= scope["path"].endswith("/say") and not bodies.is_json(_header(scope, b"content-type"), body)
        await (self._slow if slow else self._quick)(scope, receive, send)


def _header(scope: Message, name: bytes) -> str:
    return next((str(value, "latin-1") for key, value in scope["headers"] if key == name), "")
