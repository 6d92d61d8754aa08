"""Two learners who differ only in being right and wrong must see the same site until their results are released."""

import re

import pytest
from sqlmodel import select

from app.server.application import ROUTERS
from app.submissions.tables import Result
from tests.app.classroom import MEAN, STRICT, SUMMED, SUMMED_MESSAGE, ok, publish, words
from tests.app.courses.model import DAY
from tests.app.courses.waiting import all_graded, jobs_done
from tests.app.samples import RIGHT

GET_PATHS = [route.path.replace(":path", "") for each in ROUTERS for route in each.routes if "GET" in route.methods]
ACTIONS = ["/api/submissions/{submission_id}/slip", "/submissions/{submission_id}/slip", "/api/exercises/exam/give-up"]
# The two programs are as long as each other, and differ in this word alone.
CODE = {"alice": MEAN.replace("mean()", "mean ()"), "bruno": SUMMED.replace("sum()", "sum  ()")}
FOLLOW_UP = "follow_up: {question: Why?, answer: Because.}\n"
# What differs between any two people, or any two loads of a page.
_OWN = re.compile(
    r"""alice | bruno | mean\W | sum\W\W  # Their names and their code.
    | (?<=keys":\ ) (\[.*?\] | \{.*?\}) | [\w-]{22,} | (?<=name="form_id"\ value=") [^"]*  # Random keys and ids.""",
    re.VERBOSE,
)


class Pair:
    """The two of them, in the same courses, doing the same things at the same moments."""

    def __init__(self, site, course, other_course):
        self.site, self.values = site, {"course_id": course.id, "exercise_id": "exam"}
        self.other_course_id = other_course.id
        self.visitors = {name: other_course.admit(course.enrol(name)) for name in CODE}
        self.members = {name: course.member(name) for name in CODE}
        self.sent = {name: [] for name in CODE}
        # Their submissions get ids that nothing else on a page has.
        with site.database.write() as session:
            session.connection().exec_driver_sql(
                "INSERT INTO submissions (id, user_id, exercise_id, created_at, code) "
                f"VALUES (777000, '{course.member('instructor').user_id}', 'gone', '2030-01-01', '')"
            )

    def submit(self, address="/api/exercises/exam/submissions"):
        replies = [
            ok(self.visitors[name].post(address, json={"code": code, "key": None})) for name, code in CODE.items()
        ]
        for name, reply in zip(CODE, replies, strict=True):
            self.sent[name].append(re.search(r"777\d\d\d", reply.text)[0])
        assert self.plain(replies[0]) == self.plain(replies[1])
        return replies[0]

    def plain(self, reply):
        text = reply.text.replace("<span", "\n<span") if "html" in reply.headers.get("content-type", "") else reply.text
        text = re.sub(r"<pre class=\"code\"[^>]*data-code-of.*?</pre>", "the code", text, flags=re.DOTALL)
        return reply.status_code, sorted(reply.headers), re.sub(r"777\d\d\d", "ID", _OWN.sub("_", text))

    def seen_by(self, name):
        visitor, member = self.visitors[name], self.members[name]
        own = {"member_id": member.id, "user_id": member.user_id, "submission_id": self.sent[name][-1]}
        values = self.values | own | {"track_id": self.site.library.required("exam").track}
        seen = {}
        for method, path in [*(("GET", each) for each in GET_PATHS), *(("POST", each) for each in ACTIONS)]:
            for course_id in (values["course_id"], self.other_course_id)[: 1 + ("{course_id}" in path)]:
                known = values | {"course_id": course_id}
                address = re.sub(r"{(\w+)}", lambda found, known=known: str(known.get(found[1], 1)), path)
                seen[path, course_id] = self.plain(visitor.request(method, address, follow_redirects=False))
        for state in ("solved", "started"):
            seen["/", state] = self.plain(visitor.get("/", params={"state": state}))
        return seen

    def differences(self):
        all_graded(self.site)
        right, wrong = map(self.seen_by, CODE)
        return {key[0]: _first_difference(right[key], wrong[key]) for key in right if right[key] != wrong[key]}


def _first_difference(right, wrong):
    at = next((at for at, pair in enumerate(zip(right[2], wrong[2], strict=False)) if pair[0] != pair[1]), 0)
    return [(each[0], each[2][max(at - 60, 0) : at + 60]) for each in (right, wrong)]


@pytest.fixture
def pair(site, clock, course, other_course):
    publish(site, STRICT + FOLLOW_UP, public=True)
    return Pair(site, course, other_course)


