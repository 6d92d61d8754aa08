"""The track's solutions against independent references, and the claims that its captions make."""

from fractions import Fraction
from types import SimpleNamespace

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import linalg
from scipy.sparse.linalg import cg
from scipy.spatial.transform import Rotation
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.metrics.pairwise import cosine_similarity
from sklearn.preprocessing import normalize


@pytest.fixture
def plotted(built_in):
    """The variables of an exercise's first plot, drawn from its solution."""

    def load(exercise_id):
        spec = built_in[exercise_id].spec
        names = {"rng": np.random.default_rng(0)}
        exec(spec.solution + spec.plots[0].setup, names)
        return SimpleNamespace(**names)

    return load


@pytest.fixture
def rng():
    return np.random.default_rng(3)


@pytest.fixture
def covariance(rng):
    return np.cov(rng.normal(size=(8, 30)) * np.arange(1, 9)[:, None])


@pytest.mark.parametrize("p", [1, 1.5, 2, 7, np.inf])
def test_norms(solution, rng, p):
    X = rng.normal(size=(9, 4))
    assert_allclose(solution("vector-p-norms").p_norms(X, p), linalg.norm(X, p, axis=1))


def test_cosines(solution, rng):
    A, B = rng.normal(size=(5, 3)), rng.normal(size=(4, 3))
    A[2] = 0
    assert_allclose(solution("cosine-between-rows").cosine_table(A, B), cosine_similarity(A, B))


def test_projection_is_the_closest_point(solution, rng):
    X, u = rng.normal(size=(6, 4)), rng.normal(size=4)
    closest = (u[:, None] @ linalg.lstsq(u[:, None], X.T)[0]).T
    assert_allclose(solution("projection-onto-a-line").split_along(X, u), [closest, X - closest])


def test_maps_step_by_step(solution, rng):
    points = rng.normal(size=(5, 2))
    x, y = (points * [2, -0.5]).T
    turned = Rotation.from_euler("z", 35, degrees=True).apply(np.column_stack([x + 0.7 * y, y, 0 * y]))
    M, moved = solution("maps-of-the-plane").move_points(points, (2, -0.5), 0.7, 35)
    assert_allclose(moved, turned[:, :2])
    assert_allclose(M @ points.T, moved.T)


@pytest.mark.parametrize("lower", [True, False])
def test_substitution(solution, rng, covariance, lower):
    T, b = linalg.cholesky(covariance, lower=lower), rng.normal(size=8)
    assert_allclose(solution("triangular-solves").substitute(T, b, lower), linalg.solve_triangular(T, b, lower=lower))


def test_a_change_of_basis_keeps_vectors_and_their_images(solution, rng):
    code = solution("change-of-basis")
    old, new, M = rng.normal(size=(3, 4, 4))
    coords = rng.normal(size=(6, 4))
    converted = code.convert_points(coords, old, new)
    assert_allclose(new @ converted.T, old @ coords.T)
    assert_allclose(new @ code.convert_map(M, old, new) @ converted.T, old @ M @ coords.T)


def test_elimination(solution, rng):
    A, b = rng.normal(size=(9, 9)), rng.normal(size=9)
    x, pivots = solution("elimination-with-pivoting").solve_by_elimination(A, b)
    assert_allclose(x, linalg.solve(A, b))
    assert_allclose(pivots, np.diag(linalg.lu(A)[2]))


@pytest.mark.parametrize("n", [1, 2, 5, 6, 60])
def test_log_determinant(solution, rng, n):
    A = 1e6 * rng.normal(size=(n, n))
    assert_allclose(solution("log-determinant").log_determinant(A), np.linalg.slogdet(A))


def test_the_determinant_overflows_before_size_fifty(plotted):
    plot = plotted("log-determinant")
    assert plot.log_determinant(plot.big[:50, :50])[1] > np.log(np.finfo(float).max)


def test_gram_schmidt(solution, rng):
    A = rng.normal(size=(8, 5))
    Q, R = solution("gram-schmidt-qr").gram_schmidt(A)
    left, right = linalg.qr(A, mode="economic")
    signs = np.sign(np.diag(right))
    assert_allclose(Q, left * signs)
    assert_allclose(R, right * signs[:, None])


