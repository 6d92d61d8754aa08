"""Drafts are ordered by a count of saves in place of their times, and remember which edits they hold."""

import sqlalchemy as sa
from alembic import op

revision = "007"
down_revision = "006"


def upgrade() -> None:
    op.add_column("drafts", sa.Column("position", sa.BigInteger, nullable=False, server_default="0"))
    op.add_column("drafts", sa.Column("lineage", sa.JSON, nullable=False, server_default="[]"))
    # Until now the latest was the current one, and of two with one time, the first made.
    op.execute(
        "UPDATE drafts SET position = ranked.place "
        "FROM (SELECT id, row_number() OVER (ORDER BY saved_at, id DESC) AS place FROM drafts) AS ranked "
        "WHERE ranked.id = drafts.id"
    )
    op.create_index("ix_drafts_position", "drafts", ["position"])
