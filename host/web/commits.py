"""Messages on the event loop. Those that arrive together share one commit, and so one wait for the disk."""

import asyncio
import logging
import time
from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import Generic, NamedTuple, TypeVar

from host.service.lanes import XmlWork
from host.service.senses import Unweighed
from host.store.database import Tx
from host.store.errors import StoreDamaged, StoreError
from host.web.access import Asker
from host.web.api import Api
from host.web.bodies import Said
from host.web.errors import ApiError, left_to_flask, store_away

MOST_IN_A_COMMIT = 16
PAUSE_IN_COMMITS, LONGEST_PAUSE = 3, 0.1  # So players have the store for three quarters of the time.

Item = TypeVar("Item")
_Reply = bytes | ApiError | None

log = logging.getLogger("partyhost")


class Saying(NamedTuple):
    asker: Asker
    code: str
    said: Said


class _Commits(ABC, Generic[Item]):
    def __init__(self, api: Api) -> None:
        self._api, self._store, self._loop = api, api.service.store, asyncio.get_running_loop()
        # By room, in the order of their turns.
        self._waiting: dict[str, list[tuple[Item, asyncio.Future[_Reply]]]] = {}
        self._committing: asyncio.Task[None] | None = None

    @abstractmethod
    def _hear(self, batch: list[Item], tx: Tx) -> Sequence[_Reply]: ...

    def _next_batch(self) -> list[tuple[Item, asyncio.Future[_Reply]]]:
        return self._oldest_of(next(iter(self._waiting)), MOST_IN_A_COMMIT)

    def _pause_after(self, seconds: float) -> float:
        return 0

    async def answer(self, item: Item, code: str = "") -> bytes | None:
        """None leaves it to Flask."""
        answered: asyncio.Future[_Reply] = self._loop.create_future()
        self._waiting.setdefault(code, []).append((item, answered))
        if self._committing is None or self._committing.done():
            self._committing = self._loop.create_task(self._commit_all())
        if isinstance(reply := await answered, ApiError):
            raise reply
        return reply

    def _oldest_of(self, code: str, most: int) -> list[tuple[Item, asyncio.Future[_Reply]]]:
        messages = self._waiting.pop(code)
        if later := messages[most:]:  # At the back, so that rooms take turns.
            self._waiting[code] = later
        return messages[:most]

    async def _commit_all(self) -> None:
        while self._waiting:
            batch, began = self._next_batch(), time.perf_counter()
            replies: Sequence[_Reply] = [None] * len(batch)
            with left_to_flask:  # None of it was kept, so Flask takes each by itself.
                replies = await self._commit([item for item, _ in batch])
            for (_, answered), reply in zip(batch, replies, strict=True):
                if not answered.done():
                    answered.set_result(reply)
            await asyncio.sleep(self._pause_after(time.perf_counter() - began))

    async def _commit(self, batch: list[Item]) -> Sequence[_Reply]:
        return await self._store.soon(partial(self._store.write, partial(self._hear, batch)))


class Moves(_Commits[Saying]):
    """The players' and the table's. A commit has one from each of several rooms."""

    def _next_batch(self) -> list[tuple[Saying, asyncio.Future[_Reply]]]:
        codes = list(islice(self._waiting, MOST_IN_A_COMMIT))
        return [message for code in codes for message in self._oldest_of(code, 1)]

    async def _commit(self, batch: list[Saying]) -> Sequence[_Reply]:
        try:
            return await super()._commit(batch)
        except StoreDamaged:  # That may be one room's alone.
            raise
        except StoreError as error:
            log.error("%s", error)
            return [store_away(error) for _ in batch]

    def _hear(self, batch: list[Saying], tx: Tx) -> Sequence[_Reply]:
        replies: list[_Reply] = [None] * len(batch)
        self._api.find_ahead(tx, [(each.asker, each.said) for each in batch])
        with self._api.service.senses.knowing({}):
            for place, (asker, code, said) in enumerate(batch):
                with suppress(Unweighed):  # It has written nothing yet, and waits for the model on a thread.
                    replies[place] = self._api.say_in(tx, asker, code, said)
        return replies


class Gathering(_Commits[Saying]):
    """The watchers'. A commit has several from one room."""

    def _hear(self, batch: list[Saying], tx: Tx) -> Sequence[_Reply]:
        return self._api.hear_watchers(tx, batch[0].code, [(each.asker, each.said) for each in batch])

    def _pause_after(self, seconds: float) -> float:
        return min(PAUSE_IN_COMMITS * seconds, LONGEST_PAUSE)


class Webhooks(_Commits[XmlWork]):
    """A transport's. Whatever would have to wait, for the model or another program's lock, goes to Flask."""

    async def _commit(self, batch: list[XmlWork]) -> Sequence[_Reply]:
        def write() -> Sequence[_Reply]:
            with self._store.hurried():
                return self._store.write(partial(self._hear, batch))

        return await self._store.soon(write)

    def _hear(self, batch: list[XmlWork], tx: Tx) -> Sequence[_Reply]:
        replies: list[_Reply] = [None] * len(batch)
        with self._api.service.senses.knowing({}):
            for place, work in enumerate(batch):
                with tx.undone_by(Unweighed):
                    replies[place] = work(tx)
        return replies
