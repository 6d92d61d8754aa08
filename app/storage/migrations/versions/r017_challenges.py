"""Challenges' scores and leaderboards."""

import sqlalchemy as sa
from alembic import op

revision = "017"
down_revision = "016"


def upgrade() -> None:
    op.add_column("attempts", sa.Column("held_out", sa.JSON))
    op.add_column("reruns", sa.Column("held_out", sa.JSON))
    op.add_column("assignments", sa.Column("leaderboard", sa.Boolean, nullable=False, server_default=sa.false()))
    op.add_column("lti_deliveries", sa.Column("changes_at", sa.DateTime))
    op.create_index("ix_lti_deliveries_changes_at", "lti_deliveries", ["changes_at"])
    op.create_table(
        "nicknames",
        sa.Column("member_id", sa.Integer, sa.ForeignKey("members.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("user_id", sa.String, sa.ForeignKey("users.id", ondelete="CASCADE"), nullable=False, index=True),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("is_cleared", sa.Boolean, nullable=False),
    )
