"""The track's solutions against independent references, and the numbers that its lessons quote."""

import re
from fractions import Fraction
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import optimize, special, stats
from sklearn import metrics
from sklearn.calibration import calibration_curve
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

TRACK = Path(__file__).parents[2] / "exercises" / "losses-and-margins"
PATTERNS = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])
TWO_POINTS = ([-1, 1], [0, 1])


@pytest.fixture
def data():
    """Two overlapping, unbalanced classes, and the scores of a rough classifier."""
    rng = np.random.default_rng(7)
    y = np.repeat([1, -1], [36, 24])
    X = rng.normal(size=(60, 2)) + y[:, None] * [0.9, 0.5] + 0.3
    return SimpleNamespace(X=X, y=y, ones=(y + 1) // 2, scores=X @ [1.2, 0.7] - 0.2)


def assert_rounds_to(result, exact):
    assert_allclose(result, exact, rtol=0, atol=5.1e-5)


def logistic_regression(X, y, C):
    return LogisticRegression(C=C, solver="newton-cholesky", tol=1e-12).fit(X, y)


def svm(X, y, C):
    return SVC(kernel="linear", C=C, tol=1e-9).fit(X, y)


def parameters(model):
    return np.append(model.coef_, model.intercept_)


def slope(f, at, h=1e-5):
    return (f(at + h) - f(at - h)) / (2 * h)


def squared_cost(theta, x=TWO_POINTS[0], y=TWO_POINTS[1]):
    return ((special.expit(np.multiply.outer(theta, x)) - y) ** 2).sum(axis=-1)


def entropy_cost(theta, x=TWO_POINTS[0], y=TWO_POINTS[1]):
    return -stats.bernoulli.logpmf(y, special.expit(np.multiply.outer(theta, x))).sum(axis=-1)


def test_zero_one_loss(solution, data):
    result = solution("zero-one-loss").zero_one_loss(data.y, data.scores)
    assert_rounds_to(result, metrics.zero_one_loss(data.y, np.sign(data.scores)))


def test_squared_hinge_loss(solution, data):
    exact = sum(max(0, 1 - Fraction(margin)) ** 2 for margin in data.y * data.scores) / len(data.y)
    assert_rounds_to(solution("squared-hinge-loss").squared_hinge_loss(data.y, data.scores), float(exact))


def test_sigmoid(solution):
    scores = np.linspace(-660, 660, 1321)
    assert_allclose(solution("stable-sigmoid").sigmoid(scores), special.expit(scores), rtol=1e-12)


def test_log_odds(solution):
    code, p = solution("log-odds"), np.linspace(0.01, 0.99, 50)
    assert_rounds_to(code.log_odds(p), special.logit(p))
    assert_rounds_to(code.add_evidence(p, -1.3), special.expit(special.logit(p) - 1.3))


def test_cross_entropy_is_the_logistic_loss(solution, data):
    probs = special.expit(data.scores)
    result = solution("cross-entropy-from-probabilities").cross_entropy(data.ones, probs)
    assert_rounds_to(result, metrics.log_loss(data.ones, probs))
    assert result == solution("logistic-loss").logistic_loss(data.y, data.scores)


def test_likelihood(solution, data):
    given = stats.bernoulli.pmf(data.ones, special.expit(data.scores))
    result = solution("likelihood-of-labels").likelihood_summary(data.ones, data.scores)
    assert_rounds_to(result, [-np.log(given.prod()), stats.gmean(given)])


def test_hinge_subgradient_never_rises_above_the_loss(solution):
    y, scores = np.repeat([1, -1], 17), np.tile(np.arange(-8, 9) / 4, 2)
    g = solution("hinge-subgradient").hinge_subgradient(y, scores)
    t = np.arange(-32, 33)[:, None] / 8
    assert np.all(np.maximum(0, 1 - y * t) >= np.maximum(0, 1 - y * scores) + g * (t - scores))


def test_logistic_gradient(solution, data):
    gradient = solution("logistic-gradient").logistic_gradient
    measured = slope(lambda s: -special.log_expit(data.y * s), data.scores)
    assert_allclose(gradient(data.y, data.scores), measured, rtol=1e-7)
    assert gradient([1], [600])[0] < 0


def test_finite_difference_check(solution):
    w = np.array([0.3, -0.8, 1.1])
    check, exact = solution("finite-difference-check").check_gradient, optimize.rosen_der(w)
    measured, error = check(optimize.rosen, w, exact)
    assert_allclose(measured, exact, atol=1e-4)
    assert error == 0
    assert check(optimize.rosen, w, 2 * exact)[1] == 0.5


def test_cost_curves(solution, data):
    thetas, x = np.linspace(-2, 2, 9), data.X[:, 0]
    result = solution("sigmoid-cost-curves").cost_curves(thetas, x, data.ones)
    assert_rounds_to(result, [cost(thetas, x, data.ones) for cost in (squared_cost, entropy_cost)])


def test_curvatures(solution, data):
    thetas, x, h = np.linspace(-2, 2, 9), data.X[:, 0], 1e-3
    results = solution("cost-curvature").curvatures(thetas, x, data.ones)
    for result, cost in zip(results, (squared_cost, entropy_cost), strict=True):
        below, at, above = (cost(thetas + step, x, data.ones) for step in (-h, 0, h))
        assert_allclose(result, (below - 2 * at + above) / h**2, atol=2e-4)


def test_only_one_of_the_two_chords_shows_the_bend(solution):
    chord_test = solution("chord-test").chord_test
    gaps, passes = chord_test(squared_cost, -3, 0, points=301)
    t = np.linspace(-3, 0, 301)
    assert_rounds_to(gaps, squared_cost(t) - np.interp(t, [-3, 0], squared_cost([-3, 0])))
    assert not passes
    assert round(gaps.max(), 3) == 0.185
    assert chord_test(squared_cost, -1, 3, points=4001)[1]
    assert chord_test(entropy_cost, -3, 0, points=301)[1]


def test_squared_cost_is_concave_below_minus_ln_2(solution):
    thetas = np.linspace(-3.2, 3.2, 129)
    squared, entropy = solution("cost-curvature").curvatures(thetas, *TWO_POINTS)
    assert np.array_equal(squared < 0, thetas < -np.log(2))
    assert np.all(entropy > 0)
    root = optimize.brentq(lambda t: slope(lambda u: slope(squared_cost, u, 1e-3), t, 1e-3), -2, 0)
    assert root == pytest.approx(-np.log(2), abs=1e-5)


def test_gradient_descent(solution, data):
    w, b, losses = solution("logistic-regression-descent").train_logistic(data.X, data.y, lr=1.0, epochs=1500)
    model = logistic_regression(data.X, data.y, np.inf)
    assert_rounds_to([*w, b], parameters(model))
    assert_rounds_to(losses[-1], metrics.log_loss(data.y, model.predict_proba(data.X)))


@pytest.mark.parametrize("C", [0.02, 1.0, 30.0])
def test_l2_penalty(solution, data, C):
    w, b = solution("logistic-l2-penalty").train_penalised(data.X, data.y, C=C, lr=0.8, epochs=1500)
    assert_rounds_to([*w, b], parameters(logistic_regression(data.X, data.y, C)))


def test_newton_converges_in_a_few_steps(solution, data):
    w, b = solution("newton-logistic").newton_logistic(data.X, data.y, lam=0.05, steps=6)
    assert_allclose([*w, b], parameters(logistic_regression(data.X, data.y, 1 / (0.05 * 60))), atol=1e-9)


def test_support_vectors(solution, data):
    model = svm(data.X, data.y, 1.0)
    groups = solution("support-vectors").support_vectors(data.X, data.y, model.coef_[0], model.intercept_[0])
    assert sorted(np.concatenate(groups)) == sorted(model.support_)
    assert np.array_equal(groups[2], np.flatnonzero(model.predict(data.X) != data.y))


def test_widest_street_is_the_gap_between_the_classes(solution):
    X, y = [[0, 0], [-2, 1], [3, 4], [6, 5]], [-1, -1, 1, 1]
    model = svm(X, y, 1e6)
    assert_rounds_to(solution("margin-width").margin_geometry(X, y, model.coef_[0], model.intercept_[0]), [5, 2.5])


def test_soft_margin_picks_the_svm_trained_with_the_same_price(solution, data):
    prices = [0.01, 0.1, 5.0]
    models = [svm(data.X, data.y, C) for C in prices]
    candidates = np.array([parameters(model) for model in models])
    for index, (C, model) in enumerate(zip(prices, models, strict=True)):
        costs, best = solution("soft-margin").choose_street(data.X, data.y, candidates[:, :2], candidates[:, 2], C)
        dual = np.abs(model.dual_coef_).sum() - (model.coef_**2).sum() / 2
        assert best == index
        assert costs[best] == pytest.approx(dual, abs=2e-4)


def test_far_point_shift(solution, data):
    x, grid = data.X[:, 0], np.linspace(-2, 2, 4001)

    def fitted(x, y):
        losses = (lambda t: metrics.hinge_loss(y, x - t), lambda t: -special.log_expit(y * (x - t)).sum())
        # The hinge has a flat bottom, and a slight tilt each way finds its two ends.
        ends = [
            [optimize.fminbound(lambda t, f=f, tilt=tilt: f(t) + tilt * t, -2, 2) for tilt in (-1e-4, 1e-4)]
            for f in losses
        ]
        return np.mean(ends, axis=1)

    shifts = solution("far-point-shift").threshold_shifts(x, data.y, 40, -1, grid)
    assert_allclose(shifts, fitted(np.append(x, 40), np.append(data.y, -1)) - fitted(x, data.y), atol=2e-3)


def test_the_hinge_ignores_a_far_point_only_on_its_own_side(solution, data):
    shifts, grid = solution("far-point-shift").threshold_shifts, np.linspace(-2, 2, 4001)
    own, wrong, further = (shifts(data.X[:, 0], data.y, *extra, grid) for extra in ((3, 1), (50, -1), (500, -1)))
    assert own[0] == 0 > own[1]
    assert min(wrong) > 0
    assert wrong == further
    for loss in (solution("hinge-loss").hinge_loss, solution("logistic-loss").logistic_loss):
        assert loss([1], [-500]) - loss([1], [-50]) == 450


def test_reliability(solution, data):
    probs = special.expit(data.scores)
    promised, observed, ece = solution("reliability-diagram").reliability(data.ones, probs, bins=6)
    assert_rounds_to([observed, promised], calibration_curve(data.ones, probs, n_bins=6))
    gaps = np.histogram(probs, bins=6, range=(0, 1), weights=probs - data.ones)[0]
    assert_rounds_to(ece, np.abs(gaps).sum() / len(probs))


def test_reliability_plot_uses_the_best_hinge_weight(built_in):
    x = np.linspace(-6, 6, 4001)
    p, density = special.expit(3 * x), stats.norm.pdf(x)
    best = optimize.fminbound(lambda w: density @ (p * (1 - w * x).clip(0) + (1 - p) * (1 + w * x).clip(0)), 0, 6)
    assert f"np.exp(-{best:.1f} * x)" in built_in["reliability-diagram"].spec.plots[0].setup


@pytest.mark.parametrize(
    ("positives", "negatives", "svm_parameters", "score_at_10", "agreement"),
    [
        ([1, 2, 6, 8], [8, 6, 2, 1], [2, 0, -1], 1.10, [True, True, True, True]),
        ([7, 5, 1, 1], [0, 2, 1, 4], [-2, 0, 1], 0.50, [True, True, False, True]),
    ],
)
def test_binary_features(solution, positives, negatives, svm_parameters, score_at_10, agreement):
    X = np.vstack([PATTERNS.repeat(positives, axis=0), PATTERNS.repeat(negatives, axis=0)])
    y = np.repeat([1, -1], [sum(positives), sum(negatives)])
    assert_allclose(parameters(svm(X, y, 1.0)), svm_parameters, atol=1e-6)
    compare = solution("binary-features").compare_on_signs
    scores, agree = compare(positives, negatives, svm_parameters[:2], svm_parameters[2])
    assert_rounds_to(scores, logistic_regression(X, y, np.inf).decision_function(PATTERNS))
    assert round(scores[2], 2) == score_at_10
    assert agree.tolist() == agreement


def test_the_whole_contest(solution, data):
    code, lam = solution("hinge-versus-logistic"), 0.2
    X, y, X_test, y_test = data.X[::2], data.y[::2], data.X[1::2], data.y[1::2]
    scaler = StandardScaler().fit(X)
    train, test = scaler.transform(X), scaler.transform(X_test)
    logistic, hinge = (fit(train, y, 1 / (lam * len(y))) for fit in (logistic_regression, svm))
    assert_allclose(np.append(*code.fit_logistic(train, y, lam)), parameters(logistic), atol=1e-8)
    assert_allclose(np.append(*code.fit_svm(train, y, lam, 20_000)), parameters(hinge), atol=0.01)
    assert code.compare_classifiers(X, y, X_test, y_test, lam, 20_000) == pytest.approx(
        {
            "logistic_accuracy": logistic.score(test, y_test),
            "svm_accuracy": hinge.score(test, y_test),
            "agreement": np.mean(logistic.predict(test) == hinge.predict(test)),
            "support": len(hinge.support_),
            "log_loss": metrics.log_loss(y_test, logistic.predict_proba(test)),
        }
    )


def test_the_lesson_links_every_exercise_once_and_in_order(built_in):
    links = re.findall(r"\[([^\]]+)\]\(/exercises/([^)]+)\)", (TRACK / "track.md").read_text(encoding="utf-8"))
    ids = sorted((path.stem for path in TRACK.glob("*.yaml")), key=lambda name: built_in[name].spec.order)
    assert links == [(built_in[name].spec.title, name) for name in ids]
