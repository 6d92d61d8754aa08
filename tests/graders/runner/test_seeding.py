import subprocess
import sys

import pytest

from graders import LocalGrader
from graders.sandbox.pool import Sandbox
from tests.support import make_exercise

EXERCISE = make_exercise("def f(): return 0", ["f()"], examples=[{"call": "f()"}])


@pytest.fixture(scope="module")
def other_grader():
    with Sandbox() as sandbox:
        yield LocalGrader(sandbox)


@pytest.mark.parametrize(
    "draw",
    [
        "np.random.default_rng().random()",
        "np.random.RandomState().rand()",
        "np.random.rand()",
        "np.random.seed() or np.random.rand()",
        "random.random()",
        "random.Random().random()",
        "random.seed() or random.random()",
        "list(set('abcdefghijkl'))",
    ],
)
def test_unseeded_code_gets_the_same_report_from_any_server(grader, other_grader, draw):
    code = f"import random\nimport numpy as np\ndef f(): return {draw}"
    report = grader.grade(EXERCISE, code)
    assert report.status == "wrong_answer"
    assert report == other_grader.grade(EXERCISE, code)


def test_an_explicit_seed_draws_what_it_would_anywhere(grader):
    code = "import random\ndef f(): return random.seed(0) or random.random() - 0.8444218515250481"
    assert grader.grade(EXERCISE, code).status == "accepted"


def test_a_busy_machine_fails_no_right_answer(grader):
    exercise = make_exercise("def f(): return 0", ["f()"], limits={"seconds": 0.2})
    code = "import time\ndef f():\n    end = time.process_time() + 0.12\n"
    code += "    while time.process_time() < end: pass\n    return 0"
    spin = "import time\nend = time.time() + 10\nwhile time.time() < end: pass"
    spinners = [subprocess.Popen([sys.executable, "-S", "-c", spin]) for _ in range(6)]
    try:
        assert grader.grade(exercise, code).status == "accepted"
    finally:
        for spinner in spinners:
            spinner.kill()
            spinner.wait()
