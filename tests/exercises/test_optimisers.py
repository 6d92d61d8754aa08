"""The optimisers track's solutions against independent references."""

from itertools import pairwise

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import optimize, signal
from sklearn.linear_model import SGDRegressor
from sklearn.neural_network._stochastic_optimizers import AdamOptimizer, SGDOptimizer
from sklearn.preprocessing import normalize


@pytest.fixture
def rng():
    return np.random.default_rng(8)


def test_descent_converges_just_below_the_limit_and_not_above(solution, rng):
    descend = solution("gradient-descent-step-size").descend_bowl
    M, b = rng.normal(size=(3, 3)), rng.normal(size=3)
    A = M @ M.T + np.eye(3)
    limit = descend(A, b, b, 0.1, 0)[1]
    assert_allclose(descend(A, b, b, 0.99 * limit, 2000)[0], np.linalg.solve(A, b))
    assert np.linalg.norm(descend(A, b, b, 1.01 * limit, 2000)[0]) > 1e6


def test_the_schedule_is_a_ramp_and_half_a_hann_window(solution):
    rates = solution("warmup-cosine-schedule").warmup_cosine(np.arange(20), 0.5, 4, 14, 0.1)
    assert_allclose(rates, np.r_[np.linspace(0, 0.5, 5)[:-1], 0.1 + 0.4 * signal.windows.hann(21)[10:], [0.1] * 5])


def test_clipping_normalises_the_joined_gradient(solution, rng):
    flat = rng.normal(size=9)
    (first, second), norm = solution("clip-by-global-norm").clip_gradients([flat[:6].reshape(2, 3), flat[6:]], 0.5)
    assert_allclose(np.r_[first.ravel(), second], 0.5 * normalize([flat])[0])
    assert_allclose(norm, np.hypot.reduce(flat))


def test_the_averages_are_linear_filters(solution, rng):
    history = rng.normal(size=(12, 3))
    tail, moving = solution("weight-averaging").average_weights(history, 4, 0.8)
    assert_allclose(tail, signal.lfilter(np.ones(8), 8, history, axis=0)[-1])
    assert_allclose(moving, signal.lfilter([0.2], [1, -0.8], history, axis=0, zi=0.8 * history[:1])[0][-1])


def test_early_stopping_against_every_prefix(solution, rng):
    stop = solution("early-stopping-patience").early_stop
    for losses in rng.integers(8, size=(200, 8)):
        last = next((t for t in range(8) if t - losses[: t + 1].argmin() >= 3), 7)
        assert stop(losses, 3) == (losses[: last + 1].argmin(), last)


@pytest.mark.parametrize("nesterov", [False, True])
def test_momentum_against_scikit_learn(solution, nesterov):
    x = np.array([1.0, -2.0])
    path = solution("momentum-and-nesterov").momentum_path(np.sinh, x.copy(), 0.1, 0.8, 10, nesterov)
    reference = SGDOptimizer([x], 0.1, momentum=0.8, nesterov=nesterov)
    for before, after in pairwise(path):
        reference.update_params([x], [np.sinh(x)])
        # For Nesterov's version, scikit-learn stores the look-ahead point.
        assert_allclose(after + nesterov * 0.8 * (after - before), x)


@pytest.mark.parametrize(("rho", "taps"), [(None, ([1], [1, -1])), (0.9, ([0.1], [1, -0.9]))])
def test_adaptive_updates_against_a_filter(solution, rng, rho, taps):
    grads = rng.normal(size=(15, 3))
    updates = solution("adagrad-and-rmsprop").adaptive_updates(grads, 0.1, rho, 1e-14)
    assert_allclose(updates, -0.1 * grads / signal.lfilter(*taps, grads**2, axis=0) ** 0.5)


def test_adamw_is_scikit_learns_adam_after_shrinking(solution, rng):
    w = rng.normal(size=4)
    theirs = w.copy()
    adam = solution("adamw-optimiser").AdamW(0.05, eps=1e-14, weight_decay=0.2)
    reference = AdamOptimizer([theirs], 0.05, epsilon=1e-14)
    for g in rng.normal(size=(10, 4)):
        w = adam.step(w, g)
        theirs *= 0.99
        reference.update_params([theirs], [g])
    assert_allclose(w, theirs)


def test_sgd_against_scikit_learn_and_least_squares(solution, rng):
    sgd = solution("mini-batch-sgd").sgd_linear
    X, y, orders = rng.normal(size=(20, 3)), rng.normal(size=20), np.tile(np.arange(20), (400, 1))
    model = SGDRegressor(penalty=None, learning_rate="constant", eta0=0.04, shuffle=False, max_iter=3, tol=None)
    model.fit(X, y)
    assert_allclose(np.r_[sgd(X, y, orders[:3], 1, 0.02)[:2]], np.r_[model.coef_, model.intercept_])
    assert_allclose(np.r_[sgd(X, y, orders, 20, 0.2)[:2]], np.linalg.lstsq(np.c_[X, np.ones(20)], y)[0])


