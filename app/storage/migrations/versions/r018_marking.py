"""Rubrics, marks and comments."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "018"
down_revision = "017"


def upgrade() -> None:
    op.add_column("attempts", sa.Column("by_hand", sa.JSON))
    op.add_column("reruns", sa.Column("by_hand", sa.JSON))
    op.add_column("standings", sa.Column("awaits_marking", sa.Boolean, nullable=False, server_default=sa.false()))
    op.create_table(
        "answers",
        sa.Column("id", sa.String, primary_key=True),
        _part_of("member"),
        *_required(exercise_id=sa.String, variable=sa.String, digest=sa.String, item_ids=sa.JSON),
        *_required(adjustment=sa.Float, comment=sa.String, revision=sa.Integer, is_new=sa.Boolean),
        sa.Column("share", sa.Float),
        _staff_member("marker_id"),
        sa.Column("marked_at", sa.DateTime),
        _staff_member("holder_id"),
        sa.Column("held_until", sa.DateTime),
        sa.Index("ix_answers_by_member", "member_id", "exercise_id", "variable", "digest", unique=True),
    )
    op.create_table(
        "rubrics",
        _part_of("course", primary_key=True),
        sa.Column("exercise_id", sa.String, primary_key=True),
        sa.Column("variable", sa.String, primary_key=True),
        *_required(out_of=sa.Float, starts_full=sa.Boolean, items=sa.JSON),
        *_required(last_item_id=sa.Integer, revision=sa.Integer),
    )
    op.create_table("blind_markers", _part_of("member", primary_key=True))
    op.create_table(
        "threads",
        sa.Column("id", sa.String, primary_key=True),
        _part_of("attempt", index=True),
        _part_of("submission", index=True),
        sa.Column("line", sa.Integer),
        sa.Column("variable", sa.String),
        *_required(is_open=sa.Boolean),
    )
    op.create_table(
        "comments",
        sa.Column("id", sa.Integer, primary_key=True),
        _part_of("thread", sa.String, index=True),
        _staff_member("author_id"),
        *_required(is_from_staff=sa.Boolean, text=sa.String, at=sa.DateTime, is_new=sa.Boolean),
        sqlite_autoincrement=True,
    )


def _required(**types: Any) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name, kind in types.items()]


def _part_of(row: str, kind: Any = sa.Integer, **options: Any) -> sa.Column[Any]:
    return sa.Column(f"{row}_id", kind, sa.ForeignKey(f"{row}s.id", ondelete="CASCADE"), nullable=False, **options)


def _staff_member(name: str) -> sa.Column[int]:
    return sa.Column(name, sa.Integer, sa.ForeignKey("members.id", ondelete="SET NULL"), index=True)
