"""The sign-ins that clients have asked for."""

from datetime import datetime

from sqlmodel import Field, SQLModel

from app.storage.columns import UtcTime


class ClientSignIn(SQLModel, table=True):
    """A token that a client holds, and that is nobody's until someone types its code."""

    __tablename__ = "client_sign_ins"

    code: str = Field(primary_key=True)
    token_digest: str
    label: str
    expires_at: datetime = Field(sa_type=UtcTime, index=True)
