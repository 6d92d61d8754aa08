"""LTI platforms, their links and the outbox of grades."""

revision = "016"
down_revision = "015"


def upgrade() -> None:
    pass
