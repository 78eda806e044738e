"""Waiting for a room to change, on the event loop or on a thread. One change builds one set of views."""

import asyncio
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from typing import Self

from host.service import Service
from host.store import rooms, troubles
from host.store.database import Tx
from host.store.tokens import Grant
from host.store.wakeups import Watcher
from host.web.errors import left_to_flask
from host.web.views import Views

MOST_IN_A_LOOK = 16  # Rooms.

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


class Waiting(ABC):
    """Who waits for what. A subclass only says where the work is done."""

    def __init__(self, service: Service, *, follows: bool = True) -> None:
        """An audience does not follow the room, and so keeps no timer awake."""
        self._service, self._wakeups, self._follows = service, service.wakeups, follows
        self._rooms: dict[int, _Room] = {}

    @abstractmethod
    def _note_change(self, room_id: int) -> None:
        """Have `_look` and then `_show` run soon. Any thread may call it, and it must not block."""

    def add(self, viewer: Viewer, *, current: bool) -> None:
        """`current` promises that the room has not changed since `after` was checked."""
        room_id = viewer.grant.room_id
        if room_id not in self._rooms:
            self._rooms[room_id] = _Room(lambda version: self._wake(room_id, version))
            self._wakeups.watch(room_id, self._rooms[room_id].watcher, follows=self._follows)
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
        if room and any(version > viewer.after for viewer in room.viewers):
            self._note_change(room_id)

    def _look(self, *room_ids: int) -> dict[int, Views]:
        """A room that is gone or damaged has none."""

        def work(tx: Tx) -> dict[int, Views]:
            found, trouble = {}, troubles.of_all(tx)
            for row in rooms.load_all(tx, room_ids):
                with left_to_flask:
                    saved = self._service.just_saved.unpack(row)
                    found[row.id] = Views.shown(self._service, tx, saved, trouble, follows=self._follows)
            return found

        return self._service.store.read(work)

    def _viewers_of(self, room_id: int) -> list[Viewer]:
        return list(self._rooms[room_id].viewers) if room_id in self._rooms else []

    def _show(self, room_id: int, views: Views | None) -> None:
        self._show_to(self._viewers_of(room_id), views)

    def _show_to(self, viewers: Iterable[Viewer], views: Views | None) -> None:
        views = None if self._wakeups.stopping else views
        for viewer in viewers:
            if views is None:
                viewer.show(None)
            elif views.version > viewer.after:
                seen, viewer.after = None, views.version
                with left_to_flask:
                    seen = views.of(viewer.grant)
                viewer.show(seen)


class OnTheLoop(Waiting):
    """Those who wait here hold no thread."""

    def __init__(self, service: Service, *, follows: bool) -> None:
        super().__init__(service, follows=follows)
        self._loop, self._thread = asyncio.get_running_loop(), threading.get_ident()
        self._changed: set[int] = set()

    @abstractmethod
    def _show_soon(self, room_id: int) -> None:
        """As `_note_change`, but called only on the loop."""

    def _note_change(self, room_id: int) -> None:
        if threading.get_ident() == self._thread:
            self._show_soon(room_id)
        else:
            self._loop.call_soon_threadsafe(self._show_soon, room_id)

    async def _look_soon(self, *room_ids: int) -> dict[int, Views]:
        with left_to_flask:
            return await self._service.store.soon(partial(self._look, *room_ids))
        return {}


class Following(OnTheLoop):
    """Players, screens and approvers, who are shown each change at once."""

    def __init__(self, service: Service) -> None:
        super().__init__(service, follows=True)
        self._showing: asyncio.Task[None] | None = None

    def _show_soon(self, room_id: int) -> None:
        self._changed.add(room_id)
        if self._showing is None or self._showing.done():
            self._showing = self._loop.create_task(self._show_changes())

    async def _show_changes(self) -> None:
        while self._changed:
            room_ids = [self._changed.pop() for _ in range(min(len(self._changed), MOST_IN_A_LOOK))]
            views = await self._look_soon(*room_ids)
            for room_id in room_ids:
                self._show(room_id, views.get(room_id))


class OnAThread(Waiting):
    """One viewer, whose request holds a thread, as under `flask run`."""

    def __init__(self, service: Service, grant: Grant, after: int) -> None:
        super().__init__(service, follows=grant.follows)
        self._shown: list[bytes | None] = []
        self._viewer, self._changed = Viewer(grant, after, self._shown.append), threading.Event()

    def __enter__(self) -> Self:
        self.add(self._viewer, current=False)
        return self

    def __exit__(self, *error: object) -> None:
        self.remove(self._viewer)

    def next_view(self, seconds: float) -> bytes | None:
        """Empty where nothing changed in that time, and None where there is no view for them any more."""
        until, room_id = time.monotonic() + seconds, self._viewer.grant.room_id
        while not self._shown and self._changed.wait(until - time.monotonic()):
            self._changed.clear()
            views = None
            with left_to_flask:
                views = self._look(room_id).get(room_id)
            self._show(room_id, views)
        return self._shown.pop() if self._shown else b""

    def _note_change(self, room_id: int) -> None:
        self._changed.set()
