"""Sign-ins that the client has asked for."""

revision = "020"
down_revision = "019"


def upgrade() -> None:
    pass
