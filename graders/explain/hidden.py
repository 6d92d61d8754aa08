"""Names the hidden cases that failed, the kind of each failure and, where that is allowed, one line."""

from collections.abc import Iterator

from graders.explain.evidence import Evidence, HiddenReason, HiddenStop
from graders.explain.findings import Finding
from graders.explain.words import join, places
from graders.judge import verdict
from graders.notebooks.cells import line_name

_MOST_NAMES = 6


def failed_hidden_cases(evidence: Evidence) -> Iterator[Finding]:
    """One sentence for each kind of failure, in the order in which they first came."""
    names: dict[HiddenReason, list[str]] = {}
    for case in evidence.hidden:
        if case.reason is not None and case.reason != "not_run":
            names.setdefault(case.reason, []).append(f"“{case.name}”")
    for reason, each in names.items():
        # Where an example fails too, a list of every test is only noise.
        is_everything = 1 < len(each) == len(evidence.hidden) and evidence.failed_examples and not evidence.unwritten
        tests = "every hidden test" if is_everything else _listing(each)
        yield Finding("hidden_cases", _sentence(evidence, reason, tests))
    for name, form in dict.fromkeys(case.wanted_form for case in evidence.hidden if case.wanted_form):
        if not evidence.is_starter_code:
            yield Finding("hidden_cases", f"`{name}` should be {form}.")
    if (stop := evidence.hidden_stop) and not _is_shown_already(evidence, stop):
        how = _how_it_stopped(stop, line_name(evidence.lines, stop.line))
        yield Finding("failure", f"On the hidden test “{stop.case.name}”, {how}.", stop.line)


def _is_shown_already(evidence: Evidence, stop: HiddenStop) -> bool:
    """Whether the case that the feedback explains in full stopped in the same way."""
    shown = next(iter(evidence.failed_examples), evidence.counterexample)
    if not (shown and shown.failure and shown.failure.places) or verdict.case_failure(shown) != stop.case.failure:
        return False
    return stop.case.failure == "time_limit" or shown.failure.places[-1].line == stop.line


def _how_it_stopped(stop: HiddenStop, line: str) -> str:
    if stop.case.failure in ("time_limit", "memory_limit"):
        return f"your code was at {line} when it ran out of {stop.case.failure.removesuffix('_limit')}"
    return f"{line} raised {stop.exception or 'an error'}"


def _sentence(evidence: Evidence, reason: HiddenReason, tests: str) -> str:
    decimals, limits = evidence.spec.compare.decimals, evidence.spec.limits
    rounding = "rounded" if decimals is None else f"rounded to {places(decimals)}"
    entrypoint = "function or variable" if evidence.spec.variables else "function or class"
    return {
        "wrong_value": f"Your result is wrong on {tests}.",
        "wrong_shape": f"Your result has the wrong shape on {tests}.",
        "wrong_type": f"Your result has the wrong type on {tests}.",
        "not_rounded": f"Your result has the right value, but is not {rounding}, on {tests}.",
        "unusable_result": f"What your code gives back could not be used by {tests}.",
        "missing_entrypoint": f"A {entrypoint} that your code lacks is needed by {tests}.",
        "wrong_parameters": f"Your parameters do not fit the call in {tests}. Keep those of the starter code.",
        "error": f"Your code stopped with an error on {tests}.",
        "time_limit": f"Your code ran out of time ({limits.seconds:g} s) on {tests}.",
        "memory_limit": f"Your code ran out of memory ({limits.memory_mb} MB) on {tests}.",
    }[reason]


def _listing(names: list[str]) -> str:
    if len(names) > _MOST_NAMES + 1:
        names = [*names[:_MOST_NAMES], f"{len(names) - _MOST_NAMES} more"]
    return f"the hidden test{'s' if len(names) > 1 else ''} {join(names)}"
