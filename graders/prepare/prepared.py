"""Everything about an exercise that can be worked out once, before any submission."""

import threading
from dataclasses import dataclass, replace

from graders.execute import vectorised
from graders.explain.mistakes import KnownMistake
from graders.judge.results import judge
from graders.plots import drawing
from graders.plots.figures import Figure
from graders.prepare import cases, counterexamples
from graders.prepare.answers import Answer, solve
from graders.prepare.expect import readings
from graders.prepare.launcher import Launcher
from graders.runner.protocol import Call, Load, Outcome
from graders.spec.errors import ExerciseError
from graders.values import codec
from graders.values.compare import has_value
from graders.values.render import show


@dataclass(frozen=True)
class FeedbackData:
    """What explaining a wrong answer needs, and a right one does not."""

    candidates: list[Answer]
    mistakes: list[KnownMistake]


class Prepared:
    """Raises ExerciseError if the solution, a `check` or an `expect` is at fault."""

    def __init__(self, launcher: Launcher) -> None:
        self.launcher = launcher
        self.answers: list[Answer] = []
        for answer in solve(launcher, cases.plan(launcher.exercise.spec)):
            if isinstance(answer, ExerciseError):
                raise answer
            self.answers.append(answer)
        self.examples = [answer for answer in self.answers if not answer.case.hidden]
        self.tests = self.answers[len(self.examples) :]
        self._all_probes = vectorised.loop_probes(launcher.exercise.spec)
        self._loop_probes: vectorised.Probes | None = None
        self._feedback_data: FeedbackData | None = None
        self._figures: list[Figure] | None = None
        self._lock = threading.Lock()
        self._confirm_expects()
        self._confirm_checks()
        self._confirm_loop_probes()
        self._confirm_bans()

    def feedback_data(self) -> FeedbackData:
        with self._lock:
            if self._feedback_data is None:
                candidates = counterexamples.candidates(self.launcher, self.answers)
                mistakes = self.launcher.exercise.spec.mistakes
                self._feedback_data = FeedbackData(
                    candidates, [self._learn(m.message, m.code, candidates) for m in mistakes]
                )
            return self._feedback_data

    def loop_probes(self) -> vectorised.Probes:
        """The inputs on which to look for a loop over samples."""
        with self._lock:
            if self._loop_probes is None:
                further = list(filter(self._is_fair_probe, self._all_probes.further))
                self._loop_probes = replace(self._all_probes, further=further)
            return self._loop_probes

    def reference_figures(self) -> list[Figure]:
        with self._lock:
            if self._figures is None:
                self._figures = drawing.draw_solution(self.launcher)
            return self._figures

    def _is_fair_probe(self, probe: vectorised.ProbeInputs) -> bool:
        """Whether the solution handles it without a loop. In some tests `n` counts epochs or layers, not samples."""
        launcher = self.launcher
        with launcher.begin(launcher.load(launcher.exercise.spec.solution), list(map(Call, probe))) as started:
            handled = started.ran_every_step and not any(outcome.failure for outcome in started.outcomes)
            alone = vectorised.Probes({}, [probe])
            return handled and not vectorised.per_sample_line(started.process, alone, launcher.seconds)

    def _learn(self, message: str, code: str, candidates: list[Answer]) -> KnownMistake:
        answers = [*self.answers, *candidates]
        outcomes = self.launcher.run(code, [answer.call for answer in answers])
        return KnownMistake(message, judge(self.launcher, answers, outcomes))

    def _confirm_expects(self) -> None:
        for answer in self.answers:
            case = answer.case
            if "expect" not in case.spec.model_fields_set:
                continue
            options = [codec.decode(codec.encode(option)) for option in readings(case.spec.expect)]
            outcomes = [Outcome(codec.encode(option)) for option in options]
            if not any(result.passed for result in judge(self.launcher, [answer] * len(options), outcomes)):
                is_near = has_value(answer.exact, options[0], case.compare)
                cause = f"`expect` is {show(options[0])}, but the solution gives {answer.shown}"
                raise self.launcher.exercise.error((*case.path, "expect"), cause + "; round it" * is_near)

    def _confirm_checks(self) -> None:
        checked = [answer for answer in self.answers if answer.case.spec.check]
        for result in judge(self.launcher, checked, [Outcome(answer.encoded) for answer in checked]):
            if not result.passed:
                cause = f"the `check` of “{result.case.name}” refuses the solution's own result: {result.refusal}"
                raise result.fault or self.launcher.exercise.error((*result.case.path, "check"), cause)

    def _confirm_loop_probes(self) -> None:
        """A generator that breaks at these sizes would switch the rule off without a word."""
        rungs = [(index, inputs) for index, probe_inputs in self._all_probes.main.items() for inputs in probe_inputs]
        outcomes = self.launcher.run_solution([Call(inputs) for _, inputs in rungs])
        for (index, inputs), outcome in zip(rungs, outcomes, strict=True):
            if outcome.failure:
                what = f"`vectorised` runs this test with n = {inputs.n}, and there the solution fails"
                raise self.launcher.solution_error(outcome, ("tests", index), what)

    def _confirm_bans(self) -> None:
        """A name that does not exist would fail every submission as it loads."""
        banned = tuple(self.launcher.exercise.spec.rules.banned)
        if banned:
            with self.launcher.start() as process:
                (outcome,) = process.run([Load("", (), banned)], self.launcher.seconds)
            if outcome.failure:
                raise self.launcher.solution_error(outcome, ("rules", "banned"), "a banned name does not exist")
