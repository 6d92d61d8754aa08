"""The track's solutions against independent references, and the numbers that its captions quote."""

import re
from fractions import Fraction
from itertools import permutations, product
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import signal, special, stats


@pytest.fixture
def rng():
    return np.random.default_rng(11)


def test_sample_variance(solution, rng):
    x = rng.normal(1e8, 3, size=40)
    assert_allclose(solution("sample-variance").variance_and_error(x), (stats.tvar(x), stats.sem(x)))


@pytest.mark.parametrize("n", [1, 2, 17])
def test_quantiles(solution, rng, n):
    x, levels = rng.normal(size=n), np.linspace(0, 1, 14)
    assert_allclose(solution("interpolated-quantiles").quantiles(x, levels), np.quantile(x, levels))


def test_bayes_rule(solution, rng):
    posterior = solution("bayes-rule-posterior").posterior
    prior, table, seen = rng.dirichlet(np.ones(3)), rng.dirichlet(np.ones(4), size=3), rng.integers(4, size=9)
    joint = prior * stats.multinomial.pmf(np.bincount(seen, minlength=4), 9, table)
    assert_allclose(posterior(prior, table, seen), joint / joint.sum())
    for rate, alarms in ((0.053, [1]), (0.003, [1, 1])):
        assert posterior([1 - rate, rate], [[0.95, 0.05], [0.1, 0.9]], alarms)[1] == pytest.approx(0.5, abs=0.01)


@pytest.mark.parametrize(("trials", "p"), [(0, 0.3), (4, 0.0), (4, 1.0), (500, 0.37), (500, 0.01)])
def test_binomial(solution, trials, p):
    pmf = solution("binomial-and-gaussian").binomial_pmf(trials, p)
    assert_allclose(pmf, stats.binom.pmf(np.arange(trials + 1), trials, p), atol=1e-14)


def test_gaussian(solution, rng):
    x = rng.normal(size=9)
    assert_allclose(solution("binomial-and-gaussian").gaussian_pdf(x, 0.4, 2.25), stats.norm.pdf(x, 0.4, 1.5))


@pytest.mark.parametrize("q", [[0.1, 0.2, 0.3, 0.4], [0.5, 0.0, 0.25, 0.25], [0.0, 0.5, 0.25, 0.25]])
def test_entropy_and_kl(solution, q):
    p = [0.6, 0.0, 0.3, 0.1]
    result = solution("entropy-and-kl-divergence").entropy_and_kl(p, q)
    assert_allclose(result, (stats.entropy(p, base=2), stats.entropy(p, q, base=2)))


def test_covariance_and_correlation(solution, rng):
    X = rng.normal(size=(30, 4)) @ rng.normal(size=(4, 4))
    assert_allclose(
        solution("covariance-and-correlation").covariance_and_correlation(X), (np.cov(X.T), np.corrcoef(X.T))
    )


def test_running_moments(solution, rng):
    x, summary = rng.normal(1e8, 4, size=50), (0, 0.0, 0.0)
    for batch in np.split(x, [0, 1, 8, 8, 30]):
        summary = solution("merging-running-moments").add_batch(summary, batch)
    mean = sum(map(Fraction, x)) / 50
    assert_allclose(summary, (50, float(mean), float(sum((Fraction(value) - mean) ** 2 for value in x))))


def test_inverse_cdf(solution, rng):
    edges, weights, u = np.array([-1, 0, 2, 2.5, 7]), np.array([3, 0, 5, 1]), rng.random(200)
    bins, values = solution("inverse-cdf-sampling").sample_histogram(edges, weights, u)
    assert_allclose(stats.rv_histogram((weights, edges), density=False).cdf(values), u)
    assert_allclose(bins, np.digitize(values, edges) - 1)


def test_bootstrap(solution, rng):
    x, resamples = rng.exponential(size=20), []

    def median(sample):
        resamples.append(sample.copy())
        return np.median(sample)

    reference = stats.bootstrap((x,), median, n_resamples=99, method="percentile", vectorized=False, rng=rng)
    indices = np.array([(row[:, None] == x).argmax(axis=1) for row in resamples if not np.array_equal(row, x)])
    result = solution("bootstrap-interval").bootstrap(x, np.median, indices)
    assert_allclose(result, (reference.standard_error, *reference.confidence_interval))


