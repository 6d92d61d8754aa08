from datetime import UTC, datetime, timedelta

import pytest

from app.courses.gradebook import released
from app.courses.scoring import changes
from tests.app.classroom import MEAN, SECRET_TITLE, STRICT, SUMMED, ok, publish, words
from tests.app.courses.waiting import all_graded
from tests.app.samples import RIGHT, WRONG
from tests.app.web.forms import form_in, refused_form_in

MINUTE = timedelta(minutes=1)
NINE = datetime(2130, 1, 10, 9, tzinfo=UTC)


@pytest.fixture
def at_nine(clock):
    clock.time = NINE


@pytest.mark.both_databases
def test_each_learner_has_a_timer_of_their_own_that_the_server_keeps(site, at_nine, clock, course, one):
    slow, absent = course.enrol("slow"), course.enrol("absent")
    publish(site, STRICT)
    exam = course.assign("exam", time_limit=60, due=(NINE + 90 * MINUTE).isoformat())
    start, timer = (f"{course.api}/assignments/{exam}/{each}" for each in ("start", "timer"))
    ok(course.post("/accommodations", learners="slow@example.org", time_factor=1.5))
    for address in ("/", course.home, course.api, "/api/exercises", "/exercises/exam", "/account/export", timer):
        assert SECRET_TITLE not in one.get(address).text
    assert (one.submit(MEAN, "exam").status_code, one.run(MEAN, "exam").status_code) == (404, 404)

    assert form_in(one.get(course.home), "/start").send(one).status_code == 303
    assert SECRET_TITLE in one.get("/exercises/exam").text
    assert SECRET_TITLE not in slow.get(course.home).text
    clock.time += 45 * MINUTE
    assert ok(one.post(start)).json()["seconds_left"] == 15 * 60, "a second tab started it again"
    # The exam's window is longer for them by as much as their timer is, and ends before their 90 minutes do.
    assert ok(slow.post(start)).json()["seconds_left"] == 75 * 60
    assert 'data-seconds="900"' in one.get("/exercises/exam").text

    clock.time += 16 * MINUTE
    for learner in (one, slow):
        ok(learner.submit(MEAN, "exam"))
    assert (course.grades("one"), course.grades("slow")) == ([0], [100])
    assert "your time is up, so this is practice" in words(one.get("/exercises/exam"))
    ok(course.extend(exam, extra_minutes=5))
    assert (course.grades("one"), one.get(timer).json()["seconds_left"]) == ([100], 4 * 60)

    clock.time += 30 * MINUTE
    assert absent.post(start).status_code == 409
    assert absent.get("/exercises/exam").status_code == 404
    assert "2 learners started" in words(course.get(f"/assignments/{exam}/extensions"))
    assert [each["learner"] for each in course.teacher.get(f"{timer}s").json()] == [
        "one@example.org",
        "slow@example.org",
    ]
    assert words(course.get("/log")).count("Started “Week 1”") == 2


@pytest.mark.both_databases
def test_the_last_submission_counts_and_still_does_after_release(site, course, one, monkeypatch):
    exam, announced = course.assign(results=False), []
    monkeypatch.setattr(changes, "_listeners", [lambda _, *scope: announced.append(scope)])

    def passed_on():
        with site.database.read() as session:
            return released.grades(session, exam, [course.member().id])

    for code in (RIGHT, WRONG):
        ok(one.submit(code))
    all_graded(site)
    assert (course.grades(), passed_on(), announced) == ([0], {}, [])
    assert course.teacher.get(f"{course.api}/gradebook.csv?form=canvas").text.count("Week 1") == 0
    # A program that knows nothing of exams does not release one.
    course.edit(exam, attempt_limit=9)
    assert one.get(course.api).json()["assignments"][0]["percent"] is None

    asked = refused_form_in(form_in(course.get(), "/release").send(course.teacher))
    assert "still open to 1 learner" in asked.problem
    announced.clear()
    course.edit(exam, results=True)
    (grade,) = one.get(course.api).json()["assignments"]
    assert (grade["percent"], grade["last_counts"], grade["results"]) == (0, True, True)
    assert "a later submission took its place" in grade["exercises"][0]["note"]
    assert [each["status"] for each in one.get("/api/exercises/doubling/submissions").json()][1] == "accepted"
    assert (exam, None) in announced
    assert passed_on()[course.member().id][:2] == (0, 10)
    assert "Released the results of “Week 1”" in words(course.get("/log"))


def test_late_work_in_an_exam_takes_no_slip_days_and_is_shown_as_late(course, one, submit_at):
    ok(course.post("/policy", slip_days=2))
    course.assign(due="2130-01-10T12:00Z", late_penalty=10, results=False)
    submit_at("2130-01-10T13:00Z", one, RIGHT)
    (grade,) = one.get(course.api).json()["assignments"]
    assert (grade["slip_days_used"], grade["exercises"][0]["late"]) == (0, True)


def test_withholding_later_hides_the_work_so_far_and_leaves_earlier_work_alone(site, course, one):
    publish(site, STRICT, public=True)
    course.assign("exam", title="Homework")
    ok(one.submit(SUMMED, "exam"))
    homework = one.get(course.api).json()["assignments"][0]["percent"]
    exam = course.assign("exam")
    ok(one.submit(MEAN, "exam"))
    stale = form_in(course.get(f"/assignments/{exam}"), f"/{exam}")
    course.edit(exam, "exam", results=False)
    assert stale.send(course.teacher, title="Renamed").status_code == 303
    assert [each["status"] for each in one.get("/api/exercises/exam/submissions").json()] == [
        "received",
        "wrong_answer",
    ]
    assert [each["percent"] for each in one.get(course.api).json()["assignments"]] == [homework, None]
    assert "Another assignment withholds some of your results" in words(one.get(course.home))
