"""Leaving a course, and coming back. Neither deletes anything of the course's record."""

from sqlmodel import Session, select

from app.accounts.tables import User
from app.courses.access import Membership
from app.courses.people import learner_view, places, staff
from app.courses.scoring import ledger
from app.courses.tables.people import Course, Member, can
from app.errors import Refusal
from app.site import Site


def remove(site: Site, membership: Membership, member_id: int) -> None:
    with site.database.write() as session:
        member = session.get_one(Member, member_id)
        if member.is_active:
            staff.step_down(session, member)
            member.is_active = False
            membership.record(session, "Removed from the course.", member)


def bring_back(site: Site, membership: Membership, member_id: int) -> Member:
    with site.database.write() as session:
        member = session.get_one(Member, member_id)
        if member.state == "retired":
            raise Refusal(409, "This record has been set aside, and its place is another row's now.")
        if not member.is_active:
            places.become_learner(member)
            membership.record(session, "Brought back as a learner.", member)
    return member


def leave(site: Site, membership: Membership) -> None:
    """Ends a learner's consent. Their place stays in the gradebook, and only approval gives it back.

    An assistant gives up their post.
    """
    with site.database.write() as session:
        member = session.get(Member, membership.member.id)
        if member is None or member.role == "preview":
            learner_view.drop(session, membership.course.id, membership.member.user_id)
        elif can(member, "manage"):
            raise Refusal(409, "You teach this course. You can leave it on its People page.")
        elif member.is_active and member.user_id == membership.member.user_id:
            if can(member, "learn"):
                member.user_id = None
            else:
                staff.step_down(session, member)
                member.is_active = False
            membership.record(session, "Left the course.", member)


def release_account(session: Session, user: User) -> None:
    """Leaves each course with its record of a user who is about to be deleted."""
    theirs = select(Course, Member).join(Member).where(Member.user_id == user.id, Member.role != "preview")
    for course, member in session.exec(theirs).all():
        if not can(member, "learn"):
            staff.step_down(session, member)
            member.is_active = False
        member.user_id, member.account_email = None, user.email or ""
        Membership(course, member).record(session, "Deleted their account.", member)
    ledger.detach_account(session, user.id)
    session.flush()
