"""Slip days, accommodations, timers and withheld results."""

revision = "015"
down_revision = "014"


def upgrade() -> None:
    pass
