"""The track's solutions against independent references, and the numbers that its lessons quote."""

from fractions import Fraction

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import stats
from sklearn import metrics, model_selection
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler


@pytest.fixture
def rng():
    return np.random.default_rng(7)


@pytest.fixture
def labels(rng):
    """Four unbalanced classes, and the predictions of a rough classifier."""
    y = rng.choice(4, size=120, p=[0.5, 0.25, 0.15, 0.1])
    return y, np.where(rng.random(120) < 0.6, y, rng.integers(0, 4, size=120))


@pytest.fixture
def scored(rng):
    """Two classes, and scores with many ties."""
    y = (rng.random(150) < 0.3).astype(int)
    return y, (rng.normal(size=150) + y).round(1)


def line(x, y):
    return np.poly1d(np.polyfit(x, y, 1))


def as_lists(splits):
    return [(train.tolist(), test.tolist()) for train, test in splits]


def test_confusion_matrix(solution, labels):
    table = solution("confusion-matrix").confusion_matrix
    assert_array_equal(table(*labels, 5), metrics.confusion_matrix(*labels, labels=range(5)))
    assert_allclose(table(*labels, 5, True), metrics.confusion_matrix(*labels, labels=range(5), normalize="true"))


@pytest.mark.parametrize("threshold", [-9, 0.5, 9])
def test_precision_recall_f1(solution, scored, threshold):
    y, guesses = scored[0], (scored[1] >= threshold).astype(int)
    reference = metrics.precision_recall_fscore_support(y, guesses, average="binary", zero_division=0)
    assert_allclose(solution("precision-recall-f1").precision_recall_f1(y, guesses), reference[:3])


def test_cohens_kappa(solution, labels):
    kappa = solution("cohens-kappa").cohens_kappa
    assert_allclose(kappa(metrics.confusion_matrix(*labels)), metrics.cohen_kappa_score(*labels))
    assert round(kappa([[891, 99], [1, 9]]), 2) == 0.14


def test_brier_score(solution, labels, rng):
    y, probs = labels[0], rng.dirichlet(np.ones(4), size=120)
    score = sum(metrics.brier_score_loss(y == c, probs[:, c]) for c in range(4))
    baseline = sum(np.var(y == c) for c in range(4))
    assert_allclose(solution("brier-score").brier_score(y, probs), (score, baseline))


@pytest.mark.parametrize("k", [2, 5, 23])
def test_k_fold(solution, rng, k):
    order = rng.permutation(23)
    reference = [(order[train], order[test]) for train, test in model_selection.KFold(k).split(order)]
    assert as_lists(solution("k-fold-splits").k_fold(order, k)) == as_lists(reference)


def test_averages(solution, labels):
    y, guesses = labels
    guesses[:3] = -7
    reference = {f"{kind}_f1": metrics.f1_score(y, guesses, average=kind) for kind in ("macro", "weighted", "micro")}
    reference["balanced_accuracy"] = metrics.recall_score(y, guesses, labels=range(4), average="macro")
    assert solution("macro-micro-averages").averaged_scores(y, guesses) == pytest.approx(reference)


def test_roc(solution, scored):
    fpr, tpr, auc = solution("roc-curve-and-auc").roc(*scored)
    assert_allclose((fpr, tpr), metrics.roc_curve(*scored, drop_intermediate=False)[:2])
    y, scores = scored
    assert_allclose(auc, stats.mannwhitneyu(scores[y == 1], scores[y == 0]).statistic / (y.sum() * (1 - y).sum()))


def test_average_precision(solution, scored):
    average_precision = solution("average-precision").average_precision
    assert_allclose(average_precision(*scored), metrics.average_precision_score(*scored))
    y, scores = scored
    precision, _, cuts = metrics.precision_recall_curve(y, scores)
    best = [precision[:-1][cuts <= score].max() for score in scores[y == 1]]
    assert_allclose(average_precision(y, scores, interpolate=True), np.mean(best))


@pytest.mark.parametrize(("cost_fp", "cost_fn"), [(1, 1), (1, 6), (50, 1)])
def test_cheapest_threshold(solution, scored, cost_fp, cost_fn):
    y, scores = scored

    def cost(t):
        return sum(cost_fn if label else cost_fp for label, s in zip(y, scores, strict=True) if label != (s >= t))

    best = min([*scores, np.inf], key=lambda t: (cost(t), -t))
    assert solution("cost-based-threshold").cheapest_threshold(y, scores, cost_fp, cost_fn) == (best, cost(best))


