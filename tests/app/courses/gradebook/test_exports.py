"""The readers here follow the rules of Canvas's and Moodle's own importers."""

import csv
import html
import io
import re
from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.courses.gradebook.exports import Choice, Export
from app.courses.gradebook.grades import Gradebook, GradebookCell
from app.courses.tables.assignments import Assignment
from app.courses.tables.people import Member
from tests.app.classroom import Classroom, ok, words


def rows_of(text):
    return list(csv.reader(io.StringIO(text)))


def add_members(course, *members):
    with course.site.database.write() as session:
        session.add_all(Member(course_id=course.id, state="invited", **fields) for fields in members)


def download(course, **params):
    return course.teacher.get(f"{course.api}/gradebook.csv", params=params)


def rows(course, **params):
    return rows_of(ok(download(course, **params)).text)


@pytest.fixture
def course(site, instructor, new_account):
    return Classroom(site, instructor, new_account)


@pytest.fixture
def weeks(course):
    """Both learners have a grade in the first, only one in the second, and nobody in the third."""
    add_members(
        course,
        {"email": "one@example.org", "name": "One, L", "student_id": "007", "canvas_id": "11", "login": "netid1"},
        {"email": "two@example.org"},
    )
    first = course.assign({"id": "doubling", "points": 25}, opens="2020-01-01", due="2020-01-08")
    second, third = course.assign(title="Final Score (2027)", due="2150-01-01"), course.assign(title="Week 3")
    ok(course.override(first, 30))
    ok(course.override(second, 50))
    return first, second, third


def test_no_file_has_a_blank_grade_and_the_others_are_linked(course, weeks):
    first = ok(download(course, form="canvas", scale="percent"))
    assert rows_of(first.text) == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Week 1"],
        ["Points Possible", "", "", "", "", "25"],
        ["One, L", "11", "007", "netid1", "", "30%"],
        ["two@example.org", "", "", "two@example.org", "", "0%"],
    ]
    second = ok(course.teacher.get(first.links["related"]["url"]))
    assert [row[-1] for row in rows_of(second.text)] == ["Final score [2027]", "10", "50%"]
    assert "link" not in second.headers
    together = download(course, form="moodle", assignment=weeks)
    assert (together.status_code, "would erase" in together.text) == (409, True)
    assert rows(course, form="moodle", scale="percent", ungraded="zero")[1:] == [
        ["one@example.org", "30", "50", "0"],
        ["two@example.org", "0", "0", "0"],
    ]


@pytest.mark.parametrize("rules", [{}, {"opens": "2020-01-01", "due": "2020-02-01"}])
def test_no_grade_that_is_due_is_left_out_unnoticed(course, weeks, rules):
    course.edit(weeks[1], title="Exam", **rules)
    if rules:
        ok(course.extend(weeks[1], "two", due="2150-01-01"))
    reply = download(course, form="canvas")
    assert (reply.status_code, "“Exam”" in reply.text) == (409, True)


def test_an_assignment_that_is_due_goes_before_a_fuller_file(course, weeks):
    course.edit(weeks[2], title="Week 3", due="2150-01-01")
    ok(course.override(weeks[2], 10))
    ok(course.override(course.assign(title="Week 4", due="2150-01-01"), 10))
    assert rows(course, form="moodle")[0] == ["Email address", "Week 1"]


def test_assignments_and_scales_can_be_chosen(course, weeks):
    first, second, _ = weeks
    assert rows(course)[1] == ["one@example.org", "30", "50", "0"]
    assert rows(course, assignment=[second, first], scale=["points", 40])[1] == ["one@example.org", "5", "12"]
    assert [row[-1] for row in rows(course, form="canvas", assignment=first, scale=8)[1:]] == ["8", "2.4", "0"]
    assert rows(course, form="moodle", assignment=first)[1][-1] == "7.5"
    for params in ({"assignment": 999}, {"scale": 0}, {"scale": "nan"}, {"scale": [1, 2]}):
        assert download(course, **params).status_code in (404, 422)


def test_the_page_lists_each_file_and_what_is_left_out(course, weeks):
    assert "Week 3" in words(course.get("/export"))
    assert "at least one" in course.teacher.get(f"{course.home}/export/files").text
    maxima = {f"maximum-{weeks[0]}": 20, f"maximum-{weeks[1]}": ""}
    page = course.get("/export/files", form="moodle", assignment=weeks, **maxima)
    assert "nobody has a grade yet: Week 3" in words(page)
    links = map(html.unescape, re.findall(r'href="([^"]+)" download', page.text))
    assert [rows_of(course.teacher.get(link).text)[1][-1] for link in links] == ["6", "50"]


