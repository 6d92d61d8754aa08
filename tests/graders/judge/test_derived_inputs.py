"""Inputs derived from the examples: small, valid, and never a hidden test's."""

import time
from random import Random

import numpy as np
import pytest

from graders import LocalGrader
from graders.judge.derived_inputs import derived_inputs
from graders.review.validity import check_valid_inputs
from graders.runner.deriving.mutations import mutate
from graders.values import codec
from graders.values.render import show
from graders.values.source import as_source
from tests.support import make_exercise

SEARCH = "def f(x, seq): return sum(item < x for item in seq)"
SEARCHES = ["f(42, (-5, 1, 3, 7))", "f(42, [1, 5, 10])", "f(5, (1, 5, 10))", "f(-9, [-5, 3, 4, 8, 9])", "f(100, [])"]
TOTAL = "def f(x): return sum(x)"


def literal(solution, calls, examples=1, **fields):
    cases = [{"call": call} if isinstance(call, str) else call for call in calls]
    return make_exercise(solution, cases[examples:], examples=cases[:examples], **fields)


def paste(code, case):
    names = {"np": np}
    exec(code + "\n" + case.setup, names)
    return eval(case.call, names)


def passed_to_f(grader, exercise):
    inputs = derived_inputs(grader.prepare(exercise))
    return [paste("f = lambda *values, **named: (*values, *named.values())", answer.case) for answer in inputs]


@pytest.mark.parametrize(
    ("wrong", "is_cause"),
    [
        ("return sum(item <= x for item in seq)", lambda x, seq: x in seq),
        ("return sum(item < x for item in seq) if seq else None", lambda x, seq: not seq),
        ("return sum(item < abs(x) for item in seq)", lambda x, seq: x < 0),
    ],
)
def test_a_mistake_that_passes_the_examples_gets_a_small_input(grader, wrong, is_cause):
    report = grader.grade(literal(SEARCH, SEARCHES, 2), f"def f(x, seq): {wrong}")
    x, seq = paste("f = lambda *values: values", report.counterexample)
    assert is_cause(x, seq) and len(seq) <= 2
    assert report.feedback[-2].startswith(f"The counterexample `{report.counterexample.call}`")


KINDS = {
    "strings": (
        "def f(text): return len(text.split())",
        ["f('to be or not')", "f(' a  b')", "f('')", "f('word')"],
        ("split()", "split(' ')"),
    ),
    "a class": (
        "class f:\n    def fit(self, x): self.top = max(x); return self\n    def gap(self, y): return self.top - y",
        [
            {"setup": "model = f().fit([3, 9, 4])", "call": "model.gap(2)"},
            "f().fit([-7, -2]).gap(5)",
            "f().fit([1, 2, 2, 8]).gap(-4)",
        ],
        ("max(x)", "max([0, *x])"),
    ),
    "related shapes": (
        "import numpy as np\ndef f(X, w): return np.maximum(X @ w, 0)",
        [
            {"setup": "X = np.array([[1.0, 2.0], [3.0, 4.0], [5.0, 0.5]])\nw = np.ones(2)", "call": "f(X, w=w)"},
            "f(-np.eye(4), np.arange(4.0))",
            "f(np.ones((1, 3)), -np.ones(3))",
        ],
        ("np.maximum(X @ w, 0)", "abs(X @ w)"),
    ),
    "records": (
        "def f(people): return [name for name, age in people if age >= 18]",
        ["f([('ann', 30), ('bo', 17), ('cy', 19)])", "f([('di', 18)])", "f([('ed', 2), ('flo', 61)])"],
        (">=", ">"),
    ),
    "ragged lists": (
        "def f(rows): return [max(row, default=0) for row in rows]",
        ["f([[1, 2], [7], [3, 5, 4]])", "f([[], [6]])"],
        (", default=0", ""),
    ),
    "a dict": (
        "def f(counts): return sorted(word for word in counts if counts[word])",
        ["f({'rain': 3, 'sun': 1, 'fog': 2})", "f({'hail': 0, 'snow': 8})", "f({'ice': 4})"],
        (" if counts[word]", ""),
    ),
    "very large": (
        "import math\ndef f(x): return [max(v, 0) + math.log1p(math.exp(-abs(v))) for v in x]",
        ["f([0.5, -1.0, 2.0])", "f([800.0])", "f([1.0, 3.0])"],
        ("max(v, 0) + math.log1p(math.exp(-abs(v)))", "math.log1p(math.exp(v))"),
    ),
    "another container": (
        "def f(x): return [*x, 0]",
        ["f([4, 1, 2])", "f((3, 5))"],
        ("[*x, 0]", "x + [0]"),
    ),
    "a drawn example": (
        TOTAL,
        [{"call": "f(rng.integers(1, 9, n).tolist())", "sizes": [5]}, "f([-3, 2])"],
        ("sum(x)", "sum(map(abs, x))"),
    ),
}


