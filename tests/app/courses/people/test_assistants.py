"""Assistants, for a whole course or for sections."""

import pytest

from tests.app.classroom import MEAN, SECRET_TITLE, SIGNED, SQUARED, STRICT, ok, publish, words
from tests.app.web.forms import form_in, refused_form_in


def add(course, name="ta", by=None, role="ta", **post):
    return (by or course.teacher).post(
        f"{course.api}/staff", json={"email": f"{name}@example.org", "role": role, **post}
    )


def section(course, name, *learners):
    made = ok(course.teacher.post(f"{course.api}/sections", json={"name": name})).json()["id"]
    if learners:
        ok(course.post(f"/sections/{made}/learners", learners=" ".join(f"{each}@example.org" for each in learners)))
    return made


def test_an_assistant_reads_private_work_and_cannot_touch_the_staff(site, course, one, new_account):
    publish(site, STRICT)
    week, ta = course.assign("exam"), new_account("ta")
    number = ok(one.submit(SQUARED, "exam")).json()["id"]
    assert ta.get("/exercises/exam").status_code == 404
    assert ok(add(course)).json()["sections"] is None

    assert SECRET_TITLE in ok(ta.get("/exercises/exam")).text
    assert "one@example.org" in words(ok(ta.get(f"/submissions/{number}")))
    assert "errors of both signs" in words(ok(ta.get(f"/submissions/{number}/in-full")))
    ok(ta.post(f"{course.home}{course.cell(week)}/override", data={"percent": 40, "comment": "Half right."}))
    assert course.grades() == [40]
    assert ta.get(course.home + course.cell(week, "ta")).status_code == 404
    cell = f"{course.api}/assignments/{week}/members/{course.member().id}"
    assert [each["submission"] for each in ok(ta.get(f"{cell}/attempts")).json()] == [number]
    assert ok(ta.put(f"{cell}/override", json={"percent": 60, "comment": "On a second look."})).json()["percent"] == 60
    assert ok(course.teacher.get(f"{course.api}/log")).json()[0]["actor"] == "ta@example.org"
    assert ok(ta.get(course.api)).json()["join_code"] is None
    assert all(course.code not in ok(ta.get(course.home + tail)).text for tail in ("", "/people"))
    assert [add(course, "one", by=each).status_code for each in (ta, one)] == [403, 403]
    assert ta.post(f"{course.home}/people/{course.member('instructor').id}/remove").status_code == 403
    assert ta.get("/studio").status_code == 403
    assert add(course, role="instructor").status_code == 422
    assert add(course, "instructor").status_code == 409

    ok(ta.post(f"{course.home}/leave"))
    assert {ta.get(each).status_code for each in (course.home, "/exercises/exam", f"/submissions/{number}")} == {404}


@pytest.mark.both_databases
def test_sections_filter_every_list_and_bound_their_assistants(site, course, one, new_account, broken_grader):
    publish(site, STRICT)
    week, ta, two = course.assign("exam"), new_account("ta"), course.enrol("two")
    numbers = [ok(who.submit(code, "exam")).json()["id"] for who, code in [(one, SQUARED)] * 3 + [(two, SIGNED)] * 3]
    with broken_grader():
        for learner in (one, two):
            learner.submit(MEAN, "exam")
    first, second = section(course, "Lab 1", "one"), section(course, "Lab 2", "two")
    ok(add(course, sections=[first]))
    ok(add(course))  # Saying nothing of sections must not widen what they see.

    pages = [course.home + each for each in ("/gradebook", "/gradebook/ungraded", "/people", "/insight", "/log")]
    pages += [course.api + each for each in ("/gradebook.csv", "/members", "/log")]
    for visitor, params in ((ta, {}), (course.teacher, {"section": first})):
        for page in pages:
            text = ok(visitor.get(page, params=params)).text
            assert ("one@" in text, "two@" in text) == (True, False), page
        groups = ok(visitor.get(f"{course.home}/insight/{week}/exam", params=params)).text
        assert [f"/submissions/{each}" in groups for each in (numbers[2], numbers[5])] == [True, False]
        assert "1 in all" in words(visitor.get(f"{course.home}/insight", params=params))
    assert "two@" in course.get("/gradebook", section="").text
    assert {ta.get(page, params={"section": second}).status_code for page in pages} == {404}
    assert [ta.get(f"/submissions/{each}").status_code for each in (numbers[0], numbers[5])] == [200, 404]
    assert ta.get(f"/submissions/{numbers[0]}?against={numbers[5]}").status_code == 404

    ok(course.post(f"/sections/{first}/delete"))
    assert ok(ta.get(f"{course.api}/members")).json() == []
    ok(add(course, sections=None))
    assert len(ok(ta.get(f"{course.api}/members")).json()) == 2


def test_someone_with_no_account_is_invited_and_the_join_code_does_not_give_the_post(course, one, new_account):
    code = ok(add(course)).json()["invitation"].rpartition("=")[2]
    assert ok(add(course)).json()["invitation"].endswith(code)
    assert one.post("/api/courses/join", json={"join_code": code}).status_code == 409
    squatter = new_account("ta")
    assert squatter.post("/api/courses/join", json={"join_code": course.code}).status_code == 202
    assert "An assistant's place" in words(course.get("/people"))

    owner = new_account("personal")
    assert "teaching assistant" in words(owner.get(f"/courses?code={code}"))
    assert ok(owner.post("/api/courses/join", json={"join_code": code})).json()["role"] == "ta"
    assert [each.get(f"{course.home}/gradebook").status_code for each in (owner, squatter)] == [200, 404]


def test_an_unverified_account_needs_the_instructors_word_or_else_proof_by_mail(course, new_account, reconfigure):
    new_account("ta")
    asked = form_in(course.get("/people"), "/assistants").send(course.teacher, email="ta@example.org")
    assert "Anyone could have registered" in refused_form_in(asked).problem
    reconfigure(smtp_url="smtp://127.0.0.1")
    assert ok(add(course)).json()["state"] == "invited"


def test_a_stale_page_keeps_a_colleagues_change_to_a_learners_sections(course, one):
    first, second, third = section(course, "A", "one"), section(course, "B"), section(course, "C")
    stale = form_in(course.get(f"/people/{course.member().id}"), "/sections")
    ok(course.teacher.put(f"{course.api}/members/{course.member().id}/sections", json={"sections": [first, second]}))
    stale.send(course.teacher, sections=[third])
    assert ok(course.teacher.get(f"{course.api}/members")).json()[0]["sections"] == [second, third]
    assert course.post("/sections", name=" b ").status_code == 409
    assert course.post(f"/sections/{first}/learners", learners="one@example.org nobody@example.org").status_code == 422
