"""A course's own record of attempts."""

revision = "006"
down_revision = "005"


def upgrade() -> None:
    pass
