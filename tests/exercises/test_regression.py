"""The regression track's solutions against independent references."""

from types import SimpleNamespace

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import optimize, special, stats
from sklearn import linear_model, metrics
from sklearn.gaussian_process import GaussianProcessRegressor, kernels
from sklearn.isotonic import IsotonicRegression
from sklearn.kernel_ridge import KernelRidge


@pytest.fixture
def data():
    """Correlated, uncentred features, of which the last has no effect."""
    rng = np.random.default_rng(11)
    X = rng.normal(0.5, 1, size=(40, 3)) + 0.5 * rng.normal(size=(40, 1))
    y = X @ [1.5, -2, 0] + 3 + rng.normal(0, 0.6, size=40)
    return SimpleNamespace(X=X, y=y, x=X[:, 0], new=rng.normal(size=(5, 3)), rng=rng)


def parameters(model):
    return np.append(model.coef_, model.intercept_)


def least_squares(X, y, weights=None):
    return linear_model.LinearRegression().fit(X, y, sample_weight=weights)


def test_line(solution, data):
    assert_allclose(solution("least-squares-line").fit_line(data.x, data.y), stats.linregress(data.x, data.y)[:2])


def test_r_squared(solution, data):
    for pair in ((data.y, data.x), (data.y, data.y + 0.3), ([2, 2], [2, 2]), ([2, 2], [2, 3])):
        assert_allclose(solution("r-squared-of-a-fit").r_squared(*pair), metrics.r2_score(*pair))


def test_gradient(solution, data):
    def loss(theta):
        return metrics.mean_squared_error(data.y, data.X @ theta[:3] + theta[3])

    theta = np.array([0.3, -1, 2, 0.7])
    result = solution("least-squares-gradient").least_squares_gradient(data.X, data.y, theta[:3], theta[3])
    assert_allclose(np.append(*result), optimize.approx_fprime(theta, loss), rtol=1e-5)


def test_normal_equations(solution, data):
    result = solution("normal-equations-fit").fit_least_squares(data.X, data.y)
    assert_allclose(np.append(*result), parameters(least_squares(data.X, data.y)))


def test_huber_and_pinball(solution, data):
    code = solution("huber-and-pinball-losses")
    assert_allclose(code.huber_loss(data.y, data.x, 1.7), special.huber(1.7, data.y - data.x).mean())
    assert_allclose(code.pinball_loss(data.y, data.x, 0.8), metrics.mean_pinball_loss(data.y, data.x, alpha=0.8))


def test_polynomial_errors(solution, data):
    x = data.rng.uniform(-2, 2, size=40)
    train, test = (x[:25], data.y[:25]), (x[25:], data.y[25:])
    fits = [np.polynomial.Chebyshev.fit(*train, degree) for degree in range(10)]
    expected = [[metrics.root_mean_squared_error(y, fit(at)) for fit in fits] for at, y in (train, test)]
    assert_allclose(solution("polynomial-overfitting").polynomial_errors(*train, *test, 9), expected)


def test_ridge_path(solution, data):
    lams = np.array([5, 0.1, 80])
    for lam, w, b, df in zip(lams, *solution("ridge-regression-path").ridge_path(data.X, data.y, lams), strict=True):
        assert_allclose(np.append(w, b), parameters(linear_model.Ridge(lam).fit(data.X, data.y)))
        smoother = linear_model.Ridge(lam).fit(data.X, np.eye(40)).predict(data.X)
        assert_allclose(df, np.trace(smoother) - 1)


def test_weighted_and_local_fits(solution, data):
    code, weights = solution("locally-weighted-regression"), data.rng.random(40)
    assert_allclose(
        np.append(*code.weighted_fit(data.X, data.y, weights)), parameters(least_squares(data.X, data.y, weights))
    )
    expected = [
        least_squares(data.X, data.y, stats.multivariate_normal(q, 1.2**2).pdf(data.X)).predict([q])[0]
        for q in data.new
    ]
    assert_allclose(code.local_predict(data.X, data.y, data.new, 1.2), expected)


