"""`up_to`: rewrites a result in the equivalent form that is nearest to the expected value."""

from collections.abc import Callable

import numpy as np

from graders.spec.model import Compare
from graders.values.ordering import Same, find_order
from graders.values.plain import (
    Array,
    Value,
    as_block,
    is_bool,
    is_record,
    is_sequence,
    paired_parts,
)

_Parts = dict[Value, tuple[Value, Value]]


def align(expected: Value, actual: Value, rule: Compare, same: Same) -> Value:
    """The form of the result that is nearest to the expected value. One of the wrong structure is left as it is."""
    parts = paired_parts(expected, actual) if is_record(expected) else {None: (expected, actual)}
    if not parts:
        return actual
    aligners: dict[str | None, Callable[[], dict[Value, Value]]] = {
        "sign": lambda: _align_signs(parts, rule),
        "order": lambda: _align_order(parts, rule, same, isinstance(expected, dict)),
        "labels": lambda: _align_labels(parts),
    }
    with np.errstate(all="ignore"):
        aligned = {key: given for key, (_, given) in parts.items()} | aligners[rule.up_to]()
    if not is_record(expected):
        return aligned[None]
    return aligned if isinstance(expected, dict) else tuple(aligned.values())


def _align_signs(parts: _Parts, rule: Compare) -> dict[Value, Value]:
    # In (eigenvalues, eigenvectors), only the vectors may flip.
    depths = {key: _depth(wanted) for key, (wanted, _) in parts.items()}
    deepest = max(depths.values())
    return {key: _flip(*parts[key], rule.axis) for key in parts if depths[key] == deepest}


def _depth(value: Value) -> int:
    if isinstance(value, np.ndarray):
        return value.ndim
    return 1 + max(map(_depth, value), default=0) if is_sequence(value) else 0


def _flip(expected: Value, actual: Value, axis: int | None) -> Value:
    wanted, given = as_block(expected), as_block(actual)
    if wanted is None and is_sequence(expected) and (items := paired_parts(expected, actual)):
        return [_flip(*pair, axis) for pair in items.values()]
    if wanted is None or given is None or wanted.shape != given.shape or is_bool(given) or not given.size:
        return actual
    given = given.astype(np.result_type(given, np.int64) if given.dtype.kind in "iu" else given.dtype)
    agreement = np.nan_to_num((wanted.astype(complex) * np.conj(given)).real)
    along: list[int | None] = [None] if given.ndim < 2 else [-1, -2] if axis is None else [-1 - axis]
    options = [np.where(agreement.sum(each, keepdims=True) < 0, -given, given) for each in along]
    return min(options, key=lambda option: float(np.nansum(abs(option - wanted))))


def _align_order(parts: _Parts, rule: Compare, same: Same, is_dict: bool) -> dict[Value, Value]:
    listed = {key: (_items(wanted, rule), _items(given, rule)) for key, (wanted, given) in parts.items()}
    lists = {
        key: (wanted, given)
        for key, (wanted, given) in listed.items()
        if is_sequence(wanted) and is_sequence(given) and len(wanted) == len(given) > 0
    }
    # A tuple's parts of one length, such as (values, counts), move together. A dict's are separate groups.
    together = len({len(wanted) for wanted, _ in lists.values()}) == 1 and not is_dict
    aligned = {}
    for group in [list(lists)] if together else [[key] for key in lists]:
        order = find_order([lists[key][0] for key in group], [lists[key][1] for key in group], rule, same)
        for key in group:
            aligned[key] = _items(_reorder(lists[key][1], order), rule)
    return aligned


def _items(value: Value, rule: Compare) -> Value:
    """The value with its items along the first axis. Applied twice, it gives the value back."""
    block = as_block(value) if rule.axis == 1 else None
    return block.swapaxes(0, 1) if block is not None and block.ndim > 1 else value


def _align_labels(parts: _Parts) -> dict[Value, Value]:
    candidates = [key for key, (wanted, _) in parts.items() if len(parts) == 1 or _holds_labels(wanted)]
    if not candidates:
        return {}
    key = max(candidates, key=lambda candidate: len(_labels(parts[candidate][0])))
    wanted, given = map(_labels, parts[key])
    if not wanted or len(wanted) != len(given) or _shape(parts[key][0]) != _shape(parts[key][1]):
        return {}
    pairs = set(zip(wanted, given, strict=True))
    renamed = dict(pairs)
    if not len(pairs) == len(renamed) == len(set(renamed.values())):
        return {}
    aligned = {key: parts[key][0]}
    for other, (wanted_part, part) in parts.items():
        if other != key and _is_by_group(wanted_part, len(renamed), len(wanted)):
            aligned[other] = _renumber(part, len(wanted_part), renamed)
    return aligned


def _is_by_group(part: Value, groups: int, samples: int) -> bool:
    """Whether the part has an item for each group, as centroids do. A matrix may have rows for empty groups too."""
    return is_sequence(part) and (len(part) == groups or (_depth(part) > 1 and len(part) != samples))


def _renumber(part: Value, count: int, renamed: dict[Value, Value]) -> Value:
    numbers = set(range(count))
    if not is_sequence(part) or len(part) != count or not {*renamed, *renamed.values()} <= numbers:
        return part
    unused = iter(sorted(numbers - set(renamed.values())))
    order = [int(renamed[number]) if number in renamed else next(unused) for number in range(count)]
    return _reorder(part, order)


def _reorder(sequence: Value, order: list[int]) -> Value:
    return sequence[order] if isinstance(sequence, np.ndarray) else [sequence[index] for index in order]


def _holds_labels(value: Value) -> bool:
    labels = _labels(value)
    return bool(labels) and all(type(label) in (int, str) for label in labels)


def _labels(value: Value) -> list[Value]:
    block = as_block(value)
    if block is not None:
        return list(block.ravel().tolist()) if block.ndim and _is_whole(block) else []
    return list(value) if is_sequence(value) and all(isinstance(item, str) for item in value) else []


def _is_whole(block: Array) -> bool:
    return block.dtype.kind in "biu" or bool(block.dtype.kind == "f" and (block % 1 == 0).all())


def _shape(value: Value) -> tuple[int, ...]:
    block = as_block(value)
    return (len(value),) if block is None else block.shape
