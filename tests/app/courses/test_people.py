import pytest

from app.accounts import users
from tests.app.classroom import ok, words
from tests.app.samples import RIGHT

pytestmark = pytest.mark.both_databases
ROSTER = "Email;Name;ID\none@example.org;Learner One;007\ntwo@example.org;Learner Two;008\n"


def test_a_roster_changes_nothing_until_its_preview_is_accepted(course, one, new_account):
    course.assign()
    preview = course.teacher.post(
        f"{course.home}/roster/preview", files={"file": ("a.csv", ROSTER.encode("utf-8-sig"))}
    )
    assert "adds 1 learner, changes the details of 1" in words(preview)
    assert (len(course.export()), course.member().student_id) == (2, "")
    assert "Line 2" in words(course.post("/roster/preview", text="Email\nnobody"))
    assert "Needs the join code" in course.post("/roster", text=ROSTER).text
    assert course.member().student_id == "007"
    assert "Learner One" not in course.get("/people", q="008").text
    two = new_account("two")
    ok(two.submit(RIGHT))
    assert two.get(course.home).status_code == 404
    course.admit(two)
    assert course.export()[1:] == [["one@example.org", "0"], ["two@example.org", "100"]]


def test_a_removed_learner_needs_the_roster_to_return_and_keeps_their_grades(course, one, new_account):
    course.assign()
    ok(course.post("/roster", text=ROSTER))
    for learner, name in ((one, "one"), (new_account("two"), "two")):
        ok(learner.submit(RIGHT))
        ok(course.remove(name))
        assert learner.post("/api/courses/join", json={"join_code": course.code}).status_code == 403
    assert len(course.export()) == 1
    ok(course.post("/roster", text=ROSTER))
    assert course.grades("one") == course.grades("two") == [100]


def test_a_join_code_forgives_typing_and_can_be_replaced(course, new_account):
    typed = f" {course.code[:5]}-{course.code[5:]} ".lower()
    assert new_account("one").post("/courses/join", data={"code": typed}).url.path == course.home
    ok(course.post("/join-code"))
    assert new_account("two").post("/courses/join", data={"code": typed}).status_code == 404


def test_a_course_has_co_instructors_and_never_none(course, one, new_account):
    colleague = new_account("colleague", instructor=True)
    assert course.remove("instructor").status_code == 409
    assert course.teacher.post("/account/delete").status_code == 409
    assert course.post("/instructors", email="one@example.org").status_code == 422
    ok(course.post("/instructors", email="colleague@example.org"))
    ok(course.remove("instructor"))
    assert [each.get(f"{course.home}/gradebook").status_code for each in (colleague, course.teacher)] == [200, 404]


def test_an_instructor_whose_role_is_taken_away_sees_no_join_code_and_nothing_unopened(course, site):
    course.assign(title="Unopened", opens="2150-01-01")
    with site.database.write() as session:
        users.by_email(session, "instructor@example.org").is_instructor = False
    for path in ("/api/courses", "/courses", course.api, course.home):
        text = course.teacher.get(path).text
        assert course.code not in text and "Unopened" not in text, path