@pytest.mark.parametrize("k", [1, 4, 20])
def test_ndcg(solution, rng, k):
    grades, scores = rng.integers(0, 6, size=(5, 9)), rng.integers(0, 4, size=(5, 9))
    grades[0] = 0
    untied = scores - np.arange(9) / 100
    reference = [metrics.ndcg_score([2**g - 1], [s], k=k) for g, s in zip(grades, untied, strict=True)]
    assert_allclose(solution("ndcg-at-k").ndcg(grades, scores, k), reference)


@pytest.mark.parametrize(("a", "b"), [(10, 0), (14, 4), (15, 5), (3, 3), (560, 640)])
def test_mcnemar(solution, a, b):
    first, second = np.repeat([0, 1, 0, 1], [a, b, 4, 2]), np.repeat([2, 0, 0, 2], [a, b, 4, 2])
    result = solution("mcnemar-test").mcnemar(np.zeros_like(first), first, second)
    assert_allclose(result, (a, b, stats.binomtest(a, a + b).pvalue))


def test_bias_and_variance_of_least_squares(solution):
    """Noise that is plus or minus a multiple of each unit vector has exactly the covariance of the theory."""
    x, x_test, sigma = np.arange(6.0), np.array([0.5, 2.0, 7.0]), 0.8
    y_sets = x**2 + sigma * np.sqrt(6) * np.vstack([np.eye(6), -np.eye(6)])
    hat = np.vander(x_test, 2) @ np.linalg.pinv(np.vander(x, 2))
    bias, variance = np.mean((hat @ x**2 - x_test**2) ** 2), sigma**2 * np.sum(hat**2) / 3
    decompose = solution("bias-variance-decomposition").bias_variance
    result = decompose(line, np.tile(x, (12, 1)), y_sets, x_test, x_test**2, sigma)
    assert_allclose(result, (bias, variance, bias + variance + sigma**2))


def test_group_and_time_splits(solution, rng):
    code = solution("grouped-and-time-splits")
    groups = rng.permutation(np.repeat(rng.permutation(9), np.arange(1, 10)))
    assert as_lists(code.group_splits(groups, 3)) == as_lists(model_selection.GroupKFold(3).split(groups, None, groups))
    days = np.arange(30)
    reference = model_selection.TimeSeriesSplit(4, test_size=5, gap=2).split(days)
    assert as_lists(code.time_splits(days, 4, 5, gap=2)) == as_lists(reference)


def test_conformal_quantile_is_the_lowest_rank_that_covers(solution):
    quantile = solution("conformal-intervals").conformal_quantile
    for n in (1, 9, 24, 49):
        for percent in range(50, 100):
            enough = [rank for rank in range(1, n + 1) if Fraction(rank, n + 1) >= Fraction(percent, 100)]
            assert quantile(np.arange(n, 0, -1), percent) == min(enough, default=np.inf)


def test_cv_plus(solution, rng):
    x, noise = rng.normal(size=(2, 29))
    y, folds, new = x + noise, np.arange(29) % 4, np.array([-2.0, 0.0, 3.0])
    split = model_selection.PredefinedSplit(folds)
    errors = np.abs(y - model_selection.cross_val_predict(LinearRegression(), x[:, None], y, cv=split))[:, None]
    models = [LinearRegression().fit(x[train, None], y[train]) for train, _ in split.split()]
    centres = np.array([models[fold].predict(new[:, None]) for fold in folds])
    reference = np.sort(centres - errors, axis=0)[5], np.sort(centres + errors, axis=0)[23]
    assert_allclose(solution("conformal-intervals").cv_plus(line, x, y, folds, new, 80), reference)


def test_nested_cv(solution, rng):
    X = rng.normal(size=(26, 4)) * [1, 10, 0.1, 0] + 2
    y, lams, new = X[:, 0] + rng.normal(size=26), [0.1, 30.0, 4.0], rng.normal(size=(3, 4))
    pipeline, scoring = make_pipeline(StandardScaler(), Ridge()), "neg_mean_squared_error"
    search = model_selection.GridSearchCV(pipeline, {"ridge__alpha": lams}, scoring=scoring, cv=3)
    outer = model_selection.cross_validate(search, X, y, scoring=scoring, cv=4, return_estimator=True)
    result = solution("nested-cross-validation").nested_cv(X, y, lams, new, 4, 3)
    assert_array_equal(result["fold_lams"], [fitted.best_params_["ridge__alpha"] for fitted in outer["estimator"]])
    assert_allclose(result["fold_errors"], -outer["test_score"])
    assert_allclose(result["score"], -outer["test_score"].mean())
    assert result["lam"] == search.fit(X, y).best_params_["ridge__alpha"]
    assert_allclose(result["predictions"], search.predict(new))
