"""Assistants, sections and archived courses."""

import sqlalchemy as sa
from alembic import op

revision = "014"
down_revision = "013"


def upgrade() -> None:
    op.add_column("courses", sa.Column("archived_at", sa.DateTime))
    op.add_column("members", sa.Column("sections_only", sa.Boolean, nullable=False, server_default=sa.false()))
    op.create_table(
        "sections",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("course_id", sa.Integer, _part_of("courses"), nullable=False),
        sa.Column("name", sa.String, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_sections_name", "sections", ["course_id", "name"], unique=True)
    op.create_table(
        "section_members",
        sa.Column("member_id", sa.Integer, _part_of("members"), primary_key=True),
        sa.Column("section_id", sa.Integer, _part_of("sections"), primary_key=True, index=True),
        sa.Column("is_imported", sa.Boolean, nullable=False),
    )


def _part_of(table: str) -> sa.ForeignKey:
    return sa.ForeignKey(f"{table}.id", ondelete="CASCADE")
