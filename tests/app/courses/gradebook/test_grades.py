import pytest

from tests.app.classroom import ok, words
from tests.app.samples import RIGHT, WRONG


@pytest.mark.both_databases
def test_an_override_holds_until_it_is_lifted_and_each_change_is_logged(course, one):
    week = course.assign("doubling", "hinge-loss")
    assert course.override(week, 50, comment=" ").status_code == course.override(week, 101).status_code == 422
    assert course.override(week, 50, exercise="logistic-loss").status_code == 404
    ok(course.override(week, 50, exercise="doubling", comment="Half by agreement."))
    ok(one.submit(RIGHT))
    assert course.grades() == [25]
    assert "25% set" in words(course.get("/gradebook"))
    assert "Set by your instructor: Half by agreement." in words(one.get(course.home))
    ok(course.override(week, "", exercise="doubling", comment="Undone."))
    assert course.grades() == [50]
    for page in (course.get("/log"), course.get(course.cell(week))):
        assert "doubling: from 0% to 50%. Half by agreement. instructor@example.org" in words(page)
        assert "from 50% to the graded score. Undone. instructor@example.org" in words(page)


@pytest.mark.both_databases
def test_a_cell_leads_to_the_code_and_to_hidden_cases_that_the_learner_never_sees(course, one):
    week = course.assign()
    path = f"/submissions/{one.submit(WRONG).json()['id']}"
    assert course.home + course.cell(week) in course.get("/gradebook").text
    assert f'href="{path}"' in course.get(course.cell(week)).text
    assert course.teacher.get(f"/api{path}").json()["code"] == WRONG
    assert f"{path}/in-full" in course.teacher.get(path).text
    assert "918273" in ok(course.teacher.get(f"{path}/in-full")).text
    assert not any("918273" in one.get(each).text for each in (path, f"/api{path}", f"{path}/in-full"))


def test_a_long_class_comes_in_pages_and_is_exported_whole(course):
    ok(course.post("/roster", text="\n".join(f"learner-{number:03}@example.org" for number in range(520))))
    ok(course.override(course.assign(), 80, "learner-519"))
    assert "learner-100@" not in course.get("/gradebook").text
    assert "learner-519@example.org 80%" in words(course.get("/gradebook", page=6))
    assert course.export()[520] == ["learner-519@example.org", "80"]


@pytest.mark.both_databases
def test_canvas_and_moodle_get_no_zero_while_an_extension_runs(course, one):
    course.enrol("two")
    course.enrol("three")
    week = course.assign(opens="2020-01-01", due="2020-01-08")
    ok(course.extend(week, due="2150-01-01"))
    ok(course.extend(week, "two", due="2020-01-09"))
    for form in ("canvas", "moodle"):
        rows = course.export(form)[1 + (form == "canvas") :]
        assert [(any("one@" in cell for cell in row), row[-1].rstrip("%")) for row in rows] == [(False, "0")] * 2


def test_points_and_percentages_agree(course, one):
    week = course.assign({"id": "doubling", "points": 25})
    for percent, shown in ((30.56, "7.64 / 25"), (30.55, "7.6375 / 25")):
        ok(course.override(week, percent))
        for page in (one.get(course.home), course.get(course.cell(week))):
            assert f"{percent}%" in words(page)
            assert shown in words(page)
