"""The `vectorised` rule: no line may run about once for each sample.

A line is a suspect if it comes round often at the first size, and guilty if its count keeps pace with `n` over two
further sizes. Loops over epochs or features do not grow, and a loop until convergence does not grow that fast.
"""

import ast
import math
import re

from graders.prepare.cases import inputs_for
from graders.runner.loops import MAPPERS
from graders.runner.protocol import Inputs, Outcome, Probe
from graders.sandbox.process import Process
from graders.spec.model import Spec
from graders.values import codec

SIZES = (64, 256, 1024)
# A loop over one class's samples, or over the misclassified ones, visits only a share of them.
_LEAST_SHARE = 0.2
_LEAST_GROWTH = 2.8
_TRACING_SLOWDOWN = 3
_WAYS_TO_LOOP = frozenset({"for", "while", "lambda", "getattr", "eval", "exec", *(name for _, name in MAPPERS)})

ProbeInputs = list[Inputs]


def loop_probes(spec: Spec) -> tuple[dict[int, ProbeInputs], list[ProbeInputs]]:
    """Inputs at each size from every sized test, since a later one may reach code that the first does not.

    The main probes come first, by test index: the first test for each set of entrypoints and methods. The solution
    must handle those. The further ones are used only where it does.
    """
    defined = set(re.findall(r"\bdef\s+(\w+)", spec.solution))
    main: dict[int, ProbeInputs] = {}
    further: list[ProbeInputs] = []
    covered: set[frozenset[str]] = set()
    for index, test in enumerate(spec.tests if spec.rules.vectorised else []):
        if test.sizes and "n" in (names := test.names()):
            nodes = ast.walk(ast.parse(f"{test.setup}\n({test.call}\n)"))
            methods = defined.intersection(node.attr for node in nodes if isinstance(node, ast.Attribute))
            called = frozenset(names.intersection(spec.entrypoint) | methods)
            inputs = [inputs_for(test, n, "probe") for n in SIZES]
            if called in covered:
                further.append(inputs)
            else:
                main[index] = inputs
            covered.add(called)
    return main, further


def could_loop(source: str, entrypoints: list[str]) -> bool:
    """False for straight-line code, which has no loop, mapper, helper or recursion, and so needs no probe."""
    words = re.findall(r"[A-Za-z_]\w*", source)
    has_other_functions = words.count("def") > len(entrypoints) or any(words.count(name) > 1 for name in entrypoints)
    return has_other_functions or not _WAYS_TO_LOOP.isdisjoint(words) or not source.isascii()


def per_sample_line(process: Process, probes: list[ProbeInputs], seconds: float) -> int | None:
    """The first line to run that keeps pace with the samples in any of the probes, if there is one."""
    return next(filter(None, (_growing_line(process, inputs, seconds) for inputs in probes)), None)


def _growing_line(process: Process, probe_inputs: ProbeInputs, seconds: float) -> int | None:
    def counts(inputs: Inputs, enough: dict[int, int]) -> dict[int, int] | None:
        outcomes = process.run([Probe(inputs, enough)], seconds * _TRACING_SLOWDOWN)
        return _counts(outcomes[0]) if outcomes else None

    first, second, third = probe_inputs
    suspects = {line: count for line, count in (counts(first, {}) or {}).items() if count >= _LEAST_SHARE * SIZES[0]}
    if not suspects:
        return None
    # Runs stop as soon as one suspect has shown its growth, so a slow loop is not run to its end.
    for inputs, growth in ((second, _LEAST_GROWTH), (third, _LEAST_GROWTH**2)):
        enough = {line: math.ceil(count * growth) for line, count in suspects.items()}
        seen = counts(inputs, enough)
        if seen is None and inputs is third and process.has_ended:
            break  # It grew once, and then outgrew the time limit.
        if seen is None or all(seen.get(line, 0) < enough[line] for line in suspects):
            return None
        suspects = {line: count for line, count in suspects.items() if seen.get(line, 0) > count * growth**0.5}
    return next(iter(suspects), None)


def _counts(outcome: Outcome) -> dict[int, int] | None:
    counts = codec.decode_or_refuse(outcome.value, 2**17)
    is_valid = isinstance(counts, dict) and all(
        type(number) is int and 0 < number < 2**40 for number in (*counts, *counts.values())
    )
    return counts if is_valid else None
