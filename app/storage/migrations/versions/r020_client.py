"""Sign-ins that the client has asked for."""

import sqlalchemy as sa
from alembic import op

revision = "020"
down_revision = "019"


def upgrade() -> None:
    op.create_table(
        "client_sign_ins",
        sa.Column("code", sa.String, primary_key=True),
        sa.Column("token_digest", sa.String, nullable=False),
        sa.Column("label", sa.String, nullable=False),
        sa.Column("expires_at", sa.DateTime, nullable=False, index=True),
    )