def test_an_old_id_that_may_be_canvass_own_is_withheld(course):
    old = {"is_id_confirmed": False}
    add_members(
        course,
        {"email": "a@example.org", "name": "A, L", "student_id": "5501", **old},
        {"email": "b@example.org", "name": "B, L", "student_id": "0055", **old},
        {"email": "c@example.org", "name": "C, L", "student_id": "5503", "canvas_id": "5503", **old},
        {"email": "d@example.org", "name": "D, L", "student_id": "5504", "canvas_id": "9", **old},
        {"email": "e@example.org", "name": "E, L", "student_id": "5505"},
    )
    assert [row[2] for row in rows(course, form="canvas")[2:]] == ["", "0055", "", "5504", "5505"]
    assert rows(course, form="moodle")[0] == ["Email address"]


def test_work_without_a_verdict_is_not_sent_as_a_zero():
    late = Assignment(id=1, title="Quiz", due_at=datetime(2020, 1, 1, tzinfo=UTC))
    members = [Member(id=number, email=f"{number}@example.org") for number in range(4)]
    notes = {(0, 1): ["waiting"], (1, 1): ["grader error"], (2, 1): ["after closing"]}
    extended = {(3, 1): datetime(2130, 1, 1, tzinfo=UTC)}
    export = Export(Gradebook([late], members, {1: 10}, set(), {}, notes, extended), Choice(form="moodle"))
    assert [rows_of(export.as_csv(file))[1:] for file in export.files] == [[["2@example.org", "0"]]]


def test_no_cell_can_become_a_formula(course):
    add_members(course, {"email": "=1+1@example.org", "name": "a;@SUM(1)", "student_id": "+1", "login": "-1"})
    for title in ("=1+1", "x; -1", '"=1"', "＝1"):
        course.assign(title=title)
    for form in ("plain", "canvas", "moodle"):
        pieces = [part for row in rows(course, form=form, ungraded="zero") for cell in row for part in cell.split(";")]
        assert "'=1+1" in pieces
        assert [piece for piece in pieces if re.match(r'[ "]*[=+\-@＝]', piece)] == []


def read_as_canvas(table):
    """Grades by Canvas id and heading."""
    header = table[0]
    dropped = "Current Score|Current Points|Current Grade|Final Score|Final Points|Final Grade|Override (Score|Grade)"
    kept = [each for each in header[5:] if not re.search(dropped, each) and not re.search(r"\s\(\d+\)$", each)]
    learners = [row for row in table[1:] if "Points Possible" not in row[0]]
    return {(int(row[1]), each): row[header.index(each)] for row in learners for each in kept}


TITLES = st.sampled_from(["Quiz", "Quiz (1)", "Quiz [1]", "Quiz [2]", "Section", "ID", "My Final Score", "Final score"])


@settings(max_examples=100)
@given(st.lists(TITLES, min_size=1, max_size=4), st.sets(st.tuples(st.integers(1, 4), st.integers(1, 4))), st.data())
def test_every_grade_arrives_once_and_nothing_else_is_touched(titles, graded, data):
    assignments = [Assignment(id=number, title=title) for number, title in enumerate(titles, 1)]
    sometimes = st.sampled_from(["", "x"])
    members = [
        Member(id=n, name="Points Possible", canvas_id=str(n), email=data.draw(sometimes), login=data.draw(sometimes))
        for n in range(1, 5)
    ]
    cells = {(member, each): GradebookCell(10 * member + each) for member, each in graded if each <= len(titles)}
    book = Gradebook(assignments, members, dict.fromkeys(range(1, 5), 100), set(), cells, {}, {})
    canvas, arrived = Export(book, Choice(form="canvas", scale=["percent"])), []
    for file in canvas.files:
        arrived += read_as_canvas(rows_of(canvas.as_csv(file))).items()
    wanted = {(member, canvas.layout.titles[each]): f"{cell.points}%" for (member, each), cell in cells.items()}
    assert sorted(arrived) == sorted(wanted.items())
    assert len(wanted) == len(cells)
    moodle = Export(book, Choice(form="moodle"))
    assert all(cell for file in moodle.files for row in rows_of(moodle.as_csv(file)) for cell in row)
