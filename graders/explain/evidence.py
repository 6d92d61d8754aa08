"""What a learner may be told about a run. This is the one place where hidden results are cut down.

Diagnosers are given nothing but `Evidence`, so they have nothing to leak.
"""

import builtins
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from graders.explain.code_text import without_prose
from graders.explain.differences.parts import Piece, pieces_of
from graders.judge import blame, verdict
from graders.judge.judgement import Judgement
from graders.judge.results import CaseResult
from graders.learner_code import is_starter
from graders.report import CaseFailure, Status
from graders.runner.protocol import Failure, Skipped, Violation
from graders.runner.watching.records import Operation
from graders.spec.model import Spec
from graders.values.render import form_of

# Why a hidden case failed: the report's kinds, with three that it counts among the others.
HiddenReason = CaseFailure | Literal["unusable_result", "missing_entrypoint", "wrong_parameters"]
_BUILT_IN_EXCEPTIONS = frozenset(
    name for name, value in vars(builtins).items() if isinstance(value, type) and issubclass(value, BaseException)
)


@dataclass(frozen=True)
class HiddenSummary:
    """All that a hidden case gives away."""

    name: str
    passed: bool
    failure: CaseFailure | None
    reason: HiddenReason | None
    # Where the case is just a variable's name and its value has the wrong form: that name, and the form to give it.
    wanted_form: tuple[str, str] | None = None


@dataclass(frozen=True)
class HiddenStop:
    """Where the code stopped in a hidden case. A report has one at most, and only with `show_lines`."""

    case: HiddenSummary
    # A line of the learner's code.
    line: int
    # A built-in exception's name, or nothing.
    exception: str


@dataclass(frozen=True)
class Evidence:
    # Without its tests and programs.
    spec: Spec
    source: str
    status: Status
    examples_only: bool
    load_failure: Failure | None
    skipped: tuple[Skipped, ...]
    examples: list[CaseResult]
    # Results on the inputs from which a counterexample is picked, smallest first.
    candidates: list[CaseResult]
    hidden: list[HiddenSummary]
    hidden_stop: HiddenStop | None
    violations: list[Violation]
    rules_broken_in_hidden: frozenset[str]
    loop_line: int | None
    # The message of the listed mistake that the submission makes.
    mistake: str | None
    # The starter's names that the solution makes use of.
    needed_names: frozenset[str]
    # The operators that a trace of the failed visible case blames.
    shape_faults: tuple[Operation, ...] = ()
    # The letters of the parts that have not been begun. Their cases are left out, so that the feedback is on the rest.
    unwritten: Sequence[str] = ()

    @cached_property
    def lines(self) -> list[str]:
        return self.source.split("\n")

    @cached_property
    def code(self) -> str:
        """The source with its comments and strings blanked."""
        return without_prose(self.source)

    @cached_property
    def load_failures(self) -> list[Failure]:
        """Why the code did not load. In a script with no function at all, what stopped the script comes first."""
        if self.load_failure is None:
            return []
        causes = [each.cause for each in self.skipped if each.cause]
        return [*(() if re.search(r"\bdef\b", self.code) else causes[:1]), self.load_failure]

    @property
    def ran_and_failed(self) -> bool:
        return self.status != "accepted" and self.load_failure is None

    @cached_property
    def is_starter_code(self) -> bool:
        return self.ran_and_failed and is_starter(self.source, self.spec.starter)

    @property
    def is_cause_known(self) -> bool:
        return self.is_starter_code or self.mistake is not None

    @cached_property
    def visible(self) -> list[CaseResult]:
        return [*self.examples, *self.candidates]

    @cached_property
    def pieces(self) -> list[Piece]:
        """Every part of every visible result."""
        return [piece for result in self.visible if result.returned for piece in pieces_of(self.spec, result)]

    def peers_of(self, piece: Piece) -> list[Piece]:
        """The same part of the same function's result, on every visible input."""
        return [each for each in self.pieces if (each.origin, each.returned_by) == (piece.origin, piece.returned_by)]

    @cached_property
    def failed_examples(self) -> list[CaseResult]:
        return [result for result in self.examples if result.outcome and self._is_worth_showing(result)]

    @cached_property
    def counterexample(self) -> CaseResult | None:
        return next(filter(self._is_worth_showing, self.candidates), None)

    def _is_worth_showing(self, result: CaseResult) -> bool:
        """Rounding is shown only where nothing else is amiss. A value that a changed argument spoilt is not shown."""
        return result.is_right and not result.passed if self.status == "rule_broken" else not result.is_right


def disclose(
    spec: Spec, source: str, judgement: Judgement, mistake: str | None, *, examples_only: bool, show_lines: bool = False
) -> Evidence:
    """The evidence of a run. Whatever is taken from a hidden case here must come from a fixed list."""
    status = verdict.status(judgement)
    candidates = [*judgement.candidate_results, *filter(None, [judgement.derived_failure])]
    return Evidence(
        spec=spec.without_secrets(),
        source=source,
        status=status,
        examples_only=examples_only,
        load_failure=judgement.loaded.failure,
        skipped=judgement.loaded.skipped,
        examples=[result for result in judgement.results if not result.case.hidden],
        candidates=[result for result in candidates if result.outcome and not result.fault],
        hidden=[_with_wanted_form(spec, result) for result in judgement.results if result.case.hidden],
        hidden_stop=_first_stop(judgement.results, source.split("\n")) if show_lines else None,
        violations=judgement.violations(hidden=False),
        rules_broken_in_hidden=frozenset(violation.rule for violation in judgement.violations(hidden=True)),
        loop_line=judgement.loop_line,
        mistake=mistake,
        needed_names=frozenset() if status == "accepted" else _needed_names(spec),
    )


def _summary(result: CaseResult) -> HiddenSummary:
    kind = verdict.case_failure(result)
    reason: HiddenReason | None = kind
    if failure := result.failure:
        if blame.is_unusable_result(failure):
            reason = "unusable_result"
        elif failure.kind == "missing_entrypoint":
            reason = "missing_entrypoint"
        elif blame.has_wrong_parameters(failure):
            reason = "wrong_parameters"
    return HiddenSummary(result.case.name, result.passed, kind, reason)


def _with_wanted_form(spec: Spec, result: CaseResult) -> HiddenSummary:
    """No example can show a variable's value, so its form is told. That is the solution's, and holds no size."""
    summary, name = _summary(result), result.case.call.strip()
    if name in spec.variables and summary.reason in ("wrong_type", "wrong_shape") and not result.case.spec.check:
        wanted = form_of(result.answer.value)
        if wanted and wanted != form_of(result.value):
            return replace(summary, wanted_form=(name, wanted))
    return summary


def _first_stop(results: list[CaseResult], lines: list[str]) -> HiddenStop | None:
    """The program words its own failures, so the line must be one that it has, and the name one from the list."""
    for result in results:
        failure = result.failure if result.case.hidden else None
        if failure and failure.places:
            line = failure.places[-1].line
            if 0 < line <= len(lines) and lines[line - 1].strip():
                exception = failure.exception if failure.exception in _BUILT_IN_EXCEPTIONS else ""
                return HiddenStop(_summary(result), line, exception)
    return None


def _needed_names(spec: Spec) -> frozenset[str]:
    words = re.findall(r"\w+", without_prose(spec.solution))
    return frozenset(name for name in set(re.findall(r"\w+", spec.starter)) if words.count(name) > 1)
