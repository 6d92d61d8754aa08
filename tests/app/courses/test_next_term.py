"""Copying a course, and archiving it."""

from datetime import UTC, datetime

import pytest
from sqlmodel import SQLModel, select

from app.courses import copying
from app.courses.tables.assignments import Assignment, Item, SectionTimes
from app.courses.tables.people import Course, Section
from tests.app.classroom import MEAN, STRICT, ok, publish, words


def copy(course, by=None, **body):
    return (by or course.teacher).post(f"{course.api}/copy", json={"title": "Next term", **body})


@pytest.mark.both_databases
def test_a_copy_keeps_settings_and_times_of_day_and_has_no_people_or_work(site, course, one, new_account):
    publish(site, STRICT)
    exercises = ({"id": "exam", "points": 7}, "doubling")
    week = course.assign(*exercises, opens="2020-01-06T09:00", due="2020-01-10T17:00", hints=False, late_penalty=5)
    ok(course.extend(week, extra_attempts=1))
    lab = ok(course.teacher.post(f"{course.api}/sections", json={"name": "Lab"})).json()["id"]
    with site.database.write() as session:
        old = session.get_one(Assignment, week)
        old.time_limit, old.withholds_results, old.released_at = 30, True, old.due_at
        session.get_one(Course, course.id).slip_days = 3
        session.add(SectionTimes(assignment_id=week, section_id=lab, due_at=datetime(2020, 1, 11, 12, tzinfo=UTC)))

    made = ok(copy(course, starts="2020-07-06")).json()
    with site.database.read() as session:
        new = session.exec(select(Assignment).filter_by(course_id=made["id"])).one()
        times, section = session.exec(select(SectionTimes, Section).join(Section).filter_by(course_id=made["id"])).one()
        assert session.get_one(Course, made["id"]).slip_days == 3
        assert session.get_one(Item, (new.id, "exam")).points == 7
    # Paris is an hour ahead in January, and two in July.
    assert (new.opens_at, new.due_at) == (datetime(2020, 7, 6, 7, tzinfo=UTC), datetime(2020, 7, 10, 15, tzinfo=UTC))
    assert (times.assignment_id, section.name, times.due_at.hour) == (new.id, "Lab", 11)
    changed = {name for name, value in new.model_dump().items() if value != getattr(old, name)}
    assert changed == {"id", "course_id", "opens_at", "due_at", "opened_after", "released_at"}
    assert new.is_withheld
    assert made["join_code"] != course.code
    assert ok(course.teacher.get(f"/api/courses/{made['id']}/members")).json() == []

    for body in ({}, {"days": 1, "starts": "2030-01-01"}, {"starts": "9999-12-31"}, {"days": -20_000}):
        assert copy(course, **body).status_code == 422
    assert len(course.teacher.get("/api/courses").json()) == 2


def test_a_private_exercise_is_usable_in_a_copy_on_the_same_terms_as_in_any_course(site, course, new_account):
    publish(site, STRICT)
    course.assign("exam")
    colleague = new_account("colleague", instructor=True)
    ok(course.post("/instructors", email="colleague@example.org"))
    learners = []
    for name, by in (("editors", course.teacher), ("colleagues", colleague)):
        made = ok(copy(course, by, days=-7, archive=True)).json()
        learners.append(new_account(name))
        ok(learners[-1].post("/api/courses/join", json={"join_code": made["join_code"]}))
        assert ok(learners[-1].submit(MEAN, "exam")).json()["status"] == "accepted"
        assert learners[-1].get(f"/api/courses/{made['id']}").json()["assignments"][0]["percent"] == 100

    ok(course.post("/restore"))
    ok(course.remove("colleague"))
    assert [each.get("/exercises/exam").status_code for each in learners] == [200, 404]
    again = colleague.post(f"/api/courses/{made['id']}/copy", json={"title": "Third", "days": 0})
    assert ok(again).json()["awaiting_editors"] == ["exam"]
    assert colleague.get("/exercises/exam").status_code == 404


def test_no_work_counts_in_an_archived_course_until_it_is_restored(site, course, one, new_account):
    publish(site, STRICT)
    course.assign("exam")
    assert ok(course.teacher.post(f"{course.api}/archive")).json()["archived"]
    assert "1 archived course" in words(one.get("/courses"))
    assert new_account("late").post("/api/courses/join", json={"join_code": course.code}).status_code == 409
    ok(one.submit(MEAN, "exam"))
    assert one.post("/api/exercises/exam/give-up").status_code == 403
    assert not ok(one.get(course.api)).json()["assignments"][0]["is_open"]

    ok(course.teacher.delete(f"{course.api}/archive"))
    assert course.grades() == [0]
    ok(one.submit(MEAN, "exam"))
    assert course.grades() == [100]


def test_every_table_of_a_courses_own_is_copied_or_known_to_belong_to_one_term(web_app):
    copied = {"courses", *(table.__tablename__ for table in copying.COPIED)}
    parents = {
        name: {key.column.table.name for key in table.foreign_keys} for name, table in SQLModel.metadata.tables.items()
    }
    of_nobody = {
        name for name, found in parents.items() if found & copied and not found & {"members", "users", "submissions"}
    }
    assert of_nobody - copied == {"regrades", "comparisons", "lti_contexts", "lti_resource_links", "lti_line_items"}
