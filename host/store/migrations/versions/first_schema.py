"""The first schema."""

import sqlalchemy as sa
from alembic import op

revision = "1"
down_revision = None

_SERIAL = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def upgrade() -> None:
    op.create_table(
        "rooms",
        sa.Column("id", _SERIAL, primary_key=True),
        sa.Column("code", sa.Text, nullable=False, unique=True),
        sa.Column("format", sa.Integer, nullable=False),
        sa.Column("version", sa.BigInteger, nullable=False),
        sa.Column("room", sa.LargeBinary, nullable=False),
        sa.Column("memory", sa.LargeBinary, nullable=False),
        sa.Column("due_at", sa.Double, nullable=False, index=True),
        sa.Column("active_at", sa.Double, nullable=False),
        sa.Column("speaker", sa.Boolean, nullable=False),
        sa.Column("unheard_since", sa.Double),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "tokens",
        sa.Column("digest", sa.Text, primary_key=True),
        sa.Column("room_id", sa.BigInteger, nullable=False, index=True),
        sa.Column("player", sa.Integer),
        sa.Column("key", sa.Integer, nullable=False),
        sa.Column("is_table", sa.Boolean, nullable=False),
    )
    op.create_table(
        "answers",
        sa.Column("digest", sa.Text, primary_key=True),
        sa.Column("answer", sa.LargeBinary, nullable=False),
        sa.Column("at", sa.Double, nullable=False, index=True),
    )
    op.create_table(
        "contacts",
        sa.Column("number", sa.Text, primary_key=True),
        sa.Column("room_id", sa.BigInteger, index=True),
        sa.Column("notes", sa.LargeBinary, nullable=False),
        sa.Column("seen_at", sa.Double, nullable=False, index=True),
    )
    op.create_table(
        "phone_seats",
        sa.Column("room_id", sa.BigInteger, primary_key=True),
        sa.Column("number", sa.Text, primary_key=True),
        sa.Column("player", sa.Integer, nullable=False),
        sa.Column("key", sa.Integer, nullable=False),
        sa.Column("channel", sa.Text, nullable=False),
        sa.Column("address", sa.Text, nullable=False),
        sa.Column("via", sa.Text, nullable=False),
    )
    op.create_table(
        "opt_outs",
        sa.Column("digest", sa.Text, primary_key=True),
    )
    op.create_table(
        "outbox",
        sa.Column("id", _SERIAL, primary_key=True),
        sa.Column("room_id", sa.BigInteger, index=True),
        sa.Column("player", sa.Integer),
        sa.Column("address", sa.Text, nullable=False, index=True),
        sa.Column("via", sa.Text, nullable=False),
        sa.Column("news", sa.Text, nullable=False),
        sa.Column("prompt", sa.Text, nullable=False),
        sa.Column("wait", sa.Integer, nullable=False),
        sa.Column("waited", sa.Boolean, nullable=False),
        sa.Column("version", sa.BigInteger, nullable=False),
        sa.Column("segments", sa.Integer, nullable=False),
        sa.Column("queued_at", sa.Double, nullable=False),
        sa.Column("not_before", sa.Double, nullable=False),
        sa.Column("leased", sa.Boolean, nullable=False),
        sa.Column("attempts", sa.Integer, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "deliveries",
        sa.Column("sid", sa.Text, primary_key=True),
        sa.Column("room_id", sa.BigInteger, index=True),
        sa.Column("status", sa.Text, nullable=False),
        sa.Column("address", sa.Text, nullable=False),
        sa.Column("via", sa.Text, nullable=False),
        sa.Column("body", sa.Text, nullable=False),
        sa.Column("at", sa.Double, nullable=False, index=True),
    )
    op.create_table(
        "decks",
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("room_id", sa.BigInteger, index=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("digest", sa.Text, nullable=False),
        sa.Column("contents", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "counters",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("room_id", sa.BigInteger, index=True),
        sa.Column("value", sa.Double, nullable=False),
        sa.Column("expires_at", sa.Double, nullable=False, index=True),
    )
    op.create_table(
        "notes",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("value", sa.Text, nullable=False),
    )
