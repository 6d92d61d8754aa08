"""Mails a course's invitations, with a job for each, and keeps what became of them."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Literal

from sqlmodel import Session, select

from app import numbers
from app.accounts import mail
from app.courses.access import Membership
from app.courses.people import invitations, staff
from app.courses.people.scope import scope_of
from app.courses.tables.mail import MailedInvitation
from app.courses.tables.people import Course, Member
from app.site import Site
from app.storage.columns import now
from app.submissions import jobs
from app.submissions.tables import Job
from app.web import throttle

MAIL_INVITATION = "mail invitation"
# new: not mailed with its present code. overdue: mailed long enough ago for a reminder.
State = Literal["unreachable", "new", "waiting", "failed", "sent", "overdue"]
_REMINDER_AFTER = timedelta(days=1)
_LONGEST_WAIT = timedelta(days=3)
_LONGEST_FAILURE = 300


@dataclass(frozen=True)
class Invitation:
    member: Member
    state: State
    mailed: MailedInvitation | None = None


def unanswered(session: Session, membership: Membership) -> list[Invitation]:
    rows = session.exec(select(MailedInvitation).join(Member).where(Member.course_id == membership.course.id))
    mailed = {(each.member_id, each.code): each for each in rows}
    waiting = set(session.exec(select(Job.subject).where(Job.kind == MAIL_INVITATION)))
    assistants = [each for each in staff.listed(session, membership) if (each.role, each.state) == ("ta", "invited")]
    return [
        _with_state(member, mailed.get((member.id, member.invitation_code or "")), member.id in waiting)
        for member in (*assistants, *invitations.unanswered(session, scope_of(session, membership)))
    ]


def send(site: Site, membership: Membership, state: State) -> int:
    """Has the invitations that are in this state mailed. Gives how many."""
    mail.require(site.settings)

    def due(session: Session) -> list[Member]:
        return [each.member for each in unanswered(session, membership) if each.state == state]

    with site.database.read() as session:
        expected = len(due(session))
    site.throttle.spend(throttle.INVITATIONS_BY_USER, membership.member.user_id or "", expected)
    with site.database.write() as session:
        members = due(session)
        for member in members:
            mailed = MailedInvitation(member_id=member.id, code=member.invitation_code or "", sent_at=None, failure="")
            session.merge(mailed)
            jobs.add(session, MAIL_INVITATION, member.id)
        if members:
            membership.record(session, f"Had {numbers.counted(len(members), 'invitation')} mailed.")
    return len(members)


def invitation_step(site: Site, member_id: int) -> None:
    with site.database.read() as session:
        mailed = session.get(MailedInvitation, member_id)
        message = mailed and _message(session, mailed, site.settings.address())
    failure: Exception | None = None
    try:
        if message:
            mail.send(site.settings, message)
    except (mail.Undeliverable, OSError) as error:
        failure = error
    will_retry = isinstance(failure, OSError) and mailed is not None and now() - mailed.asked_at < _LONGEST_WAIT
    with site.database.write() as session:
        if current := session.get(MailedInvitation, member_id):
            if mailed is None or current.asked_at != mailed.asked_at:
                return  # It has been asked for again meanwhile, so the job goes on.
            current.sent_at = now() if message and not failure else None
            current.failure = str(failure or "")[:_LONGEST_FAILURE].replace("\0", "")
        if not will_retry:
            jobs.finish(session, MAIL_INVITATION, member_id)
    if failure and will_retry:
        raise failure


def _with_state(member: Member, mailed: MailedInvitation | None, has_job: bool) -> Invitation:
    if not mail.can_reach(member.email):
        return Invitation(member, "unreachable")
    if mailed is None:
        return Invitation(member, "new")
    if has_job:
        return Invitation(member, "waiting", mailed)
    if mailed.sent_at is None:
        return Invitation(member, "failed" if mailed.failure else "new", mailed)
    return Invitation(member, "overdue" if now() - mailed.sent_at > _REMINDER_AFTER else "sent", mailed)


def _message(session: Session, mailed: MailedInvitation, site_address: str) -> mail.Message | None:
    """None once the invitation has been answered, withdrawn or replaced."""
    member = session.get_one(Member, mailed.member_id)
    is_open = member.is_active and (member.state == "invited" or member.needs_proof)
    if not is_open or member.invitation_code != mailed.code:
        return None
    title = session.get_one(Course, member.course_id).title
    post = ", as a teaching assistant" if member.role == "ta" else ""
    text = (
        f"You are invited to the course “{title}” on Subgrader{post}. To accept or decline, open this link:\n\n"
        f"{invitations.link(site_address, member)}\n\n"
        "It gives your place to whoever uses it, so keep it to yourself.\n"
    )
    return mail.Message(member.email, f"Invitation to {title}", text)
