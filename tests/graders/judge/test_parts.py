"""A fault in one part costs only the cases that use it."""

import pytest

from graders import Locate, Review
from tests.support import make_exercise

RIGHT = {
    "double": "def double(x):\n    return 2 * np.asarray(x)\n",
    "total": "def total(x):\n    return np.asarray(x).sum()\n",
    "both": "def both(x):\n    return total(double(x))\n",
}
CASES = [{"setup": "x = rng.normal(size=n)", "call": f"{name}(x)", "sizes": [3, 9]} for name in RIGHT]
FIELDS = {
    "entrypoint": list(RIGHT),
    "starter": "".join(f"def {name}(x): ...\n" for name in RIGHT),
    "rules": {"vectorised": True, "keep_arguments": True, "banned": ["np.sort", "np.matmul"]},
    "limits": {"seconds": 0.1},
}


def program(**changed):
    return "import numpy as np\n" + "".join((RIGHT | changed).values())


LISTED = make_exercise(program(), CASES, **FIELDS)
LETTERED = make_exercise(program(), [], parts=[{"prompt": "Do.", "tests": [case]} for case in CASES], **FIELDS)
LOOP = "def both(x):\n    t = 0\n    for each in x:\n        t += 2 * each\n    return t\n"


@pytest.mark.parametrize("exercise", [LISTED, LETTERED], ids=["listed", "lettered"])
@pytest.mark.parametrize(
    ("changed", "status", "shares"),
    [
        ({}, "accepted", [1, 1, 1]),
        ({"both": ""}, "error", [1, 1, 0]),
        ({"double": ""}, "error", [0, 1, 0]),
        ({"both": "k = 1 / 0\ndef both(x):\n    return k\n"}, "error", [1, 1, 0]),
        ({"double": "def double(x):\n    return (2 *\n"}, "error", [0, 1, 0]),
        ({"double": "def double(x):\n\n", "both": "def both(x)\n    return 1\n"}, "error", [0, 1, 0]),
        ({"double": "def double(x):\n    try:\n        return 1\n"}, "error", [0, 1, 0]),
        ({"double": "def double(x):\n    while True: pass\n"}, "time_limit", [0, 1, 0]),
        ({"double": "def double(x):\n    import os; os._exit(0)\n"}, "error", [0, 1, 0]),
        ({"both": "k = 0\nwhile True: k += 1\ndef both(x):\n    return k\n"}, "time_limit", [1, 1, 0]),
        ({"both": "def both(x):\n    return total(double(np.sort(x)))\n"}, "rule_broken", [1, 1, 0]),
        ({"both": "def both(x):\n    return double(x) @ np.ones(len(x))\n"}, "rule_broken", [1, 1, 0]),
        ({"both": "k = np.sort([2])[0]\ndef both(x):\n    return k * total(x)\n"}, "rule_broken", [1, 1, 0]),
        ({"total": "def total(x):\n    return np.sort(x).sum()\n"}, "rule_broken", [1, 0, 0]),
        ({"both": "def both(x):\n    x *= 2\n    return x.sum()\n"}, "rule_broken", [1, 1, 0.5]),
        ({"both": LOOP}, "rule_broken", [1, 1, 0.5]),
    ],
)
def test_a_fault_costs_only_the_cases_that_use_it(grader, exercise, changed, status, shares):
    report = grader.grade(exercise, program(**changed), counterexample=False)
    assert (report.status, report.score) == (status, round(sum(shares) / 3, 4))
    assert [part.earned for part in report.parts] == (shares if exercise is LETTERED else [])


def test_a_syntax_error_is_still_what_the_report_leads_with(grader):
    report = grader.grade(LETTERED, program(total="def total(x)\n    return 1\n"))
    assert report.marks[0].line == 4
    assert report.feedback[-1] == "The cases that do not need the faulty code were graded without it."
    assert [case.name for case in report.cases if case.passed] == ["(a) Test 1 (1 of 2)", "(a) Test 1 (2 of 2)"]


