"""A submission's numbers beside the expected ones, gathered over several inputs."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from graders.judge.results import CaseResult
from graders.spec.model import Compare
from graders.values import tolerance
from graders.values.plain import Array, Value, as_block, is_record, paired_parts

# With fewer distinct values than this, almost any rule fits.
FEWEST_VALUES = 3
_MOST_ELEMENTS = 100_000
_MOST_PARTS = 5

Path = tuple[Value, ...]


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


def series_by_part(results: list[CaseResult], rule: Compare) -> dict[Path, Series]:
    """Only the parts that are numbers of the expected shape in every result."""
    pairs: dict[Path, list[Pair]] = {}
    for result in results:
        for path, both in _parts(result).items():
            wanted, given = map(as_block, both)
            if wanted is None or given is None or wanted.shape != given.shape or wanted.size > _MOST_ELEMENTS:
                continue
            if wanted.dtype.kind in "iuf" and given.dtype.kind in "iuf":
                case = result.case
                is_right = bool(tolerance.close(wanted, given, case.compare).all())
                is_example = case.path[0] == "examples"
                pair = Pair(wanted.astype(float), given.astype(float), case.check_inputs.n, is_right, is_example)
                pairs.setdefault(path, []).append(pair)
    return {path: Series(each, rule) for path, each in list(pairs.items())[:_MOST_PARTS] if len(each) == len(results)}


def _parts(result: CaseResult) -> dict[Path, tuple[Value, Value]]:
    exact = result.answer.exact
    parts = paired_parts(exact, result.value) if is_record(exact) else None
    return {(key,): pair for key, pair in parts.items()} if parts else {(): (exact, result.value)}