@pytest.mark.parametrize("kind", KINDS)
def test_any_kind_of_input_is_derived_and_can_be_pasted(grader, kind):
    solution, calls, slip = KINDS[kind]
    report = grader.grade(literal(solution, calls), solution.replace(*slip))
    assert report.cases[0].passed and not report.counterexample.passed
    assert show(paste(solution, report.counterexample)) == report.counterexample.expected


def test_each_of_several_entrypoints_gets_inputs(grader):
    solution = f"{TOTAL}\ndef g(x): return max(x)"
    exercise = literal(solution, ["f([1, 2])", "g([4, 3, 5])", "f([7])", "g([-1, -8])"], 2, entrypoint=["f", "g"])
    assert grader.grade(exercise, solution.replace("max(x)", "max(0, *x)")).counterexample.call.startswith("g([-")


def test_what_the_generators_miss_is_derived(grader):
    exercise = literal(TOTAL, ["f([1, 2, 3])", {"call": "f(rng.integers(1, 9, 4).tolist())"}, "f([-6, 2])"])
    assert "-" in grader.grade(exercise, "def f(x): return sum(map(abs, x))").counterexample.call


HOLDS = {
    "sorted and distinct": (["f([1, 4, 6, 9])", "f([-3, 0, 8])", "f([2])"], lambda x: x == sorted(set(x))),
    "not empty or negative": (["f([3, 0, 3, 7])", "f([5])", "f([9, 2])"], lambda x: x and min(x) >= 0),
    "labels": (["f([1, -1, 1, 1])", "f([-1])", "f([1, -1, -1])"], lambda y: set(y) <= {1, -1}),
    "rows that sum to one": (
        ["f(np.array([[0.5, 0.5], [0.9, 0.1], [0.2, 0.8]]))", "f(np.array([[0.1, 0.2, 0.7]]))"],
        lambda p: np.allclose(p.sum(1), 1) and p.min() > 0,
    ),
    "equal lengths": (["f([1, 2, 3], [6, 5, 4])", "f([7], [0])", "f([], [])"], lambda a, b: len(a) == len(b)),
    "an index": (["f([5, 6, 7, 9], 3)", "f([8], 0)", "f([2, 1, 9], 1)"], lambda x, at: 0 <= at < len(x)),
    "a member": (["f([5, 6, 7, 9], 6)", "f([8], 8)", "f([2, 1, 9], 9)"], lambda x, item: item in x),
    "in order": (["f(2, 9)", "f(-8, -1)", "f(0, 40)", "f(20, 21)"], lambda low, high: low < high),
    "a covariance": (
        ["f(np.array([[4.0, 1.0, 0.0], [1.0, 3.0, -1.0], [0.0, -1.0, 2.0]]))", "f(np.eye(2))"],
        lambda m: np.array_equal(m, m.T) and np.linalg.eigvalsh(m).min() > 0,
    ),
    "an option": (
        ["f([1, 2, 4], 'mean')", "f([3], 'sum')", "f([5, 1], 'mean')"],
        lambda _, how: how in ("mean", "sum"),
    ),
    "an option that the solution does not name": (
        ["f([1, 2, 4], 'total')", "f([3], 'mean')", "f([5, 1], 'other')", "f([8, 0], 'total')"],
        lambda _, how: how in ("total", "mean", "other"),
    ),
    "one word": (["f('rain')", "f('a')", "f('sunny')"], lambda word: word.isalpha() and word.islower()),
    "a size that a callback needs": (
        ["f(lambda v: v[2], [1, 2, 4])", "f(sum, [3])", "f(sum, [5, -1])"],
        lambda _, x: len(x) == 3,
    ),
    "a rule of one mode": (
        ["f([1, 2, 3], [4, 5, 9], True)", "f([7], [2], True)", "f([1], [2, 3], False)", "f([8, 9], [1], False)"],
        lambda a, b, paired: not paired or len(a) == len(b),
    ),
}


