"""A warm verdict on a small PyTorch exercise with optimisers, beside a fresh Python on the same cases."""

import os
import subprocess
import sys

from benchmarks.measuring import median_ms, memory_mb, row, seconds
from graders import LocalGrader
from graders.prepare.prepared import Prepared
from graders.sandbox.pool import Sandbox
from graders.spec import missing_packages
from tests.support import make_exercise

SOLUTION = """\
import torch
def f(model, x, y, optimiser):
    for _ in range(3):
        optimiser.zero_grad()
        loss = torch.nn.functional.mse_loss(model(x), y)
        loss.backward()
        optimiser.step()
    return loss.item()
"""
_SETUP = "import torch\nmodel = torch.nn.Linear(3, 1)\nx, y = torch.randn({0}, 3), torch.randn({0}, 1)\n"
_EXAMPLE, *_TESTS = [
    {"setup": _SETUP.format(n), "call": f"f(model, x, y, torch.optim.{optimiser}(model.parameters(), lr=0.1))"}
    for n, optimiser in ((4, "SGD"), (20, "SGD"), (50, "Adam"))
]
EXERCISE = make_exercise(SOLUTION, _TESTS, examples=[_EXAMPLE], rules={"packages": ["torch"]})


def main() -> None:
    if missing_packages(["torch"]):
        sys.exit("This needs PyTorch: make benchmark torch SUITES=pytorch")
    row("three cases of three steps, with SGD and Adam", "median ms", "ratio", "first verdict", "at rest")
    for label, landlock_abi in (("Subgrader", None), ("Subgrader without Landlock", 0)):
        with Sandbox(landlock_abi) as sandbox:
            grader = LocalGrader(sandbox)

            def grade(grader: LocalGrader = grader) -> None:
                assert grader.grade(EXERCISE, SOLUTION).status == "accepted"

            first, warm = seconds(grade), median_ms(grade, 200)
            memory = memory_mb(sandbox.server(EXERCISE.packages).pid)
            fresh = _fresh_python_ms(grader.prepare(EXERCISE))
        row("A fresh Python, not isolated", f"{fresh:.0f}")
        row(label, f"{warm:.1f}", f"{fresh / warm:.0f}x", f"{first:.1f} s", f"{memory:.0f} MB")


def _fresh_python_ms(prepared: Prepared) -> float:
    """It leaves without tearing PyTorch down, which flatters it."""
    cases = [
        f"torch.manual_seed({answer.case.inputs.seed})\n{answer.case.setup}\n"
        f"assert abs({answer.case.call} - {answer.value!r}) < 1e-6\n"
        for answer in prepared.answers
    ]
    command = [sys.executable, "-I", "-c", f"{SOLUTION}{''.join(cases)}import os\nos._exit(0)"]
    one_thread = os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    return median_ms(lambda: subprocess.run(command, env=one_thread, check=True), 5)