def test_influence_against_deleting_each_sample(solution, data):
    leverage, distance = solution("leverage-and-influence").influence(data.X, data.y)
    assert_allclose(leverage, np.diag(least_squares(data.X, np.eye(40)).predict(data.X)))
    fitted = least_squares(data.X, data.y).predict(data.X)
    moves = np.array([least_squares(data.X, data.y, kept).predict(data.X) - fitted for kept in 1 - np.eye(40)])
    assert_allclose(distance, (moves**2).sum(axis=1) / (4 * np.sum((data.y - fitted) ** 2) / 36))


def test_isotonic(solution, data):
    x = data.x.round(1)
    assert_allclose(
        solution("isotonic-regression").isotonic_fit(x, data.y), IsotonicRegression().fit_transform(x, data.y)
    )


def test_bayesian_regression_is_a_process_with_a_linear_kernel(solution, data):
    code, mean = solution("bayesian-linear-regression"), np.array([1, 0.5, -1])
    root = np.array([[1, 0, 0], [0.5, 2, 0], [-0.3, 0.2, 0.7]])
    belief = code.update_belief(mean, root @ root.T, data.X, data.y, 0.4)
    model = GaussianProcessRegressor(kernels.DotProduct(0, "fixed"), alpha=0.4, optimizer=None)
    centre, std = model.fit(data.X @ root, data.y - data.X @ mean).predict(data.new @ root, return_std=True)
    assert_allclose(code.predict_targets(*belief, data.new, 0.4), (centre + data.new @ mean, std**2 + 0.4))


def test_kernel_ridge(solution, data):
    code = solution("kernel-ridge-regression")
    result = code.kernel_ridge(data.X, data.y, data.new, 0.3, lambda A, B: code.rbf_kernel(A, B, 2))
    assert_allclose(result, KernelRidge(0.3, kernel="rbf", gamma=1 / 8).fit(data.X, data.y).predict(data.new))


@pytest.mark.parametrize("lam", [0.01, 0.4, 10])
def test_lasso(solution, data, lam):
    result = solution("lasso-coordinate-descent").fit_lasso(data.X, data.y, lam, 200)
    assert_allclose(np.append(*result), parameters(linear_model.Lasso(lam, tol=1e-13).fit(data.X, data.y)), atol=1e-9)


def test_poisson(solution, data):
    code, exposure = solution("poisson-regression"), data.rng.uniform(0.3, 4, size=40)
    mu = exposure * np.exp(data.X @ [0.5, -0.7, 0])
    counts = data.rng.poisson(mu)
    assert_allclose(code.poisson_deviance(counts, mu), metrics.mean_poisson_deviance(counts, mu))
    model = linear_model.PoissonRegressor(alpha=0, solver="newton-cholesky", tol=1e-12)
    model.fit(data.X, counts / exposure, sample_weight=exposure)
    assert_allclose(np.append(*code.fit_poisson(data.X, counts, exposure)), parameters(model), atol=1e-8)


def test_gaussian_process(solution, data):
    code, evidence = solution("gaussian-process-regressor"), {}
    for scale in (0.3, 3, 30):
        reference = GaussianProcessRegressor(5 * kernels.RBF(scale) + kernels.WhiteKernel(0.4), alpha=0, optimizer=None)
        mean, std = reference.fit(data.X, data.y - data.y.mean()).predict(data.new, return_std=True)
        model = code.GaussianProcess(scale, 5, 0.4).fit(data.X, data.y)
        assert_allclose(model.predict(data.new, noisy=True), (mean + data.y.mean(), std))
        assert_allclose(model.predict(data.new)[1] ** 2, std**2 - 0.4)
        evidence[scale] = reference.log_marginal_likelihood()
        assert_allclose(model.log_evidence(), evidence[scale])
    assert code.choose_length_scale(data.X, data.y, list(evidence), 5, 0.4) == max(evidence, key=evidence.get)