@pytest.mark.parametrize("name", HOLDS)
def test_what_holds_in_every_case_holds_in_every_derived_input(grader, name):
    calls, holds = HOLDS[name]
    inputs = passed_to_f(grader, literal("def f(a, b=0, c=0): return 'mean'", calls))
    assert len(inputs) >= 5
    assert all(holds(*values) for values in inputs)


def test_a_method_is_given_what_fits_its_constructors_arguments(grader):
    solution = "class f:\n    def __init__(self, w): self.w = w\n    def dot(self, x): return sum(map(min, self.w, x))"
    exercise = literal(solution, ["f([1, 2, 3]).dot([4, 0, 5])", "f([7]).dot([2])", "f([0, 9]).dot([1, 1])"])
    same_length = solution.replace("sum(map(min, self.w, x))", "len(x) == len(self.w)")
    assert {paste(same_length, answer.case) for answer in derived_inputs(grader.prepare(exercise))} == {True}


def test_no_input_is_offered_on_which_an_alternative_disagrees(grader):
    first, last = "def f(x): return x.index(max(x))", "def f(x): return len(x) - 1 - x[::-1].index(max(x))"
    calls = ["f([1, 1, 5, 2])", "f([7])", "f([3, 9])"]

    def ties(**fields):
        return [x for (x,) in passed_to_f(grader, literal(first, calls, **fields)) if x.count(max(x)) > 1]

    assert ties() and not ties(alternatives=[last])


def test_an_example_without_the_tests_check_is_not_varied(grader):
    test = {"call": "f([4, 4, 1])", "check": "assert result in (0, 1)"}
    assert not passed_to_f(grader, literal("def f(x): return x.index(max(x))", ["f([1, 5, 2, 3])", test]))


def test_an_order_that_a_test_ignores_is_ignored(grader):
    test = {"call": "f([9, -4, 9])", "compare": {"up_to": "order"}}
    exercise = literal("def f(x): return list(dict.fromkeys(x))", ["f([1, 2, 2, 5])", test])
    assert "-" in grader.grade(exercise, "def f(x): return sorted(set(map(abs, x)))").counterexample.call


def test_drawn_and_derived_inputs_meet_the_authors_conditions(grader):
    drawn = {"call": "f(rng.integers(1, 9, n).tolist())", "sizes": [40]}
    exercise = literal(TOTAL, ["f([9, 1, 5])", "f([7, 8])", drawn], valid=["sum(x) >= 12", "other > 0"])
    assert min(sum(x) for (x,) in passed_to_f(grader, exercise)) >= 12
    assert int(grader.grade(exercise, "def f(x): return 0").counterexample.expected) >= 12


@pytest.mark.parametrize(
    ("condition", "complaint"),
    [("len(x) > 2", "is false, or raises, on “Test 1”"), ("x.size", "on “Example 1”"), ("y > 0", "applies to no call")],
)
def test_the_review_holds_a_condition_against_the_cases(grader, condition, complaint):
    exercise = literal(TOTAL, ["f([9, 1, 5])", "f([7, 8])"], valid=["np.array(x) > 0", condition])
    (problem,) = check_valid_inputs(grader.prepare(exercise))
    assert complaint in problem.cause
    assert condition in exercise.text.split("\n")[problem.line - 1]


def test_a_solution_that_never_ends_on_an_odd_input_is_not_waited_for(grader):
    solution = "def f(a, b):\n    while a != b:\n        a, b = (a - b, b) if a > b else (a, b - a)\n    return a"
    exercise = literal(solution, ["f(12, 18)", "f(0, 0)", "f(35, 14)", "f(7, 1)"], limits={"seconds": 60})
    inputs = passed_to_f(grader, exercise)
    assert inputs and all(a == b or (a and b) for a, b in inputs)


