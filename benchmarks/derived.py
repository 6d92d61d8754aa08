"""How often an input derived from a built-in exercise's examples would blame right code.

The alternatives are held out: they play no part in choosing the inputs, and are then run on them.
"""

import statistics
from dataclasses import replace
from functools import partial

from benchmarks.measuring import row, seconds
from benchmarks.undergraduates import blamed, share
from graders.grading import Preparer
from graders.judge.derived_inputs import derived_inputs
from graders.sandbox.pool import Sandbox
from graders.spec import catalogue


def main() -> None:
    counts, waits = [], []
    runs = failures = unshared = 0
    with Sandbox() as sandbox:
        preparer = Preparer(sandbox)
        for exercise in catalogue.load_all([catalogue.BUILT_IN]).exercises.values():
            alone = replace(exercise, spec=exercise.spec.model_copy(update={"alternatives": []}))
            prepared = preparer.prepare(alone)
            waits.append(seconds(partial(derived_inputs, prepared)))
            inputs = derived_inputs(prepared)
            failed = [
                id(each) for code in exercise.spec.alternatives for each in blamed(prepared.launcher, code, inputs)
            ]
            counts.append(len(inputs))
            runs += len(inputs) * len(exercise.spec.alternatives)
            failures += len(failed)
            unshared += sum(failed.count(each) == 1 for each in failed)
    row("exercises with derived inputs", share(sum(map(bool, counts)), len(counts)))
    row("inputs for each, median", str(statistics.median(counts)))
    row("time to derive them, median and most", f"{statistics.median(waits):.2f} s", f"{max(waits):.2f} s")
    row("runs of alternatives that fail, with all held out", share(failures, runs))
    row("the same, with one held out at a time", share(unshared, runs))
