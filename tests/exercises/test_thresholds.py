"""Where an exercise asks whether values are all equal, no threshold on their computed spread passes for that."""

import pytest

# The solution's exact test, and a threshold that a learner might put in its place.
EXACT_TESTS = {
    "standardise-from-training": ("np.ptp(X_train, axis=0) == 0", "X_train.std(axis=0) <= {}"),
    "covariance-and-correlation": ("X.max(axis=0) == X.min(axis=0)", "X.std(axis=0) <= {}"),
    "least-squares-line": ("x.min() == x.max()", "x.std() <= {}"),
}


@pytest.mark.parametrize("threshold", [0, 1e-15, 1e-12, 1e-10, 1e-8, 1e-6])
@pytest.mark.parametrize("name", EXACT_TESTS)
def test_no_threshold_passes(grader, built_in, name, threshold):
    exact, rough = EXACT_TESTS[name]
    code = built_in[name].spec.solution.replace(exact, rough.format(threshold))
    assert grader.grade(built_in[name], code).status == "wrong_answer"
