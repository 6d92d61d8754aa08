"""A submission's numbers beside the expected ones, gathered over several inputs."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from graders.explain.differences.parts import Piece
from graders.spec.model import Compare
from graders.values.comparison import pair_tables
from graders.values.plain import Array, as_block
from graders.values.sparse import Sparse
from graders.values.tables import Table

# With fewer distinct values than this, almost any rule fits.
FEWEST_VALUES = 3
_MOST_ELEMENTS = 100_000


@dataclass(frozen=True)
class Pair:
    wanted: Array
    given: Array
    n: int | None
    is_right: bool
    is_example: bool

    @property
    def is_finite(self) -> bool:
        return bool(np.isfinite(self.wanted).all() and np.isfinite(self.given).all())


class Series:
    """One part of the result, such as `w` of `(w, b)`, over all the inputs."""

    def __init__(self, pairs: list[Pair], rule: Compare) -> None:
        self.pairs = pairs
        self.rule = rule
        self.unit = 10.0**-rule.decimals if rule.decimals is not None else 1e-9
        self.wanted = np.concatenate([pair.wanted.ravel() for pair in pairs])
        self.given = np.concatenate([pair.given.ravel() for pair in pairs])
        self.is_varied = len(np.unique(self.wanted[abs(self.wanted) > 20 * self.unit])) >= FEWEST_VALUES
        self.is_right = all(pair.is_right for pair in pairs)

    def near(self, predicted: Array, given: Array | None = None) -> bool:
        given = self.given if given is None else given
        return bool((abs(given - predicted) <= 1.01 * self.unit + 1e-6 * abs(predicted)).all())

    def finite(self) -> Self | None:
        pairs = [pair for pair in self.pairs if pair.is_finite]
        return type(self)(pairs, self.rule) if pairs else None


def series_of(pieces: list[Piece]) -> Series | None:
    """The pieces as one series, or None unless every piece is numbers of the expected shape."""
    pairs = []
    for piece in pieces:
        wanted, given = _numbers(piece)
        if wanted is None or given is None or wanted.shape != given.shape or wanted.size > _MOST_ELEMENTS:
            return None
        if not {wanted.dtype.kind, given.dtype.kind} <= set("iuf"):
            return None
        case = piece.result.case
        is_example = case.is_from_example
        pairs.append(Pair(wanted.astype(float), given.astype(float), case.check_inputs.n, piece.is_right, is_example))
    return Series(pairs, pieces[0].result.case.compare)


def _numbers(piece: Piece) -> tuple[Array | None, Array | None]:
    """Both sides as arrays. Tables count only if their labels agree and they have no missing cell."""
    expected, actual = piece.expected, piece.actual
    if isinstance(expected, Table) and isinstance(actual, Table):
        paired = pair_tables(expected, actual, piece.rule)
        is_alike = (paired.difference is None or paired.difference.kind == "cell") and not paired.wrong_labels.any()
        if is_alike and not any(column.missing.any() for column in (*expected.columns, *actual.columns)):
            expected, actual = expected.unlabelled(), actual.take(paired.rows, paired.columns).unlabelled()
    wanted, given = (
        side.dense() if isinstance(side, Sparse) and side.is_small else as_block(side) for side in (expected, actual)
    )
    return wanted, given
