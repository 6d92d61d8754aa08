"""The files of exercises, stored by content."""

import sqlalchemy as sa
from alembic import op

revision = "011"
down_revision = "010"


def upgrade() -> None:
    for table in ("authored", "versions"):
        op.add_column(table, sa.Column("files", sa.String, nullable=False, server_default="{}"))
    op.create_table(
        "contents", sa.Column("digest", sa.String, primary_key=True), sa.Column("unused_since", sa.DateTime)
    )
    op.create_table(
        "content_pieces",
        sa.Column("digest", sa.String, sa.ForeignKey("contents.digest", ondelete="CASCADE"), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("data", sa.LargeBinary, nullable=False),
    )
