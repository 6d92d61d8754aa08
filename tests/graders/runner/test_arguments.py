import pytest

from tests.support import make_exercise

CASE = {"setup": "x = np.ones(2)\nstate = {'seen': [0]}", "call": "f(x, state=state)"}


def grade(grader, body, keep_arguments=True):
    rules = {"keep_arguments": keep_arguments}
    exercise = make_exercise("def f(x, state): return 1", [CASE], examples=[CASE], rules=rules)
    return grader.grade(exercise, f"def bump(v): v += 1\ndef f(x, state):\n    {body}\n    return 1")


@pytest.mark.parametrize(
    ("body", "name"),
    [("x *= 2", "x"), ("bump(x[:1])", "x"), ("x.resize((2, 1))", "x"), ("state['seen'].append(1)", "state")],
)
def test_a_changed_argument_is_named(grader, body, name):
    report = grade(grader, body)
    assert report.status == "rule_broken"
    assert f"`{name}`" in report.feedback[0]
    assert grade(grader, body, keep_arguments=False).status == "accepted"


@pytest.mark.parametrize("body", ["x = x * 2", "bump(x.copy())", "x += 1; x -= 1"])
def test_working_on_a_copy_is_fine(grader, body):
    assert grade(grader, body).status == "accepted"


def test_a_method_may_change_its_own_object(grader):
    code = "class f(dict):\n    def fit(self, x):\n        self['mean'] = x.mean()\n        return self['mean']\n"
    exercise = make_exercise(code, ["f().fit(np.ones(2))"], rules={"keep_arguments": True})
    assert grader.grade(exercise, code).status == "accepted"
    assert grader.grade(exercise, code.replace("x.mean()", "x.mean(); x *= 2")).status == "rule_broken"
