"""Brings a course's list of learners into line with a roster. It invites; it enrols nobody, and removes nobody."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from sqlmodel import Session, col, insert, or_, select

from app.courses.access import Membership
from app.courses.people import codes, matching, members, places, roster_file, sections
from app.courses.people.matching import Match
from app.courses.people.roster_file import Person
from app.courses.tables.people import Course, Member, SectionMember, can
from app.errors import Refusal
from app.site import Site

_PEOPLE_AT_ONCE = 100
# By member id: the folded name of each of their sections, and whether it was imported.
_Placed = dict[int, dict[str, bool]]


@dataclass
class Plan:
    invited: list[Match] = field(default_factory=list)
    returning: list[Match] = field(default_factory=list)
    changed: list[Match] = field(default_factory=list)
    unchanged: list[Match] = field(default_factory=list)
    # In the course, and not in the file.
    absent: int = 0
    new_sections: list[str] = field(default_factory=list)

    @property
    def matches(self) -> list[Match]:
        return [*self.invited, *self.returning, *self.changed, *self.unchanged]


def read(site: Site, membership: Membership, given: bytes | str) -> list[Person]:
    """The people in a file or in pasted text. A refusal names the field that it came from."""
    with site.database.read() as session:
        known = [each.name for each in sections.listed(session, membership.course.id)]
    try:
        people = roster_file.read_file(given, known) if isinstance(given, bytes) else roster_file.read(given, known)
        sections.check_count(len(known) + len(_new_sections(known, people)))
        return people
    except Refusal as refusal:
        refusal.field = "file" if isinstance(given, bytes) else "text"
        raise


def preview(site: Site, membership: Membership, people: list[Person]) -> Plan:
    with site.database.read() as session:
        rows = list(session.exec(select(Member).where(*members.on_record(membership.course.id))))
        names = {each.id: each.name for each in sections.listed(session, membership.course.id)}
        placed: _Placed = defaultdict(dict)
        for row in session.exec(select(SectionMember).where(col(SectionMember.section_id).in_(names))):
            placed[row.member_id][names[row.section_id].casefold()] = row.is_imported
    plan = _plan(rows, people, placed)
    plan.new_sections = _new_sections(names.values(), people)
    return plan


def _new_sections(known: Iterable[str], people: list[Person]) -> list[str]:
    held = {name.casefold() for name in known}
    listed = {name.casefold(): name for person in people for name in person.sections}
    return sorted(name for key, name in listed.items() if key not in held)


def apply(site: Site, membership: Membership, people: list[Person]) -> Plan:
    """Imports in short steps, so that other people's saves go on. If it is cut short, importing again completes it."""
    plan = preview(site, membership, people)
    matches = plan.matches
    spoken_for = {row_id for each in matches for row_id in each.row_ids}
    for first in range(0, len(matches), _PEOPLE_AT_ONCE):
        some = matches[first : first + _PEOPLE_AT_ONCE]
        reserved = spoken_for.difference(*(each.row_ids for each in some))
        with site.database.write_step() as session:
            _import_some(session, membership, [each.person for each in some], reserved)
    with site.database.write() as session:
        counts = f"{len(plan.invited)} invited, {len(plan.returning)} brought back, {len(plan.changed)} changed"
        membership.record(session, f"Imported a roster: {counts}.")
    return plan


def _import_some(session: Session, membership: Membership, people: list[Person], reserved: set[int]) -> None:
    """Matches them again, since anyone may have joined or been removed since the whole roster was."""
    course_id = membership.course.id
    mentioned = (
        col(getattr(Member, name)).in_({getattr(person, name) for person in people} - {""})
        for name in places.IDENTIFIERS
    )
    rows = session.exec(select(Member).where(*members.on_record(course_id), or_(*mentioned)))
    matches = matching.match(list(rows), people, reserved)
    for row, name in (pair for each in matches for pair in each.displaced):
        setattr(row, name, "")
    for each in matches:
        if each.member:
            _merge_duplicates(session, membership, each.member, each.duplicates)
            _update(session, membership, each.member, each.person)
    session.flush()
    invited = _invite(session, course_id, [each.person for each in matches if each.member is None])
    learners = {each.member.id: each.person for each in matches if each.member and can(each.member, "learn")}
    _place(session, membership, {key: each for key, each in (learners | invited).items() if each.sections})
    session.get_one(Course, course_id).has_roster = True


