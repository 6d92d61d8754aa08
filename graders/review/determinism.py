"""Whether the solution's answers depend on anything but its arguments.

The sandbox fixes every seed, so such a solution repeats itself, and yet no other right program agrees with it.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from graders.prepare.answers import Answer
from graders.prepare.launcher import Launcher
from graders.prepare.prepared import Prepared
from graders.review import ordering, variants
from graders.sandbox.pool import Sandbox
from graders.spec.errors import ExerciseError
from graders.syntax.parsing import parse_module

_RESEED = "import random as _random, numpy as _numpy; _random.seed({0}); _numpy.random.seed({0})\n"
_OTHER_SEEDS = (1, 2)
_DRAWS_GLOBALLY = re.compile(r"\brandom\b(?<!rng\.random)")


def check_determinism(prepared: Prepared) -> Iterator[ExerciseError]:
    """Finds why an answer may vary. It gives one cause, since each later check would see the same change."""
    checks = (_check_seeds, ordering.check_set_order, _check_hash_seed, ordering.check_sort_ties)
    return islice((error for check in checks for error in check(prepared)), 1)


def _check_seeds(prepared: Prepared) -> Iterator[ExerciseError]:
    launcher = prepared.launcher
    for seed in _OTHER_SEEDS:
        source = variants.with_preamble(launcher.exercise.spec.solution, _RESEED.format(seed))
        if name := _changed_case(launcher, launcher, source, [_reseeded(answer, seed) for answer in prepared.answers]):
            cause = (
                f"the solution is not deterministic: “{name}” comes out differently on another run; "
                "pass random draws in as arguments, or judge the result with `check`"
            )
            yield launcher.exercise.error(("solution",), cause)


def _check_hash_seed(prepared: Prepared) -> Iterator[ExerciseError]:
    """Catches `hash` itself, and a set of strings that a library goes through."""
    launcher = prepared.launcher
    solution = launcher.exercise.spec.solution
    if ordering.uses_sets(parse_module(solution)):
        with Sandbox(launcher.sandbox.landlock_abi, hash_seed=1) as sandbox:
            name = _changed_case(launcher, replace(launcher, sandbox=sandbox), solution, prepared.answers)
        if name:
            yield ordering.set_order_error(prepared, name)


def _reseeded(answer: Answer, seed: int) -> Answer:
    """The same arguments, with other global seeds. A case that draws from those itself is left as it is."""
    case = answer.case
    if _DRAWS_GLOBALLY.search(case.spec.setup + case.call):
        return answer
    return variants.with_code(answer, _RESEED.format(seed) + case.spec.setup, case.call)


def _changed_case(launcher: Launcher, runner: Launcher, source: str, answers: list[Answer]) -> str | None:
    results = variants.results(launcher, runner, source, answers)
    return next((result.case.name for result in results if not result.passed), None)
