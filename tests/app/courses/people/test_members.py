import pytest

from app.accounts import users
from tests.app.classroom import ok, words
from tests.app.enrolling import import_roster, invitation_codes, is_in, join, rows
from tests.app.samples import RIGHT
from tests.app.web.forms import form_in, refused_form_in

pytestmark = pytest.mark.both_databases
ROSTER = "Email;Name;ID\none@example.org;Learner One;007\ntwo@example.org;Learner Two;008\n"


def demote(site, name):
    with site.database.write() as session:
        users.by_email(session, f"{name}@example.org").is_instructor = False


def act(course, name, path):
    return course.post(f"/people/{course.member(name).id}/{path}")


@pytest.mark.parametrize("way", ["roster", "button"])
def test_a_removed_learner_cannot_return_alone_and_keeps_their_grades(course, one, new_account, way):
    course.assign()
    import_roster(course, ROSTER)
    ok(one.submit(RIGHT))
    two, code = new_account("two"), invitation_codes(course)["two@example.org"]
    assert "hidden" in form_in(course.get("/people"), "/remove").attributes["data-confirm"]
    for name in ("one", "two", "one"):
        ok(course.remove(name))
    assert [join(*each).status_code for each in ((one, course.code), (two, course.code), (two, code))] == [403] * 3
    assert (len(course.export()), words(course.get("/log")).count("Removed from")) == (1, 2)
    if way == "roster":
        import_roster(course, ROSTER)
    else:
        for name in ("one", "two"):
            ok(act(course, name, "bring-back"))
    assert (course.grades("one"), is_in(course, one), is_in(course, two)) == ([100], True, False)


def test_a_join_code_forgives_typing_and_is_replaced_once(course, new_account):
    typed = f" {course.code[:5]}-{course.code[5:]} ".lower()
    assert new_account("one").post("/courses/join", data={"code": typed}).url.path == course.home
    for form in [form_in(course.get("/people"), "/join-code") for _ in range(2)]:
        form.send(course.teacher)
    assert words(course.get("/log")).count("Replaced the join code") == 1
    assert new_account("two").post("/courses/join", data={"code": typed}).status_code == 404


def test_a_course_has_co_instructors_and_never_none(course, one, new_account):
    colleague = new_account("colleague", instructor=True)
    assert course.remove("instructor").status_code == act(course, "instructor", "make-learner").status_code == 409
    assert course.teacher.post("/account/delete").status_code == 409
    assert course.post("/instructors", email="one@example.org").status_code == 422
    ok(course.post("/instructors", email="colleague@example.org"))
    ok(course.remove("instructor"))
    assert [each.get(f"{course.home}/gradebook").status_code for each in (colleague, course.teacher)] == [200, 404]


def test_a_demoted_instructor_is_not_the_one_who_remains(course, site, new_account):
    new_account("colleague", instructor=True)
    ok(course.post("/instructors", email="colleague@example.org"))
    demote(site, "colleague")
    assert course.remove("instructor").status_code == course.teacher.post("/account/delete").status_code == 409
    ok(course.remove("colleague"))


def test_an_instructor_whose_role_is_taken_away_sees_no_join_code_and_nothing_unopened(course, site):
    course.assign(title="Unopened", opens="2150-01-01")
    demote(site, "instructor")
    for path in ("/api/courses", "/courses", course.api, course.home):
        text = course.teacher.get(path).text
        assert course.code not in text and "Unopened" not in text, path


@pytest.mark.parametrize("acts", [["make-learner"], ["remove", "bring-back"]])
def test_a_learner_who_taught_for_a_while_keeps_their_grades(course, acts):
    course.assign()
    one = course.enrol(instructor=True)
    ok(one.submit(RIGHT))
    ok(course.post("/instructors", email="one@example.org"))
    assert len(course.export()) == 1
    for path in acts:
        ok(act(course, "one", path))
    assert (course.grades(), one.get(f"{course.home}/gradebook").status_code) == ([100], 403)


@pytest.mark.parametrize("way", ["make-learner", "bring-back", "roster"])
def test_being_added_to_the_staff_is_no_way_to_be_enrolled_unasked(course, new_account, way):
    colleague = new_account("one", instructor=True)
    course.assign(hints=False)
    ok(course.post("/instructors", email="one@example.org"))
    if way != "make-learner":
        ok(course.remove())
    ok(import_roster(course, ROSTER) if way == "roster" else act(course, "one", way))
    assert ("one@example.org", "invited", None) in rows(course, "email", "state", "user_id")
    ok(colleague.post("/api/exercises/doubling/hints"))


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("Ada Lovelace", "Lovelace, Ada"),
        ("MÜLLER", "Jörg Müller"),
        ("muller, jorg", "Jörg Müller"),
        ("jm9", "Jörg Müller"),
    ],
)
def test_search_ignores_order_case_and_accents(course, query, found):
    import_roster(course, 'Email,Name,Login\na@example.org,"Lovelace, Ada",al1\n,Jörg Müller,jm9\n')
    for path in ("/people", "/gradebook"):
        page = words(course.get(path, q=query))
        assert [name for name in ("Lovelace, Ada", "Jörg Müller") if name in page] == [found]
    assert "0 learners" in words(course.get("/people", q="%"))


def test_stale_settings_keep_a_colleagues_change(course):
    first, second, third = (form_in(course.get("/settings"), "/settings") for _ in range(3))
    first.send(course.teacher, title="Renamed")
    second.send(course.teacher, timezone="Asia/Tokyo")
    refused = refused_form_in(third.send(course.teacher, title="Mine"))
    assert (refused.invalid, refused["title"], "Renamed" in refused.problem) == ("title", "Mine", True)
    stored = course.teacher.get(course.api).json()
    assert (stored["title"], stored["timezone"]) == ("Renamed", "Asia/Tokyo")
