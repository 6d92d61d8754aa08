"""An instructor's answer to those who gave the join code: applicants, and those whom a roster has listed since."""

from dataclasses import dataclass

from sqlmodel import Session, col, func, select, update

from app import numbers
from app.accounts.tables import User
from app.courses.access import Membership
from app.courses.people import members, places
from app.courses.people.scope import Scope
from app.courses.tables.people import JoinRequest, Member, needing_proof
from app.errors import Refusal
from app.site import Site

_MOST_SHOWN = 100


@dataclass(frozen=True)
class Applicant:
    user: User
    request: JoinRequest
    # The row that approval would give them. Without one, they would be a new learner.
    place: Member | None


def count(session: Session, course_id: int) -> int:
    return session.exec(select(func.count()).where(JoinRequest.course_id == course_id)).one()


def waiting(session: Session, scope: Scope) -> list[Applicant]:
    """The requests to join that have waited longest. Those of a section are the ones that would get a place in it."""
    course_id = scope.membership.course.id
    query = select(User, JoinRequest).join(JoinRequest).where(JoinRequest.course_id == course_id)
    if scope.section:
        is_addressed = (col(Member.email) == User.email) | (col(Member.account_email) == User.email)
        query = query.where(select(Member.id).where(is_addressed, *scope.members).exists())
    return [
        Applicant(user, request, members.for_account(session, course_id, user))
        for user, request in session.exec(query.order_by(col(JoinRequest.asked_at)).limit(_MOST_SHOWN)).all()
    ]


def approve(site: Site, membership: Membership, user_id: str, shown_place: int | None) -> Member:
    """Enrols an applicant, in the row that the instructor was shown."""
    course_id = membership.course.id
    with site.database.write() as session:
        user = session.get(User, user_id)
        place = members.for_account(session, course_id, user) if user and user.email else None
        if place and place.user_id == user_id and place.is_active:
            return place
        if user is None or session.get(JoinRequest, (course_id, user_id)) is None:
            raise Refusal(404, "This request has been withdrawn or turned down.")
        if (place and place.id) != shown_place:
            raise Refusal(409, "The roster has changed since you opened the page. Check whose place this would be.")
        if place and not place.is_active:
            raise Refusal(409, f"{place.label} has been removed. Bring them back first.")
        if place and place.user_id:
            raise Refusal(409, f"{place.account_email} holds this place. Take it back first, on their page.")
        place = place or places.unlisted(course_id, user)
        places.enrol(session, place, user)
        membership.record(session, f"Approved the request of {user.email} to join.", place)
    return place


def turn_down(site: Site, membership: Membership, user_id: str) -> None:
    with site.database.write() as session:
        if request := session.get(JoinRequest, (membership.course.id, user_id)):
            session.delete(request)
            membership.record(session, f"Turned down the request of {session.get_one(User, user_id).email} to join.")
        elif session.exec(select(Member).filter_by(course_id=membership.course.id, user_id=user_id)).first():
            raise Refusal(409, "This request has been approved already. You can remove the learner.")


def unproven_ids(session: Session, course_id: int) -> list[int]:
    """The learners who joined before the roster that lists them, and have yet to prove who they are."""
    return list(session.exec(select(Member.id).where(*members.active(course_id, teaching=False), needing_proof())))


def vouch_for(site: Site, membership: Membership, shown_ids: list[int]) -> None:
    """Approves the holders of these places as the people whom the roster lists."""
    with site.database.write() as session:
        if ids := sorted({*shown_ids} & {*unproven_ids(session, membership.course.id)}):
            session.exec(update(Member).where(col(Member.id).in_(ids)).values(is_proven=True))
            about = session.get(Member, ids[0]) if len(ids) == 1 else None
            membership.record(
                session, f"Approved {numbers.counted(len(ids), 'account')} as listed on the roster.", about
            )
