"""What the tables share."""

from datetime import UTC, datetime
from typing import Any

from sqlalchemy import DateTime, Dialect, TypeDecorator
from sqlmodel import Field


def now() -> datetime:
    return datetime.now(UTC)


class UtcTime(TypeDecorator[datetime]):
    """A column of times. SQLite keeps no zone, so times go in as UTC and come out marked as such."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


def stamped_now() -> Any:
    return Field(default_factory=now, sa_type=UtcTime)


def optional_time() -> Any:
    return Field(default=None, sa_type=UtcTime)


def owner(**options: Any) -> Any:
    """A column for the user that a row belongs to, and is deleted with."""
    return Field(foreign_key="users.id", ondelete="CASCADE", **options)


def part_of(table: str, **options: Any) -> Any:
    """A column for the row of another table that a row belongs to, and is deleted with."""
    return Field(foreign_key=f"{table}.id", ondelete="CASCADE", **options)


def signature_column(**options: Any) -> Any:
    """A column for a submission's signature, under the name that the first release stored it by."""
    return Field(sa_column_kwargs={"name": "behaviour", "key": "signature"}, **options)
