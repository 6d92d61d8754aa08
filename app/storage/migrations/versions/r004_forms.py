"""Replies to forms, kept so that a form which is sent again is answered again."""

import sqlalchemy as sa
from alembic import op

revision = "004"
down_revision = "003"


def upgrade() -> None:
    op.create_table(
        "form_receipts",
        sa.Column("digest", sa.String, primary_key=True),
        sa.Column("created_at", sa.DateTime, nullable=False),
        sa.Column("reply", sa.LargeBinary),
    )
    op.create_index("ix_form_receipts_by_age", "form_receipts", ["created_at"])
