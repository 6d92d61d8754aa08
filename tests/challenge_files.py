"""A small challenge on synthetic data, and programs that score on it as a test needs."""

import io

import numpy as np

from tests.support import exercise_yaml

ROWS = 200
_X = np.random.default_rng(1).normal(size=(2 * ROWS, 2))
_Y = (_X[:, 0] > 0).astype(int)
LABELS = _Y[ROWS:]


def npy(array):
    data = io.BytesIO()
    np.save(data, array)
    return data.getvalue()


FILES = {"X.npy": npy(_X[:ROWS]), "y.npy": npy(_Y[:ROWS]), "test.npy": npy(_X[ROWS:]), "labels.npy": npy(LABELS)}
LISTS = {"files": ["X.npy", "y.npy", "test.npy"], "secret_files": ["labels.npy"]}
# The first half of the rows is public.
CHALLENGE = {
    "setup": "X, y, test = np.load('X.npy'), np.load('y.npy'), np.load('test.npy')",
    "call": "f(X, y, test)",
    "labels": "np.load('labels.npy')",
    "metric": "accuracy",
    "baseline": 0.5,
    "target": 0.9,
    "public_rows": "np.arange(100)",
}
SOLUTION = "import numpy as np\n\ndef f(X, y, test):\n    return test[:, 0] > 0\n"


def challenge_yaml(changes=(), solution=SOLUTION, **fields):
    return exercise_yaml(solution, [], **LISTS | {"challenge": CHALLENGE | dict(changes)} | fields)


def scoring(public, private):
    """A program with these accuracies, in per cent."""
    wrong = f"(rows < {100 - public}) | (rows >= {100 + private})"
    return SOLUTION.replace("return test[:, 0] > 0", f"rows = np.arange(200)\n    return (test[:, 0] > 0) ^ ({wrong})")
