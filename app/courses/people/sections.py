"""A course's sections, and who is in them.

Every change goes through the ORM, since a section's own times bear on its learners' standings.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable

from sqlmodel import Session, col, select

from app.courses.tables.people import Member, Section, SectionMember
from app.errors import Refusal

MOST_SECTIONS = 500
LONGEST_NAME = 255


def listed(session: Session, course_id: int) -> list[Section]:
    return _in_order(session.exec(select(Section).where(Section.course_id == course_id)))


def of_member(session: Session, member_id: int) -> list[Section]:
    return by_member(session, [member_id])[member_id]


def by_member(session: Session, member_ids: Collection[int]) -> dict[int, list[Section]]:
    """The sections of each of these members, by member id."""
    query = select(SectionMember.member_id, Section).join(Section).where(col(SectionMember.member_id).in_(member_ids))
    found = defaultdict(list)
    for member_id, section in session.exec(query):
        found[member_id].append(section)
    return {member_id: _in_order(found[member_id]) for member_id in member_ids}


def named(session: Session, course_id: int, names: Iterable[str]) -> list[Section]:
    """The sections with these names, whatever their case. Any that the course lacks are made."""
    known = {each.name.casefold(): each for each in listed(session, course_id)}
    wanted = {name.casefold(): name for name in map(tidy_name, names) if name}
    for key in (each for each in wanted if each not in known):
        if len(known) >= MOST_SECTIONS:
            raise Refusal(422, f"A course can have at most {MOST_SECTIONS} sections.")
        known[key] = Section(course_id=course_id, name=wanted[key])
        session.add(known[key])
        session.flush()
    return [known[key] for key in wanted]


def tidy_name(typed: str) -> str:
    name = " ".join(typed.split())
    if len(name) > LONGEST_NAME:
        raise Refusal(422, f"A section's name can have at most {LONGEST_NAME} characters.", field="name")
    return name


def set_sections(session: Session, member: Member, chosen: Iterable[Section], *, is_imported: bool) -> bool:
    """Puts a member in these sections, and says whether that changed anything. The caller logs it.

    A choice by hand replaces all that they had. One from a roster or the LMS replaces only what those gave before.
    """
    wanted = {each.id for each in chosen}
    held = session.exec(select(SectionMember).where(SectionMember.member_id == member.id)).all()
    dropped = [each for each in held if each.section_id not in wanted and (each.is_imported or not is_imported)]
    added = wanted - {each.section_id for each in held}
    for row in dropped:
        session.delete(row)
    session.add_all(SectionMember(member_id=member.id, section_id=each, is_imported=is_imported) for each in added)
    return bool(dropped or added)


def in_words(sections: Iterable[Section]) -> str:
    return ", ".join(f"“{each.name}”" for each in sections) or "no section"


def _in_order(sections: Iterable[Section]) -> list[Section]:
    """By name, with “Lab 2” before “Lab 10”."""
    return sorted(sections, key=lambda each: re.sub(r"\d+", lambda digits: digits[0].zfill(20), each.name.casefold()))
