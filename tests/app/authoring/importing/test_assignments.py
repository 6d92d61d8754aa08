"""A notebook becomes an assignment in one step, in the studio or by command."""

import io
import json
import zipfile

import pytest

from app.cli import importing
from benchmarks import coursework
from tests.app.authoring.importing.samples import ALTERNATIVE, graded
from tests.app.classroom import Classroom, ok, words
from tests.app.web.forms import form_in, refused_form_in

ADDRESS = "/studio/notebook/import"
SHEET = json.dumps(graded("assert list(centre([0, 82])) == [-41, 41]")).encode()


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


@pytest.fixture
def course(site, instructor, new_account):
    return Classroom(site, instructor, new_account)


def assignments(course):
    return ok(course.teacher.get(course.api)).json()["assignments"]


def test_a_zip_becomes_an_assignment_once(course, instructor, guest):
    files = {f"week/{name}": text for name, text in coursework.FILES.items()}
    upload = {"file": ("week.zip", zipped(files | {"week/hw.ipynb": json.dumps(coursework.NBGRADER)}))}
    form = form_in(instructor.get(ADDRESS), ADDRESS)
    assert form.send(guest, upload, course=course.id).status_code == 401
    for _ in range(2):
        report = words(ok(form.send(instructor, upload, course=course.id, due="2099-01-01T09:00")))
        assert "5 of 5 questions came across whole. They all come to 28 points." in report
    assert [each["title"] for each in assignments(course)] == ["Heights"]
    learner = course.enrol()
    assert ok(learner.get("/api/exercises/hw-q1/files/heights.csv")).text == coursework.FILES["heights.csv"]
    assert guest.get("/api/exercises/hw-q1").status_code == 404
    ok(learner.submit("def centre(x):\n    return x - x.mean()", "hw-q1"))
    assert course.grades()[0] == pytest.approx(100 * 11 / 28, abs=0.01)


def test_a_refusal_keeps_the_form_and_stores_nothing(site, course, instructor, new_account):
    course.assign(title="Taken")
    rivals = Classroom(site, new_account("rival", instructor=True), new_account)
    sheet = ("a.ipynb", SHEET)
    for number, (file, typed, field, message) in enumerate(
        [
            (sheet, {"course": course.id, "title": "Taken"}, "title", "already has a column"),
            (sheet, {"course": course.id, "due": "2001-01-01T09:00"}, "due", "must be after"),
            (sheet, {"course": rivals.id}, "course", "not an instructor"),
            (("a.ipynb", b"{"), {}, "file", "a.ipynb: This cannot be read as a notebook"),
            (("a.txt", b"x"), {}, "file", "Choose an .ipynb"),
            (("a.zip", zipped({"a.ipynb": SHEET, "b.ipynb": SHEET})), {}, "file", "more than one notebook"),
            (("a.zip", zipped({"../a.ipynb": SHEET})), {}, "file", "must be a path inside"),
        ]
    ):
        form = form_in(instructor.get(ADDRESS), ADDRESS)
        refused = refused_form_in(form.send(instructor, {"file": file}, form_id=str(number), **typed))
        assert (refused.invalid, message in refused.problem) == (field, True), refused.problem
    assert instructor.get("/studio/a").status_code == 404


def test_the_command_makes_an_assignment_beside_a_running_site(site, course, grader, tmp_path, capsys):
    (tmp_path / "week 1.ipynb").write_bytes(SHEET)
    assigning = importing.Assigning(course.id, "instructor@example.org", data=site.settings.data)
    assert importing.run(grader, [tmp_path / "week 1.ipynb"], tmp_path / "out", None, assigning) == 0
    assert "published week-1 (3 points)" in capsys.readouterr().out
    site.library.refresh()
    ok(course.enrol().submit(ALTERNATIVE, "week-1"))
    assert course.grades()[0] == 100
