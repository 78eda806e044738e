"""The audience on the event loop. Its work is done in short pieces, so that a player's move never waits for long."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from typing import TypeVar

from host.service import Service
from host.web.waiting import OnTheLoop

T = TypeVar("T")

SENT_AT_ONCE, BREATH_SECONDS = 8, 0.001
HEAD_START_SECONDS = 0.01  # For the players' own views.
REST_SECONDS = 0.0005  # For each view that was sent, before the next round. It then shows only the latest.


async def few_at_a_time(items: Sequence[T]) -> AsyncIterator[Sequence[T]]:
    for start in range(0, len(items), SENT_AT_ONCE):
        if start:
            await asyncio.sleep(BREATH_SECONDS)
        yield items[start : start + SENT_AT_ONCE]


class Stands(OnTheLoop):
    """The watchers who wait for a view. All get the same bytes."""

    def __init__(self, service: Service) -> None:
        super().__init__(service, follows=False)
        self._showing: dict[int, asyncio.Task[None]] = {}

    def _show_soon(self, room_id: int) -> None:
        if self._wakeups.stopping:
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
                viewers = self._viewers_of(room_id)
                views = (await self._look_soon(room_id)).get(room_id)
                behind = [viewer for viewer in viewers if views is None or views.version > viewer.after]
                async for few in few_at_a_time(behind):
                    self._show_to(few, views)
                await asyncio.sleep(len(behind) * REST_SECONDS)
        finally:
            del self._showing[room_id]
