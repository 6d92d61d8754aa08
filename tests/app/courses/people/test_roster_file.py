import io
import zipfile

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.courses.people.roster_file import LARGEST_FILE, MOST_ROWS, Person, as_csv, read, read_file
from app.errors import Refusal

ONE = Person("one@example.org", "Één, Learner", "007")
TWO_ADDRESSES = [Person("one@example.org"), Person("two@example.org")]
CANVAS = "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7)\n"


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name == "hidden" else "visible"
        for row in rows:
            sheet.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def with_sheet_rows(xml):
    """A workbook whose sheet has these rows, which a library would not write."""
    with zipfile.ZipFile(io.BytesIO(workbook(only=[["Email"]]))) as original:
        parts = {name: original.read(name) for name in original.namelist()}
    with zipfile.ZipFile(saved := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as changed:
        for name, content in parts.items():
            changed.writestr(name, content.replace(b"</sheetData>", xml + b"</sheetData>"))
    return saved.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        'Email,Name,Student ID\none@example.org,"Één, Learner",007\n',
        "EMAIL;NAME;ID\r\nOne@Example.org;Één, Learner;007\r\n",
        "sep=;\nE-mail address;Full name;ID number\n\n;;\n one@example.org ;Één, Learner;'007\n;;\n",
        'Email list,,\nautumn term,,\n,,\nname,email,student_id\n"Één, Learner",one@example.org,="007"',
        "Surname\tFirst name\tEmail address\tSID\tGroup\rÉén\tLearner\tone@example.org\t007\tB\r",
        'University Email,Parent Email,Email sent?,Name,ID\none@example.org,p@example.org,no,"Één, Learner",007',
    ],
)
def test_a_roster_reads_the_same_however_it_was_saved(text, encoding):
    assert read_file(text.encode(encoding)) == [ONE]


def test_invisible_marks_are_dropped_but_a_names_joiner_stays():
    text = '\u200eEmail,Name,ID\n\u202aone@example.org\u202c,\u200f"علی\u200cرضا, E\u0301",\u2066007\u200d\u2069\n'
    assert read_file(text.encode()) == [Person("one@example.org", "علی\u200cرضا, É", "007")]
    assert read_file("one@example.org\u200e\ntwo@example.org\u200b".encode()) == TWO_ADDRESSES


@pytest.mark.parametrize(
    "text",
    [
        "one@example.org\n\ntwo@example.org\none@example.org",
        "one@example.org, two@example.org",
        "one@example.org;two@example.org;",
        "one@example.org two@example.org.",
        '"one@example.org"\t<mailto:two@example.org>',
        "```csv\nEmail\n\x1b[32mone@example.org\x1b[0m\ntwo@example.org\n```\n\x1a",
        "1. one@example.org\r- two@example.org",
        "Email list\nUniversity Email\none@example.org\ntwo@example.org",
    ],
)
def test_a_pasted_list_needs_no_header(text):
    assert read(text) == TWO_ADDRESSES


@pytest.mark.parametrize(
    "text",
    [
        '"One, Learner" <one@example.org>, Two <o\'two@example.org>',
        "One, Learner <one@example.org>; Two <o'two@example.org>",
        "One, Learner\tone@example.org\no'two@example.org (Two)",
    ],
)
def test_a_pasted_list_may_have_names(text):
    assert read(text) == [Person("one@example.org", "One, Learner"), Person("o'two@example.org", "Two")]


def test_canvas_rows_that_are_nobody_are_skipped_and_logins_need_not_be_addresses():
    text = CANVAS + (
        ",,,,,Manual Posting\n"
        "    Points Possible,,,,,10.00\n"
        '"Learner, One",11,007,One@example.org,A,9.00\n'
        '"Learner, Two",12,008,netid2,A,\n'
        '"Learner, Three",13,,,A,\n'
        f'"Estudiante, Prueba",14,,{"a1" * 20},A,\n'
    )
    assert read(text) == [
        Person("one@example.org", "Learner, One", "007", "11", "One@example.org"),
        Person("", "Learner, Two", "008", "12", "netid2"),
        Person("", "Learner, Three", "", "13"),
    ]


def test_canvas_with_split_names_and_no_sis_column():
    text = (
        "LastName;FirstName;ID;SIS Login ID;Section;ID;Email etiquette (4)\n"
        "    Points Possible;;;;;;10,00\nLearner;One;11;netid1;A;x;9,50\nStudent;Test;12;test;A;;\n"
    )
    assert read(text) == [Person("", "Learner, One", "", "11", "netid1")]


