"""Moves and views, answered on the event loop. Whatever is out of the ordinary is left to Flask."""

import asyncio
import logging
import threading
from contextlib import nullcontext, suppress
from functools import partial
from urllib.parse import parse_qsl

from host.service import links
from host.service.reading_ahead import is_long
from host.service.senses import Unweighed
from host.store import tokens
from host.store.database import Tx
from host.store.errors import StoreDamaged, StoreError
from host.store.tokens import Grant
from host.web import asgi, bodies, shares, streams
from host.web.access import Asker, bearer
from host.web.api import Api
from host.web.asgi import Message, Receive, Send
from host.web.errors import left_to_flask, store_away
from host.web.stands import Gathering, Stands, few_at_a_time
from host.web.waiting import Show, Viewer, Waiting
from host.web.watchers import Watchers

MOST_IN_A_COMMIT = 16
LONGEST_QUICK_TEXT = 4000  # Bytes of a body. It may still hold a long message, which goes to a thread too.
_STREAM = [(name.lower().encode(), value.encode()) for name, value in streams.HEADERS.items()]
_Move = tuple[Asker, str, bodies.Said, asyncio.Future[bytes | None]]

log = logging.getLogger("partyhost")


class FastPath:
    """Each request's method returns whether it has answered."""

    def __init__(self, api: Api) -> None:
        self._api, self._store, self._watchers = api, api.service.store, Watchers(api.service)
        self._stands, self._gathering = Stands(api.service), Gathering(api)
        self._loop = asyncio.get_running_loop()
        self._moves: list[_Move] = []
        self._committing: asyncio.Task[None] | None = None
        self._streams: set[Send] = set()
        self._beating = self._loop.create_task(self._beat())

    async def say(self, scope: Message, code: str, body: bytes, send: Send) -> bool:
        if len(body) > LONGEST_QUICK_TEXT or not bodies.is_json(asgi.header(scope, b"content-type"), body):
            return False
        asker = Asker(_token(scope), "", f"{scope['scheme']}://{asgi.header(scope, b'host') or 'localhost'}/")
        said = bodies.parse(body, bodies.Said)
        if links.looks_like_a_watchers(asker.token):
            reply = await self._gathering.answer(asker, code, said)
        else:
            reply = None if is_long(said.text or "") else await self._move(asker, code, said)
        if reply:
            await asgi.send_json(send, reply)
        return bool(reply)

    def _move(self, asker: Asker, code: str, said: bodies.Said) -> asyncio.Future[bytes | None]:
        answer: asyncio.Future[bytes | None] = self._loop.create_future()
        self._moves.append((asker, code, said, answer))
        if self._committing is None or self._committing.done():
            self._committing = self._loop.create_task(self._commit())
        return answer

    async def _commit(self) -> None:
        """The moves that have arrived together share one wait for the disk."""
        while self._moves:
            batch = self._next_batch()
            replies: list[bytes | None] = [None] * len(batch)
            with left_to_flask:  # None of it was kept, so Flask makes each move by itself.
                replies[:] = await self._commit_together(batch)
            for (*_, answer), reply in zip(batch, replies, strict=True):
                if not answer.done():
                    answer.set_result(reply)
            await asyncio.sleep(0)

    async def _commit_together(self, batch: list[_Move]) -> list[bytes | None]:
        try:
            return await self._store.soon(partial(self._store.write, partial(self._play, batch)))
        except StoreError as error:
            if not isinstance(error, StoreDamaged):  # That may be one room's alone.
                log.error("%s", error)
                for *_, answer in batch:
                    if not answer.done():
                        answer.set_exception(store_away(error))
            raise

    def _next_batch(self) -> list[_Move]:
        """Each room's oldest move, so that rooms take turns."""
        batch: dict[str, _Move] = {}
        later = []
        for move in self._moves:
            if move[1] in batch or len(batch) == MOST_IN_A_COMMIT:
                later.append(move)
            else:
                batch[move[1]] = move
        self._moves = later
        # So that two servers take their locks in the same order.
        return [batch[code] for code in sorted(batch)]

    def _play(self, batch: list[_Move], tx: Tx) -> list[bytes | None]:
        replies: list[bytes | None] = [None] * len(batch)
        with self._api.service.senses.knowing({}):
            for place, (asker, code, said, _) in enumerate(batch):
                with suppress(Unweighed):  # It has written nothing yet, and waits for the model on a thread.
                    replies[place] = self._api.say_in(tx, asker, code, said)
        return replies

    def _place_of(self, viewer: Viewer) -> Waiting:
        return self._watchers if viewer.grant.follows else self._stands

    async def _watch(self, scope: Message, code: str, after: int, show: Show) -> Viewer | None:
        """Join the room's watchers, if the token opens it."""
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
