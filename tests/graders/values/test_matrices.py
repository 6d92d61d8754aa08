"""Tensors and sparse matrices as values."""

import numpy as np
import pytest
import scipy.sparse

from graders.spec.model import Compare
from graders.values import codec
from graders.values.comparison import compare
from graders.values.conform import conform
from graders.values.render import show
from graders.values.source import as_source, imports_for
from graders.values.sparse import FORMATS
from graders.values.to_libraries import as_native
from tests.support import make_exercise

DENSE = np.array([[0, 1.5, 0], [2, 0, 0]])


def sent(value):
    return codec.decode(codec.encode(value))


def mismatch(expected, actual, **rule):
    return compare(sent(expected), sent(actual), Compare(**rule))


@pytest.mark.parametrize("name", sorted(FORMATS - {"sparse_coo_tensor"}))
def test_every_format_is_the_same_matrix(name):
    matrix, names = getattr(scipy.sparse, name)(DENSE), {"np": np}
    assert not mismatch(scipy.sparse.csr_matrix(DENSE), matrix)
    assert not mismatch(matrix, DENSE.tolist())
    assert not mismatch(DENSE, matrix)
    exec("\n".join(imports_for(as_source(matrix))), names)
    for again in (as_native(sent(matrix)), eval(as_source(matrix), names), as_native(conform(sent(matrix), DENSE))):
        assert type(again) is type(matrix)
        assert (again.toarray() == DENSE).all()


def test_stored_zeros_repeated_entries_and_noise_do_not_count():
    messy = scipy.sparse.coo_array(([2, 1, 0.5, 0, 1e-15], ([1, 0, 0, 1, 1], [0, 1, 1, 1, 2])), (2, 3))
    assert not mismatch(scipy.sparse.csr_array(DENSE), messy)
    assert messy.nnz == 5
    assert mismatch(messy, messy.T).kind == "shape"
    assert not mismatch(messy, -messy, up_to="sign")


def test_a_huge_matrix_is_compared_and_shown_without_being_written_out():
    def huge(column):
        return scipy.sparse.coo_array(([1.0, 2.0], ([5, 10**9 - 1], [7, column])), (10**9, 10**9))

    found = mismatch(huge(3), huge(4))
    assert (found.path, found.expected, found.actual) == ((10**9 - 1, 3), 2.0, 0.0)
    assert mismatch(np.zeros((2, 2)), huge(3), up_to="order").kind == "shape"
    assert show(sent(huge(3))) == "coo_array(shape=(1000000000, 1000000000), {(5, 7): 1.0, (999999999, 3): 2.0})"


def test_float32_has_tolerances_of_its_own():
    single = np.array([1, 0], "f4")
    assert not mismatch(single, [1.00005, 5e-6])
    assert mismatch(single, [1.0005, 0])
    assert not mismatch(np.array([50, 50, 0], "f4"), [50, 50, 1e-4])
    assert mismatch(np.array([-1e9, -1e9, 0], "f4"), [-1e9, -1e9, 0.01])
    assert mismatch(single, [1.00005, 0], precision="float64")
    assert mismatch([1.0, 0.0], [1.00005, 0])
    assert mismatch(np.array([2e-6, 1e-6], "f4"), [0, 0]) and mismatch(np.array([5e-4], "f2"), [0])
    assert mismatch(single, [1, 5e-6], rtol=1e-5) and mismatch(single, [1.00005, 0], atol=1e-7)
    assert mismatch(50_000, 50_001, precision="float32")
    assert not mismatch(1.34123, float(np.float32(1.3412)), decimals=4, precision="float32")
    assert mismatch(1.34123, 1.34123, decimals=4, precision="float32").kind == "unrounded"


def test_a_wrong_sparse_result_gets_a_window_on_its_first_difference(grader):
    code = "import scipy.sparse as sp\ndef f(n):\n    return (sp.eye(n, format='csr') / {}).sqrt()\n".format
    exercise = make_exercise(code(4), ["f(3)"], examples=[{"call": "f(20_000)"}], rules={"packages": ["scipy"]})
    [grid] = grader.grade(exercise, code(1), examples_only=True).cases[0].grids
    assert (grid.expected[0][:2], grid.actual[0][:2], grid.differing) == (["0.5", "0"], ["1", "0"], 20_000)
