"""Exercises written in the studio, with their versions and editors."""

import sqlalchemy as sa
from alembic import op

revision = "002"
down_revision = "001"


def _part_of(table: str) -> sa.ForeignKey:
    return sa.ForeignKey(f"{table}.id", ondelete="CASCADE")


def upgrade() -> None:
    op.create_table(
        "authored",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("published", sa.Integer),
        sa.Column("is_public", sa.Boolean, nullable=False),
        sa.Column("is_exposed", sa.Boolean, nullable=False),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("saved_by", sa.String, nullable=False),
        sa.Column("saved_at", sa.DateTime, nullable=False),
        sa.Column("draft", sa.String, nullable=False),
    )
    op.create_table(
        "editors",
        sa.Column("exercise_id", sa.String, _part_of("authored"), primary_key=True),
        sa.Column("user_id", sa.String, _part_of("users"), primary_key=True, index=True),
    )
    op.create_table(
        "versions",
        sa.Column("exercise_id", sa.String, _part_of("authored"), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("digest", sa.String, nullable=False),
        sa.Column("author", sa.String, nullable=False),
        sa.Column("note", sa.String, nullable=False),
        sa.Column("published_at", sa.DateTime, nullable=False),
        sa.Column("text", sa.String, nullable=False),
    )
