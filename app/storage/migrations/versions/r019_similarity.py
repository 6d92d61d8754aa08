"""Reports of similar submissions."""

revision = "019"
down_revision = "018"


def upgrade() -> None:
    pass
