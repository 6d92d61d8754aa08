"""What is typed and not submitted when a timer runs out."""

from datetime import timedelta

import pytest

from app.courses.assignments import timed_drafts
from tests.app import hand_marking
from tests.app.classroom import ok, publish, words
from tests.app.courses.waiting import all_graded
from tests.app.samples import RIGHT, WRONG
from tests.services import eventually

MINUTE = timedelta(minutes=1)


def start(course, exam, *learners):
    for learner in learners:
        ok(learner.post(f"{course.api}/assignments/{exam}/start"))


def save(learner, code, exercise="doubling"):
    ok(learner.post(f"/api/exercises/{exercise}/drafts", json={"code": code}))


def collect(site):
    timed_drafts.sweep(site)
    all_graded(site)


def sent(learner):
    return len(learner.get("/api/exercises/doubling/submissions").json())


@pytest.mark.both_databases
def test_the_last_draft_in_time_is_handed_in_and_can_only_help(site, clock, course, one):
    tinkerer, done = course.enrol("tinkerer"), course.enrol("done")
    exam = course.assign(time_limit=10, results=False, attempt_limit=1)
    start(course, exam, one, tinkerer, done)
    clock.time += MINUTE
    for learner in (tinkerer, done):
        ok(learner.submit(RIGHT))
    for learner, code in ((one, WRONG), (one, RIGHT), (tinkerer, WRONG), (done, RIGHT)):
        save(learner, code)
    collect(site)
    assert sent(one) == 0

    clock.time += 10 * MINUTE
    save(one, WRONG + "# They type on.")
    for _ in range(2):
        collect(site)
    assert [course.grades(each) for each in ("one", "tinkerer", "done")] == [[100]] * 3
    assert [sent(each) for each in (one, tinkerer, done)] == [1, 2, 1]
    assert "Your draft was handed in" in words(one.get(course.home))
    assert "accepted" not in one.get("/api/exercises/doubling/submissions").text
    assert "handed in by the timer" in words(course.get(course.cell(exam)))
    assert words(course.get("/log")).count("handed in the draft") == 2

    # It used no attempt, and a submission in the time that staff add takes its place.
    ok(course.extend(exam, extra_minutes=5))
    ok(one.submit(WRONG))
    all_graded(site)
    assert course.grades() == [0]


def test_a_half_rewritten_answer_does_not_replace_the_one_that_was_submitted(site, clock, course, one):
    publish(site, hand_marking.HOMEWORK, "twice")
    exam, marker = course.assign("twice", time_limit=10, results=False), hand_marking.Marker(course)
    start(course, exam, one)
    hand_marking.hand_in(one, "It is additive.")
    save(one, hand_marking.work("It is"), "twice")
    clock.time += 11 * MINUTE
    eventually(lambda: site.scheduler.wake() or "handed in the draft" in words(course.get("/log")))
    all_graded(site)
    for text, points in (("It is additive.", 3), ("It is", 0)):
        assert marker.waiting() == [text]
        marker.mark(text, points=points)
    assert (marker.waiting(), course.grades()) == ([], [87.5])


def test_staff_are_warned_while_an_exam_has_a_public_exercise(course):
    week = course.assign()
    assert "by signing out" not in words(course.get())
    course.edit(week, results=False)
    assert "by signing out" in words(course.get())
