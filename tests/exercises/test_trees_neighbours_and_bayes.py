"""The track's solutions against independent references, and the numbers that its captions quote."""

from itertools import pairwise
from types import SimpleNamespace

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import spatial, special, stats
from sklearn import ensemble, metrics, naive_bayes, neighbors
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import LinearRegression
from sklearn.tree import DecisionTreeClassifier


@pytest.fixture
def data():
    """Three overlapping classes, with values that single precision holds exactly."""
    rng = np.random.default_rng(3)
    X, new = rng.normal(size=(2, 150, 3)).astype(np.float32).astype(float)
    target = X @ [1, -0.7, 0.4] + rng.normal(0, 0.6, size=150)
    return SimpleNamespace(X=X, new=new, target=target, y=np.digitize(target, [-0.5, 0.8]), rng=rng)


def nested(tree, i=0):
    if tree.children_left[i] < 0:
        return {"label": int(tree.value[i].argmax())}
    left, right = nested(tree, tree.children_left[i]), nested(tree, tree.children_right[i])
    return {"feature": tree.feature[i], "threshold": tree.threshold[i], "left": left, "right": right}


def test_neighbours_vote(solution, data):
    expected = neighbors.KNeighborsClassifier(4).fit(data.X, data.y).predict(data.new)
    assert_array_equal(solution("knn-classifier").knn_classify(data.X, data.y, data.new, 4), expected)


def test_distance_weights(solution, data):
    queries = np.vstack([data.new, data.X[:3]])
    expected = neighbors.KNeighborsRegressor(4, weights="distance").fit(data.X, data.target).predict(queries)
    assert_allclose(solution("distance-weighted-regression").knn_regress(data.X, data.target, queries, 4), expected)


def test_gini_is_the_chance_of_disagreement(solution, data):
    w = data.rng.uniform(0.1, 2, size=150)
    assert_allclose(solution("gini-impurity").gini(data.y, w), w @ (data.y[:, None] != data.y) @ w / w.sum() ** 2)


def test_gain_is_mutual_information(solution, data):
    x = np.digitize(data.X[:, 0], [-1, 0, 1])
    nats = metrics.mutual_info_score(x, data.y)
    expected = nats / np.log(2), nats / stats.entropy(np.bincount(x))
    assert_allclose(solution("information-gain").information_gain(x, data.y), expected)


def test_walk(solution, data):
    model = DecisionTreeClassifier(random_state=0).fit(data.X, data.y)
    labels, depths = solution("walk-a-decision-tree").walk_tree(nested(model.tree_), data.new)
    assert_array_equal(labels, model.predict(data.new))
    assert_array_equal(depths, model.decision_path(data.new).toarray().sum(axis=1) - 1)


def test_multinomial_bayes(solution, data):
    counts, new = data.rng.poisson(2, size=(2, 150, 6))
    expected = naive_bayes.MultinomialNB(alpha=0.3).fit(counts, data.y).predict_proba(new)
    assert_allclose(solution("multinomial-naive-bayes").multinomial_nb(counts, data.y, new, 0.3), expected)


def test_gaussian_bayes(solution, data):
    ours, model = solution("gaussian-naive-bayes"), naive_bayes.GaussianNB(var_smoothing=0.01).fit(data.X, data.y)
    scores = ours.gaussian_nb_scores(*ours.fit_gaussian_nb(data.X, data.y, model.epsilon_), data.new)
    assert_allclose(scores, model.predict_joint_log_proba(data.new))


def test_lda(solution, data):
    W, b = solution("linear-discriminant-analysis").fit_lda(data.X, data.y)
    model = LinearDiscriminantAnalysis(solver="lsqr").fit(data.X, data.y)
    shrink = 147 / 150  # This solver divides the scatter by n.
    assert_allclose(W, model.coef_ * shrink)
    assert_allclose(b - np.log(model.priors_), (model.intercept_ - np.log(model.priors_)) * shrink)


