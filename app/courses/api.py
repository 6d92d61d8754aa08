"""The JSON API for courses."""

from typing import Literal

from fastapi import APIRouter, Response
from pydantic import BaseModel

from app.accounts.identity import Instructor, SignedIn
from app.courses import lifecycle
from app.courses.access import CanManage, InCourse, OwnAssignment, open_memberships
from app.courses.assignments import editing
from app.courses.gradebook import grades
from app.courses.people import joining
from app.courses.tables.assignments import Assignment
from app.courses.tables.people import Course
from app.practice.access import InstructorsCurriculum
from app.site import CurrentSite, Site
from app.web.parameters import Title

router = APIRouter(prefix="/api/courses")


class CourseView(BaseModel):
    id: int
    title: str
    timezone: str
    join_code: str | None


class CourseSheet(CourseView):
    assignments: list[grades.AssignmentGrade]


class Joined(CourseView):
    state: Literal["enrolled", "waiting"]


class JoinBody(BaseModel):
    join_code: Title


class SavedAssignment(BaseModel):
    id: int
    title: str
    opens: str
    due: str | None
    # Those whose solution anyone can open on this site, as they are public or copies of public ones.
    public_solutions: list[str]


def _view(course: Course, *, is_staff: bool) -> CourseView:
    return CourseView(**course.model_dump() | {"join_code": course.join_code if is_staff else None})


@router.get("")
def list_courses(site: CurrentSite, caller: SignedIn) -> list[CourseView]:
    """The caller's courses. Only an instructor sees a join code."""
    with site.database.read() as session:
        return [
            _view(membership.course, is_staff=membership.is_staff)
            for membership in open_memberships(session, caller.user)
        ]


@router.post("")
def create_course(site: CurrentSite, caller: Instructor, body: lifecycle.CourseFields) -> CourseView:
    """Makes a course that the caller teaches."""
    return _view(lifecycle.create(site, caller, body), is_staff=True)


@router.post("/join", responses={202: {"model": Joined, "description": "It waits for approval."}})
def join_course(site: CurrentSite, caller: SignedIn, body: JoinBody, response: Response) -> Joined:
    """Enrols the caller, by a join code or an invitation code; or answers 202 if an instructor must approve."""
    outcome = joining.join(site, caller, body.join_code)
    response.status_code = 202 if outcome.is_waiting else 200
    return Joined(**dict(_view(outcome.course, is_staff=False)), state="waiting" if outcome.is_waiting else "enrolled")


@router.get("/{course_id}")
def get_course(site: CurrentSite, membership: InCourse) -> CourseSheet:
    """What is due, and how the caller stands."""
    with site.database.read() as session:
        sheet = grades.sheet(
            session, site.library, membership.course, membership.member, with_unopened=membership.is_staff
        )
    return CourseSheet(**dict(_view(membership.course, is_staff=membership.is_staff)), assignments=sheet)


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
