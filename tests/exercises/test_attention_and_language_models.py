"""The track's solutions against independent references, and the numbers that its captions quote."""

from fractions import Fraction
from itertools import pairwise, product

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import linalg, special, stats
from sklearn import metrics, preprocessing


@pytest.fixture
def curves(built_in):
    def draw(exercise_id, seed=0):
        spec = built_in[exercise_id].spec
        names = {"np": np, "rng": np.random.default_rng(seed)}
        exec(spec.solution, names)
        exec(spec.plots[0].setup, names)
        return [np.array(eval(curve.y, names)) for curve in spec.plots[0].curves]

    return draw


@pytest.fixture
def rng():
    return np.random.default_rng(12)


def numerical_gradient(loss, at, h=1e-6):
    steps = h * np.eye(at.size).reshape(-1, *at.shape)
    return np.reshape([(loss(at + step) - loss(at - step)) / (2 * h) for step in steps], at.shape)


def attend(Q, K, V, causal=False):
    """One query at a time, which is given only the keys that it may see."""
    ends = [i + 1 if causal else len(K) for i in range(len(Q))]
    return np.array([special.softmax(K[:end] @ q / len(q) ** 0.5) @ V[:end] for q, end in zip(Q, ends, strict=True)])


def turned(rows, positions, base=10000.0):
    """Each rotation as the exponential of a skew-symmetric matrix."""
    d = rows.shape[1]
    generator = np.kron(np.diag([base ** (-i / d) for i in range(0, d, 2)]), [[0, -1], [1, 0]])
    return np.array([linalg.expm(t * generator) @ row for row, t in zip(rows, positions, strict=True)])


def test_bigram_model_in_exact_arithmetic(solution, rng):
    tokens = rng.integers(0, 4, size=40)
    pairs, alpha = list(pairwise(tokens.tolist())), Fraction(1, 4)
    exact = [
        [float((pairs.count((i, j)) + alpha) / (sum(a == i for a, _ in pairs) + 5 * alpha)) for j in range(5)]
        for i in range(5)
    ]
    assert_allclose(solution("smoothed-bigram-model").bigram_model(tokens, 5, 0.25), exact)


def test_perplexity_is_the_exponential_of_log_loss(solution, curves, rng):
    probs, targets = rng.dirichlet([1] * 4, size=(5, 6)), rng.integers(0, 4, size=(5, 6))
    real = rng.random((5, 6)) < 0.7
    result = solution("perplexity-with-padding").perplexity(np.log(probs), np.where(real, targets, -100))
    assert_allclose(result, np.exp(metrics.log_loss(targets[real], probs[real], labels=range(4))))
    (curve,) = curves("perplexity-with-padding")
    assert round(curve.min(), 2) == 1.65
    assert curve[-1] > 2


def test_embedding_gradient_by_finite_differences(solution, rng):
    code = solution("embedding-lookup-gradient")
    table, ids, upstream = rng.normal(size=(5, 3)), rng.integers(0, 4, size=(2, 6)), rng.normal(size=(2, 6, 3))
    assert_allclose(code.embed(table, ids), np.eye(5)[ids] @ table)
    numerical = numerical_gradient(lambda E: (code.embed(E, ids) * upstream).sum(), table)
    assert_allclose(code.embed_backward(upstream, ids, 5), numerical, atol=1e-7)


def test_sinusoidal_positions_are_rotations_of_the_first_row(solution):
    table = solution("sinusoidal-positions").sinusoidal_positions(9, 6)
    assert_allclose(table, turned(np.tile([0.0, 1.0], (9, 3)), -np.arange(9)), atol=1e-12)


def test_norms_against_scipy_and_scikit_learn(solution, rng):
    code, x, (gain, bias) = solution("layer-and-rms-norm"), rng.normal(1, 2, size=(4, 9)), rng.normal(size=(2, 9))
    assert_allclose(code.layer_norm(x, gain, bias, 1e-14), stats.zscore(x, axis=1) * gain + bias)
    assert_allclose(code.rms_norm(x, gain, 1e-14), 3 * preprocessing.normalize(x) * gain)


