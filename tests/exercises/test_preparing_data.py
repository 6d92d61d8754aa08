"""The track's solutions against independent references, and the numbers that its lessons quote."""

from fractions import Fraction
from itertools import product
from types import SimpleNamespace

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import optimize, stats
from sklearn import preprocessing
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer
from sklearn.impute import MissingIndicator, SimpleImputer
from sklearn.metrics import balanced_accuracy_score, log_loss
from sklearn.neighbors import NearestNeighbors
from sklearn.utils import gen_batches
from sklearn.utils.class_weight import compute_class_weight, compute_sample_weight


@pytest.fixture
def solution(built_in):
    def load(exercise_id):
        spec, names = built_in[exercise_id].spec, {}
        exec(spec.solution, names)
        return names[spec.entrypoint[0]]

    return load


@pytest.fixture
def rng():
    return np.random.default_rng(11)


@pytest.fixture
def plotted(built_in, rng):
    """The variables that an exercise's plot is drawn from."""

    def run(exercise_id):
        spec, names = built_in[exercise_id].spec, {"rng": rng}
        exec(spec.solution + spec.plots[0].setup, names)
        return SimpleNamespace(**names)

    return run


def test_standardising(solution, rng):
    train, new = rng.normal(3, 5, size=(2, 30, 3))
    train[:, 1] = 0.1
    expected = preprocessing.StandardScaler().fit(train).transform(new)
    assert_allclose(solution("standardise-from-training")(train, new), expected)


def test_one_hot(solution, rng):
    train, new = rng.choice(list("dbf"), size=20), rng.choice(list("abcdefg"), size=30)
    encoder = preprocessing.OneHotEncoder(handle_unknown="ignore").fit(train[:, None])
    categories, matrix = solution("one-hot-unseen-categories")(train, new)
    assert categories == list(encoder.categories_[0])
    assert_array_equal(matrix, encoder.transform(new[:, None]).toarray())


def test_cyclical_features_are_roots_of_unity(solution):
    result = solution("cyclical-features")(np.column_stack([np.arange(24)] * 2), [24, 8])
    for column, period in ((0, 24), (2, 8)):
        roots = np.fft.ifft(np.eye(period)[1], norm="forward")
        assert_allclose(result[:, column + 1] + 1j * result[:, column], np.resize(roots, 24), atol=1e-12)


def test_class_weights(solution, rng):
    y = rng.choice([-2, 0, 7], size=60, p=[0.1, 0.6, 0.3])
    by_class, by_sample = solution("balanced-class-weights")(y)
    expected = compute_class_weight("balanced", classes=np.unique(y), y=y)
    assert by_class == pytest.approx(dict(zip([-2, 0, 7], expected, strict=True)))
    assert_allclose(by_sample, compute_sample_weight("balanced", y))


def test_fences(solution, rng):
    train, new = rng.standard_t(2, size=(2, 42, 3))
    low, high = stats.mstats.mquantiles(train, [0.25, 0.75], alphap=1, betap=1, axis=0).data
    reach = 1.5 * stats.iqr(train, axis=0)
    expected = np.median(np.broadcast_arrays(low - reach, new, high + reach), axis=0)
    clipped, flagged = solution("outlier-fences")(train, new)
    assert_allclose(clipped, expected)
    assert_array_equal(flagged, (expected != new).any(axis=1))


@pytest.mark.parametrize("strategy", ["median", "most_frequent"])
def test_imputing(solution, rng, strategy):
    train, new = np.where(rng.random((2, 12, 5)) < 0.3, np.nan, rng.integers(-2, 4, size=(2, 12, 5)))
    train[:, 0], train[:, 3] = np.nan, np.arange(12)
    imputer = SimpleImputer(strategy=strategy, add_indicator=True, keep_empty_features=True).fit(train)
    result = solution("impute-missing-values")(train, new, [strategy == "most_frequent"] * 5)
    assert_allclose(result, imputer.transform(new))


