"""The `vectorised` rule: no line may run about once for each sample.

A line is a suspect if it comes round often at the first size, and guilty if its count grows with `n` over two
further sizes. Loops over epochs or features do not grow, and a loop until convergence does not grow that fast.
"""

import ast
import math
import re
from dataclasses import dataclass, replace

from graders.prepare.cases import inputs_for
from graders.prepare.launcher import Launcher
from graders.prepare.prepared import Prepared, once_per_exercise
from graders.runner.loops import MAPPER_NAMES
from graders.runner.protocol import Call, Inputs, Probe
from graders.sandbox.process import Process
from graders.spec.document import FieldPath
from graders.syntax.parsing import parse_module
from graders.values import codec

SIZES = (64, 256, 1024)
# A loop over one class's samples, or over the misclassified ones, visits only a share of them.
_LEAST_SHARE = 0.2
_LEAST_GROWTH = 2.8
_TRACING_SLOWDOWN = 3
_WAYS_TO_LOOP = frozenset({"for", "while", "lambda", "getattr", "eval", "exec", *MAPPER_NAMES})

ProbeInputs = list[Inputs]


@dataclass(frozen=True)
class Probes:
    """Inputs at each size, from the exercise's sized tests."""

    # By the test's path, from the first test for each set of entrypoints and methods. Here `n` counts samples.
    main: dict[FieldPath, ProbeInputs]
    # From the later tests, which may reach code that the first does not. Here `n` may count something else as well.
    further: list[ProbeInputs]


@once_per_exercise
def all_probes(prepared: Prepared) -> Probes:
    spec = prepared.launcher.exercise.spec
    defined = set(re.findall(r"\bdef\s+(\w+)", spec.solution))
    probes = Probes({}, [])
    covered: set[frozenset[str]] = set()
    for path, _, test in spec.placed("tests") if spec.rules.vectorised else ():
        if test.sizes and "n" in (names := test.names()):
            nodes = ast.walk(parse_module(f"{test.setup}\n({test.call}\n)"))
            methods = defined.intersection(node.attr for node in nodes if isinstance(node, ast.Attribute))
            called = frozenset(names.intersection(spec.entrypoint) | methods)
            inputs = [inputs_for(test, n, "probe") for n in SIZES]
            if called in covered:
                probes.further.append(inputs)
            else:
                probes.main[path] = inputs
            covered.add(called)
    return probes


@once_per_exercise
def fair_probes(prepared: Prepared) -> Probes:
    """The inputs on which to look for a loop over samples."""
    probes = all_probes(prepared)
    return replace(probes, further=[probe for probe in probes.further if _is_fair(prepared.launcher, probe)])


def _is_fair(launcher: Launcher, probe: ProbeInputs) -> bool:
    """Whether the solution handles it without a loop. In some tests `n` counts epochs or layers, not samples."""
    with launcher.begin(launcher.load(launcher.exercise.spec.solution), list(map(Call, probe))) as started:
        handled = started.ran_every_step and not any(outcome.failure for outcome in started.outcomes)
        return handled and not per_sample_line(started.process, Probes({}, [probe]), launcher.seconds)


def could_loop(source: str, entrypoints: list[str]) -> bool:
    """Whether the code needs probing. Straight-line code has no loop, mapper, helper or recursion, and does not."""
    words = re.findall(r"[A-Za-z_]\w*", source)
    has_other_functions = words.count("def") > len(entrypoints) or any(words.count(name) > 1 for name in entrypoints)
    return has_other_functions or not _WAYS_TO_LOOP.isdisjoint(words) or not source.isascii()


def per_sample_line(process: Process, probes: Probes, seconds: float) -> int | None:
    """The first line to run whose count grows with the samples, if there is one."""
    # A loop that ran in a main probe without growing is over something else, such as features.
    cleared: set[int] = set()
    for inputs in probes.main.values():
        first = _run(process, inputs[0], {}, seconds) or {}
        if line := _growing_line(process, inputs, first, seconds):
            return line
        cleared |= {line for line, count in first.items() if count > 1}
    for inputs in probes.further:
        first = _run(process, inputs[0], {}, seconds) or {}
        has_new_loop = any(count > 1 and line not in cleared for line, count in first.items())
        if has_new_loop and (line := _growing_line(process, inputs, first, seconds)) and line not in cleared:
            return line
    return None


def _growing_line(process: Process, probe_inputs: ProbeInputs, first: dict[int, int], seconds: float) -> int | None:
    """A line whose count grows with `n`, if any. `first` holds the counts at the first size."""
    _, second, third = probe_inputs
    suspects = {line: count for line, count in first.items() if count >= _LEAST_SHARE * SIZES[0]}
    if not suspects:
        return None
    # Runs stop as soon as one suspect has shown its growth, so a slow loop is not run to its end.
    for inputs, growth in ((second, _LEAST_GROWTH), (third, _LEAST_GROWTH**2)):
        enough = {line: math.ceil(count * growth) for line, count in suspects.items()}
        seen = _run(process, inputs, enough, seconds)
        if seen is None and inputs is third and process.has_ended:
            break  # It grew once, and then outgrew the time limit.
        if seen is None or all(seen.get(line, 0) < enough[line] for line in suspects):
            return None
        suspects = {line: count for line, count in suspects.items() if seen.get(line, 0) > count * growth**0.5}
    return next(iter(suspects), None)


def _run(process: Process, inputs: Inputs, enough: dict[int, int], seconds: float) -> dict[int, int] | None:
    """How often each line ran, or None if the program gave no counts."""
    outcomes = process.run([Probe(inputs, enough)], seconds * _TRACING_SLOWDOWN)
    counts = codec.decode_or_refuse(outcomes[0].value, 2**17) if outcomes else None
    is_valid = isinstance(counts, dict) and all(
        type(number) is int and 0 < number < 2**40 for number in (*counts, *counts.values())
    )
    return counts if is_valid else None
