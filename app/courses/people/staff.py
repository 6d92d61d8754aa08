"""A course's instructors and assistants. One instructor must always remain."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field
from sqlmodel import Session, and_, col, select

from app.accounts import users
from app.accounts.tables import User
from app.courses.access import Membership, memberships
from app.courses.people import learner_view, members, places, sections
from app.courses.people.sections import MOST_SECTIONS
from app.courses.tables.people import Course, Member, Role, can, who_can
from app.errors import Refusal
from app.site import Site
from app.web.forms import SentForm
from app.web.parameters import RowId


class Post(BaseModel):
    """What a member of staff is."""

    model_config = ConfigDict(extra="forbid")

    role: Literal["instructor", "ta"]
    sections: list[RowId] | None = Field(
        None,
        max_length=MOST_SECTIONS,
        description="The ids of the only sections that an assistant sees. Null is the whole course. "
        "Left out, an assistant keeps what they have.",
    )


def add(site: Site, membership: Membership, email: str, post: Post, sent: SentForm | None = None) -> Member:
    """Puts someone on the staff, or changes their post. An assistant whose account is not known is invited.

    No consent is needed, since their work is not read and they may leave. With a form, it asks before a doubtful step.
    """
    course_id, email = membership.course.id, users.normalise_email(email)
    with site.database.write() as session:
        user = (
            users.instructor_by_email(session, email) if post.role == "instructor" else users.by_email(session, email)
        )
        account = user or User(email=email)
        member = members.for_account(session, course_id, account) or places.unlisted(course_id, account)
        if member.user_id not in (None, account.id):
            raise Refusal(409, f"{member.account_email} holds the place with this address.", field="email")
        is_on_staff = member.is_active and can(member, "see_work")
        # Anyone can register any address. Where mail can prove it, an outsider who has not done so is only invited.
        is_known = member.user_id and member.is_active and (is_on_staff or member.is_proven)
        if user and post.role == "ta" and site.settings.smtp_url and not (user.is_verified or is_known):
            if member.user_id:
                raise Refusal(409, f"{email} must first verify their address, on their account's page.", field="email")
            user = None
        is_new = not is_on_staff or (member.user_id is None if user else member.state != "invited")
        if sent and post.role == "ta" and (doubts := _doubts(member, user, is_new=is_new)):
            sent.confirm(f"{doubts} Make them an assistant, who reads learners' work and grades?")
        if is_new:
            member.came_as_staff |= member.user_id is None
            member.is_active = True
            if user:
                places.enrol(session, member, user)
            else:
                places.invite(member)
                session.add(member)
                session.flush()
        if _give(session, member, post) or is_new:
            act = ("Added as" if user else "Invited as") if is_new else "Made"
            membership.record(session, f"{act} {in_words(session, member)}.", member)
    return member


def _doubts(member: Member, user: User | None, *, is_new: bool) -> str:
    doubts = []
    if member.id and member.is_active and member.role != "ta":
        role = "an instructor" if can(member, "manage") else "a learner"
        doubts.append(f"{member.label} is {role} here, and would no longer be.")
    if is_new and user and not user.is_verified:
        doubts.append(f"Anyone could have registered {user.email}, so make sure that the account is theirs.")
    return " ".join(doubts)


def change(site: Site, membership: Membership, member_id: int, post: Post, sent: SentForm) -> None:
    """Changes which sections an assistant sees, from the form on their page."""
    with site.database.write() as session:
        member = session.get_one(Member, member_id)
        if not (member.is_active and member.role == "ta"):
            raise Refusal(409, f"{member.label} is no longer an assistant.")
        if sent.has_changed("post", now := in_words(session, member)):
            sent.confirm(f"After you opened the page, someone made them {now}. Replace that with yours?")
        if _give(session, member, post):
            membership.record(session, f"Made {in_words(session, member)}.", member)


def _give(session: Session, member: Member, post: Post) -> bool:
    """Gives a member this post, and says whether that changed anything."""
    if post.role == "instructor" and post.sections is not None:
        raise Refusal(422, "An instructor has the whole course. Only an assistant can be kept to sections.")
    if post.role == member.role and "sections" not in post.model_fields_set:
        return False
    if post.sections == []:
        raise Refusal(422, "Choose one section or more, or else the whole course.", field="sections")
    is_changed = set_role(session, member, post.role, sections_only=post.sections is not None)
    if post.sections:
        chosen = sections.with_ids(session, member.course_id, post.sections)
        is_changed |= sections.set_sections(session, member, chosen, is_imported=False)
    return is_changed


def in_words(session: Session, member: Member) -> str:
    """A member of staff's post, as the log gives it."""
    if can(member, "manage"):
        return "an instructor"
    reach = sections.in_words(sections.of_member(session, member.id)) if member.sections_only else "the whole course"
    return f"an assistant for {reach}"


def listed(session: Session, membership: Membership) -> list[Member]:
    """The instructors, and then the assistants whom this member may see."""
    is_shown = who_can("manage") | and_(*membership.visible) | (col(Member.id) == membership.member.id)
    found = members.listed(session, [*members.active(membership.course.id, teaching=True), is_shown])
    return sorted(found, key=lambda each: not can(each, "manage"))


def make_learner(site: Site, membership: Membership, member_id: int) -> Member:
    """Turns a member of staff into a learner, with whatever grades they had as one."""
    with site.database.write() as session:
        member = session.get_one(Member, member_id)
        if not can(member, "learn"):
            step_down(session, member)
            places.become_learner(member)
            text = "Made a learner." if member.user_id else "No longer on the staff, and invited as a learner."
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


def step_down(session: Session, member: Member, *, even_if_last: bool = False) -> None:
    """Ends a member's time on the staff, unless they are its last instructor."""
    if not even_if_last and serving(session, member.course_id) == [member.id]:
        title = session.get_one(Course, member.course_id).title
        raise Refusal(409, f"“{title}” needs an instructor. Add another first, or delete the course.")
    member.role, member.sections_only = "learner", False
    learner_view.drop(session, member.course_id, member.user_id)


def unattended(session: Session, user: User) -> list[Course]:
    """Those of the user's courses that nobody can now manage."""
    return [each.course for each in memberships(session, user.id) if not serving(session, each.course.id)]


def serving(session: Session, course_id: int) -> list[int]:
    """The members who can manage the course. One whom the operator has made a learner cannot even enter it."""
    query = select(Member.id).join(User).where(Member.course_id == course_id, col(Member.is_active))
    return list(session.exec(query.where(who_can("manage"), col(User.is_instructor))))
