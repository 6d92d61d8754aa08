"""The text of a new exercise: a small one that already passes, or one derived from a working function."""

from typing import Any

from app.authoring.demo_calls import DraftCase
from app.authoring.derivation import Derived
from graders.spec import write_yaml

_COMMENTS = {
    "difficulty": "easy, medium or hard",
    "prompt": "Markdown with $math$: say what goes in, and what comes out",
    "examples": "Shown to the learner, and graded",
    "tests": "Hidden. These are a guess from the code: make them fit your prompt",
}

_SAMPLE = """\
difficulty: easy                  # easy, medium or hard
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
    return write_yaml(_head(exercise_id)) + _SAMPLE


def from_solution(exercise_id: str, derived: Derived) -> str:
    names = derived.entrypoints
    fields = _head(exercise_id) | {
        "difficulty": "easy",
        "prompt": _block(derived.prompt),
        "entrypoint": names[0] if len(names) == 1 else names,
        "starter": _block(derived.starter),
        "solution": _block(derived.solution),
        "compare": derived.decimals is not None and {"decimals": derived.decimals},
        "rules": derived.packages and {"packages": derived.packages},
        "examples": list(map(_case, derived.examples)),
        "tests": list(map(_case, derived.tests)),
    }
    return write_yaml(_filled_in(fields), _COMMENTS)


def _head(exercise_id: str) -> dict[str, Any]:
    return {"format": 1, "title": exercise_id.replace("-", " ").replace("_", " ").capitalize()}


def _case(case: DraftCase) -> dict[str, Any]:
    return _filled_in({"name": case.name, "setup": _block(case.setup), "call": case.call, "sizes": case.sizes})


def _block(text: str) -> str:
    """Ends the text with a line break, so that it is written under `|` and an author can add lines."""
    return text and text.strip() + "\n"


def _filled_in(fields: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if value}
