"""Runs programs under one exercise's limits and rules."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

from msgspec import structs

from graders.runner.protocol import FATAL, Check, Load, Measure, Outcome, Step
from graders.sandbox.errors import PackageUnavailable
from graders.sandbox.pool import Sandbox
from graders.sandbox.process import Priority, Process
from graders.spec.errors import ExerciseError, PackagesMissing
from graders.spec.exercise import Exercise
from graders.spec.files import ExerciseFile
from graders.spec.packages import how_to_install, missing_packages

_JUDGING_STEPS = (Check, Measure)


@dataclass(frozen=True)
class Started:
    """A submission's process, once it has been loaded and given its first steps."""

    process: Process
    load: Load
    loaded: Outcome
    outcomes: list[Outcome]
    ran_every_step: bool


@dataclass(frozen=True)
class Launcher:
    sandbox: Sandbox
    exercise: Exercise
    priority: Priority = "normal"

    @property
    def seconds(self) -> float:
        return self.exercise.spec.limits.seconds

    def with_limits(self, **limits: float) -> "Launcher":
        """The same, under another time or memory limit."""
        spec = self.exercise.spec
        changed = spec.model_copy(update={"limits": spec.limits.model_copy(update=limits)})
        return replace(self, exercise=replace(self.exercise, spec=changed))

    def start(self) -> Process:
        """A process that can open the exercise's files, but not its secret ones."""
        return self._start(self.exercise.files)

    def _start(self, files: Sequence[ExerciseFile]) -> Process:
        exercise = self.exercise
        _require_packages(exercise)
        try:
            return self.sandbox.start(exercise.spec.limits.memory_mb, exercise.packages, self.priority, files)
        except PackageUnavailable as error:
            raise self.exercise.error(("rules", "packages"), f"a package cannot be loaded: {error}") from error

    def load(self, source: str, *, with_rules: bool = False) -> Load:
        """The step that loads a submission."""
        spec = self.exercise.spec
        load = Load(source, tuple(spec.entrypoint), forgiving=True, variables=spec.variables)
        if with_rules:
            load.banned, load.keep_arguments = tuple(spec.rules.banned), spec.rules.keep_arguments
        return load

    @contextmanager
    def begin(self, load: Load, steps: Sequence[Step]) -> Iterator[Started]:
        """Loads a submission and runs its first steps, and keeps the process for more.

        If the top level ends the process, as an endless demo does, a second one runs the graded code alone.
        """
        with self.start() as process:
            loaded, *outcomes = process.run([load, *steps], self.seconds)
            stopped = loaded.failure
            if stopped is None or stopped.kind not in {*FATAL, "exit"} or load.stopped:
                yield Started(process, load, loaded, outcomes, not process.has_ended)
                return
        with self.begin(structs.replace(load, stopped=stopped), steps) as second:
            yield replace(second, loaded=loaded) if second.loaded.failure else second

    def run(self, source: str, steps: Sequence[Step], *, with_rules: bool = False) -> list[Outcome]:
        """An outcome for each step that ran, in a process of its own; none if the program does not load."""
        with self.begin(self.load(source, with_rules=with_rules), steps) as started:
            return started.outcomes

    def run_again(self, earlier: Started, steps: Sequence[Step]) -> list[Outcome]:
        """Like `run`, in a new process that is loaded in the way that worked for an earlier one."""
        with self.begin(earlier.load, steps) as started:
            return started.outcomes

    @contextmanager
    def loaded(self, source: str) -> Iterator[tuple[Process, Outcome]]:
        """A process that holds the program, and how loading it went."""
        with self.begin(self.load(source), []) as started:
            yield started.process, started.loaded

    def run_solution(self, steps: Sequence[Step]) -> list[Outcome]:
        """An outcome for every step: after one that ends its process, a new process takes the rest.

        This is the one place that shares the secret files, and only with a process whose every step judges a result.
        """
        outcomes: list[Outcome] = []
        is_judging = all(isinstance(step, _JUDGING_STEPS) for step in steps)
        files = self.exercise.files + self.exercise.secret_files * is_judging
        while len(outcomes) < len(steps):
            with self._start(files) as process:
                spec = self.exercise.spec
                load = Load(spec.solution, tuple(spec.entrypoint), variables=spec.variables)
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
        if failure.exception == "FileNotFoundError":
            is_secret = any(file.name in failure.message for file in self.exercise.secret_files)
            readers = "only a `check` can open `secret_files`, or a challenge's `labels` and `metric`"
            cause += f"; {readers}" if is_secret else "; list it under `files`"
        if failure.places:
            return self.exercise.error(("solution",), f"{what}: {cause}", failure.places[-1].line)
        return self.exercise.error(path, f"{what}: {cause}")


def _require_packages(exercise: Exercise) -> None:
    """Raises PackagesMissing if one is not installed. It looks each time, so installing takes no restart."""
    reads_parquet = "pandas" in exercise.packages and any(file.name.endswith(".parquet") for file in exercise.all_files)
    if missing := missing_packages(dict.fromkeys([*exercise.packages, *["pyarrow"] * reads_parquet])):
        line = exercise.document.line(("rules", "packages"))
        raise PackagesMissing(exercise.file, line, how_to_install(missing))
