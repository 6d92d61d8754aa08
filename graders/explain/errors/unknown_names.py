"""Advice for a name that Python or NumPy does not know."""

import builtins
import keyword
import re
from difflib import get_close_matches

import numpy as np

from graders.explain.errors.look_alikes import explain_look_alike
from graders.explain.errors.removed_names import explain_removed_method, explain_removed_name
from graders.explain.statement import allowed_packages
from graders.runner.protocol import Failure
from graders.spec.model import Spec

_MODULES = ("math", "random", "itertools", "collections", "functools", "heapq", "bisect", "copy", "re", "statistics")
_IMPORTS = {
    "np": "import numpy as np",
    **{name: f"import {name}" for name in ("numpy", *_MODULES)},
    **{name: f"from collections import {name}" for name in ("Counter", "defaultdict", "deque")},
    **{name: f"from typing import {name}" for name in ("List", "Tuple", "Dict", "Optional", "Union", "Any")},
    "deepcopy": "from copy import deepcopy",
    "dataclass": "from dataclasses import dataclass",
}
_PACKAGES = {
    **{name: (name, f"import {name}") for name in ("torch", "scipy", "sklearn")},
    "pd": ("pandas", "import pandas as pd"),
    "plt": ("matplotlib", "import matplotlib.pyplot as plt"),
    "tf": ("tensorflow", "import tensorflow as tf"),
}
_NOTEBOOK_NAMES = ("get_ipython", "display", "In", "Out")
_SPELT_OTHERWISE = {"true": "True", "false": "False", "null": "None", "none": "None", "xrange": "range"}
_IN_NUMPY = {"ln": "log", "len": "size", "avg": "mean", "range": "arange"}
_NO_NAME = re.compile(r"module '([\w.]+)' has no attribute '(\w+)'|cannot import name '(\w+)' from '([\w.]+)'")


def advice_on_name(failure: Failure, spec: Spec, code: str) -> str | None:
    message = failure.message
    quoted = re.search(r"(?:name|attribute|argument|variable) '(\w+)'", message)
    if quoted and not code.isascii():
        known = [*spec.entrypoint, *np.__all__, *dir(np.ndarray), *dir(builtins), "axis", "keepdims", "np"]
        if look_alike := explain_look_alike(quoted[1], code, known):
            return look_alike[0]
    if failure.exception == "NameError" and failure.subject:
        return _undefined_name(failure.subject, spec, code)
    if found := _NO_NAME.match(message):
        module, name = found[1] or found[4], found[2] or found[3]
        return _not_in_numpy(name) if module == "numpy" else None
    if found := re.match(r"'numpy\.\w+' object has no attribute '(\w+)'", message):
        is_function = isinstance(getattr(np, found[1], None), np.ufunc) or found[1] in ("median", "unique")
        as_function = f"`{found[1]}` is a function, not a method: write `np.{found[1]}(x)`." if is_function else None
        return explain_removed_method(found[1]) or as_function
    return None


def _not_in_numpy(name: str) -> str | None:
    if removed := explain_removed_name(name):
        return removed
    try:
        getattr(np, name)
    except AttributeError as error:
        # An import does not pass on what NumPy says of a name that it removed.
        if "was removed" in str(error):
            return str(error)
    for module in (np.linalg, np.random, np.fft):
        if name in module.__all__:
            return f"Did you mean `np.{module.__name__.removeprefix('numpy.')}.{name}`?"
    near = [_IN_NUMPY[name]] if name in _IN_NUMPY else get_close_matches(name, np.__all__, 1, 0.8)
    return f"Did you mean `np.{near[0]}`?" if near else None


def _undefined_name(name: str, spec: Spec, code: str) -> str | None:
    if name in _NOTEBOOK_NAMES:
        return f"`{name}` exists only in a notebook. Your code runs as a plain Python file."
    if name in _SPELT_OTHERWISE:
        return f"In Python it is `{_SPELT_OTHERWISE[name]}`."
    if name in _PACKAGES:
        package, statement = _PACKAGES[name]
        is_allowed = package in spec.rules.packages
        return (
            f"Add `{statement}` at the top." if is_allowed else f"This exercise allows only {allowed_packages(spec)}."
        )
    if name in _IMPORTS and (name not in _MODULES or re.search(rf"\b{name}\.", code)):
        return f"Add `{_IMPORTS[name]}` at the top."
    if re.search(rf"\bself\.{re.escape(name)}\b|^[ \t]+def {re.escape(name)}\(self\b", code, re.MULTILINE):
        return f"If you mean the object's own, write `self.{name}`."
    # An attribute or a keyword would be no better than the name.
    own = set(re.findall(r"(?<![\w.])[A-Za-z_]\w{0,40}", code)) - set(keyword.kwlist) - {name}
    is_called = re.search(rf"\b{re.escape(name)}\(", code)
    if name in np.__all__ and (is_called or name in ("pi", "inf", "nan")):
        return f"If you mean NumPy's, write `np.{name}`."
    other_case = [each for each in sorted(own) if each.lower() == name.lower()]
    near = other_case or get_close_matches(name, [*sorted(own)[:2000], *(dir(builtins) if is_called else ())], 1, 0.7)
    return f"Did you mean `{near[0]}`?" if near else None
