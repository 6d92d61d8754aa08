from tests.app.classroom import ok
from tests.app.samples import ANSWER_MARK, HINTS, RIGHT, SOLUTION_MARK

API = "/api/exercises/doubling"
OPEN = dict.fromkeys(("hints", "counterexamples", "plots", "solutions"), True)
HINGE = "/api/exercises/hinge-loss"
CONSTANT = {"code": "def hinge_loss(y_true, scores):\n    return 0.0\n"}


def available(learner):
    learner.post(f"{HINGE}/hints")
    learner.post(f"{HINGE}/give-up")
    opened = learner.get(f"{HINGE}/help").json()
    return {
        "hints": bool(opened["hints"]),
        "counterexamples": bool(learner.post(f"{HINGE}/submissions", json=CONSTANT).json()["counterexample"]),
        "plots": bool(learner.post(f"{HINGE}/plots", json=CONSTANT).json()[0]["reference"]),
        "solutions": bool(opened["solution"]),
    }


def test_each_lock_holds_by_itself_and_the_strictest_wins(course, other_course, one):
    course.assign("hinge-loss", **OPEN)
    course.assign("hinge-loss", title="Unopened", opens="2130-01-01", **dict.fromkeys(OPEN, False))
    assert available(one) == OPEN
    other_course.admit(one)
    week = other_course.assign("hinge-loss", **OPEN)
    for feature in OPEN:
        other_course.edit(week, "hinge-loss", **OPEN | {feature: False})
        assert available(one) == OPEN | {feature: False}
    assert available(course.enrol("two")) == OPEN


def test_locked_help_is_refused_and_is_on_no_page_even_if_it_was_open_before(course, one):
    ok(one.post(f"{API}/hints"))
    ok(one.submit(RIGHT))
    course.assign(hints=False, solutions=False)
    for path in (f"{API}/hints", f"{API}/give-up", "/exercises/doubling/hint", "/exercises/doubling/give-up"):
        assert one.post(path).status_code == 403
    for path in (API, f"{API}/help", "/exercises/doubling", "/exercises/doubling/help", "/account/export"):
        text = ok(one.get(path)).text
        assert [mark for mark in (*HINTS, SOLUTION_MARK, ANSWER_MARK) if mark in text] == []
