"""The sections in a roster."""

import csv
import io
import random

import pytest

from app.courses.people import roster_file
from tests.app.classroom import ok, words
from tests.app.samples import RIGHT
from tests.app.web.forms import form_in

CANVAS, MOODLE = ["Student", "SIS Login ID", "Section", "Group"], ["First name", "Email address", "Groups"]


def sections_in(header, cells, known=()):
    text = io.StringIO()
    csv.writer(text).writerows([header, *(["A", f"{at}@example.org", cell] for at, cell in enumerate(cells))])
    people = roster_file.read(text.getvalue(), known)
    carried = roster_file.read(roster_file.as_csv(people).replace("\r\n", "\n").replace("\n", "\r\n"))
    assert [each.sections for each in carried] == [each.sections for each in people]
    return [list(each.sections) for each in people]


@pytest.mark.parametrize(
    ("header", "cells", "expected"),
    [
        (CANVAS, ["Lab 1 and Lecture", "A, B, and C", ""], [["Lab 1", "Lecture"], ["A", "B", "C"], []]),
        (CANVAS, ["CS 229, Fall 2030", "Theory and Practice"], [["CS 229, Fall 2030"], ["Theory and Practice"]]),
        (CANVAS, ["Data and Ethics", "Data and Ethics and Lab"], [["Data and Ethics"], ["Data and Ethics", "Lab"]]),
        (MOODLE, ["Red, Blue", "Salt and Pepper", "007"], [["Red", "Blue"], ["Salt and Pepper"], ["007"]]),
    ],
)
def test_a_cell_is_split_as_its_system_joined_it(header, cells, expected):
    assert sections_in(header, cells) == expected


def test_names_that_the_course_has_are_never_split():
    rng, names = random.Random(0), ["Data and Ethics", "Tue, 10:00", "Lab 1", "Lab 2", "Rock and Roll, B"]
    chosen = [sorted(rng.sample(names, rng.randint(1, 4))) for _ in range(60)]
    sentences = [" and ".join(each) if len(each) < 3 else f"{', '.join(each[:-1])}, and {each[-1]}" for each in chosen]
    assert sections_in(CANVAS, sentences, names) == chosen
    assert sections_in(MOODLE, map(", ".join, chosen), names) == chosen


@pytest.mark.both_databases
def test_a_roster_replaces_the_sections_that_it_gave_and_keeps_those_made_by_hand(course, one):
    def placed():
        names = {each["id"]: each["name"] for each in course.teacher.get(f"{course.api}/sections").json()}
        learners = course.teacher.get(f"{course.api}/members").json()
        return {each["email"].partition("@")[0]: [names[id_] for id_ in each["sections"]] for each in learners}

    def bring_in(text):
        preview = ok(course.post("/roster/preview", text=f"Email,Section\n{text}"))
        form_in(preview, "/roster").send(course.teacher)
        return words(preview)

    assert "makes 2 sections" in bring_in("one@example.org,Lab 10\nnew@example.org,Lab 2\nnew@example.org,lab 10")
    assert [[name.lower() for name in each] for each in placed().values()] == [["lab 2", "lab 10"], ["lab 10"]]
    team = ok(course.teacher.post(f"{course.api}/sections", json={"name": "Team"})).json()["id"]
    ok(course.post(f"/sections/{team}/learners", learners="one@example.org"))
    assert "changes the details of 1" in bring_in("one@example.org,Lab 2\nnew@example.org,")
    assert (placed()["one"], len(placed()["new"])) == (["Lab 2", "Team"], 2)
    assert "changes the details of 0" in bring_in("one@example.org,Lab 2")
    assert "A roster put them in “Lab 2”" in words(course.get("/log"))


def test_scores_follow_a_move_between_sections_and_a_sections_deletion(course, one):
    week = course.assign(opens="2020-01-01", due="2020-01-02")
    ok(course.post("/roster", text="Email,Section\none@example.org,Late"))
    [late] = course.teacher.get(f"{course.api}/sections").json()
    ok(course.teacher.put(f"{course.api}/assignments/{week}/section-times/{late['id']}", json={"due": "2150-01-01"}))

    def grades_in(section):
        ok(course.post("/roster", text=f"Email,Section\none@example.org,{section}"))
        return course.grades()

    grades_in("Early")
    ok(one.submit(RIGHT))
    assert (course.grades(), grades_in("Late"), grades_in("Early")) == ([0], [100], [100])
    # They kept their due time as an extension, which staff can take away.
    taken_away = {"learners": ["one@example.org"], "replace": True}
    ok(course.teacher.post(f"{course.api}/assignments/{week}/extensions", json=taken_away))
    assert (course.grades(), grades_in("Late")) == ([0], [100])
    ok(course.post(f"/sections/{late['id']}/delete"))
    assert course.grades() == [0]
