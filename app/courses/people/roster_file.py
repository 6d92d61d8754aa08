"""Reads a roster: a workbook, CSV as spreadsheets save it, Canvas's gradebook export, or a pasted list.

Every cell stays text, so 007 stays 007.
"""

import csv
import io
import math
import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from dataclasses import field as dataclass_field
from itertools import islice

from app.accounts.users import normalise_email
from app.courses.people import roster_file_columns as headings
from app.courses.people import roster_file_sheets as workbooks
from app.courses.people.roster_file_columns import Row
from app.courses.people.roster_file_sections import SectionNames
from app.errors import Refusal

MOST_ROWS = 10_000
LARGEST_FILE = 10 * 2**20
_DELIMITERS = ",;\t|"
_ROWS_BEFORE_HEADER = 20
_MOST_LINES = 10 * MOST_ROWS
_MOST_COLUMNS = 2_000
_LONGEST_CELL = 200
# Unicode, and what Excel's plain "CSV" is in Western Europe and the Americas. Among more, a short file is misread.
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
# What comes along with copied text: direction marks, soft hyphens, zero-width spaces, a terminal's colours and other
# control characters, and the fence of a code block.
_DEBRIS = re.compile(
    r"[\u00ad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]|\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1b\x7f]|^```\w*",
    re.MULTILINE,
)
# These are invisible as well, but some scripts spell names with them.
_JOINERS = re.compile("[\u200c\u200d]")
_LISTED_ADDRESS = re.compile(r"""(?<![^\s<(,;:"])([^\s<>(),;:"@]++@[^\s<>(),;"]+)""")
_IDENTIFIERS = {"student_id": "id", "canvas_id": "Canvas id", "login": "login"}
_NOT_TEXT = "The file is not text that can be read. In your spreadsheet, save it as .xlsx or “CSV UTF-8”."
_NO_HEADER = "No column is headed “Email”. Put that above the addresses."


@dataclass(frozen=True)
class Person:
    """One row of a roster. It has at least an email address, a login or a Canvas id."""

    email: str = ""
    name: str = ""
    student_id: str = ""
    canvas_id: str = ""
    # What they sign in to Canvas or Moodle with, which need not be an address.
    login: str = ""
    # Left out of comparing, since a registrar's list has a row for each of a person's sections.
    sections: tuple[str, ...] = dataclass_field(default=(), compare=False)

    @property
    def details(self) -> dict[str, str]:
        """What goes in their row of the course."""
        return {name: value for name, value in vars(self).items() if name != "sections"}


_Found = Iterator[tuple[int, Person]]


def decode(data: bytes) -> str:
    import charset_normalizer  # Only once a roster comes: it takes 3 MB.

    readings = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf)
    # Its own ranking takes direction marks for signs of a wrong reading, and would pass over good UTF-8.
    text = min(readings, key=lambda each: _ENCODINGS.index(each.encoding), default=None)
    if text is None:
        raise Refusal(422, _NOT_TEXT)
    return str(text)


def read_file(data: bytes, sections: Collection[str] = ()) -> list[Person]:
    """The people in an uploaded file, whose kind is told from its content."""
    if len(data) > LARGEST_FILE:
        raise Refusal(413, f"The file is larger than the limit of {LARGEST_FILE // 2**20} MB.")
    return (
        _checked(_in_workbook(data, sections))
        if data.startswith(workbooks.SIGNATURES)
        else read(decode(data), sections)
    )


def read(text: str, sections: Collection[str] = ()) -> list[Person]:
    """The people in CSV or in a pasted list. `sections` has the course's own, whose names are never split."""
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise Refusal(422, f"Line {line} has a NUL character. {_NOT_TEXT}")
    text = _DEBRIS.sub("", text).rstrip(f"{_DELIMITERS} \r\n")
    if not text.strip():
        raise Refusal(422, "The roster is empty. Choose a file, or paste some addresses.")
    if max(map(text.count, "\r\n")) > _MOST_LINES:
        raise Refusal(422, f"The roster has more than {_MOST_LINES:,} lines. The limit is {MOST_ROWS:,} people.")
    headers = {
        delimiter: header
        for delimiter in _DELIMITERS
        if (header := headings.header_of(_filled(_csv_rows(text, delimiter, is_guess=True), _ROWS_BEFORE_HEADER)))
    }
    if not headers:
        return _checked(_in_list(enumerate(io.StringIO(text, newline=None), 1)))
    delimiter = max(headers, key=lambda each: (headings.known_headings(headers[each]), len(headers[each][1])))
    return _checked(_in_table(headers[delimiter], _filled(_csv_rows(text, delimiter)), sections))


