"""Says what a submission's wrong values have in common, where no listed mistake matches.

Only examples and counterexample candidates are looked at, and a pattern has to hold on every one of them.
"""

from collections.abc import Sequence

import numpy as np

from graders.explain.relations import find_relation
from graders.explain.series import Path, Series, series_by_part
from graders.explain.words import join, subscript
from graders.judge.results import CaseResult

_NAN = (
    "is NaN on some inputs. NaN comes from 0 / 0, inf - inf, inf / inf, 0 * inf, the mean of nothing, "
    "or the log or root of a negative number."
)
_INFINITE = (
    "is infinite on some inputs. That comes from an overflow, as in `exp` above about 709, "
    "or from `log(0)` or a division by zero."
)


def find_patterns(results: Sequence[CaseResult]) -> list[str]:
    usable = [r for r in results if r.returned and not r.case.spec.check and r.case.compare.up_to is None]
    assert not any(result.case.hidden for result in usable)
    first_wrong = next((result for result in usable if not result.is_right), None)
    if first_wrong is None or any(result.mismatch and result.mismatch.is_structural for result in usable):
        return []
    # Cases that call different things have no pattern in common.
    alike = [result for result in usable if _callee(result) == _callee(first_wrong)]
    scope = _scope(alike, results)
    by_part = series_by_part(alike, first_wrong.case.compare)
    wrong = {path: series for path, series in by_part.items() if not series.is_right}
    # Parts that are wrong in the same way share a sentence.
    found: dict[tuple[str, str], list[Path]] = {}
    with np.errstate(all="ignore"):
        for path, series in wrong.items():
            # A part that is right while another is wrong may be right by luck, and shows no tendency.
            fails_with_whole = [pair.is_right for pair in series.pairs] == [result.is_right for result in alike]
            for finding in _findings(series, scope, fails_with_whole):
                found.setdefault(finding, []).append(path)
    sentences = [f"{lead}{_subject(paths)} {predicate}" for (lead, predicate), paths in found.items()]
    right = [path for path in by_part if path and path not in wrong]
    if right:
        sentences.append(f"{scope}, {_subject(right)} is right.")
    return [sentence[0].upper() + sentence[1:] for sentence in sentences]


def _callee(result: CaseResult) -> str:
    return result.case.call.partition("(")[0]


def _scope(alike: list[CaseResult], results: Sequence[CaseResult]) -> str:
    """Claims no more than was looked at."""
    only_examples = all(result.case.path[0] == "examples" for result in alike)
    scope = "On every example" if only_examples else "On every input tried"
    same_call = [result for result in results if _callee(result) == _callee(alike[0])]
    if len(same_call) < len(results):
        scope += " with this call"
    return scope if all(result.returned for result in same_call) else f"{scope} that gave a value"


def _findings(series: Series, scope: str, fails_with_whole: bool) -> list[tuple[str, str]]:
    """Each is a lead-in and a predicate. An overflow on large inputs must not hide a fault on ordinary ones."""
    findings = []
    finite = series.finite()
    if finite and not finite.is_right and (relation := find_relation(finite, with_tendencies=fails_with_whole)):
        findings.append((f"{scope}, " if len(finite.pairs) == len(series.pairs) else "Where it is finite, ", relation))
    should_be_finite = series.given[np.isfinite(series.wanted)]
    if not np.isfinite(should_be_finite).all():
        findings.append(("", _NAN if np.isnan(should_be_finite).any() else _INFINITE))
    return findings


def _subject(paths: list[Path]) -> str:
    if paths == [()]:
        return "your result"
    names = join(f"`{subscript(path)}`" for path in paths)
    return f"part {names} of your result" if len(paths) == 1 else f"each of the parts {names} of your result"