def test_backtracking_against_the_exact_bound_on_a_bowl(solution, rng):
    backtrack = solution("backtracking-line-search").backtrack
    scales = np.array([1.0, 9.0, 40.0])
    for x in rng.normal(size=(20, 3)):
        g = scales * x
        longest = 2 * (1 - 0.1) * (g @ g) / (scales @ g**2)
        assert backtrack(lambda z: scales @ z**2 / 2, x, g, -g) == min(1, 2 ** np.floor(np.log2(longest)))


def test_golden_section_brackets_scipys_minimum(solution):
    def f(x):
        return np.exp(x) - 3 * x

    a, b = solution("golden-section-search").golden_section(f, -1, 4, 20)
    assert a < optimize.golden(f, brack=(-1, 4)) < b
    assert_allclose(b - a, 5 / 1.618033988749895**20)


def test_projection_against_a_constrained_solver(solution, rng):
    V = rng.normal(size=(4, 5))
    for v, w in zip(V, solution("simplex-projection").project_to_simplex(V, 2.0), strict=True):
        nearest = optimize.minimize(
            lambda z, v=v: np.sum((z - v) ** 2),
            np.full(5, 0.4),
            bounds=[(0, None)] * 5,
            constraints={"type": "eq", "fun": lambda z: z.sum() - 2},
            tol=1e-12,
        )
        assert_allclose(w, nearest.x, atol=1e-5)


def test_lbfgs_against_scipy(solution, rng):
    S, g = rng.normal(size=(4, 6)), rng.normal(size=6)
    Y = S * rng.uniform(1, 5, size=(4, 6))
    gamma = S[-1] @ Y[-1] / (Y[-1] @ Y[-1])
    # SciPy starts from the identity, so the scale goes into Y.
    expected = -gamma * optimize.LbfgsInvHessProduct(S, gamma * Y).matvec(g)
    assert_allclose(solution("lbfgs-two-loop").lbfgs_direction(g, S, Y), expected)


def test_levenberg_marquardt_against_scipy(solution, rng):
    t = np.linspace(0, 4, 30)
    y = 3 * np.exp(-0.7 * t) + rng.normal(0, 0.05, size=30)

    def residuals(x):
        return x[0] * np.exp(-x[1] * t) - y

    def jacobian(x):
        return optimize.approx_fprime(x, residuals)

    x, costs = solution("levenberg-marquardt").levenberg_marquardt(residuals, jacobian, np.array([1.0, 3.0]), 1.0, 30)
    reference = optimize.least_squares(residuals, [1.0, 3.0], method="lm")
    assert_allclose([*x, costs[-1]], [*reference.x, reference.cost], rtol=1e-5)


def test_the_recommender_steps_down_the_stated_loss(solution, rng):
    fit = solution("matrix-factorisation-recommender").fit_recommender
    train = users, items, ratings = rng.integers(3, size=12), rng.integers(4, size=12), rng.uniform(1, 5, size=12)
    W = rng.normal(size=(7, 2))

    def loss(flat):
        p, q = flat.reshape(7, 2)[users], flat.reshape(7, 2)[items + 3]
        return np.mean((ratings.mean() + (p * q).sum(1) - ratings) ** 2 + 0.3 * (p**2 + q**2).sum(1)) / 2

    _, P, Q, _ = fit(train, train, W[:3], W[3:], np.arange(12)[None], 12, 1.0, 0.9, 0.3, 100.0, 1)
    assert_allclose((W - np.vstack([P, Q])).ravel(), optimize.approx_fprime(W.ravel(), loss), atol=1e-6)


def test_the_recommender_finds_the_truncated_svd_of_a_full_table(solution, rng):
    fit = solution("matrix-factorisation-recommender").fit_recommender
    table = 3 + np.outer(rng.normal(size=6), rng.normal(size=5)) + rng.normal(0, 0.1, size=(6, 5))
    train = (*np.divmod(np.arange(30), 5), table.ravel())
    start, orders = rng.normal(0, 0.1, size=(11, 1)), np.tile(np.arange(30), (400, 1))
    mu, P, Q, _ = fit(train, train, start[:6], start[6:], orders, 30, 1.0, 0.8, 0.0, 1.0, 400)
    U, s, Vt = np.linalg.svd(table - mu)
    assert_allclose(P @ Q.T, s[0] * np.outer(U[:, 0], Vt[0]), atol=1e-5)
