"""What courses do when an account's address is proven, or changes."""

from sqlmodel import Session, col, select, update

from app.accounts.tables import User
from app.courses.access import Membership
from app.courses.people import members, places
from app.courses.tables.attempts import Attempt
from app.courses.tables.people import Course, LogEntry, Member, needing_proof, who_can


def claim_places(session: Session, user: User) -> list[str]:
    """Gives the account the learners' places that rosters list under its address. Gives the new courses' titles.

    Whatever needs a person's judgement stays an invitation: a declined place, a second place in one course, a place in
    which another account has worked, and any place for an instructor, who may not mean to be a learner.
    """
    is_listed = col(Member.email) == user.email
    session.exec(update(Member).where(is_listed, col(Member.user_id) == user.id).values(is_proven=True))
    if user.is_instructor:
        return []
    has_work = select(Attempt.id).where(Attempt.member_id == Member.id).exists()
    is_open = (col(Member.state) == "invited") | (needing_proof() & ~has_work)
    query = select(Course, Member).join(Member).where(is_listed, is_open, col(Member.is_active), who_can("learn"))
    titles = []
    for course, place in session.exec(query.where(col(Course.archived_at).is_(None))).all():
        if members.for_account(session, course.id, user) is place:
            places.enrol(session, place, user)
            Membership(course, place).record(session, "Took their place with a verified address.", place)
            titles.append(course.title)
    return titles


def follow_address(session: Session, user: User, former: str) -> None:
    """Keeps an account's places under its new address, so that the former one's next holder is not taken for it."""
    email = user.email or ""
    for place in session.exec(select(Member).filter_by(user_id=user.id)).all():
        place.account_email, course_id = email, place.course_id
        is_from_roster = place.invitation_code is not None
        is_free = not session.exec(select(Member.id).filter_by(course_id=course_id, email=email)).first()
        if place.email == former and is_free and not is_from_roster:
            place.email = email
            # Erasing a person finds their acts by address.
            session.exec(update(LogEntry).filter_by(course_id=course_id, actor=former).values(actor=email))
        if place.role != "preview":
            text = f"Their account's address changed from {former} to {email}."
            session.add(LogEntry(course_id=course_id, member_id=place.id, actor=email, text=text))