def test_byte_pair_encoding_against_string_replacement(solution, rng):
    code = solution("byte-pair-encoding")
    counts = {"".join(rng.choice(list("abc"), size=rng.integers(1, 8))): int(rng.integers(1, 4)) for _ in range(25)}
    text = " ".join("".join(f"<{c}>" for c in word) for word, count in counts.items() for _ in range(count))
    merges = code.learn_merges(counts, 15)
    assert len(merges) == 15
    for a, b in merges:
        pairs = [pair for word in text.split() for pair in pairwise(word[1:-1].split("><"))]
        assert (a, b) == min((-pairs.count(pair), pair) for pair in pairs)[1]
        text = text.replace(f"<{a}><{b}>", f"<{a}{b}>")
    assert set(text.split()) == {"<" + "><".join(code.apply_merges(word, merges)) + ">" for word in counts}


def test_attention_against_scipy(solution, curves, rng):
    Q, K, V = (rng.normal(size=shape) for shape in [(2, 3, 4), (2, 5, 4), (2, 5, 6)])
    output, weights = solution("scaled-dot-product-attention").attention(Q, K, V)
    for b in range(2):
        assert_allclose(output[b], attend(Q[b], K[b], V[b]))
        assert_allclose(weights[b], attend(Q[b], K[b], np.eye(5)))
    scaled, unscaled = curves("scaled-dot-product-attention")
    assert_allclose(scaled, 0.25, atol=0.04)
    assert unscaled[-1] > 0.85


@pytest.mark.parametrize("causal", [False, True])
def test_masking_is_the_same_as_deleting_keys(solution, rng, causal):
    code, real, scores = solution("causal-and-padding-masks"), rng.random((6, 4)) < 0.5, rng.normal(size=(6, 4, 4))
    exact = np.zeros_like(scores)
    for b, i in product(range(6), range(4)):
        if keys := [j for j in range(i + 1 if causal else 4) if real[b, j]]:
            exact[b, i, keys] = special.softmax(scores[b, i, keys])
    assert_allclose(code.masked_softmax(scores, code.attention_mask(real, causal)), exact)


def test_multi_head_attention_is_a_sum_of_single_heads(solution, rng):
    X, C, (Wq, Wk, Wv, Wo) = rng.normal(size=(2, 3, 6)), rng.normal(size=(2, 5, 6)), rng.normal(size=(4, 6, 6))
    exact = [
        sum(attend(x @ Wq[:, h], c @ Wk[:, h], c @ Wv[:, h]) @ Wo[h] for h in ([0, 1], [2, 3], [4, 5]))
        for x, c in zip(X, C, strict=True)
    ]
    assert_allclose(solution("multi-head-attention").multi_head_attention(X, Wq, Wk, Wv, Wo, 3, C), exact)


def test_rotary_embeddings_against_the_matrix_exponential(solution, rng):
    code, (Q, K), t = solution("rotary-embeddings"), rng.normal(size=(2, 4, 6)), np.array([0, 3, -2, 7.5])
    assert_allclose(code.rotate(Q, t), turned(Q, t))
    assert_allclose(code.rotary_scores(Q, K, t + 40, t + 41), turned(Q, t) @ turned(K, t + 1).T / 6**0.5)


def test_the_nucleus_is_the_smallest_set_with_enough_probability(solution, curves, rng):
    code, logits = solution("temperature-top-k-nucleus"), rng.normal(size=8)
    p = special.softmax(np.where(stats.rankdata(-logits) <= 6, logits / 1.5, -np.inf))
    enough = [np.array(kept) for kept in product([0, 1], repeat=8) if p @ kept > 0.8]
    nucleus = p * min(enough, key=lambda kept: (kept.sum(), -p @ kept))
    assert_allclose(code.sampling_distribution(logits, 1.5, 6, 0.8), nucleus / nucleus.sum())
    u = rng.random(30)
    assert_array_equal([code.draw_token(p, one) for one in u], stats.rv_discrete(values=(range(8), p)).ppf(u))
    assert np.count_nonzero(curves("temperature-top-k-nucleus")[-1]) == 4


