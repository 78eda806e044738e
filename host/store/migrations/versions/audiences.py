"""A room may have an audience, whose answers are kept beside it, and an approver who does not play."""

import sqlalchemy as sa
from alembic import op

revision = "4"
down_revision = "3"


def upgrade() -> None:
    op.add_column("rooms", sa.Column("has_audience", sa.Boolean, nullable=False, server_default=sa.false()))
    op.add_column("tokens", sa.Column("is_watcher", sa.Boolean, nullable=False, server_default=sa.false()))
    op.add_column("tokens", sa.Column("is_approver", sa.Boolean, nullable=False, server_default=sa.false()))
    op.create_table(
        "audiences",
        sa.Column("room_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("size", sa.Integer, nullable=False),
        sa.Column("applause", sa.BigInteger, nullable=False),
        sa.Column("remarks", sa.Integer, nullable=False),
        sa.Column("shown_at", sa.Double, nullable=False),
        sa.Column("show_at", sa.Double),
    )
    op.create_table(
        "poll_answers",
        sa.Column("room_id", sa.BigInteger, primary_key=True),
        sa.Column("poll", sa.Text, primary_key=True),
        sa.Column("watcher", sa.Text, primary_key=True),
        sa.Column("choice", sa.Text, nullable=False),
        sa.Index("ix_poll_answers_tally", "room_id", "poll", "choice"),
    )
