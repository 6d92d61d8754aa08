"""When two numbers count as equal."""

from typing import NamedTuple

import numpy as np

from graders.spec.model import Compare
from graders.values.plain import Array


class Margins(NamedTuple):
    """What one precision allows."""

    # The default tolerances.
    rtol: float
    atol: float
    # How far float noise may carry a value past a rounding boundary.
    relative_noise: float
    noise: float


_DOUBLE, _SINGLE, _HALF = (
    Margins(1e-6, 1e-9, 1e-12, 1e-9),
    Margins(1e-4, 1e-5, 2e-6, 1e-6),
    Margins(1e-2, 1e-3, 1e-3, 1e-4),
)
# A result can be mostly filler, such as -1e9 for masked scores.
_LARGEST_SCALE = 100


def margins(rule: Compare, expected: Array | None = None) -> Margins:
    """Those of the rule's precision. Where it names none, those of the expected values' own."""
    # An author who gives one tolerance has reckoned with the usual value of the other.
    is_usual = rule.precision == "float64" or (rule.precision is None and (rule.rtol, rule.atol) != (None, None))
    dtype = None if expected is None or is_usual else expected.dtype
    if dtype == np.float16:
        return _HALF
    return _SINGLE if rule.precision == "float32" or dtype in (np.float32, np.complex64) else _DOUBLE


def close(expected: Array, actual: Array, rule: Compare) -> Array:
    """Which elements have the right value, rounded or not. With `decimals`, `expected` is the unrounded value."""
    with np.errstate(all="ignore"):
        wanted, given, allowed = _wide(expected), _wide(actual), margins(rule, expected)
        if rule.decimals is None:
            rtol = allowed.rtol if rule.rtol is None else rule.rtol
            atol = _default_atol(wanted, allowed, rule) if rule.atol is None else rule.atol
            near = abs(given - wanted) <= atol + rtol * abs(wanted)
        elif "c" in (wanted.dtype.kind, given.dtype.kind):
            near = close(wanted.real, np.real(actual), rule) & close(wanted.imag, np.imag(actual), rule)
        else:
            slack = 0.5 * 10.0**-rule.decimals + _noise(wanted, allowed)
            slack += (rule.atol or 0) + (rule.rtol or 0) * abs(wanted)
            near = (abs(given - wanted) <= slack) | (abs(given.round(rule.decimals) - wanted) <= slack)
        if expected.dtype.kind in "biu":
            # A count that is off by one is wrong, however large it is.
            if rule.rtol is None and rule.atol is None:
                near = np.where(given == given.round(), expected == actual, near & (abs(given - wanted) < 0.5))
            return np.asarray(near)
        if np.isfinite(wanted).all():
            return np.asarray(near)
        return np.where(np.isfinite(wanted), near, (given == wanted) | (np.isnan(given) & np.isnan(wanted)))


def is_rounded(actual: Array, rule: Compare) -> Array:
    with np.errstate(all="ignore"):
        given = _wide(actual)
        rounded = given.round(rule.decimals or 0)
        # A float32 holds 1.3412 only as nearly as it can. Rounding a huge value overflows.
        nearest = rounded.astype(actual.dtype) == actual
        if rule.precision == "float32":  # `.item()` widens it without making it any nearer.
            nearest |= abs(given - rounded) <= np.finfo(np.float32).eps * abs(rounded)
        return np.asarray((abs(given - rounded) <= _noise(given, _DOUBLE)) | nearest | ~np.isfinite(rounded))


def _default_atol(wanted: Array, allowed: Margins, rule: Compare) -> float:
    """Below double precision, a sum that cancels to near 0 keeps the error of terms as large as its neighbours."""
    if allowed is _DOUBLE or not wanted.size:
        return allowed.atol
    sizes = np.nan_to_num(abs(wanted), posinf=0)
    if rule.precision is None and sizes.max() < 1:  # Or else zeros would pass for an array of small values.
        return max(allowed.atol * float(sizes.max()), _DOUBLE.atol)
    return allowed.atol * float(np.clip(np.median(sizes), 1, _LARGEST_SCALE))


def _wide(block: Array) -> Array:
    return block.astype(np.complex128 if block.dtype.kind == "c" else np.float64, copy=False)


def _noise(block: Array, allowed: Margins) -> Array:
    return allowed.noise + allowed.relative_noise * abs(block)
