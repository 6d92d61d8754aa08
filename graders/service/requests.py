"""Everything that a Grader can be asked to run.

To add a request, write its class here and list it in `graders/__init__.pyi`. Workers then serve it too, provided that
its fields and its reply are plain data, dataclasses or pydantic models. A field may also be an Exercise.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Generic, NamedTuple, TypeVar

from graders import grading
from graders.explain.own_calls import OwnCallReport, try_call
from graders.explain.watching import WatchReport, watch
from graders.grading import Preparer
from graders.judge.results import judge
from graders.learner_code import normalise_code
from graders.plots.drawing import plot_pairs
from graders.plots.figures import PlotPair
from graders.plots.own_figures import own_figures, with_own_figures
from graders.prepare import cases
from graders.prepare.answers import Answer, solve, solve_all
from graders.prepare.launcher import Launcher
from graders.report import LocatedFault, Report, VisibleCase
from graders.review.result import CodeReview
from graders.runner.protocol import Call, Outcome
from graders.sandbox.process import Priority
from graders.spec.errors import ExerciseError
from graders.spec.exercise import Exercise
from graders.values import codec
from graders.values.pictures import WithFigures

ReplyT = TypeVar("ReplyT")


def never() -> bool:
    return False


class Request(ABC, Generic[ReplyT]):
    """One piece of work that needs the sandbox. Its type parameter is the type of its reply."""

    @abstractmethod
    def run(self, preparer: Preparer) -> ReplyT:
        """Does the work on this machine. It is called again if the sandbox is killed under it."""

    def run_until(self, preparer: Preparer, is_cancelled: Callable[[], bool]) -> ReplyT:
        """`run`, for a caller who may stop wanting the reply. Only long work needs to heed that."""
        return self.run(preparer)


@dataclass(frozen=True)
class Grade(Request[Report]):
    """The report on a submission. It raises only TooSlow and PackagesMissing; other faults give `grader_error`."""

    exercise: Exercise
    code: str
    examples_only: bool = False
    counterexample: bool = True
    priority: Priority = "normal"
    # Whether the report may give one line and a built-in exception's name from a hidden test.
    show_lines: bool = False

    def run(self, preparer: Preparer) -> Report:
        options = grading.Options(self.examples_only, self.counterexample, self.priority, self.show_lines)
        return grading.grade(preparer, self.exercise, self.code, options)


@dataclass(frozen=True)
class RunExamples(Grade):
    """The report on the examples alone, with the figures that the code draws."""

    examples_only: bool = True

    def run(self, preparer: Preparer) -> Report:
        report = super().run(preparer)
        # Code that was stopped would only be stopped again, and code that is not text has no cases.
        if report.status in ("time_limit", "memory_limit", "grader_error") or not (report.cases or report.parts):
            return report
        launcher = Launcher(preparer.sandbox, self.exercise, self.priority)
        return with_own_figures(report, launcher, normalise_code(self.code))


@dataclass(frozen=True)
class DrawFigures(Request[WithFigures]):
    """What the code draws with matplotlib, at its top level and on the examples. With a call, what that draws."""

    exercise: Exercise
    code: str
    call: str | None = None
    priority: Priority = "normal"

    def run(self, preparer: Preparer) -> WithFigures:
        launcher = Launcher(preparer.sandbox, self.exercise, self.priority)
        return own_figures(launcher, normalise_code(self.code), self.call and normalise_code(self.call))


@dataclass(frozen=True)
class Locate(Request[LocatedFault | None]):
    """Where a wrong submission is at fault, as far as running variations of it shows. It yields to other work."""

    exercise: Exercise
    code: str
    # As for `Grade`. Without it, only visible inputs have a say.
    show_lines: bool = False

    def run(self, preparer: Preparer) -> LocatedFault | None:
        return self.run_until(preparer, never)

    def run_until(self, preparer: Preparer, is_cancelled: Callable[[], bool]) -> LocatedFault | None:
        prepared, source = preparer.prepare(self.exercise), normalise_code(self.code)
        return grading.locate(prepared, source, show_lines=self.show_lines, is_cancelled=is_cancelled)


@dataclass(frozen=True)
class TryCall(Request[OwnCallReport]):
    """The value and output of a learner's own call, run against their own code."""

    exercise: Exercise
    code: str
    call: str
    priority: Priority = "normal"

    def run(self, preparer: Preparer) -> OwnCallReport:
        launcher = replace(preparer.prepare(self.exercise).launcher, priority=self.priority)
        source, call = normalise_code(self.code), normalise_code(self.call)
        report = try_call(launcher, source, call)
        return report if report.was_stopped else with_own_figures(report, launcher, source, call)


