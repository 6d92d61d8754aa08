"""The manual's exercise, which has a part of every kind, with a practice question added."""

import base64
import re
from pathlib import Path

MANUAL = (Path(__file__).parents[2] / "docs/parts.md").read_text()
HOMEWORK = (
    re.search("```yaml\n(.*?)```", MANUAL, re.DOTALL)[1]
    + """\
    explain: Look for a line through the origin.
  - prompt: Which are lines?
    points: 0
    variable: lines
    options:
      - {text: $y = x$, right: true}
      - {text: $y = x^2$, why: That one bends.}
      - {text: $y = 2$, right: true}
"""
)
# What no learner may see before they have earned it.
SECRETS = ("twice as far", "linear in", "run over the rise", "That one bends", "through the origin", "0.333")
PNG = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="
)
