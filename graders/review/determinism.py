"""Whether the solution's answers depend on anything but its arguments.

The sandbox fixes every seed, so such a solution repeats itself, and yet no other right program agrees with it.
"""

import ast
import re
from collections.abc import Iterator
from dataclasses import replace

from graders.prepare.answers import Answer
from graders.prepare.cases import compile_code
from graders.prepare.launcher import Launcher
from graders.prepare.prepared import Prepared
from graders.review import variants
from graders.sandbox.pool import Sandbox
from graders.spec.errors import ExerciseError

_RESEED = "import random as _random, numpy as _numpy; _random.seed({0}); _numpy.random.seed({0})\n"
_OTHER_SEEDS = (1, 2)
_DRAWS_GLOBALLY = re.compile(r"\brandom\b(?<!rng\.random)")


def check_determinism(prepared: Prepared) -> Iterator[ExerciseError]:
    launcher = prepared.launcher
    solution = launcher.exercise.spec.solution
    for seed in _OTHER_SEEDS:
        answers = [_reseeded(answer, seed) for answer in prepared.answers]
        if cause := _change(launcher, launcher, variants.with_preamble(solution, _RESEED.format(seed)), answers):
            advice = "pass random draws in as arguments, or judge the result with `check`"
            yield launcher.exercise.error(
                ("solution",), f"the solution is not deterministic: {cause} on another run; {advice}"
            )
            return
    if _uses_sets(solution):
        with Sandbox(launcher.sandbox.landlock_abi, hash_seed=1) as sandbox:
            cause = _change(launcher, replace(launcher, sandbox=sandbox), solution, prepared.answers)
        if cause:
            advice = "sort it, or compare `up_to: order`"
            yield launcher.exercise.error(
                ("solution",), f"the solution is not deterministic: {cause} when a set's order changes; {advice}"
            )


def _reseeded(answer: Answer, seed: int) -> Answer:
    """The same arguments, with other global seeds. A case that draws from those itself is left as it is."""
    case = answer.case
    if _DRAWS_GLOBALLY.search(case.spec.setup + case.call):
        return answer
    inputs = type(case.inputs)(
        compile_code(_RESEED.format(seed) + case.spec.setup, "setup"), case.inputs.call, case.inputs.seed, case.inputs.n
    )
    return replace(answer, case=replace(case, inputs=inputs))


def _change(launcher: Launcher, runner: Launcher, source: str, answers: list[Answer]) -> str | None:
    failed = (result for result in variants.results(launcher, runner, source, answers) if not result.passed)
    return next((f"“{result.case.name}” comes out differently" for result in failed), None)


def _uses_sets(source: str) -> bool:
    return any(
        isinstance(node, ast.Set | ast.SetComp)
        or getattr(node, "id", "") in ("set", "frozenset", "hash")
        or getattr(node, "attr", "") == "keys"  # `a.keys() & b.keys()` is a set.
        for node in ast.walk(ast.parse(source))
    )