def as_csv(people: Iterable[Person]) -> str:
    """A small file that `read` gives the same people for, to carry from a preview to the import."""
    text = io.StringIO()
    rows = ([*each.details.values(), "".join(f"{name}\n" for name in each.sections)] for each in people)
    csv.writer(text).writerows([("Email", "Name", "Student ID", "Canvas ID", "Login", "Sections"), *rows])
    return text.getvalue()


def _csv_rows(text: str, delimiter: str, *, is_guess: bool = False) -> Iterator[Row]:
    """Splits CSV into rows. While the delimiter is only a guess, a stray quote ends it quietly."""
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=not is_guess)
    line = 1
    try:
        for cells in reader:
            yield line, cells[:_MOST_COLUMNS]
            line = reader.line_num + 1
    except csv.Error:
        if not is_guess:
            raise Refusal(422, f"Line {line} opens a quote and does not close it at the end of the cell.") from None


def _filled(rows: Iterable[Row], most: int = 2 * MOST_ROWS) -> list[Row]:
    """The first rows that are not blank. By default there are enough to tell that a roster is past the limit."""
    return list(islice((row for row in rows if "".join(row[1]).strip()), most))


def _in_workbook(data: bytes, sections: Collection[str]) -> _Found:
    advice = "Copy the roster alone into a new one."
    try:
        sheets = workbooks.read(data)
    except workbooks.UnreadableWorkbook:
        raise Refusal(422, f"The workbook is damaged, has a password, or is too large. {advice}") from None
    except workbooks.WorkbookTooLarge:
        raise Refusal(413, f"The workbook is too large to read. {advice}") from None
    tables, lists = {}, {}
    for name, sheet in sheets.items():
        rows = _filled((line, [_DEBRIS.sub("", cell) for cell in cells]) for line, cells in enumerate(sheet, 1))
        header = headings.header_of(rows[:_ROWS_BEFORE_HEADER])
        if header and header != rows[-1] and {"email", "login"} & headings.columns(header, rows).keys():
            tables[name] = _in_table(header, rows, sections)
        elif any("@" in cell for _, cells in rows for cell in cells):
            lists[name] = _in_list([(line, "\t".join(cells)) for line, cells in rows])
    rosters = tables or lists
    if len(rosters) > 1:
        both = " and ".join(f"“{name}”" for name in list(rosters)[:2])
        raise Refusal(422, f"The sheets {both} both list people. Hide or delete those that are not the roster.")
    if not rosters:
        raise Refusal(422, "No sheet has people under a column headed “Email”.")
    return next(iter(rosters.values()))


def _in_table(header: Row, rows: list[Row], sections: Collection[str]) -> _Found:
    if len(rows) >= 2 * MOST_ROWS:
        raise _too_many()
    rows = [(line, cells) for line, cells in rows if line > header[0] and cells != header[1]]
    columns, is_from_canvas = headings.columns(header, rows), headings.is_from_canvas(header)
    if not {"email", "login"} & columns.keys():
        raise Refusal(422, _NO_HEADER)
    section_columns = headings.section_columns(header)
    listings = {line: [cells[at] for at in section_columns if at < len(cells)] for line, cells in rows}
    names = SectionNames(sections, {cell for each in listings.values() for cell in each}, is_from_canvas=is_from_canvas)
    for line, cells in rows:
        if "".join(cells[len(header[1]) :]).strip():
            raise Refusal(422, f"Line {line} has more cells than the header. A name with a comma needs quotes.")
        fields = {field: cells[at] for field, at in columns.items() if at < len(cells)}
        person = _person(line, fields)
        if is_from_canvas and _is_added_by_canvas(person):
            continue
        if not (person.email or person.login or person.canvas_id):
            raise Refusal(422, f"Line {line}: there is no email address.")
        yield line, replace(person, sections=tuple(name for cell in listings[line] for name in names.split(cell)))


