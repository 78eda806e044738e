"""The audience on the event loop. Its work is done in short pieces, so that a player's move never waits for long."""

import asyncio
import threading
import time
from collections.abc import AsyncIterator, Sequence
from functools import partial
from typing import TypeVar

from host.service import Service
from host.store.database import Tx
from host.web.access import Asker
from host.web.api import Api
from host.web.bodies import Said
from host.web.errors import ApiError, left_to_flask
from host.web.waiting import Waiting

T = TypeVar("T")

SENT_AT_ONCE, BREATH_SECONDS = 8, 0.001
HEAD_START_SECONDS = 0.01  # For the players' own views.
REST_SECONDS = 0.0005  # For each view that was sent, before the next round. It then shows only the latest.
MOST_IN_A_COMMIT = 16
PAUSE_IN_COMMITS, LONGEST_PAUSE = 3, 0.1  # So players have the store for three quarters of the time.

_Reply = bytes | ApiError | None
_Message = tuple[Asker, Said, asyncio.Future[_Reply]]


async def few_at_a_time(items: Sequence[T]) -> AsyncIterator[Sequence[T]]:
    for start in range(0, len(items), SENT_AT_ONCE):
        if start:
            await asyncio.sleep(BREATH_SECONDS)
        yield items[start : start + SENT_AT_ONCE]


class Stands(Waiting):
    """The watchers who wait for a view. All get the same bytes."""

    def __init__(self, service: Service) -> None:
        super().__init__(service, follows=False)
        self._loop, self._thread = asyncio.get_running_loop(), threading.get_ident()
        self._changed: set[int] = set()
        self._showing: dict[int, asyncio.Task[None]] = {}

    def _note_change(self, room_id: int) -> None:
        if threading.get_ident() != self._thread:
            self._loop.call_soon_threadsafe(self._note_change, room_id)
        elif self._wakeups.stopping:
            self._show(room_id, None)
        else:
            self._changed.add(room_id)
            if room_id not in self._showing:
                self._showing[room_id] = self._loop.create_task(self._show_changes(room_id))

    async def _show_changes(self, room_id: int) -> None:
        try:
            while room_id in self._changed:
                await asyncio.sleep(HEAD_START_SECONDS)
                self._changed.discard(room_id)
                # Whoever comes after this is owed a newer view, and asks for a round of their own.
                viewers, views = self._viewers_of(room_id), None
                with left_to_flask:
                    views = await self._service.store.soon(partial(self._look, room_id))
                behind = [viewer for viewer in viewers if views is None or views.version > viewer.after]
                async for few in few_at_a_time(behind):
                    self._show_to(few, views)
                await asyncio.sleep(len(behind) * REST_SECONDS)
        finally:
            del self._showing[room_id]


class Gathering:
    """Watchers' messages. Those of a room that come close together share one commit."""

    def __init__(self, api: Api) -> None:
        self._api, self._store, self._loop = api, api.service.store, asyncio.get_running_loop()
        self._waiting: dict[str, list[_Message]] = {}
        self._committing: asyncio.Task[None] | None = None

    async def answer(self, asker: Asker, code: str, said: Said) -> bytes | None:
        """None leaves it to Flask."""
        answer: asyncio.Future[_Reply] = self._loop.create_future()
        self._waiting.setdefault(code, []).append((asker, said, answer))
        if self._committing is None or self._committing.done():
            self._committing = self._loop.create_task(self._commit())
        if isinstance(reply := await answer, ApiError):
            raise reply
        return reply

    async def _commit(self) -> None:
        while self._waiting:
            code, began = next(iter(self._waiting)), time.perf_counter()
            messages = self._waiting.pop(code)
            batch, later = messages[:MOST_IN_A_COMMIT], messages[MOST_IN_A_COMMIT:]
            if later:  # At the back, so that rooms take turns.
                self._waiting[code] = later
            replies: Sequence[_Reply] = [None] * len(batch)
            with left_to_flask:
                replies = await self._store.soon(partial(self._store.write, partial(self._hear, code, batch)))
            for (*_, answer), reply in zip(batch, replies, strict=True):
                if not answer.done():
                    answer.set_result(reply)
            await asyncio.sleep(min(PAUSE_IN_COMMITS * (time.perf_counter() - began), LONGEST_PAUSE))

    def _hear(self, code: str, batch: list[_Message], tx: Tx) -> list[bytes | ApiError]:
        return self._api.hear_watchers(tx, code, [(asker, said) for asker, said, _ in batch])
