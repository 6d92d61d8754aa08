"""Background jobs, which take over from the table of pending submissions and from the regrades' own leases."""

import sqlalchemy as sa
from alembic import op

revision = "009"
down_revision = "008"

_JOBS = {
    "grade": "SELECT submission_id AS id FROM pending",
    "rerun": "SELECT id FROM regrades WHERE state = 'running'",
    "settle regrade": "SELECT id FROM regrades WHERE state = 'outdated'",
    # No score changes, but standings now also note work that was sent after closing.
    "rebuild standings": "SELECT id FROM assignments",
}


def upgrade() -> None:
    op.create_table(
        "jobs",
        sa.Column("kind", sa.String, primary_key=True),
        sa.Column("subject", sa.Integer, primary_key=True),
        sa.Column("cursor", sa.Integer, nullable=False, server_default="0"),
        sa.Column("holder", sa.String, nullable=False, server_default=""),
        sa.Column("renewals", sa.Integer, nullable=False, server_default="0"),
    )
    for kind, subjects in _JOBS.items():
        op.execute(f"INSERT INTO jobs (kind, subject) SELECT '{kind}', id FROM ({subjects}) AS subjects")
    op.drop_table("pending")

    # SQLite drops a column by making the table again, which would delete the rows that refer to it.
    op.execute("CREATE TABLE old_reruns AS SELECT * FROM reruns WHERE status IS NOT NULL")
    op.execute("DELETE FROM reruns")
    with op.batch_alter_table("regrades", table_kwargs={"sqlite_autoincrement": True}) as regrades:
        regrades.drop_column("holder")
        regrades.drop_column("held_until")
        regrades.add_column(sa.Column("last_attempt_id", sa.Integer, nullable=False, server_default="0"))
        regrades.add_column(sa.Column("applied_by", sa.Integer, nullable=False, server_default="0"))
    op.execute("INSERT INTO reruns SELECT * FROM old_reruns")
    op.drop_table("old_reruns")
    op.execute("UPDATE regrades SET last_attempt_id = (SELECT coalesce(max(id), 0) FROM attempts)")
