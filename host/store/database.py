"""The store: its connections, and running work in a transaction until it commits."""

import asyncio
import logging
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from sqlalchemy import URL, Engine, create_engine, exc, make_url, text

from host.store.errors import StoreDamaged, StoreError, StoreFull, StoreLocked, explained, stopping
from host.store.migrate import migrate
from host.store.sqlite_file import SqliteFile
from host.store.transaction import Lookup, Plain, Tx

__all__ = ["FILE_NAME", "IN_MEMORY", "Lookup", "Plain", "Store", "Tx"]

T = TypeVar("T")
IN_MEMORY = "sqlite://"
FILE_NAME = "partyhost.db"
LOCK_SECONDS = 5
CONNECTIONS = 8  # With the one that listens, an old server and its successor fit a small plan's 20.
_ATTEMPTS = 5
_WORTH_ANOTHER_TRY = ("40001", "40P01", "23505")  # PostgreSQL: a conflict, a deadlock, a key taken meanwhile.
_PING = text("SELECT 1")
_DATA_VERSION = Plain("PRAGMA data_version")
_NOTIFY = Plain("SELECT pg_notify('partyhost', notice) FROM unnest(CAST(:notices AS text[])) notice")
_CHECKPOINT = Plain("PRAGMA wal_checkpoint(PASSIVE)")

log = logging.getLogger("partyhost")


class Store:
    def __init__(self, url: str, home: Path) -> None:
        """Open and migrate the database at `url`, or with an empty one the SQLite file in `home`."""
        address = _address(url, home)
        self._sqlite = SqliteFile(address) if address.get_backend_name() == "sqlite" else None
        self.engine = self._sqlite.engine if self._sqlite else _postgresql(address)
        self.shared, self.file = self._sqlite is None, self._sqlite.path if self._sqlite else None
        self.fault: StoreError | None = None  # The last sign of a full disk or a damaged file.
        self._data_version: object = None
        self._hurried: set[int] = set()
        self._closed = False
        self.write(lambda tx: migrate(tx.connection))

    def write(self, work: Callable[[Tx], T]) -> T:
        """Run `work` in a transaction that is on disk when this returns. It may be run more than once."""
        return self._attempt(work, writes=True)

    def read(self, work: Callable[[Tx], T]) -> T:
        return self._attempt(work, writes=False)

    async def soon(self, use: Callable[[], T]) -> T:
        """Use the store from an event loop: right there where nothing is to be waited for, else on a thread."""
        if self._sqlite and self._sqlite.turn.acquire(blocking=False):
            try:
                with suppress(StoreLocked), self.hurried():
                    return use()
            finally:
                self._sqlite.turn.release()
        return await asyncio.to_thread(use)

    @contextmanager
    def hurried(self) -> Iterator[None]:
        """Meanwhile this thread does not wait for another program's lock."""
        self._hurried.add(threading.get_ident())
        try:
            yield
        finally:
            self._hurried.discard(threading.get_ident())

    def others_wrote(self) -> bool:
        """Whether another process may have written since this was last asked."""
        if self.shared:
            return True
        before, self._data_version = self._data_version, self.read(lambda tx: tx.plain(_DATA_VERSION, {}))
        return before != self._data_version

    def ping(self) -> None:
        self.read(lambda tx: tx.value(_PING))

    def scrub(self) -> None:
        """Leave nothing that was deleted in SQLite's write-ahead log."""
        if not self.shared:
            self.read(lambda tx: tx.row(text("PRAGMA wal_checkpoint(TRUNCATE)")))

    def checkpoint(self) -> None:
        """Keep SQLite's log short during a long run of writes, so that no move has megabytes to copy."""
        if not self.shared:
            self.read(lambda tx: tx.plain(_CHECKPOINT, {}))

    def close(self, *, for_good: bool = False) -> None:
        """SQLite is then one whole file. The next use opens it again, unless this is for good."""
        self._closed = for_good
        if self._sqlite:
            self._sqlite.close(for_good=for_good)
        self.engine.dispose()

    def _attempt(self, work: Callable[[Tx], T], *, writes: bool) -> T:
        deadline = time.monotonic() + LOCK_SECONDS
        while True:
            try:
                tx, result = self._once(work, writes=writes)
                break
            except StoreLocked:
                if threading.get_ident() in self._hurried or time.monotonic() > deadline:
                    raise
                time.sleep(0.005)
        for action in tx.afterwards:
            try:
                action()
            except Exception:  # It has committed, so its caller must not take it for lost.
                log.exception("A step after a commit failed.")
        return result

    def _once(self, work: Callable[[Tx], T], *, writes: bool) -> tuple[Tx, T]:
        if self._closed:
            raise stopping()
        try:
            if self._sqlite is None:
                return self._on_postgresql(work)
            with self._sqlite.transaction(writes=writes) as connections:
                tx = Tx(*connections)
                return tx, work(tx)
        except (exc.DBAPIError, sqlite3.Error) as error:
            fault = explained(getattr(error, "orig", error), self.file)
            if isinstance(fault, StoreFull | StoreDamaged):
                self.fault = fault
            raise fault from None
        except exc.TimeoutError:
            raise StoreError("The database is too busy to answer. Try again in a moment.") from None

    def _on_postgresql(self, work: Callable[[Tx], T], attempts: int = _ATTEMPTS) -> tuple[Tx, T]:
        committing = False
        try:
            with self.engine.connect() as connection:
                tx = Tx(connection, None)
                result = work(tx)
                if tx.notices:
                    tx.plain(_NOTIFY, {"notices": tx.notices})
                committing = True
                connection.commit()
                return tx, result
        except exc.DBAPIError as error:
            # A connection that was lost during the commit may have committed.
            stale = error.connection_invalidated and not committing
            clash = getattr(error.orig, "sqlstate", None) in _WORTH_ANOTHER_TRY
            if attempts == 1 or not (stale or clash):
                raise
        return self._on_postgresql(work, attempts - 1)


def _address(url: str, home: Path) -> URL:
    with suppress(exc.ArgumentError, ValueError):
        address = make_url(url) if url else _in_folder(home)
        if address.get_backend_name() in ("postgres", "postgresql", "sqlite"):
            return address
    raise StoreError("Set DATABASE_URL like postgresql://user:password@host/name, or leave it out.")


def _postgresql(address: URL) -> Engine:
    try:
        return create_engine(
            address.set(drivername="postgresql+psycopg"),
            hide_parameters=True,
            pool_size=CONNECTIONS,
            max_overflow=0,
            pool_timeout=5,
            connect_args={"connect_timeout": 3, "tcp_user_timeout": 8000},
        )
    except ImportError:
        raise StoreError("PostgreSQL needs its driver. Install partyhost with [postgres].") from None


def _in_folder(home: Path) -> URL:
    try:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError:
        raise StoreError(f"The folder {home} cannot be made. Set PARTYHOST_HOME to another.") from None
    return URL.create("sqlite", database=str(home / FILE_NAME))
