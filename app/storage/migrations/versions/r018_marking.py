"""Rubrics, marks and comments."""

revision = "018"
down_revision = "017"


def upgrade() -> None:
    pass
