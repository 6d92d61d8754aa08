"""The JSON API for courses."""

from datetime import datetime
from typing import Literal

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field

from app.accounts.identity import Instructor, SignedIn
from app.courses import lifecycle, log
from app.courses.access import (
    CanManage,
    CanSeeWork,
    InCourse,
    Membership,
    OwnAssignment,
    open_memberships,
    works_when_archived,
)
from app.courses.assignments import editing
from app.courses.gradebook import sheets
from app.courses.people import joining, learner_view
from app.courses.people.scope import InScope
from app.courses.tables.assignments import Assignment
from app.courses.tables.people import Course, Role
from app.practice.access import InstructorsCurriculum
from app.site import CurrentSite, Site
from app.web.parameters import RowId, Title

router = APIRouter(prefix="/api/courses")


class CourseView(BaseModel):
    id: int
    title: str
    timezone: str
    join_code: str | None
    role: Role = Field(description="The caller's. It is `preview` while staff see the course as a learner.")
    archived: bool


class CourseSheet(CourseView):
    assignments: list[sheets.AssignmentGrade]


class Joined(CourseView):
    state: Literal["enrolled", "waiting"]


class Copied(CourseView):
    awaiting_editors: list[str] = Field(description="Private exercises that it cannot use until an editor allows it.")


class Change(BaseModel):
    id: int
    at: datetime
    actor: str
    about: str | None
    text: str


class JoinBody(BaseModel):
    join_code: Title


class SavedAssignment(BaseModel):
    id: int
    title: str
    opens: str
    due: str | None
    # Those whose solution anyone can open on this site, as they are public or copies of public ones.
    public_solutions: list[str]


def _view(course: Course, role: Role) -> CourseView:
    join_code = course.join_code if role == "instructor" else None
    return CourseView(**course.model_dump() | {"join_code": join_code}, role=role, archived=bool(course.archived_at))


@router.get("")
def list_courses(site: CurrentSite, caller: SignedIn) -> list[CourseView]:
    """The caller's courses. Only an instructor sees a join code."""
    with site.database.read() as session:
        return [
            _view(membership.course, membership.member.role) for membership in open_memberships(session, caller.user)
        ]


@router.post("")
def create_course(site: CurrentSite, caller: Instructor, body: lifecycle.CourseFields) -> CourseView:
    """Makes a course that the caller teaches."""
    return _view(lifecycle.create(site, caller, body), "instructor")


@router.post("/join", responses={202: {"model": Joined, "description": "It waits for approval."}})
def join_course(site: CurrentSite, caller: SignedIn, body: JoinBody, response: Response) -> Joined:
    """Enrols the caller, by a join code or an invitation code; or answers 202 if an instructor must approve."""
    outcome = joining.join(site, caller, body.join_code)
    response.status_code = 202 if outcome.is_waiting else 200
    return Joined(**dict(_view(outcome.course, outcome.role)), state="waiting" if outcome.is_waiting else "enrolled")


@router.get("/{course_id}")
def get_course(site: CurrentSite, membership: InCourse) -> CourseSheet:
    """What is due, and how the caller stands."""
    return _sheet(site, membership)


def _sheet(site: Site, membership: Membership) -> CourseSheet:
    with site.database.read() as session:
        sheet = sheets.sheet(session, site.library, membership.course, membership.member, for_staff=membership.is_staff)
    return CourseSheet(**dict(_view(membership.course, membership.member.role)), assignments=sheet)


@router.post("/{course_id}/copy")
@works_when_archived
def copy_course(site: CurrentSite, caller: SignedIn, membership: CanManage, body: lifecycle.CopyFields) -> Copied:
    """Copies the settings, sections and assignments to a new course, with their dates moved. No people or work."""
    course, waiting = lifecycle.copy(site, caller, membership, body)
    return Copied(**dict(_view(course, "instructor")), awaiting_editors=waiting)


@router.post("/{course_id}/archive")
@works_when_archived
def archive_course(site: CurrentSite, membership: CanManage) -> CourseView:
    """Archives the course. Whatever would change it then answers 409."""
    return _view(lifecycle.set_archived(site, membership, is_archived=True), "instructor")


@router.delete("/{course_id}/archive")
@works_when_archived
def restore_course(site: CurrentSite, membership: CanManage) -> CourseView:
    """Restores an archived course."""
    return _view(lifecycle.set_archived(site, membership, is_archived=False), "instructor")


@router.post("/{course_id}/learner-view")
def start_learner_view(site: CurrentSite, membership: CanSeeWork, section: RowId | None = None) -> CourseSheet:
    """Has the course and its exercises treat the caller as a new learner, in a section if one is given."""
    return _sheet(site, Membership(membership.course, learner_view.start(site, membership, section)))


@router.delete("/{course_id}/learner-view")
@works_when_archived
def end_learner_view(site: CurrentSite, caller: SignedIn, membership: CanSeeWork) -> CourseSheet:
    """Ends that, and discards its attempts and scores."""
    learner_view.end(site, membership.course.id, caller.user.id)
    return _sheet(site, membership)


@router.get("/{course_id}/log")
def get_log(site: CurrentSite, scope: InScope, before: RowId | None = None) -> list[Change]:
    """The newest 100 changes, or those before the one with this id."""
    with site.database.read() as session:
        entries = log.entries(session, scope, before)
    return [Change(**entry.model_dump(), about=about.label if about else None) for entry, about in entries]


@router.post("/{course_id}/assignments")
def create_assignment(
    site: CurrentSite, membership: CanManage, curriculum: InstructorsCurriculum, body: editing.AssignmentFields
) -> SavedAssignment:
    """Makes an assignment."""
    return _saved(site, editing.save(site, membership, curriculum, body), body)


@router.put("/{course_id}/assignments/{assignment_id}")
def replace_assignment(
    site: CurrentSite,
    membership: CanManage,
    curriculum: InstructorsCurriculum,
    old: OwnAssignment,
    body: editing.AssignmentFields,
) -> SavedAssignment:
    """Replaces an assignment's settings. Without `opens`, its opening time stays."""
    return _saved(site, editing.save(site, membership, curriculum, body, old), body)


def _saved(site: Site, assignment: Assignment, body: editing.AssignmentFields) -> SavedAssignment:
    return SavedAssignment(
        id=assignment.id,
        title=assignment.title,
        opens=assignment.opens_at.isoformat(),
        due=assignment.due_at.isoformat() if assignment.due_at else None,
        public_solutions=[item.id for item in body.items() if site.library.has_public_solution(item.id)],
    )
