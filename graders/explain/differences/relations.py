"""How a series of finite results stands to the expected values. Each finder completes "your result ..."."""

import math
from collections.abc import Callable

import numpy as np

from graders.explain.differences.series import FEWEST_VALUES, Pair, Series
from graders.explain.words import places
from graders.values.plain import Array

# A tendency, unlike an exact relation, could be chance on fewer inputs than this.
_FEWEST_INPUTS = 12
_SIZES = range(1, 65)
_KNOWN_FACTORS = {
    1 / math.log(2): "That is 1 / ln 2, the factor between a base-2 and a natural logarithm.",
    1 / math.log(10): "That is 1 / ln 10, the factor between a base-10 and a natural logarithm.",
    math.log(2): "That is ln 2, the factor between a natural and a base-2 logarithm.",
    math.log(10): "That is ln 10, the factor between a natural and a base-10 logarithm.",
}
_SIZE_FACTORS: dict[str, Callable[[float], float]] = {
    "multiplied by n, as a sum is where a mean is wanted, for instance": lambda n: n,
    "divided by n": lambda n: 1 / n,
    "multiplied by n / (n - 1), as when dividing by n - 1 in place of n": lambda n: n / (n - 1),
    "multiplied by (n - 1) / n, as when dividing by n in place of n - 1": lambda n: (n - 1) / n,
    "multiplied by the root of n / (n - 1), as with n - 1 in place of n under a root": lambda n: (n / (n - 1)) ** 0.5,
    "multiplied by the root of (n - 1) / n, as with n in place of n - 1 under a root": lambda n: ((n - 1) / n) ** 0.5,
}
_FUNCTIONS: dict[str, Callable[[Array], Array]] = {
    "is the absolute value of the expected one.": np.abs,
    "is the square of the expected value.": np.square,
    "is the square root of the expected value.": np.sqrt,
    "is 1 minus the expected value.": lambda wanted: 1 - wanted,
    "is 1 divided by the expected value.": lambda wanted: 1 / wanted,
}


def find_relation(series: Series, *, with_tendencies: bool) -> str | None:
    """The first relation that holds on the whole series. Exact ones come before tendencies, which say less."""
    exact = [_rearranged, _constant, _memorised, _precision, _proportional, _offset, _function, _by_size]
    tendencies = [_only_large, _negative, _one_sided] if with_tendencies else []
    return next(filter(None, (finder(series) for finder in (*exact, *tendencies))), None)


def _rearranged(series: Series) -> str | None:
    if series.near(series.wanted):
        return None
    forms: dict[str, Callable[[Array], Array]] = {
        "is the transpose of the expected one.": np.transpose,
        "has the expected values in reverse order.": np.flip,
    }
    for sentence, form in forms.items():
        if all(form(p.wanted).shape == p.given.shape and series.near(form(p.wanted), p.given) for p in series.pairs):
            return sentence
    ordered = [(np.sort(pair.wanted, None), np.sort(pair.given, None)) for pair in series.pairs]
    if series.is_varied and all(series.near(wanted, given) for wanted, given in ordered):
        return "has the expected values, but in another order."
    return None


def _constant(series: Series) -> str | None:
    if series.is_varied and len(series.pairs) > 1 and (series.given == series.given[0]).all():
        return f"is always {series.given[0] + 0:g}."
    return None


def _memorised(series: Series) -> str | None:
    examples = [pair for pair in series.pairs if pair.is_example]
    missed = {pair.wanted.tobytes() for pair in series.pairs if not pair.is_right}
    if not all(pair.is_right for pair in examples) or len(missed) < _FEWEST_INPUTS:
        return None
    if all(any(np.array_equal(pair.given, example.given) for example in examples) for pair in series.pairs):
        return "is one of the examples' answers. It has to be worked out from the arguments."
    return None


def _precision(series: Series) -> str | None:
    if not series.is_varied:
        return None
    decimals, errors = series.rule.decimals, abs(series.given - series.wanted)
    for fewer in range(8 if decimals is None else decimals):
        is_coarse = np.allclose(series.given, series.given.round(fewer), rtol=1e-12, atol=1e-12)
        if is_coarse and (errors <= 0.5 * 10.0**-fewer + 1e-9).all():
            wanted = "no rounding is asked for" if decimals is None else f"round to {places(decimals)}"
            return f"is the expected value rounded to {places(fewer)}; {wanted}."
    if decimals is not None and (errors <= 3 * series.unit + 1e-6 * abs(series.wanted)).all():
        return (
            "is right except in its last digits. That usually comes from rounding before the end, "
            "cutting digits off, adding a small epsilon, or using less than double precision."
        )
    return None


def _proportional(series: Series) -> str | None:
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


def _offset(series: Series) -> str | None:
    offset = float(np.median(series.given - series.wanted))
    if series.is_varied and abs(offset) > 5 * series.unit and series.near(series.wanted + offset):
        return f"is {abs(offset):.4g} too {'high' if offset > 0 else 'low'}."
    return None


def _function(series: Series) -> str | None:
    if not series.is_varied or sum(not pair.is_right for pair in series.pairs) < FEWEST_VALUES:
        return None
    for sentence, function in _FUNCTIONS.items():
        predicted = function(series.wanted)
        if np.isfinite(predicted).all() and series.near(predicted):
            return sentence
    return None


def _by_size(series: Series) -> str | None:
    sized = [(pair.n, pair) for pair in series.pairs if pair.n]
    if len({n for n, pair in sized if not pair.is_right}) < 2:
        return None
    for wording, factor in _SIZE_FACTORS.items():
        if all(_fits_size(series, pair, factor) for pair in series.pairs):
            return f"is the expected value {wording}. Here n is the size of the input."
    return None


def _fits_size(series: Series, pair: Pair, factor: Callable[[float], float]) -> bool:
    """Whether the relation fits each case's size. Where a case does not state its size, some size has to fit."""
    return any(series.near(factor(np.float64(n)) * pair.wanted, pair.given) for n in ([pair.n] if pair.n else _SIZES))


def _only_large(series: Series) -> str | None:
    right = [abs(pair.wanted).max(initial=0) for pair in series.pairs if pair.is_right]
    wrong = [pair for pair in series.pairs if not pair.is_right]
    if len(set(right)) < _FEWEST_INPUTS or len(wrong) < FEWEST_VALUES:
        return None
    least = min(abs(pair.wanted).max() for pair in wrong)
    if least > 3 * max(right) and all(abs(pair.given).max() < abs(pair.wanted).max() for pair in wrong):
        return (
            "is right where the expected value is small, and falls short where it is large, "
            "as with something that caps it: a clip or an epsilon, say."
        )
    return None


def _negative(series: Series) -> str | None:
    below = sum(bool((pair.given < -series.unit).any()) for pair in series.pairs)
    if len(series.pairs) >= _FEWEST_INPUTS and below >= FEWEST_VALUES and (series.wanted >= 0).all():
        return "is sometimes negative, though no expected value is."
    return None


def _one_sided(series: Series) -> str | None:
    errors = series.given - series.wanted
    errors = errors[abs(errors) > series.unit + 1e-6 * abs(series.wanted)]
    is_enough = sum(not pair.is_right for pair in series.pairs) >= _FEWEST_INPUTS
    if is_enough and len(errors) >= _FEWEST_INPUTS and abs(np.sign(errors).sum()) == len(errors):
        return f"is too {'high' if errors[0] > 0 else 'low'} wherever it is wrong."
    return None
