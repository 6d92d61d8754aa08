import base64
from datetime import timedelta

import pytest

from app.accounts import users
from app.courses.gradebook import released
from app.courses.people import places
from app.courses.tables.people import Member
from app.server import own_data
from tests.app.classroom import ok, publish, words
from tests.app.courses.waiting import all_graded, jobs_done
from tests.app.hand_marking import HOMEWORK, RIGHT, RUBRIC, WRONG, Marker, hand_in
from tests.app.web.forms import form_in, refused_form_in

PICTURE = b"\x89PNG\r\n\x1a\n and so on"


def assistant(course, new_account, **post):
    visitor = new_account("assistant")
    ok(course.teacher.post(f"{course.api}/staff", json={"email": "assistant@example.org", "role": "ta", **post}))
    return Marker(course, visitor)


def sent_to_lms(course, assignment):
    with course.site.database.read() as session:
        return [each.points for each in released.grades(session, assignment, [course.member().id]).values()]


@pytest.mark.both_databases
def test_a_mark_follows_its_answer_through_resubmitting_rubric_edits_and_a_regrade(site, course, marker, one):
    assert "Marking" not in words(course.get("/gradebook"))
    assignment = course.assign("twice")
    hand_in(one, "A draft.", WRONG)
    hand_in(one, "It adds.", WRONG)
    assert marker.waiting() == ["It adds."]
    assert "Marking" in words(course.get("/people"))
    assert "0% to mark" in words(course.get("/gradebook"))
    rubric = ok(marker.set_rubric(RUBRIC)).json()
    marker.mark("It adds.", items=[1])
    assert (course.grades(), sent_to_lms(course, assignment)) == ([12.5], [1.25])
    assert "to mark" not in words(course.get("/gradebook"))

    again = hand_in(one, "It  adds.\n")
    assert (again["score"], again["parts"][1]["state"], again["parts"][1]["earned"]) == (0.625, "marked", 1)
    assert one.get("/api/exercises/twice/submissions").json()[0]["score"] == 0.625
    hand_in(one, "It adds and scales.")
    assert (marker.waiting(), course.grades()) == (["It adds and scales."], [62.5])
    assert marker.take()["earlier"]["mark"]["points"] == 1
    marker.mark("It adds and scales.", items=[1, 2], points=-2)
    rubric["items"][1]["points"] = 4
    ok(marker.set_rubric(rubric))
    assert course.grades() == [87.5]
    assert marker.set_rubric(rubric).status_code == 409

    publish(site, HOMEWORK.replace("points: 4\n    variable", "points: 12\n    variable"), "twice")
    assert course.grades() == [87.5]
    regrade = course.regrade("twice")
    assert "81.25%" in words(course.get(regrade))
    ok(course.post(f"{regrade}/apply"))
    jobs_done(site)
    assert (marker.waiting(), course.grades()) == ([], [81.25])
    assert "Twice (b): marked 2 of 4." in words(course.get("/log"))

    copy = ok(course.teacher.post(f"{course.api}/copy", json={"title": "Next", "days": 364})).json()
    copied = course.teacher.get(f"/api/courses/{copy['id']}/marking/parts/twice/why").json()
    assert (copied["rubric"]["items"], copied["answers"]) == (rubric["items"], [])
    with site.database.write() as session:
        kept = Member(course_id=course.id, email="kept@example.org")
        session.add(kept)
        session.flush()
        places.merge(session, session.get(Member, course.member().id), kept)
    assert course.grades("kept") == [81.25]


def test_a_late_answer_is_marked_if_it_could_raise_the_score_and_bears_its_penalty(course, marker, one, clock):
    course.assign("twice", due=(clock.time + timedelta(hours=1)).isoformat(), late_penalty=10)
    hand_in(one, "In time.")
    clock.time += timedelta(hours=2)
    hand_in(one, "Late.")
    assert marker.waiting() == ["In time."]
    marker.mark("In time.", points=4)
    assert (marker.waiting(), course.grades()) == ([], [100])
    marker.mark("In time.", points=1)
    assert marker.waiting() == ["Late."]
    marker.mark("Late.", points=4)
    assert course.grades() == [90]
    assert marker.put(marker.answer("Late."), points=40).status_code == 422
    assert marker.put(marker.answer("Late.")).status_code == 422


