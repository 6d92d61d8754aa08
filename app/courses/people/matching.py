"""Works out which of a course's rows each person on a roster is."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field

from app.courses.people.places import IDENTIFIERS
from app.courses.people.roster_file import Person
from app.courses.tables.people import Member
from app.errors import Refusal
from app.web import search

_IDS = {"canvas_id": "Canvas id", "student_id": "student id", "login": "login"}
_Index = dict[tuple[str, str], list[Member]]


@dataclass
class Match:
    person: Person
    member: Member | None = None
    # Other rows of the same person, which no account holds.
    duplicates: list[Member] = field(default_factory=list)
    # Other people's rows that have one of this person's identifiers, and must give it up.
    displaced: list[tuple[Member, str]] = field(default_factory=list)

    @property
    def row_ids(self) -> set[int]:
        return {row.id for row in (self.member, *self.duplicates) if row}


def match(members: list[Member], people: list[Person], reserved: Collection[int] = ()) -> list[Match]:
    """Pairs each person with their row. For only part of a roster, `reserved` has the ids of the others' rows.

    The address decides first, so that mending two swapped ids never swaps two learners' grades.
    """
    index: _Index = defaultdict(list)
    for member in members:
        for name in IDENTIFIERS:
            index[name, getattr(member, name)].append(member)
    matches = [Match(person) for person in people]
    claimed = set(reserved)
    for name in IDENTIFIERS:
        for each in matches:
            free = [row for row in _rows(index, each.person, name) if row.id not in claimed]
            if each.member is None and free:
                each.member = max(free, key=_is_held)
                claimed.add(each.member.id)
                _refuse_another_person(each.person, each.member, name)
    for each in matches:
        _gather_leftovers(each, index, claimed)
    return matches


def _rows(index: _Index, person: Person, name: str) -> list[Member]:
    value = getattr(person, name)
    return index[name, value] if value else []


def _is_held(member: Member) -> bool:
    return member.state == "enrolled"


def _looks_like(person: Person, member: Member) -> bool:
    """Whether a row may be this person's.

    False where both address and name differ outright, as when a column of row numbers is taken for ids.
    """
    if not (person.name and member.name and person.email and member.email):
        return True
    return any(search.matches(word, member.name) for word in person.name.replace(",", " ").split())


def _refuse_another_person(person: Person, member: Member, name: str) -> None:
    if name in _IDS and not _looks_like(person, member):
        raise Refusal(
            422,
            f"The roster gives {person.name} the {_IDS[name]} {getattr(person, name)}, which in this course is "
            f"{member.name}'s. If they are one person, first import the new name with the old address.",
        )


def _gather_leftovers(each: Match, index: _Index, claimed: set[int]) -> None:
    for name in _IDS:
        for row in _rows(index, each.person, name):
            if row is each.member or any(row is known for known in each.duplicates):
                continue
            is_anothers = row.id in claimed or not _looks_like(each.person, row)
            if each.member is None or is_anothers or (_is_held(row) and _is_held(each.member)):
                each.displaced.append((row, name))
            else:
                claimed.add(row.id)
                each.member, duplicate = (row, each.member) if _is_held(row) else (each.member, row)
                each.duplicates.append(duplicate)
