"""When two numbers count as equal."""

import numpy as np

from graders.spec.model import Compare
from graders.values.plain import Array

DEFAULT_RTOL, DEFAULT_ATOL = 1e-6, 1e-9
_NOISE, _RELATIVE_NOISE = 1e-9, 1e-12


def close(expected: Array, actual: Array, rule: Compare) -> Array:
    """Which elements have the right value, rounded or not. With `decimals`, `expected` is the unrounded value."""
    with np.errstate(all="ignore"):
        wanted, given = _wide(expected), _wide(actual)
        if rule.decimals is None:
            rtol = DEFAULT_RTOL if rule.rtol is None else rule.rtol
            atol = DEFAULT_ATOL if rule.atol is None else rule.atol
            near = abs(given - wanted) <= atol + rtol * abs(wanted)
        elif "c" in (wanted.dtype.kind, given.dtype.kind):
            near = close(wanted.real, np.real(actual), rule) & close(wanted.imag, np.imag(actual), rule)
        else:
            slack = 0.5 * 10.0**-rule.decimals + _noise(wanted) + (rule.atol or 0) + (rule.rtol or 0) * abs(wanted)
            near = (abs(given - wanted) <= slack) | (abs(given.round(rule.decimals) - wanted) <= slack)
        if expected.dtype.kind in "biu":
            # A count that is off by one is wrong, however large it is.
            if rule.rtol is None and rule.atol is None:
                near = np.where(given == given.round(), expected == actual, near & (abs(given - wanted) < 0.5))
            return np.asarray(near)
        if np.isfinite(wanted).all():
            return np.asarray(near)
        return np.where(np.isfinite(wanted), near, (given == wanted) | (np.isnan(given) & np.isnan(wanted)))


def is_rounded(actual: Array, decimals: int) -> Array:
    with np.errstate(all="ignore"):
        given = _wide(actual)
        rounded = given.round(decimals)
        # A float32 holds 1.3412 only as nearly as it can. Rounding a huge value overflows.
        nearest = rounded.astype(actual.dtype) == actual
        return np.asarray((abs(given - rounded) <= _noise(given)) | nearest | ~np.isfinite(rounded))


def _wide(block: Array) -> Array:
    return block.astype(np.complex128 if block.dtype.kind == "c" else np.float64, copy=False)


def _noise(block: Array) -> Array:
    return _NOISE + _RELATIVE_NOISE * abs(block)
