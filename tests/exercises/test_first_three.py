"""The first three solutions against independent oracles, on the exercises' own cases."""

import inspect
import marshal
from fractions import Fraction

import numpy as np
import pytest
from scipy.special import log_expit
from sklearn import metrics
from sklearn.svm import SVC

from graders.prepare.cases import plan
from graders.runner import seeding

HALF_A_UNIT = 0.5e-4 + 1e-9
EXACT_MARGIN = "a margin of exactly 1"


def solution_of(exercise):
    names = {}
    exec(exercise.spec.solution, names)
    return names[exercise.spec.entrypoint[0]]


def arguments_by_case(exercise):
    """What each example and hidden case passes, with the defaults filled in."""
    signature = inspect.signature(solution_of(exercise))
    found = {}
    for case in plan(exercise.spec):
        scope = {"np": np, "rng": seeding.generator(case.inputs.seed), "n": case.inputs.n}
        scope[exercise.spec.entrypoint[0]] = signature.bind
        exec(marshal.loads(case.inputs.setup), scope)
        bound = eval(marshal.loads(case.inputs.call), scope)
        bound.apply_defaults()
        found[case.name] = bound.args
    return found


def fractions(values):
    """The decimals as typed, not their nearest floats."""
    return np.vectorize(lambda value: Fraction(str(value)), otypes=[object])(values)


def exact_descent(X, y, lam, lr, epochs):
    """Gives `w`, `b` and every margin met on the way, one sample at a time and with no rounding."""
    X, y, lam, lr = fractions(X), fractions(y), Fraction(str(lam)), Fraction(str(lr))
    w, b, margins = 0 * X[0], Fraction(0), []
    for _ in range(epochs):
        next_w, next_b = (1 - lr * lam) * w, b
        for row, label in zip(X, y, strict=True):
            margins.append(label * (sum(row * w) + b))
            if margins[-1] < 1:
                next_w, next_b = next_w + lr * label * row / len(y), next_b + lr * label / len(y)
        w, b = next_w, next_b
    return w, b, margins


@pytest.fixture(scope="module")
def descents(built_in):
    cases = arguments_by_case(built_in["svm-subgradient"])
    return {name: (arguments, *exact_descent(*arguments)) for name, arguments in cases.items()}


def test_hinge_loss_agrees_with_exact_arithmetic_and_scikit_learn(built_in):
    hinge_loss = solution_of(built_in["hinge-loss"])
    for name, (y, scores) in arguments_by_case(built_in["hinge-loss"]).items():
        exact = sum(max(0, 1 - margin) for margin in fractions(y) * fractions(scores)) / Fraction(len(y))
        # scikit-learn needs both classes, so one of each is added with no weight.
        library = metrics.hinge_loss([*y, -1, 1], [*scores, 0, 0], sample_weight=[1] * len(y) + [0, 0])
        assert [float(exact), library] == pytest.approx([hinge_loss(y, scores)] * 2, abs=HALF_A_UNIT), name


def test_logistic_loss_agrees_with_scipy(built_in):
    logistic_loss = solution_of(built_in["logistic-loss"])
    for name, (y, scores) in arguments_by_case(built_in["logistic-loss"]).items():
        expected = -log_expit(np.multiply(y, scores, dtype=float)).mean()
        assert logistic_loss(y, scores) == pytest.approx(expected, abs=HALF_A_UNIT), name


def test_logistic_loss_is_scikit_learns_cross_entropy(built_in):
    rng = np.random.default_rng(0)
    y, scores = rng.choice([-1, 1], 200), rng.normal(0, 3, 200)
    expected = metrics.log_loss(y, 1 / (1 + np.exp(-scores)))
    assert solution_of(built_in["logistic-loss"])(y, scores) == pytest.approx(expected, abs=HALF_A_UNIT)


def test_svm_steps_agree_with_exact_arithmetic(built_in, descents):
    train_svm = solution_of(built_in["svm-subgradient"])
    for name, (arguments, exact_w, exact_b, _) in descents.items():
        w, b = train_svm(*arguments)
        assert [*w, b] == pytest.approx([*map(float, exact_w), float(exact_b)], abs=HALF_A_UNIT), name


def test_svm_converges_to_scikit_learns_optimum(built_in):
    rng = np.random.default_rng(0)
    y = rng.choice([-1, 1], 60)
    X, lam = rng.normal(size=(60, 2)) + 0.7 * y[:, None] + 0.5, 0.1
    best = SVC(kernel="linear", C=1 / (lam * len(y)), tol=1e-8).fit(X, y)
    w, b = solution_of(built_in["svm-subgradient"])(X, y, lam=lam, lr=0.01, epochs=10_000)

    def objective(w, b):
        return lam / 2 * w @ w + metrics.hinge_loss(y, X @ w + b)

    # The best `w` is unique, but a whole range of `b` can be as good.
    assert w == pytest.approx(best.coef_[0], abs=0.01)
    assert objective(w, b) == pytest.approx(objective(best.coef_[0], best.intercept_[0]), abs=1e-4)


def test_svm_margins_stay_clear_of_1_so_that_right_programs_cannot_drift_apart(descents):
    for name, (*_, margins) in descents.items():
        if name != EXACT_MARGIN:
            assert all(abs(margin - 1) > 1e-6 for margin in margins), name


def test_the_exact_margin_case_meets_1_in_numbers_that_floats_hold_exactly(descents):
    (X, y, lam, lr, _), w, b, margins = descents[EXACT_MARGIN]
    assert 1 in margins
    numbers = [*fractions([*np.ravel(X), lam, lr]), Fraction(1, len(y)), *w, b, *margins]
    assert all(Fraction(float(number)) == number for number in numbers)
