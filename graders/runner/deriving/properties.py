"""What may be true of one argument, or between two. Each test gives True where it does not apply."""

import math
import operator
from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise, product
from typing import Any

import numpy as np

from graders.runner.deriving.parts import Part
from graders.values.plain import Array

Property = Callable[[Part], bool]
Relation = Callable[[Part, Part], bool]
_MOST_AXES = 4
# Larger matrices are not factorised.
_MOST_FACTORISED = 10_000
_MOST_COMPARED = 30


def _near(first: Any, second: Any) -> bool:
    return bool((abs(first - second) < 1e-9).all())


def _of_numbers(test: Callable[[Array], Any], least_axes: int = 0) -> Property:
    return lambda part: (x := part.numbers) is None or not x.size or x.ndim < least_axes or bool(test(x))


def _of_items(test: Callable[[list[Any]], bool]) -> Property:
    return lambda part: not part.items or test(part.items)


def _of_matrix(test: Callable[[Array], Any], *, square: bool = False) -> Property:
    def applies(x: Array) -> bool:
        return x.ndim == 2 and x.size <= _MOST_FACTORISED and bool(np.isfinite(x).all())

    return _of_numbers(lambda x: not applies(x) or ((not square or len(x) == x.shape[1]) and test(x)))


def _of_ints(test: Callable[[Part], bool]) -> Property:
    return lambda part: not (part.holds_ints and part.members) or test(part)


def _of_length(axis: int, test: Callable[[int], bool]) -> Property:
    return lambda part: len(part.shape) <= axis or test(part.shape[axis])


def _of_numbers_or_text(test: Property) -> Property:
    """For what is a rule only of arrays and strings. Where lists of names or records all keep it, that is chance."""
    return lambda part: (part.numbers is None and not part.is_text) or test(part)


def _has_full_rank(x: Array) -> bool:
    return bool(np.linalg.matrix_rank(x) == min(x.shape))


def _has_no_tied_distances(x: Array) -> bool:
    """Of the first rows only, which is enough to show that an author allows ties."""
    rows = x[:_MOST_COMPARED]
    distances = np.linalg.norm(rows[:, None] - rows, axis=-1)[np.triu_indices(len(rows), 1)]
    return bool((np.diff(np.sort(distances)) > 1e-12).all())


def _is_balanced(text: list[Any]) -> bool:
    depths = np.cumsum([(each in ("(", "[", "{")) - (each in (")", "]", "}")) for each in text])
    return bool(depths.min() >= 0 == depths[-1])


_LENGTHS: dict[str, Callable[[int], bool]] = {
    "not empty": lambda length: length > 0,
    "not single": lambda length: length != 1,
}
_ARITHMETIC_LENGTHS: dict[str, Callable[[int], bool]] = {
    "even": lambda length: length % 2 == 0,
    "odd": lambda length: length % 2 == 1,
    "a power of two": lambda length: length.bit_count() <= 1,
}

# The cheap ones come first, since an input is dropped at the first that it breaks.
PROPERTIES: dict[str, Property] = {
    **{f"axis {axis} {name}": _of_length(axis, test) for axis in range(_MOST_AXES) for name, test in _LENGTHS.items()},
    **{
        f"axis {axis} {name}": _of_numbers_or_text(_of_length(axis, test))
        for axis in range(_MOST_AXES)
        for name, test in _ARITHMETIC_LENGTHS.items()
    },
    "ascending": _of_items(lambda items: not any(a > b for a, b in pairwise(items))),
    "descending": _of_numbers_or_text(_of_items(lambda items: not any(a < b for a, b in pairwise(items)))),
    "distinct": lambda part: len(part.members) in (0, math.prod(part.shape)),
    "not constant": lambda part: len(part.members) != 1 or part.shape in ((), (1,)),
    "not zero": lambda part: 0 not in part.members,
    "even": _of_ints(lambda part: all(each % 2 == 0 for each in part.members)),
    "odd": _of_ints(lambda part: all(each % 2 == 1 for each in part.members)),
    "every number from 0": _of_ints(lambda part: not part.shape or part.members == set(range(len(part.members)))),
    "whole": _of_numbers(lambda x: (x == x.round()).all()),
    "finite": _of_numbers(lambda x: np.isfinite(x).all()),
    "no zero row": _of_numbers(lambda x: x.any(-1).all(), 1),
    "sums to one": _of_numbers(lambda x: _near(x.sum(), 1), 1),
    "rows sum to one": _of_numbers(lambda x: _near(x.sum(-1), 1), 2),
    "columns sum to one": _of_numbers(lambda x: _near(x.sum(0), 1), 2),
    "logs of probabilities": _of_numbers(lambda x: _near(np.exp(x).sum(-1), 1), 1),
    "unit rows": _of_numbers(lambda x: _near((x * x).sum(-1), 1), 1),
    "unit columns": _of_numbers(lambda x: _near((x * x).sum(0), 1), 2),
    "centred": _of_numbers(lambda x: _near(x.sum(0), 0), 1),
    "ascending rows": _of_numbers(lambda x: (x[..., 1:] >= x[..., :-1]).all(), 2),
    "distinct rows": _of_matrix(lambda x: len(set(map(tuple, x.tolist()))) == len(x)),
    "no ties in a row": _of_matrix(lambda x: np.diff(np.sort(x)).all()),
    "no constant column": _of_matrix(lambda x: len(x) == 1 or np.ptp(x, axis=0).all()),
    "first column of ones": _of_matrix(lambda x: (x[:, 0] == 1).all()),
    "no tied distances": _of_matrix(_has_no_tied_distances),
    "symmetric": _of_matrix(lambda x: _near(x, x.T), square=True),
    "zero diagonal": _of_matrix(lambda x: not x.diagonal().any(), square=True),
    "no zero on the diagonal": _of_matrix(lambda x: x.diagonal().all(), square=True),
    "upper triangular": _of_matrix(lambda x: not np.tril(x, -1).any(), square=True),
    "lower triangular": _of_matrix(lambda x: not np.triu(x, 1).any(), square=True),
    "orthonormal": _of_matrix(lambda x: _near(x.T @ x, np.eye(x.shape[1]))),
    "positive semi-definite": _of_matrix(lambda x: np.linalg.eigvalsh(x + x.T).min() > -1e-9, square=True),
    "full rank": _of_matrix(_has_full_rank),
    "full rank once centred": _of_matrix(lambda x: _has_full_rank(np.c_[x, np.ones(len(x))])),
    "rectangular": lambda part: part.numbers is not None or not _has_rows_of_numbers(part.value),
    "balanced brackets": lambda part: not (part.is_text and part.items) or _is_balanced(part.items),
    "no stray spaces": lambda part: not part.is_text or part.value == " ".join(part.value.split()),
}


