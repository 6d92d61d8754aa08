"""Fuzzes all that the decider does with a result's bytes. Needs atheris.

python tests/graders/values/fuzz_codec.py -max_total_time=60 -timeout=5
"""

import sys
import tempfile
import warnings
from pathlib import Path

import atheris
import numpy as np

from graders.spec.model import Compare

with atheris.instrument_imports(include=["graders"]):
    from graders.values import codec
    from graders.values.comparison import compare
    from graders.values.conform import conform
    from graders.values.plain import has_non_finite
    from graders.values.render import describe, show

EXPECTED = [
    0.5,
    10**30,
    [True, False],
    ["a", "b", "a"],
    [[0, 1], [2]],
    np.array([[0.6, 0.8], [-0.8, 0.6]]),
    np.zeros((0, 2), "f4"),
    (np.array([2.0, 1.0]), np.eye(2, dtype="c8")),
    (np.array([0, 1, 0], "u1"), [[1.0, 2.0], [3.0, 4.0]]),
    {"w": np.array([1.0, np.nan], "f2"), 3: None, (1, 2): b"x"},
    frozenset({(1, 2.5), "a"}),
]
RULES = [
    Compare(),
    Compare(decimals=2, up_to="sign"),
    Compare(up_to="order"),
    Compare(up_to="order", axis=1),
    Compare(up_to="labels"),
]


def judge(data):
    try:
        value = codec.decode(data[1:], 50_000)
    except codec.CodecError:
        return
    expected = EXPECTED[data[0] % len(EXPECTED)]
    assert show(value) and describe(value)
    has_non_finite(value)
    codec.encode(conform(expected, value))
    for rule in RULES:
        if mismatch := compare(expected, value, rule):
            assert show(mismatch.actual) and describe(mismatch.actual)


if __name__ == "__main__":
    warnings.simplefilter("error")
    with tempfile.TemporaryDirectory() as corpus:
        for index, seed in enumerate(EXPECTED):
            Path(corpus, str(index)).write_bytes(bytes([index]) + codec.encode(seed))
        atheris.Setup([*sys.argv, corpus], judge)
        atheris.Fuzz()
