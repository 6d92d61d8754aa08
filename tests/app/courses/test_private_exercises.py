import pytest

from tests.app.classroom import LAX, MEAN, SECRET_TITLE, exam, ok, program, publish, words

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
