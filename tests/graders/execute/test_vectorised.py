import pytest

from tests.support import make_exercise

HEAD = "import functools, math\nimport numpy as np\ndef f(X):\n"
ROW_NORMS = make_exercise(
    HEAD + "    return np.sqrt((X**2).sum(axis=1))",
    [{"setup": "X = rng.normal(size=(n, 20))", "call": "f(X)", "sizes": [3, 40]}],
    rules={"vectorised": True},
)
FINISH = "\nreturn np.linalg.norm(X, axis=1)"


def grade(grader, body):
    return grader.grade(ROW_NORMS, HEAD + "".join(f"    {line}\n" for line in body.split("\n")))


@pytest.mark.parametrize(
    "body",
    [
        "for row in X:\n    pass" + FINISH,
        "return [math.hypot(*row) for row in X]",
        "return list(math.hypot(*row) for row in X)",
        "return np.apply_along_axis(np.linalg.norm, 1, X)",
        "return np.apply_along_axis(func1d=np.linalg.norm, axis=1, arr=X)",
        "return np.vectorize(math.sqrt)((X**2).sum(1))",
        "return np.vectorize(np.linalg.norm, signature='(d)->()')(X)",
        "return np.frompyfunc(math.sqrt, 1, 1)((X**2).sum(1)).astype(float)",
        "return list(map(np.linalg.norm, X))",
        "functools.reduce(np.add, X)" + FINISH,
        "for row in X[X[:, 0] > 0]: pass" + FINISH,
        "max(X, key=lambda row: row[0])" + FINISH,
        "[0 for a in X for b in X]" + FINISH,
    ],
)
def test_a_loop_over_samples_breaks_the_rule_at_its_line(grader, body):
    report = grade(grader, body)
    assert (report.status, [mark.line for mark in report.marks]) == ("rule_broken", [4])


@pytest.mark.parametrize(
    ("body", "line"),
    [
        ("i = 0\nwhile i < len(X):\n    i += 1", 5),
        ("for epoch in range(50):\n    for row in X:\n        pass", 5),
        ("for batch in np.array_split(X, len(X) // 8 + 1):\n    for row in batch:\n        row.sum()", 6),
        ("i = 0\nwhile True:\n    i += 1\n    if i % 3: continue\n    if i > len(X): break", 5),
        ("def visit(rows):\n    return len(rows) and visit(rows[2:])\nvisit(X)", 5),
        ("def rows():\n    for row in X:\n        yield row\nlist(rows())", 5),
        ("for row in X:\n    try:\n        row.sum()\n    except BaseException:\n        pass", 4),
    ],
)
def test_the_line_is_that_of_the_loop_over_samples(grader, body, line):
    assert [mark.line for mark in grade(grader, body + FINISH).marks] == [line]


@pytest.mark.parametrize(
    "body",
    [
        "for epoch in range(1024):\n    X = X + 0" + FINISH,
        "return np.sqrt(sum(column**2 for column in X.T))",
        "return np.sqrt(sum(map(np.square, X.T)))",
        "np.apply_along_axis(np.sum, 0, X)" + FINISH,
        "for cluster in np.unique(X.argmax(1)):\n    X[X.argmax(1) == cluster].mean()" + FINISH,
        "error = len(X)\nwhile error > 1e-9:\n    error *= 0.9" + FINISH,
        "for epoch in range(50):\n    for start in range(0, len(X), 16):\n        pass" + FINISH,
        "for step in range(int(len(X) ** 0.9 / 10)):\n    for cluster in range(8):\n        pass" + FINISH,
        "for start in range(0, len(X), 32):\n    X[start : start + 32].sum()" + FINISH,
    ],
)
def test_other_loops_are_fine(grader, body):
    assert grade(grader, body).status == "accepted"


K_MEANS = """
import numpy as np
def f(X, k):
    centres = X[:k]
    while True:
        labels = ((X[:, None] - centres) ** 2).sum(2).argmin(1)
        moved = np.array([X[labels == j].mean(0) if j in labels else centres[j] for j in range(k)])
        if np.allclose(moved, centres):
            return centres
        centres = moved
"""


@pytest.mark.parametrize("k", range(3, 21))
def test_k_means_may_need_more_steps_on_more_data(grader, k):
    test = {"call": f"f(rng.normal(size=(n, 2)), {k})", "sizes": [30]}
    assert grader.grade(make_exercise(K_MEANS, [test], rules={"vectorised": True}), K_MEANS).status == "accepted"


def test_a_generator_that_breaks_at_the_probed_sizes_is_the_exercises_fault(grader):
    code = "def f(x): return x"
    exercise = make_exercise(code, [{"call": "f([1, 2][n])", "sizes": [1]}], rules={"vectorised": True})
    assert "n = 64" in grader.grade(exercise, code).fault


def test_dying_in_the_probe_does_not_lift_the_other_rules(grader):
    rules = {"vectorised": True, "banned": ["sum"]}
    exercise = make_exercise("def f(n): return n", [{"call": "f(n)", "sizes": [3]}], rules=rules)
    code = "import os\ndef f(n):\n    return os._exit(0) if n > 3 else sum([n])"
    assert grader.grade(exercise, code).status == "rule_broken"


def test_a_method_that_only_a_later_test_calls_is_probed_too(grader):
    code = (
        "class Centre:\n    def fit(self, x):\n        self.mean = x.mean()\n        return self\n"
        "    def transform(self, x):\n        return x - self.mean\n"
    )
    calls = ["Centre().fit(x).mean", "Centre().fit(x).transform(x)"]
    tests = [{"setup": "x = rng.normal(size=n)", "call": call, "sizes": [5]} for call in calls]
    exercise = make_exercise(code, tests, entrypoint="Centre", rules={"vectorised": True})
    assert grader.grade(exercise, code).status == "accepted"
    report = grader.grade(exercise, code.replace("x - self.mean", "[each - self.mean for each in x]"))
    assert (report.status, [mark.line for mark in report.marks]) == ("rule_broken", [6])


def test_a_loop_that_only_a_later_test_reaches_is_found(grader):
    tests = [{"call": f"f(rng.normal(size=n), {flag})", "sizes": [3]} for flag in (False, True)]
    exercise = make_exercise("def f(x, flip): return -x if flip else x", tests, rules={"vectorised": True})
    report = grader.grade(exercise, "def f(x, flip):\n    if flip:\n        return [-v for v in x]\n    return x")
    assert (report.status, [mark.line for mark in report.marks]) == ("rule_broken", [3])


@pytest.mark.parametrize("later", ["f(np.ones(2), n)", "f(np.ones(9)[n], 1)"])
def test_a_later_test_that_the_solution_loops_or_fails_on_is_not_probed(grader, later):
    solution = "def f(x, steps):\n    for _ in range(steps):\n        x = x / 2\n    return x"
    tests = [{"call": call, "sizes": [3]} for call in ("f(np.ones(n), 2)", later)]
    assert grader.grade(make_exercise(solution, tests, rules={"vectorised": True}), solution).status == "accepted"


def test_a_loop_over_features_is_fine_where_a_later_test_makes_them_many(grader):
    tests = [{"call": f"f(np.ones((n, {features})))", "sizes": [3]} for features in ("3", "n")]
    exercise = make_exercise("def f(X): return X.sum(axis=0)", tests, rules={"vectorised": True})
    code = "def f(X):\n    sums = []\n    for column in X.T:\n        sums.append(column.sum())\n    return sums"
    assert grader.grade(exercise, code).status == "accepted"
