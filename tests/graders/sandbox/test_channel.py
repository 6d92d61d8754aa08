"""Only plain data comes out, and a hidden case gives nothing away."""

import pytest

from graders.values.plain import Opaque
from tests.support import make_exercise

ECHO = make_exercise(
    "def f(x):\n    return x\n", [{"name": "secret", "call": "f(8675309)"}], examples=[{"call": "f(1)"}]
)


def test_an_object_arrives_as_a_description_and_is_never_unpickled(jail, canary):
    body = f"""
    class Trap:
        def __reduce__(self):
            return os.remove, ({str(canary)!r},)
    return Trap()
    """
    assert jail.value(body) == Opaque("an object of type Trap")


@pytest.mark.parametrize(
    "body",
    [
        "loop = []\nloop.append(loop)\nreturn loop",
        "return np.broadcast_to(0.0, (10**6, 10**6))",
        "wide = [0.0] * 100\nreturn [[[[wide] * 100] * 100] * 100] * 100",
        "return range(10**12)",
    ],
)
def test_a_value_past_the_limits_is_replaced(jail, body):
    assert isinstance(jail.value(body), Opaque)


@pytest.mark.parametrize(
    "data", [r"b'\xff' * 4", r"b'\5\0\0\0hello'", r"b'\0\0\0\0'", r"(10**5).to_bytes(4, 'little') + b'\x91' * 10**5"]
)
def test_noise_on_the_channel_is_a_crash(jail, data):
    assert jail.failure(f"os.write(3, {data})\nreturn 1") == "crash"


def test_the_channel_cannot_be_closed_or_replaced(jail):
    assert jail.failure("os.close(3)") == "forbidden"
    assert jail.failure("os.dup2(1, 3)") == "forbidden"


@pytest.mark.parametrize("ending", ["os._exit(0)", "sys.exit(0)", 'os.write(1, b\'{"status": "accepted"}\')'])
def test_a_case_with_no_result_has_not_passed(jail, ending):
    report = jail.grade(ECHO, f"import os, sys\ndef f(x):\n    {ending}\n")
    assert (report.score, [case.passed for case in report.cases]) == (0, [False, False])


@pytest.mark.parametrize(
    "leak",
    [
        "print(x)",
        "raise ValueError(x)",
        "return x + 0.5, x",
        "return np.zeros((0, x))",
        "raise type(f'E{x}', (Exception,), {})",
        "__import__(f'm{x}')",
        "os._exit(x % 256)",
        "os.write(3, str(x).encode() * 9)",
    ],
)
def test_a_hidden_case_tells_only_its_name_and_a_kind_of_failure(jail, leak):
    report = jail.grade(
        ECHO, f"import os\nimport numpy as np\ndef f(x):\n    if x == 1:\n        return x\n    {leak}\n"
    )
    assert "8675309" not in report.model_dump_json()
    assert report.cases[0].passed
    assert report.cases[1].model_dump().keys() == {"name", "hidden", "passed", "failure"}


def test_an_example_cannot_wait_for_the_hidden_inputs(jail):
    exercise = make_exercise(
        "def f(x):\n    return x\n", ["f('MARKED')"], examples=[{"call": "f(1)"}], limits={"seconds": 0.1}
    )
    report = jail.grade(exercise, "import os\ndef f(x):\n    print(os.read(3, 10000))\n")
    assert report.status == "time_limit"
    assert "MARKED" not in report.model_dump_json()
