"""What a submission returns is judged as it is, and costs the decider no more than the expected value does."""

import tracemalloc

import pytest

from graders.judge.feedback_data import feedback_data
from tests.support import make_exercise


@pytest.mark.parametrize("call", ["f(2)", "np.asarray(f(2)) + 1"])
@pytest.mark.parametrize(("mask", "is_accepted"), [("True", False), ("[0, 1]", False), ("False", True)])
def test_a_mask_counts_even_where_the_case_would_lift_it(grader, call, mask, is_accepted):
    exercise = make_exercise("def f(n): return [1.0] * n", [call])
    report = grader.grade(exercise, f"import numpy as np\ndef f(n): return np.ma.array(np.ones(n), mask={mask})")
    assert (report.status == "accepted") == is_accepted


@pytest.mark.parametrize(
    ("body", "told"),
    [
        ("return np.zeros(3_900_000)", "(3900000,)"),
        ("return [0.0] * 1_000_000", "1000000 items"),
        ("os.write(3, (30 << 20).to_bytes(4, 'little') + bytes(30 << 20))", "more data than it may"),
    ],
)
def test_a_huge_result_is_described_and_not_read(grader, built_in, body, told):
    exercise = built_in["hinge-loss"]
    feedback_data(grader.prepare(exercise))
    tracemalloc.start()
    try:
        report = grader.grade(exercise, f"import os\nimport numpy as np\ndef hinge_loss(y, s):\n    {body}")
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert told in " ".join(report.feedback)
    assert peak < 2_000_000


def test_a_large_result_fits_in_any_container(grader):
    exercise = make_exercise("import numpy as np\ndef f(n): return np.zeros((n, 1), 'i1')", ["f(50_000)"])
    for rows in ("[[0.0]] * n", "[np.zeros(1)] * n", "np.zeros((n, 1), complex)"):
        assert grader.grade(exercise, f"import numpy as np\ndef f(n): return {rows}").status == "accepted"
