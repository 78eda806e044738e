"""The cards that this server has dealt lately, in any room. Only their keys are kept."""

from collections.abc import Sequence

from host.store import notes
from host.store.database import Plain, Tx

_NOTE = "dealt"
_LENGTH = 11_000  # A thousand keys.
# One statement, so that rooms which deal at the same time lose nothing.
_ADD = Plain(
    "INSERT INTO notes VALUES (:name, :keys)"
    f" ON CONFLICT (name) DO UPDATE SET value = substr(excluded.value || notes.value, 1, {_LENGTH})"
)


def lately(tx: Tx) -> str:
    """As `Deck.dealt` holds them."""
    return notes.get(tx, _NOTE)


def add(tx: Tx, keys: Sequence[str]) -> None:
    tx.plain(_ADD, {"name": _NOTE, "keys": "".join(f"{key}," for key in reversed(keys))})
