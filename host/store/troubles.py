"""What the owner must mend. Each source has a note of its own, so that none erases another's."""

import logging
from contextlib import suppress

from host.store import notes
from host.store.database import Plain, Store, Tx
from host.store.errors import StoreError

TWILIO = ""  # Its note is the one that was released.
_ALL = Plain("SELECT value FROM notes WHERE name LIKE :names AND value <> '' ORDER BY name")

log = logging.getLogger("partyhost")


def of(tx: Tx, source: str) -> str:
    return notes.get(tx, notes.TROUBLE + source)


def of_all(tx: Tx) -> str:
    return " ".join(value for (value,) in tx.plain(_ALL, {"names": f"{notes.TROUBLE}%"}))


def put(tx: Tx, source: str, trouble: str) -> None:
    """Show it on every big screen and in the log, once. Empty trouble clears it."""
    if of(tx, source) != trouble:
        notes.put(tx, notes.TROUBLE + source, trouble)
        if trouble:
            tx.afterwards.append(lambda: log.error("%s", trouble))


def forget(store: Store, source: str) -> None:
    """For a source that is switched off: the owner may have mended its trouble by taking its settings away."""
    with suppress(StoreError):
        if store.read(lambda tx: of(tx, source)):
            store.write(lambda tx: put(tx, source, ""))
