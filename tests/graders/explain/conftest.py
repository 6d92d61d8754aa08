import pytest

from tests.support import make_exercise

EXAMPLES = [{"call": "f(np.array([[1.0, 2.0], [4.0, 0.5], [3.0, 3.0]]))"}, {"call": "f(np.array([[5.0, 1.5]]))"}]
TESTS = [{"name": "random", "setup": "x = rng.uniform(1, 9, (n, 2)).round(2)", "call": "f(x)", "sizes": [1, 5]}]


def program(body):
    return "import math\nimport numpy as np\n\ndef f(x):\n" + "".join(f"    {line}\n" for line in body.split("\n"))


@pytest.fixture
def graded(grader):
    """Grades one body of `f(x)` against another, where `x` is a matrix of two columns."""

    def grade(right, given, tests=TESTS, examples=EXAMPLES, mistakes=None, **fields):
        listed = [{"message": message, "code": program(body)} for message, body in (mistakes or {}).items()]
        exercise = make_exercise(program(right), tests, examples=examples, mistakes=listed, **fields)
        return grader.grade(exercise, program(given))

    return grade
