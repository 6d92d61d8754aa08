"""The track's solutions against independent references, and the claims of its captions."""

from fractions import Fraction
from itertools import accumulate
from types import SimpleNamespace

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import optimize, special, stats
from scipy.cluster import hierarchy, vq
from scipy.sparse import csgraph
from scipy.spatial.distance import cdist
from sklearn import cluster, decomposition, metrics, mixture


@pytest.fixture
def drawn(built_in, solution):
    """The names left by the setup of an exercise's first plot."""

    def run(exercise_id):
        names = {**vars(solution(exercise_id)), "rng": np.random.default_rng(0)}
        exec(built_in[exercise_id].spec.plots[0].setup, names)
        return SimpleNamespace(**names)

    return run


@pytest.fixture
def rng():
    return np.random.default_rng(3)


@pytest.fixture
def X(rng):
    return rng.normal(size=(36, 3)) + np.tile([[0, 0, 0], [4, 1, 0], [1, 3, 2]], (12, 1))


def assert_same_columns(result, reference):
    assert_allclose(result * np.sign((result * reference).sum(axis=0)), reference, atol=1e-8)


def test_inertia(solution, X):
    assert_allclose(solution("cluster-inertia").inertia(X, X[:4]), (vq.vq(X, X[:4])[1] ** 2).sum())


def test_centre_update(solution, X):
    centres = np.r_[X[:3], [[99, 0, 0], [0, 99, 0]]]
    labels, errors = vq.vq(X, centres)
    moved = solution("centroid-update-step").update_centres(X, labels, centres)
    assert_allclose(moved[:3], vq.kmeans2(X, X[:3], iter=1, minit="matrix")[0])
    assert_allclose(moved[3:], X[errors.argsort()[[-1, -2]]])


def test_seeding_in_exact_arithmetic(solution, rng):
    points, draws = rng.integers(50, size=(30, 2)), rng.random(8)
    squared, picks = cdist(points, points, "sqeuclidean").astype(int).tolist(), []
    for u in draws:
        weights = [min((row[pick] for pick in picks), default=1) for row in squared]
        picks.append(next(i for i, total in enumerate(accumulate(weights)) if total > Fraction(u) * sum(weights)))
    assert solution("k-means-plus-plus-seeding").seed_centres(points * 1.0, draws) == picks


@pytest.mark.parametrize("target", [0.3, 0.8, 0.99])
def test_explained_variance(solution, X, target):
    ratios, k = solution("explained-variance-cutoff").explained_variance(np.cov(X.T), target)
    assert_allclose(ratios, decomposition.PCA().fit(X).explained_variance_ratio_)
    assert k == decomposition.PCA(target).fit(X).n_components_


def test_adjusted_rand(solution, rng):
    for n in [2, 2, 3, 3, 5, 20, 200]:
        first, second = rng.integers(-1, 3, size=(2, n))
        result = solution("adjusted-rand-index").adjusted_rand(first, second)
        assert_allclose(result, metrics.adjusted_rand_score(first, second), atol=1e-12)


def test_kmeans(solution, X):
    start = X[[0, 3, 6]]
    centres, labels, history = solution("lloyds-k-means").kmeans(X, start, 100)
    reference = cluster.KMeans(3, init=start, n_init=1, tol=0).fit(X)
    assert_allclose(centres, reference.cluster_centers_)
    assert_array_equal(labels, reference.labels_)
    assert_allclose(history[-1], reference.inertia_)


def test_silhouettes(solution, X):
    labels = np.r_[np.arange(35) % 3, -1]
    assert_allclose(solution("silhouette-values").silhouettes(X, labels), metrics.silhouette_samples(X, labels))


@pytest.mark.parametrize("min_samples", [1, 3, 5])
def test_dbscan(solution, rng, min_samples):
    X = rng.uniform(0, 7, size=(150, 2))
    reference = cluster.DBSCAN(0.6, min_samples=min_samples).fit_predict(X)
    assert_array_equal(solution("dbscan-clusters").dbscan(X, 0.6, min_samples), reference)


