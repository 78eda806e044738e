"""A few named texts that all servers share."""

from sqlalchemy import bindparam, select, text

from host.store.database import Tx
from host.store.schema import notes

TROUBLE = "trouble"  # What the owner must mend.
_GET = select(notes.c.value).where(notes.c.name == bindparam("name"))
_PUT = text("INSERT INTO notes VALUES (:name, :value) ON CONFLICT (name) DO UPDATE SET value = :value")


def get(tx: Tx, name: str) -> str:
    return str(tx.value(_GET, {"name": name}) or "")


def put(tx: Tx, name: str, value: str) -> None:
    tx.run(_PUT, {"name": name, "value": value})
