"""Says what a submission's wrong values have in common, where no listed mistake matches.

Only examples and counterexample candidates are looked at, and a pattern has to hold on every one of them.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from graders.explain.words import join, places, subscript
from graders.judge import Result
from graders.spec.model import Compare
from graders.values import tolerance
from graders.values.plain import Array, Value, as_block, is_record, paired_parts

_FEWEST_VALUES = 3
_MOST_ELEMENTS = 100_000
_KNOWN_FACTORS = {
    1 / math.log(2): "That is 1 / ln 2, the factor between a base-2 and a natural logarithm.",
    1 / math.log(10): "That is 1 / ln 10, the factor between a base-10 and a natural logarithm.",
    math.log(2): "That is ln 2, the factor between a natural and a base-2 logarithm.",
}
_SIZE_FACTORS: dict[str, Callable[[int], float]] = {
    "multiplied by n, as a sum is where a mean is wanted": lambda n: n,
    "divided by n once more": lambda n: 1 / n,
    "multiplied by n / (n - 1), as when dividing by n - 1 in place of n": lambda n: n / (n - 1),
    "multiplied by (n - 1) / n, as when dividing by n in place of n - 1": lambda n: (n - 1) / n,
}


@dataclass(frozen=True)
class _Pair:
    wanted: Array
    given: Array
    n: int | None
    is_right: bool


class _Series:
    """One part of the result, such as `w` of `(w, b)`, over all the inputs."""

    def __init__(self, pairs: list[_Pair], rule: Compare) -> None:
        self.pairs = pairs
        self.decimals = rule.decimals
        self.unit = 10.0**-rule.decimals if rule.decimals is not None else 1e-9
        self.wanted = np.concatenate([pair.wanted.ravel() for pair in pairs])
        self.given = np.concatenate([pair.given.ravel() for pair in pairs])
        self.is_varied = len(np.unique(self.wanted[abs(self.wanted) > 20 * self.unit])) >= _FEWEST_VALUES

    def near(self, predicted: Array, given: Array | None = None) -> bool:
        given = self.given if given is None else given
        return bool((abs(given - predicted) <= 1.01 * self.unit + 1e-6 * abs(predicted)).all())


def find_patterns(results: Sequence[Result]) -> list[str]:
    usable = [r for r in results if r.returned and not r.case.spec.check and r.case.compare.up_to is None]
    assert not any(result.case.hidden for result in usable)
    if not usable or any(result.mismatch and result.mismatch.is_structural for result in usable):
        return []
    # Cases that call different things have no pattern in common.
    first_wrong = next((result for result in usable if not result.is_right), None)
    if first_wrong is None:
        return []
    alike = [result for result in usable if _callee(result) == _callee(first_wrong)]
    scope = "On every input tried" if len(alike) == len(results) else "On every input tried with this call"
    by_part = _series_by_part(alike, first_wrong.case.compare)
    right = [f"`{subscript(path)}`" for path, series in by_part.items() if all(p.is_right for p in series.pairs)]
    found = []
    with np.errstate(all="ignore"):
        for path, series in by_part.items():
            subject = f"part `{subscript(path)}` of your result" if path else "your result"
            if not all(pair.is_right for pair in series.pairs) and (sentence := _pattern(series, subject, scope)):
                found.append(sentence[0].upper() + sentence[1:])
    if right:
        found.append(f"{scope}, part {join(right)} of your result is right, so look at the rest.")
    return found


def _callee(result: Result) -> str:
    return result.case.call.partition("(")[0]


def _series_by_part(results: list[Result], rule: Compare) -> dict[tuple[Value, ...], _Series]:
    pairs: dict[tuple[Value, ...], list[_Pair]] = {}
    for result in results:
        exact = result.answer.exact
        parts = paired_parts(exact, result.value) if is_record(exact) else None
        for path, both in (
            {(key,): pair for key, pair in parts.items()} if parts else {(): (exact, result.value)}
        ).items():
            wanted, given = map(as_block, both)
            if wanted is None or given is None or wanted.shape != given.shape or wanted.size > _MOST_ELEMENTS:
                continue
            if wanted.dtype.kind in "iuf" and given.dtype.kind in "iuf":
                is_right = bool(tolerance.close(wanted, given, rule).all())
                pair = _Pair(wanted.astype(float), given.astype(float), result.case.check_inputs.n, is_right)
                pairs.setdefault(path, []).append(pair)
    return {path: _Series(each, rule) for path, each in list(pairs.items())[:5] if len(each) == len(results)}


def _pattern(series: _Series, subject: str, scope: str) -> str | None:
    finite = np.isfinite(series.wanted)
    if np.isnan(series.given[finite]).any():
        causes = "0 / 0, inf - inf, inf / inf, 0 * inf, the mean of nothing, or the log or root of a negative number"
        return f"{subject} is NaN on some inputs. NaN comes from {causes}."
    if np.isinf(series.given[finite]).any():
        causes = "an overflow, as in `exp` above about 709, or from `log(0)` or a division by zero"
        return f"{subject} is infinite on some inputs. That comes from {causes}."
    if not finite.all():
        return None
    for finder in (_rearranged, _constant, _precision, _proportional, _offset, _by_size, _one_sided):
        if (found := finder(series)) is not None:
            return f"{scope}, {subject} {found}"
    return None


def _rearranged(series: _Series) -> str | None:
    forms: dict[str, Callable[[Array], Array]] = {
        "is the transpose of the expected one.": np.transpose,
        "has the expected values in reverse order.": np.flip,
    }
    for sentence, form in forms.items():
        if all(form(p.wanted).shape == p.given.shape and series.near(form(p.wanted), p.given) for p in series.pairs):
            return None if series.near(series.wanted) else sentence
    if series.is_varied and not series.near(series.wanted):
        ordered = [(np.sort(pair.wanted, None), np.sort(pair.given, None)) for pair in series.pairs]
        if all(series.near(wanted, given) for wanted, given in ordered):
            return "has the expected values, but in another order."
    return None


def _constant(series: _Series) -> str | None:
    if series.is_varied and (series.given == series.given[0]).all():
        return f"is {series.given[0]:g}, whatever the arguments are."
    return None


def _precision(series: _Series) -> str | None:
    if not series.is_varied:
        return None
    for fewer in range(8 if series.decimals is None else series.decimals):
        is_coarse = np.allclose(series.given, series.given.round(fewer), rtol=1e-12, atol=1e-12)
        if is_coarse and (abs(series.given - series.wanted) <= 0.5 * 10.0**-fewer + 1e-9).all():
            wanted = "no rounding is asked for" if series.decimals is None else f"round to {places(series.decimals)}"
            return f"is the expected value rounded to {places(fewer)}; {wanted}."
    if (
        series.decimals is not None
        and (abs(series.given - series.wanted) <= 3 * series.unit + 1e-6 * abs(series.wanted)).all()
    ):
        return (
            "is right except in its last digits. That comes from rounding before the end, "
            "cutting digits off, adding a small epsilon, or using less than double precision."
        )
    return None


def _proportional(series: _Series) -> str | None:
    if series.near(-series.wanted):
        return "has the opposite sign." if (abs(series.wanted) > 20 * series.unit).any() else None
    if not series.is_varied:
        return None
    largest = abs(series.wanted).argmax()
    factor = series.given[largest] / series.wanted[largest]
    if abs(factor - 1) < 1e-3 or abs(factor) < 1e-3 or not series.near(factor * series.wanted):
        return None
    known = [note for value, note in _KNOWN_FACTORS.items() if math.isclose(factor, value, rel_tol=1e-3)]
    return " ".join([f"is {factor:.4g} times the expected value.", *known])


def _offset(series: _Series) -> str | None:
    offset = float(np.median(series.given - series.wanted))
    if series.is_varied and abs(offset) > 5 * series.unit and series.near(series.wanted + offset):
        return f"is {abs(offset):.4g} too {'high' if offset > 0 else 'low'}."
    return None


def _by_size(series: _Series) -> str | None:
    sized = [(pair.n, pair) for pair in series.pairs if pair.n is not None and pair.n > 1]
    if len({n for n, pair in sized if not pair.is_right}) < 2:
        return None
    for wording, factor in _SIZE_FACTORS.items():
        if all(series.near(factor(n) * pair.wanted, pair.given) for n, pair in sized):
            return f"is off by the number of samples, n: it is the expected value {wording}."
    singles = [pair for pair in series.pairs if pair.n == 1]
    if len({pair.wanted.tobytes() for pair in singles}) >= _FEWEST_VALUES and all(p.is_right for p in singles):
        return "is right if there is one sample. With more it goes wrong, so look at how the samples are combined."
    return None


def _one_sided(series: _Series) -> str | None:
    errors = series.given - series.wanted
    errors = errors[abs(errors) > series.unit + 1e-6 * abs(series.wanted)]
    if len(errors) >= 4 * _FEWEST_VALUES and abs(np.sign(errors).sum()) == len(errors):
        return f"is too {'high' if errors[0] > 0 else 'low'} wherever it is wrong."
    return None
