"""Searches for a submission's fault, the slips that learners have opened, and what assignments allow of both."""

import sqlalchemy as sa
from alembic import op

revision = "010"
down_revision = "009"


def upgrade() -> None:
    op.add_column("assignments", sa.Column("locating", sa.Boolean, nullable=False, server_default=sa.true()))
    op.add_column("assignments", sa.Column("show_lines", sa.Boolean, nullable=False, server_default=sa.false()))
    op.create_table(
        "searches",
        _submission_id(),
        sa.Column("show_lines", sa.Boolean, primary_key=True),
        sa.Column("exercise_version", sa.String, nullable=False),
        sa.Column("graded_at", sa.DateTime, nullable=False),
        sa.Column("fault", sa.String),
        sa.Column("gave_up_at", sa.DateTime),
    )
    op.create_table("opened_slips", _submission_id())


def _submission_id() -> sa.Column[int]:
    return sa.Column("submission_id", sa.Integer, sa.ForeignKey("submissions.id", ondelete="CASCADE"), primary_key=True)
