"""Pairs the items of a result with the expected ones when their order is free.

Sorting both is not enough: two items that tie within the tolerance can sort either way round.
"""

from collections.abc import Callable
from functools import cache

import numpy as np

from graders.spec.model import Compare
from graders.values import tolerance
from graders.values.plain import Array, Value, as_block, items_of
from graders.values.render import show

Same = Callable[[Value, Value], bool]


def find_order(expected: list[Value], actual: list[Value], rule: Compare, same: Same) -> list[int]:
    """For each expected position, the position in the result to put there.

    `expected` and `actual` are columns of one length, whose rows move together.
    """
    wanted, given = _table(expected), _table(actual)
    if wanted is not None and given is not None and wanted.shape == given.shape and wanted.size:
        return _order_numbers(wanted, given, rule)
    wanted_rows, given_rows = (list(zip(*map(items_of, side), strict=True)) for side in (expected, actual))
    order = _pair_sorted(np.argsort(list(map(_key, wanted_rows))), np.argsort(list(map(_key, given_rows))))
    unpaired = [row for row, other in enumerate(order) if not same(wanted_rows[row], given_rows[other])]
    return repair_order(
        order,
        unpaired,
        lambda row: [at for at, other in enumerate(given_rows) if same(wanted_rows[row], other)],
    )


def _table(columns: list[Value]) -> Array | None:
    blocks = [block for block in map(as_block, columns) if block is not None]
    if len(blocks) < len(columns):
        return None
    return np.hstack([block.reshape(len(block), block[0].size) for block in blocks])


def _order_numbers(wanted: Array, given: Array, rule: Compare) -> list[int]:
    order = _pair_sorted(np.lexsort(wanted.T[::-1]), np.lexsort(given.T[::-1]))
    if wanted.shape[1] == 1 and wanted.dtype.kind != "c":
        return order  # On a line, sorted order is the best pairing.
    unpaired = np.flatnonzero(~tolerance.close(wanted, given[order], rule).all(axis=1)).tolist()
    return repair_order(
        order,
        unpaired,
        lambda row: np.flatnonzero(tolerance.close(wanted[row], given, rule).all(axis=1)).tolist(),
    )


def _key(row: tuple[Value, ...]) -> str:
    """A key that is equal for most equal rows, whatever their containers; `repair_order` sees to the rest."""
    return show(row).replace("array(", "").replace(".0,", ",").translate(str.maketrans("", "", "()[]"))[:200]


def _pair_sorted(wanted_ranks: Array, given_ranks: Array) -> list[int]:
    order = np.empty_like(given_ranks)
    order[wanted_ranks] = given_ranks
    return list(order.tolist())


def repair_order(order: list[int], unpaired: list[int], fits: Callable[[int], list[int]]) -> list[int]:
    """Completes a matching by augmenting paths, or gives `order` back where no complete one exists."""
    fits = cache(fits)
    partner = dict(enumerate(order))
    for row in unpaired:
        del partner[row]
    owner = {other: row for row, other in partner.items()}
    for start in unpaired:
        reached_from: dict[int, int] = {}
        rows = [start]
        free = None
        for row in rows:
            fresh = [other for other in fits(row) if other not in reached_from]
            reached_from.update(dict.fromkeys(fresh, row))
            free = next((other for other in fresh if other not in owner), None)
            if free is not None:
                break
            rows += [owner[other] for other in fresh]
        if free is None:
            return order
        while free is not None:
            row = owner[free] = reached_from[free]
            partner[row], free = free, partner.get(row)
    return [partner[row] for row in range(len(order))]
