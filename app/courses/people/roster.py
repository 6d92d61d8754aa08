"""Brings a course's learners into line with a roster. Nobody is removed by one."""

from dataclasses import asdict, dataclass, field

from sqlmodel import Session, col, select

from app.accounts.tables import User
from app.courses.access import Membership
from app.courses.people.roster_file import Person
from app.courses.scoring import standings
from app.courses.tables.people import Member
from app.site import Site


@dataclass
class Plan:
    added: list[Person] = field(default_factory=list)
    changed: list[Person] = field(default_factory=list)
    unchanged: int = 0
    # In the course, and not in the file.
    absent: int = 0


def preview(site: Site, membership: Membership, people: list[Person]) -> Plan:
    with site.database.read() as session:
        return _plan(_members(session, membership), people)


def apply(site: Site, membership: Membership, people: list[Person]) -> None:
    """Those with an account are enrolled. The others claim their row with the join code."""
    with site.database.write() as session:
        members = _members(session, membership)
        plan = _plan(members, people)
        emails = [person.email for person in plan.added]
        accounts = dict(session.exec(select(User.email, User.id).where(col(User.email).in_(emails))).all())
        for person in (*plan.added, *plan.changed):
            member = members.get(person.email) or Member(course_id=membership.course.id, email=person.email)
            member.sqlmodel_update(_details(person) | {"is_active": True})
            session.add(member)
            if member.user_id is None and person.email in accounts:
                member.user_id = accounts[person.email]
                # Only a row from an earlier roster can have work that counts already.
                if person.email in members:
                    standings.rebuild_for_member(session, member)
        membership.record(session, f"Imported a roster: {len(plan.added)} added, {len(plan.changed)} changed.")


def _members(session: Session, membership: Membership) -> dict[str, Member]:
    return {each.email: each for each in session.exec(select(Member).where(Member.course_id == membership.course.id))}


def _plan(members: dict[str, Member], people: list[Person]) -> Plan:
    plan = Plan()
    for person in people:
        member = members.get(person.email)
        if member is None or not member.is_active:
            plan.added.append(person)
        elif any(getattr(member, name) != value for name, value in _details(person).items()):
            plan.changed.append(person)
        else:
            plan.unchanged += 1
    listed = {person.email for person in people}
    plan.absent = sum(each.is_active and not each.teaches and email not in listed for email, each in members.items())
    return plan


def _details(person: Person) -> dict[str, str]:
    """A blank cell erases nothing."""
    return {name: value for name, value in asdict(person).items() if value}
