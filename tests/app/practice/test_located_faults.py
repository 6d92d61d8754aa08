"""What each reader gets of a search: the place, the kind of slip and the repair."""

import pytest
from sqlmodel import select

from app.courses.assignments import editing
from app.courses.insight import statistics
from app.courses.people import members
from app.server import own_data
from app.submissions.tables import OpenedSlip, Search
from tests.app.classroom import STRICT, Classroom, exam, ok, program, publish, words
from tests.app.samples import HIDDEN_MARKS, HINTS, RIGHT
from tests.app.searching import RAISING, REPAIRED, SENTENCE, SLIP, TRIPLED, searched, submit_and_search
from tests.services import eventually

# Right on the example of `exam`, whose errors all have one sign.
UNSIGNED = program("-d.mean()")


@pytest.fixture
def settings(settings):
    return settings.model_copy(update={"rate_limit": False})


@pytest.fixture
def course(site, instructor, new_account):
    return Classroom(site, instructor, new_account)


def everything(visitor, number, exercise="doubling"):
    """All that a learner can fetch about a submission, with markup and without."""
    paths = [f"/api/submissions/{number}{tail}" for tail in ("", "/repair")]
    paths += [f"/submissions/{number}{tail}" for tail in ("", "/search", "/search?again=true")]
    paths += [f"/exercises/{exercise}{tail}" for tail in ("", "/history", f"/verdicts/{number}")]
    replies = [visitor.get(path) for path in (*paths, "/account/export", "/progress", "/api/progress")]
    return " ".join(reply.text + words(reply) for reply in replies)


def told(visitor, number):
    text = everything(visitor, number)
    assert [mark for mark in HIDDEN_MARKS if mark in text] == []
    return [each for each in (SENTENCE, SLIP, REPAIRED) if each in text]


@pytest.mark.both_databases
def test_the_verdict_comes_first_and_then_the_fault_is_marked_before_the_exception(guest):
    verdict = ok(guest.submit(RAISING)).json()
    assert [mark["line"] for mark in verdict["marks"]] == [5] or verdict["search"]["state"] == "done"
    found = searched(guest, verdict["id"])
    assert [mark["line"] for mark in found["marks"]] == [4, 5]
    assert found["feedback"][:2] == [verdict["feedback"][0], found["search"]["message"]]
    assert (found["status"], found["score"]) == (verdict["status"], verdict["score"])
    assert "<mark>" in guest.get(f"/submissions/{verdict['id']}").text


def test_a_listed_mistakes_message_stays_first(guest):
    found = submit_and_search(guest, TRIPLED.replace("3 *", "0.5 *"))
    assert (found["feedback"][0], found["diagnosed"]) == ("You halved it.", True)
    assert SENTENCE in found["feedback"][1]


def test_there_is_no_search_of_code_that_is_right_or_does_not_load_or_is_the_starter(guest):
    starter = guest.get("/api/exercises/hinge-loss").json()["starter"]
    sent = [guest.submit(code) for code in (RIGHT, "def f(:", "g = 1")] + [guest.submit(starter, "hinge-loss")]
    for number in (ok(each).json()["id"] for each in sent):
        assert guest.get(f"/api/submissions/{number}").json()["search"] is None
        assert guest.post(f"/api/submissions/{number}/slip").status_code == 409


