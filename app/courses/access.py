"""Who may reach what in a course, as dependencies that routes name. To outsiders a course does not exist."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Annotated, Any, TypeVar

from fastapi import Depends, Request
from sqlmodel import Session, and_, col, or_, select

from app.accounts.identity import SignedIn
from app.accounts.tables import User
from app.courses.tables.assignments import Assignment, Item
from app.courses.tables.attempts import Attempt
from app.courses.tables.people import (
    Action,
    Course,
    LogEntry,
    Member,
    Section,
    SectionMember,
    can,
    in_sections,
    on_staff,
)
from app.courses.tables.regrades import Regrade
from app.errors import Refusal
from app.site import CurrentSite
from app.submissions.services import Sender
from app.submissions.tables import Submission
from app.web.parameters import RowId

_Row = TypeVar("_Row", Assignment, Member, Regrade, Section)
_Route = TypeVar("_Route", bound=Callable[..., Any])
_WORK_WHEN_ARCHIVED: set[Callable[..., Any]] = set()


@dataclass(frozen=True)
class Membership:
    """The caller's place in a course."""

    course: Course
    member: Member

    @property
    def is_staff(self) -> bool:
        return can(self.member, "see_work")

    @property
    def is_instructor(self) -> bool:
        return can(self.member, "manage")

    def can(self, action: Action) -> bool:
        """Whether their role allows it, and the course has not been archived. Pages show their controls by this."""
        return can(self.member, action) and (action == "see_work" or self.course.archived_at is None)

    @property
    def visible(self) -> list[Any]:
        """Conditions on Member that select those whom this member of staff may see."""
        return _visible_to(self.member)

    def sees(self, session: Session, member_id: int) -> bool:
        """Whether they may open this member's record. An assistant may open only a present learner's."""
        query = select(Member.id).where(Member.id == member_id, *self.visible)
        if not self.is_instructor:
            query = query.where(Member.role == "learner", col(Member.is_active))
        return session.exec(query).first() is not None

    def record(self, session: Session, text: str, about: Member | None = None) -> None:
        """Logs an act of this member's, in their course or in the one that `about` is in."""
        course_id, member_id = (about.course_id, about.id) if about else (self.course.id, None)
        session.add(LogEntry(course_id=course_id, member_id=member_id, actor=self.member.label, text=text))


def _visible_to(staff: Member) -> list[Any]:
    own_sections = select(SectionMember.section_id).where(SectionMember.member_id == staff.id).correlate(None)
    return [
        Member.course_id == staff.course_id,
        Member.role != "preview",
        *([in_sections(own_sections)] if staff.sections_only else []),
    ]


def memberships(session: Session, user_id: str) -> list[Membership]:
    query = select(Course, Member).join(Member)
    query = query.where(Member.user_id == user_id, col(Member.is_active), Member.role != "preview")
    return [Membership(*row) for row in session.exec(query.order_by(col(Course.id).desc()))]


def open_memberships(session: Session, user: User) -> list[Membership]:
    """The courses that a user can enter: not those that they taught, once they are no longer an instructor."""
    return [each for each in memberships(session, user.id) if user.is_instructor or not can(each.member, "manage")]


def preview_of(session: Session, course_id: int, user_id: str | None) -> Member | None:
    """The row by which a member of staff is seeing the course as a learner, if they are."""
    return session.exec(select(Member).filter_by(course_id=course_id, user_id=user_id, role="preview")).first()


def sender(session: Session, staff_id: str, submission: Submission, *, is_public: bool) -> Sender | None:
    """The learner who sent it, if this user may see them in a course that recorded it, and it is no other's secret."""
    posts = session.exec(select(Member).where(Member.user_id == staff_id, on_staff())).all()
    if not posts:
        return None
    query = select(Member).join(Attempt).where(Attempt.submission_id == submission.id)
    query = query.where(or_(*(and_(*_visible_to(each)) for each in posts)))
    query = query.where(Member.role == "learner", col(Member.is_active))
    if not is_public:
        query = query.join(Assignment, col(Assignment.course_id) == Member.course_id).join(Item)
        query = query.where(Item.exercise_id == submission.exercise_id)
    member = session.exec(query).first()
    return Sender(member.course_id, member.name, member.email) if member else None