def test_cholesky(solution, covariance):
    factor = solution("cholesky-factor").cholesky_factor
    assert_allclose(factor(covariance), linalg.cholesky(covariance, lower=True))
    assert factor(covariance - 1.01 * linalg.eigvalsh(covariance)[0] * np.eye(8)) is None


def test_power_iteration(solution, covariance):
    values, vectors = linalg.eigh(-covariance)
    value, vector, residual = solution("power-iteration-eigenpair").power_iteration(-covariance, np.ones(8), 500)
    assert_allclose([value, abs(vector @ vectors[:, 0]), residual], [values[0], 1, 0], atol=1e-8)


def test_the_worst_case_is_attained(solution, rng):
    A = rng.normal(size=(6, 6))
    kappa, b, e = solution("condition-number-worst-case").worst_case(A)
    x, moved = linalg.solve(A, b), linalg.solve(A, b + 0.01 * e)
    assert_allclose([kappa, linalg.norm(moved - x) / linalg.norm(x) / 0.01], np.linalg.cond(A))


def test_truncation(solution, rng):
    A = rng.normal(size=(10, 7))
    model = TruncatedSVD(3, algorithm="arpack", random_state=0)
    assert_allclose(solution("low-rank-by-svd").truncate(A, 3), model.inverse_transform(model.fit_transform(A)))


def test_the_sketch_against_exact_arithmetic(solution, rng):
    A, probes = rng.integers(-9, 10, size=(6, 5)), rng.integers(-9, 10, size=(5, 2))
    exact = np.vectorize(lambda entry: Fraction(int(entry)))(A)
    Y = np.linalg.matrix_power(exact @ exact.T, 4) @ exact @ probes.astype(object)
    (a, b), (c, d) = Y.T @ Y
    projected = Y @ np.array([[d, -b], [-c, a]]) @ Y.T @ exact / (a * d - b * c)
    assert_allclose(solution("low-rank-by-svd").sketch(A, 2, probes, 4), projected.astype(float))


def test_one_pass_brings_the_sketch_close(plotted):
    plot = plotted("low-rank-by-svd")
    best = np.array([linalg.norm(linalg.svdvals(plot.A)[k:]) for k in plot.ranks])
    assert np.all((best <= plot.better) & (plot.better < 1.1 * best))


@pytest.mark.parametrize("max_steps", [1, 3, 50])
@pytest.mark.parametrize("scaled", [True, False])
def test_conjugate_gradients(solution, rng, covariance, max_steps, scaled):
    b, m, seen = rng.normal(size=8), np.diag(covariance) if scaled else None, []
    M = np.diag(1 / m) if scaled else None
    right, _ = cg(covariance, b, rtol=1e-3, maxiter=max_steps, M=M, callback=seen.append)
    x, steps = solution("conjugate-gradient-solver").conjugate_gradients(covariance.dot, b, 1e-3, max_steps, m)
    assert_allclose(x, right, atol=1e-8)
    assert steps == len(seen)


def test_three_preconditioned_steps_beat_fifteen_plain_ones(plotted):
    plot = plotted("conjugate-gradient-solver")
    assert plot.scaled[3] < min(plot.plain)


def test_search_engine(solution, rng):
    words = [f"word{i}" for i in range(20)]
    documents = [" ".join(rng.choice(words, size=7)) for _ in range(15)]
    query = "word3 Word3 word11 unknown"
    counter = CountVectorizer().fit(documents)
    counts = counter.transform(documents).toarray()
    rarity = -np.log((counts > 0).mean(axis=0))
    model = TruncatedSVD(4, algorithm="arpack", random_state=0)
    topics = model.fit_transform(normalize(counts * rarity))
    right = cosine_similarity(model.transform(counter.transform([query]).toarray() * rarity), topics)[0]
    engine = solution("latent-semantic-search").SearchEngine(documents, 4)
    assert_allclose(engine.scores(query), right)
    assert engine.search(query, 3) == list(np.argsort(-right)[:3])


def test_two_topics_find_the_other_sea_documents(plotted):
    plot = plotted("latent-semantic-search")
    assert plot.SearchEngine(plot.texts, 6).search("boat", 6) == [0]
    scores = plot.SearchEngine(plot.texts, 2).scores("boat")
    assert scores[:3].min() > 0.8
    assert scores[3:].max() < 0.2
