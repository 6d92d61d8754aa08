"""Has a submission executed, and judges each of its results."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace

from msgspec import structs

from graders.execute import execution
from graders.judge.derived_inputs import smallest_failure
from graders.judge.feedback_data import feedback_data
from graders.judge.portions import PortionRun, run_apart
from graders.judge.results import CaseResult, compared, judge
from graders.prepare.answers import Answer
from graders.prepare.cases import Portion
from graders.prepare.prepared import Prepared
from graders.runner.protocol import FATAL, Outcome, Violation
from graders.sandbox.process import Priority


@dataclass(frozen=True)
class Judgement:
    """A submission's judged results. Of a hidden case's result, a report may tell only the kind of failure."""

    loaded: Outcome
    # The examples' results, then the hidden tests' if they were run.
    results: list[CaseResult]
    loop_line: int | None = None
    # Results on the counterexample candidates.
    candidate_results: list[CaseResult] = field(default_factory=list)
    # The smallest input derived from the examples that it fails, where no candidate shows the fault.
    derived_failure: CaseResult | None = None
    # The portions that had to be run apart. Their results have taken the place of those from the whole run.
    apart: dict[Portion, PortionRun] = field(default_factory=dict)

    @property
    def is_diagnosable(self) -> bool:
        return not self.loaded.failure and _is_worth_investigating(self.results)

    def without_parts(self, letters: Collection[str]) -> "Judgement":
        def kept(results: Iterable[CaseResult | None]) -> list[CaseResult]:
            return [result for result in results if result and result.case.part not in letters]

        return replace(
            self,
            results=kept(self.results),
            candidate_results=kept(self.candidate_results),
            derived_failure=next(iter(kept([self.derived_failure])), None),
        )

    def violations(self, *, hidden: bool) -> list[Violation]:
        outcomes = [result.outcome for result in self.results if result.case.hidden == hidden]
        if not hidden:
            outcomes = [self.loaded, *outcomes]
        return [violation for outcome in outcomes if outcome for violation in outcome.violations]


def judge_submission(
    prepared: Prepared, source: str, *, examples_only: bool, priority: Priority = "normal", derives: bool = False
) -> Judgement:
    """Judges the examples, then the hidden tests, and for a wrong answer the counterexample candidates.

    If it `derives`, inputs made from the examples are tried where the candidates show nothing.
    Code that is wrong only because its demo reassigns a global is judged without the demo. It is tried as written
    first, since the later value may be the one that it needs.
    """
    whole = _judge_source(prepared, source, examples_only, priority, derives)
    whole = _with_portions_apart(prepared, source, whole, examples_only, priority)
    demo = next((each for each in whole.loaded.skipped if each.reason == "reassigns"), None)
    if demo is None or all(result.passed for result in whole.results):
        return whole
    before_demo = "\n".join(source.split("\n")[: demo.line - 1])
    alone = _judge_source(prepared, before_demo, examples_only, priority, derives=False)
    if alone.loaded.failure or not all(result.passed for result in alone.results):
        return whole
    skipped = (*alone.loaded.skipped, structs.replace(demo, reason="overwrites"))
    return replace(alone, loaded=structs.replace(alone.loaded, skipped=skipped))


def _with_portions_apart(
    prepared: Prepared, source: str, whole: Judgement, examples_only: bool, priority: Priority
) -> Judgement:
    together = PortionRun(whole.results, whole.loaded, whole.loop_line)
    apart = run_apart(prepared, source, together, examples_only=examples_only, priority=priority)
    if not apart:
        return whole
    again = {id(result.answer): result for run in apart.values() for result in run.results}
    results = _without_faults([again.get(id(result.answer), result) for result in whole.results])
    loop_line = whole.loop_line or next((run.loop_line for run in apart.values() if run.loop_line), None)
    return replace(whole, results=results, loop_line=loop_line, apart=apart)


def _without_faults(results: list[CaseResult]) -> list[CaseResult]:
    """The results. Raises ExerciseError if one of them shows the exercise to be at fault."""
    if fault := next((result.fault for result in results if result.fault), None):
        raise fault
    return results


def _judge_source(prepared: Prepared, source: str, examples_only: bool, priority: Priority, derives: bool) -> Judgement:
    if not prepared.answers:  # It has questions alone.
        return Judgement(Outcome(), [])
    tests = [] if examples_only else prepared.tests

    def candidates_if_wrong(example_outcomes: list[Outcome]) -> list[Answer]:
        is_right = all(result.passed for result in map(compared, prepared.examples, example_outcomes))
        return [] if is_right else feedback_data(prepared).candidates

    executed = execution.run(prepared, source, tests, candidates_if_wrong, priority)
    results = _without_faults(judge(prepared.launcher, [*prepared.examples, *tests], executed.outcomes))
    candidates = feedback_data(prepared).candidates if tests and _is_worth_investigating(results) else []
    candidate_results = judge(prepared.launcher, candidates, executed.on_candidates(candidates)) if candidates else []
    derived_failure = None
    if derives and tests and executed.started.ran_every_step and _needs_derived_input(results, candidate_results):
        derived_failure = smallest_failure(prepared, executed.launcher, executed.started.load, results)
    return Judgement(executed.started.loaded, results, executed.loop_line, candidate_results, derived_failure)


def _needs_derived_input(results: list[CaseResult], candidate_results: list[CaseResult]) -> bool:
    """Whether it is wrong, and no candidate shows that. With generators, a failed example is enough too."""
    examples = [result for result in results if not result.case.hidden and candidate_results]
    shown = [result for result in (*examples, *candidate_results) if result.outcome]
    return not all(result.passed for result in results) and all(result.passed for result in shown)


def _is_worth_investigating(results: list[CaseResult]) -> bool:
    """Whether to look for a counterexample: it is wrong, and would not use up its time or memory a second time."""
    ran_to_end = all(each.outcome and not (each.failure and each.failure.kind in FATAL) for each in results)
    return ran_to_end and not all(result.passed for result in results)
