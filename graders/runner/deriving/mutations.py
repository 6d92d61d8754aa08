"""Small random changes to an example's data. Every new value comes from that data or from the lists here."""

from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from typing import Any

import numpy as np

from graders.values.plain import Array, as_block

# The keys and positions that lead to a value, from the list of all the data.
_Path = tuple[Any, ...]
# The sequences at one place, with the positions in lists left out, and one of their axes.
_Axis = tuple[_Path, int]
_LARGE = (10, 100, 1000, 10**4, 10**6, 10**9)
_LONGEST = 12


def mutate(data: list[Any], random: Random, *, shrinking: bool) -> list[Any]:
    """A changed copy of the data, which may well be invalid. While `shrinking`, the change makes it simpler."""
    mutator = _Mutator(data, random)
    changes = {mutator.shorten: 6, mutator.use_small_numbers: 1}
    if not shrinking:
        changes |= {mutator.change_item: 12, mutator.rearrange: 5, mutator.change_all: 2}
        changes |= {mutator.change_container: 1, mutator.copy_argument: 1}
    (change,) = random.choices(list(changes), list(changes.values()))
    changed: list[Any] = change()
    return list(map(_keep_form, data, changed)) if random.random() < 0.7 else changed


class _Mutator:
    def __init__(self, data: list[Any], random: Random) -> None:
        self._data, self._random = data, random
        self._nodes = [node for at, value in enumerate(data) for node in _walk((at,), value)]
        self._axes = {
            (_place(path), axis, length): None
            for path, value in self._nodes
            for axis, length in enumerate(_shape(value))
        }

    def shorten(self) -> Any:
        def fewer(length: int) -> list[int]:
            count = self._random.choice([0, 1, 2, 3, length // 2, length - 1, length - 1])
            return sorted(self._random.sample(range(length), max(min(count, length - 1), 0)))

        return self._reindex(fewer)

    def rearrange(self) -> Any:
        def another_order(length: int) -> list[int]:
            order = list(range(length))
            if length and length < _LONGEST and self._random.random() < 0.7:
                order.insert(self._random.randint(0, length), self._random.randrange(length))
                return order
            return self._random.choice([order[::-1], self._random.sample(order, length), order[:1] * length])

        return self._reindex(another_order)

    def change_item(self) -> Any:
        leaves = [(path, value) for path, value in self._nodes if _items(value)]
        if not leaves:
            return self._data
        path, value = self._random.choice(leaves)
        if not isinstance(value, np.ndarray):
            return _replace(self._data, path, self._another(value))
        items = _items(value)
        at = self._random.randrange(len(items))
        items[at] = self._another(items[at])
        return _replace(self._data, path, _array_like(value, items))

    def change_all(self) -> Any:
        large = self._random.choice(_LARGE)
        changes: list[Callable[[Any], Any]] = [
            lambda x: -x,
            lambda x: -abs(x),
            lambda x: 0,
            lambda x: x - 1,
            lambda x: x * large,
            lambda x: x + large,
        ]
        at = self._random.randrange(len(self._data))
        return _replace(self._data, (at,), _map_numbers(self._data[at], self._random.choice(changes)))

    def use_small_numbers(self) -> Any:
        """Puts the smallest whole numbers of the same order and signs in place of those in one argument, or in all."""
        path = self._random.choice([(), (self._random.randrange(len(self._data)),)])
        target = self._data[path[0]] if path else self._data
        numbers = {item for _, value in _walk((), target) for item in _items(value) if _is_number(item)}
        small = {number: at for at, number in enumerate(sorted(each for each in numbers if each > 0), 1)}
        small |= {number: -at for at, number in enumerate(sorted(each for each in numbers if each < 0)[::-1], 1)}
        return _replace(self._data, path, _map_numbers(target, lambda x: small.get(x, x)))

    def change_container(self) -> Any:
        at = self._random.randrange(len(self._data))
        value = self._data[at]
        if not isinstance(value, list | tuple | np.ndarray) or not _shape(value):
            return self._data
        items = value.tolist() if isinstance(value, np.ndarray) else value
        options = [list(items), tuple(items), *([] if (block := as_block(items)) is None else [block])]
        return _replace(self._data, (at,), self._random.choice([x for x in options if type(x) is not type(value)]))

    def copy_argument(self) -> Any:
        return _replace(self._data, (self._random.randrange(len(self._data)),), self._random.choice(self._data))

    def _reindex(self, choose: Callable[[int], list[int]]) -> Any:
        """Takes the same items along one axis and along all, some or none of the others that are as long."""
        if not self._axes:
            return self.change_item()
        place, axis, length = self._random.choice(list(self._axes))
        share = self._random.choice([0, 0.5, 1, 1])
        axes = {(p, a) for p, a, each in self._axes if each == length and self._random.random() < share}
        order = choose(length)
        data = [_take((at,), value, axes | {(place, axis)}, length, order) for at, value in enumerate(self._data)]
        # A count or an index that was in range of the old length is brought into range of the new one.
        for at, value in enumerate(data):
            if _shape(value) == _shape(self._data[at]) and self._random.random() < 0.6:
                most = len(order) - (bool(_shape(value)) or self._random.random() < 0.3)
                data[at] = _map_numbers(value, partial(_clipped, length, most))
        return data

    def _another(self, item: Any) -> Any:
        random = self._random
        others = [each for _, value in self._nodes for each in _items(value)]
        if isinstance(item, bool):
            return not item
        if isinstance(item, str):
            texts = [each for each in others if isinstance(each, str)]
            if item.isdecimal() and len(item) < _LONGEST and random.random() < 0.5:
                return str(abs(int(item) + random.choice([1, -1])))
            at, letter = random.randint(0, len(item)), random.choice("".join(texts) or "a")
            letter = random.choice([letter, letter, letter.swapcase(), " "])
            return random.choice([random.choice(texts), item[:at] + letter + item[at + random.randint(0, 1) :]])
        other = random.choice([each for each in others if _is_number(each) and each != item] or [item])
        if random.random() < 0.3:
            return _as_type_of(item, other)
        length = random.choice([0, *(each for _, _, each in self._axes)])
        large = random.choice(_LARGE) * random.choice([1, -1])
        options = [0, 1, -1, 2, -item, item + 1, item - 1, item / 2, other + 1, other - 1, length, large]
        return _as_type_of(item, random.choice(options))


def _walk(path: _Path, value: Any) -> Iterator[tuple[_Path, Any]]:
    yield path, value
    if isinstance(value, list | tuple | dict):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _walk((*path, key), item)


def _place(path: _Path) -> _Path:
    return (path[0], *(None if isinstance(step, int) else step for step in path[1:]))


def _shape(value: Any) -> tuple[int, ...]:
    if isinstance(value, np.ndarray):
        return tuple(value.shape)
    return (len(value),) if isinstance(value, str | list | tuple | dict | set) else ()


def _items(value: Any) -> list[Any]:
    """The numbers, bools and strings that the value is, or that an array holds."""
    if isinstance(value, np.ndarray):
        return list(value.ravel().tolist()) if value.dtype.kind in "biufU" else []
    return [value] if isinstance(value, int | float | str) else []


def _is_number(item: object) -> bool:
    return isinstance(item, int | float) and not isinstance(item, bool)


def _clipped(length: int, most: int, number: Any) -> Any:
    return min(number, most) if isinstance(number, int) and number <= length else number


def _as_type_of(old: Any, new: Any) -> Any:
    return int(new) if isinstance(old, int) else float(f"{new:.12g}") + 0.0


def _array_like(old: Array, items: list[Any]) -> Array:
    return np.array(items, None if old.dtype.kind == "U" else old.dtype).reshape(old.shape)


def _rebuilt(value: Any, change: Callable[[Any, Any], Any]) -> Any:
    """A container like this one, with `change(key, item)` for each item."""
    if isinstance(value, dict):
        return {key: change(key, item) for key, item in value.items()}
    return type(value)(change(*each) for each in enumerate(value)) if isinstance(value, list | tuple | set) else value


def _replace(value: Any, path: _Path, new: Any) -> Any:
    if not path:
        return new
    return _rebuilt(value, lambda key, item: _replace(item, path[1:], new) if key == path[0] else item)


def _map_numbers(value: Any, change: Callable[[Any], Any]) -> Any:
    if isinstance(value, np.ndarray) and value.dtype.kind in "iuf":
        return _array_like(value, _map_numbers(_items(value), change))
    if _is_number(value):
        return _as_type_of(value, change(value))
    return _rebuilt(value, lambda _, item: _map_numbers(item, change))


def _take(path: _Path, value: Any, axes: set[_Axis], length: int, order: list[int]) -> Any:
    value = _rebuilt(value, lambda key, item: _take((*path, key), item, axes, length, order))
    for axis, each in enumerate(_shape(value)):
        if each != length or (_place(path), axis) not in axes:
            continue
        if isinstance(value, np.ndarray):
            value = value.take(np.array(order, int), axis)
        else:
            items: list[Any] = list(value.items() if isinstance(value, dict) else value)
            value = ("".join if isinstance(value, str) else type(value))([items[at] for at in order])
    return value


def _keep_form(old: Any, new: Any) -> Any:
    """Makes the new numbers sorted, symmetric or sum to one, if the old ones were. Few changes would by chance."""
    before, after = as_block(old), as_block(new)
    if before is None or after is None or not (before.size > 1 and after.size and before.ndim == after.ndim):
        return new
    if before.dtype.kind not in "iuf" or after.dtype.kind not in "iuf":
        return new
    if before.dtype.kind == "f" and before.min() >= 0 and (abs(before.sum(-1) - 1) < 1e-9).all():
        after = abs(after) / np.maximum(abs(after).sum(-1, keepdims=True), 1e-300)
    elif before.ndim == 1 and (before[1:] >= before[:-1]).all():
        after = np.sort(after)
    elif before.ndim == 2 and np.array_equal(before, before.T) and len(after) == after.shape[1]:
        after = np.triu(after) + np.triu(after, 1).T
    else:
        return new
    items = iter(after.ravel().tolist())
    return _map_numbers(new, lambda _: next(items))
