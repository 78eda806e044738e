"""What stands between uvicorn and Flask. All waiting is done here, on the event loop, and holds no thread."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property, partial
from typing import Any

import msgspec
from a2wsgi import WSGIMiddleware
from flask import Flask
from werkzeug.exceptions import HTTPException
from werkzeug.test import run_wsgi_app

from host.service.lanes import USUAL, Lane, lane_of
from host.web.api import Api
from host.web.asgi import Message, Receive, Send, environ, header, send_json
from host.web.bodies import SMALL_BODY
from host.web.errors import ApiError, too_large
from host.web.fast_path import FastPath
from voice import audio

BODY_SECONDS = 30
ALL_BODIES = 256 * 1024 * 1024
_USUAL_FORM = 1000  # Bytes. A text in a longer one waits for a worker to read it.


class Gateway:
    def __init__(self, app: Flask, api: Api) -> None:
        self._api, self._views, self._routes = api, app.view_functions, app.url_map.bind("")
        # Each has threads of its own, so that moves never queue behind speech, nor pages behind a locked store.
        self._reads: Any = WSGIMiddleware(app, workers=4)  # type: ignore[arg-type]
        self._app, self._writers = app, ThreadPoolExecutor(8)
        self._slow: Any = WSGIMiddleware(app, workers=128)  # type: ignore[arg-type]
        self._held = 0  # Bytes, of all bodies.

    @cached_property
    def _fast_path(self) -> FastPath:
        return FastPath(self._api)  # It needs the running loop.

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        body, (lane, code) = bytearray(), self._route(scope)
        try:
            if await self._read(scope, receive, body, audio.MAX_BYTES if lane.takes_a_file else SMALL_BODY):
                if not await self._answer_here(lane, code, scope, bytes(body), receive, send):
                    await self._hand_over(lane, scope, bytes(body), send)
        except ApiError as error:
            await send_json(send, msgspec.json.encode(error.body), error.status)
        finally:
            self._held -= len(body)

    def _route(self, scope: Message) -> tuple[Lane, str]:
        """By Flask's own table: the request's lane, and the code of its room."""
        try:
            endpoint, values = self._routes.match(scope["path"], scope["method"])
        except HTTPException:
            return USUAL, ""
        return lane_of(self._views.get(endpoint)), values.get("code", "")

    async def _answer_here(
        self, lane: Lane, code: str, scope: Message, body: bytes, receive: Receive, send: Send
    ) -> bool:
        match scope["method"], lane.fast:
            case "HEAD", "view":
                scope["query_string"] = b""  # Or it would wait, on a thread.
            case "POST", "say":
                return await self._fast_path.say(scope, code, body, send)
            case "GET", "view":
                return await self._fast_path.view(scope, code, send)
            case "GET", "stream":
                return await self._fast_path.stream(scope, code, receive, send)
        return False

    async def _read(self, scope: Message, receive: Receive, body: bytearray, limit: int) -> bool:
        """False where the client went away."""
        if int(header(scope, b"content-length") or 0) > limit:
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

    async def _hand_over(self, lane: Lane, scope: Message, body: bytes, send: Send) -> None:
        async def receive() -> Message:
            return {"type": "http.request", "body": body, "more_body": False}

        headers = [
            pair for pair in scope["headers"] if pair[0] not in (b"content-length", b"transfer-encoding")
        ]
        scope["headers"] = [*headers, (b"content-length", b"%d" % len(body))]
        if lane.takes_a_file or len(body) > _USUAL_FORM or lane.is_slow(body):
            await self._slow(scope, receive, send)
        elif scope["method"] in ("GET", "HEAD"):
            await self._reads(scope, receive, send)
        elif not await self._fast_path.webhook(lane, scope, body, send):
            await self._write(scope, body, send)

    async def _write(self, scope: Any, body: bytes, send: Send) -> None:
        """Its answer is short, so it takes one trip to a thread. The middleware would take five."""
        work = partial(run_wsgi_app, self._app, environ(scope, body), buffered=True)
        parts, status, headers = await asyncio.get_running_loop().run_in_executor(self._writers, work)
        raw = [(name.lower().encode("latin-1"), value.encode("latin-1")) for name, value in headers]
        await send({"type": "http.response.start", "status": int(status[:3]), "headers": raw})
        await send({"type": "http.response.body", "body": b"".join(parts)})
