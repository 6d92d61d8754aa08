"""The invitations that have been mailed, or wait to be."""

from datetime import datetime

from sqlmodel import SQLModel

from app.storage.columns import optional_time, part_of, stamped_now


class MailedInvitation(SQLModel, table=True):
    __tablename__ = "mailed_invitations"

    member_id: int = part_of("members", primary_key=True)
    # The invitation code that it is about. A place with a newer one has not been mailed yet.
    code: str
    asked_at: datetime = stamped_now()
    sent_at: datetime | None = optional_time()
    # Why the last try failed.
    failure: str = ""
