import re

from tests.app.classroom import LAX, exam, ok, program, publish, words
from tests.app.samples import RIGHT, WRONG
from tests.app.web.forms import form_in, refused_form_in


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


def test_a_due_time_in_the_past_needs_an_earlier_opening_time(course):
    page = form_in(course.get("/assignments/new"), "/new").send(
        course.teacher, title="Old", exercise="doubling", due="2020-01-08"
    )
    assert refused_form_in(page).invalid == "due"
    body = {"title": "Old", "exercises": ["doubling"], "due": "2020-01-08"}
    assert course.teacher.post(f"{course.api}/assignments", json=body).status_code == 422
    assert course.teacher.put(f"{course.api}/assignments/{course.assign()}", json=body).status_code == 422
    course.assign(title="Old", opens="2020-01-01", due="2020-01-08")


def form_for(course, week):
    return form_in(course.get(f"/assignments/{week}"), f"/assignments/{week}")


def test_a_form_that_was_already_open_keeps_a_colleagues_changes(course):
    week = course.assign({"id": "doubling", "points": 3.125}, "marked-up", due="2130-01-10", late_penalty=33.333)
    stale, conflicting = form_for(course, week), form_for(course, week)
    assert (stale["points doubling"], stale["late_penalty"]) == ("3.125", "33.333")
    course.edit(week, {"id": "doubling", "points": 4}, "hinge-loss", due="2130-01-12", late_penalty=33.333, hints=False)
    added = ["doubling", "marked-up", "doubling-a-matrix"]
    assert stale.send(course.teacher, title="Renamed", exercise=added).status_code == 303
    saved = form_for(course, week)
    assert (saved["title"], saved["due"], saved["points doubling"]) == ("Renamed", "2130-01-12T23:59", "4")
    assert "hints" not in dict(saved.values)
    assert [value for name, value in saved.values if name == "exercise"] == ["doubling", added[2], "hinge-loss"]

    refused = refused_form_in(conflicting.send(course.teacher, due="2130-01-20T12:00"))
    assert (refused.invalid, refused["due"]) == ("due", "2130-01-20T12:00")
    assert refused.send(course.teacher).status_code == 303
    assert (form_for(course, week)["due"], form_for(course, week)["title"]) == ("2130-01-20T12:00", "Renamed")


def test_an_edit_that_may_hide_work_asks_first(course, one, submit_at):
    week = course.assign("doubling", "hinge-loss", due="2130-01-10")
    for code in (WRONG, RIGHT):
        submit_at("2130-01-09T12:00Z", one, code)
    for change in (
        {"exercise": "hinge-loss"},
        {"opens": "2130-01-09T20:00"},
        {"due": "2130-01-08"},
        {"attempt_limit": 1},
    ):
        page = form_for(course, week).send(course.teacher, **change)
        assert "Save anyway?" in refused_form_in(page).problem
    assert course.grades() == [50]
    harmless = {"exercise": "doubling", "due": "2130-01-09T20:00", "attempt_limit": 2}
    assert form_for(course, week).send(course.teacher, **harmless).status_code == 303
    page = form_for(course, week).send(course.teacher, attempt_limit=1)
    answer = re.search(r'name="form_confirmed" value="(\w+)"', page.text)[1]
    assert refused_form_in(page).send(course.teacher, form_confirmed=answer).status_code == 303
    assert course.grades() == [0]


def test_an_extension_from_a_stale_page_keeps_a_colleagues_and_asks_before_lowering_a_score(course, one, submit_at):
    week = course.assign(due="2130-01-10", late_penalty=10, attempt_limit=1)
    stale = form_in(course.get(course.cell(week)), "/extension")
    ok(course.extend(week, due="2130-01-12"))
    assert stale.send(course.teacher, extra_attempts=1).status_code == 303
    assert "12 Jan 2130, 23:59 CET, and 1 extra attempt." in words(course.get("/log"))
    assert "10% a day. 2 attempts for" in words(one.get(course.home))
    submit_at("2130-01-12T22:59:30Z", one, RIGHT)
    page = form_in(course.get(course.cell(week)), "/extension").send(course.teacher, due="")
    assert "Lower their score?" in refused_form_in(page).problem
    assert course.grades() == [100]
