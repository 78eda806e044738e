"""A recap that somebody asked for outlives its room."""

import sqlalchemy as sa
from alembic import op

revision = "3"
down_revision = "2"


def upgrade() -> None:
    op.create_table(
        "recaps",
        sa.Column("origin", sa.Text, primary_key=True),
        sa.Column("salt", sa.Text, nullable=False),
        sa.Column("digest", sa.Text, nullable=False, unique=True),
        sa.Column("delete_digest", sa.Text, nullable=False, unique=True),
        sa.Column("contents", sa.LargeBinary, nullable=False),
        sa.Column("picture", sa.LargeBinary),
        sa.Column("expires_at", sa.Double, nullable=False, index=True),
    )
