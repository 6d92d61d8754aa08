"""A grade changes only by the learner's own signed-in work, or by a logged act of staff."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from sqlmodel import select

from app.accounts import users
from app.courses.tables.attempts import Attempt
from tests.app.classroom import ok, words
from tests.app.courses.waiting import jobs_done
from tests.app.samples import RIGHT, WRONG
from tests.services import eventually

HOUR = timedelta(hours=1)
WORKSPACE = "/exercises/doubling"


def sign_in(site, guest):
    with site.database.write() as session:
        link = users.one_time_link(session, users.by_email(session, "one@example.org"), "")
    ok(guest.post(link))


def test_a_guests_work_neither_scores_nor_uses_attempts_and_staff_cannot_read_it(site, course, one, guest):
    course.assign(attempt_limit=2)
    numbers = [guest.submit(code).json()["id"] for code in (WRONG, WRONG, RIGHT)]
    sign_in(site, guest)
    assert course.grades() == [0]
    assert course.teacher.get(f"/api/submissions/{numbers[0]}").status_code == 404
    assert "2 attempts left. You solved it as a guest" in words(one.get(WORKSPACE))
    assert "You solved it as a guest" in words(one.get(course.home))
    ok(one.submit(RIGHT))
    assert course.grades() == [100]
    assert "You solved it" not in words(one.get(WORKSPACE)) + words(one.get(course.home))


@pytest.mark.both_databases
def test_practice_after_closing_is_shown_as_such_and_never_uses_an_attempt(course, one, clock):
    week = course.assign(due=(clock.time + HOUR).isoformat(), attempt_limit=2)
    clock.time += 2 * HOUR
    assert "it has closed, so this is practice" in words(one.get(WORKSPACE))
    for code in (WRONG, WRONG, RIGHT):
        ok(one.submit(code))
    assert course.grades() == [0]
    assert "no score after closing" in words(course.get("/gradebook"))
    assert words(course.get(course.cell(week))).count("sent after closing") == 3
    assert "You solved it after this assignment closed" in words(one.get(course.home))
    ok(course.extend(week, due=(clock.time + HOUR).isoformat()))
    assert course.grades() == [100]
    assert "2 attempts left" in words(one.get(WORKSPACE))
    assert [one.submit(WRONG).status_code for _ in range(3)] == [200, 200, 409]


def test_more_time_alone_gives_no_more_attempts(course, one, clock):
    week = course.assign(due=(clock.time + HOUR).isoformat(), attempt_limit=1)
    ok(one.submit(WRONG))
    clock.time += 2 * HOUR
    ok(one.submit(RIGHT))
    ok(course.extend(week, due=(clock.time + HOUR).isoformat()))
    assert course.grades() == [0]
    assert "after your attempts here ran out" in words(one.get(course.home))


def test_the_workspace_and_each_verdict_name_every_assignment_and_what_is_left(course, one):
    course.assign(title="Homework")
    course.assign(title="Quiz", attempt_limit=1)
    before = words(one.get(WORKSPACE))
    assert "Homework : Submit counts, with no limit on attempts." in before
    assert "Quiz : Submit counts, with 1 attempt left." in before
    verdict = words(one.post(f"{WORKSPACE}/submit", json={"code": WRONG}))
    assert "Quiz: 0 attempts left, so Submit no longer counts for it." in verdict
    ok(one.submit(RIGHT))
    assert course.grades() == [100, 0]


def test_a_clock_that_steps_back_neither_loses_work_nor_adds_any(course, one, clock):
    ok(one.submit(RIGHT))
    course.assign(title="Before the step")
    two = course.enrol("two")
    clock.time -= HOUR
    course.assign(title="After the step")
    ok(two.submit(RIGHT))
    assert (course.grades("one"), course.grades("two")) == ([0, 0], [100, 100])


def test_an_earlier_opening_or_an_added_exercise_counts_earlier_work(course, one):
    for exercise in ("doubling", "doubling-a-matrix"):
        ok(one.submit(RIGHT, exercise))
    week = course.assign()
    assert "before this assignment opened" in one.get(course.api).json()["assignments"][0]["exercises"][0]["note"]
    course.edit(week, opens="2020-01-01")
    assert course.grades() == [100]
    course.edit(week, "doubling", "doubling-a-matrix")
    assert course.grades() == [100]


@pytest.mark.both_databases
def test_the_record_outlives_the_account_without_its_code_or_unassigned_work(site, course, one, long_queue):
    week = course.assign(attempt_limit=3)
    for exercise, code in (("doubling", WRONG), ("doubling", RIGHT), ("doubling-a-matrix", RIGHT)):
        ok(one.submit(code, exercise))
    with long_queue():
        assert one.submit(RIGHT).status_code == 202
        ok(one.post("/account/delete"))
    jobs_done(site)
    assert course.grades() == [100]
    with site.database.read() as session:
        kept = session.exec(select(Attempt.exercise_id, Attempt.submission_id, Attempt.status).order_by(Attempt.id))
        assert kept.all() == [("doubling", None, status) for status in ("wrong_answer", "accepted", "withdrawn")]
    assert words(course.get(course.cell(week))).count("The code was deleted") == 3
    ok(course.get(f"/insight/{week}/doubling"))


@pytest.mark.both_databases
def test_submissions_sent_at_once_cannot_share_an_attempt_and_a_resent_one_uses_none(course, one):
    def send(key):
        return one.post("/api/exercises/doubling/submissions", json={"code": WRONG, "key": key})

    course.assign(attempt_limit=2)
    first = send("first").json()["id"]
    with ThreadPoolExecutor(4) as pool:
        assert sorted(each.status_code for each in pool.map(send, "abcd")) == [200, 409, 409, 409]
    assert (send("first").json()["id"], send("first").json()["status"]) == (first, "wrong_answer")


def test_staff_see_every_grader_error_of_their_own_course(course, other_course, one, broken_grader):
    other_course.admit(one)
    course.assign()
    with broken_grader():
        number = one.submit(RIGHT).json()["id"]
        ok(one.submit(RIGHT, "doubling-a-matrix"))
    for page in ("", "/gradebook", "/regrades"):
        assert "1 submission could not be graded" in words(course.get(page))
    assert "no score grader error" in words(course.get("/gradebook"))
    assert f'href="/submissions/{number}"' in course.get("/gradebook/ungraded").text
    assert "There are no grader errors" in words(other_course.get("/gradebook/ungraded"))
    ok(course.post(f"{course.regrade('doubling')}/apply"))
    assert course.grades() == [100]
    assert "could not be graded" not in words(course.get("/gradebook"))


class TestAMissingExercise:
    @pytest.fixture
    def exercise_folder(self, sample_folder, tmp_path):
        return shutil.copytree(sample_folder, tmp_path / "exercises")

    @pytest.mark.both_databases
    def test_its_submission_waits_and_is_graded_when_it_is_back(self, site, course, one, long_queue, exercise_folder):
        course.assign(attempt_limit=1)
        file = exercise_folder / "samples/doubling.yaml"
        with long_queue():
            path = f"/api/submissions/{one.submit(RIGHT).json()['id']}"
            file.rename(file.with_suffix(".away"))
            site.library.refresh()
        eventually(lambda: not site.in_hand)
        waiting = one.get(path).json()
        assert (waiting["status"], waiting["is_exercise_missing"]) == ("queued", True)
        assert "Exercise missing" in words(course.get("/gradebook/ungraded"))
        assert "no score waiting" in words(course.get("/gradebook"))
        file.with_suffix(".away").rename(file)
        assert eventually(lambda: course.grades()[0]) == 100
