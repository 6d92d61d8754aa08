"""Staff see the course as a learner does."""

import pytest

from tests.app.classroom import MEAN, SQUARED, STRICT, ok, publish, words


@pytest.mark.both_databases
def test_staff_meet_a_learners_rules_and_leave_no_trace(site, course, one, new_account):
    publish(site, STRICT)
    publish(site, STRICT, "later")
    week, ta = course.assign("exam", hints=False, attempt_limit=1), new_account("ta")
    course.assign("later", title="Not yet", opens="2150-01-01")
    ok(course.post("/assistants", email="ta@example.org"))

    assert ok(ta.post(f"{course.api}/learner-view")).json()["role"] == "preview"
    assert ok(ta.get(course.api)).json()["assignments"] == ok(one.get(course.api)).json()["assignments"]
    assert "as a new learner does" in words(ta.get(course.home))
    assert [ta.post("/api/exercises/exam/hints").status_code, ta.get("/exercises/later").status_code] == [403, 404]
    number = ok(ta.submit(SQUARED, "exam")).json()["id"]
    assert ta.submit(MEAN, "exam").status_code == 409
    assert course.export() == [["email", "Week 1", "Not yet"], ["one@example.org", "0", "0"]]
    assert "no wrong submissions" in words(course.get(f"/insight/{week}/exam"))
    assert course.teacher.get(f"/submissions/{number}").status_code == 404
    assert [each["role"] for each in ok(ta.get("/api/courses")).json()] == ["ta"]
    assert len(ok(ta.get("/account/export")).json()["courses"]) == 1
    ok(ta.get(f"{course.home}/gradebook"))

    ok(ta.post(f"{course.home}/learner-view"))
    assert "as a new learner does" in words(ta.get("/exercises/exam"))
    ok(ta.submit(MEAN, "exam"))
    assert "as a new learner does" not in words(ok(ta.post(f"{course.home}/learner-view/end")))
    ok(ta.get("/exercises/later"))

    ok(ta.post(f"{course.api}/learner-view"))
    ok(course.remove("ta"))
    assert ta.get("/exercises/exam").status_code == 404


def test_they_sit_an_exam_with_its_timer_and_withheld_results_as_often_as_they_like(site, course):
    publish(site, STRICT)
    exam, teacher = course.assign("exam", results=False, time_limit=30), course.teacher
    for _ in range(2):
        assert ok(teacher.post(f"{course.api}/learner-view")).json()["assignments"][0]["exercises"] == []
        ok(teacher.post(f"{course.api}/assignments/{exam}/start"))
        assert ok(teacher.submit(SQUARED, "exam")).json()["status"] == "received"
    ok(teacher.delete(f"{course.api}/learner-view"))
    assert ok(teacher.submit(SQUARED, "exam")).json()["status"] == "wrong_answer"
