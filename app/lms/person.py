"""What a platform says of someone, in a launch or on a roster."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Self

from app.accounts import users
from app.courses.tables.people import Role
from app.errors import Refusal
from app.lms.protocol import roles
from app.lms.protocol.claims import Launch, RosterEntry


@dataclass(frozen=True)
class Person:
    """Whatever is empty or None, the platform did not say."""

    subject: str
    # None if they have no place.
    role: Role | None
    name: str = ""
    email: str = ""
    student_id: str = ""
    sections: list[str] | None = None
    sections_only: bool | None = None

    @classmethod
    def launching(cls, launch: Launch) -> Self:
        only = {"true": True, "false": False}.get(launch.parameter("sections_only").lower())
        role, student_id = roles.role_of(launch.roles), launch.lis.person_sourcedid
        return cls(launch.sub, role, launch.full_name, _address(launch.email), student_id, launch.sections, only)

    @classmethod
    def listed(cls, entry: RosterEntry) -> Self:
        role = roles.role_of(entry.roles) if entry.status in ("Active", "") else None
        address = _address(entry.email)
        return cls(entry.user_id, role, entry.full_name, address, entry.lis_person_sourcedid, entry.sections)


def _address(sent: str) -> str:
    with suppress(Refusal):
        return users.real_email(sent)
    return ""
