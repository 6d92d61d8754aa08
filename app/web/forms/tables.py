"""Receipts for the forms that have been sent."""

from datetime import datetime

from sqlmodel import Field, Index, SQLModel

from app.storage.columns import stamped_now


class FormReceipt(SQLModel, table=True):
    __tablename__ = "form_receipts"
    __table_args__ = (Index("ix_form_receipts_by_age", "created_at"),)

    digest: str = Field(primary_key=True)
    created_at: datetime = stamped_now()
    # Encrypted. Null while the form's route runs.
    reply: bytes | None = None
