"""Reports of similar submissions."""

import sqlalchemy as sa
from alembic import op

revision = "019"
down_revision = "018"


def upgrade() -> None:
    op.create_table(
        "comparisons",
        sa.Column("assignment_id", sa.Integer, _part_of("assignments"), primary_key=True),
        sa.Column("exercise_id", sa.String, primary_key=True),
        sa.Column("basis", sa.String, nullable=False),
        sa.Column("compared_at", sa.DateTime, nullable=False),
        sa.Column("stands_until", sa.DateTime),
    )
    op.create_table(
        "likenesses",
        sa.Column("id", sa.Integer, primary_key=True),
        _reference("assignment_id", "assignments"),
        sa.Column("exercise_id", sa.String, nullable=False),
        _reference("member_id", "members"),
        _reference("submission_id", "submissions"),
        _reference("other_member_id", "members", nullable=True),
        _reference("other_submission_id", "submissions", nullable=True),
        sa.Column("score", sa.Float, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "crowd_members",
        sa.Column("assignment_id", sa.Integer, _part_of("assignments"), primary_key=True),
        sa.Column("exercise_id", sa.String, primary_key=True),
        sa.Column("member_id", sa.Integer, _part_of("members"), primary_key=True, index=True),
        _reference("submission_id", "submissions"),
        sa.Column("crowd", sa.Integer, nullable=False),
    )


def _part_of(table: str) -> sa.ForeignKey:
    return sa.ForeignKey(f"{table}.id", ondelete="CASCADE")


def _reference(name: str, table: str, *, nullable: bool = False) -> sa.Column[int]:
    return sa.Column(name, sa.Integer, _part_of(table), nullable=nullable, index=True)
