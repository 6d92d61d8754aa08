"""Everything about an exercise that can be worked out once, before any submission."""

import threading
from dataclasses import dataclass

from graders import cases, counterexamples, plots, vectorised
from graders.answers import Answer, solve
from graders.bench import Bench
from graders.diagnosis import KnownMistake
from graders.figures import Figure
from graders.judge import judge
from graders.sandbox.protocol import Call, Load, Outcome
from graders.spec.errors import ExerciseError
from graders.spec.expect import readings
from graders.values import codec
from graders.values.compare import has_value
from graders.values.render import show


@dataclass(frozen=True)
class Clues:
    """What explaining a wrong answer needs, and a right one does not."""

    candidates: list[Answer]
    mistakes: list[KnownMistake]


class Prepared:
    """Raises ExerciseError if the solution, a `check` or an `expect` is at fault."""

    def __init__(self, bench: Bench) -> None:
        self.bench = bench
        self.answers: list[Answer] = []
        for answer in solve(bench, cases.plan(bench.exercise.spec)):
            if isinstance(answer, ExerciseError):
                raise answer
            self.answers.append(answer)
        self.examples = [answer for answer in self.answers if not answer.case.hidden]
        self.tests = self.answers[len(self.examples) :]
        self.ladders = vectorised.ladders(bench.exercise.spec)
        self._clues: Clues | None = None
        self._figures: list[Figure] | None = None
        self._lock = threading.Lock()
        self._confirm_expects()
        self._confirm_checks()
        self._confirm_ladders()
        self._confirm_bans()

    def clues(self) -> Clues:
        with self._lock:
            if self._clues is None:
                candidates = counterexamples.candidates(self.bench, self.answers)
                mistakes = self.bench.exercise.spec.mistakes
                self._clues = Clues(candidates, [self._learn(m.message, m.code, candidates) for m in mistakes])
            return self._clues

    def reference_figures(self) -> list[Figure]:
        with self._lock:
            if self._figures is None:
                self._figures = plots.draw_solution(self.bench)
            return self._figures

    def _learn(self, message: str, code: str, candidates: list[Answer]) -> KnownMistake:
        answers = [*self.answers, *candidates]
        outcomes = self.bench.run(code, [Call(answer.case.inputs) for answer in answers])
        return KnownMistake(message, judge(self.bench, answers, outcomes))

    def _confirm_expects(self) -> None:
        for answer in self.answers:
            case = answer.case
            if "expect" not in case.spec.model_fields_set:
                continue
            options = [codec.decode(codec.encode(option)) for option in readings(case.spec.expect)]
            outcomes = [Outcome(codec.encode(option)) for option in options]
            if not any(result.passed for result in judge(self.bench, [answer] * len(options), outcomes)):
                is_near = has_value(answer.exact, options[0], case.compare)
                cause = f"`expect` is {show(options[0])}, but the solution gives {answer.shown}"
                raise self.bench.exercise.error((*case.path, "expect"), cause + "; round it" * is_near)

    def _confirm_checks(self) -> None:
        checked = [answer for answer in self.answers if answer.case.spec.check]
        for result in judge(self.bench, checked, [Outcome(answer.encoded) for answer in checked]):
            if not result.passed:
                cause = f"the `check` of “{result.case.name}” refuses the solution's own result: {result.refusal}"
                raise result.fault or self.bench.exercise.error((*result.case.path, "check"), cause)

    def _confirm_ladders(self) -> None:
        """A generator that breaks at these sizes would switch the rule off without a word."""
        rungs = [(index, inputs) for index, ladder in self.ladders.items() for inputs in ladder]
        outcomes = self.bench.run_solution([Call(inputs) for _, inputs in rungs])
        for (index, inputs), outcome in zip(rungs, outcomes, strict=True):
            if outcome.failure:
                what = f"`vectorised` runs this test with n = {inputs.n}, and there the solution fails"
                raise self.bench.solution_error(outcome, ("tests", index), what)

    def _confirm_bans(self) -> None:
        """A name that does not exist would fail every submission as it loads."""
        banned = tuple(self.bench.exercise.spec.rules.banned)
        if banned:
            with self.bench.start() as process:
                (outcome,) = process.run([Load("", (), banned)], self.bench.seconds)
            if outcome.failure:
                raise self.bench.solution_error(outcome, ("rules", "banned"), "a banned name does not exist")
