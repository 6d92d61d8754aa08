import numpy as np
import pytest

from graders import LocalGrader
from graders.judge.feedback_data import feedback_data
from graders.values.render import show
from tests.support import make_exercise

TOTAL = "import numpy as np\ndef f(x): return float(np.sum(x))"
WRONG = "import numpy as np\ndef f(x): return float(np.sum(np.abs(x)))"
GENERATOR = {"setup": "x = rng.normal(size=n)", "call": "f(x)", "sizes": [1, 100]}


def paste(code, case):
    names = {"np": np}
    exec(code + "\n" + case.setup, names)
    return eval(case.call, names)


def candidates(grader, exercise):
    return [answer.case for answer in feedback_data(grader.prepare(exercise)).candidates]


@pytest.mark.parametrize(
    ("setup", "call"),
    [
        ("x = rng.normal(size=n)", "f(x)"),
        ("", "f(x=rng.normal(size=n).astype('f4'))"),
        ("", "f(*rng.integers(-9, 9, (1, n)))"),
        ("", "f([rng.normal() for _ in range(n)])"),
        ("def draw():\n    return rng.normal(size=n)", "f(draw())"),
        ("draw = lambda k: rng.normal(size=k)", "f(draw(n))"),
        ("import math\nscale = -rng.random()\ng = lambda v: scale * math.exp(v)", "f([g(i) for i in range(n)])"),
        ("x = rng.normal(size=n)\nfirst = f(x)\nx[0] = first", "f(x) + first"),
        ("x = rng.normal(size=n)\nout = []\nfor i in range(2):\n    out.append(f(x + i))", "out"),
    ],
)
def test_what_is_shown_can_be_pasted_and_reproduces_the_result(grader, setup, call):
    exercise = make_exercise(TOTAL, [{"setup": setup, "call": call, "sizes": [2, 100]}])
    shown = grader.grade(exercise, WRONG).counterexample
    assert (show(paste(TOTAL, shown)), show(paste(WRONG, shown))) == (shown.expected, shown.result)
    assert shown.expected != shown.result
    assert "rng" not in shown.setup + shown.call


def test_an_object_is_shown_by_the_statements_that_make_it(grader):
    setup = "class Data:\n    def __init__(self, x): self.x = x\ndata = Data(rng.normal(size=n))"
    exercise = make_exercise(TOTAL, [GENERATOR | {"setup": setup, "call": "f(data.x)"}])
    shown = grader.grade(exercise, WRONG).counterexample
    assert (show(paste(TOTAL, shown)), show(paste(WRONG, shown))) == (shown.expected, shown.result)


def test_a_model_is_fitted_by_the_learners_class(grader):
    code = "class f:\n    def fit(self, x):\n        self.top = float(x.max())\n        return self\n"
    test = {"setup": "model = f().fit(rng.normal(size=n))", "call": "model.top", "sizes": [50]}
    shown = grader.grade(make_exercise(code, [test]), code.replace("max", "min")).counterexample
    assert show(paste(code.replace("max", "min"), shown)) == shown.result


def test_the_smallest_failing_input_is_shown(grader):
    shown = grader.grade(make_exercise(TOTAL, [GENERATOR]), "def f(x): return x[:2].sum()").counterexample
    assert paste("f = len", shown) == 3


def test_no_input_is_larger_than_the_authors_own(grader):
    exercise = make_exercise(TOTAL, [GENERATOR | {"sizes": [2, 3]}])
    assert {paste("f = len", case) for case in candidates(grader, exercise)} == {2, 3}


def test_a_hidden_input_is_never_shown(grader):
    tests = ["f([0.0])", "f((1,))", {"call": "f(rng.integers(0, 5, 1))"}]
    shown = {paste(TOTAL, case) for case in candidates(grader, make_exercise(TOTAL, tests))}
    hidden = {answer.value for answer in grader.prepare(make_exercise(TOTAL, tests)).tests}
    assert shown and not shown & hidden


@pytest.mark.parametrize("result", ["x[2]", "x[2:].mean()"])
def test_no_input_is_shown_on_which_the_solution_fails(grader, result):
    exercise = make_exercise(f"def f(x): return {result}", [GENERATOR | {"sizes": [50]}])
    assert min(paste("f = len", case) for case in candidates(grader, exercise)) == 3


def test_a_check_judges_the_counterexample_on_the_same_draw(grader):
    exercise = make_exercise(TOTAL, [GENERATOR | {"check": "assert np.isclose(result, x.sum()), f'Not {x.sum()}.'"}])
    shown = grader.grade(exercise, WRONG).counterexample
    assert shown.difference == f"Not {shown.expected}."


@pytest.mark.parametrize(("test", "allowed"), [(GENERATOR, False), ({"call": "f([-1])"}, True)])
def test_with_none_to_show_the_test_is_named(grader, test, allowed):
    report = grader.grade(make_exercise(TOTAL, [test | {"name": "negatives"}], counterexample=allowed), WRONG)
    assert report.counterexample is None
    assert "negatives" in report.feedback[-1]


def test_a_right_answer_takes_one_process(grader, monkeypatch):
    fresh, exercise = LocalGrader(grader.sandbox), make_exercise(TOTAL, [GENERATOR], rules={"vectorised": True})
    fresh.prepare(exercise)
    started, start = [], grader.sandbox.start
    monkeypatch.setattr(grader.sandbox, "start", lambda *arguments: started.append(1) or start(*arguments))
    assert (fresh.grade(exercise, TOTAL).status, len(started)) == ("accepted", 1)