@pytest.mark.both_databases
def test_the_slip_is_one_hint_and_the_repair_opens_with_the_solution(site, course):
    week, one = course.assign(solutions=True), course.enrol()
    number = submit_and_search(one)["id"]
    assert told(one, number) == [SENTENCE]

    for _ in range(2):
        assert SLIP in ok(one.post(f"/api/submissions/{number}/slip")).json()["slip"]
        assert SLIP in ok(one.post(f"/submissions/{number}/slip")).text
    assert told(one, number) == [SENTENCE, SLIP]
    assert one.progress()["hints"] == {"doubling": 1}
    assert ok(one.post("/api/exercises/doubling/hints")).json()["hints"] == HINTS[:1]
    assert "Doubling 2 hints" in words(one.get("/progress"))
    with site.database.read() as session:
        learners = members.active(course.id, teaching=False)
        counted = statistics.tallies(session, learners, editing.items_of(session, week)[0], len(HINTS))
    assert counted.hints == {"0": 0, "1": 0, "2": 1}

    assert one.get(f"/api/submissions/{number}/repair").status_code == 403
    ok(one.post("/api/exercises/doubling/give-up"))
    assert REPAIRED in ok(one.get(f"/api/submissions/{number}/repair")).json()["repaired"]
    assert f"+ {REPAIRED}" in words(one.get(f"/submissions/{number}"))

    own_data.erase(site.database, "one@example.org")
    with site.database.read() as session:
        assert [*session.exec(select(Search)), *session.exec(select(OpenedSlip))] == []


def test_each_lock_also_closes_what_was_found_before_it_but_not_for_staff(course):
    week, one = course.assign(solutions=True), course.enrol()
    number = submit_and_search(one)["id"]
    ok(one.post(f"/api/submissions/{number}/slip"))
    ok(one.submit(RIGHT))
    for lock, expected in (
        ("solutions", [SENTENCE, SLIP]),
        ("hints", [SENTENCE, REPAIRED]),
        ("counterexamples", []),
        ("locating", []),
    ):
        course.edit(week, **{"solutions": True, lock: False})
        assert told(one, number) == expected
        assert one.post(f"/api/submissions/{number}/slip").status_code == (200 if SLIP in expected else 403)
    assert "locked: locating" in words(course.get("/log"))

    verdict = ok(one.submit(TRIPLED + "\n")).json()
    assert verdict["search"]["state"] == "locked"
    assert searched(course.teacher, verdict["id"])["marks"][0]["line"] == 4
    ok(course.teacher.post(f"/api/submissions/{verdict['id']}/slip"))
    assert (told(one, verdict["id"]), one.progress()["hints"]) == ([], {"doubling": 1})
    assert all(each in words(course.get(f"/insight/{week}/doubling")) for each in (SENTENCE, SLIP, REPAIRED))


def test_a_private_exercises_hidden_tests_give_a_line_only_to_staff_unless_the_assignment_allows_it(site, course):
    publish(site, exam(["f([1, 5, 2], [2, 3, 2.625])"], counterexample=False))
    week, one = course.assign("exam"), course.enrol()
    found = submit_and_search(one, program("np.median(np.abs(d))"), "exam")
    assert found["marks"] == []
    assert searched(course.teacher, found["id"])["marks"][0]["line"] == 5
    assert "line 5" not in everything(one, found["id"], "exam")
    course.edit(week, "exam", show_lines=True)
    assert searched(one, found["id"])["marks"][0]["line"] == 5
    assert "hidden tests may point at a line" in words(course.get("/log"))


def test_someone_who_has_lost_a_private_exercise_gets_nothing_of_its_search(site, course):
    publish(site, STRICT)
    course.assign("exam", locating=False, show_lines=True)
    one = course.enrol()
    number = ok(one.submit(UNSIGNED, "exam")).json()["id"]
    message = searched(course.teacher, number)["search"]["message"]
    course.remove()
    assert message not in everything(one, number, "exam")
    assert one.post(f"/api/submissions/{number}/slip").status_code == 409


def test_a_new_version_and_a_regrade_each_outdate_a_search(site, course):
    publish(site, STRICT)
    course.assign("exam", show_lines=True)
    one = course.enrol()
    number = submit_and_search(one, UNSIGNED, "exam")["id"]
    publish(site, STRICT.replace("2.625", "2.75"))
    for change in (lambda: None, lambda: ok(course.post(f"{course.regrade()}/apply"))):
        change()
        eventually(lambda: 'data-state="skipped"' in one.get(f"/submissions/{number}/search").text)
        assert searched(one, number)["marks"][0]["line"] == 5
