"""Courses, assignments, grades and regrades."""

import sqlalchemy as sa
from alembic import op

revision = "003"
down_revision = "002"


def _part_of(table: str) -> sa.ForeignKey:
    return sa.ForeignKey(f"{table}.id", ondelete="CASCADE")


def upgrade() -> None:
    op.add_column("results", sa.Column("is_free", sa.Boolean, nullable=False, server_default=sa.false()))
    op.create_table(
        "courses",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("title", sa.String, nullable=False),
        sa.Column("timezone", sa.String, nullable=False),
        sa.Column("join_code", sa.String, nullable=False, unique=True),
        sa.Column("created_at", sa.DateTime, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "assignments",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("course_id", sa.Integer, _part_of("courses"), nullable=False, index=True),
        sa.Column("title", sa.String, nullable=False),
        sa.Column("opens_at", sa.DateTime, nullable=False),
        sa.Column("due_at", sa.DateTime),
        sa.Column("late_penalty", sa.Float, nullable=False),
        sa.Column("attempt_limit", sa.Integer),
        sa.Column("hints", sa.Boolean, nullable=False),
        sa.Column("counterexamples", sa.Boolean, nullable=False),
        sa.Column("plots", sa.Boolean, nullable=False),
        sa.Column("solutions", sa.Boolean, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "members",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("course_id", sa.Integer, _part_of("courses"), nullable=False),
        sa.Column("user_id", sa.String, _part_of("users"), index=True),
        sa.Column("email", sa.String, nullable=False),
        sa.Column("teaches", sa.Boolean, nullable=False),
        sa.Column("is_active", sa.Boolean, nullable=False),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("student_id", sa.String, nullable=False),
        sa.Column("canvas_id", sa.String, nullable=False),
        sa.Column("joined_at", sa.DateTime, nullable=False),
        sa.UniqueConstraint("course_id", "email"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "named_mistakes",
        sa.Column("course_id", sa.Integer, _part_of("courses"), primary_key=True),
        sa.Column("exercise_id", sa.String, primary_key=True),
        sa.Column("behaviour", sa.String, primary_key=True),
        sa.Column("becomes", sa.String, nullable=False),
        sa.Column("message", sa.String, nullable=False),
        sa.Column("code", sa.String),
    )
    op.create_table(
        "regrades",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("course_id", sa.Integer, _part_of("courses"), nullable=False, index=True),
        sa.Column("exercise_id", sa.String, nullable=False),
        sa.Column("exercise_version", sa.String, nullable=False),
        sa.Column("state", sa.String, nullable=False),
        sa.Column("total", sa.Integer, nullable=False),
        sa.Column("done", sa.Integer, nullable=False),
        sa.Column("holder", sa.String, nullable=False),
        sa.Column("held_until", sa.DateTime, nullable=False),
        sa.Column("started_at", sa.DateTime, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "behaviours",
        sa.Column("assignment_id", sa.Integer, _part_of("assignments"), primary_key=True),
        sa.Column("exercise_id", sa.String, primary_key=True),
        sa.Column("member_id", sa.Integer, _part_of("members"), primary_key=True, index=True),
        sa.Column("behaviour", sa.String, primary_key=True),
        sa.Column("submission_id", sa.Integer, nullable=False),
    )
    op.create_table(
        "extensions",
        sa.Column("assignment_id", sa.Integer, _part_of("assignments"), primary_key=True),
        sa.Column("member_id", sa.Integer, _part_of("members"), primary_key=True),
        sa.Column("due_at", sa.DateTime),
        sa.Column("extra_attempts", sa.Integer, nullable=False),
    )
    op.create_table(
        "items",
        sa.Column("assignment_id", sa.Integer, _part_of("assignments"), primary_key=True),
        sa.Column("exercise_id", sa.String, primary_key=True, index=True),
        sa.Column("position", sa.Integer, nullable=False),
        sa.Column("points", sa.Float, nullable=False),
    )
    op.create_table(
        "log_entries",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("course_id", sa.Integer, _part_of("courses"), nullable=False, index=True),
        sa.Column("member_id", sa.Integer, _part_of("members"), index=True),
        sa.Column("actor", sa.String, nullable=False),
        sa.Column("text", sa.String, nullable=False),
        sa.Column("at", sa.DateTime, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "overrides",
        sa.Column("assignment_id", sa.Integer, _part_of("assignments"), primary_key=True),
        sa.Column("member_id", sa.Integer, _part_of("members"), primary_key=True),
        sa.Column("exercise_id", sa.String, primary_key=True),
        sa.Column("score", sa.Float, nullable=False),
        sa.Column("comment", sa.String, nullable=False),
    )
    op.create_table(
        "reruns",
        sa.Column("regrade_id", sa.Integer, _part_of("regrades"), primary_key=True),
        sa.Column("submission_id", sa.Integer, _part_of("submissions"), primary_key=True, index=True),
        sa.Column("status", sa.String),
        sa.Column("score", sa.Float),
        sa.Column("behaviour", sa.String),
        sa.Column("report", sa.String),
        sa.Index("ix_reruns_by_status", "regrade_id", "status"),
    )
    op.create_table(
        "standings",
        sa.Column("member_id", sa.Integer, _part_of("members"), primary_key=True),
        sa.Column("assignment_id", sa.Integer, _part_of("assignments"), primary_key=True),
        sa.Column("exercise_id", sa.String, primary_key=True),
        sa.Column("score", sa.Float, nullable=False),
        sa.Column("attempts", sa.Integer, nullable=False),
        sa.Column("is_solved", sa.Boolean, nullable=False),
        sa.Column("is_late", sa.Boolean, nullable=False),
        sa.Column("is_overridden", sa.Boolean, nullable=False),
        sa.Column("best_id", sa.Integer),
        sa.Column("last_at", sa.DateTime),
        sa.Index("ix_standings_by_item", "assignment_id", "exercise_id"),
    )
