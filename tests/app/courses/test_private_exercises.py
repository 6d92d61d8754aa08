import pytest

from app.accounts import users
from app.courses.tables.people import Member
from tests.app.classroom import LAX, MEAN, SECRET_TITLE, Classroom, exam, ok, program, publish, words

SECRET = "secret-quiz"
LISTS = ("/", "/?q=errors", "/api/exercises", "/progress", "/api/progress", "/account/export", "/courses")


@pytest.fixture(autouse=True)
def _exercises(site, course):
    publish(site, LAX, SECRET)
    publish(site, exam(["f([0], [1])"], program("d.max()"), title="Open", related=[SECRET]), "linking", public=True)


def sightings(site, course, visitor):
    track = site.library.required(SECRET).track
    paths = (*LISTS, f"/tracks/{track}", "/exercises/linking", "/api/exercises/linking", course.home, course.api)
    pages = {path: visitor.get(path).text for path in (*paths, "/studio", f"/api/exercises/{SECRET}")}
    return [path for path, text in pages.items() if SECRET in text or SECRET_TITLE in text]


@pytest.mark.both_databases
def test_it_is_seen_only_in_its_course_and_once_it_has_opened(site, course, other_course, one, guest):
    week = course.assign(SECRET, opens="2130-01-01")
    assert sightings(site, course, one) == []
    assert one.submit(MEAN, SECRET).status_code == 404
    course.edit(week, SECRET, opens="2020-01-01")
    assert {"/", "/api/exercises", "/exercises/linking", course.home} <= set(sightings(site, course, one))
    for outsider in (guest, other_course.teacher, other_course.enrol("two")):
        assert sightings(site, course, outsider) == []
    ok(course.remove())
    assert sightings(site, course, one) == []


def test_no_error_tells_it_from_an_exercise_that_does_not_exist(course, other_course):
    course.assign(SECRET)
    rival = other_course.teacher

    def answers(name):
        asked = [
            rival.get(f"/exercises/{name}"),
            rival.get(f"/studio/{name}"),
            rival.submit(MEAN, name),
            rival.post(f"{other_course.api}/assignments", json={"title": "Taken", "exercises": [name]}),
            other_course.post("/assignments/new", title="Taken", exercise=name),
            other_course.post("/regrades", exercise=name),
            rival.post("/studio", data={"id": "mine", "original": name}),
        ]
        return [(each.status_code, words(each).replace(name, "")) for each in asked if each.is_client_error]

    assert len(answers(SECRET)) == 7
    assert answers(SECRET) == answers("no-such-thing")


def test_an_instructor_who_learns_in_the_course_cannot_assign_it_or_read_work_on_it(course, other_course, one):
    course.assign(SECRET)
    rival = course.admit(other_course.teacher)
    other_course.admit(one)
    ok(rival.get(f"/exercises/{SECRET}"))
    assert other_course.post("/assignments/new", title="Taken", exercise=SECRET).status_code == 422
    assert rival.get(f"/submissions/{one.submit(MEAN, SECRET).json()['id']}").status_code == 404
    assert rival.get(f"/submissions/{rival.submit(MEAN, SECRET).json()['id']}/in-full").status_code == 403


def staff(course, visitor_name):
    with course.site.database.write() as session:
        user = users.by_email(session, f"{visitor_name}@example.org")
        session.add(Member(course_id=course.id, user_id=user.id, email=user.email, role="instructor"))


@pytest.mark.both_databases
def test_a_lent_exercise_goes_back_when_its_borrower_is_removed(site, course, other_course, one):
    course.assign(SECRET)
    staff(course, "rival")
    rival, two = other_course.teacher, other_course.enrol("two")
    week = other_course.assign(SECRET)
    sent = ok(two.submit(MEAN, SECRET)).json()["id"]
    assert rival.post("/studio", data={"id": "copy", "original": SECRET}).status_code == 404
    hidden = [f"/exercises/{SECRET}", f"/submissions/{sent}/in-full", f"{other_course.home}/insight/{week}/{SECRET}"]
    assert [rival.get(path).is_success for path in hidden] == [True] * 3
    ok(course.remove("rival"))
    other_course.edit(week, SECRET, title="Saved again")
    assert [rival.get(path).is_success for path in hidden] == [False] * 3
    assert not other_course.post("/regrades", exercise=SECRET).is_success
    assert [each.submit(MEAN, SECRET).status_code for each in (rival, two, one)] == [404, 404, 200]
    assert other_course.grades("two") == [100]
    ok(course.teacher.post(f"/studio/{SECRET}/courses/{other_course.id}", data={"allowed": True}))
    ok(two.submit(MEAN, SECRET))


def test_what_is_lent_cannot_be_lent_on(site, course, other_course, new_account):
    course.assign(SECRET)
    staff(course, "rival")
    other_course.assign(SECRET)
    third = Classroom(site, new_account("third", instructor=True), new_account)
    staff(other_course, "third")
    assert third.teacher.post(f"{third.api}/assignments", json={"title": "A", "exercises": [SECRET]}).status_code == 403


def test_a_removed_editor_loses_it_and_an_editor_can_withdraw_it(site, course, other_course, one):
    studio, rival = f"/studio/{SECRET}", other_course.teacher
    ok(course.teacher.post(f"{studio}/editors", data={"email": "rival@example.org"}))
    for each in (course, other_course):
        each.assign(SECRET)
    ok(course.teacher.post(f"{studio}/editors/{other_course.member('rival').user_id}/remove"))
    assert [each.get(f"/exercises/{SECRET}").status_code for each in (rival, one)] == [404, 200]
    assert "Another course Cannot open it" in words(course.teacher.get(f"{studio}/versions"))
    ok(course.teacher.post(f"{studio}/courses/{course.id}", data={"allowed": False}))
    assert one.get(f"/exercises/{SECRET}").status_code == 404


def test_a_course_keeps_what_it_assigned_while_that_was_public(course, other_course):
    other_course.assign("linking")
    ok(course.teacher.post("/studio/linking/visibility", data={"public": False}))
    ok(other_course.enrol("two").get("/exercises/linking"))