@pytest.mark.parametrize("min_leaf", [1, 70])
def test_best_threshold(solution, data, min_leaf):
    tree = DecisionTreeClassifier(max_depth=1, min_samples_leaf=min_leaf).fit(data.X[:, :1], data.y).tree_
    expected = tree.threshold[0], tree.impurity[1:] @ tree.n_node_samples[1:] / 150
    assert_allclose(solution("best-split-threshold").best_threshold(data.X[:, 0], data.y, min_leaf), expected)


def test_bagging(solution, data):
    model = ensemble.BaggingRegressor(LinearRegression(), 30, oob_score=True, random_state=0).fit(data.X, data.target)
    predictions, error = solution("bagging-out-of-bag").bagging(
        lambda X, y: LinearRegression().fit(X, y).predict,
        data.X,
        data.target,
        np.array(model.estimators_samples_),
        data.new,
    )
    assert_allclose(predictions, model.predict(data.new))
    assert_allclose(error, metrics.mean_squared_error(data.target, model.oob_prediction_))


def test_adaboost_descends_the_exponential_loss(solution, data):
    y = np.where(data.target > 0, 1, -1)
    H = np.array([s * np.where(x > t, 1, -1) for x in data.X.T for t in (-1, 0, 1) for s in (1, -1)])
    chosen, alphas, weights = solution("adaboost-rounds").adaboost(H, y, 10)
    margins = np.zeros(150)
    for rule, alpha in zip(chosen, alphas, strict=True):
        slopes = H @ (y * np.exp(-margins))
        assert_allclose(slopes[rule], slopes.max())
        margins += alpha * y * H[rule]
        assert_allclose(H[rule] @ (y * np.exp(-margins)), 0, atol=1e-9)
    assert_allclose(weights, special.softmax(-margins))


def test_gradient_boosting(solution, data):
    model = ensemble.GradientBoostingRegressor(n_estimators=15, learning_rate=0.3, max_depth=1)
    model.fit(data.X[:, :1], data.target)
    ours = solution("gradient-boosted-stumps").boost_stumps(data.X[:, 0], data.target, data.new[:, 0], 15, 0.3)
    assert_allclose(ours[0], model.predict(data.new[:, :1]))
    assert_allclose(ours[1], [data.target.var(), *model.train_score_])


@pytest.mark.parametrize(("d", "least", "most"), [(2, 1, 25), (16, 190, 200)])
def test_kd_tree(solution, data, d, least, most):
    points, queries = data.rng.integers(1000, size=(200, d)), data.rng.integers(1000, size=(20, d))
    best, visited = zip(*solution("kd-tree-search").kd_search(points, queries), strict=True)
    assert_allclose(np.linalg.norm(points[list(best)] - queries, axis=1), spatial.KDTree(points).query(queries)[0])
    assert least <= np.mean([len(rows) for rows in visited]) <= most


def test_pruning_against_every_subtree(solution, data):
    def grow(counts):
        if len(counts) == 1:
            return {"counts": counts[0].tolist()}, {(1, counts.sum() - counts.max())}
        k = data.rng.integers(1, len(counts))
        (left, lefts), (right, rights) = grow(counts[:k]), grow(counts[k:])
        options = {(a + c, b + d) for a, b in lefts for c, d in rights}
        return {"left": left, "right": right}, options | {(1, counts.sum() - counts.sum(axis=0).max())}

    for _ in range(20):
        counts = data.rng.integers(1, 15, size=(12, 3))
        tree, options = grow(counts)
        path = solution("cost-complexity-pruning").pruning_path(tree)
        for (start, leaves, error), (end, _, _) in pairwise([*path, (1, 1, 0)]):
            for alpha in (start + 1e-9, end - 1e-9):
                _, size, errors = min((e / counts.sum() + alpha * size, size, e) for size, e in options)
                assert_allclose((leaves, error), (size, errors / counts.sum()))


def test_whole_tree(solution, data):
    ours = solution("decision-tree-classifier").DecisionTree
    model = DecisionTreeClassifier(max_depth=3, min_samples_leaf=8, random_state=0).fit(data.X, data.y)
    assert_array_equal(ours(3, 8).fit(data.X, data.y).predict(data.new), model.predict(data.new))
    assert_array_equal(ours().fit(data.X, data.y).predict(data.X), data.y)
