"""The JSON API for slip days, accommodations, extensions and sections' own times."""

from datetime import datetime

from fastapi import APIRouter
from pydantic import BaseModel, ConfigDict

from app.courses.access import CanExtend, CanManage, CanSeeWork, OwnAssignment, OwnSection
from app.courses.allowances import accommodations, extensions, section_times
from app.courses.allowances.accommodations import AccommodationFields, ManyAccommodations, SlipBank
from app.courses.allowances.extensions import ExtensionFields, ManyExtensions
from app.courses.assignments.fields import Time
from app.courses.people import sections
from app.courses.people.scope import InScope
from app.courses.tables.people import Course
from app.site import CurrentSite

router = APIRouter(prefix="/api/courses/{course_id}")
_ASSIGNMENT = "/assignments/{assignment_id}"


class AccommodationView(AccommodationFields):
    learner: str


class PolicyView(SlipBank):
    accommodations: list[AccommodationView]


class ExtensionView(ExtensionFields):
    learner: str


class SectionTimesBody(BaseModel):
    """One that is left out goes back to the assignment's."""

    model_config = ConfigDict(extra="forbid")

    opens: Time | None = None
    due: Time | None = None


class SectionTimesView(BaseModel):
    section: int
    name: str
    opens: datetime | None
    due: datetime | None


@router.get("/policy")
def get_policy(site: CurrentSite, membership: CanManage, scope: InScope) -> PolicyView:
    """The bank of slip days, and the standing accommodations."""
    with site.database.read() as session:
        course = session.get_one(Course, membership.course.id)
        listed = accommodations.listed(session, scope)
    views = [AccommodationView(learner=member.label, **each.model_dump()) for member, each in listed]
    return PolicyView(slip_days=course.slip_days, accommodations=views)


@router.put("/policy")
def set_slip_days(site: CurrentSite, membership: CanManage, scope: InScope, body: SlipBank) -> PolicyView:
    """Sets how many slip days each learner has."""
    accommodations.set_slip_days(site, membership, body)
    return get_policy(site, membership, scope)


@router.post("/accommodations")
def accommodate(site: CurrentSite, membership: CanManage, scope: InScope, body: ManyAccommodations) -> PolicyView:
    """Sets the standing accommodation of one learner or many."""
    accommodations.accommodate(site, membership, body)
    return get_policy(site, membership, scope)


@router.get(f"{_ASSIGNMENT}/extensions")
def list_extensions(site: CurrentSite, scope: InScope, assignment: OwnAssignment) -> list[ExtensionView]:
    """Who has an extension, or is excused."""
    with site.database.read() as session:
        listed = extensions.listed(session, scope, assignment.id)
    return [
        ExtensionView(
            learner=member.label,
            due=each.due_at.isoformat() if each.due_at else None,
            excused=each.is_excused,
            **each.model_dump(),
        )
        for member, each in listed
    ]


@router.post(f"{_ASSIGNMENT}/extensions")
def extend(
    site: CurrentSite, membership: CanExtend, scope: InScope, assignment: OwnAssignment, body: ManyExtensions
) -> list[ExtensionView]:
    """Gives one learner or many an extension, or excuses them."""
    extensions.extend_many(site, membership, assignment, body)
    return list_extensions(site, scope, assignment)


@router.get(f"{_ASSIGNMENT}/section-times")
def list_section_times(site: CurrentSite, _allowed: CanSeeWork, assignment: OwnAssignment) -> list[SectionTimesView]:
    """Each section's own times. Null is the assignment's."""
    with site.database.read() as session:
        listed = sections.listed(session, assignment.course_id)
        own = [(section, section_times.of(session, assignment.id, section.id)) for section in listed]
    return [
        SectionTimesView(section=section.id, name=section.name, opens=each.opens_at, due=each.due_at)
        for section, each in own
    ]


@router.put(f"{_ASSIGNMENT}/section-times/{{section_id}}")
def set_section_times(
    site: CurrentSite, membership: CanManage, assignment: OwnAssignment, section: OwnSection, body: SectionTimesBody
) -> list[SectionTimesView]:
    """Gives a section its own opening time, due time, or both."""
    section_times.change(site, membership, assignment, {f"{name} {section.id}": text or "" for name, text in body})
    return list_section_times(site, membership, assignment)
