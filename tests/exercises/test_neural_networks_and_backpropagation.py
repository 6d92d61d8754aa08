"""The track's solutions against independent references, and the numbers that its captions quote."""

from types import SimpleNamespace

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import ndimage, signal, special, stats
from sklearn.metrics import log_loss
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import StandardScaler


@pytest.fixture
def plotted(built_in):
    """The names that an exercise's first plot sets up."""

    def load(exercise_id):
        spec = built_in[exercise_id].spec
        names = {"np": np, "rng": np.random.default_rng(0)}
        exec(spec.solution + spec.plots[0].setup, names)
        return SimpleNamespace(**names)

    return load


def normal(*shapes):
    rng = np.random.default_rng(5)
    return [rng.normal(size=shape) for shape in shapes]


def assert_gradients(loss, arrays, grads):
    """Compares with central differences. `loss` takes no arguments, and reads `arrays`."""
    for array, grad in zip(arrays, grads, strict=True):
        assert np.shape(grad) == array.shape
        for index in np.ndindex(array.shape):
            kept = array[index]
            array[index] = kept + 1e-6
            above = loss()
            array[index] = kept - 1e-6
            below = loss()
            array[index] = kept
            assert grad[index] == pytest.approx((above - below) / 2e-6, rel=1e-5, abs=1e-6)


def test_dense_forward_is_the_written_sum(solution):
    dense = solution("dense-layer-forward")
    X, W, b = normal((2, 3, 4), (4, 5), 5)
    for (i, t, k), value in np.ndenumerate(dense.dense_forward(X, W, b)):
        assert value == pytest.approx(b[k] + sum(X[i, t, j] * W[j, k] for j in range(4)))
    model = MLPClassifier((5, 6)).partial_fit(X[0], [0, 1, 2], classes=[0, 1, 2])
    assert dense.count_parameters([4, 5, 6, 3]) == sum(each.size for each in model.coefs_ + model.intercepts_)


@pytest.mark.parametrize(
    ("name", "reference"),
    [
        ("relu", lambda z: z.clip(0)),
        ("leaky_relu", lambda z: np.maximum(z, z / 100)),
        ("tanh", lambda z: 2 * special.expit(2 * z) - 1),
        ("sigmoid", special.expit),
    ],
)
def test_activations(solution, name, reference):
    (z,) = normal(20)
    a, slope = solution("activations-and-slopes").activate(z, name)
    assert_allclose(a, reference(z))
    assert_gradients(lambda: reference(z).sum(), [z], [slope])


@pytest.mark.parametrize("axis", [0, 1, -1])
def test_softmax_agrees_with_scipy(solution, axis):
    z = normal((3, 4, 5))[0] + 5000
    assert_allclose(solution("stable-softmax").stable_softmax(z, axis), special.softmax(z, axis))


@pytest.mark.parametrize(("scheme", "variance"), [("lecun", 1 / 6), ("glorot", 2 / 10), ("he", 2 / 6)])
def test_initial_weights_have_the_stated_variance(solution, scheme, variance):
    u = np.linspace(0, 1, 24).reshape(6, 4)
    W = solution("he-and-glorot-weights").initial_weights(u, scheme)
    law = stats.uniform(W.min(), np.ptp(W))
    assert_allclose(law.stats(), [0, variance], atol=1e-12)
    assert_allclose(W, law.ppf(u))


def test_dropout_has_the_moments_of_a_scaled_coin(solution):
    y, gate = solution("inverted-dropout").dropout(np.full(1000, 3.0), (np.arange(1000) + 0.5) / 1000, 0.3)
    assert_allclose([y.mean(), gate.mean(), gate.var()], [3, 1, stats.bernoulli(0.7).var() / 0.7**2])


@pytest.mark.parametrize("lead", [(), (4,), (2, 3)])
def test_dense_backward(solution, lead):
    X, W, b, G = normal((*lead, 3), (3, 2), 2, (*lead, 2))
    grads = solution("dense-layer-backward").dense_backward(X, W, G)
    assert_gradients(lambda: np.sum(G * (X @ W + b)), [X, W, b], grads)


def test_cross_entropy(solution):
    cross_entropy = solution("softmax-cross-entropy").softmax_cross_entropy
    (z,), y = normal((5, 3)), np.array([0, 2, 1, 1, 0])
    plain, even = log_loss(y, special.softmax(z, 1)), -special.log_softmax(z, 1).mean()
    loss, grad = cross_entropy(z, y, 0.2)
    assert loss == pytest.approx(0.8 * plain + 0.2 * even)
    assert_gradients(lambda: cross_entropy(z, y, 0.2)[0], [z], [grad])


@pytest.mark.parametrize("shapes", [((3, 1), (2, 1, 4)), ((), (3,)), ((2, 2), ())])
def test_division_with_broadcasting(solution, shapes):
    a, b, G = normal(*shapes, np.broadcast_shapes(*shapes))
    assert_gradients(lambda: np.sum(G * a / b), [a, b], solution("unbroadcast-gradient").divide_backward(a, b, G))


def test_max_pooling(solution):
    pooling = solution("max-pooling-both-ways")
    x, G = normal((2, 6, 7), (2, 2, 3))

    def reference():
        return ndimage.maximum_filter(x, (1, 3, 3))[:, 1:-1:2, 1:-1:2]

    assert_allclose(pooling.max_pool(x, 3, 2), reference())
    assert_gradients(lambda: np.sum(G * reference()), [x], [pooling.max_pool_backward(x, G, 3, 2)])


