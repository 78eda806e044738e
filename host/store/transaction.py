"""One transaction, and the statements that go straight to the driver."""

import re
import sqlite3
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache, cached_property
from typing import Any

from sqlalchemy import Connection, Executable, exc, text


class Plain:
    """A statement that every move or text runs. The driver takes it directly, in a fraction of the time."""

    def __init__(self, sql: str, *, locks: bool = False) -> None:
        self.sql, self.for_postgresql = sql, text(sql + " FOR UPDATE" * locks)
        self.for_psycopg = re.sub(r":(\w+)", r"%(\1)s", self.for_postgresql.text)


class Lookup:
    """A row by its key, which is its first column."""

    def __init__(self, columns: Sequence[str], table: str, *, locks: bool = False) -> None:
        select = f"SELECT {', '.join(columns)} FROM {table} WHERE {columns[0]}"
        self.one, self.locks = Plain(f"{select} = :key", locks=locks), locks
        self.several = f"{select} IN ({{}}) ORDER BY 1"  # So two servers take their locks in the same order.


@cache
def _with_members(sql: str, count: int, locks: bool) -> Plain:
    return Plain(sql.format(", ".join(f":member{n}" for n in range(count))), locks=locks)


_SAVEPOINT, _BACK_TO_SAVEPOINT, _RELEASE_SAVEPOINT = (
    Plain(f"{verb}SAVEPOINT part") for verb in ("", "ROLLBACK TO ", "RELEASE ")
)


class Tx:
    """One transaction."""

    def __init__(self, connection: Connection, sqlite: sqlite3.Connection | None) -> None:
        self.connection, self._sqlite, self.shared = connection, sqlite, sqlite is None
        self.afterwards: list[Callable[[], object]] = []  # Run once it has committed.
        self.notices: list[str] = []  # For PostgreSQL's other clients. They go with the commit.
        self._ahead: dict[tuple[Lookup, object], Any] = {}

    def plain(self, statement: Plain, values: Mapping[str, Any]) -> Sequence[Any]:
        """The rows, as tuples. A boolean may come as 0 or 1."""
        if self._sqlite:
            return self._sqlite.execute(statement.sql, values).fetchall()
        cursor = self._cursor
        try:
            cursor.execute(statement.for_psycopg, values)
        except cursor.connection.Error as error:  # As SQLAlchemy would raise it.
            if lost := cursor.connection.broken:
                self.connection.invalidate(error)
            raise exc.DBAPIError(None, None, error, connection_invalidated=lost) from None
        return cursor.fetchall() if cursor.rownumber is not None else ()

    @cached_property
    def _cursor(self) -> Any:
        if not self.connection.in_transaction():
            self.connection.begin()  # Or SQLAlchemy would see nothing to commit.
        return self.connection.connection.cursor()

    @contextmanager
    def undone_by(self, error: type[Exception]) -> Iterator[None]:
        """That error is swallowed, and undoes only what was done meanwhile."""
        afterwards, notices = len(self.afterwards), len(self.notices)
        self.plain(_SAVEPOINT, {})
        try:
            yield
        except error:
            self.plain(_BACK_TO_SAVEPOINT, {})
            del self.afterwards[afterwards:], self.notices[notices:]
        self.plain(_RELEASE_SAVEPOINT, {})

    def among(
        self, sql: str, members: Sequence[object], *, locks: bool = False, **values: object
    ) -> Sequence[Any]:
        """As `plain`, for a query that has `IN ({})`."""
        values |= {f"member{n}": member for n, member in enumerate(members)}
        return self.plain(_with_members(sql, len(members), locks), values) if members else ()

    def find(self, lookup: Lookup, key: object) -> Any:
        """The row, or None."""
        if (lookup, key) in self._ahead:
            return self._ahead.pop((lookup, key))
        return next(iter(self.plain(lookup.one, {"key": key})), None)

    def find_all(self, lookup: Lookup, keys: Sequence[object]) -> Sequence[Any]:
        return self.among(lookup.several, keys, locks=lookup.locks)

    def find_ahead(self, lookup: Lookup, keys: Sequence[object]) -> Sequence[Any]:
        """In one trip. The next `find` of each key gives that row, so nothing may change it meanwhile."""
        rows = self.find_all(lookup, keys)
        self._ahead |= {(lookup, key): None for key in keys} | {(lookup, row[0]): row for row in rows}
        return rows

    def many(self, statement: Plain, rows: Sequence[Mapping[str, Any]]) -> None:
        """Once for each row, in order, and in one trip to the database."""
        if self._sqlite:
            self._sqlite.executemany(statement.sql, rows)
        elif rows:
            self.connection.execute(statement.for_postgresql, rows)

    def run(self, statement: Executable, values: Mapping[str, Any] | None = None) -> int:
        """The number of rows changed."""
        return self.connection.execute(statement, values).rowcount

    def rows(self, statement: Executable, values: Mapping[str, Any] | None = None) -> Sequence[Any]:
        return self.connection.execute(statement, values).all()

    def row(self, statement: Executable, values: Mapping[str, Any] | None = None) -> Any:
        return self.connection.execute(statement, values).first()

    def value(self, statement: Executable, values: Mapping[str, Any] | None = None) -> Any:
        return self.connection.scalar(statement, values)
