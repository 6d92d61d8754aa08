"""Speaks of hidden cases. It is given their public summaries only, so it has nothing to leak."""

from graders.explain.words import join, places
from graders.report import CaseFailure, HiddenCase
from graders.spec.model import Spec

_MOST_NAMES = 6


def explain_hidden(cases: list[HiddenCase], spec: Spec, *, examples_passed: bool) -> list[str]:
    """One sentence for each kind of failure, in the order in which they first came."""
    rounding = "rounded" if spec.compare.decimals is None else f"rounded to {places(spec.compare.decimals)}"
    wording: dict[CaseFailure, str] = {
        "wrong_value": "Your result is wrong on {}.",
        "wrong_shape": "Your result has the wrong shape on {}.",
        "wrong_type": "Your result has the wrong type on {}.",
        "not_rounded": f"Your result has the right value, but is not {rounding}, on {{}}.",
        "error": "Your code stopped with an error on {}.",
        "time_limit": f"Your code ran out of time ({spec.limits.seconds:g} s) on {{}}.",
        "memory_limit": f"Your code ran out of memory ({spec.limits.memory_mb} MB) on {{}}.",
    }
    names: dict[CaseFailure, list[str]] = {}
    for case in cases:
        if case.failure is not None and case.failure != "not_run":
            names.setdefault(case.failure, []).append(f"“{case.name}”")
    # Where an example fails too, a list of every test is only noise.
    if not examples_passed and len(cases) > 1 and [len(each) for each in names.values()] == [len(cases)]:
        return [wording[kind].format("every hidden test") for kind in names]
    return [wording[kind].format(_listing(each)) for kind, each in names.items()]


def _listing(names: list[str]) -> str:
    if len(names) > _MOST_NAMES + 1:
        names = [*names[:_MOST_NAMES], f"{len(names) - _MOST_NAMES} more"]
    return f"the hidden test{'s' if len(names) > 1 else ''} {join(names)}"
