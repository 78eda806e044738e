"""The tables as they stand. A change here needs a migration beside it, and a new `REVISION`."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    false,
)

REVISION = "4"

metadata = MetaData()
_SERIAL = BigInteger().with_variant(Integer, "sqlite")

rooms = Table(
    "rooms",
    metadata,
    Column("id", _SERIAL, primary_key=True),  # Codes recur, so other rows point at this.
    Column("code", Text, nullable=False, unique=True),
    Column("format", Integer, nullable=False),
    Column("version", BigInteger, nullable=False),
    Column("room", LargeBinary, nullable=False),
    Column("memory", LargeBinary, nullable=False),
    Column("due_at", Double, nullable=False, index=True),
    Column("active_at", Double, nullable=False),
    Column("speaker", Boolean, nullable=False),
    Column("unheard_since", Double),
    Column("has_audience", Boolean, nullable=False, server_default=false()),
    sqlite_autoincrement=True,
)

tokens = Table(
    "tokens",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("room_id", BigInteger, nullable=False, index=True),
    Column("player", Integer),
    Column("key", Integer, nullable=False),
    Column("is_table", Boolean, nullable=False),
    Column("is_watcher", Boolean, nullable=False, server_default=false()),
    Column("is_approver", Boolean, nullable=False, server_default=false()),
)

audiences = Table(
    "audiences",
    metadata,
    Column("room_id", BigInteger, primary_key=True, autoincrement=False),
    Column("size", Integer, nullable=False),
    Column("applause", BigInteger, nullable=False),
    Column("remarks", Integer, nullable=False),
    Column("shown_at", Double, nullable=False),
    Column("show_at", Double),
)

poll_answers = Table(
    "poll_answers",
    metadata,
    Column("room_id", BigInteger, primary_key=True),
    Column("poll", Text, primary_key=True),
    Column("watcher", Text, primary_key=True),  # Their token's digest.
    Column("choice", Text, nullable=False),
    Index("ix_poll_answers_tally", "room_id", "poll", "choice"),
)

# These are dropped after an hour, long before their room can close.
answers = Table(
    "answers",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("answer", LargeBinary, nullable=False),
    Column("at", Double, nullable=False, index=True),
)

contacts = Table(
    "contacts",
    metadata,
    Column("number", Text, primary_key=True),
    Column("room_id", BigInteger, index=True),
    Column("notes", LargeBinary, nullable=False),
    Column("seen_at", Double, nullable=False, index=True),
)

phone_seats = Table(
    "phone_seats",
    metadata,
    Column("room_id", BigInteger, primary_key=True),
    Column("number", Text, primary_key=True),
    Column("player", Integer, nullable=False),
    Column("key", Integer, nullable=False),
    Column("channel", Text, nullable=False),
    Column("address", Text, nullable=False),
    Column("via", Text, nullable=False),
)

opt_outs = Table("opt_outs", metadata, Column("digest", Text, primary_key=True))

outbox = Table(
    "outbox",
    metadata,
    Column("id", _SERIAL, primary_key=True),
    Column("room_id", BigInteger, index=True),
    Column("player", Integer),
    Column("address", Text, nullable=False, index=True),
    Column("via", Text, nullable=False),
    Column("news", Text, nullable=False),
    Column("prompt", Text, nullable=False),
    Column("wait", Integer, nullable=False),
    Column("waited", Boolean, nullable=False),
    Column("version", BigInteger, nullable=False),
    Column("segments", Integer, nullable=False),
    Column("queued_at", Double, nullable=False),
    Column("not_before", Double, nullable=False),
    Column("leased", Boolean, nullable=False),
    Column("attempts", Integer, nullable=False),
    sqlite_autoincrement=True,
)

deliveries = Table(
    "deliveries",
    metadata,
    Column("sid", Text, primary_key=True),
    Column("room_id", BigInteger, index=True),
    Column("status", Text, nullable=False),
    Column("address", Text, nullable=False),
    Column("via", Text, nullable=False),
    Column("body", Text, nullable=False),
    Column("at", Double, nullable=False, index=True),
)

decks = Table(
    "decks",
    metadata,
    Column("key", Text, primary_key=True),
    Column("room_id", BigInteger, index=True),
    Column("name", Text, nullable=False),
    Column("digest", Text, nullable=False),  # What its pages go by.
    Column("contents", LargeBinary, nullable=False),  # Their index.
)

deck_pages = Table(
    "deck_pages",
    metadata,
    Column("deck", Text, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("room_id", BigInteger, index=True),
    Column("contents", LargeBinary, nullable=False),
)

# These outlive their rooms, and so have no `room_id`.
recaps = Table(
    "recaps",
    metadata,
    Column("origin", Text, primary_key=True),  # Only its room can work this out.
    Column("salt", Text, nullable=False),
    Column("digest", Text, nullable=False, unique=True),
    Column("delete_digest", Text, nullable=False, unique=True),
    Column("contents", LargeBinary, nullable=False),
    Column("picture", LargeBinary),
    Column("expires_at", Double, nullable=False, index=True),
)

counters = Table(
    "counters",
    metadata,
    Column("name", Text, primary_key=True),
    Column("room_id", BigInteger, index=True),
    Column("value", Double, nullable=False),
    Column("expires_at", Double, nullable=False, index=True),
)

notes = Table(
    "notes",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)
