"""Explains the first example that failed, or else the counterexample."""

import re
from collections.abc import Iterator

from graders.explain.differences.parts import Piece, pieces_of
from graders.explain.differences.wrong_values import mismatch_to_tell, what_differs
from graders.explain.errors.failures import exception_sentence, failure_finding
from graders.explain.evidence import Evidence
from graders.explain.findings import Finding
from graders.explain.remedies import remedy_for
from graders.judge import blame, verdict
from graders.judge.results import CaseResult
from graders.runner.protocol import Failure
from graders.values.plain import Opaque, Value, is_sequence

_INLINE_CHARS = 160
_LAZY_TYPES = ("generator", "map", "zip", "filter")
# What the exception that a case raised on a result says of that result.
_UNUSABLE = [
    (r"NoneType", "Something that it got is None. A function or method gives None when it has no `return`."),
    (r"values to unpack|cannot unpack", "Return as many parts as the task lists."),
    (r"^'list' object has no attribute|list indices must be integers or slices, not tuple", "It got a plain list."),
]


def first_failed_case(evidence: Evidence) -> Iterator[Finding]:
    failed = evidence.failed_examples
    # A later example that was stopped explains why the cases after it did not run.
    stopped = [result for result in failed[1:] if verdict.case_failure(result) in ("time_limit", "memory_limit")]
    for result in [*failed[:1], *stopped]:
        yield _explain(evidence, result, result.case.name)
    if not failed and (found := evidence.counterexample):
        source = "; ".join([*found.case.setup.splitlines(), found.case.call])
        is_short = len(source) <= _INLINE_CHARS and "\n " not in found.case.setup
        yield _explain(evidence, found, f"The counterexample `{source}`" if is_short else "The counterexample")


def _explain(evidence: Evidence, result: CaseResult, during: str) -> Finding:
    if result.failure and blame.is_unusable_result(result.failure):
        return Finding("wrong_value", f"{during}: {_unusable(result.failure)}")
    if result.failure:
        # A derived counterexample has a shorter time limit of its own.
        spec = evidence.spec
        limits = spec.limits.model_copy(update={"seconds": result.case.seconds or spec.limits.seconds})
        return failure_finding(result.failure, spec.model_copy(update={"limits": limits}), evidence.lines, during)
    mismatch = mismatch_to_tell(evidence.spec, result)
    path = mismatch.path if mismatch else ()
    pieces = {each.path: each for each in pieces_of(evidence.spec, result)}
    piece = pieces.get(path)
    if piece and _lacks_return(evidence, piece):
        return Finding("wrong_value", f"{during}: {_returned_none(evidence, piece)}")
    advice = []
    if mismatch and isinstance(mismatch.actual, Opaque):
        advice = _about_object(mismatch.actual, mismatch.expected)
    elif mismatch and mismatch.is_structural:
        # The tuple round a part comes first, as its parts may be in another order.
        around = [pieces[each] for each in dict.fromkeys([path[:-1], path]) if each in pieces]
        own = [each for each in around if (each.returned_by or each.origin.key) and (each is piece or each.is_split)]
        advice = [remedy for each in own if (remedy := remedy_for(evidence, each))]
    return Finding("wrong_value", " ".join([f"{during}: {what_differs(evidence.spec, result)}", *advice[:1]]))


def _unusable(failure: Failure) -> str:
    advice = [sentence for pattern, sentence in _UNUSABLE if re.search(pattern, failure.message)]
    opening = f"the test could not use what your code gave it, and raised {exception_sentence(failure)}"
    return " ".join([opening, *advice[:1]])


def _lacks_return(evidence: Evidence, piece: Piece) -> bool:
    """Whether a function gave None for want of a `return`. Where None can be the answer, it may have meant to."""
    if not piece.returned_by or piece.origin.key is not None or piece.actual is not None or piece.expected is None:
        return False
    peers = evidence.peers_of(piece)
    may_be_meant = any(each.expected is None for each in peers) or re.search(r"return None\b", evidence.code)
    return not may_be_meant or all(each.actual is None for each in peers)


def _returned_none(evidence: Evidence, piece: Piece) -> str:
    subject = f"`{piece.returned_by}`" if piece.path or len(evidence.spec.entrypoint) > 1 else "your code"
    if any(each.actual is not None for each in evidence.peers_of(piece)):
        return f"{subject} returned None, though on other inputs it gives a value. Every branch has to `return` one."
    has_printed = piece.result.outcome and piece.result.outcome.output and "print" in evidence.code
    return f"{subject} {'printed something but ' if has_printed else ''}returned None. It has to `return` the value."


def _about_object(actual: Opaque, expected: Value) -> list[str]:
    if actual.description.endswith(("method", "function")):
        return ["If you meant to call it, add `()`."]
    if actual.description.endswith(_LAZY_TYPES) and is_sequence(expected):
        return ["Collect it with `list(...)`."]
    if actual.description.endswith("generator"):
        return ["`yield` makes a generator, and so does `(... for ...)`. Work out the value and `return` it."]
    return []
