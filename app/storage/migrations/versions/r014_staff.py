"""Assistants, sections and archived courses."""

revision = "014"
down_revision = "013"


def upgrade() -> None:
    pass
