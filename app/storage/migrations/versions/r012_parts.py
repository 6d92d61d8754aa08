"""Learners' work on the parts of an exercise."""

revision = "012"
down_revision = "011"


def upgrade() -> None:
    pass