def _is_added_by_canvas(person: Person) -> bool:
    """Whether a row is Canvas's own: posting policy, points, or the test student, whose login is always a hash."""
    return (
        person in (Person(), Person(name="Points Possible"))
        or person.name == "Student, Test"
        or (not person.student_id and re.fullmatch("[0-9a-f]{40}", person.login) is not None)
    )


def _in_list(lines: Iterable[tuple[int, str]]) -> _Found:
    """Addresses with no header: any number on a line, bare or as `Name <address>`, or one beside a name."""
    for line, text in lines:
        parts = _LISTED_ADDRESS.split(text.replace("mailto:", ""), MOST_ROWS + 1)
        addresses, between = parts[1::2], parts[::2]
        words = [re.sub(r"^([-*•]|\d+[.)])(\s|$)", "", each.strip(' \t\n<>(),;:"')) for each in between]
        is_one_name = len(addresses) == 1 and not all(words) and not re.search(r"[\d\t;]|\w\.\w\w", "".join(words))
        if is_one_name:
            words = ["".join(words), ""]
        for at, name in enumerate(words):
            if name and ("@" in name or not (is_one_name or (at < len(addresses) and between[at].endswith("<")))):
                raise Refusal(422, f"Line {line}: “{name[:80]}” is not an email address. {_NO_HEADER}")
        for address, name in zip(addresses, words, strict=False):
            yield line, _person(line, {"email": address.rstrip("."), "name": name})


def _person(line: int, fields: dict[str, str]) -> Person:
    cells = {field: unicodedata.normalize("NFC", " ".join(cell.split())) for field, cell in fields.items()}
    if any(len(cell) > _LONGEST_CELL for field, cell in cells.items() if field != "email"):
        raise Refusal(422, f"Line {line} has a cell of more than {_LONGEST_CELL} characters.")
    first, last = cells.get("first", ""), cells.get("last", "")
    name = f"{last}, {first}" if first and last else cells.get("name") or last or first
    ids = {field: _identifier(line, cells.get(field, "")) for field in _IDENTIFIERS}
    written = _JOINERS.sub("", cells.get("email", ""))
    email = _address(written or ids["login"])
    if written and not email:
        raise Refusal(422, f"Line {line}: “{written[:80]}” is not an email address.")
    return Person(email, name[:_LONGEST_CELL].rstrip(), **ids, sections=())


def _address(cell: str) -> str:
    """The email address in a cell, or an empty string."""
    try:
        return normalise_email(re.sub(r"^mailto:|^[^<]*<(.*)>$|^'", r"\1", cell))
    except Refusal:
        return ""


def _identifier(line: int, cell: str) -> str:
    if re.fullmatch(r"\d([.,]\d+)?E\+\d+", cell, re.IGNORECASE):
        raise Refusal(422, f"Line {line}: the spreadsheet has shortened an id to {cell}. Format that column as text.")
    # The two ways of making a spreadsheet keep leading zeros, and the fraction that a data frame gives whole numbers.
    return re.sub(r"""^="(.*)"$|^'+|^(\d+)\.0$""", r"\1\2", _JOINERS.sub("", cell)).strip()


def _checked(found: _Found) -> list[Person]:
    """Drops repeats, and refuses shared ids.

    Each person once. Canvas and Moodle match on ids, so a shared one would give a learner another's grades.
    """
    people: dict[Person, dict[str, None]] = {}
    lines: dict[tuple[str, str], int] = {}
    for count, (line, person) in enumerate(found, 1):
        if count > MOST_ROWS:
            raise _too_many()
        is_repeat = person in people
        people.setdefault(person, {}).update(dict.fromkeys(person.sections))
        if is_repeat:
            continue
        for field in ("email", *_IDENTIFIERS):
            if not (value := getattr(person, field)):
                continue
            if earlier := lines.get((field, value)):
                both = f"Lines {earlier} and {line}"
                if field == "email":
                    raise Refusal(422, f"{both} both have {value}, with different details.")
                raise Refusal(422, f"{both} give two people the same {_IDENTIFIERS[field]}, {value}.")
            lines[field, value] = line
    if not people:
        raise Refusal(422, "The file has a header, but nobody under it.")
    return [replace(person, sections=tuple(names)) for person, names in people.items()]


def _too_many() -> Refusal:
    return Refusal(422, f"The roster has more people than the limit of {MOST_ROWS:,}.")
