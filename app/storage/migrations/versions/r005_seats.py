"""Seats that need proof, and that outlive an account."""

revision = "005"
down_revision = "004"


def upgrade() -> None:
    pass
