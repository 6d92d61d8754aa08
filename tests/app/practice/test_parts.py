import base64

import pytest

from app.practice import figures
from graders.spec import with_answers
from tests.app.classroom import Classroom, ok, publish, words
from tests.app.homework import HOMEWORK, PNG, SECRETS

API = "/api/exercises/line"
ANSWERS = {"doubles": "A", "one_point": "1/3", "lines": ["B"]}


@pytest.fixture
def course(site, instructor, new_account):
    publish(site, HOMEWORK, "line", public=True)
    return Classroom(site, instructor, new_account)


def upload(visitor, data=PNG, exercise="line"):
    return visitor.post(f"/api/exercises/{exercise}/figures", json={"data": base64.b64encode(data).decode()})


def address(answer):
    return f"/api/figures/{answer.removeprefix('figure:')}"


def checked(visitor):
    found = ok(visitor.post(f"{API}/checks", json={"code": with_answers("", ANSWERS)})).json()
    return [part["state"] for part in found if part["answer"]]


def told(*responses):
    return [secret for secret in SECRETS if any(secret in ok(each).text for each in responses)]


def test_nothing_is_told_before_it_is_earned_and_a_regrade_reads_the_stored_answers(site, course):
    learner, code = course.enrol(), {"code": with_answers("", ANSWERS)}
    course.assign("line", attempt_limit=1)
    free = [learner.get(path) for path in (API, f"{API}/help", "/exercises/line")]
    free += [learner.post(path, json=code) for path in (f"{API}/runs", "/exercises/line/run")]
    assert told(*free) == []
    assert checked(learner) == ["answered", "answered", "wrong"]
    assert told(learner.post("/exercises/line/check", json=code)) == ["That one bends"]

    assert ok(learner.submit(code["code"], "line")).json()["score"] == 0.1
    assert told(learner.get("/exercises/line")) == ["twice as far", "That one bends"]
    before = course.grades()[0]
    publish(site, HOMEWORK.replace("why: The line then", "right: true #").replace("        right: true\n", ""), "line")
    ok(course.post(course.regrade("line") + "/apply"))
    assert course.grades()[0] == pytest.approx(2 * before)


def test_an_exam_gives_no_verdict_on_any_question(course):
    learner = course.enrol()
    course.assign("line", results=False)
    sent = learner.submit(with_answers("", ANSWERS), "line")
    pages = [learner.get(path) for path in ("/exercises/line", f"/submissions/{sent.json()['id']}")]
    assert told(sent, *pages) == []
    assert not any("data-state=" in each.text or "data-practice" in each.text for each in pages)
    assert checked(learner) == ["answered"] * 3


@pytest.mark.both_databases
def test_work_to_mark_reaches_staff_and_nobody_else(course):
    learner, classmate = course.enrol(), course.enrol("two")
    course.assign("line", solutions=True)
    solution = ok(learner.post(f"{API}/give-up")).json()["solution"]
    handed_in, kept_back = (ok(upload(learner, PNG + extra)).json()["answer"] for extra in (b"", b"!"))
    written = "<script>x</script> **$x^2$** $" + "{" * 9000 + "$"
    report = ok(learner.submit(with_answers(solution, {"far_point": written, "line_plot": handed_in}), "line")).json()
    assert (report["status"], report["score"]) == ("accepted", 0.6)

    page = ok(course.teacher.get(f"/submissions/{report['id']}"))
    assert "<script>x" not in page.text
    assert all(each in words(page) for each in ("Handed in", "6 of 10 points", "Awaits marking", "one far point"))
    assert told(course.teacher.get(f"/submissions/{report['id']}/in-full")) == ["through the origin"]
    assert told(learner.get(f"/submissions/{report['id']}")) == ["linear in", "0.333"]
    of_submission = {"submission": report["id"]}
    assert course.teacher.get(address(handed_in), params=of_submission).content == PNG
    assert course.teacher.get(address(kept_back), params=of_submission).status_code == 404
    assert [classmate.get(address(handed_in), params=each).status_code for each in ({}, of_submission)] == [404, 404]
    refused = classmate.submit(with_answers("", {"line_plot": handed_in}), "line")
    assert (refused.status_code, "part (" in refused.text) == (422, True)
    borrowed = ok(classmate.submit(f"# {handed_in}", "line")).json()["id"]
    assert classmate.get(address(handed_in), params={"submission": borrowed}).status_code == 404


def test_figures_are_bounded_and_follow_a_guest_to_their_account(course, guest, monkeypatch):
    monkeypatch.setattr(figures, "MOST_KEPT", 2)
    refused = [upload(guest, b"<svg/>"), upload(guest, PNG + bytes(figures.MOST_BYTES)), upload(guest, PNG, "doubling")]
    assert [each.status_code for each in refused] == [422, 413, 422]
    used, unused = (ok(upload(guest, PNG + extra)).json()["answer"] for extra in (b"", b"1"))
    ok(guest.post(f"{API}/drafts", json={"code": with_answers("", {"line_plot": used})}))
    ok(guest.submit(with_answers("", {"line_plot": ok(upload(guest, PNG + b"2")).json()["answer"]}), "line"))
    assert (guest.get(address(unused)).status_code, upload(guest, PNG + b"3").status_code) == (404, 409)
    guest.register()
    assert guest.get(address(used)).content == PNG
    assert base64.b64encode(PNG).decode() in ok(guest.get("/account/export")).text


def test_the_studio_shows_an_author_the_answer_key(course):
    preview = course.teacher.post("/studio/line/preview", json={"text": HOMEWORK})
    assert told(preview) == list(SECRETS)
    broken = course.teacher.post("/studio/line/preview", json={"text": HOMEWORK.replace("That one", r"$\nope$")})
    assert "does not render" in broken.text
