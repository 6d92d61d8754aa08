"""Identities, verified addresses and outgoing mail."""

revision = "013"
down_revision = "012"


def upgrade() -> None:
    pass