def test_quantile_transform_and_bins(solution, rng):
    quantile_bins = solution("quantile-transform-and-bins")
    train, new = rng.poisson(4, size=50), np.arange(-1, 14, 0.5)
    assert_allclose(quantile_bins(train, new)[0], stats.percentileofscore(train, new, kind="mean") / 100)
    skewed = rng.lognormal(size=60)
    assert_array_equal(quantile_bins(skewed, skewed, 5)[1], (stats.rankdata(skewed) - 1) // 12)


@pytest.mark.parametrize(("degree", "interactions"), list(product([1, 2, 4], [False, True])))
def test_polynomial_features(solution, rng, degree, interactions):
    X = rng.normal(size=(6, 3))
    expected = preprocessing.PolynomialFeatures(degree, interaction_only=interactions, include_bias=False)
    assert_allclose(solution("polynomial-features")(X, degree, interactions), expected.fit_transform(X))


def test_lag_features_by_replaying_the_series(solution, rng):
    lag_features, series = solution("lag-features"), rng.normal(size=9)
    for lags, window, horizon in product([[1], [4, 2]], [1, 5], [1, 3, 7]):
        rows = []
        for t in range(9):
            past, future = series[:t], series[t:]
            if len(past) >= max(window, *lags) and len(future) >= horizon:
                rows.append([*(past[-lag] for lag in lags), past[-window:].mean(), future[horizon - 1]])
        result = np.column_stack(lag_features(series, lags, window, horizon))
        assert_allclose(result, np.reshape(rows, (-1, len(lags) + 2)))


@pytest.mark.parametrize("size", [1, 3, 7, 10])
def test_mini_batches(solution, rng, size):
    def batched(rows, size):
        return [tuple(rows[part]) for part in gen_batches(len(rows), size)]

    y, orders = np.arange(7), np.array([rng.permutation(7) for _ in range(3)])
    kept = [batch for order in orders for batch in batched(order, size)]
    expected = {"keep": kept, "drop": [b for b in kept if len(b) == size], "carry": batched(orders.ravel(), size)}
    for leftover, batches in expected.items():
        result = list(solution("mini-batch-stream")(10 * y[:, None], y, orders, size, leftover))
        assert [tuple(labels) for _, labels in result] == batches
        assert all((rows[:, 0] == 10 * labels).all() for rows, labels in result)


def test_stratified_split_is_the_closest_allocation(solution, rng):
    split, counts = solution("stratified-split"), [4, 1, 1, 6]
    y, order = rng.permutation(np.repeat(range(4), counts)), rng.permutation(12)
    for size in range(13):
        options = [each for each in product(*(range(c, -1, -1) for c in counts)) if sum(each) == size]
        errors = [sum((p - Fraction(size * c, 12)) ** 2 for p, c in zip(o, counts, strict=True)) for o in options]
        best = options[errors.index(min(errors))]
        expected = sorted(i for label in range(4) for i in [j for j in order if y[j] == label][: best[label]])
        train, test = split(y, size, order)
        assert list(test) == expected
        assert list(train) == sorted(set(range(12)) - set(expected))


@pytest.mark.parametrize("min_df", [1, 2])
def test_tf_idf(solution, min_df):
    train, new = ["The cat, the HAT.", "", "a cat's 2nd hat", "the end"], ["the hat the dog", "dog", "A cat-s end"]
    counter = CountVectorizer(token_pattern="[a-z]+", min_df=min_df).fit(train)
    weigher = TfidfTransformer().fit(counter.transform(train))
    vocabulary, counts, weights = solution("bag-of-words-tf-idf")(train, new, min_df)
    assert vocabulary == list(counter.get_feature_names_out())
    assert_array_equal(counts, counter.transform(new).toarray())
    assert_allclose(weights, weigher.transform(counter.transform(new)).toarray())


@pytest.mark.parametrize("smoothing", [0.0, 2.5])
def test_target_encoding(solution, rng, smoothing):
    categories, y, folds = rng.integers(0, 15, size=40), rng.normal(size=40), np.arange(40) % 4

    def reference(rows, values):
        encoder = preprocessing.TargetEncoder(smooth=smoothing, target_type="continuous")
        return encoder.fit(categories[rows, None], y[rows]).transform(values[:, None]).ravel()

    train, new = solution("out-of-fold-target-encoding")(categories, y, folds, np.arange(18), smoothing)
    assert_allclose(new, reference(folds >= 0, np.arange(18)))
    for fold in range(4):
        assert_allclose(train[folds == fold], reference(folds != fold, categories[folds == fold]))


def test_smote(solution, rng):
    X, y = rng.normal(size=(30, 3)), rng.permutation(np.repeat([0, 1, 2], [3, 20, 7]))
    picks, gaps = rng.integers(0, 20, size=30), rng.random(30)
    made = []
    for label, k in ((0, 2), (2, 4)):
        members = X[y == label]
        nearest = NearestNeighbors(n_neighbors=k).fit(members).kneighbors(return_distance=False)
        for base in np.resize(range(len(members)), 20 - len(members)):
            pick, gap = picks[len(made)], gaps[len(made)]
            made.append(np.average(members[[base, nearest[base, pick % k]]], axis=0, weights=[1 - gap, gap]))
    X_out, y_out = solution("smote-oversampling")(X, y, 4, picks, gaps)
    assert_allclose(X_out, np.vstack([X, made]))
    assert list(y_out) == [*y, *[0] * 17, *[2] * 13]


def test_pipeline(solution, rng):
    y = (rng.random(400) < 0.25).astype(int)
    numbers = (rng.standard_t(3, size=(400, 2)) + 2 * y[:, None]) * [1, 50]
    numbers[rng.random((400, 2)) < 0.1] = np.nan
    words = rng.choice(["a", "b", "c"], size=400)
    words[-1] = "unseen"
    old, new = slice(200), slice(200, None)

    robust = preprocessing.RobustScaler().fit(numbers[old])
    low = np.nanpercentile(numbers[old], 25, axis=0) - 1.5 * robust.scale_
    clean = SimpleImputer(strategy="median").fit(numbers[old]).transform(numbers).clip(low, low + 4 * robust.scale_)
    encoder = preprocessing.OneHotEncoder(handle_unknown="ignore").fit(words[old, None])
    scaled = preprocessing.StandardScaler().fit(clean[old]).transform(clean)
    gaps = MissingIndicator(features="all").fit_transform(numbers)
    Z = np.hstack([scaled, gaps, encoder.transform(words[:, None]).toarray()])
    weights = compute_sample_weight("balanced", y[old])

    def probabilities(theta):
        return stats.logistic.cdf(Z @ theta[:-1] + theta[-1])

    def loss(theta):
        return log_loss(y[old], probabilities(theta)[old], sample_weight=weights)

    theta = np.zeros(8)
    for _ in range(3):
        theta -= 0.5 * optimize.approx_fprime(theta, loss)

    pipeline = solution("leak-free-pipeline")
    model = pipeline(epochs=3).fit(numbers[old], words[old], y[old])
    assert_allclose(model.transform(numbers[new], words[new]), Z[new], atol=1e-12)
    assert_allclose(model.predict_proba(numbers[new], words[new]), probabilities(theta)[new], atol=1e-6)
    trained = pipeline().fit(numbers[old], words[old], y[old])
    assert balanced_accuracy_score(y[new], trained.predict(numbers[new], words[new])) > 0.8


def test_what_the_captions_say(plotted):
    ring = plotted("polynomial-features")
    assert_array_equal(ring.terms[:, 2] + ring.terms[:, 4] > 2, ring.ring)

    assert plotted("balanced-class-weights").weights[0] == pytest.approx({0: 50 / 99, 1: 50})

    step = plotted("lag-features")
    assert [np.argmax(column == 10) - np.argmax(step.y == 10) for column in step.X.T] == [1, 5]

    rows = plotted("bag-of-words-tf-idf").W
    assert (rows[:3] @ rows[:3].T).min() > 4 * (rows[:3] @ rows[3:].T).max()

    noise = plotted("out-of-fold-target-encoding")
    assert stats.pearsonr(noise.leaky, noise.y)[0] > 0.6
    assert abs(stats.pearsonr(noise.honest, noise.y)[0]) < 0.25

    fitted = plotted("leak-free-pipeline")
    assert balanced_accuracy_score(fitted.y, fitted.model.predict(fitted.clean, np.full(100, "web"))) > 0.85
