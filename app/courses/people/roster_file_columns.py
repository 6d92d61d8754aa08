"""Finds a roster's header, and which of its columns holds what."""

import re
from collections.abc import Sequence

from app.errors import Refusal

# A line's number, and its cells.
Row = tuple[int, list[str]]

# Headings, in lower case and without spaces or punctuation.
_HEADINGS = {
    "email": r"(student|learner|user)?e?mail(address)?",
    "name": r"(student|learner|full|display)?name|student|learner",
    "first": r"(student)?((first|given)names?|forenames?)|first",
    "last": r"(student)?((last|family)name|surname)|last",
    "student_id": r"(student|learner|sisuser|sis|university)(id|idnumber|number|no)|idnumber|sid",
    "canvas_id": r"canvas(user)?id",
    "id": r"id",
    "login": r"(sis)?login(id)?|username|netid",
}
# As in "University Email". Such a heading counts only above addresses, since it may as well be an assignment's title.
_MENTIONS_EMAIL = re.compile("mail|courriel|correo")
_SOMEONE_ELSES = re.compile("parent|guardian|advis[eo]r|tutor|teacher|instructor|supervisor|emergency")
_SECTIONS = re.compile(r"(course|class|lab)?(section|group)(s|names?|\d+)?")
_ONLY_IN_CANVAS = {"sisloginid", "sisuserid"}


def header_of(rows: Sequence[Row]) -> Row | None:
    """The row with the most known headings. A title above it may mention email too, so the later one wins a tie."""
    distinct = {tuple(cells): (line, cells) for line, cells in reversed(rows)}.values()
    possible = [row for row in distinct if any(_names_people(_squeezed(cell)) for cell in row[1])]
    possible = [row for row in possible if not any(re.search(r"\w@\w", cell) for cell in row[1])]
    return max(possible, key=lambda row: (known_headings(row), row[0]), default=None)


def known_headings(header: Row) -> int:
    return sum(bool(_field(heading) or _names_people(heading)) for heading in map(_squeezed, header[1]))


def is_from_canvas(header: Row) -> bool:
    return not _ONLY_IN_CANVAS.isdisjoint(map(_squeezed, header[1]))


def columns(header: Row, rows: Sequence[Row]) -> dict[str, int]:
    """The index of the column that holds each field of a roster."""
    headings = list(map(_squeezed, header[1]))
    # Canvas's own columns end with Section. Those after it are the instructor's, whatever they are called.
    own = headings.index("section") if is_from_canvas(header) and "section" in headings else len(headings)
    found: dict[str, list[int]] = {}
    for at, heading in enumerate(headings):
        if (field := _field(heading)) and (at < own or field not in found):
            found.setdefault(field, []).append(at)
    if "email" not in found:
        likely = [at for at, heading in enumerate(headings) if _may_be_email(heading)]
        found["email"] = [at for at in likely if any("@" in "".join(cells[at : at + 1]) for _, cells in rows)]
    if "id" in found:
        # Canvas's ID and a student id are different numbers. Taken for each other, they match the wrong person.
        found.setdefault("canvas_id" if is_from_canvas(header) else "student_id", found.pop("id"))
    for places in found.values():
        if len(places) > 1:
            both = " and ".join(f"“{header[1][at].strip()}”" for at in places[:2])
            raise Refusal(422, f"Line {header[0]} has two columns for one thing, {both}. Delete or rename one.")
    return {field: places[0] for field, places in found.items() if places}


def section_columns(header: Row) -> list[int]:
    """The indexes of the columns that name sections: Canvas's Section, Moodle's Groups, and their like."""
    headings = list(map(_squeezed, header[1]))
    if is_from_canvas(header):
        return [headings.index("section")] if "section" in headings else []
    return [at for at, heading in enumerate(headings) if _SECTIONS.fullmatch(heading)]


def _squeezed(heading: str) -> str:
    return re.sub(r"[\W_]", "", heading[:200]).lower()


def _field(heading: str) -> str | None:
    return next((field for field, pattern in _HEADINGS.items() if re.fullmatch(pattern, heading)), None)


def _may_be_email(heading: str) -> bool:
    return bool(_MENTIONS_EMAIL.search(heading)) and not _SOMEONE_ELSES.search(heading)


def _names_people(heading: str) -> bool:
    return _may_be_email(heading) or _field(heading) == "login"
