"""Whom a list for staff covers: those that the caller may see, narrowed to the section that they chose."""

from dataclasses import dataclass
from typing import Annotated, Any
from urllib.parse import urlencode

from fastapi import Depends, Query
from pydantic import BeforeValidator
from sqlmodel import Session, col

from app.courses.access import CanSeeWork, InCourse, Membership
from app.courses.people import members, sections
from app.courses.tables.people import Member, Section, in_sections
from app.errors import Refusal
from app.site import CurrentSite
from app.web.parameters import RowId


@dataclass(frozen=True)
class Scope:
    membership: Membership
    # Those that the caller can choose from.
    sections: list[Section]
    section: Section | None = None

    @property
    def members(self) -> list[Any]:
        """Conditions on Member that select everyone in scope, whatever their role, and even if they were removed."""
        return [*self.membership.visible, *([in_sections([self.section.id])] if self.section else [])]

    @property
    def learners(self) -> list[Any]:
        """Conditions on Member that select the learners in scope."""
        return [*members.active(self.membership.course.id, teaching=False), *self.members]

    @property
    def removed(self) -> list[Any]:
        return [*members.on_record(self.membership.course.id), ~col(Member.is_active), *self.members]

    @property
    def query(self) -> dict[str, int]:
        """What a link must carry to keep the choice of section."""
        return {"section": self.section.id} if self.section else {}

    def link(self, address: str, **parameters: object) -> str:
        """An address with these parameters, and with the choice of section."""
        query = urlencode(parameters | self.query)
        return f"{address}?{query}" if query else address


def scope_of(session: Session, membership: Membership, section_id: int | None = None) -> Scope:
    member = membership.member
    choices = (
        sections.of_member(session, member.id) if member.sections_only else sections.listed(session, member.course_id)
    )
    chosen = next((each for each in choices if each.id == section_id), None)
    if section_id and chosen is None:
        raise Refusal(404, "This course has no such section.")
    return Scope(membership, choices, chosen)


# "All sections" in a form sends a blank.
_Chosen = Annotated[RowId | None, BeforeValidator(lambda sent: sent or None), Query(description="Only this section.")]


def _scope(site: CurrentSite, membership: CanSeeWork, section: _Chosen = None) -> Scope:
    with site.database.read() as session:
        return scope_of(session, membership, section)


InScope = Annotated[Scope, Depends(_scope)]


def _scope_if_staff(site: CurrentSite, membership: InCourse, section: _Chosen = None) -> Scope | None:
    return _scope(site, membership, section) if membership.is_staff else None


# For a list that learners see too.
ScopeIfStaff = Annotated[Scope | None, Depends(_scope_if_staff)]
