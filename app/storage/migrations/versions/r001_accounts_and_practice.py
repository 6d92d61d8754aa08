"""Users, credentials, submissions, results, drafts and unlocks."""

import sqlalchemy as sa
from alembic import op

revision = "001"
down_revision = None


def _owner(*, primary_key: bool = False) -> sa.Column[str]:
    key = sa.ForeignKey("users.id", ondelete="CASCADE")
    return sa.Column("user_id", sa.String, key, nullable=False, primary_key=primary_key)


def upgrade() -> None:
    op.create_table(
        "users",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("email", sa.String, unique=True),
        sa.Column("password_hash", sa.String),
        sa.Column("is_instructor", sa.Boolean, nullable=False),
        sa.Column("draft_key", sa.String, nullable=False),
        sa.Column("merged_into", sa.String, sa.ForeignKey("users.id", ondelete="CASCADE"), index=True),
        sa.Column("created_at", sa.DateTime, nullable=False),
    )
    op.create_table(
        "credentials",
        sa.Column("id", sa.Integer, primary_key=True),
        _owner(),
        sa.Column("kind", sa.String, nullable=False),
        sa.Column("digest", sa.String, nullable=False, unique=True),
        sa.Column("label", sa.String, nullable=False),
        sa.Column("created_at", sa.DateTime, nullable=False),
        sa.Column("expires_at", sa.DateTime),
        sa.Index("ix_credentials_user_id", "user_id"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "submissions",
        sa.Column("id", sa.Integer, primary_key=True),
        _owner(),
        sa.Column("exercise_id", sa.String, nullable=False),
        sa.Column("created_at", sa.DateTime, nullable=False),
        sa.Column("code", sa.String, nullable=False),
        sa.Index("ix_submissions_by_user", "user_id", "exercise_id", "created_at"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "results",
        sa.Column("submission_id", sa.Integer, sa.ForeignKey("submissions.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("exercise_version", sa.String, nullable=False),
        sa.Column("status", sa.String, nullable=False),
        sa.Column("score", sa.Float, nullable=False),
        sa.Column("behaviour", sa.String, nullable=False),
        sa.Column("graded_at", sa.DateTime, nullable=False),
        sa.Column("report", sa.String, nullable=False),
    )
    op.create_table(
        "pending",
        sa.Column("submission_id", sa.Integer, sa.ForeignKey("submissions.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("holder", sa.String, nullable=False),
        sa.Column("held_until", sa.DateTime, nullable=False),
    )
    op.create_table(
        "drafts",
        sa.Column("id", sa.Integer, primary_key=True),
        _owner(),
        sa.Column("exercise_id", sa.String, nullable=False),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("saved_at", sa.DateTime, nullable=False),
        sa.Column("code", sa.String, nullable=False),
        sa.Index("ix_drafts_by_user", "user_id", "exercise_id"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "unlocks",
        _owner(primary_key=True),
        sa.Column("exercise_id", sa.String, primary_key=True),
        sa.Column("hints", sa.Integer, nullable=False),
        sa.Column("gave_up_at", sa.DateTime),
    )
