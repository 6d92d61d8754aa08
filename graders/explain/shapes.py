"""Explains the operator at which two shapes did not fit, or were broadcast by accident."""

import re
from collections.abc import Iterator
from dataclasses import replace

from graders.execute.traces import take_trace
from graders.explain.evidence import Evidence
from graders.explain.findings import Finding
from graders.judge.results import CaseResult, judge
from graders.notebooks.cells import line_name
from graders.prepare.launcher import Launcher
from graders.runner.protocol import FATAL, Watch
from graders.runner.watching.records import SHAPE_ERROR, Operation, Span

_SECONDS = 0.5
_QUOTED_CHARS = 40
# The ways to write or make a column. Most wrong answers have none, and are spared a traced run.
_COLUMN = re.compile(
    r"[,:]\s*(1|None|\S*newaxis)\s*[)\]]|keepdims|expand_dims|\[[^][,]+\]\s*(,\s*\[|\]| for )|[vl]_?stack"
)


def with_shape_faults(launcher: Launcher, evidence: Evidence) -> Evidence:
    """Traces the failed case that the report shows, if shapes may be why it failed."""
    result = next(iter(evidence.failed_examples), evidence.counterexample) if evidence.ran_and_failed else None
    if result is None or result.is_right or (result.failure and result.failure.kind in FATAL):
        return evidence
    texts = (evidence.code, result.case.setup, result.case.call)
    may_broadcast = not evidence.is_cause_known and any(map(_COLUMN.search, texts))
    if not (may_broadcast or (result.failure and SHAPE_ERROR.search(result.failure.message))):
        return evidence
    trace, *_ = take_trace(launcher, evidence.source, Watch(result.case.inputs, _SECONDS, with_values=False))
    faults = [each for each in trace.operations if each.kind == "mismatch" and result.failure]
    broadcasts = [each for each in trace.operations if each.kind == "column_with_vector" and may_broadcast]
    if broadcasts and _passes_without(broadcasts, launcher, evidence.lines, result):
        faults.append(broadcasts[0])
    return replace(evidence, shape_faults=tuple(faults))


def accidental_broadcast(evidence: Evidence) -> Iterator[Finding]:
    return _findings(evidence, "column_with_vector")


def mismatched_shapes(evidence: Evidence) -> Iterator[Finding]:
    return _findings(evidence, "mismatch")


def explain_operation(operation: Operation, lines: list[str]) -> str:
    """What met at the operator, and what came of it."""
    left = f"{_quoted(operation.left, lines, 'left')} has shape {tuple(operation.left_shape)}"
    right = f"{_quoted(operation.right, lines, 'right')} has shape {tuple(operation.right_shape)}"
    operator = f"`{_text(operation.operator, lines)[:_QUOTED_CHARS]}`"
    opening = f"On {line_name(lines, operation.operator[0])}, {left} and {right}"
    if operation.kind == "mismatch":
        return f"{opening}, which do not fit at {operator}."
    n = max(operation.left_shape, default=0)
    return (
        f"{opening}, so {operator} pairs every element of one with every element of the other, and gives shape "
        f"{(n, n)}. If you meant {n} results, give both the same shape."
    )


def _findings(evidence: Evidence, kind: str) -> Iterator[Finding]:
    for operation in evidence.shape_faults:
        if operation.kind == kind:
            yield Finding("shapes", explain_operation(operation, evidence.lines), *operation.operator)


def _passes_without(broadcasts: list[Operation], launcher: Launcher, lines: list[str], result: CaseResult) -> bool:
    """Whether the case passes once these operands have equal shapes, which shows that the broadcast was not meant."""
    for chosen in [broadcasts[:1], broadcasts][: len(broadcasts)]:
        for axes, shape in ((2, "-1"), (1, "-1, 1")):
            spans = [each.left if len(each.left_shape) == axes else each.right for each in chosen]
            outcomes = launcher.run(_reshaped(lines, spans, shape), [result.answer.call])
            if judge(launcher, [result.answer], outcomes)[0].is_right:
                return True
    return False


def _reshaped(lines: list[str], spans: list[Span], shape: str) -> str:
    edited = lines.copy()
    insertions = [*((*span[:2], "(") for span in spans), *((*span[2:], f").reshape({shape})") for span in spans)]
    for line, column, text in sorted(insertions, reverse=True):
        edited[line - 1] = edited[line - 1][: column - 1] + text + edited[line - 1][column - 1 :]
    return "\n".join(edited)


def _text(span: Span, lines: list[str]) -> str:
    """Empty where it runs over several lines, or could not be put in backticks."""
    line, column, end_line, end_column = span
    text = lines[line - 1][column - 1 : end_column - 1] if line == end_line else ""
    return "" if "`" in text else text


def _quoted(span: Span, lines: list[str], side: str) -> str:
    text = _text(span, lines)
    return f"`{text}`" if 0 < len(text) <= _QUOTED_CHARS else f"the {side} operand"
