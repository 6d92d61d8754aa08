"""Memberships that have a role, need proof, and outlive an account."""

import secrets

import sqlalchemy as sa
from alembic import op

revision = "005"
down_revision = "004"

_KEPT = "id, course_id, user_id, email, is_active, name, student_id, canvas_id, joined_at"
_REFER_TO_MEMBERS = ("behaviours", "extensions", "log_entries", "overrides", "standings")
_HAS_EMAIL = sa.text("email != ''")


def upgrade() -> None:
    op.add_column("users", _flag("is_verified"))
    # Only the operator makes an instructor, or an account with no password.
    op.execute("UPDATE users SET is_verified = email IS NOT NULL AND (is_instructor OR password_hash IS NULL)")
    op.add_column("courses", _flag("has_roster"))
    op.execute(
        "UPDATE courses SET has_roster = id IN (SELECT course_id FROM log_entries WHERE text LIKE 'Imported a roster%')"
    )
    if op.get_bind().dialect.name == "sqlite":
        _rebuild_members()
    else:
        _alter_members()
    _invite_those_without_an_account()
    op.execute("UPDATE members SET account_email = email WHERE user_id IS NOT NULL")
    op.execute("UPDATE members SET came_as_staff = role = 'instructor'")
    op.execute(
        "UPDATE members SET is_proven = false WHERE course_id IN (SELECT id FROM courses WHERE NOT has_roster) "
        "AND user_id IN (SELECT id FROM users WHERE NOT is_verified)"
    )
    op.create_index("ix_members_course_id", "members", ["course_id"])
    op.create_index("ix_members_invitation_code", "members", ["invitation_code"], unique=True)
    op.create_index(
        "ix_members_email",
        "members",
        ["course_id", "email"],
        unique=True,
        sqlite_where=_HAS_EMAIL,
        postgresql_where=_HAS_EMAIL,
    )
    op.create_table(
        "join_requests",
        sa.Column("course_id", sa.Integer, sa.ForeignKey("courses.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("user_id", sa.String, sa.ForeignKey("users.id", ondelete="CASCADE"), primary_key=True, index=True),
        sa.Column("asked_at", sa.DateTime, nullable=False),
    )


def _invite_those_without_an_account() -> None:
    connection = op.get_bind()
    invite = sa.text("UPDATE members SET state = 'invited', invitation_code = :code WHERE id = :id")
    for member_id in connection.scalars(sa.text("SELECT id FROM members WHERE user_id IS NULL")).all():
        code = "".join(secrets.choice("ABCDEFGHJKMNPQRSTUVWXYZ23456789") for _ in range(16))
        connection.execute(invite, {"id": member_id, "code": code})


def _flag(name: str) -> sa.Column[bool]:
    return sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false())


def _new_columns() -> list[sa.Column[str] | sa.Column[bool]]:
    return [
        sa.Column("role", sa.String, nullable=False, server_default="learner"),
        sa.Column("state", sa.String, nullable=False, server_default="enrolled"),
        _flag("came_as_staff"),
        _flag("is_id_confirmed"),
        sa.Column("is_proven", sa.Boolean, nullable=False, server_default=sa.true()),
        sa.Column("account_email", sa.String, nullable=False, server_default=""),
        sa.Column("invitation_code", sa.String),
        sa.Column("login", sa.String, nullable=False, server_default=""),
    ]


def _alter_members() -> None:
    for column in _new_columns():
        op.add_column("members", column)
    op.execute("UPDATE members SET role = 'instructor' WHERE teaches")
    op.drop_column("members", "teaches")
    op.drop_constraint("members_course_id_email_key", "members")
    op.drop_constraint("members_user_id_fkey", "members")
    op.create_foreign_key("members_user_id_fkey", "members", "users", ["user_id"], ["id"], ondelete="SET NULL")


def _rebuild_members() -> None:
    """SQLite cannot alter a foreign key, and dropping a table deletes the rows that refer to it: set them aside."""
    for table in ("members", "sqlite_sequence", *_REFER_TO_MEMBERS):
        op.execute(f"CREATE TABLE old_{table} AS SELECT * FROM {table}")
    for table in _REFER_TO_MEMBERS:
        op.execute(f"DELETE FROM {table}")
    op.drop_table("members")
    op.create_table(
        "members",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("course_id", sa.Integer, sa.ForeignKey("courses.id", ondelete="CASCADE"), nullable=False),
        sa.Column("user_id", sa.String, sa.ForeignKey("users.id", ondelete="SET NULL"), index=True),
        *(sa.Column(name, sa.String, nullable=False) for name in ("email", "name", "student_id", "canvas_id")),
        sa.Column("is_active", sa.Boolean, nullable=False),
        sa.Column("joined_at", sa.DateTime, nullable=False),
        *_new_columns(),
        sqlite_autoincrement=True,
    )
    op.execute("INSERT INTO sqlite_sequence SELECT * FROM old_sqlite_sequence WHERE name = 'members'")
    role = "CASE WHEN teaches THEN 'instructor' ELSE 'learner' END"
    op.execute(f"INSERT INTO members ({_KEPT}, role) SELECT {_KEPT}, {role} FROM old_members")
    for table in _REFER_TO_MEMBERS:
        op.execute(f"INSERT INTO {table} SELECT * FROM old_{table}")
    for table in ("members", "sqlite_sequence", *_REFER_TO_MEMBERS):
        op.drop_table(f"old_{table}")
