"""Sets and unstable sorts that come out in another order, as they may. This file's text is run ahead of a solution."""

from typing import Any

import numpy as _numpy

_is_reversed = False


def _set_in_order(value: Any) -> Any:
    return sorted(value, key=repr, reverse=_is_reversed) if isinstance(value, set | frozenset) else value


def _pop_in_order(owner: Any) -> Any:
    if not (isinstance(owner, set) and owner):
        return owner.pop()
    owner.remove(item := _set_in_order(owner)[0])
    return item


def _sort_in_order(function: Any, /, *arguments: Any, **keywords: Any) -> Any:
    """Calls `argsort`, `sort_values` or the like, and takes the freedom that its documentation leaves it."""
    owner: Any = getattr(function, "__self__", None)
    if getattr(function, "__name__", "") == "sort_values" and hasattr(owner, "iloc"):
        by = keywords.get("by", next(iter(arguments), None))
        # A sort by several columns is stable.
        if _is_reversed and not ({"kind", "inplace", "axis"} & keywords.keys() or (isinstance(by, list) and by[1:])):
            return owner.iloc[::-1].sort_values(*arguments, **keywords, kind="stable")
    if isinstance(owner, _numpy.ndarray) and function.__name__ != "partition":
        function, arguments = getattr(_numpy, function.__name__), (owner, *arguments)
    if function not in (_numpy.argsort, _numpy.argpartition, _numpy.partition):
        return function(*arguments, **keywords)
    names = ("a", "axis", "kind") if function is _numpy.argsort else ("a", "kth", "axis", "kind")
    given = dict(zip(names, arguments, strict=False)) | keywords
    if given.get("kind") in ("stable", "mergesort") or given.keys() - {*names} or _numpy.ndim(given.get("kth", 0)):
        return function(*arguments, **keywords)
    values, axis = _numpy.asarray(given["a"]), given.get("axis", -1)
    values, axis = (values.ravel(), 0) if axis is None else (values, axis)
    order = _numpy.argsort(values, axis, kind="stable")
    if _is_reversed:
        last = values.shape[axis] - 1
        order = last - _numpy.argsort(_numpy.flip(values, axis), axis, kind="stable")
        if "kth" in given:
            kth = given["kth"] % (last + 1)
            order = order.take([*range(kth - 1, -1, -1), kth, *range(last, kth, -1)], axis)
    return _numpy.take_along_axis(values, order, axis) if function is _numpy.partition else order
