"""The track's solutions against independent references, and the numbers that its lessons quote."""

import itertools
import statistics

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import ndimage, stats
from scipy.spatial.distance import cdist
from sklearn.neighbors import NearestCentroid


@pytest.fixture
def rng():
    return np.random.default_rng(11)


def test_planar_rows_follow_the_index_formula(solution, rng):
    images = rng.normal(size=(2, 3, 4, 5))
    rows = solution("images-to-planar-rows").planar_rows(images)
    assert rows.shape == (2, 60)
    for i, y, x, k in np.ndindex(images.shape):
        assert rows[i, k * 12 + y * 4 + x] == images[i, y, x, k]
    assert_array_equal(rows.reshape(2, 5, 3, 4).transpose(0, 2, 3, 1), images)


def test_the_broadcasting_rule_is_numpys(solution):
    result_shape = solution("broadcast-shape-rule").result_shape
    shapes = [shape for axes in range(4) for shape in itertools.product(range(4), repeat=axes)]
    for a, b in itertools.product(shapes, repeat=2):
        try:
            expected = np.broadcast_shapes(a, b)
        except ValueError:
            expected = None
        assert result_shape(a, b) == expected


def test_masked_means_are_trimmed_means(solution, rng):
    readings = rng.integers(-5, 15, size=(40, 3)).astype(float)
    readings[::7, 1] = np.nan
    expected = [stats.tmean(column[~np.isnan(column)], (0, 10)) for column in readings.T]
    valid_means = solution("masked-sensor-means").valid_means
    assert_allclose(valid_means(readings, 0, 10), expected)
    assert np.isnan(valid_means(readings, 50, 60)).all()


def test_leads_by_brute_force(solution, rng):
    scores, labels = rng.normal(size=(30, 4)), rng.integers(4, size=30)
    expected = [row[y] - max(row[:y] + row[y + 1 :]) for row, y in zip(scores.tolist(), labels, strict=True)]
    assert_allclose(solution("lead-over-best-rival").leads(scores, labels), expected)


def test_double_centring_leaves_the_residuals_of_an_additive_fit(solution, rng):
    tables = rng.normal(size=(2, 3, 4))
    design = np.hstack([np.repeat(np.eye(3), 4, axis=0), np.tile(np.eye(4), (3, 1))])
    for table, result in zip(tables, solution("double-centring").double_centre(tables), strict=True):
        fitted = design @ np.linalg.lstsq(design, table.ravel())[0]
        assert_allclose(result.ravel(), table.ravel() - fitted, atol=1e-12)


def test_tiles_are_slices_and_only_the_view_shares_memory(solution, rng):
    code, image = solution("tile-views-and-copies"), rng.normal(size=(11, 14))[:, ::2].T
    tiles = code.tile_view(image, 3)
    assert tiles.shape == (2, 3, 3, 3)
    for i, j in np.ndindex(2, 3):
        expected, copy = image[3 * i : 3 * i + 3, 3 * j : 3 * j + 3], code.tile_copy(image, 3, i, j)
        assert_array_equal([tiles[i, j], copy], [expected, expected])
        assert np.shares_memory(tiles[i, j], expected)
        assert not np.shares_memory(copy, image)
    square = np.zeros((4, 4))
    assert not np.shares_memory(code.tile_view(square, 2).reshape(4, 2, 2), square)


def test_every_range_by_brute_force(solution, rng):
    range_sums, X = solution("range-sums-from-prefixes").range_sums, rng.integers(-9, 10, size=(8, 2))
    starts, stops = np.triu_indices(9)
    assert_array_equal(range_sums(X, starts, stops), [X[a:b].sum(axis=0) for a, b in zip(starts, stops, strict=True)])
    assert range_sums(np.array([[1e17], [1], [1]]), np.array([1]), np.array([3])).item() == 0


@pytest.mark.parametrize("step", [1, 2, 7])
def test_swings_agree_with_scipys_filters(solution, rng, step):
    X = rng.normal(size=(30, 2))
    expected = ndimage.maximum_filter1d(X, 5, axis=0) - ndimage.minimum_filter1d(X, 5, axis=0)
    assert_allclose(solution("sliding-window-ranges").window_swings(X, 5, step), expected[2:-2:step])