def works_when_archived(route: _Route) -> _Route:
    """Marks a route as one of the few, besides those that GET, that an archived course still answers."""
    _WORK_WHEN_ARCHIVED.add(route)
    return route


def refuse_if_archived(course: Course, field: str = "") -> None:
    if course.archived_at:
        raise Refusal(409, f"“{course.title}” is archived. Nothing in it changes until it is restored.", field=field)


def _admit(request: Request, membership: Membership) -> Membership:
    """Lets a request through unless it would change an archived course, and tells its page who is looking."""
    if request.method != "GET" and request.scope["endpoint"] not in _WORK_WHEN_ARCHIVED:
        refuse_if_archived(membership.course)
    request.state.membership = membership
    return membership


def _membership(site: CurrentSite, caller: SignedIn, course_id: RowId) -> Membership:
    with site.database.read() as session:
        membership = next(
            (membership for membership in open_memberships(session, caller.user) if membership.course.id == course_id),
            None,
        )
    if membership is None:
        raise Refusal(404, "You are not in a course with this id.")
    return membership


_Found = Annotated[Membership, Depends(_membership)]


async def _in_course(request: Request, site: CurrentSite, membership: _Found) -> Membership:
    """The caller's place for what learners do too. For staff who are seeing the course as one, that is a learner's."""
    course, user_id = membership.course, membership.member.user_id
    if membership.is_staff and (row := await site.database.quick_read(lambda s: preview_of(s, course.id, user_id))):
        membership = Membership(course, row)
    return _admit(request, membership)


InCourse = Annotated[Membership, Depends(_in_course)]


def _allowed_to(action: Action) -> Callable[[Request, Membership], Awaitable[Membership]]:
    """The dependency that refuses members whose role does not allow the action."""

    async def check(request: Request, membership: _Found) -> Membership:
        if not can(membership.member, action):
            raise Refusal(403, f"This is for the course's {'instructors' if action == 'manage' else 'staff'}.")
        return _admit(request, membership)

    return check


CanSeeWork = Annotated[Membership, Depends(_allowed_to("see_work"))]
CanMark = Annotated[Membership, Depends(_allowed_to("mark"))]
CanComment = Annotated[Membership, Depends(_allowed_to("comment"))]
CanExtend = Annotated[Membership, Depends(_allowed_to("extend"))]
CanManage = Annotated[Membership, Depends(_allowed_to("manage"))]


def _own(site: CurrentSite, membership: Membership, table: type[_Row], row_id: int) -> _Row:
    with site.database.read() as session:
        row = session.get(table, row_id)
        is_hidden = table is Member and not membership.sees(session, row_id)
    if row is None or row.course_id != membership.course.id or is_hidden:
        raise Refusal(404, f"This course has no such {table.__name__.lower()}.")
    return row


def _assignment(site: CurrentSite, membership: CanSeeWork, assignment_id: RowId) -> Assignment:
    return _own(site, membership, Assignment, assignment_id)


def _member(site: CurrentSite, membership: CanSeeWork, member_id: RowId) -> Member:
    return _own(site, membership, Member, member_id)


def _section(site: CurrentSite, membership: CanManage, section_id: RowId) -> Section:
    return _own(site, membership, Section, section_id)


def _regrade(site: CurrentSite, membership: CanManage, regrade_id: RowId) -> Regrade:
    return _own(site, membership, Regrade, regrade_id)


# These ask only that the caller may see the row. A route that changes anything also names the right to do so.
OwnAssignment = Annotated[Assignment, Depends(_assignment)]
OwnMember = Annotated[Member, Depends(_member)]
OwnSection = Annotated[Section, Depends(_section)]
OwnRegrade = Annotated[Regrade, Depends(_regrade)]


def _item(site: CurrentSite, assignment: OwnAssignment, exercise_id: str) -> Item:
    with site.database.read() as session:
        item = session.get(Item, (assignment.id, exercise_id))
    if item is None:
        raise Refusal(404, "This assignment does not hold that exercise.")
    return item


OwnItem = Annotated[Item, Depends(_item)]
