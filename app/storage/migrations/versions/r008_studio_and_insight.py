"""The studio's earlier drafts, sponsors for private exercises, and messages for groups that hold no learner's code."""

import sqlalchemy as sa
from alembic import op

revision = "008"
down_revision = "007"

# A private exercise's sponsor is an editor who teaches the course. Failing that, it is an instructor who teaches, or
# was removed from, a course that an editor teaches. Any other course had it while it was public, and needs none.
_EDITORS_AS_SPONSORS = """
INSERT INTO sponsors (course_id, exercise_id, user_id)
SELECT a.course_id, i.exercise_id, MIN(m.user_id)
FROM items i
JOIN assignments a ON a.id = i.assignment_id
JOIN authored x ON x.id = i.exercise_id AND NOT x.is_public
JOIN members m ON m.course_id = a.course_id AND m.role = 'instructor' AND m.is_active
JOIN editors e ON e.exercise_id = i.exercise_id AND e.user_id = m.user_id
GROUP BY a.course_id, i.exercise_id
"""
_COLLEAGUES_AS_SPONSORS = """
INSERT INTO sponsors (course_id, exercise_id, user_id)
SELECT a.course_id, i.exercise_id,
    COALESCE(MIN(CASE WHEN there.is_active THEN m.user_id END), MIN(m.user_id))
FROM items i
JOIN assignments a ON a.id = i.assignment_id
JOIN members m ON m.course_id = a.course_id AND m.role = 'instructor' AND m.is_active
JOIN sponsors home ON home.exercise_id = i.exercise_id
JOIN members there ON there.course_id = home.course_id AND there.user_id = m.user_id
    AND (there.role = 'instructor' OR NOT there.is_active)
WHERE NOT EXISTS (SELECT 1 FROM sponsors s WHERE s.course_id = a.course_id AND s.exercise_id = i.exercise_id)
GROUP BY a.course_id, i.exercise_id
"""
# The sample is the submission that the code was taken from, or else the newest of its group.
_MESSAGES = """
INSERT INTO group_messages (course_id, exercise_id, signature, message, is_in_exercise, sample_id)
SELECT n.course_id, n.exercise_id, n.behaviour, n.message, n.code IS NULL, (
    SELECT COALESCE(MAX(CASE WHEN s.code = n.code THEN s.id END), MAX(s.id))
    FROM submissions s JOIN results r ON r.submission_id = s.id
    WHERE s.exercise_id = n.exercise_id AND (s.code = n.code OR r.behaviour IN (n.behaviour, n.becomes))
)
FROM named_mistakes n
"""


def upgrade() -> None:
    op.create_table(
        "earlier_drafts",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("exercise_id", sa.String, _refers_to("authored"), nullable=False, index=True),
        *(sa.Column(name, sa.String, nullable=False) for name in ("author", "note")),
        sa.Column("written_at", sa.DateTime, nullable=False),
        sa.Column("text", sa.String, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "sponsors",
        sa.Column("course_id", sa.Integer, _refers_to("courses"), primary_key=True),
        sa.Column("exercise_id", sa.String, _refers_to("authored"), primary_key=True),
        sa.Column("user_id", sa.String, _refers_to("users", "SET NULL"), index=True),
    )
    op.create_table(
        "group_messages",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("course_id", sa.Integer, _refers_to("courses"), nullable=False, index=True),
        *(sa.Column(name, sa.String, nullable=False) for name in ("exercise_id", "signature", "message")),
        sa.Column("sample_id", sa.Integer, _refers_to("submissions", "SET NULL"), index=True),
        sa.Column("is_in_exercise", sa.Boolean, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "regroupings",
        sa.Column("submission_id", sa.Integer, _refers_to("submissions"), primary_key=True),
        *(sa.Column(name, sa.String, nullable=False) for name in ("signature", "report")),
    )
    for statement in (_EDITORS_AS_SPONSORS, _COLLEAGUES_AS_SPONSORS, _MESSAGES):
        op.execute(statement)
    op.drop_table("named_mistakes")


def _refers_to(table: str, on_delete: str = "CASCADE") -> sa.ForeignKey:
    return sa.ForeignKey(f"{table}.id", ondelete=on_delete)