def test_two_markers_never_collide(course, marker, new_account, clock):
    course.assign("twice")
    for name, text in {"a": "It is linear.", "b": "It is linear.", "c": "Zero stays zero."}.items():
        hand_in(course.enrol(name), text)
    other = assistant(course, new_account)
    mine, theirs = marker.take(), other.take()
    assert {mine["answer"]["text"], theirs["answer"]["text"]} == {"It is linear.", "Zero stays zero."}
    assert "is marking" in other.put(mine["answer"], points=1).json()["detail"]
    stale = form_in(course.get(f"/marking/answers/{mine['answer']['id']}"), "/mark")

    clock.time += timedelta(minutes=6)
    ok(other.put(mine["answer"], points=1))
    assert marker.put(mine["answer"], points=2).status_code == 409
    asked = stale.send(course.teacher, points="2", comment="Typed.")
    assert "assistant@example.org gave this 1 of 4" in words(asked)
    assert refused_form_in(asked)["comment"] == "Typed."
    given = ok(marker.put(theirs["answer"], points=3, also=[each["id"] for each in marker.queue()["answers"]])).json()
    assert (len(given["marked"]), given["skipped"]) == (2, [mine["answer"]["id"]])
    assert sorted(course.grades(name)[0] for name in "abc") == [62.5, 87.5, 87.5]
    assert marker.take() is None


def test_a_rubrics_form_keeps_a_colleagues_changes_and_asks_before_removing_what_is_used(course, marker, one):
    course.assign("twice")
    hand_in(one, "It adds.")
    ok(marker.set_rubric(RUBRIC))
    first, second = (form_in(course.get("/marking/parts/twice/why"), "/rubric") for _ in range(2))
    page = course.get(f"/marking/answers/{marker.answer('It adds.')['id']}")
    form_in(page, "/mark").send(course.teacher, items=["1", "2"], **{"text-new": "Untidy", "points-new": "-1"})
    first.send(course.teacher, **{"points-1": "0.5"})
    assert "is in 1 mark" in words(second.send(course.teacher, remove="2"))
    second.send(course.teacher, form_id="another", **{"text-1": "Adds"})
    items = [(each["text"], each["points"]) for each in marker.queue()["rubric"]["items"]]
    assert (items, course.grades()) == ([("Adds", 0.5), ("Homogeneous", 3), ("Untidy", -1)], [81.25])


def test_a_sections_assistant_reaches_only_their_learners_and_may_hide_their_names(course, marker, new_account):
    course.assign("twice")
    inside, outside = (course.enrol(name) for name in ("inside", "outside"))
    section = ok(course.teacher.post(f"{course.api}/sections", json={"name": "Lab"})).json()["id"]
    ok(course.teacher.put(f"{course.api}/members/{course.member('inside').id}/sections", json={"sections": [section]}))
    sent = hand_in(inside, "It is linear.")["id"]
    hand_in(outside, "It is linear!")
    lab, hidden = assistant(course, new_account, sections=[section]), marker.answer("It is linear!")
    own = lab.take()
    assert (own["answer"]["learner"]["submission"], own["alike"], lab.waiting()) == (sent, [], ["It is linear."])
    for tail in ("", "/figure", "/attempts/1"):
        assert lab.visitor.get(f"{lab.api}/answers/{hidden['id']}{tail}").status_code == 404
    assert lab.put(own["answer"], points=1, also=[hidden["id"]]).status_code == 404
    rubric = ok(lab.set_rubric(RUBRIC)).json()
    assert lab.set_rubric(rubric | {"out_of": 8}).status_code == 403

    ok(lab.visitor.put(f"{lab.api}/names", json={"names_hidden": True}))
    lab.mark("It is linear.", points=1)
    ok(inside.post(f"{course.api}/feedback/{sent}/second-looks", json={"variable": "why", "text": "Please."}))
    answer = f"/answers/{own['answer']['id']}"
    for tail in ("", "/parts/twice/why", answer, f"{answer}/attempts/1", "/threads"):
        for home in (course.api, course.home):
            text = ok(lab.visitor.get(f"{home}/marking{tail}")).text
            assert not [each for each in ("inside", "submissions/", '"submission"', '"member"') if each in text], tail


