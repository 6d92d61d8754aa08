import pytest

from tests.app.classroom import ok, words
from tests.app.samples import RIGHT, WRONG
from tests.services import eventually

pytestmark = pytest.mark.both_databases
DUE = "2130-01-10T12:00Z"


def test_late_work_loses_a_share_each_day_and_the_best_score_counts(course, one, submit_at):
    course.assign(due=DUE, late_penalty=30)
    for received, code, grade in [
        ("2130-01-13T12:00:01Z", RIGHT, 0),
        ("2130-01-11T12:00:01Z", RIGHT, 40),
        ("2130-01-10T12:00:01Z", RIGHT, 70),
        (DUE, RIGHT, 100),
        (DUE, WRONG, 100),
    ]:
        submit_at(received, one, code)
        assert course.grades() == [grade]


def test_lateness_goes_by_arrival_and_a_waiting_submission_holds_its_attempt(course, one, long_queue):
    week = course.assign(due=DUE, attempt_limit=1)
    with long_queue():
        queued = one.submit(RIGHT).json()
        assert one.submit(RIGHT).status_code == 409
        course.edit(week, due=queued["created_at"])
    assert eventually(lambda: course.grades()[0]) == 100


def test_an_extension_gives_one_learner_time_and_attempts(course, one, submit_at):
    two, week = course.enrol("two"), course.assign(due=DUE, attempt_limit=1)
    for learner in (one, two):
        ok(learner.submit(WRONG))
        assert learner.submit(RIGHT).status_code == 409
        assert learner.run(RIGHT).json()["status"] == "accepted"
    assert course.extend(week, due="2130-01-09T12:00").status_code == 422
    ok(course.extend(week, due="2130-01-12T13:00", extra_attempts=1))
    for learner in (one, two):
        submit_at("2130-01-12T12:00Z", learner, RIGHT)
    assert (course.grades("one"), course.grades("two")) == ([100], [0])
    page = words(one.get(course.home))
    assert "12 Jan 2130, 13:00 CET (extended for you)" in page
    assert "2 of 2 attempts used" in page
    ok(course.extend(week))
    assert course.grades() == [0]


def test_work_from_before_opening_or_joining_does_not_count(course, one, new_account):
    ok(one.submit(RIGHT))
    course.assign(attempt_limit=1)
    two = new_account("two")
    ok(two.submit(RIGHT))
    course.admit(two)
    assert course.grades("one") == course.grades("two") == [0]
    ok(one.submit(RIGHT))
    assert course.grades() == [100]


def test_a_submission_counts_for_each_open_assignment_by_its_own_rules(course, other_course, one):
    other_course.admit(one)
    other_course.assign(attempt_limit=2)
    course.assign(title="One try", attempt_limit=1)
    course.assign(
        {"id": "doubling", "points": 3}, {"id": "hinge-loss", "points": 1}, title="Two tries", attempt_limit=2
    )
    course.assign(title="Unopened", opens="2130-01-01")
    ok(one.submit(WRONG))
    ok(one.submit(RIGHT))
    assert one.submit(RIGHT).status_code == 409
    assert (course.grades(), other_course.grades()) == ([0, 75, 0], [100])
    assert [(each["title"], each["percent"]) for each in one.get(course.api).json()["assignments"]] == [
        ("One try", 0),
        ("Two tries", 75),
    ]


def test_a_grader_error_uses_no_attempt_even_once_it_is_regraded(course, one, broken_grader):
    course.assign(attempt_limit=1)
    with broken_grader():
        assert one.submit(WRONG).json()["status"] == "grader_error"
    ok(one.submit(RIGHT))
    assert course.grades() == [100]
    for _ in range(2):
        regrade = course.regrade("doubling")
        assert "0 scores would change" in words(course.get(regrade))
        ok(course.post(f"{regrade}/apply"))
        assert course.grades() == [100]
    assert "1 of 1 attempt used" in words(one.get(course.home))