def test_convolution_agrees_with_scipy(solution):
    x, kernels, bias = normal((2, 3, 6, 7), (4, 3, 3, 2), 4)
    out = solution("convolution-layer-2d").conv2d(x, kernels, bias, 2, 1)
    for i, f in np.ndindex(2, 4):
        maps = [signal.correlate2d(np.pad(x[i, h], 1), kernels[f, h], "valid") for h in range(3)]
        assert_allclose(out[i, f], sum(maps)[::2, ::2] + bias[f])


def test_batch_normalisation(solution):
    layer = solution("batch-normalisation")
    X, G, gamma, beta = normal((6, 3), (6, 3), 3, 3)
    running, scaler = (np.zeros(3), np.ones(3)), StandardScaler().fit(X)
    Y, learnt = layer.batch_norm(X, gamma, beta, running, True, rate=1, eps=1e-14)
    assert_allclose(Y, gamma * scaler.transform(X) + beta)
    assert_allclose(learnt, [scaler.mean_, scaler.var_])
    assert_allclose(layer.batch_norm(G, gamma, beta, learnt, False, eps=1e-14)[0], gamma * scaler.transform(G) + beta)
    grads = layer.batch_norm_backward(X, gamma, G)
    assert_gradients(lambda: np.sum(G * layer.batch_norm(X, gamma, beta, running, True)[0]), [X, gamma, beta], grads)


def test_lstm_unit_by_unit(solution):
    xs, Wx, Wh, b = normal((4, 1, 3), (3, 8), (2, 8), 8)
    hs, last = solution("lstm-cell").lstm_forward(xs, Wx, Wh, b)
    h, c = [0.0, 0.0], [0.0, 0.0]
    for t in range(4):
        z = [np.dot(xs[t, 0], Wx[:, j]) + np.dot(h, Wh[:, j]) + b[j] for j in range(8)]
        c = [special.expit(z[2 + j]) * c[j] + special.expit(z[j]) * np.tanh(z[4 + j]) for j in range(2)]
        h = [special.expit(z[6 + j]) * np.tanh(c[j]) for j in range(2)]
        assert_allclose(hs[t, 0], h)
    assert_allclose(last[0], c)


@pytest.mark.parametrize("chunk", [None, 1, 2])
def test_backpropagation_through_time(solution, chunk):
    xs, h0, Wx, Wh, b, G = normal((5, 2, 2), (2, 3), (2, 3), (3, 3), 3, (5, 2, 3))
    frozen = {}

    def loss():
        h, total = h0, 0.0
        for t in range(5):
            if chunk and t and t % chunk == 0:
                h = frozen.setdefault(t, h)
            h = np.tanh(xs[t] @ Wx + h @ Wh + b)
            total += np.sum(G[t] * h)
        return total

    loss()  # Fixes the states at the cuts before anything is nudged.
    grads = solution("backpropagation-through-time").rnn_gradients(xs, h0, Wx, Wh, b, G, chunk)
    assert_gradients(loss, [xs, h0, Wx, Wh, b], [grads[key] for key in ("xs", "h0", "Wx", "Wh", "b")])


def test_autograd(solution):
    point = np.array([0.7, -1.3])

    def formula(a, b, exp, log, tanh, relu):
        shared = tanh(a * b)
        return log(exp(shared) + b**2) / (2 - shared) + 3 / a - relu(-b) * relu(shared) + relu(a)

    def plain():
        return formula(*point, np.exp, np.log, np.tanh, lambda z: max(z, 0))

    value = solution("scalar-autograd-engine").Value
    a, b = map(value, point)
    out = formula(a, b, value.exp, value.log, value.tanh, value.relu)
    out.backward()
    assert out.data == pytest.approx(plain())
    assert_gradients(plain, [point], [np.array([a.grad, b.grad])])


def test_training_follows_scikit_learn(solution):
    network = solution("train-a-small-network")
    (X,), y = normal((12, 2)), np.arange(12) % 3
    settings = {"batch_size": 4, "learning_rate_init": 0.1, "nesterovs_momentum": False, "shuffle": False}
    model = MLPClassifier((5, 4), solver="sgd", alpha=0.05 * 4, random_state=0, **settings)
    model.partial_fit(X, y, classes=[0, 1, 2])
    start = [(W.copy(), b.copy()) for W, b in zip(model.coefs_, model.intercepts_, strict=True)]
    for velocity in model._optimizer.velocities:
        velocity[...] = 0
    for _ in range(5):
        model.partial_fit(X, y)
    layers = network.train_network(start, X, y, 5, 4, 0.1, l2=0.05)
    assert_allclose(network.network_probabilities(layers, X), model.predict_proba(X))
    grads = network.network_gradients(layers, X, y, 0.05)[1]
    assert_gradients(lambda: network.network_gradients(layers, X, y, 0.05)[0], sum(layers, ()), sum(grads, ()))


def test_captions(plotted):
    weights = plotted("he-and-glorot-weights")
    assert weights.sizes_by_layer("he")[-1] / weights.sizes_by_layer("glorot")[-1] == pytest.approx(1024)
    smoothing = plotted("softmax-cross-entropy")
    assert smoothing.leads[np.argmin(smoothing.losses(0.2))] == pytest.approx(2.2)
    assert np.arctanh(plotted("lstm-cell").outputs(5.0)[-1]) == pytest.approx(0.75, abs=0.02)
    rnn = plotted("backpropagation-through-time")
    assert_allclose([1 / rnn.sizes_by_step(0.7)[0], rnn.sizes_by_step(1.3)[0]], [30_000, 2000], rtol=0.05)
    spirals = plotted("train-a-small-network")
    assert np.mean(spirals.network_probabilities(spirals.layers, spirals.X).argmax(axis=1) == spirals.y) > 0.98
