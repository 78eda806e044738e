"""Moves, texts and views, answered on the event loop. Whatever is out of the ordinary is left to Flask."""

import asyncio
import threading
from contextlib import nullcontext, suppress
from functools import partial
from urllib.parse import parse_qsl

from werkzeug import Request

from host.service import links
from host.service.lanes import Lane
from host.service.reading_ahead import is_long
from host.store import tokens
from host.store.database import Tx
from host.store.tokens import Grant
from host.web import asgi, bodies, shares, streams
from host.web.access import Asker, bearer
from host.web.api import Api
from host.web.asgi import Message, Receive, Send
from host.web.commits import Gathering, Moves, Saying, Webhooks
from host.web.errors import left_to_flask
from host.web.stands import Stands, few_at_a_time
from host.web.waiting import Following, Show, Viewer, Waiting

LONGEST_QUICK_TEXT = 4000  # Bytes of a body. It may still hold a long message, which goes to a thread too.
_STREAM = [(name.lower().encode(), value.encode()) for name, value in streams.HEADERS.items()]


class FastPath:
    """Each request's method returns whether it has answered."""

    def __init__(self, api: Api) -> None:
        self._api, self._store, self._loop = api, api.service.store, asyncio.get_running_loop()
        self._moves, self._following = Moves(api), Following(api.service)
        self._gathering, self._stands, self._webhooks = Gathering(api), Stands(api.service), Webhooks(api)
        self._streams: set[Send] = set()
        self._beating = self._loop.create_task(self._beat())

    async def say(self, scope: Message, code: str, body: bytes, send: Send) -> bool:
        if len(body) > LONGEST_QUICK_TEXT or not bodies.is_json(asgi.header(scope, b"content-type"), body):
            return False
        asker = Asker(_token(scope), "", f"{scope['scheme']}://{asgi.header(scope, b'host') or 'localhost'}/")
        saying = Saying(asker, code, bodies.parse(body, bodies.Said))
        if links.looks_like_a_watchers(asker.token):
            reply = await self._gathering.answer(saying, code)
        else:
            reply = None if is_long(saying.said.text or "") else await self._moves.answer(saying, code)
        if reply:
            await asgi.send_json(send, reply)
        return bool(reply)

    async def webhook(self, lane: Lane, scope: Message, body: bytes, send: Send) -> bool:
        work = None
        # On PostgreSQL, one commit's many locks could deadlock with another's.
        if lane.xml_work and not self._store.shared:
            with left_to_flask:
                work = lane.xml_work(Request(asgi.environ(scope, body), populate_request=False))
        if reply := work and await self._webhooks.answer(work):
            await asgi.send_whole(send, reply, b"text/xml; charset=utf-8")
        return bool(reply)

    def _place_of(self, viewer: Viewer) -> Waiting:
        return self._following if viewer.grant.follows else self._stands

    async def _watch(self, scope: Message, code: str, after: int, show: Show) -> Viewer | None:
        """Wait for the room's views, if the token opens it."""
        token, here = _token(scope), threading.get_ident()

        def work(tx: Tx) -> tuple[Viewer | None, bool]:
            found = tokens.find(tx, token, code)
            viewer = Viewer(found[0], after, show) if found else None
            # While this thread holds the store, no move can slip in between looking and watching.
            if added := threading.get_ident() == here:
                if viewer and found:
                    self._place_of(viewer).add(viewer, current=found[1] <= after)
            return viewer, added

        viewer, added = None, False
        with left_to_flask:
            viewer, added = await self._store.soon(partial(self._store.read, work))
        if viewer and not added:
            self._place_of(viewer).add(viewer, current=False)
        return viewer

    async def view(self, scope: Message, code: str, send: Send) -> bool:
        after, wait = bodies.waiting(dict(parse_qsl(scope["query_string"].decode("latin-1"))))
        scope["query_string"] = b""  # So that Flask does not wait again.
        seen: asyncio.Future[bytes | None] = self._loop.create_future()

        def show(view: bytes | None) -> None:
            if not seen.done():
                seen.set_result(view)

        if (viewer := await self._watch(scope, code, after if wait else -1, show)) is None:
            return False
        timer = self._loop.call_later(wait or bodies.LONGEST_WAIT, self._place_of(viewer).show_anyway, viewer)
        try:
            with self._api.shares.taken(shares.WAITS, viewer.grant, _token(scope)) if wait else nullcontext():
                view = await seen
        finally:
            timer.cancel()
            self._place_of(viewer).remove(viewer)
        if view:
            await asgi.send_json(send, view)
        return bool(view)

    async def stream(self, scope: Message, code: str, receive: Receive, send: Send) -> bool:
        """Where the stream cannot start, Flask answers as it would for the view itself."""
        scope["path"], scope["query_string"] = scope["path"].removesuffix("/stream"), b""
        task, grant = asyncio.current_task(), await self._may_look(scope, code)
        if task is None or grant is None:
            return False
        with self._api.shares.taken(shares.STREAMS, grant, _token(scope)):
            await self._push(task, scope, code, receive, send)
        return True

    async def _push(
        self, task: asyncio.Task[object], scope: Message, code: str, receive: Receive, send: Send
    ) -> None:
        def show(view: bytes | None) -> None:
            if send in self._streams and not (view and asgi.send_now(send, streams.event(view))):
                self._streams.discard(send)
                task.cancel()

        await send({"type": "http.response.start", "status": 200, "headers": _STREAM})
        self._streams.add(send)
        if viewer := await self._watch(scope, code, -1, show):
            with suppress(asyncio.CancelledError):
                await receive()  # Until the client goes.
            self._place_of(viewer).remove(viewer)
        self._streams.discard(send)
        asgi.send_now(send, b"", more=False)

    async def _may_look(self, scope: Message, code: str) -> Grant | None:
        with left_to_flask:
            return await self._store.soon(partial(self._api.viewer, Asker(_token(scope)), code))
        return None

    async def _beat(self) -> None:
        while True:
            await asyncio.sleep(streams.HEARTBEAT_SECONDS)
            async for few in few_at_a_time(list(self._streams)):
                for send in self._streams.intersection(few):
                    asgi.send_now(send, streams.HEARTBEAT)


def _token(scope: Message) -> str:
    return bearer(asgi.header(scope, b"authorization"))
