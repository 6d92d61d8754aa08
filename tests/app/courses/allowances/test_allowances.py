from datetime import datetime

import pytest

from tests.app.classroom import LAX, MEAN, SIGNED, STRICT, ok, publish, words
from tests.app.courses.waiting import jobs_done
from tests.app.samples import RIGHT
from tests.app.web.forms import form_in, refused_form_in

DUE = "2130-01-10T12:00Z"


@pytest.fixture
def day_before(clock):
    """Named before anyone who signs in, since a login would not last until then."""
    clock.time = datetime.fromisoformat("2130-01-09T12:00Z")


def slip_days(course, learner):
    return [each["slip_days_used"] for each in learner.get(course.api).json()["assignments"]]


@pytest.mark.both_databases
def test_slip_days_go_only_on_work_that_gains_and_come_back(site, day_before, clock, course, one, submit_at):
    ok(course.post("/policy", slip_days=3))
    publish(site, STRICT)
    first, second = course.assign("exam", due=DUE), course.assign(title="Week 2", due="2130-01-11T12:00Z")
    assert "You have 3 slip days left for it. Beyond that, late work earns nothing." in words(one.get(course.home))
    ok(one.submit(SIGNED, "exam"))
    clock.time = datetime.fromisoformat("2130-01-12T11:00Z")
    assert "Work sent now uses 2 slip days." in words(one.get("/exercises/exam"))
    ok(one.submit(SIGNED, "exam"))
    assert slip_days(course, one) == [0, 0]
    ok(one.submit(MEAN, "exam"))
    submit_at("2130-01-13T11:00Z", one, RIGHT)
    assert (slip_days(course, one), course.grades()) == ([2, 0], [100, 0])
    assert "You have 1 of 3 slip days left" in words(one.get(course.home))

    ok(course.extend(first, due="2130-01-11T13:00"))
    assert (slip_days(course, one), course.grades()) == ([1, 2], [100, 100])
    assert (
        "Lower their score?" in form_in(course.get(course.cell(first)), "/extension").send(course.teacher, due="").text
    )
    ok(course.extend(first))
    assert course.grades() == [100, 0]

    # Under the mended exercise their first submission was right, and on time.
    publish(site, LAX)
    regrade = course.regrade()
    assert "Week 2" in words(course.get(regrade))
    ok(course.post(f"{regrade}/apply"))
    assert (slip_days(course, one), course.grades()) == ([0, 2], [100, 100])
    course.edit(second, title="Week 2", due="2130-01-11T12:00Z", late_until="2130-01-13T10:00Z")
    assert (slip_days(course, one), course.grades()) == ([0, 0], [100, 0])


def test_extra_credit_and_excuses_reach_every_export(course, one):
    course.enrol("ill")
    week = course.assign("doubling", {"id": "doubling-a-matrix", "points": 2, "extra_credit": True})
    course.assign({"id": "doubling", "points": 5, "extra_credit": True}, title="Bonus")
    for exercise in ("doubling", "doubling-a-matrix"):
        ok(one.submit(RIGHT, exercise))
    ok(course.post(f"/assignments/{week}/extensions", learners="ill@example.org", excused="on"))
    assert course.export()[1:] == [["ill@example.org", "excused", "0"], ["one@example.org", "120", "100"]]
    assert "excused" in words(course.get("/gradebook"))
    for form, expected in [("canvas", [["10", "0"], ["EX", "0"], ["12", "5"]]), ("moodle", [["", "0"], ["12", "5"]])]:
        assert [row[-2:] for row in course.export(f"{form}&ungraded=zero")[1:]] == expected
    saved = form_in(course.get(f"/assignments/{week}"), f"/{week}").send(course.teacher, title="Renamed")
    assert (saved.status_code, course.grades()) == (303, [120, 100])