ENDLESS = "def f(x):\n    while x[0] {}:\n        pass\n    return sum(map(abs, x))"


def test_code_that_never_ends_on_a_derived_input_alone_is_neither_waited_for_nor_shown(grader):
    exercise = literal(TOTAL, ["f([3, 1, 5])", "f([-7, 8])"], limits={"seconds": 60})
    started = time.monotonic()
    shown = grader.grade(exercise, ENDLESS.format("not in (3, -7)")).counterexample
    assert time.monotonic() - started < 30
    assert shown is None or shown.failure == "wrong_value"


def test_code_that_ran_out_of_time_is_shown_an_input_on_which_it_does(grader):
    exercise = literal(TOTAL, ["f([3, 1, 5])", "f([-7, 8])"], limits={"seconds": 0.2})
    report = grader.grade(exercise, ENDLESS.format("< 0").replace("sum(map(abs, x))", "sum(x)"))
    assert (report.counterexample.failure, report.counterexample.call[:4]) == ("time_limit", "f([-")
    assert "(0.1 s)" in report.feedback[0]


def test_the_same_cases_give_the_same_inputs_however_they_are_worded(grader):
    first = passed_to_f(grader, literal(SEARCH, SEARCHES, 2))
    assert first == passed_to_f(LocalGrader(grader.sandbox), literal(SEARCH, SEARCHES, 2, prompt="Other words."))


def test_derived_inputs_change_no_diagnosis_or_signature(grader):
    mistake = {"message": "Equal items come after.", "code": SEARCH.replace("<", "<=")}
    exercise = literal(SEARCH, SEARCHES, 2, mistakes=[mistake])
    # It is like the mistake on every graded case, and on no short list.
    code = "def f(x, seq): return sum(item <= x for item in seq) + (len(seq) == 2)"
    shown, locked = (grader.grade(exercise, code, counterexample=allowed) for allowed in (True, False))
    assert shown.counterexample and not locked.counterexample
    assert (shown.feedback[0], shown.signature, shown.score) == (mistake["message"], locked.signature, locked.score)


def test_an_author_can_turn_them_off(grader):
    assert not passed_to_f(grader, literal(SEARCH, SEARCHES, 2, counterexample=False))


def test_right_code_is_accepted_whatever_it_does_on_other_inputs(grader):
    report = grader.grade(literal(SEARCH, SEARCHES, 2), f"{SEARCH} + (len(seq) == 2)")
    assert (report.status, report.counterexample) == ("accepted", None)


@pytest.mark.parametrize("seed", range(5))
def test_a_mutation_leaves_its_data_alone_and_gives_plain_data(seed):
    random = Random(seed)
    data = [np.eye(2), np.array(["a", "b"]), {"k": [1, 2], "t": (0.5, "s")}, [[1], [2, 3]], {1, 2}, True, None, 3]
    for _ in range(200):
        before = codec.encode(data)
        changed = mutate(data, random, shrinking=False)
        assert codec.encode(data) == before
        assert as_source(eval(as_source(changed))) == as_source(changed)
        data = changed if len(as_source(changed)) > 80 else data


def test_a_function_with_no_example_borrows_one_and_names_stay_whole(grader):
    solution = (
        "SAMPLE = [('May', '3')]\n"
        "def f(month, days): return sum(each == month for each, _ in days)\n"
        "def g(month, days): return f(month, days) == 1\n"
    )
    short = "[('May', '1'), ('June', '2')]"
    long = "[('May', '4'), ('May', '5'), ('June', '12'), ('July', '4')]"
    calls = [f"{name}({month!r}, {days})" for name in "fg" for month in ("May", "July") for days in (short, long)]
    exercise = literal(solution, calls, entrypoint=["f", "g"], starter="def f(): ...\ndef g(): ...")
    report = grader.grade(exercise, solution.replace("== 1", ">= 1"))
    month, days = paste("g = lambda *values: values", report.counterexample)
    assert [each for each, _ in days].count(month) > 1
    assert {each for each, _ in days} <= {"May", "June"}
