"""A course's instructors, of whom one must always remain."""

from sqlmodel import Session, col, select

from app.accounts import users
from app.accounts.tables import User
from app.courses.access import Membership, memberships
from app.courses.people import members, places
from app.courses.tables.people import Course, Member, Role, can, who_can
from app.errors import Refusal
from app.site import Site


def add_instructor(site: Site, membership: Membership, email: str) -> Member:
    """Adds a co-instructor. No consent is needed, since their work is not read and they may leave."""
    with site.database.write() as session:
        user = users.instructor_by_email(session, email)
        member = members.for_account(session, membership.course.id, user)
        member = member or places.unlisted(membership.course.id, user)
        if member.user_id not in (None, user.id):
            raise Refusal(409, f"{member.account_email} holds the place with this address.", field="email")
        if not (member.user_id and member.is_active and can(member, "manage")):
            member.came_as_staff |= member.user_id is None
            member.role, member.is_active = "instructor", True
            places.enrol(session, member, user)
            membership.record(session, "Added as an instructor.", member)
    return member


def make_learner(site: Site, membership: Membership, member_id: int) -> Member:
    """Turns a co-instructor into a learner, with whatever grades they had as one."""
    with site.database.write() as session:
        member = session.get_one(Member, member_id)
        if not can(member, "learn"):
            step_down(session, member)
            places.become_learner(member)
            text = "Made a learner." if member.user_id else "No longer an instructor, and invited as a learner."
            membership.record(session, text, member)
    return member


def set_role(session: Session, member: Member, role: Role, *, sections_only: bool = False) -> bool:
    """Gives a member a role, and says whether that changed anything. It refuses to leave the course no instructor.

    `sections_only` keeps an assistant to their sections. The caller logs the change, and sees to a learner's consent.
    """
    wanted = (role, sections_only and role == "ta")
    if (member.role, member.sections_only) == wanted:
        return False
    if role != "instructor":
        step_down(session, member)
    member.role, member.sections_only = wanted
    return True


def step_down(session: Session, member: Member) -> None:
    """Ends a member's time on the staff, unless they are its last instructor."""
    if serving(session, member.course_id) == [member.id]:
        title = session.get_one(Course, member.course_id).title
        raise Refusal(409, f"“{title}” needs an instructor. Add another first, or delete the course.")
    member.role, member.sections_only = "learner", False


def unattended(session: Session, user: User) -> list[Course]:
    """Those of the user's courses that nobody can now manage."""
    return [each.course for each in memberships(session, user.id) if not serving(session, each.course.id)]


def serving(session: Session, course_id: int) -> list[int]:
    """The members who can manage the course. One whom the operator has made a learner cannot even enter it."""
    query = select(Member.id).join(User).where(Member.course_id == course_id, col(Member.is_active))
    return list(session.exec(query.where(who_can("manage"), col(User.is_instructor))))
