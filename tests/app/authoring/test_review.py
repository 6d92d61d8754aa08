import pytest

from app.authoring.review import review
from tests.support import exercise_yaml, make_exercise

DOUBLE = "def f(x):\n    return 2 * x\n"
CLIP = "def f(x):\n    return x if x < 10 else -x\n"
NUMPY = "import numpy as np\n"


@pytest.fixture
def reviewed(grader):
    return lambda *arguments, **fields: review(grader, make_exercise(*arguments, **fields), {"other"})


def only_problem(review):
    assert len(review.problems) == 1, review.problems
    return review.problems[0].message


def test_a_sound_exercise_is_fit(reviewed):
    prompt = (
        r"Return $2x$ or $$\frac{4x}{2}$$. It costs \$5. See [this](/exercises/other) and [that](https://example.org)."
    )
    assert reviewed(DOUBLE, ["f(3)"], prompt=prompt, related=["other"]).problems == []


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"starter": DOUBLE}, "the starter must fail, but is accepted"),
        ({"alternatives": ["def f(x):\n    return x\n"]}, "alternative 1 must pass, but gets wrong_answer"),
        ({"mistakes": [{"message": "No.", "code": "def f(x):\n    return x + x\n"}]}, "mistake 1 must fail"),
        ({"mistakes": [{"message": "No.", "code": "def g(x):\n    return x\n"}]}, "mistake 1 does not load"),
        ({"examples": [{"call": "f(1)", "expect": 3}]}, "`expect` is 3, but the solution gives 2"),
        ({"compare": {"decimals": 2}}, "must round with"),
        ({"prompt": "One.\n\nTwo $\\fraq{1}{2}$.\n"}, "does not render"),
        ({"prompt": "Unclosed $\\alpha + 1"}, "shown as text"),
        ({"hints": ["$x^$"]}, "does not render"),
        ({"prompt": "See [this](/exercises/absent)."}, "the link to `absent` is broken"),
        ({"prompt": "See [this](absent)."}, "the link to `absent` is broken"),
        ({"prompt": "![x](https://example.org/x.png)"}, "this image will not show"),
        ({"related": ["absent"]}, "`related` names `absent`"),
        ({"plots": [{"title": "P", "curves": [{"x": "[1, 2]", "y": "[f(1)]"}]}]}, "cannot be drawn"),
    ],
)
def test_each_fault_gets_one_message(reviewed, fields, cause):
    assert cause in only_problem(reviewed(DOUBLE, ["f(3)"], **fields))


def test_a_formula_is_reported_on_its_own_line(reviewed):
    fields = {"prompt": "One.\n\nTwo\nand $\\fraq{1}{2}$.\n"}
    (problem,) = reviewed(DOUBLE, ["f(3)"], **fields).problems
    assert "fraq" in exercise_yaml(DOUBLE, ["f(3)"], **fields).split("\n")[problem.line - 1]


def test_two_mistakes_that_no_case_tells_apart(reviewed):
    mistakes = [{"message": f"{code}.", "code": f"def f(x):\n    return {code}\n"} for code in ("x * x", "3 * x")]
    assert "no case tells mistake 2 from mistake 1" in only_problem(reviewed(DOUBLE, ["f(3)"], mistakes=mistakes))
    assert reviewed(DOUBLE, ["f(3)", "f(4)"], mistakes=mistakes).fit


@pytest.mark.parametrize(
    "solution",
    [
        NUMPY + "def f(x):\n    return x + np.random.rand()\n",
        NUMPY + "def f(x):\n    return x + np.random.default_rng().normal()\n",
        "import random\nOFFSET = random.random()\ndef f(x):\n    return x + OFFSET\n",
        "import time\ndef f(x):\n    return time.time_ns()\n",
        "def f(x):\n    return list(set('abcdefghijkl'))\n",
    ],
)
def test_a_solution_that_is_not_deterministic(reviewed, solution):
    assert any("not deterministic" in problem.message for problem in reviewed(solution, ["f(3)"]).problems)


@pytest.mark.parametrize(
    ("solution", "test"),
    [
        (NUMPY + "def f(x):\n    return np.random.default_rng(x).normal()\n", "f(3)"),
        ("def f(generator):\n    return generator.normal()\n", "f(rng)"),
        (DOUBLE, {"setup": "x = np.random.rand()", "call": "f(x)"}),
        (NUMPY + "def f():\n    return np.random.rand()\n", {"call": "f()", "check": "assert 0 <= result < 1"}),
        ("def f(x):\n    return list(set(x))\n", {"call": "f('abcdefgh')", "compare": {"up_to": "order"}}),
    ],
)
def test_randomness_that_is_fair(reviewed, solution, test):
    assert reviewed(solution, [test]).problems == []