def test_permutation_test(solution):
    a, b = [0.1, 0.2], [0.3, 0.0, 0.7, 0.4]
    all_but_the_real_order = np.array(list(permutations(range(6)))[1:])
    reference = stats.permutation_test((a, b), lambda x, y: abs(x.mean() - y.mean()), alternative="greater")
    result = solution("permutation-test-of-means").permutation_test(a, b, all_but_the_real_order)
    assert_allclose(result, (reference.statistic, reference.pvalue))


@pytest.mark.parametrize(("a", "b"), [(0.5, 2), (9000, 4000)])
def test_beta_binomial(solution, a, b):
    a_new, b_new, pmf = solution("beta-binomial-updating").beta_forecast(a, b, [1, 0, 0, 1, 0], 200)
    assert (a_new, b_new) == (a + 2, b + 3)
    assert_allclose(pmf, stats.betabinom.pmf(np.arange(201), 200, a + 2, b + 3))


def test_kernel_density(solution, rng):
    code, x, points = solution("kernel-density-in-logs"), rng.normal(size=25), [0.0, 1.3, -900.0]
    V = [[-np.inf, -np.inf], [-np.inf, 3], [1000, 999], [-1000, -1001]]
    assert_allclose(code.log_sum_exp(V), special.logsumexp(V, axis=1))
    assert_allclose(code.kde_log_density(x, points, 0.4), stats.gaussian_kde(x, 0.4 / x.std(ddof=1)).logpdf(points))


def test_multivariate_gaussian(solution, rng):
    code, mixing, mean = solution("multivariate-gaussian-conditioning"), rng.normal(size=(5, 5)), rng.normal(size=5)
    cov, X = mixing @ mixing.T + np.eye(5), rng.normal(size=(12, 5))
    assert_allclose(code.gaussian_log_density(X, mean, cov), stats.multivariate_normal(mean, cov).logpdf(X))
    # A conditional density is the joint density divided by the marginal.
    observed, values = [3, 0], [0.7, -1.2]
    X[:, observed] = values
    marginal = stats.multivariate_normal(mean[observed], cov[observed][:, observed]).logpdf(values)
    conditional = stats.multivariate_normal(*code.condition_gaussian(mean, cov, observed, values))
    assert_allclose(conditional.logpdf(X[:, [1, 2, 4]]), stats.multivariate_normal(mean, cov).logpdf(X) - marginal)


def test_metropolis(solution, rng):
    code, n = solution("random-walk-metropolis"), 30_000
    samples, rate = code.metropolis(lambda x: -(x[0] ** 2) / 2, np.zeros(1), rng.normal(0, 2.4, (n, 1)), rng.random(n))
    assert stats.kstest(samples[:, 0], "norm").statistic < 0.02
    assert rate == pytest.approx(2 / np.pi * np.arctan(2 / 2.4), abs=0.01)


def test_effective_sample_size(solution, rng):
    # A chain that keeps a share r of its last value is worth n (1 - r) / (1 + r) independent samples.
    z = signal.lfilter([1], [1, -0.6], rng.normal(size=200_000))
    assert solution("random-walk-metropolis").effective_sample_size(z) == pytest.approx(50_000, rel=0.05)


def test_hidden_markov_model(solution, rng):
    start, A, E = rng.dirichlet(np.ones(3)), rng.dirichlet(np.ones(3), size=3), rng.dirichlet(np.ones(4), size=3)
    seen, model = rng.integers(4, size=6), solution("hidden-markov-model").HiddenMarkovModel(start, A, E)
    for n in range(1, 7):
        paths = np.array(list(product(range(3), repeat=n)))
        joint = start[paths[:, 0]] * A[paths[:, :-1], paths[:, 1:]].prod(axis=1) * E[paths, seen[:n]].prod(axis=1)
        assert_allclose(model.filter(seen)[n - 1], np.bincount(paths[:, -1], joint) / joint.sum())
        assert_allclose(model.log_likelihood(seen[:n]), np.log(joint.sum()))
        assert_allclose(joint[(paths == model.viterbi(seen[:n])).all(axis=1)], joint.max())


def test_the_lesson_links_every_exercise_once_and_in_order(built_in):
    track = Path(built_in["hidden-markov-model"].file).parent
    links = re.findall(r"\[([^\]]+)\]\(/exercises/([^)]+)\)", (track / "track.md").read_text(encoding="utf-8"))
    ids = sorted((path.stem for path in track.glob("*.yaml")), key=lambda name: built_in[name].spec.order)
    assert links == [(built_in[name].spec.title, name) for name in ids]
