"""Advice for a result of the wrong form. Each remedy is applied to every visible result before it is offered."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from graders.explain.differences.parts import Piece
from graders.explain.evidence import Evidence
from graders.explain.scope import scope_of
from graders.explain.words import subscript
from graders.values.comparison import has_value
from graders.values.plain import Array, Tensor, Value, as_block
from graders.values.render import show
from graders.values.tables import Table, labels_of


@dataclass(frozen=True)
class _Remedy:
    # `{scope}` stands for the inputs on which it was confirmed.
    sentence: str
    # The value after following the advice. It raises on a value that the advice does not fit.
    apply: Callable[[Value], Value]
    # It adds up values that may each have been rounded.
    accumulates: bool = False


def _only(kind: type, value: Value) -> Value:
    if not isinstance(value, kind):
        raise TypeError
    return value


def _block(value: Value) -> Array:
    block: Array = _only(np.ndarray, None if isinstance(value, tuple) else as_block(value))
    return block


def _only_item(value: Value) -> Value:
    (item,) = _only(list, value)
    return item


def _as_dict(value: Value) -> Value:
    if _only(Table, value).kind != "Series":
        raise TypeError
    return dict(zip(labels_of(value.index), value.columns[0].items, strict=True))


_RIGHT = "The values are right {scope}, and only the shape is not."
_INSIDE = "The value inside is right {scope}. Take it out with"
_REMEDIES = [
    _Remedy("The parts are right {scope}, but in the opposite order.", lambda value: _only(tuple, value)[::-1]),
    _Remedy(
        "Its first item has the right value {scope}. A comma in a `return` makes a tuple; return that item alone.",
        lambda value: _only(tuple, value)[0],
    ),
    _Remedy("Return the number itself, not its text.", lambda value: float(_only(str, value))),
    _Remedy(f"{_INSIDE} `.item()`.", lambda value: _only(np.ndarray, value).item()),
    _Remedy(f"{_INSIDE} `[0]`.", _only_item),
    _Remedy(f"{_INSIDE} `.squeeze()`.", lambda value: _block(_only(Table, value).unlabelled()).squeeze()[()]),
    _Remedy("The values are right {scope}. Convert with `.to_dict()`.", _as_dict),
    _Remedy(f"{_RIGHT} Flatten it with `np.ravel(...)`.", lambda value: _block(value).ravel()),
    _Remedy("Your result is the transpose of the expected one, {scope}.", lambda value: _block(value).T),
    _Remedy(f"{_RIGHT} Add a last axis with `np.expand_dims(..., -1)`.", lambda value: _block(value)[..., None]),
    _Remedy(f"{_RIGHT} Add a first axis with `np.expand_dims(..., 0)`.", lambda value: _block(value)[None]),
    _Remedy(f"{_RIGHT} Drop the last axis with `np.squeeze(..., -1)`.", lambda value: _block(value).squeeze(-1)),
    _Remedy(f"{_RIGHT} Drop the first axis with `np.squeeze(..., 0)`.", lambda value: _block(value).squeeze(0)),
    _Remedy("The mean of your values is the expected number, {scope}.", lambda value: _block(value).mean(), True),
    _Remedy("The sum of your values is the expected number, {scope}.", lambda value: _block(value).sum(), True),
    _Remedy("As numbers they are right {scope}. Convert with `np.multiply(..., 1)`.", lambda value: _block(value) * 1),
]


def remedy_for(evidence: Evidence, piece: Piece) -> str | None:
    """What would put the piece right, on this input and all the others."""
    peers = evidence.peers_of(piece)
    # One number can agree by chance, as a sum along the wrong axis does on a single row.
    block = as_block(piece.expected)
    if len({show(each.expected) for each in peers}) < 2 and block is not None and len(np.unique(block)) < 2:
        return None
    sentence = next(_sentences(evidence, piece, peers), None)
    return sentence and sentence.replace("{scope}", scope_of(evidence, peers).lower())


def _sentences(evidence: Evidence, piece: Piece, peers: list[Piece]) -> Iterator[str]:
    if piece.is_split:
        parts = [each for each in evidence.pieces if each.result is piece.result and each.path[:-1] == piece.path]
        for part in parts:
            if part.path != piece.path and all(_is_only_part(each, part.path[-1]) for each in peers):
                name = f"`{part.name}`" if part.name else f"part `{subscript(part.path[-1:])}`"
                yield f"That is {name} alone; return the rest with it."
    for remedy in _REMEDIES:
        if all(_cures(remedy, each) for each in peers):
            yield _for_tensors(remedy.sentence) if isinstance(piece.actual, Tensor) else remedy.sentence
    if all(_has_values_in_order(each) for each in peers):
        yield _RIGHT


def _for_tensors(sentence: str) -> str:
    """The advice with PyTorch's functions, since NumPy's refuse a tensor that has a gradient."""
    return sentence.replace("np.expand_dims", "torch.unsqueeze").replace("`np.", "`torch.")


def _cures(remedy: _Remedy, piece: Piece) -> bool:
    rule = piece.rule
    if remedy.accumulates and rule.decimals is not None:
        rule = rule.model_copy(update={"atol": 10.0**-rule.decimals})
    try:
        with np.errstate(all="ignore"):
            if remedy.accumulates and not _block(piece.actual).size:
                return False
            cured = remedy.apply(piece.actual)
    except (TypeError, ValueError, IndexError):
        return False
    return has_value(piece.expected, cured.item() if isinstance(cured, np.generic) else cured, rule)


def _is_only_part(whole: Piece, key: Value) -> bool:
    expected = whole.expected
    keys = expected if isinstance(expected, dict) else range(len(expected)) if whole.is_split else ()
    return key in keys and has_value(expected[key], whole.actual, whole.rule)


def _has_values_in_order(piece: Piece) -> bool:
    wanted, given = as_block(piece.expected), as_block(piece.actual)
    if wanted is None or given is None or wanted.size != given.size:
        return False
    return has_value(wanted, given.reshape(wanted.shape), piece.rule)
