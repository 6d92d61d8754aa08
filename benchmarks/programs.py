"""Submissions to hinge-loss. No two are the same text, so that no cache of verdicts could help."""

from itertools import count

from graders.spec import catalogue
from graders.spec.exercise import Exercise, load

_BODIES = {
    "accepted": "return round(float(np.maximum(0, 1 - np.multiply(y, s)).mean()), 4)",
    "wrong_answer": "return round(float(np.maximum(0, 1 - np.multiply(y, s)).sum()), 4)",
    # Each ends by itself, should a limit fail.
    "time_limit": "while time.process_time() < 60: pass",
    "memory_limit": "return [np.ones(10**6) for _ in range(100)]",
}
_numbers = count()


def exercise(name: str = "hinge-loss") -> Exercise:
    return load(next(catalogue.BUILT_IN.rglob(f"{name}.yaml")))


def program(status: str = "accepted") -> str:
    return (
        f"import time\nimport numpy as np\nserial = {next(_numbers)}\n\ndef hinge_loss(y, s):\n    {_BODIES[status]}\n"
    )