def test_feedback_and_the_search_are_on_the_part_that_has_been_begun(grader):
    code = program(
        double="def double(x): ...\n", total="def total(x):\n    return np.sum(-x)\n", both="def both(x): ...\n"
    )
    report = grader.grade(LETTERED, code)
    assert [part.state for part in report.parts] == ["unanswered", "wrong", "unanswered"]
    assert report.counterexample.call.startswith("total")
    assert report.feedback[-1] == "Parts (a) and (c) are still as in the starter code."
    assert "(a)" not in " ".join(report.feedback[:-1])
    (mark,) = grader.ask(Locate(LETTERED, code, show_lines=True)).marks
    assert mark.message == "A change to line 4 alone passes every test for part (b)."


def test_points_and_all_or_nothing_make_the_score(grader):
    cases = [{"call": "f(1)"}, {"call": "f(-1)"}]
    parts = [{"prompt": "Do.", "tests": cases, "points": 4}, {"prompt": "Do.", "tests": cases, "all_or_nothing": True}]
    exercise = make_exercise("def f(x):\n    return abs(x)\n", ["f(2)"], parts=parts, points=5)
    report = grader.grade(exercise, "def f(x):\n    return x\n")
    assert [(part.letter, part.state, part.earned) for part in report.parts] == [
        ("", "right", 5),
        ("a", "partly_right", 2),
        ("b", "wrong", 0),
    ]
    assert report.score == 0.7
    assert {part.state for part in grader.grade(exercise, exercise.spec.starter).parts} == {"unanswered"}


def with_variables(**fields):
    fields = {"entrypoint": ["w", "loss"], "starter": "w = ...\nloss = ...\n", **fields}
    tests = ["w", {"setup": "x = rng.normal(size=2)", "call": "x @ w"}, "loss"]
    return make_exercise("import numpy as np\nw = np.array([3, 4]) / 5\nloss = 2 * 21\n", tests, **fields)


VARIABLES = with_variables()


@pytest.mark.parametrize(
    ("code", "score", "told"),
    [
        ("w, loss = [0.6, 0.8], 42", 1, "All 3 cases passed."),
        ("def loss(): return 42\nloss = loss()\nw = [0.6, 0.8]", 1, "All 3 cases passed."),
        ("w = [0.6, 0.8]\nLoss = 42", 0.6667, "You wrote `Loss`"),
        ("w = [0.6, 0.8]\ndef main():\n    loss = 42", 0.6667, "Line 3 is inside a function"),
        ("w = [0.6, 0.8]\nloss = 42\nloss = ...", 0.6667, "Line 3 still sets `loss` to `...`"),
        ("w = [0.6, 0.8]\nloss = 42\nloss = 1 / 0", 0.6667, "ZeroDivisionError"),
        ("w = [0.6, 0.8]\nloss = 0\nwhile True: loss += 1", 0.6667, "ran out of time"),
        ("w = [0.6, 0.8]\nloss = ...\nif __name__ == '__main__':\n    input()\n    loss = 42", 1, "passed"),
        ("def f():\n    global w, loss\n    w, loss = [0.6, 0.8], 42\nif __name__ == '__main__': f()", 1, "passed"),
        ("w, loss = [0.6, 0.8], 42\nif __name__ == '__main__':\n    loss = 0", 1, "passed"),
        ("w = [0.6, 0.8]\nloss = [42]", 0.6667, "`loss` should be a single number."),
        ("w = [0.8, 0.6]\nloss = 42", 0.3333, "wrong on the hidden tests"),
    ],
)
def test_an_entrypoint_may_be_a_variable(grader, code, score, told):
    report = grader.grade(with_variables(limits={"seconds": 0.1}) if "while" in code else VARIABLES, code)
    assert (report.score, report.counterexample) == (score, None)
    assert told in " ".join(report.feedback)


def test_no_search_tries_its_way_to_a_variables_value(grader):
    assert grader.ask(Locate(VARIABLES, "w = [0.6, 0.8]\nloss = 41", show_lines=True)) is None


def test_the_review_knows_variables(grader):
    assert grader.ask(Review(VARIABLES)).problems == []
    careless = with_variables(starter="w = ...\n", examples=[{"call": "round(loss)"}, {"call": "len(w)"}])
    assert [problem.message.partition(";")[0] for problem in grader.ask(Review(careless)).problems] == [
        "the starter does not set `loss`",
        "this example shows the value of `loss`",
    ]
