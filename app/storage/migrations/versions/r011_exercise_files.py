"""The files of exercises, stored by content."""

revision = "011"
down_revision = "010"


def upgrade() -> None:
    pass
