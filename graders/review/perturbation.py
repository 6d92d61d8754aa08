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
    if type(value).__name__ in ("Tensor", "Parameter"):
        return _perturb_tensor(value)
    if type(value).__name__ == "Series" and value.dtype == _numpy.float64:
        return type(value)(_perturb(value.to_numpy()), value.index, name=value.name)
    if type(value).__name__ == "DataFrame" and value.size and (value.dtypes == _numpy.float64).all():
        return type(value)(_perturb(value.to_numpy()), value.index, value.columns)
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


def _perturb_tensor(tensor: Any) -> Any:
    """Adds the noise as a constant, so that gradients still flow. A float32 has only its last bit redrawn."""
    if tensor.is_sparse or str(tensor.dtype) not in ("torch.float32", "torch.float64"):
        return tensor
    numbers = _numpy.array(tensor.detach().numpy(), ndmin=1)
    if numbers.dtype == _numpy.float64:
        perturbed = _perturb(numbers)
    else:
        bits = numbers.view("u4")
        drawn = (
            _perturbation_salt & 1
            if _perturbation_salt < 16
            else (((bits << 1 >> 2) ^ _perturbation_salt) * 0x9E3779B1) >> 31
        )
        perturbed = _numpy.where(bits << 20 == 0, bits, bits >> 1 << 1 | drawn).view("f4")
    with _numpy.errstate(all="ignore"):
        noise = _numpy.nan_to_num(perturbed - numbers)
    return tensor + tensor.new_tensor(noise.reshape(tensor.shape))
