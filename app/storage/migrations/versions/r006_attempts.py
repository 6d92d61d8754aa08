"""A course's own record of attempts, filled in so that every grade stays as it was."""

import sqlalchemy as sa
from alembic import op

revision = "006"
down_revision = "005"

# The attempts that counted run unbroken from the opening time to the standing's `last_at`. One that waits for its
# result, or was made by someone who now teaches, is in no standing.
_CHARGED_TO = """
    SELECT {joined}(CAST(a.id AS VARCHAR), ' ')
    FROM assignments a
    JOIN items i ON i.assignment_id = a.id AND i.exercise_id = s.exercise_id
    LEFT JOIN standings t ON t.member_id = m.id AND t.assignment_id = a.id AND t.exercise_id = s.exercise_id
    WHERE a.course_id = m.course_id AND a.opens_at <= s.created_at AND (
        r.status IS NULL
        OR (r.status != 'grader_error' AND NOT r.is_free AND (s.created_at <= t.last_at OR m.role != 'learner'))
    )
"""
_PROMOTED_AT = """
    SELECT min(e.at) FROM log_entries e
    WHERE e.member_id = m.id AND e.text = 'Added as an instructor.' AND e.at >= m.joined_at
"""
_FILL = f"""
    INSERT INTO attempts (member_id, exercise_id, submission_id, received_at, status, score, charged_to)
    SELECT m.id, s.exercise_id, s.id, s.created_at, r.status, coalesce(r.score, 0), coalesce(({_CHARGED_TO}), '')
    FROM members m
    JOIN submissions s ON s.user_id = m.user_id AND s.created_at >= m.joined_at
    LEFT JOIN results r ON r.submission_id = s.id
    WHERE m.role = 'learner' OR s.created_at < ({_PROMOTED_AT})
    ORDER BY s.created_at, s.id
"""


def upgrade() -> None:
    op.add_column("submissions", sa.Column("request_key", sa.String))
    op.add_column("assignments", sa.Column("opened_after", sa.Integer))
    op.add_column("assignments", sa.Column("opens_by_clock", sa.Boolean, nullable=False, server_default=sa.true()))
    op.create_table(
        "attempts",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("member_id", sa.Integer, sa.ForeignKey("members.id", ondelete="CASCADE"), nullable=False),
        sa.Column("exercise_id", sa.String, nullable=False),
        sa.Column("submission_id", sa.Integer, sa.ForeignKey("submissions.id", ondelete="SET NULL"), index=True),
        sa.Column("received_at", sa.DateTime, nullable=False),
        sa.Column("charged_to", sa.String, nullable=False),
        sa.Column("status", sa.String, index=True),
        sa.Column("score", sa.Float, nullable=False),
        sa.Index("ix_attempts_by_member", "member_id", "exercise_id"),
        sqlite_autoincrement=True,
    )
    is_sqlite = op.get_bind().dialect.name == "sqlite"
    op.execute(_FILL.format(joined="group_concat" if is_sqlite else "string_agg"))
    with op.batch_alter_table("results") as results:
        results.drop_column("is_free")
    for name in ("standings", "behaviours"):
        # SQLite's keys have no names, so they are given the ones that PostgreSQL would.
        with op.batch_alter_table(name, naming_convention={"fk": "%(table_name)s_%(column_0_name)s_fkey"}) as table:
            table.drop_constraint(f"{name}_assignment_id_fkey", type_="foreignkey")
    op.add_column(
        "standings", sa.Column("is_better_after_closing", sa.Boolean, nullable=False, server_default=sa.false())
    )
