"""What would hold the write lock for long is done in steps, and no grade that is read meanwhile is out of date."""

import pytest
from sqlmodel import func, select

from app.courses import removal
from app.courses.regrade import regrades
from app.courses.scoring import standings
from app.courses.tables.attempts import Attempt
from app.courses.tables.people import Course, Member
from app.courses.tables.regrades import Rerun
from app.courses.tables.standings import Standing
from app.submissions.tables import Job
from tests.app.classroom import LAX, SIGNED, STRICT, ok, publish, words
from tests.app.courses.waiting import jobs_done, resume_jobs

pytestmark = pytest.mark.both_databases
NAMES = ("one", "two", "three")


def count(site, table):
    with site.database.read() as session:
        return session.exec(select(func.count()).select_from(table)).one()


@pytest.fixture
def week(site, course, monkeypatch, submit_at):
    """Three have 100%, and each step of a job does one row."""
    publish(site, LAX)
    week = course.assign("exam", due="2130-01-10")
    for name in NAMES:
        submit_at("2130-01-09T12:00Z", course.enrol(name), SIGNED, "exam")
    monkeypatch.setattr(standings, "STEP_BUDGET", 1)
    monkeypatch.setattr(regrades, "_SETTLE_BUDGET", 1)
    monkeypatch.setattr(removal, "_ROWS_AT_ONCE", 1)
    return week


def test_a_new_title_points_or_locks_rebuild_nothing(site, course, week):
    site.scheduler.close()
    course.edit(week, {"id": "exam", "points": 3}, title="Renamed", due="2130-01-10", hints=False)
    ok(course.post("/settings", title="Moved", timezone="Asia/Tokyo"))
    assert count(site, Job) == 0


def test_a_new_due_time_shows_at_once(site, course, week):
    site.scheduler.close()
    course.edit(week, "exam", due="2130-01-08", late_penalty=25)
    assert [course.grades(name) for name in NAMES] == [[75]] * 3
    assert words(course.get("/gradebook")).count("75% late") == 3
    assert "· 75%" in words(course.get(course.cell(week, "three")))
    resume_jobs(site)
    with site.database.read() as session:
        assert session.exec(select(Standing.score)).all() == [0.75] * 3


def test_an_applied_regrade_shows_at_once_and_each_change_is_logged(site, course, week):
    publish(site, STRICT)
    regrade = course.regrade()
    jobs_done(site)
    site.scheduler.close()
    for _ in range(2):
        ok(course.post(f"{regrade}/apply"))
    grades = [course.grades(name) for name in NAMES]
    assert grades == [[58.33]] * 3
    resume_jobs(site)
    assert [course.grades(name) for name in NAMES] == grades
    assert words(course.get("/log")).count("regraded from 100% to 58.33%") == 3
    assert count(site, Rerun) == 0


def test_a_deleted_assignment_is_gone_at_once(site, course, week):
    site.scheduler.close()
    for _ in range(2):
        ok(course.post(f"/assignments/{week}/delete"))
    assert course.export()[0] == ["email"]
    resume_jobs(site)
    assert (count(site, Standing), count(site, Attempt)) == (0, 3)


def test_a_deleted_course_is_gone_at_once(site, course, other_course, week, new_account):
    site.scheduler.close()
    ok(course.post("/delete", title="Learning machines"))
    assert course.teacher.get("/api/courses").json() == []
    assert new_account("four").post("/api/courses/join", json={"join_code": course.code}).status_code == 404
    resume_jobs(site)
    assert [count(site, table) for table in (Course, Member, Attempt, Standing)] == [1, 1, 0, 0]
