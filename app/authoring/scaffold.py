"""The text of a new exercise: a small one that already passes, or one derived from a working function."""

import json
import re
from textwrap import indent

from app.authoring.derivation import Derived

_HEAD = """\
format: 1
title: {title}
difficulty: easy                  # easy, medium or hard
"""

_SAMPLE = """\
prompt: |                         # Markdown with $math$
  Write `mse(y_true, y_pred)`, which returns the mean squared error of two arrays of shape `(n,)`:

  $$
  \\frac{1}{n} \\sum_{i=1}^{n} (y_i - \\hat y_i)^2
  $$
entrypoint: mse                   # the function or class that learners write
starter: |
  import numpy as np


  def mse(y_true, y_pred):
      ...
solution: |                       # it gives the expected values, so you never type one
  import numpy as np


  def mse(y_true, y_pred):
      return round(float(np.mean((y_true - y_pred) ** 2)), 4)
compare:
  decimals: 4                     # learners are told to round to this many places
rules:
  vectorised: true                # no Python loop over the samples
hints:
  - Subtract, square, then average.
examples:                         # shown to the learner, and graded
  - call: mse(np.array([1, 2]), np.array([2, 5]))
    expect: 5.0                   # optional: confirmed against the solution
    explain: The errors are 1 and 3.
tests:                            # hidden: a learner sees each name, and whether it passed
  - name: a perfect prediction
    call: mse(np.array([0.5]), np.array([0.5]))
  - name: random data
    setup: |                      # sees np, a seeded rng, and n
      y, p = rng.normal(size=(2, n)).round(3)
    call: mse(y, p)
    sizes: [1, 7, 1000]           # one case for each n
mistakes:                         # a learner whose code behaves like one of these gets its message
  - message: You summed the squared errors. Divide by the number of samples.
    code: |
      import numpy as np


      def mse(y_true, y_pred):
          return round(float(np.sum((y_true - y_pred) ** 2)), 4)
"""


def sample(exercise_id: str) -> str:
    return _head(exercise_id) + _SAMPLE


def from_solution(exercise_id: str, derived: Derived) -> str:
    names = derived.entrypoints
    parts = [
        _head(exercise_id),
        _block("prompt", derived.prompt, "Markdown with $math$: say what goes in, and what comes out"),
        f"entrypoint: {names[0] if len(names) == 1 else json.dumps(names)}\n",
        _block("starter", derived.starter),
        _block("solution", derived.solution),
    ]
    if derived.decimals is not None:
        parts.append(f"compare:\n  decimals: {derived.decimals}\n")
    if derived.packages:
        parts.append(f"rules:\n  packages: {json.dumps(derived.packages)}\n")
    for key, cases, remark in (
        ("examples", derived.examples, "shown to the learner, and graded"),
        ("tests", derived.tests, "hidden. These are a guess from the code: make them fit your prompt"),
    ):
        parts += [f"{key + ':':34}# {remark}\n"] if cases else []
        for case in cases:
            fields = f"name: {case.name}\n" if case.name else ""
            fields += _block("setup", case.setup) if case.setup else ""
            is_plain = re.fullmatch(r"\w[^#:\n]*", case.call)
            fields += f"call: {case.call}\n" if is_plain else _block("call", case.call)
            fields += f"sizes: {case.sizes}\n" if case.sizes else ""
            parts.append("  - " + indent(fields, "    ").lstrip())
    return "".join(parts)


def _head(exercise_id: str) -> str:
    return _HEAD.format(title=exercise_id.replace("-", " ").replace("_", " ").capitalize())


def _block(key: str, text: str, remark: str = "") -> str:
    opening = f"{key + ': |':34}# {remark}" if remark else f"{key}: |"
    return f"{opening}\n{indent(text.strip(), '  ', lambda line: line != chr(10))}\n"
