"""A course's sections, and who is in them.

Every change goes through the ORM, since a section's own times bear on its learners' standings.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable

from sqlmodel import Session, col, select

from app.courses.scoring import section_moves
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
        check_count(len(known) + 1)
        known[key] = Section(course_id=course_id, name=wanted[key])
        session.add(known[key])
        session.flush()
    return [known[key] for key in wanted]


def check_count(count: int) -> None:
    if count > MOST_SECTIONS:
        raise Refusal(422, f"That would make {count:,} sections. A course can have {MOST_SECTIONS}.", field="name")


def tidy_name(typed: str) -> str:
    name = unicodedata.normalize("NFC", " ".join(typed.split()))
    if len(name) > LONGEST_NAME:
        raise Refusal(422, f"A section's name can have at most {LONGEST_NAME} characters.", field="name")
    return name


def with_ids(session: Session, course_id: int, ids: Collection[int]) -> list[Section]:
    found = [each for each in listed(session, course_id) if each.id in ids]
    if len(found) < len({*ids}):
        raise Refusal(404, "This course has no such section. It may have been deleted.", field="sections")
    return found


def set_sections(session: Session, member: Member, chosen: Iterable[Section], *, is_imported: bool) -> bool:
    """Puts a member in these sections, and says whether that changed anything. The caller logs it.

    A choice by hand replaces all that they had. One from a roster or the LMS replaces only what those gave before.
    """
    held = placings(session, [member.id])[member.id]
    return replace_placings(session, member.id, held, {each.id for each in chosen}, is_imported=is_imported)


def placings(session: Session, member_ids: Collection[int]) -> dict[int, list[SectionMember]]:
    """The rows that put these members in sections, by member id."""
    found = defaultdict(list)
    for row in session.exec(select(SectionMember).where(col(SectionMember.member_id).in_(member_ids))):
        found[row.member_id].append(row)
    return found


def replace_placings(
    session: Session, member_id: int, held: list[SectionMember], wanted: set[int], *, is_imported: bool
) -> bool:
    """`set_sections`, for a caller who has read many members' `placings` at once."""
    dropped = [each for each in held if each.section_id not in wanted and (each.is_imported or not is_imported)]
    added = wanted - {each.section_id for each in held}
    with section_moves.keeping_times(session, member_id, added | {each.section_id for each in dropped}):
        for row in dropped:
            session.delete(row)
        session.add_all(SectionMember(member_id=member_id, section_id=each, is_imported=is_imported) for each in added)
    return bool(dropped or added)


def hand_over(session: Session, old: Member, new: Member) -> None:
    """Puts one row in the sections of another, whose place it takes."""
    held = placings(session, [old.id, new.id])
    own = {each.section_id for each in held[new.id]}
    for row in held[old.id]:
        session.delete(row)
        if row.section_id not in own:
            session.add(SectionMember(member_id=new.id, section_id=row.section_id, is_imported=row.is_imported))


def in_words(sections: Iterable[Section]) -> str:
    return ", ".join(f"“{each.name}”" for each in sections) or "no section"


def _in_order(sections: Iterable[Section]) -> list[Section]:
    """By name, with “Lab 2” before “Lab 10”."""
    return sorted(sections, key=lambda each: re.sub(r"\d+", lambda digits: digits[0].zfill(20), each.name.casefold()))
