"""Assembles the report. This is the one place where hidden results are cut down to what may be told."""

from graders.execute.execution import Execution
from graders.explain.failures import explain_failure, mark_for, traceback_for
from graders.explain.grids import grids
from graders.explain.hidden import explain_hidden
from graders.explain.parameters import explain_parameters
from graders.explain.patterns import find_patterns
from graders.explain.results import difference, explain_result
from graders.explain.rules import explain_rules
from graders.judge import verdict
from graders.judge.results import CaseResult
from graders.prepare.answers import SHOWN_ITEMS
from graders.report import HiddenCase, Report, VisibleCase
from graders.spec.model import Spec
from graders.values.render import show

_INLINE_CHARS = 160


def build_report(spec: Spec, source: str, attempt: Execution, mistake: str | None, *, examples_only: bool) -> Report:
    lines = source.split("\n")
    examples = [result for result in attempt.results if not result.case.hidden]
    hidden = [
        HiddenCase(name=result.case.name, passed=result.passed, failure=verdict.case_failure(result))
        for result in attempt.results
        if result.case.hidden
    ]
    cases = [*(visible_case(result, lines) for result in examples), *hidden]
    report = Report(status=verdict.status(attempt), score=verdict.score(attempt), cases=cases)
    if report.status == "accepted":
        if not examples_only:
            report.feedback.append(f"All {len(cases)} cases passed." if len(cases) > 1 else "The case passed.")
    elif failure := attempt.loaded.failure:
        sentence = explain_failure(failure, spec, lines, "")
        report.feedback.append(sentence)
        report.marks += mark_for(failure, lines, sentence)
        report.traceback = traceback_for(failure, lines)
    else:
        if source.split() == spec.starter.split():
            report.feedback.append("This is still the starter code. Fill it in, and return the result.")
        elif mistake:
            report.feedback.append(mistake)
            report.diagnosed = True
        is_diagnosed = bool(report.feedback)
        _explain_visible(report, spec, lines, examples, attempt.candidate_results, is_diagnosed=is_diagnosed)
        if not is_diagnosed and any(case.failure == "wrong_value" for case in report.cases):
            report.feedback += explain_parameters(spec, source)
        report.feedback += explain_hidden(hidden, spec, examples_passed=all(result.passed for result in examples))
        broken = explain_rules(attempt, spec, lines)
        report.feedback += [mark.message for mark in broken]
        report.marks += [mark for mark in broken if mark.line]
    if examples_only:
        ran = "Only the examples ran." if examples else "This exercise has no examples, so no case ran."
        report.feedback.append(f"{ran} Submit to run the hidden tests too.")
    return report


def _explain_visible(
    report: Report,
    spec: Spec,
    lines: list[str],
    examples: list[CaseResult],
    candidate_results: list[CaseResult],
    *,
    is_diagnosed: bool,
) -> None:
    candidate_results = [trial for trial in candidate_results if trial.outcome and not trial.fault]

    def is_shown(result: CaseResult) -> bool:
        """Rounding is worth showing only where nothing else is amiss."""
        return not (result.passed if report.status == "rule_broken" else result.is_right)

    counterexample = next(filter(is_shown, candidate_results), None)
    if counterexample:
        report.counterexample = visible_case(counterexample, lines)
    failed = [result for result in examples if result.outcome and is_shown(result)]
    # An example that was stopped comes before anything that the other values show.
    if not is_diagnosed and not (failed and failed[0].failure):
        report.feedback += find_patterns([*examples, *candidate_results])
    # A later example that was stopped explains why the cases after it did not run.
    stopped = [result for result in failed[1:] if verdict.case_failure(result) in ("time_limit", "memory_limit")]
    for result in [*failed[:1], *stopped] or filter(None, [counterexample]):
        during = _introduce(result) if result is counterexample else result.case.name
        if result.failure:
            sentence = explain_failure(result.failure, spec, lines, during)
            report.marks += mark_for(result.failure, lines, sentence)
        else:
            sentence = explain_result(result, during)
        report.feedback.append(sentence)


def _introduce(counterexample: CaseResult) -> str:
    source = "; ".join([*counterexample.case.setup.splitlines(), counterexample.case.call])
    return f"The counterexample `{source}`" if len(source) <= _INLINE_CHARS else "The counterexample"


def visible_case(result: CaseResult, lines: list[str]) -> VisibleCase:
    """Everything about a case, so a hidden one may be given here only for an instructor."""
    return VisibleCase(
        name=result.case.name,
        passed=result.passed,
        failure=verdict.case_failure(result),
        setup=result.case.setup.rstrip(),
        call=result.case.call,
        expected=result.answer.shown,
        result=show(result.value, SHOWN_ITEMS) if result.returned else None,
        output=result.outcome.output if result.outcome else "",
        difference=difference(result),
        grids=grids(result),
        traceback=traceback_for(result.failure, lines) if result.failure else None,
    )
