import threading

import pytest

from app.courses.regrade import regrader
from app.server.startup import open_site
from tests.app.classroom import LAX, MEAN, SIGNED, STRICT, ok, publish, words
from tests.services import eventually

NAMES = ("one", "two", "three")


def grades(course):
    return [course.grades(name)[0] for name in NAMES]


def fix_after_three_pass(course):
    """The first is right, and the others passed only because the tests were weak."""
    publish(course.site, LAX)
    week = course.assign("exam")
    for name, code in zip(NAMES, (MEAN, SIGNED, f"{SIGNED}# again\n"), strict=True):
        assert course.enrol(name).submit(code, "exam").json()["status"] == "accepted"
    publish(course.site, STRICT)
    return week


@pytest.mark.both_databases
def test_a_regrade_is_previewed_then_discarded_or_applied_and_overrides_stay(course):
    ok(course.override(fix_after_three_pass(course), 90, "three"))
    discarded = course.regrade()
    preview = words(course.get(discarded))
    assert "3 submissions ran again, and 1 score would change" in preview
    assert [name for name in NAMES if f"{name}@example.org" in preview] == ["two"]
    lab = ok(course.teacher.post(f"{course.api}/sections", json={"name": "Lab"})).json()["id"]
    in_lab = words(course.get(discarded, section=lab))
    assert "1 score would change" in in_lab and "two@example.org" not in in_lab
    ok(course.post(f"{discarded}/discard"))
    assert course.post(f"{discarded}/apply").status_code == 409
    assert grades(course) == [100, 100, 90]

    ok(course.post(f"{course.regrade()}/apply"))
    right, lowered, overridden = grades(course)
    assert (right, overridden) == (100, 90)
    assert lowered < 100
    assert f"100% {lowered:g}%" in preview
    assert course.teacher.get("/api/submissions/2").json()["status"] == "wrong_answer"
    assert "two@example.org · “Week 1”, exam: regraded from 100%" in words(course.get("/log"))


def test_a_regrade_cannot_be_applied_once_the_exercise_has_changed_again(site, course):
    fix_after_three_pass(course)
    regrade = course.regrade()
    publish(site, LAX)
    assert course.post(f"{regrade}/apply").status_code == 409
    assert grades(course) == [100] * 3


def test_what_cannot_be_graded_again_keeps_its_result(course, broken_grader):
    fix_after_three_pass(course)
    with broken_grader():
        regrade = course.regrade()
    assert "3 submissions could not be graded" in words(course.get(regrade))
    ok(course.post(f"{regrade}/apply"))
    assert grades(course) == [100] * 3


@pytest.mark.both_databases
def test_another_course_that_counts_the_same_submission_follows(course, other_course, one):
    publish(course.site, LAX, public=True)
    other_course.admit(one)
    for each in (course, other_course):
        each.assign("exam")
    ok(one.submit(SIGNED, "exam"))
    publish(course.site, STRICT, public=True)
    ok(course.post(f"{course.regrade()}/apply"))
    assert other_course.grades() == course.grades() != [100]
    assert "regraded from 100%" in words(other_course.get("/log"))


@pytest.mark.both_databases
def test_an_interrupted_regrade_resumes_where_it_stopped(site, course, web_app, settings, grader, monkeypatch):
    fix_after_three_pass(course)
    graded, grade = [], grader.grade

    def grade_then_stop(exercise, code, **options):
        graded.append(code)
        site.scheduler.is_stopping = True
        return grade(exercise, code, **options)

    monkeypatch.setattr(regrader, "_BATCH", 1)
    monkeypatch.setattr(grader, "grade", grade_then_stop)
    number = course.start_regrade()
    eventually(lambda: course.regrade_row(number).done)
    site.scheduler.close()
    assert '<progress value="1" max="3"' in course.get(f"/regrades/{number}").text
    with open_site(settings, grader) as web_app.state.site:
        eventually(lambda: course.regrade_row(number).state == "ready", 45)
        assert "2 scores would change" in words(course.get(f"/regrades/{number}"))
    assert len(graded) == len(set(graded)) == 3


def test_live_submissions_go_first(site, course, long_queue, grader, monkeypatch):
    fix_after_three_pass(course)
    live, order, is_waiting = f"{MEAN}# live\n", [], threading.Event()
    grade, give_way = grader.grade, site.queue.let_others_go_first
    monkeypatch.setattr("app.submissions.queue._MOST_COURTESIES", 3000)
    monkeypatch.setattr(site.queue, "let_others_go_first", lambda: (is_waiting.set(), give_way()))
    monkeypatch.setattr(grader, "grade", lambda *given, **options: order.append(given[1]) or grade(*given, **options))
    learner = course.enrol("four")
    with long_queue():
        number = course.start_regrade()
        assert is_waiting.wait(60)
        assert learner.submit(live, "exam").status_code == 202
    eventually(lambda: course.regrade_row(number).state == "ready")
    assert order[0] == live


@pytest.mark.parametrize("has_left", [False, True])
def test_a_regrade_gives_no_locked_counterexample_to_someone_who_has_left(course, one, has_left):
    publish(course.site, LAX)
    course.assign("exam", counterexamples=not has_left)
    sent = ok(one.submit(SIGNED, "exam")).json()["id"]
    if has_left:
        ok(one.post(f"{course.home}/leave"))
    publish(course.site, STRICT)
    ok(course.post(f"{course.regrade()}/apply"))
    report = ok(one.get(f"/api/submissions/{sent}")).json()
    assert (report["status"], report["counterexample"] is None) == ("wrong_answer", has_left)
