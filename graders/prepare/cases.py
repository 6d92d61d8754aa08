"""Expands an exercise's examples and tests into the cases that run."""

import hashlib
import marshal
import warnings
from dataclasses import dataclass

from graders.runner.protocol import Inputs
from graders.spec.document import FieldPath
from graders.spec.model import CaseSpec, Compare, Spec


@dataclass(frozen=True)
class Case:
    name: str
    hidden: bool
    # The Python that runs, which for a counterexample is not that of `spec`.
    setup: str
    call: str
    inputs: Inputs
    # What `check` runs its own `setup` from.
    check_inputs: Inputs
    compare: Compare
    weight: float
    spec: CaseSpec
    path: FieldPath
    # Its time limit, where that is shorter than the exercise's.
    seconds: float | None = None


def plan(spec: Spec) -> list[Case]:
    """The examples, then the hidden tests."""
    cases = []
    for group, entries in (("examples", spec.examples), ("tests", spec.tests)):
        for index, entry in enumerate(entries):
            name = entry.name or f"{group[:-1].capitalize()} {index + 1}"
            sizes: list[int | None] = [*entry.sizes] or [None]
            for position, n in enumerate(sizes, 1):
                inputs = inputs_for(entry, n, f"{group} {name} {position}")
                cases.append(
                    Case(
                        name=name if len(sizes) == 1 else f"{name} ({position} of {len(sizes)})",
                        hidden=group == "tests",
                        setup=entry.setup if n is None else f"n = {n}\n{entry.setup}",
                        call=entry.call,
                        inputs=inputs,
                        check_inputs=inputs,
                        compare=spec.compare.model_copy(update=entry.compare.model_dump(exclude_unset=True)),
                        weight=entry.weight / len(sizes),
                        spec=entry,
                        path=(group, index),
                    )
                )
    return cases


def example_cases(spec: Spec) -> list[Case]:
    """The cases that anyone may see, in the order of the reply to `Prepare`."""
    return plan(spec.model_copy(update={"tests": []}))


def inputs_for(entry: CaseSpec, n: int | None, purpose: str) -> Inputs:
    return compile_inputs(entry.setup, entry.call, seed_for(entry, n, purpose), n)


def seed_for(entry: CaseSpec, n: int | None, purpose: str) -> int:
    """A case's seed. Those for different purposes are unrelated, so a counterexample tells nothing of a hidden draw."""
    digest = hashlib.sha256(repr((purpose, n, entry.setup, entry.call)).encode()).digest()
    return int.from_bytes(digest[:7])


def compile_inputs(setup: str, call: str, seed: int, n: int | None) -> Inputs:
    return Inputs(compile_code(setup, "setup"), compile_code(call, "call", "eval"), seed, n)


def compile_code(source: str, name: str, mode: str = "exec") -> bytes:
    """An author's code as marshalled bytecode. It is compiled here to save every fork the work, and never run here."""
    with warnings.catch_warnings(action="ignore"):
        return marshal.dumps(compile(source, name, mode, dont_inherit=True, optimize=0))
