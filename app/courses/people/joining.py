"""How someone gets into a course. Nobody is enrolled unasked, and nobody takes a listed place without proof.

Proof is an invitation code, an address that the operator vouches for, or an instructor's approval (`approvals`).
"""

from dataclasses import dataclass

from sqlmodel import Session, col, or_, select

from app.accounts.identity import Caller, writer_id
from app.accounts.tables import User
from app.courses.access import Membership, refuse_if_archived
from app.courses.people import codes, members, places
from app.courses.tables.attempts import Attempt
from app.courses.tables.people import Course, JoinRequest, Member, Role, can, needing_proof
from app.errors import Refusal
from app.site import Site
from app.web import throttle

_REMOVED = "An instructor removed you from this course. Ask them to add you again."


@dataclass(frozen=True)
class JoinResult:
    course: Course
    role: Role = "learner"
    is_waiting: bool = False


def join(site: Site, caller: Caller, typed: str) -> JoinResult:
    """Enrols the caller, or files their request to join, by an invitation code or a join code."""
    site.throttle.spend(throttle.JOINS_BY_USER, caller.user.id)
    code = codes.normalise(typed)
    with site.database.write() as session:
        writer_id(session, caller)
        if invitation := _invitation(session, code):
            refuse_if_archived(invitation.course, "code")
            _accept(session, invitation, caller.user)
            return JoinResult(invitation.course, invitation.member.role)
        course = session.exec(select(Course).where(Course.join_code == code)).first()
        if course is None:
            raise Refusal(404, "No course has this code. Check it with your instructor.", field="code")
        refuse_if_archived(course, "code")
        return _use_join_code(session, course, caller.user)


def decline(site: Site, caller: Caller, typed: str) -> Course:
    """Says no to an invitation. Its code still works, should they think again."""
    site.throttle.spend(throttle.JOINS_BY_USER, caller.user.id)
    with site.database.write() as session:
        invitation = _invitation(session, codes.normalise(typed))
        if invitation is None:
            raise Refusal(404, "This invitation has been withdrawn or replaced.")
        refuse_if_archived(invitation.course)
        if invitation.member.state == "enrolled":
            raise Refusal(409, "This invitation has been accepted already.")
        if invitation.member.state == "invited":
            invitation.member.state = "declined"
            invitation.record(session, "Declined the invitation.", invitation.member)
    return invitation.course


def withdraw(site: Site, caller: Caller, course_id: int) -> None:
    """Takes back a request to join."""
    with site.database.write() as session:
        if request := session.get(JoinRequest, (course_id, caller.user.id)):
            session.delete(request)
        elif getattr(members.for_account(session, course_id, caller.user), "user_id", None) == caller.user.id:
            raise Refusal(409, "Your request has been approved already. You can leave on the course's page.")


def open_invitations(site: Site, caller: Caller, typed: str) -> list[Membership]:
    """The invitations that the caller can prove are theirs: by the code in a link, or by a verified address."""
    proofs, is_untaken = [], col(Member.state) != "enrolled"
    if typed and not caller.is_guest:
        site.throttle.spend(throttle.JOINS_BY_USER, caller.user.id)
        proofs.append((col(Member.invitation_code) == codes.normalise(typed)) & (is_untaken | needing_proof()))
    if caller.user.is_verified:
        proofs.append((col(Member.email) == caller.email) & ((col(Member.state) == "invited") | needing_proof()))
    if not proofs:
        return []
    with site.database.read() as session:
        query = select(Course, Member).join(Member).where(col(Member.is_active), or_(*proofs))
        query = query.where(col(Course.archived_at).is_(None), col(Member.invitation_code).is_not(None))
        return [Membership(*row) for row in session.exec(query.order_by(col(Course.id).desc()))]


def awaited(session: Session, user: User) -> list[Course]:
    """The courses in which the user waits for approval."""
    return list(session.exec(select(Course).join(JoinRequest).where(JoinRequest.user_id == user.id)))


def _invitation(session: Session, code: str) -> Membership | None:
    found = session.exec(select(Course, Member).join(Member).where(Member.invitation_code == code)).first()
    return Membership(*found) if found else None


def _use_join_code(session: Session, course: Course, user: User) -> JoinResult:
    member = members.for_account(session, course.id, user)
    if member and not member.is_active:
        raise Refusal(403, _REMOVED, field="code")
    if member and member.user_id == user.id:
        return JoinResult(course, member.role)
    if member and member.state != "enrolled" and member.invitation_code and user.is_verified:
        _accept(session, Membership(course, member), user)
        return JoinResult(course, member.role)
    if member is None and not course.has_roster:
        places.enrol(session, places.unlisted(course.id, user), user, is_proven=user.is_verified)
        return JoinResult(course)
    if session.get(JoinRequest, (course.id, user.id)) is None:
        session.add(JoinRequest(course_id=course.id, user_id=user.id))
    return JoinResult(course, is_waiting=True)


def _accept(session: Session, invitation: Membership, user: User) -> None:
    invited = invitation.member
    known = members.for_account(session, invited.course_id, user)
    # A row that is merely addressed to the account says nothing of who this is.
    own = known if known and (known.user_id == user.id or known.account_email == user.email) else None
    if own and not own.is_active:
        raise Refusal(403, _REMOVED, field="code")
    if not invited.is_active:
        raise Refusal(403, "This invitation has been withdrawn. Ask your instructor.", field="code")
    if invited.state == "enrolled" and not invited.needs_proof:
        if invited.user_id == user.id:
            return
        message = "This invitation has been used. If the place is yours, ask your instructor for a new one."
        raise Refusal(409, message, field="code")
    if invited.needs_proof and own is not invited:
        _refuse_if_worked_in(session, invited)
    if own and own is not invited:
        invited = _add_to_own_row(session, invited, own)
    places.enrol(session, invited, user)
    Membership(invitation.course, invited).record(session, f"Accepted the invitation as {user.email}.", invited)


def _refuse_if_worked_in(session: Session, place: Member) -> None:
    """Refuses to hand over a place in which another account has sent work.

    Only staff can tell a stranger's work, which must go, from the owner's, which must not give fresh attempts.
    """
    if session.exec(select(Attempt.id).where(Attempt.member_id == place.id).limit(1)).first():
        message = (
            f"The account {place.account_email} has sent work in this place. Ask your instructor to give it to you."
        )
        raise Refusal(409, message, field="code")


def _add_to_own_row(session: Session, invited: Member, own: Member) -> Member:
    """Merges an invitation into the row of someone already enrolled, who must get neither two rows nor new attempts."""
    if own.user_id is None:
        message = "Your address has had a place in this course before. Ask your instructor to give it back to you."
        raise Refusal(409, message, field="code")
    is_listed = own.invitation_code or own.student_id or own.canvas_id or own.login
    if is_listed or not (can(own, "learn") and can(invited, "learn")):
        message = f"You already have a place in this course, as {own.label}, so you cannot take another."
        raise Refusal(409, message, field="code")
    code = invited.invitation_code
    details = places.merge(session, invited, own) | {"invitation_code": code}
    own.sqlmodel_update({name: value for name, value in details.items() if value != ""})
    return own
