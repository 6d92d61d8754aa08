"""Invitations as instructors handle them: handing out the codes, and getting a place back to its owner."""

from collections.abc import Iterator
from typing import Any

from sqlmodel import Session, col, func, select

from app.courses.access import Membership
from app.courses.people import places, sections
from app.courses.people.scope import Scope
from app.courses.tables.assignments import Accommodation, Extension
from app.courses.tables.people import Member, can, needing_proof
from app.errors import Refusal
from app.site import Site


def link(address: str, member: Member) -> str:
    return f"{address}/courses?code={member.invitation_code}"


def unanswered(session: Session, scope: Scope) -> list[Member]:
    return list(session.exec(select(Member).where(*_unanswered(scope)).order_by(col(Member.id))))


def count_unanswered(session: Session, scope: Scope) -> int:
    return session.exec(select(func.count()).select_from(Member).where(*_unanswered(scope))).one()


def mail_merge_rows(invited: list[Member], address: str) -> Iterator[list[str]]:
    yield ["Name", "Email", "Login", "Student id", "Code", "Link"]
    for each in invited:
        yield [each.name, each.email, each.login, each.student_id, each.invitation_code or "", link(address, each)]


def renew(site: Site, membership: Membership, member_id: int, shown_holder: str, *, keep_work: bool) -> Member:
    """Gives a place a new code, and takes it from whoever holds it. Gives the row that the code is for.

    The work of someone who had no right to the place is set aside, so that its owner begins with every attempt.
    """
    with site.database.write() as session:
        member = session.get_one(Member, member_id)
        if not (member.is_active and can(member, "learn")):
            raise Refusal(409, "Only one of the course's learners can be invited again.")
        holder = member.account_email
        if holder != shown_holder:
            raise Refusal(409, "This place has changed hands since you opened the page. Look again.")
        if member.state != "enrolled":
            text = "Replaced the invitation code."
        elif keep_work:
            text = f"Took the place back from {holder}, and kept its work for whoever accepts it."
        else:
            text = f"Took the place back from {holder}, and set aside the work done in it."
            member = _afresh(session, member)
        places.invite(member)
        membership.record(session, text, member)
    return member


def _unanswered(scope: Scope) -> list[Any]:
    return [*scope.learners, (col(Member.state) == "invited") | needing_proof()]


def _afresh(session: Session, taken: Member) -> Member:
    fresh = Member(course_id=taken.course_id, **places.retire(session, taken))
    session.add(fresh)
    session.flush()
    # These were granted to the person on the roster, whereas an override judged the work.
    places.move_adjustments(session, taken, fresh, Extension, Accommodation)
    sections.hand_over(session, taken, fresh)
    return fresh
