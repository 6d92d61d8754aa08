"""The author's `valid` conditions, as they apply to a call."""

import ast
import builtins
from collections.abc import Mapping, Sequence

import numpy as np

from graders.syntax import names

_GIVEN = {"np", *dir(builtins)}


class Conditions:
    def __init__(self, sources: Sequence[str]) -> None:
        trees = [ast.parse(source, mode="eval") for source in sources]
        self._conditions = [(names.reads(tree), compile(tree, "valid", "eval")) for tree in trees]

    def judge(self, arguments: Mapping[str, object]) -> dict[int, bool]:
        """Whether each condition holds, of those that name only parameters of this call. One that raises does not."""
        verdicts = {}
        for at, (read, code) in enumerate(self._conditions):
            if read & arguments.keys() and read - _GIVEN <= arguments.keys():
                try:
                    verdicts[at] = bool(np.all(eval(code, {"np": np, **arguments})))
                except Exception:
                    verdicts[at] = False
        return verdicts
