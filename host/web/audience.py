"""Everybody who waits on the event loop for a room to change. One change builds one set of views."""

import asyncio
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from host.service import Service
from host.store.database import Tx
from host.store.tokens import Grant
from host.store.wakeups import Watcher
from host.web.views import Views

Show = Callable[[bytes | None], object]  # None means that there is no view for them any more.


@dataclass(slots=True, eq=False)
class Viewer:
    grant: Grant
    after: int
    show: Show


@dataclass(slots=True)
class _Room:
    watcher: Watcher
    viewers: list[Viewer] = field(default_factory=list)


class Audience:
    def __init__(self, service: Service) -> None:
        self._service, self._wakeups = service, service.wakeups
        self._loop, self._thread = asyncio.get_running_loop(), threading.get_ident()
        self._rooms: dict[int, _Room] = {}
        self._changed: set[int] = set()
        self._showing: asyncio.Task[None] | None = None

    def add(self, viewer: Viewer, *, current: bool) -> None:
        """`current` promises that the room has not changed since `after` was checked."""
        room_id = viewer.grant.room_id
        if room_id not in self._rooms:
            self._rooms[room_id] = _Room(lambda version: self._wake(room_id, version))
            self._wakeups.watch(room_id, self._rooms[room_id].watcher)
        self._rooms[room_id].viewers.append(viewer)
        if not current or self._wakeups.stopping:
            self._note_change(room_id)

    def show_anyway(self, viewer: Viewer) -> None:
        viewer.after = -1
        self._note_change(viewer.grant.room_id)

    def remove(self, viewer: Viewer) -> None:
        room = self._rooms[viewer.grant.room_id]
        room.viewers.remove(viewer)
        if not room.viewers:
            self._wakeups.unwatch(viewer.grant.room_id, self._rooms.pop(viewer.grant.room_id).watcher)

    def _wake(self, room_id: int, version: int) -> None:
        room = self._rooms.get(room_id)
        if room is None or all(version <= viewer.after for viewer in room.viewers):
            return
        if threading.get_ident() == self._thread:
            self._note_change(room_id)
        else:
            self._loop.call_soon_threadsafe(self._note_change, room_id)

    def _note_change(self, room_id: int) -> None:
        self._changed.add(room_id)
        if self._showing is None or self._showing.done():
            self._showing = self._loop.create_task(self._show_changes())

    def _views_of(self, tx: Tx, room_id: int) -> Views | None:
        saved = self._service.look(tx, room_id)
        return Views(tx, saved, self._service.clock()) if saved else None

    async def _show_changes(self) -> None:
        store = self._service.store
        while self._changed:
            room_id = self._changed.pop()
            try:
                views = await store.soon(partial(store.read, partial(self._views_of, room_id=room_id)))
            except Exception:  # Flask will meet it again, and answer for it.
                views = None
            for viewer in list(self._rooms[room_id].viewers) if room_id in self._rooms else ():
                _show(viewer, None if self._wakeups.stopping else views)


def _show(viewer: Viewer, views: Views | None) -> None:
    if views and views.version <= viewer.after:
        return
    try:
        seen = views.of(viewer.grant) if views else None
    except Exception:
        seen = None
    viewer.after = views.version if views else viewer.after
    viewer.show(seen)