def test_a_solution_close_to_its_limits(reviewed):
    slow = (
        "from time import process_time as now\ndef f():\n    end = now() + 0.1\n    while now() < end:\n        pass\n"
    )
    assert (
        "close to its time limit"
        in reviewed(slow, ["f()"], starter="def f():\n    return 1\n", limits={"seconds": 0.25}).problems[0].message
    )
    hungry = "def f():\n    return len(bytearray(50_000_000))\n"
    assert "close to its memory limit" in only_problem(reviewed(hungry, ["f()"], limits={"memory_mb": 64}))


@pytest.mark.parametrize("call", ["f([0.1, 0.2], 0.3)", "f([0.1, 0.4], 0.5)", "f(np.full(10, 0.1), 1)"])
def test_a_case_that_float_noise_decides(reviewed, call):
    solution = NUMPY + "def f(x, limit):\n    return bool(np.sum(x) > limit)\n"
    fair = ["f([0.5, 0.25], 0.75)", "f([0.3, 0.4], 0.6)"]
    assert "tiny float noise changes the answer to “Test 3”" in only_problem(reviewed(solution, [*fair, call]))
    assert reviewed(solution, [*fair, {"call": call, "exact": True}]).fit


def test_ties_between_equal_floats_are_not_noise(reviewed):
    solution = NUMPY + "def f(x):\n    return int(np.argmax(np.exp(x) / 3))\n"
    assert not any("noise" in problem.message for problem in reviewed(solution, ["f([0.1, 0.7, 0.7])"]).problems)


def test_writing_in_place_is_not_noise(reviewed):
    solution = f"{NUMPY}def f(x):\n    np.exp(x, x)\n    np.add(x, 1, x)\n    return x\n"
    assert reviewed(solution, ["f(rng.normal(size=3))"]).problems == []


def test_the_order_of_shared_keys_is_not_deterministic(reviewed):
    solution = "def f(a):\n    return list(a.keys() & a.keys())\n"
    assert "a set's order" in only_problem(reviewed(solution, ["f(dict.fromkeys('abcdefgh'))"]))


def test_latexs_own_delimiters_are_reported_and_escaped_brackets_are_not(reviewed):
    assert "shown as text" in only_problem(reviewed(DOUBLE, ["f(3)"], prompt=r"Return \(x_1\)."))
    prompt = r"See \[1\], `\(a_b\)`, $a \\[2pt] b_1$ and [a track](../tracks/regression)."
    assert reviewed(DOUBLE, ["f(3)"], prompt=prompt).problems == []


def test_weak_tests_bar_publishing_and_show_each_survivor(reviewed):
    weak = reviewed(CLIP, ["f(3)"])
    assert "the tests catch 25%" in only_problem(weak)
    assert {survivor.after.strip() for survivor in weak.strength.survivors} == {
        "return x if x <= 10 else -x",
        "return x if x < 11 else -x",
        "return x if x < 10 else x",
    }
    assert "x < 10" in exercise_yaml(CLIP, ["f(3)"]).split("\n")[weak.strength.survivors[0].line - 1]
    assert reviewed(CLIP, ["f(3)", "f(10)"]).strength.share == 1


def test_a_survivor_can_be_marked_equivalent(reviewed):
    solution = "def f(x):\n    return x if x > 0 else -x\n"
    marks = [{"mutant": text, "why": "Zero is its own negative."} for text in ("return x if x >= 0 else  -x", "gone")]
    marked = reviewed(solution, ["f(0.5)", "f(-2)"], equivalent=marks)
    assert (marked.fit, marked.strength.share, marked.strength.equivalent) == (True, 1, 1)
    assert [note.message for note in marked.notes] == ["this names no surviving mutant; delete it"]


def test_a_mutant_that_changes_only_what_is_ignored_does_not_count(reviewed):
    strength = reviewed("def f(x):\n    return sorted(x)\n", ["f([2, 1])"], compare={"up_to": "order"}).strength
    assert (strength.ignored, strength.survivors) == (1, [])


def test_an_axis_that_broadcasting_puts_back_is_no_survivor(reviewed):
    solution = "def f(X):\n    return X - X.mean(axis=0, keepdims=True)\n"
    strength = reviewed(solution, ["f(rng.normal(size=(4, 3)))"]).strength
    assert (strength.ignored, strength.survivors) == (1, [])


@pytest.mark.parametrize("lax", [{"compare": {"atol": 100}}, {"check": "assert True"}])
def test_a_lax_comparison_does_not_excuse_a_mutant(reviewed, lax):
    assert reviewed(DOUBLE, [{"call": "f(3.0)", **lax}]).strength.share == 0


def test_an_endless_mutant_is_caught(reviewed):
    solution = "def f(x):\n    steps = 0\n    while x > 0:\n        x -= 1\n        steps += 1\n    return steps\n"
    assert reviewed(solution, ["f(3)"]).strength.share == 1


def test_a_mutant_that_breaks_a_rule_is_caught(reviewed):
    solution = NUMPY + "def f(x):\n    return len({int(label) for label in np.unique(x)})\n"
    tests = [{"call": "f(rng.integers(0, 3, n))", "sizes": [20]}]
    assert reviewed(solution, tests, rules={"vectorised": True}).strength.survivors == []
