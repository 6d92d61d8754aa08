"""Slip days, accommodations, sections' times, timers and withheld results."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "015"
down_revision = "014"


def upgrade() -> None:
    op.add_column("courses", _count("slip_days"))
    op.add_column("assignments", sa.Column("late_until", sa.DateTime))
    op.add_column("assignments", sa.Column("slip_limit", sa.Integer))
    op.add_column("assignments", sa.Column("time_limit", sa.Integer))
    op.add_column("assignments", _flag("withholds_results"))
    op.add_column("assignments", sa.Column("released_at", sa.DateTime))
    op.add_column("items", _flag("is_extra_credit"))
    op.add_column("extensions", _count("extra_minutes"))
    op.add_column("extensions", _flag("is_excused"))
    op.add_column("extensions", sa.Column("opens_at", sa.DateTime))
    op.create_table(
        "accommodations",
        _key("member"),
        sa.Column("time_factor", sa.Float, nullable=False),
        sa.Column("extra_days", sa.Integer, nullable=False),
    )
    op.create_table(
        "section_times",
        _key("assignment"),
        _key("section", index=True),
        sa.Column("opens_at", sa.DateTime),
        sa.Column("due_at", sa.DateTime),
    )
    op.create_table(
        "sittings",
        _key("assignment"),
        _key("member", index=True),
        sa.Column("started_at", sa.DateTime, nullable=False),
        sa.Column("started_after", sa.Integer, nullable=False),
    )
    op.add_column("attempts", _flag("is_draft"))
    op.create_table(
        "timed_drafts",
        _key("assignment"),
        _key("member", index=True),
        sa.Column("exercise_id", sa.String, primary_key=True),
        sa.Column("user_id", sa.String, sa.ForeignKey("users.id", ondelete="CASCADE"), nullable=False, index=True),
        sa.Column("saved_at", sa.DateTime, nullable=False),
        sa.Column("code", sa.String, nullable=False),
    )
    op.create_table("withholdings", _key("submission"), _key("assignment", index=True))


def _key(row: str, **options: Any) -> sa.Column[int]:
    part_of = sa.ForeignKey(f"{row}s.id", ondelete="CASCADE")
    return sa.Column(f"{row}_id", sa.Integer, part_of, primary_key=True, **options)


def _count(name: str) -> sa.Column[int]:
    return sa.Column(name, sa.Integer, nullable=False, server_default="0")


def _flag(name: str) -> sa.Column[bool]:
    return sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false())
