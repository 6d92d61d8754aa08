import re

from tests.app.classroom import LAX, exam, ok, program, publish, words
from tests.app.samples import RIGHT
from tests.app.web.forms import form_in


def test_the_form_names_each_fault_and_keeps_what_was_typed(course):
    course.assign(title="Taken")
    for fields, cause in [
        ({"title": "taken"}, "already has a column"),
        ({"title": "Email"}, "already has a column"),
        ({"exercise": []}, "Choose one exercise"),
        ({"exercise": ["doubling", "doubling"]}, "listed twice"),
        ({"points doubling": "many"}, "Points must be a number"),
        ({"late_penalty": "nan"}, "Late penalty "),
        ({"attempt_limit": "0"}, "Attempt limit must be 1 or more"),
        ({"due": "2030-03-31T02:30"}, "does not exist in Europe/Paris"),
        ({"opens": "2130-01-02", "due": "2130-01-01"}, "must be after"),
    ]:
        typed = {"title": "Typed", "exercise": "doubling"} | fields
        answer = form_in(course.get("/assignments/new"), "/new").send(course.teacher, **typed)
        assert answer.is_client_error
        assert cause in words(answer)
        assert f'value="{typed["title"]}"' in answer.text
    assert course.export() == [["email", "Taken"]]


def test_a_public_exercise_or_a_copy_of_one_is_said_to_have_a_public_solution(site, course):
    publish(site, LAX)
    publish(site, exam(["f([0], [1])"], program("d.max()")), "once-public", public=True)
    for public in (True, False):
        ok(course.teacher.post("/studio/once-public/visibility", data={"public": public}))
    ok(course.teacher.post("/studio", data={"id": "copied", "original": "doubling"}))
    publish(site, exam(["f([0], [1])"], program("d.min()")), "copied")
    publish(site, site.library.required("hinge-loss").exercise.text, "pasted")
    ids = ["hinge-loss", "exam", "once-public", "copied", "pasted"]
    exposed = [each for each in ids if each != "exam"]
    week = course.assign(*ids)
    assert course.edit(week, *ids)["public_solutions"] == exposed
    flagged = re.findall(r'class="choice public">.*?value="(.*?)"', course.get(f"/assignments/{week}").text, re.DOTALL)
    assert [each for each in flagged if each in ids] == exposed


def test_deleting_an_assignment_or_its_course_leaves_the_learners_their_work(course, one):
    week = course.assign()
    sent = one.submit(RIGHT).json()["id"]
    ok(course.post(f"/assignments/{week}/delete"))
    assert course.export() == [["email"], ["one@example.org"]]
    assert course.post("/delete", title="Something else").status_code == 422
    ok(course.post("/delete", title="Learning machines"))
    assert one.get("/api/courses").json() == []
    assert one.get(f"/api/submissions/{sent}").json()["code"] == RIGHT


def test_the_due_time_cannot_move_before_an_opening_time_that_stays(course):
    week = course.assign(opens="2150-01-08")
    body = {"title": "Week 1", "exercises": ["doubling"], "due": "2150-01-01"}
    assert course.teacher.put(f"{course.api}/assignments/{week}", json=body).status_code == 422
