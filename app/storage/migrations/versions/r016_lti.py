"""LTI platforms, their links and the outbox of grades."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "016"
down_revision = "015"


def upgrade() -> None:
    op.create_table("lti_keys", sa.Column("kid", sa.String, primary_key=True), *_required(sa.String, "pem"))
    op.create_table(
        "lti_platforms",
        sa.Column("id", sa.Integer, primary_key=True),
        *_required(sa.String, "issuer", "client_id", "auth_url", "token_url", "jwks_url", "token_audience"),
        *_required(sa.String, "provider", "problem"),
        *_required(sa.Integer, "failures"),
        *_required(sa.DateTime, "paused_until"),
        sa.Index("ix_lti_platforms_client", "issuer", "client_id", unique=True),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "lti_deployments",
        _part_of("platform_id", "lti_platforms.id", primary_key=True),
        sa.Column("deployment_id", sa.String, primary_key=True),
    )
    op.create_table(
        "lti_contexts",
        _part_of("course_id", "courses.id", primary_key=True),
        _part_of("platform_id", "lti_platforms.id"),
        *_required(sa.String, "deployment_id", "context_id", "title", "problem"),
        *_required(sa.String, "memberships_url", "line_items_url", "scopes", "sections_link_id"),
        *_required(sa.Integer, "failures"),
        *_required(sa.DateTime, "launched_at", "sync_leased_until"),
        sa.Column("sync_due_at", sa.DateTime, index=True),
        sa.Column("synced_at", sa.DateTime),
        sa.Index("ix_lti_contexts_context", "platform_id", "deployment_id", "context_id", unique=True),
    )
    op.create_table(
        "lti_participants",
        _part_of("member_id", "members.id", primary_key=True),
        _part_of("course_id", "lti_contexts.course_id"),
        *_required(sa.String, "subject"),
        *_required(sa.Boolean, "was_listed"),
        sa.Column("launched_at", sa.DateTime),
        sa.Index("ix_lti_participants_subject", "course_id", "subject", unique=True),
    )
    op.create_table(
        "lti_resource_links",
        _part_of("course_id", "lti_contexts.course_id", primary_key=True),
        sa.Column("link_id", sa.String, primary_key=True),
        _part_of("assignment_id", "assignments.id", index=True),
        sa.Column("named_id", sa.Integer),
    )
    op.create_table(
        "lti_line_items",
        sa.Column("id", sa.Integer, primary_key=True),
        _part_of("course_id", "lti_contexts.course_id", index=True),
        _part_of("assignment_id", "assignments.id", index=True),
        sa.Column("url", sa.String),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "lti_deliveries",
        _part_of("line_item_id", "lti_line_items.id", primary_key=True),
        _part_of("member_id", "members.id", primary_key=True, index=True),
        sa.Column("due_at", sa.DateTime, index=True),
        *_required(sa.Integer, "failures"),
        *_required(sa.Boolean, "is_compared", "is_in_doubt", "is_refused"),
        *_required(sa.String, "problem"),
        *(sa.Column(name, sa.Float) for name in ("points", "out_of")),
        *(sa.Column(name, sa.DateTime) for name in ("stamp", "leased_until", "submitted_at", "arrived_at")),
    )


def _required(kind: Any, *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name in names]


def _part_of(name: str, target: str, **options: Any) -> sa.Column[int]:
    return sa.Column(name, sa.Integer, sa.ForeignKey(target, ondelete="CASCADE"), nullable=False, **options)