def test_group_means_agree_with_scipy(solution, rng):
    X, groups = rng.normal(size=(40, 3)), rng.choice([0, 2, 3], size=40)
    means, counts = solution("group-means-by-scatter").group_means(X, groups, 5)
    expected = stats.binned_statistic(groups, X.T, "mean", bins=np.arange(6) - 0.5).statistic.T
    assert_allclose(means, np.nan_to_num(expected))
    assert counts.tolist() == [groups.tolist().count(group) for group in range(5)]


def test_distances_agree_with_scipy(solution, rng):
    distance_matrix, A = solution("pairwise-distance-matrix").distance_matrix, rng.uniform(-10, 10, size=(20, 7))
    assert_allclose(distance_matrix(A, A[5:]), cdist(A, A[5:]), atol=1e-5)
    assert distance_matrix(np.array([[1e9]]), np.array([[1e9 + 1]])).item() == 0


def test_top_k_agrees_with_ordinal_ranks(solution, rng):
    scores = rng.integers(5, size=(6, 40)).astype(float)
    values, columns = solution("top-k-per-row").top_k(scores, 15)
    for row, best, places in zip(scores, values, columns, strict=True):
        assert stats.rankdata(-row, method="ordinal")[places].tolist() == list(range(1, 16))
        assert best.tolist() == sorted(row, reverse=True)[:15]


def test_einsums_one_sample_at_a_time(solution, rng):
    code = solution("three-einsums")
    X, W, Y, A, B = (rng.normal(size=shape) for shape in [(5, 2), (2, 3), (5, 3), (5, 2, 3), (5, 3, 2)])
    assert_allclose(code.pair_scores(X, W, Y), [X[i] @ W @ Y[i] for i in range(5)])
    assert_allclose(code.weighted_outers(X, Y), [X.T @ np.diag(weights) @ X for weights in Y.T])
    assert_allclose(code.product_traces(A, B), [np.trace(A[i] @ B[i]) for i in range(5)])


@pytest.mark.parametrize("side", ["left", "right"])
@pytest.mark.parametrize("width", [None, 1, 3, 20])
def test_padding_agrees_with_string_justification(solution, side, width):
    code, words = solution("pad-ragged-batch"), ["", "array", "of", "", "axes", "a", ""]
    size = width or 5
    kept = [word[:size] if side == "right" else word[-size:] for word in words]
    lines = [word.ljust(size) if side == "right" else word.rjust(size) for word in kept]
    tokens, lengths = np.array(list("".join(words).encode())), np.array([len(word) for word in words])
    batch, mask = code.pad_batch(tokens, lengths, width, ord(" "), side)
    assert [bytes(row).decode() for row in batch.tolist()] == lines
    assert_array_equal(mask, batch != ord(" "))
    tokens, lengths = code.unpad_batch(batch, mask)
    assert bytes(tokens.tolist()).decode() == "".join(kept)
    assert lengths.tolist() == [len(word) for word in kept]


def test_earlier_means_by_keeping_histories(solution, rng):
    values, groups = rng.normal(size=200), rng.integers(-5, 5, size=200) * 10**12
    histories, expected = {}, []
    for value, group in zip(values.tolist(), groups.tolist(), strict=True):
        history = histories.setdefault(group, [])
        expected.append(statistics.fmean(history) if history else 0.5)
        history.append(value)
    assert_allclose(solution("running-group-means").earlier_means(values, groups, 0.5), expected, atol=1e-12)


def test_the_classifier_agrees_with_scikit_learn(solution, rng):
    y = rng.choice([-4, 7, 12, 90], size=80)
    X, points = rng.normal(size=(80, 3)) + (y % 5)[:, None], rng.normal(1, 2, size=(50, 3))
    model = solution("nearest-centroid-classifier").NearestCentroid().fit(X, y)
    reference = NearestCentroid().fit(X, y)
    distances = cdist(points, reference.centroids_)
    assert_array_equal(model.classes_, reference.classes_)
    assert_allclose(model.centroids_, reference.centroids_)
    assert_allclose(model.distances(points), distances)
    assert_array_equal(model.predict(points), reference.predict(points))
    assert_array_equal(model.shortlist(points, 3), reference.classes_[distances.argsort()[:, :3]])