def _place(session: Session, membership: Membership, people: dict[int, Person]) -> None:
    """Puts people, given by member id, in the sections that the roster lists. A move is logged."""
    if not people:
        return
    made = sections.named(session, membership.course.id, (name for each in people.values() for name in each.sections))
    by_name, held = {each.name.casefold(): each for each in made}, sections.placings(session, people.keys())
    for member_id, person in people.items():
        chosen = [by_name[name.casefold()] for name in person.sections]
        ids = {each.id for each in chosen}
        if sections.replace_placings(session, member_id, held[member_id], ids, is_imported=True) and held[member_id]:
            text = f"A roster put them in {sections.in_words(chosen)}."
            membership.record(session, text, session.get_one(Member, member_id))


def _moves(member: Member, person: Person, placed: dict[str, bool]) -> bool:
    """Whether the roster changes a member's sections. It leaves the staff's alone, and a blank erases nothing."""
    listed = {name.casefold() for name in person.sections}
    kept = {name for name, is_imported in placed.items() if not is_imported}
    return bool(listed) and can(member, "learn") and listed | kept != placed.keys()


def _plan(rows: list[Member], people: list[Person], placed: _Placed) -> Plan:
    plan, listed = Plan(), set()
    for each in matching.match(rows, people):
        if each.member is None:
            plan.invited.append(each)
            continue
        listed |= each.row_ids
        if not each.member.is_active:
            plan.returning.append(each)
        elif (
            each.duplicates
            or each.displaced
            or _changes(each.member, each.person)
            or _lacks_code(each.member)
            or _moves(each.member, each.person, placed[each.member.id])
        ):
            plan.changed.append(each)
        else:
            plan.unchanged.append(each)
    plan.absent = sum(row.is_active and can(row, "learn") and row.id not in listed for row in rows)
    return plan


def _changes(member: Member, person: Person) -> dict[str, str]:
    """The details that the roster changes in a member's row. A blank cell erases nothing."""
    return {name: value for name, value in person.details.items() if value and value != getattr(member, name)}


def _lacks_code(member: Member) -> bool:
    """Someone who joined by the join code needs one, to prove that they are the person listed."""
    return not member.is_proven and member.invitation_code is None


def _invite(session: Session, course_id: int, people: list[Person]) -> dict[int, Person]:
    """Adds their rows, and gives the people by member id.

    It takes one statement, since an object for each would keep other people's saves waiting for seconds.
    """
    if not people:
        return {}
    shared = Member(course_id=course_id, email="", state="invited").model_dump(exclude={"id"})
    by_code: dict[str | None, Person] = {codes.new_invitation_code(): person for person in people}
    rows = [shared | person.details | {"invitation_code": code} for code, person in by_code.items()]
    session.connection().execute(insert(Member), rows)
    added = select(Member.id, Member.invitation_code).where(col(Member.invitation_code).in_(by_code))
    return {member_id: by_code[code] for member_id, code in session.exec(added)}


def _merge_duplicates(session: Session, membership: Membership, kept: Member, duplicates: list[Member]) -> None:
    for duplicate in duplicates:
        membership.record(session, f"Merged with the row of {duplicate.label}, as a roster says.", kept)
        details = places.merge(session, duplicate, kept)
        kept.sqlmodel_update({name: details[name] for name in places.DETAILS if not getattr(kept, name)})


def _update(session: Session, membership: Membership, member: Member, person: Person) -> None:
    changes = _changes(member, person)
    if "email" in changes and member.email:
        membership.record(session, f"A roster changed their address from {member.email}.", member)
        # The old code may have been sent to the wrong address.
        if member.state != "enrolled":
            places.invite(member)
        elif member.needs_proof:
            member.invitation_code = None
    if _lacks_code(member):
        member.invitation_code = codes.new_invitation_code()
    if not member.is_active:
        places.become_learner(member)
        membership.record(session, "Brought back by a roster.", member)
    if not member.is_id_confirmed and (person.student_id or person.canvas_id):
        member.is_id_confirmed = True
        # An old import took Canvas's own id for the student's.
        if member.student_id == person.canvas_id != person.student_id:
            member.student_id = ""
    if changes:
        member.sqlmodel_update(changes)