def test_a_large_canvas_export_is_read():
    header = CANVAS.strip() + "".join(f",Work ({number})" for number in range(100))
    rows = [f'"Learner, N",{number},{number:06},netid{number},A{",100.00" * 101}' for number in range(2000)]
    people = read_file("\n".join([header, *rows]).encode("utf-16"))
    assert len(people) == 2000
    assert people[-1] == Person("", "Learner, N", "001999", "1999", "netid1999")


def test_a_workbook_gives_its_one_visible_roster():
    roster = [[], [None, "Class list"], [None, "Email", "Name", "ID"]]
    roster += [[None, "one@example.org", "Één, Learner", "007"], [None, "two@example.org", None, 123456789012]]
    data = workbook(notes=[["Ask help@example.org"]], empty=[], hidden=[["Email"], ["old@example.org"]], roster=roster)
    assert read_file(data) == [ONE, Person("two@example.org", student_id="123456789012")]
    assert read_file(workbook(bare=[["one@example.org"], ["two@example.org"]])) == TWO_ADDRESSES


@pytest.mark.parametrize(
    "xml",
    [
        lambda: b'<row r="20000"><c r="XFD20000"><v>1</v></c></row>',
        lambda: b'<row r="2"><c r="A2" t="inlineStr"><is><t>' + b"a" * 40 * 2**20 + b"</t></is></c></row>",
    ],
    ids=["one far cell", "well compressed"],
)
def test_a_small_workbook_that_unpacks_to_a_huge_one_is_refused(xml):
    with pytest.raises(Refusal, match="too large"):
        read_file(with_sheet_rows(xml()))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "is empty"),
        (b" \n", "is empty"),
        (b"Email\n", "nobody under it"),
        (b"Name,ID\nLearner One,1\n", "No column is headed"),
        (b"one@example.org,Learner,007\n", "No column is headed"),
        (b"one.example.org, two@example.org", "Line 1: “one.example.org” is not an email"),
        (b"one@example.org\ntwo\n", "Line 2: “two” is not an email"),
        (b"Email,E-mail\none@example.org,two@example.org\n", "Line 1 has two columns"),
        (b"Work email,Home email\none@example.org,two@example.org\n", "Line 1 has two columns"),
        (b"Email,Name\none@example.org,One, Learner\n", "Line 2 has more cells"),
        (b"Email,Name\n\n,Learner One\n", "Line 3: there is no email"),
        (b"Email,ID\none@example.org,1\none@example.org,2\n", "Lines 2 and 3 both have"),
        (b"Email,ID\none@example.org,1\ntwo@example.org,1\n", "Lines 2 and 3 give two people the same id"),
        (b"Email,ID\none@example.org,1.23E+11\n", "shortened an id"),
        (b'Email,Name\none@example.org,"One\ntwo@example.org,Two\n', "Line 2 opens a quote"),
        (b"\x89PNG\0\x81", "not text"),
        (b"Email\none\0@example.org", "Line 2 has a NUL"),
        (b"PK\x03\x04 cut short", "damaged"),
        (workbook(a=[["Email", "ID"], ["one@example.org", 12345678901234567]]), "shortened an id"),
        (workbook(a=[["Email"], ["one@example.org"]], b=[["Email"], ["two@example.org"]]), "“a” and “b” both list"),
        (" ".join(f"{number}@example.org" for number in range(MOST_ROWS + 1)).encode(), "limit of 10,000"),
        (b"\n" * 200_000 + b"one@example.org", "more than 100,000 lines"),
        (b"a" * (LARGEST_FILE + 1), "limit of 10 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_ambiguous_roster_is_refused_with_its_cause(data, cause):
    with pytest.raises(Refusal, match=cause):
        read_file(data)


PIECES = st.sampled_from([*"ab7é王 ,;\t\n\"'<>=.\u200e\u200d", "a@b.c", "d@e.f"])


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.sampled_from(["", "Email,Name,ID\n", CANVAS]), st.lists(PIECES, max_size=14))
def test_any_text_is_refused_or_survives_the_preview(header, pieces):
    try:
        people = read_file((header + "".join(pieces)).encode())
    except Refusal:
        return
    assert read(as_csv(people)) == people
