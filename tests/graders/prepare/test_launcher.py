import pytest

from graders import LocalGrader
from graders.sandbox.pool import Sandbox
from tests.support import make_exercise

PLAIN = "def f(x): return 0.5"
WITH_SCIPY = "from scipy.special import expit\ndef f(x): return expit(x)"


@pytest.mark.parametrize("landlock_abi", [None, 3, 0])
def test_a_package_is_allowed_only_where_the_exercise_says_so(landlock_abi):
    with Sandbox(landlock_abi) as sandbox:
        grader = LocalGrader(sandbox)
        allowed = grader.grade(make_exercise(PLAIN, ["f(0)"], rules={"packages": ["scipy"]}), WITH_SCIPY)
        refused = grader.grade(make_exercise(PLAIN, ["f(0)"]), WITH_SCIPY)
    assert (allowed.status, refused.status) == ("accepted", "error")
    assert "allows only" in refused.feedback[0]


@pytest.mark.parametrize(
    ("limits", "work", "status"),
    [
        ({"memory_mb": 32}, "bytes(100 * 2**20)", "memory_limit"),
        ({"seconds": 0.05}, "while time.process_time() < 0.2: pass", "time_limit"),
    ],
)
def test_each_exercise_has_its_own_limits(grader, limits, work, status):
    code = f"import time\ndef f(x):\n    {work}\n    return 0.5"
    assert grader.grade(make_exercise(PLAIN, ["f(0)"], limits=limits), code).status == status
    assert grader.grade(make_exercise(PLAIN, ["f(0)"]), code).status == "accepted"