@pytest.mark.parametrize("whiten", [False, True])
def test_pca(solution, X, whiten):
    reference = decomposition.PCA(2, whiten=whiten).fit(X[:30]).transform(X[30:])
    assert_same_columns(solution("pca-and-whitening").pca_scores(X[:30], X[30:], 2, whiten), reference)


def test_mds_of_euclidean_distances_is_pca(solution, X):
    assert_same_columns(solution("classical-mds").classical_mds(cdist(X, X), 2), decomposition.PCA(2).fit_transform(X))


def test_spectral_bisection(solution, X):
    W = np.exp(-cdist(X, X))
    labels, connectivity, cut = solution("spectral-bisection").spectral_bisection(W)
    laplacian = csgraph.laplacian(W)
    _, values, vectors = np.linalg.svd(laplacian)
    assert_array_equal(labels, vectors[-2] * vectors[-2, 0] < 0)
    assert_allclose([connectivity, cut], [values[-2], labels @ laplacian @ labels])


def test_nmf(solution, rng):
    V, W, H = (rng.uniform(0.2, 2, size=shape) for shape in [(8, 5), (8, 2), (2, 5)])
    amounts, parts, errors = solution("non-negative-factorisation").nmf(V, W, H, 20)
    # scikit-learn updates the left factor first, so it is given the transposed problem.
    reference = decomposition.NMF(2, init="custom", solver="mu", max_iter=20, tol=0)
    assert_allclose(parts.T, reference.fit_transform(V.T, W=H.T.copy(), H=W.T.copy()), rtol=1e-6)
    assert_allclose(amounts.T, reference.components_, rtol=1e-6)
    assert_allclose(errors[-1], reference.reconstruction_err_**2, rtol=1e-6)


@pytest.mark.parametrize("method", ["single", "complete", "average", "ward"])
def test_linkage(solution, X, method):
    assert_allclose(solution("agglomerative-linkage").linkage(X, method), hierarchy.linkage(X, method))


def test_tsne_affinities(solution, X):
    def excess(beta, squared):
        return stats.entropy(special.softmax(-beta * squared)) - np.log(4)

    X, rows = X[:12], []
    for i, row in enumerate(cdist(X, X, "sqeuclidean")):
        squared = np.delete(row, i)
        rows.append(np.insert(special.softmax(-optimize.brentq(excess, 0, 100, args=(squared,)) * squared), i, 0))
    assert_allclose(solution("t-sne-affinities").tsne_affinities(X, 4), (rows + np.transpose(rows)) / 24, atol=1e-10)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_gaussian_mixture(solution, X):
    model = solution("gaussian-mixture-em").GaussianMixture(X[:3], 0.01).fit(X, 6)
    start = {"weights_init": np.ones(3) / 3, "means_init": X[:3], "precisions_init": np.array([np.eye(3)] * 3)}
    reference = mixture.GaussianMixture(3, reg_covar=0.01, max_iter=6, tol=0, init_params="random", **start).fit(X)
    assert_allclose(model.weights, reference.weights_)
    assert_allclose(model.means, reference.means_)
    assert_allclose(model.covariances, reference.covariances_)
    assert_allclose(model.log_density(X), reference.score_samples(X))
    assert_allclose(model.responsibilities(X), reference.predict_proba(X), atol=1e-12)


def test_captions(drawn):
    assert sorted(np.digitize(drawn("k-means-plus-plus-seeding").seeds, [70, 80, 90])) == [0, 1, 2, 3]
    plot = drawn("explained-variance-cutoff")
    assert plot.explained_variance(plot.cov, 0.95)[1] == 3
    labels = drawn("lloyds-k-means").labels
    assert (set(labels[:40]), set(labels[40:])) == ({0, 1}, {2})
    assert_array_equal(drawn("dbscan-clusters").labels, np.repeat([0, 1, -1], [70, 70, 4]))
    plot = drawn("spectral-bisection")
    assert_array_equal(plot.spectral_bisection(plot.W)[0], np.repeat([0, 1], 50))
    assert sorted(drawn("non-negative-factorisation").H.argmax(axis=1)) == [8, 20, 32]
    plot = drawn("gaussian-mixture-em")
    assert metrics.adjusted_rand_score(plot.model.responsibilities(plot.X).argmax(axis=1), np.repeat([0, 1], 80)) > 0.5
