"""What can go wrong with the store, in words that hold no player's data."""

import sqlite3
from pathlib import Path


class StoreError(Exception):
    """One sentence that says what is wrong with the database, and how to mend it."""

    for_guests = "The host cannot use its database just now, so try again in a moment."


class StoreLocked(StoreError):
    for_guests = "Another program has locked the host's database, so close it and try again."


class StoreFull(StoreError):
    for_guests = (
        "The host's disk is full, so its owner must free some space for partyhost.db. Nothing is lost."
    )


class StoreDamaged(StoreError):
    """Part of what is stored cannot be read. The rest may play on."""

    for_guests = "The host's partyhost.db is damaged, so its owner must run 'partyhost doctor'."


class RoomDamaged(StoreDamaged):
    refusal = "room_damaged"

    def __init__(self, code: str, unknown_field: str = "") -> None:
        self.code = code
        self.for_guests = f"Room {code} is damaged in the host's database, so open a new room."
        cause = f" It holds `{unknown_field}`, which the version that stored it can read." * bool(
            unknown_field
        )
        super().__init__(f"{self.for_guests}{cause} Other rooms play on, and that one closes by itself.")


class GameMissing(RoomDamaged):
    refusal = "game_missing"

    def __init__(self, code: str, game: str) -> None:
        self.code = code
        self.for_guests = f"Room {code} plays a game that this host no longer has, so open a new room."
        self.args = (
            f"Room {code} plays {game[:40]!r}, which is not installed. Install it, and the room plays on.",
        )


def stopping() -> StoreError:
    return StoreError("The host is stopping. Try again when it is back.")


def damaged(file: Path | None, cause: str) -> StoreDamaged:
    return StoreDamaged(
        f"{file} is damaged ({cause}). Stop the host, and move that file away or put a backup in its place. "
        "The .recover command of sqlite3 can save its whole rooms, decks and opt-outs."
    )


def explained(error: object, file: Path | None) -> StoreError:
    """Only the first line of the driver's message: the later ones may quote a row."""
    cause = next(iter(str(error).splitlines()), "no reason given")
    name, code = f"The database {file or ''}".strip(), getattr(error, "sqlite_errorcode", 0) & 0xFF
    if code == sqlite3.SQLITE_BUSY:
        return StoreLocked(f"{name} is locked by another program. Close that, and play goes on.")
    if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
        return damaged(file, cause)
    if "full" in cause or "No space" in cause or "I/O error" in cause:
        return StoreFull(f"{name} cannot be written ({cause}). Free some disk space, and play goes on.")
    return StoreError(f"{name} cannot be used ({cause}). Check DATABASE_URL, or PARTYHOST_HOME.")