@pytest.mark.both_databases
def test_the_learner_is_told_of_feedback_and_staff_resolve_a_second_look(course, marker, one):
    course.assign("twice")
    sent, classmate = hand_in(one, "It adds.")["id"], course.enrol("two")
    own, asking = f"{course.api}/feedback/{sent}", {"variable": "why", "text": "It scales too."}
    assert one.post(f"{own}/second-looks", json=asking).status_code == 409
    ok(marker.set_rubric(RUBRIC))
    marker.mark("It adds.", items=[1], comment="And <b>scaling</b>?")
    comments = f"{marker.api}/submissions/{sent}/comments"
    assert course.teacher.post(comments, json={"line": 3, "text": "Past the end."}).status_code == 422
    thread = ok(course.teacher.post(comments, json={"line": 2, "text": "Neat."})).json()
    for address in ("/courses", course.home, "/exercises/twice", f"/submissions/{sent}"):
        assert "New feedback" in words(one.get(address))
    said = words(one.get(f"{course.home}/feedback/{sent}"))
    assert all(each in said for each in ("1 / 4", "Additive", "And <b>scaling</b>?", "Neat."))
    assert "Homogeneous" not in said
    assert "New feedback" not in words(one.get(course.home))
    reply = f"{course.api}/feedback/threads/{thread['id']}"
    assert (classmate.get(own).status_code, classmate.post(reply, json={"text": "Me too."}).status_code) == (404, 404)

    ok(one.post(f"{own}/second-looks", json=asking))
    stale = form_in(
        course.get("/marking/threads"), f"/threads/{course.teacher.get(f'{marker.api}/threads').json()[0]['id']}"
    )
    ok(one.post(f"{own}/second-looks", json=asking | {"text": "I mean it."}))
    ok(one.post(reply, json={"text": "Thanks."}))
    refused = stale.send(course.teacher, text="Agreed.", resolve="true")
    assert "There is a new comment" in words(refused)
    refused_form_in(refused).send(course.teacher, resolve="true")
    assert [each["line"] for each in course.teacher.get(f"{marker.api}/threads").json()] == [2]
    assert "New feedback" in words(one.get(course.home))
    assert all(each in one.get("/account/export").text for each in ("Additive", "Agreed.", "Thanks."))

    hand_in(one, "Never marked.")
    with course.site.database.read() as session:
        account = users.by_email(session, "one@example.org")
    own_data.delete_account(course.site.database, account)
    assert (course.grades(), marker.waiting()) == ([62.5], [])
    assert course.teacher.get(f"{marker.api}/threads").json() == []
    assert "to mark" not in words(course.get("/gradebook"))


def test_marks_and_comments_are_withheld_with_the_results(site, course, marker, one):
    publish(site, HOMEWORK, "twice", public=True)
    earlier = hand_in(one, "It adds.")["id"]
    exam = course.assign("twice", results=False)
    hand_in(one, "A better answer.")
    sent = hand_in(one, "It adds.")["id"]
    all_graded(site)
    assert marker.waiting() == ["It adds."]
    pages = [f"{home}/feedback/{each}" for home in (course.api, course.home) for each in (earlier, sent)]
    pages += [
        course.api,
        course.home,
        f"{course.api}/feedback",
        "/courses",
        "/account/export",
        "/api/exercises/twice/submissions",
    ]
    pages += [f"/api/submissions/{earlier}", f"/submissions/{earlier}", "/exercises/twice"]
    before = [words(one.get(each)) for each in pages]
    marker.mark("It adds.", points=3, comment="Nearly.")
    ok(course.teacher.post(f"{marker.api}/submissions/{sent}/comments", json={"line": 1, "text": "Neat."}))
    assert [words(one.get(each)) for each in pages] == before
    assert (course.grades(), sent_to_lms(course, exam)) == ([87.5], [])
    ok(course.teacher.post(f"{course.api}/assignments/{exam}/release"))
    assert all(each in words(one.get(f"{course.home}/feedback/{sent}")) for each in ("Nearly.", "Neat."))
    assert sent_to_lms(course, exam) == [8.75]


def test_markers_see_a_figure_that_was_uploaded_or_that_the_code_draws(site, course, one):
    figure = "  - {prompt: Plot it., variable: plot, by_hand: figure}\nrules: {packages: matplotlib}\n"
    publish(site, HOMEWORK + figure, "twice")
    course.assign("twice")
    marker = Marker(course, variable="plot")
    uploaded = ok(one.post("/api/exercises/twice/figures", json={"data": base64.b64encode(PICTURE).decode()})).json()
    hand_in(one, "It adds.", plot=uploaded["answer"])
    assert course.teacher.get(f"{marker.api}/answers/{marker.take()['answer']['id']}/figure").content == PICTURE
    code = RIGHT + "import matplotlib.pyplot as plt\nplt.plot([0, 1], [0, f(1)])\n"
    sent = hand_in(one, "It adds.", code, plot="drawn")
    answer = marker.take()["answer"]
    assert (sent["status"], answer["kind"]) == ("accepted", "drawn")
    assert "data:image/png" in course.get(f"/marking/answers/{answer['id']}/drawing").text
    ok(marker.put(answer, points=1))
    hand_in(one, "Another answer.", code, plot="drawn")
    assert marker.queue()["waiting"] == 0
    hand_in(one, "Another answer.", code.replace("f(1)", "3"), plot="drawn")
    assert marker.queue()["waiting"] == 1
