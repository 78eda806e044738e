"""Everybody who waits on the event loop, and so holds no thread."""

import asyncio
import threading
from functools import partial

from host.service import Service
from host.web.errors import left_to_flask
from host.web.waiting import Waiting


class Watchers(Waiting):
    def __init__(self, service: Service) -> None:
        super().__init__(service)
        self._loop, self._thread = asyncio.get_running_loop(), threading.get_ident()
        self._changed: set[int] = set()
        self._showing: asyncio.Task[None] | None = None

    def _note_change(self, room_id: int) -> None:
        if threading.get_ident() != self._thread:
            self._loop.call_soon_threadsafe(self._note_change, room_id)
            return
        self._changed.add(room_id)
        if self._showing is None or self._showing.done():
            self._showing = self._loop.create_task(self._show_changes())

    async def _show_changes(self) -> None:
        while self._changed:
            room_id, views = self._changed.pop(), None
            with left_to_flask:
                views = await self._service.store.soon(partial(self._look, room_id))
            self._show(room_id, views)
