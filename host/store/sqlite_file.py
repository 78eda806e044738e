"""SQLite's one connection, and what can happen to the file under it."""

import logging
import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import cast

from sqlalchemy import URL, Connection, create_engine, event
from sqlalchemy.pool import StaticPool

from host.store.errors import StoreError, stopping

_PRAGMAS = (
    "journal_mode=WAL",
    "synchronous=FULL",
    "fullfsync=ON",  # Or macOS leaves a synced move in the drive's own cache.
    "secure_delete=ON",
    "temp_store=MEMORY",  # Or a savepoint may copy players' words to a temporary file.
    "cache_size=-1024",  # KB. The system caches the file too.
)

log = logging.getLogger("partyhost")


class SqliteFile:
    def __init__(self, address: URL) -> None:
        # With no timeout, since SQLite would wait for another program's lock while holding up our readers.
        how = {"check_same_thread": False, "isolation_level": None, "timeout": 0}
        self.engine = create_engine(address, hide_parameters=True, poolclass=StaticPool, connect_args=how)
        event.listen(self.engine, "connect", _prepare)
        self.path = (
            Path(address.database).absolute() if address.database not in (None, "", ":memory:") else None
        )
        self.turn = threading.RLock()  # SQLite takes one writer at a time.
        self._open: tuple[Connection, sqlite3.Connection] | None = None
        self._opened: tuple[int | None, ...] = ()
        self._stays_closed = False

    @contextmanager
    def transaction(self, *, writes: bool) -> Iterator[tuple[Connection, sqlite3.Connection]]:
        with self.turn:
            if writes:  # The timers write once a minute, so an idle host notices too.
                self._mind_the_files()
            connection, driver = self._open = self._open or self._connect()
            try:
                if writes:
                    driver.execute("BEGIN IMMEDIATE")
                yield connection, driver
                driver.commit()
            except BaseException:
                with suppress(sqlite3.Error):
                    driver.rollback()
                raise

    def close(self, *, for_good: bool = False) -> None:
        """The last to close folds the write-ahead log into the file, and deletes it."""
        with self.turn:
            self._stays_closed = for_good
            with suppress(StoreError, sqlite3.Error):
                self._mind_the_files()
            self._disconnect()

    def _disconnect(self) -> None:
        if self._open:
            self._open[0].close()
            self._open = None
        self.engine.dispose()

    def _mind_the_files(self) -> None:
        if self._open and self._inodes() != self._opened:
            self._restore(self._open[1])

    def _connect(self) -> tuple[Connection, sqlite3.Connection]:
        if self._stays_closed:  # A thread that was waiting for its turn would leave a new log behind.
            raise stopping()
        connection = self.engine.connect()
        connection.begin()  # For good, so that SQLAlchemy leaves transactions to us.
        self._opened = self._inodes()
        return connection, cast(sqlite3.Connection, connection.connection.dbapi_connection)

    def _inodes(self) -> tuple[int | None, ...]:
        """Of the file and its log. Windows lets nobody delete an open one."""
        return (
            tuple(_inode(f"{self.path}{end}") for end in ("", "-wal"))
            if self.path and os.name != "nt"
            else ()
        )

    def _restore(self, driver: sqlite3.Connection) -> None:
        """A deleted file lives on while it is open, so it can be written out again."""
        if self._inodes()[0] not in (None, self._opened[0]):
            raise StoreError(
                f"{self.path} was replaced while the host ran. Restart the host to use the new file."
            )
        copy = Path(f"{self.path}-restored")
        try:
            copy.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            copy.unlink(missing_ok=True)
            with closing(sqlite3.connect(copy)) as target:
                driver.backup(target)
            self._disconnect()
            for end in ("-wal", "-shm"):
                Path(f"{self.path}{end}").unlink(missing_ok=True)
            copy.replace(f"{self.path}")
        except OSError as error:
            cause = f"{self.path} was deleted, and cannot be written again ({error.strerror})."
            raise StoreError(f"{cause} Make its folder again, and play goes on.") from None
        log.error(
            "The database %s was deleted while the host ran. It is written again, and nothing is lost. "
            "To delete it for good, stop the host first.",
            self.path,
        )


def _inode(path: str) -> int | None:
    try:
        return os.stat(path).st_ino  # noqa: PTH116  Every move asks, and a Path takes twice as long.
    except OSError:
        return None


def _prepare(connection: sqlite3.Connection, _: object) -> None:
    for pragma in _PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")
    connection.execute("PRAGMA user_version")  # The first read makes the log's file.
