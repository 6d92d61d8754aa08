"""Float noise, as another order of operations would give. This file's text is run ahead of a solution."""

from typing import Any

import numpy as _numpy

# Below 16, the four bits themselves.
_perturbation_salt = 0


def _perturb(value: Any) -> Any:
    """Redraws a float's last four bits from its other bits, so that equal floats stay equal.

    A float with a short binary form, such as 0.5 or 3.0, is the same in every program, and is left alone.
    """
    if type(value) is list and value and all(type(item) is float for item in value):
        return _perturb(_numpy.array(value)).tolist()
    if not (isinstance(value, float) or (type(value) is _numpy.ndarray and value.dtype == _numpy.float64)):
        return value
    bits = _numpy.array(value, ndmin=1).view("u8")
    drawn = (
        _perturbation_salt
        if _perturbation_salt < 16
        else (((bits << 1 >> 5) ^ _perturbation_salt) * 0x9E3779B97F4A7C15) >> 60
    )
    perturbed = _numpy.where(bits << 32 == 0, bits, bits >> 4 << 4 | drawn).view("f8")
    return type(value)(perturbed[0]) if isinstance(value, float) else perturbed.reshape(value.shape)
