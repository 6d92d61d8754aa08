"""The studio's earlier drafts, and messages for groups."""

revision = "008"
down_revision = "007"


def upgrade() -> None:
    pass