def test_many_are_extended_at_once_or_none_is(site, course, submit_at, monkeypatch):
    monkeypatch.setattr("app.courses.scoring.standings._MOST_AT_ONCE", 1)
    learners = {name: course.enrol(name) for name in ("ann", "bob", "cat")}
    week = course.assign(due=DUE, late_penalty=10, late_until="2130-01-11T12:00Z")
    for learner in learners.values():
        submit_at("2130-01-13T12:00Z", learner, RIGHT)
    ok(course.extend(week, "bob", due="2130-01-20"))
    form = form_in(course.get(f"/assignments/{week}/extensions"), "/extensions")
    refused = refused_form_in(form.send(course.teacher, learners="ann@example.org, al@example.org", due="2130-01-12"))
    assert (refused.invalid, course.grades("ann")) == ("learners", [0])
    assert "“al@example.org”" in refused.problem
    assert refused.send(course.teacher, learners="ANN@example.org\nbob@example.org", due="2130-01-12T13:00").is_redirect
    jobs_done(site)
    # The last time for late work has moved with their due time, and the longer extension has stayed.
    assert [course.grades(name) for name in learners] == [[90], [100], [0]]
    assert "None counts after Fri 13 Jan 2130, 13:00 CET" in words(learners["ann"].get("/exercises/doubling"))
    address = f"{course.api}/assignments/{week}/extensions"
    left = ok(course.teacher.post(address, json={"learners": ["bob@example.org"], "replace": True})).json()
    assert ([each["learner"] for each in left], course.grades("bob")) == (["ann@example.org"], [0])


@pytest.mark.both_databases
def test_a_section_has_its_own_times_and_an_accommodation_adds_to_them(site, clock, course, one):
    other = course.enrol("other")
    publish(site, STRICT)
    lab = ok(course.teacher.post(f"{course.api}/sections", json={"name": "Lab"})).json()["id"]
    ok(course.post(f"/sections/{lab}/learners", learners="one@example.org"))
    week = course.assign("exam", opens="2130-01-08", due=DUE)
    form = form_in(course.get(f"/assignments/{week}/extensions"), "/section-times")
    assert refused_form_in(form.send(course.teacher, **{f"opens {lab}": "2130-01-11"})).invalid == f"due {lab}"
    soon = clock.time.isoformat()
    ok(
        course.teacher.put(
            f"{course.api}/assignments/{week}/section-times/{lab}", json={"opens": soon, "due": "2129-12-01"}
        )
    )
    assert (one.submit(MEAN, "exam").status_code, other.submit(MEAN, "exam").status_code) == (200, 404)
    assert (course.grades(), other.get(course.api).json()["assignments"]) == ([100], [])
    assert course.regrade_row(course.start_regrade()).total == 1
    ok(course.post("/accommodations", learners="one@example.org", extra_days=2))
    assert "3 Dec 2129, 23:59 CET (extended for you)" in words(one.get(course.home))
    assert one.get("/account/export").json()["courses"][0]["accommodation"] == {"time_factor": 1, "extra_days": 2}
    ok(course.post(f"/sections/{lab}/delete"))
    assert (course.grades(), one.get("/exercises/exam").status_code) == ([0], 404)


@pytest.mark.both_databases
@pytest.mark.parametrize("new_times", [{"opens": "2130-01-09T18:00Z"}, {"opens": "2130-01-01", "due": "2130-01-02"}])
def test_a_change_of_section_makes_no_work_late_or_early(site, day_before, course, one, new_times):
    idle = course.enrol("idle")
    publish(site, STRICT)
    week = course.assign("exam", opens="2130-01-08", due=DUE)
    lab = ok(course.teacher.post(f"{course.api}/sections", json={"name": "Lab"})).json()["id"]
    ok(course.teacher.put(f"{course.api}/assignments/{week}/section-times/{lab}", json=new_times))
    ok(one.submit(MEAN, "exam"))
    ok(course.post(f"/sections/{lab}/learners", learners="one@example.org idle@example.org"))
    assert course.grades() == [100]
    assert [each["is_open"] for each in one.get(course.api).json()["assignments"]] == [True]
    assert "exam" in [each["id"] for each in one.get("/api/exercises").json()]
    assert not any(each["is_open"] for each in idle.get(course.api).json()["assignments"])
    assert words(course.get("/log")).count("keeps the times") == 1
