"""Expands an exercise's examples and tests into the cases that run."""

import hashlib
import marshal
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from graders.runner.protocol import Inputs
from graders.spec.document import FieldPath
from graders.spec.model import CaseSpec, Compare, Spec

# The cases that stand or fall together: a part's letter or, outside the parts, the entrypoints that they use.
Portion = str | frozenset[str]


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
    # Its part's letter.
    part: str = ""
    # The entrypoints that it names.
    uses: frozenset[str] = frozenset()

    @property
    def portion(self) -> Portion:
        return self.part or self.uses

    @property
    def is_from_example(self) -> bool:
        """Whether it is an example or was derived from one, and not a test or drawn by one."""
        return self.path[-2] == "examples"


def plan(spec: Spec, groups: Sequence[Literal["examples", "tests"]] = ("examples", "tests")) -> list[Case]:
    """The examples, then the hidden tests."""
    cases = []
    for path, letter, entry in spec.placed(*groups):
        group, index = str(path[-2]), int(path[-1])
        name = entry.name or f"{group[:-1].capitalize()} {index + 1}"
        label = f"({letter}) {name}" if letter else name
        uses = frozenset(entry.names().intersection(spec.entrypoint))
        sizes: list[int | None] = [*entry.sizes] or [None]
        for position, n in enumerate(sizes, 1):
            inputs = inputs_for(entry, n, f"{group} {name} {position}")
            cases.append(
                Case(
                    name=label if len(sizes) == 1 else f"{label} ({position} of {len(sizes)})",
                    hidden=group == "tests",
                    setup=entry.setup if n is None else f"n = {n}\n{entry.setup}",
                    call=entry.call,
                    inputs=inputs,
                    check_inputs=inputs,
                    compare=_rule(spec, entry),
                    weight=entry.weight / len(sizes),
                    spec=entry,
                    path=path,
                    part=letter,
                    uses=uses,
                )
            )
    return cases


def _rule(spec: Spec, entry: CaseSpec) -> Compare:
    """The exercise's `compare` with the case's keys. PyTorch works in float32, even where it gives a float."""
    rule = spec.compare.model_copy(update=entry.compare.model_dump(exclude_unset=True))
    is_single = rule.precision is None and "torch" in spec.rules.packages
    return rule.model_copy(update={"precision": "float32"}) if is_single else rule


def example_cases(spec: Spec) -> list[Case]:
    """The cases that anyone may see, in the order of the reply to `Prepare`."""
    return plan(spec, ["examples"])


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
