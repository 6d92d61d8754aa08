"""Runs programs under one exercise's limits and rules."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from graders.runner.protocol import Load, Outcome, Step
from graders.sandbox.errors import PackageUnavailable
from graders.sandbox.pool import Sandbox
from graders.sandbox.process import Priority, Process
from graders.spec.errors import ExerciseError
from graders.spec.exercise import Exercise


@dataclass(frozen=True)
class Launcher:
    sandbox: Sandbox
    exercise: Exercise
    priority: Priority = "normal"

    @property
    def seconds(self) -> float:
        return self.exercise.spec.limits.seconds

    def start(self) -> Process:
        try:
            return self.sandbox.start(self.exercise.spec.limits.memory_mb, self.exercise.packages, self.priority)
        except PackageUnavailable as error:
            raise self.exercise.error(("rules", "packages"), f"a package cannot be loaded: {error}") from error

    def load(self, source: str, *, with_rules: bool = False) -> Load:
        spec = self.exercise.spec
        if with_rules:
            return Load(source, tuple(spec.entrypoint), tuple(spec.rules.banned), spec.rules.keep_arguments)
        return Load(source, tuple(spec.entrypoint))

    @contextmanager
    def loaded(self, source: str, *, with_rules: bool = False) -> Iterator[tuple[Process, Outcome]]:
        """A process that holds the program, and how loading it went."""
        with self.start() as process:
            yield process, process.run([self.load(source, with_rules=with_rules)], self.seconds)[0]

    def run(self, source: str, steps: Sequence[Step], *, with_rules: bool = False) -> list[Outcome]:
        """An outcome for each step that ran, in a process of its own; none if the program does not load."""
        with self.start() as process:
            return process.run([self.load(source, with_rules=with_rules), *steps], self.seconds)[1:]

    def run_solution(self, steps: Sequence[Step]) -> list[Outcome]:
        """An outcome for every step: after one that ends its process, a new process takes the rest."""
        outcomes: list[Outcome] = []
        while len(outcomes) < len(steps):
            with self.start() as process:
                load = self.load(self.exercise.spec.solution)
                loaded, *rest = process.run([load, *steps[len(outcomes) :]], self.seconds)
            if loaded.failure:
                raise self.solution_error(loaded, ("solution",), "the solution does not load")
            outcomes += rest
        return outcomes

    def solution_error(self, outcome: Outcome, path: tuple[str | int, ...], what: str) -> ExerciseError:
        """Points at the solution's own line where the failure has one, and otherwise at `path`."""
        failure = outcome.failure
        assert failure is not None
        cause = {
            "missing_entrypoint": f"it does not define `{failure.subject}`",
            "timeout": f"it ran for more than {self.seconds:g} s",
            "memory": "it ran out of memory",
            "exit": "it called exit",
        }.get(failure.kind) or ": ".join(filter(None, (failure.exception, failure.message)))
        if failure.places:
            return self.exercise.error(("solution",), f"{what}: {cause}", failure.places[-1].line)
        return self.exercise.error(path, f"{what}: {cause}")
