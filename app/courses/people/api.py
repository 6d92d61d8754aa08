"""The JSON API for a course's staff, learners and sections."""

from typing import Annotated

from fastapi import APIRouter, Request
from pydantic import BaseModel, ConfigDict, Field
from sqlmodel import Session

from app.courses.access import CanManage, CanSeeWork, OwnMember, OwnSection
from app.courses.people import invitations, members, removal, section_editing, sections, staff
from app.courses.people.scope import InScope, scope_of
from app.courses.tables.people import Member, Role, State
from app.errors import Refusal
from app.site import CurrentSite
from app.web.forms import SentForm
from app.web.parameters import RowId, Title
from app.web.site_address import site_address

router = APIRouter(prefix="/api/courses/{course_id}")


class MemberView(BaseModel):
    id: int
    email: str
    name: str
    student_id: str
    role: Role
    state: State
    sections: list[int] | None = Field(description="Their ids. Null for staff who have the whole course.")


class Added(MemberView):
    invitation: str | None = Field(description="The link to send to an assistant who is only invited.")


class StaffBody(staff.Post):
    email: Annotated[str, Field(max_length=1000)]


class SectionBody(BaseModel):
    model_config = ConfigDict(extra="forbid")

    name: Title


class SectionView(BaseModel):
    id: int
    name: str
    learners: int


class PlacingBody(BaseModel):
    model_config = ConfigDict(extra="forbid")

    sections: list[RowId] = Field(max_length=sections.MOST_SECTIONS)


@router.get("/staff")
def list_staff(site: CurrentSite, membership: CanSeeWork) -> list[MemberView]:
    """The instructors, and the assistants whom the caller may see."""
    with site.database.read() as session:
        return _views(session, staff.listed(session, membership))


@router.post("/staff")
def add_staff(request: Request, site: CurrentSite, membership: CanManage, body: StaffBody) -> Added:
    """Puts someone on the staff, or changes their post. Only an instructor needs an instructor's account."""
    member = staff.add(site, membership, body.email, body)
    link = None if member.user_id else invitations.link(site_address(request), member)
    with site.database.read() as session:
        return Added(**dict(_views(session, [member])[0]), invitation=link)


@router.delete("/staff/{member_id}")
def remove_staff(site: CurrentSite, membership: CanManage, member: OwnMember) -> list[MemberView]:
    """Removes a member of staff from the course, and lists those who remain."""
    if member.is_active and member.role == "learner":
        raise Refusal(409, f"{member.label} is not on the staff.")
    removal.remove(site, membership, member.id)
    return list_staff(site, membership)


@router.get("/members")
def list_learners(site: CurrentSite, scope: InScope) -> list[MemberView]:
    """The learners whom the caller may see."""
    with site.database.read() as session:
        return _views(session, members.listed(session, scope.learners))


@router.put("/members/{member_id}/sections")
def place_learner(site: CurrentSite, membership: CanManage, member: OwnMember, body: PlacingBody) -> MemberView:
    """Sets a learner's sections."""
    section_editing.place(site, membership, member.id, body.sections, SentForm())
    with site.database.read() as session:
        return _views(session, [member])[0]


@router.get("/sections")
def list_sections(site: CurrentSite, membership: CanSeeWork) -> list[SectionView]:
    """The sections that the caller may see."""
    with site.database.read() as session:
        scope = scope_of(session, membership)
        sizes = section_editing.sizes(session, scope)
    return [SectionView(id=each.id, name=each.name, learners=sizes.get(each.id, 0)) for each in scope.sections]


@router.post("/sections")
def create_section(site: CurrentSite, membership: CanManage, body: SectionBody) -> SectionView:
    """Makes a section."""
    section = section_editing.create(site, membership, body.name)
    return SectionView(id=section.id, name=section.name, learners=0)


@router.put("/sections/{section_id}")
def rename_section(site: CurrentSite, membership: CanManage, section: OwnSection, body: SectionBody) -> SectionView:
    """Renames a section."""
    section = section_editing.rename(site, membership, section.id, body.name, SentForm())
    with site.database.read() as session:
        sizes = section_editing.sizes(session, scope_of(session, membership))
    return SectionView(id=section.id, name=section.name, learners=sizes.get(section.id, 0))


@router.delete("/sections/{section_id}")
def delete_section(site: CurrentSite, membership: CanManage, section: OwnSection) -> list[SectionView]:
    """Deletes a section, whose people stay in the course, and lists those that remain."""
    section_editing.erase(site, membership, section.id)
    return list_sections(site, membership)


def _views(session: Session, listed: list[Member]) -> list[MemberView]:
    held = sections.by_member(session, [each.id for each in listed])
    return [
        MemberView(
            **each.model_dump(),
            sections=[one.id for one in held[each.id]] if each.role == "learner" or each.sections_only else None,
        )
        for each in listed
    ]
