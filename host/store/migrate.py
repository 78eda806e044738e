"""Bringing a database up to this version's schema."""

from pathlib import Path

from sqlalchemy import Connection, inspect, text

from host.store.errors import StoreError
from host.store.schema import REVISION, metadata

_LOCK = 3_000_003  # Any number, so long as every server takes the same one.


def migrate(connection: Connection) -> None:
    """Call it inside a write transaction, which on SQLite is the lock."""
    if connection.dialect.name == "postgresql":
        connection.execute(text("SELECT pg_advisory_xact_lock(:lock)"), {"lock": _LOCK})
    found = "0"
    if inspect(connection).has_table("alembic_version"):
        found = connection.scalar(text("SELECT version_num FROM alembic_version")) or "0"
    if not found.isdecimal():
        raise StoreError("That database belongs to another program. Give partyhost one of its own.")
    if int(found) > int(REVISION):
        raise StoreError("That database was saved by a newer partyhost. Upgrade partyhost to open it.")
    if found == "0":  # A new one needs no Alembic, which would stay in memory for good.
        metadata.create_all(connection, checkfirst=False)
        connection.execute(text("CREATE TABLE alembic_version (version_num VARCHAR(32) PRIMARY KEY)"))
        connection.execute(text("INSERT INTO alembic_version VALUES (:revision)"), {"revision": REVISION})
    elif found != REVISION:
        upgrade(connection)


def upgrade(connection: Connection) -> None:
    from alembic import command, config  # Slow to load, and seldom needed.

    folder = str(Path(__file__).with_name("migrations")).replace("%", "%%")
    settings = config.Config(attributes={"connection": connection})
    settings.set_main_option("script_location", folder)
    command.upgrade(settings, REVISION)
