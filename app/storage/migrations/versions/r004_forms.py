"""Replies to forms, kept so that a form which is sent again is answered again."""

revision = "004"
down_revision = "003"


def upgrade() -> None:
    pass