@dataclass(frozen=True)
class WatchCall(Request[WatchReport]):
    """The values that each line of a learner's code makes, on a call that they give as text."""

    exercise: Exercise
    code: str
    call: str
    priority: Priority = "normal"

    def run(self, preparer: Preparer) -> WatchReport:
        launcher = Launcher(preparer.sandbox, self.exercise, self.priority)
        return watch(launcher, normalise_code(self.code), normalise_code(self.call))


@dataclass(frozen=True)
class DrawPlots(Request[list[PlotPair]]):
    """Each of the exercise's plots, from the code and from the solution. Without code, the solution gives both."""

    exercise: Exercise
    code: str | None
    with_reference: bool = True
    priority: Priority = "normal"

    def run(self, preparer: Preparer) -> list[PlotPair]:
        source = None if self.code is None else normalise_code(self.code)
        return plot_pairs(preparer.prepare(self.exercise), source, self.priority, with_reference=self.with_reference)


@dataclass(frozen=True)
class Inspect(Request[list[VisibleCase]]):
    """Every case in full, hidden ones too: for instructors only."""

    exercise: Exercise
    code: str

    def run(self, preparer: Preparer) -> list[VisibleCase]:
        source = normalise_code(self.code)
        return grading.inspect(preparer.prepare(self.exercise), source)


@dataclass(frozen=True)
class Prepare(Request[list[str]]):
    """Confirms that the exercise can be graded, and gives its examples' expected values as a learner sees them."""

    exercise: Exercise

    def run(self, preparer: Preparer) -> list[str]:
        return [answer.shown for answer in preparer.prepare(self.exercise).examples]


@dataclass(frozen=True)
class Review(Request[CodeReview]):
    """Where the exercise would fail a right answer or pass a wrong one."""

    exercise: Exercise

    def run(self, preparer: Preparer) -> CodeReview:
        # A third of the grader's code, which `subgrader grade` would otherwise wait for as it starts.
        from graders.review.reviewing import review_code

        return review_code(preparer, self.exercise)


class SolvedCase(NamedTuple):
    # For `graders.values.decode_or_refuse`.
    value: bytes
    passes_check: bool


@dataclass(frozen=True)
class Solve(Request[list[SolvedCase]]):
    """The solution's value on each case of a draft, for the tools that write exercises. Nothing is kept."""

    exercise: Exercise

    def run(self, preparer: Preparer) -> list[SolvedCase]:
        launcher = Launcher(preparer.sandbox, self.exercise)
        answers = solve_all(launcher)
        results = judge(launcher, answers, [Outcome(codec.encode(answer.value)) for answer in answers])
        return [SolvedCase(result.answer.encoded, result.passed or not result.case.spec.check) for result in results]


class TriedCase(NamedTuple):
    # For `graders.values.decode_or_refuse`, unless there is a fault.
    value: bytes
    # Why the solution gives no value, or fails the case's `check`.
    fault: str


@dataclass(frozen=True)
class TryCases(Request[list[TriedCase]]):
    """How the solution fares on each case of a draft. Unlike `Solve`, it goes on past a case that is at fault."""

    exercise: Exercise

    def run(self, preparer: Preparer) -> list[TriedCase]:
        launcher = Launcher(preparer.sandbox, self.exercise)
        solved = solve(launcher, cases.plan(self.exercise.spec))
        answers = [each for each in solved if isinstance(each, Answer)]
        judged = judge(launcher, answers, [Outcome(answer.encoded) for answer in answers])
        faults = ("" if each.passed else f"the solution does not pass it. {each.refusal or ''}" for each in judged)
        return [
            TriedCase(each.encoded, next(faults).strip()) if isinstance(each, Answer) else TriedCase(b"", each.cause)
            for each in solved
        ]


@dataclass(frozen=True)
class Evaluate(Request[bytes]):
    """The encoded value of any expression beside the solution, for the tools that write exercises."""

    exercise: Exercise
    setup: str
    call: str

    def run(self, preparer: Preparer) -> bytes:
        try:
            inputs = cases.compile_inputs(self.setup, self.call, 0, None)
        except SyntaxError as error:
            raise ExerciseError(self.exercise.file, 1, f"it is not valid Python: {error.msg}") from None
        launcher = Launcher(preparer.sandbox, self.exercise)
        (outcome,) = launcher.run_solution([Call(inputs)])
        if outcome.failure:
            raise launcher.solution_error(outcome, (), "it fails with the solution")
        return outcome.value


@dataclass(frozen=True)
class CheckSandbox(Request[None]):
    """Confirms that the sandbox is ready to run programs."""

    def run(self, preparer: Preparer) -> None:
        preparer.sandbox.server().ready()
