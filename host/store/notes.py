"""A few named texts that all servers share."""

from host.store.database import Plain, Tx

TROUBLE = "trouble"  # What the owner must mend.
_GET = Plain("SELECT value FROM notes WHERE name = :name")
_PUT = Plain("INSERT INTO notes VALUES (:name, :value) ON CONFLICT (name) DO UPDATE SET value = :value")


def get(tx: Tx, name: str) -> str:
    return next((value for (value,) in tx.plain(_GET, {"name": name})), "")


def put(tx: Tx, name: str, value: str) -> None:
    tx.plain(_PUT, {"name": name, "value": value})
