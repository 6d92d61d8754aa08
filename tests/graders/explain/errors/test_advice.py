"""Each piece of advice is given where it fits, and following it in the sandbox makes the code right."""

import re

import numpy as np
import pytest

from graders.explain.errors import removed_names
from graders.explain.errors.advice import _ADVICE
from tests.support import make_exercise

TOTAL = "return x.sum()"
ROWS = "return x.sum(axis=1)"
# The right code, the wrong code, the advice, and the wrong code after following it.
FORMS = [
    (TOTAL, "return x.sum(keepdims=True)", "`.item()`", "return x.sum(keepdims=True).item()"),
    (TOTAL, "return [x.sum()]", "`[0]`", "return [x.sum()][0]"),
    (TOTAL, "return str(x.sum())", "not its text", TOTAL),
    (TOTAL, "return x.sum(), 1", "return that item alone", TOTAL),
    (TOTAL, "return x.sum", "add `()`", TOTAL),
    (TOTAL, ROWS, "The sum of your values", f"{ROWS}.sum()"),
    (ROWS, "return x.sum(1)[:, None]", "`np.ravel(...)`", "return np.ravel(x.sum(1)[:, None])"),
    (ROWS, "return map(sum, x)", "`list(...)`", "return list(map(sum, x))"),
    (f"{ROWS}[:, None]", ROWS, "`np.expand_dims(..., -1)`", "return np.expand_dims(x.sum(axis=1), -1)"),
    (f"{ROWS}[None]", ROWS, "`np.expand_dims(..., 0)`", "return np.expand_dims(x.sum(axis=1), 0)"),
    ("return x", "return x[..., None]", "`np.squeeze(..., -1)`", "return np.squeeze(x[..., None], -1)"),
    ("return x", "return [x]", "`[0]`", "return [x][0]"),
    ("return x", "return x[None]", "`np.squeeze(..., 0)`", "return np.squeeze(x[None], 0)"),
    ("return (x > 2) * 1", "return x > 2", "`np.multiply(..., 1)`", "return np.multiply(x > 2, 1)"),
]
# The wrong code, the advice, and the code after following it, which is the solution too.
EXCEPTIONS = [
    ("raise NotImplementedError", "placeholder", TOTAL),
    ("return x.sort() + 1", "work in place", "return np.sort(x) + 1"),
    ("return x.sum + 1", "named but not called", "return x.sum() + 1"),
    ("return x ^ 2", "`**`", "return x ** 2"),
    ("return max(2, x)", "`np.maximum`", "return np.maximum(2, x)"),
    ("return x[2 < x < 4]", "`(a > 0) & (b > 0)`", "return x[(2 < x) & (x < 4)]"),
    ("return np.max(2, x)", "is an axis", "return np.maximum(2, x)"),
    ("return np.max(x, 1e-9)", "is an axis", "return np.maximum(x, 1e-9)"),
    ("return x.tolist() * 0.5", "`np.asarray(...)`", "return np.asarray(x.tolist()) * 0.5"),
    ("return x.tolist().T", "`np.asarray(...)`", "return np.asarray(x.tolist()).T"),
    ("return x.tolist()[x > 2]", "`np.asarray(...)`", "return np.asarray(x.tolist())[x > 2]"),
    ("return x.tolist()[0, 1]", "`np.asarray(...)`", "return np.asarray(x.tolist())[0, 1]"),
    ("return x.tolist()[len(x) / 2]", "`//`", "return x.tolist()[len(x) // 2]"),
    ("return np.zeros(len(x), 2)", "`np.zeros((n, d))`", "return np.zeros((len(x), 2))"),
    ("return x.size()", "without parentheses", "return x.size"),
    ("return len(x)(x + 1)", "needs a `*`", "return len(x) * (x + 1)"),
    ("return x / x.sum(1)", "from their last axis", "return x / x.sum(1)[:, None]"),
    ("s = x[0]; s += x; return s", "works in place", "s = x[0]; s = s + x; return s"),
    ("return x @ x", "last axis of `A`", "return x @ x.T"),
    (
        "s = np.arange(2); s += x[0]; return s",
        "`.astype(float)`",
        "s = np.arange(2).astype(float); s += x[0]; return s",
    ),
    ("return round(x, 1)", "use `np.round`", "return np.round(x, 1)"),
    ("return float(x[:1, 0])", "`.item()`", "return float(x[:1, 0].item())"),
    ("return math.exp(800 * x.max())", "too large for a float", "return math.exp(x.max())"),
    ("return math.log(-x.max())", "needs a positive", "return math.log(x.max())"),
    ("return -(x > 2)", "`.astype(float)`", "return -(x > 2).astype(float)"),
    ("return x[len(x)]", "length minus 1", "return x[len(x) - 1]"),
    ("s += x; return s", "read before", "s = 0; s += x; return s"),
    ("return exp(x)", "`np.exp`", "return np.exp(x)"),
    ("return x.exp()", "`np.exp(x)`", "return np.exp(x)"),
    ("return np.norm(x)", "`np.linalg.norm`", "return np.linalg.norm(x)"),
    ("return X", "Did you mean `x`", "return x"),
    ("return x.ptp()", "`np.ptp(x)`", "return np.ptp(x)"),
    ("return np.asscalar(x.sum())", "removed `np.asscalar`. Write `x.item()`", "return x.sum().item()"),
    ("from numpy import alltrue\nreturn alltrue(x)", "Use `np.all`", "return np.all(x)"),
    ("return np.math.floor(x.sum())", "`import math`", "return math.floor(x.sum())"),
    ("return Counter([1])[1]", "`from collections import Counter`", "from collections import Counter\nreturn 1"),
    ("total = 1\nreturn t\u043etal", "On line 6, `t\u043etal` only looks like `total`", "total = 1\nreturn total"),
    ("t\u03bftal = 1\nreturn total", "On line 5, `t\u03bftal` only looks like `total`", "total = 1\nreturn total"),
    ("return x.m\u0435an()", "U+0435", "return x.mean()"),
    ("breakpoint()\nreturn 1", "line 5 starts the debugger, as `breakpoint()`", "return 1"),
    ("return get_ipython()", "only in a notebook", "return 1"),
]


