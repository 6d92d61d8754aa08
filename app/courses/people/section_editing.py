"""What instructors do to sections by hand."""

import re
from collections.abc import Collection

from sqlmodel import Session, col, func, select

from app.courses.access import Membership
from app.courses.people import members, sections
from app.courses.people.scope import Scope
from app.courses.tables.people import Member, Section, SectionMember
from app.errors import Refusal
from app.site import Site
from app.web.forms import SentForm

_MOST_AT_ONCE = 200
# Where two learners have the same word, the later kind wins.
_KNOWN_BY = ("student_id", "login", "account_email", "email")


def sizes(session: Session, scope: Scope) -> dict[int, int]:
    """How many of the learners in scope each section has, by its id."""
    query = select(SectionMember.section_id, func.count()).join(Member).where(*scope.learners)
    return dict(session.exec(query.group_by(col(SectionMember.section_id))).all())


def create(site: Site, membership: Membership, name: str) -> Section:
    with site.database.write() as session:
        [section] = sections.named(session, membership.course.id, [_unused(session, membership, name)])
        membership.record(session, f"Made the section “{section.name}”.")
    return section


def rename(site: Site, membership: Membership, section_id: int, name: str, sent: SentForm) -> Section:
    with site.database.write() as session:
        [section] = sections.with_ids(session, membership.course.id, [section_id])
        name = _unused(session, membership, sent.merged({"name": name}, {"name": section.name})["name"], section_id)
        if name != section.name:
            membership.record(session, f"Renamed the section “{section.name}” to “{name}”.")
            section.name = name
    return section


def erase(site: Site, membership: Membership, section_id: int) -> None:
    """Deletes a section. Its people stay in the course, and lose any times of its own."""
    with site.database.write() as session:
        if section := session.get(Section, section_id):
            for row in session.exec(select(SectionMember).where(SectionMember.section_id == section_id)).all():
                session.delete(row)
            session.flush()
            session.delete(section)
            membership.record(session, f"Deleted the section “{section.name}”.")


def place(site: Site, membership: Membership, member_id: int, section_ids: Collection[int], sent: SentForm) -> None:
    """Sets a learner's sections. From a form, it keeps what others have changed since that was opened."""
    with site.database.write() as session:
        member = session.get_one(Member, member_id)
        if member.role != "learner":
            raise Refusal(409, f"{member.label} is on the staff. An assistant's sections are set with their post.")
        wanted = {*section_ids}
        if sent.origin.seen is not None:
            seen, held = (
                {*sent.origin.seen.get("sections", ())},
                {each.id for each in sections.of_member(session, member_id)},
            )
            wanted = (held | (wanted - seen)) - (seen - wanted)
        _place(session, membership, member, sections.with_ids(session, member.course_id, wanted))


def add_learners(site: Site, membership: Membership, section_id: int, typed: str) -> None:
    """Adds learners to a section, by their addresses, logins or ids. If any is unknown, it adds nobody."""
    course_id = membership.course.id
    words = dict.fromkeys(re.findall(r"[^\s,;<>]+", typed))
    if not 0 < len(words) <= _MOST_AT_ONCE:
        raise Refusal(422, f"Give from 1 to {_MOST_AT_ONCE} learners. For more, import a roster.", field="learners")
    with site.database.write() as session:
        [section] = sections.with_ids(session, course_id, [section_id])
        learners = members.everyone(session, course_id, teaching=False)
        known = {getattr(each, name).casefold(): each for name in _KNOWN_BY for each in learners}
        if unknown := [each for each in words if each.casefold() not in known]:
            message = f"No learner here has the address, login or id “{unknown[0][:80]}”, so nobody was added."
            raise Refusal(422, message, field="learners")
        chosen = {member.id: member for member in (known[each.casefold()] for each in words)}
        for member_id, held in sections.by_member(session, chosen.keys()).items():
            if section not in held:
                _place(session, membership, chosen[member_id], [*held, section])


def _place(session: Session, membership: Membership, member: Member, chosen: list[Section]) -> None:
    if sections.set_sections(session, member, chosen, is_imported=False):
        membership.record(session, f"Put in {sections.in_words(chosen)}.", member)


def _unused(session: Session, membership: Membership, typed: str, own_id: int | None = None) -> str:
    name = sections.tidy_name(typed)
    if not name:
        raise Refusal(422, "A section needs a name.", field="name")
    others = (each for each in sections.listed(session, membership.course.id) if each.id != own_id)
    if any(each.name.casefold() == name.casefold() for each in others):
        raise Refusal(409, f"There is already a section called “{name}”.", field="name")
    return name
