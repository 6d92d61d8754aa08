"""Which programs with constants are plain enough to run whole."""

import pytest

from graders.runner.top_level import may_have_surroundings

FUNCTION = "import numpy as np\n\ndef loss(x):\n    return max(np.log(x + eps), LOWEST)\n"


@pytest.mark.parametrize("constants", ["", "eps = 1e-12\n", "eps=0.1  # small\nLOWEST = -100\n"])
def test_numbers_with_names_of_their_own_need_no_care(constants):
    assert not may_have_surroundings(constants + FUNCTION)
    assert not may_have_surroundings(FUNCTION + constants)


@pytest.mark.parametrize(
    "lines", ["max = 10", "np = 3", "loss = 0.5", "eps = 1\neps = 2", "eps = loss(1)", "eps = 1; f()"]
)
def test_a_number_that_displaces_something_or_any_other_statement_does(lines):
    assert may_have_surroundings(f"{FUNCTION}{lines}\n")
    assert may_have_surroundings(f"{lines}\n{FUNCTION}")
