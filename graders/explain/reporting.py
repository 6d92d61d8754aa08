"""Renders evidence and its findings as the report."""

from graders.explain.diagnosers import findings_for
from graders.explain.differences.grids import grids
from graders.explain.differences.tables import tables
from graders.explain.differences.wrong_values import difference
from graders.explain.errors.failures import traceback_for
from graders.explain.evidence import Evidence
from graders.explain.findings import Finding
from graders.judge import verdict
from graders.judge.results import CaseResult
from graders.prepare.answers import SHOWN_ITEMS
from graders.report import HiddenCase, Mark, Report, VisibleCase
from graders.spec.model import Spec
from graders.values.views import display


def build_report(evidence: Evidence, score: float, whole: Evidence | None = None) -> Report:
    """Where `evidence` leaves out some parts, the cases that are listed are those of the `whole`."""
    whole = whole or evidence
    spec, lines = evidence.spec, evidence.lines
    findings = findings_for(evidence)
    examples = [visible_case(spec, result, lines) for result in whole.examples]
    hidden = [HiddenCase(name=case.name, passed=case.passed, failure=case.failure) for case in whole.hidden]
    return Report(
        status=evidence.status,
        score=score,
        cases=[*examples, *hidden],
        feedback=[finding.sentence for finding in findings],
        diagnosed=bool(findings) and findings[0].kind == "listed_mistake",
        marks=[_mark(each).in_cell(lines) for each in findings if each.line],
        counterexample=visible_case(spec, evidence.counterexample, lines) if evidence.counterexample else None,
        traceback=traceback_for(evidence.load_failure, lines) if evidence.load_failure else None,
    )


def _mark(found: Finding) -> Mark:
    return Mark(
        line=found.line,
        column=found.column,
        end_line=found.end_line,
        end_column=found.end_column,
        message=found.sentence,
    )


def visible_case(spec: Spec, result: CaseResult, lines: list[str]) -> VisibleCase:
    """Everything about a case, so a hidden one may be given here only for an instructor."""
    return VisibleCase(
        name=result.case.name,
        passed=result.passed,
        failure=verdict.case_failure(result),
        setup=result.case.setup.rstrip(),
        call=result.case.call,
        expected=result.answer.shown,
        result=display(result.value, SHOWN_ITEMS) if result.returned else None,
        output=result.outcome.output if result.outcome else "",
        difference=difference(spec, result),
        grids=grids(spec, result),
        tables=tables(spec, result),
        traceback=traceback_for(result.failure, lines) if result.failure else None,
    )
