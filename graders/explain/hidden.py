"""Names the hidden cases that failed, and the kind of each failure."""

from collections.abc import Iterator

from graders.explain.evidence import Evidence, HiddenReason
from graders.explain.findings import Finding
from graders.explain.words import join, places

_MOST_NAMES = 6


def failed_hidden_cases(evidence: Evidence) -> Iterator[Finding]:
    """One sentence for each kind of failure, in the order in which they first came."""
    names: dict[HiddenReason, list[str]] = {}
    for case in evidence.hidden:
        if case.reason is not None and case.reason != "not_run":
            names.setdefault(case.reason, []).append(f"“{case.name}”")
    for reason, each in names.items():
        # Where an example fails too, a list of every test is only noise.
        is_everything = 1 < len(each) == len(evidence.hidden) and evidence.failed_examples
        tests = "every hidden test" if is_everything else _listing(each)
        yield Finding("hidden_cases", _sentence(evidence, reason, tests))


def _sentence(evidence: Evidence, reason: HiddenReason, tests: str) -> str:
    decimals, limits = evidence.spec.compare.decimals, evidence.spec.limits
    rounding = "rounded" if decimals is None else f"rounded to {places(decimals)}"
    return {
        "wrong_value": f"Your result is wrong on {tests}.",
        "wrong_shape": f"Your result has the wrong shape on {tests}.",
        "wrong_type": f"Your result has the wrong type on {tests}.",
        "not_rounded": f"Your result has the right value, but is not {rounding}, on {tests}.",
        "unusable_result": f"What your code gives back could not be used by {tests}.",
        "missing_entrypoint": f"A function or class that your code lacks is needed by {tests}.",
        "wrong_parameters": f"Your parameters do not fit the call in {tests}. Keep those of the starter code.",
        "error": f"Your code stopped with an error on {tests}.",
        "time_limit": f"Your code ran out of time ({limits.seconds:g} s) on {tests}.",
        "memory_limit": f"Your code ran out of memory ({limits.memory_mb} MB) on {tests}.",
    }[reason]


def _listing(names: list[str]) -> str:
    if len(names) > _MOST_NAMES + 1:
        names = [*names[:_MOST_NAMES], f"{len(names) - _MOST_NAMES} more"]
    return f"the hidden test{'s' if len(names) > 1 else ''} {join(names)}"
