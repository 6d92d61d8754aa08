"""Who is in a course."""

import re
from dataclasses import dataclass
from typing import Any

from sqlmodel import Session, col, func, or_, select

from app.accounts import users
from app.accounts.identity import Caller
from app.courses.access import Membership, memberships
from app.courses.scoring import standings
from app.courses.tables.people import Course, Member, who_can
from app.errors import Refusal
from app.site import Site
from app.storage.columns import now
from app.web import throttle

PAGE = 100


@dataclass(frozen=True)
class Page:
    members: list[Member]
    number: int
    total: int

    @property
    def has_next(self) -> bool:
        return self.number * PAGE < self.total


def find(session: Session, course_id: int, email: str) -> Member | None:
    return session.exec(select(Member).where(Member.course_id == course_id, Member.email == email)).first()


def active(course_id: int, *, teaching: bool) -> list[Any]:
    """Conditions on Member that select a course's staff, or its learners."""
    return [Member.course_id == course_id, Member.is_active, who_can("see_work" if teaching else "learn")]


def everyone(session: Session, course_id: int, *, teaching: bool) -> list[Member]:
    return list(session.exec(select(Member).where(*active(course_id, teaching=teaching)).order_by(Member.email)))


def learners(session: Session, course_id: int, search: str, number: int) -> Page:
    conditions = active(course_id, teaching=False)
    if search := search.strip():
        fields = (Member.email, Member.name, Member.student_id)
        conditions.append(or_(*(col(each).icontains(search, autoescape=True) for each in fields)))
    total = session.exec(select(func.count()).select_from(Member).where(*conditions)).one()
    query = select(Member).where(*conditions).order_by(Member.email).offset((number - 1) * PAGE).limit(PAGE)
    return Page(list(session.exec(query)), number, total)


def join(site: Site, caller: Caller, code: str) -> Course:
    site.throttle.spend(throttle.JOINS_BY_USER, caller.user.id)
    with site.database.write() as session:
        course = session.exec(select(Course).where(Course.join_code == re.sub(r"[\W_]", "", code).upper())).first()
        if course is None:
            raise Refusal(404, "No course has this join code. Check it with your instructor.")
        member = find(session, course.id, caller.email) or Member(course_id=course.id, email=caller.email)
        if not member.is_active:
            raise Refusal(403, "An instructor removed you from this course. Ask them to add you again.")
        member.user_id = caller.user.id
        session.add(member)
        standings.rebuild_for_user(session, caller.user.id)
    return course


def add_instructor(site: Site, membership: Membership, email: str) -> None:
    with site.database.write() as session:
        user = users.instructor_by_email(session, email)
        assert user.email
        member = find(session, membership.course.id, user.email) or Member(
            course_id=membership.course.id, email=user.email
        )
        member.user_id, member.role, member.is_active = user.id, "instructor", True
        session.add(member)
        session.flush()
        standings.rebuild_for_member(session, member)
        membership.record(session, "Added as an instructor.", member)


def remove(site: Site, membership: Membership, member: Member) -> None:
    with site.database.write() as session:
        if member.teaches and len(everyone(session, membership.course.id, teaching=True)) == 1:
            raise Refusal(409, "A course needs an instructor. Add another first, or delete the course.")
        removed = session.get_one(Member, member.id)
        if removed.teaches:
            # Should they come back as a learner, what they solved while teaching does not count.
            removed.role, removed.joined_at = "learner", now()
            standings.rebuild_for_member(session, removed)
        removed.is_active = False
        membership.record(session, "Removed from the course.", member)


def refuse_to_orphan_courses(session: Session, user_id: str) -> None:
    for membership in memberships(session, user_id):
        if membership.member.teaches and len(everyone(session, membership.course.id, teaching=True)) == 1:
            raise Refusal(
                409, f"You are the only instructor of “{membership.course.title}”. Add another, or delete it, first."
            )