@pytest.mark.parametrize(("right", "wrong", "advice", "mended"), FORMS + [(row[2], *row) for row in EXCEPTIONS])
def test_following_the_advice_makes_the_code_right(graded, right, wrong, advice, mended):
    assert advice in graded(right, wrong).feedback[0]
    assert graded(right, mended).status == "accepted"


def test_all_advice_on_exceptions_is_tried_above():
    untried = [text for *_, text in _ADVICE if not any(advice in text for _, advice, _ in EXCEPTIONS)]
    assert untried == ["Submissions run on one thread."]


@pytest.mark.parametrize(
    ("right", "wrong", "untrue"),
    [
        ("return x[:, :1].sum(axis=0)", "return x[:, :1].sum(axis=1, keepdims=True)", "right"),
        ("return x[:, 0].sum(keepdims=True)", "return x[0, 0]", "right"),
        (TOTAL, "return x[0].sum(keepdims=True)", "right"),
        (TOTAL, "return x[0]", "sum of your values"),
        (TOTAL, "return int(np.inf)", "too large"),
        (TOTAL, "return math.acos(2)", "`log`"),
        (TOTAL, "return [1][0.5]", "np.asarray"),
        (TOTAL, "return [1] + None", "np.asarray"),
        (TOTAL, "return np.relu(x)", "Did you mean"),
        (TOTAL, "return max(1, 2) if x else 0", "`np.maximum`"),
    ],
)
def test_a_cause_that_the_inputs_do_not_prove_is_not_named(graded, right, wrong, untrue):
    examples = [{"call": "f(np.array([[5.0, 1.5]]))"}]
    tests = [{"setup": "x = rng.uniform(1, 9, (n, 2))", "call": "f(x)", "sizes": [1, 5]}]
    assert untrue not in graded(right, wrong, tests, examples).feedback[0]


def test_each_removed_name_is_gone_and_its_successor_runs(graded):
    assert not any(hasattr(np, name) for name in removed_names._WITHOUT_SUCCESSOR)
    uses = ["values = x; index = (0, 0); value = 1.0", *removed_names._METHODS.values()]
    uses += [re.sub(r"^x\.", "x.sum().", each) for each in removed_names._FUNCTIONS.values()]
    assert graded("return 1", "\n".join([*uses, "return 1"])).status == "accepted"


@pytest.mark.parametrize("name", ["float", "int", "NaN", "product", "trapz", "in1d", "alen", "npv", "asfarray"])
def test_a_removed_name_is_said_to_be_removed(graded, name):
    sentence = graded("return 1", f"return np.{name}").feedback[0]
    assert "removed" in sentence
    assert "Did you mean" not in sentence


def test_a_generator_for_a_number_is_not_to_be_collected(graded):
    told = " ".join(graded(TOTAL, "yield x.sum()").feedback)
    assert "`return` it" in told
    assert "list(" not in told


def test_a_misspelt_constructor_is_named(grader):
    code = "class f:\n    def __init__(self, x): self.x = x"
    exercise = make_exercise(code, ["f(2).x"], examples=[{"call": "f(1).x"}])
    assert "two underscores" in grader.grade(exercise, code.replace("__init__", "_init_")).feedback[0]