def _has_rows_of_numbers(value: object) -> bool:
    return isinstance(value, list | tuple) and any(isinstance(row, list) for row in value)


def relations(first: Part, second: Part) -> Iterator[Relation]:
    """What could hold from one part to another, given parts such as these. Both orders are asked for."""
    is_number = first.numbers is not None and not first.shape
    for i, j in product(_axes(first), _axes(second)):
        if (first is not second or i != j) and (i < 0) == (j < 0):
            # With both orders, these cover equal lengths and those that differ by one.
            yield from (partial(_length_is_within, i, j, slack) for slack in (-1, 0, 1))
    if first is second:
        return
    if first.holds_ints:
        for axis in _axes(second):
            yield from (partial(_is_in_range, axis, order) for order in (operator.lt, operator.le))
            yield partial(_adds_up_to_length, axis)
            if is_number:
                yield from (partial(_counts, axis, test) for test in (_divides, operator.ge))
    if is_number and first.holds_ints and second.shape:
        yield from (_is_at_most_the_distinct, _is_the_only_negative)
    if first.numbers is not None and second.numbers is not None:
        if first.shape == second.shape or not second.shape:
            yield from (partial(_is_below, order) for order in (operator.lt, operator.le, operator.ne))
        if is_number and second.shape:
            yield _lies_within
    if second.shape:
        yield _is_among


def _axes(part: Part) -> list[int]:
    """Counted from the end too, since a task may take any number of leading axes."""
    return [*range(len(part.shape)), *[-1, -2][: len(part.shape)]]


def _has_axis(part: Part, axis: int) -> bool:
    return -len(part.shape) <= axis < len(part.shape)


def _length_is_within(i: int, j: int, slack: int, first: Part, second: Part) -> bool:
    return not (_has_axis(first, i) and _has_axis(second, j)) or first.shape[i] <= second.shape[j] + slack


def _is_in_range(axis: int, order: Callable[[float, int], bool], first: Part, second: Part) -> bool:
    return not (first.span and _has_axis(second, axis)) or order(max(map(abs, first.span)), second.shape[axis])


def _counts(axis: int, test: Callable[[float, int], bool], first: Part, second: Part) -> bool:
    return not (first.span and _has_axis(second, axis)) or test(first.span[0], second.shape[axis])


def _adds_up_to_length(axis: int, first: Part, second: Part) -> bool:
    return first.numbers is None or not _has_axis(second, axis) or bool(first.numbers.sum() == second.shape[axis])


def _divides(number: float, length: int) -> bool:
    return number != 0 and length % number == 0


def _is_at_most_the_distinct(first: Part, second: Part) -> bool:
    return not (first.span and second.members) or first.span[0] <= len(second.members)


def _is_the_only_negative(first: Part, second: Part) -> bool:
    """As where a negative label marks what to ignore."""
    return not second.holds_ints or all(each >= 0 or each in first.members for each in second.members)


def _is_below(order: Callable[[Array, Array], Any], first: Part, second: Part) -> bool:
    if first.numbers is None or second.numbers is None or second.shape not in ((), first.shape):
        return True
    return bool(order(first.numbers, second.numbers).all())


def _lies_within(first: Part, second: Part) -> bool:
    return not (first.span and second.span) or second.span[0] <= first.span[0] <= second.span[1]


def _is_among(first: Part, second: Part) -> bool:
    is_word = first.is_text and not second.is_text
    return (first.value in second.members) if is_word else first.members <= second.members