def test_nothing_tells_right_from_wrong_until_release(site, clock, course, other_course, pair):
    # All that an instructor can leave open is open. Another course holds the exercise too, with slip days to spend.
    exam = pair.values["assignment_id"] = course.assign("exam", results=False, solutions=True, attempt_limit=5)
    other_course.assign("exam", due=(clock.time + DAY).isoformat(), solutions=True, attempt_limit=5, late_penalty=10)
    ok(other_course.teacher.put(f"{other_course.api}/policy", json={"slip_days": 3}))
    assert pair.submit().json().keys() == {"id", "exercise_id", "created_at", "code", "status"}
    clock.time += 1.5 * DAY
    assert "Your submission is stored. Its result is withheld" in words(pair.submit("/exercises/exam/submit"))
    all_graded(site)
    # Staff see the verdicts, look for the fault, write to the group, and comment on a score.
    assert course.grades("alice") == [100] != course.grades("bruno")
    assert ok(course.teacher.get(f"/api/submissions/{pair.sent['bruno'][-1]}")).json()["status"] == "wrong_answer"
    with site.database.read() as session:
        signature = session.exec(select(Result.signature).where(Result.status == "wrong_answer")).first()
    ok(course.post(f"/insight/{exam}/exam", signature=signature, message="Mind the mean."))
    ok(course.override(exam, 100, "alice", comment="Well done."))
    jobs_done(site)
    assert pair.differences() == {}

    for visitor in pair.visitors.values():
        ok(visitor.post(f"{course.home}/leave"))
    pair.submit()
    assert pair.differences() == {}

    ok(course.teacher.post(f"{course.api}/assignments/{exam}/release"))
    told = {"/progress", "/api/progress", "/", "/exercises/{exercise_id}", "/api/submissions/{submission_id}"}
    assert told <= pair.differences().keys()
    feedback = pair.visitors["bruno"].get(f"/api/submissions/{pair.sent['bruno'][0]}").json()["feedback"]
    assert SUMMED_MESSAGE in feedback


def test_submit_answers_before_grading_and_nothing_waits_for_it(course, one, long_queue, site, monkeypatch):
    course.assign(results=False, attempt_limit=2)
    with long_queue(), monkeypatch.context() as patch:
        # It would wait for this long, and then say that it is queued.
        patch.setattr("app.practice.api.PATIENCE_SECONDS", 15)
        reply = ok(one.post("/api/exercises/doubling/submissions", json={"code": RIGHT, "key": "once"})).json()
        again = ok(one.post("/api/exercises/doubling/submissions", json={"code": RIGHT, "key": "once"})).json()
        addresses = [f"/api/submissions/{reply['id']}", "/api/exercises/doubling/submissions", "/api/progress"]
        before = [one.get(each).json() for each in addresses], one.get(course.api).json()
        patch.setattr("app.practice.api.PATIENCE_SECONDS", 0)
        assert one.submit(RIGHT, "doubling-a-matrix").json()["place"] == 1
    all_graded(site)
    assert reply == again == before[0][0]
    assert reply["status"] == "received"
    assert [one.get(each).json() for each in addresses[:2]] == before[0][:2]
    assert one.get(course.api).json() == before[1]


def test_a_grader_error_is_not_told_by_an_attempt_coming_back(course, one, broken_grader, site):
    exam = course.assign(results=False, attempt_limit=2)
    ok(one.submit(RIGHT))
    all_graded(site)
    with broken_grader():
        assert one.submit(RIGHT).json()["status"] == "received"
        all_graded(site)
    assert one.submit(RIGHT).status_code == 409
    assert course.grades() == [100]
    assert "1 submission could not be graded" in words(course.get("/gradebook"))
    ok(course.teacher.post(f"{course.api}/assignments/{exam}/release"))
    assert one.submit(RIGHT).json()["status"] == "accepted"
    assert one.submit(RIGHT).status_code == 409


def test_run_shows_the_examples_and_no_diagnosis(site, course, one):
    publish(site, STRICT, public=True)
    diagnosis = one.run(SUMMED, "exam").json()["feedback"][0]
    assert "expected 1.5" in diagnosis
    course.assign("exam", "doubling", results=False)
    report = one.run(SUMMED, "exam").json()
    assert report["feedback"] == ["While results are withheld, Run shows only what your code gives on the examples."]
    assert (report["marks"], report["counterexample"]) == ([], None)
    assert [(each["result"], each["passed"], each["difference"]) for each in report["cases"]] == [("3.0", False, None)]
    assert "expected 1.5" not in words(one.post("/exercises/exam/run", json={"code": SUMMED}))
    assert "ZeroDivisionError" in one.run("def f(x):\n    return 1 / 0\n").json()["cases"][0]["traceback"]
    assert "`f`" in one.run("def g(x):\n    return x\n").json()["feedback"][0]
    body = {"code": RIGHT, "call": "f([1])"}
    assert one.post("/api/exercises/doubling/watches", json=body).status_code == 403
    assert [each["reference"] for each in one.post("/api/exercises/doubling/plots", json=body).json()] == [None]