def test_an_adapter_step_by_finite_differences(solution, curves, rng):
    code = solution("low-rank-adapter")
    X, target, W, A, B = (rng.normal(size=shape) for shape in [(7, 3), (7, 4), (3, 4), (3, 2), (2, 4)])

    def loss(A, B):
        return ((X @ W + 1.5 * X @ A @ B - target) ** 2).sum() / 14

    assert_allclose(X @ code.merge_adapter(W, A, B, 3.0), X @ W + 1.5 * X @ A @ B)
    new_A, new_B = code.train_adapter(X, target, W, A, B, 3.0, 0.1, 1)
    assert_allclose(new_A, A - 0.1 * numerical_gradient(lambda M: loss(M, B), A), atol=1e-7)
    assert_allclose(new_B, B - 0.1 * numerical_gradient(lambda M: loss(A, M), B), atol=1e-7)
    one, two, four = curves("low-rank-adapter")
    assert max(two[-1], four[-1]) < one[-1] / 100


def test_a_beam_wide_enough_is_exhaustive(solution, curves, rng):
    table = np.log(rng.dirichlet([2] * 3, size=(4, 3)))

    def step(prefix):
        return table[len(prefix), prefix[-1] if prefix else 0]

    sentences = {s[: s.index(0) + 1] if 0 in s else s for s in product(range(3), repeat=4)}
    scores = {s: sum(step(s[:i])[token] for i, token in enumerate(s)) / len(s) ** 0.7 for s in sentences}
    found = solution("beam-search-decoding").beam_search(step, 100, 4, 0, 0.7)
    assert [tokens for tokens, _ in found] == sorted(scores, key=scores.get, reverse=True)
    assert dict(found) == pytest.approx(scores)
    assert np.diff(curves("beam-search-decoding")[0]).argmax() == 0


@pytest.mark.parametrize("causal", [False, True])
def test_attention_backward_by_finite_differences(solution, rng, causal):
    Q, K, V, upstream = rng.normal(size=(4, 4, 3))
    numerical = numerical_gradient(lambda inputs: (attend(*inputs, causal) * upstream).sum(), np.array([Q, K, V]))
    result = solution("attention-backward-pass").attention_backward(Q, K, V, upstream, causal)
    assert_allclose(result, numerical, atol=1e-7)


def test_cached_generation_matches_starting_afresh_for_every_token(solution, rng):
    embedding, unembedding = rng.normal(size=(9, 8)), rng.normal(size=(8, 9))
    layers = [
        {f"W{name}": rng.normal(0, 0.5, size=(8, 8)) for name in "qkvo12"}
        | {name: rng.uniform(0.5, 1.5, size=8) for name in ("g1", "g2")}
        for _ in range(2)
    ]

    def norm(x):
        return np.array([row / np.sqrt(row @ row / 8 + 1e-5) for row in x])

    def next_logits(text):
        x, t = embedding[text], range(len(text))
        for p in layers:
            Q, K, V = (norm(x) * p["g1"] @ p[name] for name in ("Wq", "Wk", "Wv"))
            for h in (slice(0, 4), slice(4, 8)):
                x = x + attend(turned(Q[:, h], t), turned(K[:, h], t), V[:, h], causal=True) @ p["Wo"][h]
            x = x + (norm(x) * p["g2"] @ p["W1"]).clip(0) @ p["W2"]
        return norm(x)[-1] @ unembedding

    prompt = [3, 1, 4]
    tokens, logits = solution("transformer-block-kv-cache").generate(prompt, 4, embedding, layers, unembedding, 2)
    exact = [next_logits(prompt + tokens[:i]) for i in range(4)]
    assert_allclose(logits, exact)
    assert_array_equal(tokens, np.argmax(exact, axis=1))
