"""Identities, operators, sign-ins under way, and mailed links and invitations."""

import sqlalchemy as sa
from alembic import op

revision = "013"
down_revision = "012"


def _owner(*, nullable: bool) -> sa.Column[str]:
    return sa.Column("user_id", sa.String, sa.ForeignKey("users.id", ondelete="CASCADE"), nullable=nullable, index=True)


def upgrade() -> None:
    op.add_column("users", sa.Column("name", sa.String, nullable=False, server_default=""))
    op.add_column("users", sa.Column("is_operator", sa.Boolean, nullable=False, server_default=sa.false()))
    op.add_column("users", sa.Column("is_role_from_lms", sa.Boolean, nullable=False, server_default=sa.false()))
    op.create_table(
        "identities",
        sa.Column("id", sa.Integer, primary_key=True),
        _owner(nullable=False),
        sa.Column("provider", sa.String, nullable=False),
        sa.Column("subject", sa.String, nullable=False),
        sa.Column("made_account", sa.Boolean, nullable=False),
        sa.Column("provider_name", sa.String, nullable=False),
        sa.Column("email", sa.String, nullable=False),
        sa.Column("proven_email", sa.String, nullable=False),
        sa.Column("created_at", sa.DateTime, nullable=False),
        sa.Index("ix_identities_subject", "provider", "subject", unique=True),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "pending_sign_ins",
        sa.Column("digest", sa.String, primary_key=True),
        sa.Column("content", sa.String, nullable=False),
        sa.Column("expires_at", sa.DateTime, nullable=False, index=True),
    )
    op.create_table(
        "mailed_links",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("email", sa.String, nullable=False, index=True),
        _owner(nullable=True),
        sa.Column("next", sa.String, nullable=False),
        sa.Column("digest", sa.String, unique=True),
        sa.Column("created_at", sa.DateTime, nullable=False),
        sa.Column("expires_at", sa.DateTime, nullable=False, index=True),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "mailed_invitations",
        sa.Column("member_id", sa.Integer, sa.ForeignKey("members.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("code", sa.String, nullable=False),
        sa.Column("asked_at", sa.DateTime, nullable=False),
        sa.Column("sent_at", sa.DateTime),
        sa.Column("failure", sa.String, nullable=False),
    )
