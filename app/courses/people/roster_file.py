"""Reads a roster from CSV as spreadsheets save it. Every cell stays text, so 007 stays 007."""

import csv
import io
import re
from dataclasses import dataclass

from app.accounts.users import normalise_email
from app.errors import Refusal

MOST_ROWS = 10_000
_DELIMITERS = ",;\t"
_ROWS_BEFORE_HEADER = 20
_LONGEST_CELL = 200
# Headers, in lower case and without spaces or punctuation.
_COLUMNS = {
    "email": r"(student|learner|user)?e?mail(address)?",
    "name": r"(student|learner|full)?name|student|learner",
    "first": r"(first|given)name|forename",
    "last": r"(last|family)name|surname",
    "student_id": r"(student|learner|sisuser)(id|number|no)|idnumber|sid",
    "canvas_id": r"canvas(user)?id",
    "id": r"id",
    "login": r"sisloginid",
}

_Row = tuple[int, list[str]]


@dataclass(frozen=True)
class Person:
    email: str
    name: str = ""
    student_id: str = ""
    canvas_id: str = ""


def decode(data: bytes) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Refusal(422, "The file is not UTF-8 text. In your spreadsheet, save it as “CSV UTF-8”.") from None


def read(text: str) -> list[Person]:
    if "\0" in text:
        raise Refusal(422, "The file is not CSV text. In your spreadsheet, save it as “CSV UTF-8”.")
    if not text.strip():
        raise Refusal(422, "The roster is empty. Choose a file, or paste some addresses.")
    header, rows = _table(text)
    columns = _columns(header)
    if len(rows) > MOST_ROWS:
        raise Refusal(422, f"The file has {len(rows):,} rows, and the limit is {MOST_ROWS:,}.")
    people: dict[str, tuple[int, Person]] = {}
    for line, cells in rows:
        if cells == header[1] or any(cell in ("Points Possible", "Student, Test") for cell in cells[:1]):
            continue  # A repeated header, or rows that Canvas adds to its export.
        if any(cells[len(header[1]) :]):
            raise Refusal(422, f"Line {line} has more cells than the header. A name with a comma needs quotes.")
        person = _person(line, {field: cells[at] for field, at in columns.items() if at < len(cells)})
        earlier_line, earlier = people.setdefault(person.email, (line, person))
        if earlier != person:
            raise Refusal(422, f"Lines {earlier_line} and {line} both have {person.email}, with different details.")
    if not people:
        raise Refusal(422, "The file has a header, but nobody under it.")
    _refuse_shared_ids(list(people.values()))
    return [person for _, person in people.values()]


def _refuse_shared_ids(people: list[tuple[int, Person]]) -> None:
    """Canvas and Moodle match on them, and would give one learner another's grades."""
    lines: dict[tuple[str, str], int] = {}
    for line, person in people:
        for kind, number in (("id", person.student_id), ("Canvas id", person.canvas_id)):
            if number and (earlier := lines.setdefault((kind, number), line)) != line:
                raise Refusal(422, f"Lines {earlier} and {line} give two people the same {kind}, {number}.")


def _table(text: str) -> tuple[_Row, list[_Row]]:
    """The header and the rows under it, by the delimiter that makes most sense of the header."""
    found = []
    for delimiter in _DELIMITERS:
        rows = _rows(text, delimiter, _ROWS_BEFORE_HEADER)
        at = next((at for at, (_, cells) in enumerate(rows) if {"email", "login"} & set(map(_field, cells))), None)
        if at is not None:
            found.append((len(rows[at][1]), delimiter, at))
    if found:
        _, delimiter, at = max(found, key=lambda each: each[0])
        rows = _rows(text, delimiter)
        return rows[at], rows[at + 1 :]
    rows = _rows(text, ",")
    if rows and all("@" in cells[0] and not any(cells[1:]) for _, cells in rows):
        return (0, ["email"]), rows
    raise Refusal(422, "No column is headed “Email”. Put that above the addresses.")


def _rows(text: str, delimiter: str, most: int | None = None) -> list[_Row]:
    """The rows that are not blank. Only a whole read is strict, since a trial may have the wrong delimiter."""
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=most is None)
    rows: list[_Row] = []
    line = 1
    try:
        for cells in reader:
            if any(cleaned := [" ".join(cell.replace("\u200b", "").split()) for cell in cells]):
                rows.append((line, cleaned))
            line = reader.line_num + 1
            if len(rows) == most:
                break
    except csv.Error:
        if most is None:
            raise Refusal(422, f"Line {line} opens a quote and does not close it at the end of the cell.") from None
    return rows


def _field(heading: str) -> str | None:
    squeezed = re.sub(r"[\W_]", "", heading).lower() if "@" not in heading else ""
    return next((field for field, pattern in _COLUMNS.items() if re.fullmatch(pattern, squeezed)), None)


def _columns(header: _Row) -> dict[str, int]:
    line, headings = header
    columns: dict[str, int] = {}
    for at, heading in enumerate(headings):
        if field := _field(heading):
            if field in columns:
                both = f"“{headings[columns[field]]}” and “{heading}”"
                raise Refusal(422, f"Line {line} has two columns for one thing, {both}. Delete or rename one.")
            columns[field] = at
    # A bare "ID" is Canvas's own only in Canvas's export. Anywhere else, Canvas would match it to the wrong person.
    is_from_canvas = "login" in columns and "sisuserid" in [heading.lower().replace(" ", "") for heading in headings]
    if "id" in columns:
        columns.setdefault("canvas_id" if is_from_canvas else "student_id", columns["id"])
    if "email" not in columns:
        columns["email"] = columns["login"]
    return columns


def _person(line: int, cells: dict[str, str]) -> Person:
    written = cells.get("email", "")
    try:
        email = normalise_email(re.sub(r"^mailto:|^[^<]*<(.*)>$", r"\1", written))
    except Refusal:
        fault = f"“{written[:80]}” is not an email address" if written else "there is no email address"
        raise Refusal(422, f"Line {line}: {fault}.") from None
    if any(len(cell) > _LONGEST_CELL for field, cell in cells.items() if field != "email"):
        raise Refusal(422, f"Line {line} has a cell of more than {_LONGEST_CELL} characters.")
    name = ", ".join(filter(None, (cells.get("last"), cells.get("first")))) if "last" in cells else ""
    name = name if "first" in cells and name else cells.get("name") or name or cells.get("first", "")
    return Person(email, name, _id(line, cells.get("student_id", "")), _id(line, cells.get("canvas_id", "")))


def _id(line: int, cell: str) -> str:
    if re.fullmatch(r"\d[.,]\d+E\+\d+", cell, re.IGNORECASE):
        raise Refusal(422, f"Line {line}: the spreadsheet has shortened an id to {cell}. Format that column as text.")
    # The two ways of making a spreadsheet keep leading zeros.
    return re.sub(r"""^="(.*)"$|^'""", r"\1", cell)
