"""Connections and transactions."""

import asyncio
import logging
import sqlite3
import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

from sqlalchemy import URL, Connection, Engine, Executable, create_engine, event, exc, make_url, text
from sqlalchemy.pool import StaticPool

from host.store.errors import StoreError
from host.store.migrate import migrate

T = TypeVar("T")
IN_MEMORY = "sqlite://"
FILE_NAME = "partyhost.db"
_ATTEMPTS = 5
_WORTH_ANOTHER_TRY = ("40001", "40P01", "23505")  # PostgreSQL: a conflict, a deadlock, a key taken meanwhile.
_PING = text("SELECT 1")

log = logging.getLogger("partyhost")


class Plain:
    """A statement that every move runs. SQLite takes it directly, in a tenth of the time."""

    def __init__(self, sql: str, *, locks: bool = False) -> None:
        self.sql, self.for_postgresql = sql, text(sql + " FOR UPDATE" * locks)


_DATA_VERSION = Plain("PRAGMA data_version")


class Tx:
    """One transaction."""

    def __init__(self, connection: Connection, sqlite: sqlite3.Connection | None) -> None:
        self.connection, self._sqlite, self.shared = connection, sqlite, sqlite is None
        self.afterwards: list[Callable[[], object]] = []  # Run once it has committed.

    def plain(self, statement: Plain, values: Mapping[str, Any]) -> Sequence[Any]:
        """The rows, as tuples. A boolean may come as 0 or 1."""
        if self._sqlite:
            return self._sqlite.execute(statement.sql, values).fetchall()
        result = self.connection.execute(statement.for_postgresql, values)
        return result.all() if result.returns_rows else ()

    def run(self, statement: Executable, values: Mapping[str, Any] | None = None) -> int:
        """The number of rows changed."""
        return self.connection.execute(statement, values).rowcount

    def rows(self, statement: Executable, values: Mapping[str, Any] | None = None) -> Sequence[Any]:
        return self.connection.execute(statement, values).all()

    def row(self, statement: Executable, values: Mapping[str, Any] | None = None) -> Any:
        return self.connection.execute(statement, values).first()

    def value(self, statement: Executable, values: Mapping[str, Any] | None = None) -> Any:
        return self.connection.scalar(statement, values)


class Store:
    def __init__(self, url: str, home: Path) -> None:
        """Open and migrate the database at `url`, or with an empty one the SQLite file in `home`."""
        self.engine = _engine(url, home)
        self.shared = self.engine.dialect.name == "postgresql"
        # SQLite takes one writer at a time, and a lock here is quicker than its own retries.
        self._turn = threading.RLock()
        self._sqlite: tuple[Connection, sqlite3.Connection] | None = None
        self._data_version: object = None
        self.write(lambda tx: migrate(tx.connection))

    def write(self, work: Callable[[Tx], T]) -> T:
        """Run `work` in a transaction that is on disk when this returns. It may be run more than once."""
        return self._attempt(work, writes=True)

    def read(self, work: Callable[[Tx], T]) -> T:
        return self._attempt(work, writes=False)

    async def soon(self, use: Callable[[], T]) -> T:
        """Use the store from an event loop: right there where nothing is to be waited for, else on a thread."""
        if not self.shared and self._turn.acquire(blocking=False):
            try:
                return use()
            finally:
                self._turn.release()
        return await asyncio.to_thread(use)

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

    def close(self) -> None:
        with self._turn:
            if self._sqlite:
                self._sqlite[0].close()
                self._sqlite = None
            self.engine.dispose()

    def _attempt(self, work: Callable[[Tx], T], *, writes: bool) -> T:
        try:
            tx, result = self._on_postgresql(work) if self.shared else self._on_sqlite(work, writes=writes)
        except (exc.DBAPIError, sqlite3.Error) as error:
            raise StoreError(_in_words(getattr(error, "orig", error))) from None
        except exc.TimeoutError:
            raise StoreError("The database is too busy to answer. Try again in a moment.") from None
        for action in tx.afterwards:
            try:
                action()
            except Exception:  # It has committed, so its caller must not take it for lost.
                log.exception("A step after a commit failed.")
        return result

    def _on_postgresql(self, work: Callable[[Tx], T], attempts: int = _ATTEMPTS) -> tuple[Tx, T]:
        committing = False
        try:
            with self.engine.connect() as connection:
                tx = Tx(connection, None)
                result = work(tx)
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

    def _on_sqlite(self, work: Callable[[Tx], T], *, writes: bool) -> tuple[Tx, T]:
        with self._turn:
            if self._sqlite is None:
                connection = self.engine.connect()
                connection.begin()  # For good, so that SQLAlchemy leaves transactions to us.
                self._sqlite = connection, cast(sqlite3.Connection, connection.connection.dbapi_connection)
            tx, driver = Tx(*self._sqlite), self._sqlite[1]
            try:
                if writes:
                    driver.execute("BEGIN IMMEDIATE")
                result = work(tx)
                driver.commit()
            except BaseException:
                with suppress(sqlite3.Error):
                    driver.rollback()
                raise
            return tx, result


def _engine(url: str, home: Path) -> Engine:
    try:
        address = make_url(url) if url else _in_folder(home)
    except (exc.ArgumentError, ValueError):
        address = URL.create("unknown")
    if address.get_backend_name() in ("postgres", "postgresql"):
        try:
            return create_engine(
                address.set(drivername="postgresql+psycopg"),
                hide_parameters=True,
                pool_size=8,
                pool_timeout=5,
                connect_args={"connect_timeout": 3, "tcp_user_timeout": 8000},
            )
        except ImportError:
            raise StoreError("PostgreSQL needs its driver. Install partyhost with [postgres].") from None
    if address.get_backend_name() != "sqlite":
        raise StoreError("Set DATABASE_URL like postgresql://user:password@host/name, or leave it out.")
    engine = create_engine(
        address,
        hide_parameters=True,
        poolclass=StaticPool,
        connect_args={"check_same_thread": False, "isolation_level": None, "timeout": 5},
    )
    event.listen(engine, "connect", _prepare_sqlite)
    return engine


def _in_folder(home: Path) -> URL:
    try:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError:
        raise StoreError(f"The folder {home} cannot be made. Set PARTYHOST_HOME to another.") from None
    return URL.create("sqlite", database=str(home / FILE_NAME))


def _prepare_sqlite(connection: sqlite3.Connection, _: object) -> None:
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "secure_delete=ON"):
        connection.execute(f"PRAGMA {pragma}")


def _in_words(error: object) -> str:
    """Only the first line of the driver's message: the later ones may quote a row."""
    cause = next(iter(str(error).splitlines()), "no reason given")
    if "full" in cause or "No space" in cause or "I/O error" in cause:
        return f"The database cannot be written ({cause}). Free some disk space, and play goes on."
    return f"The database cannot be used ({cause}). Check DATABASE_URL, or PARTYHOST_HOME."
