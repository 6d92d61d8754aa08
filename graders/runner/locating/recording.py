"""Records the values of an instrumented program, as digests by which two programs' values can be matched."""

import zlib
from dataclasses import dataclass, field

import numpy as np

from graders.runner.locating.records import Recording, Series, ValueKind
from graders.values import codec
from graders.values.plain import Opaque, as_block, walk

# Of a site in a long loop, only this many values are looked at.
_MOST_VALUES = 100
_LARGEST_KEPT = 16 * 1024
_LARGEST_DIGESTED = 50_000
# Numbers agree to about six digits. The scale is no round number, so that round values fall on no boundary.
_SCALE = 1_234_567.891


@dataclass
class _Seen:
    kind: ValueKind
    first: int
    last: int = 0
    count: int = 0
    values: list[bytes] = field(default_factory=list)


class Recorder:
    def __init__(self, *, keeps_values: bool) -> None:
        self._keeps_values = keeps_values
        self._seen: dict[int, _Seen] = {}

    def observe(self, site: int, value: object) -> object:
        seen = self._seen.get(site)
        if seen is None or seen.count < _MOST_VALUES:
            kind, digest = _describe(value)
            seen = self._seen[site] = seen or _Seen(kind, digest)
            # One truth value matches any other by chance, so a condition goes by all of its own.
            seen.last = hash((seen.last, digest)) % 2**32 if kind == "bool" else digest
            if self._keeps_values:
                seen.values.append(codec.encode(value) if digest else b"")
        seen.count += 1
        return value

    def recording(self, *, has_returned: bool) -> Recording:
        series = {
            site: Series(seen.count, seen.kind, seen.first, seen.last, seen.values if _is_whole(seen) else None)
            for site, seen in self._seen.items()
        }
        return Recording(series, sum(seen.count for seen in self._seen.values()), has_returned)


def _is_whole(seen: _Seen) -> bool:
    return len(seen.values) == seen.count and all(seen.values) and sum(map(len, seen.values)) <= _LARGEST_KEPT


def _describe(value: object) -> tuple[ValueKind, int]:
    if isinstance(value, bool | np.bool_):
        return "bool", 1 + bool(value)
    if isinstance(value, np.ndarray):
        kind: ValueKind = "matrix" if value.ndim > 1 else "vector" if value.ndim else "number"
    else:
        kind = (
            "number"
            if isinstance(value, int | float | np.number)
            else "list"
            if isinstance(value, list | tuple)
            else "other"
        )
    is_plain = type(value) in (int, float) or (isinstance(value, np.ndarray | np.number) and value.dtype.kind in "biuf")
    return kind, _digest(np.asarray(value) if is_plain else codec.decode_or_refuse(codec.encode(value)))


def _digest(value: object) -> int:
    block = as_block(value)
    if block is None or block.dtype.kind not in "biuf":
        if isinstance(value, list | tuple | dict):
            parts = [_digest(part) for part in (value.items() if isinstance(value, dict) else value)]
            return zlib.crc32(repr(parts).encode()) if all(parts) else 0
        return 0 if any(isinstance(part, Opaque) for part in walk(value)) else zlib.crc32(codec.encode(value))
    if block.size > _LARGEST_DIGESTED:
        return 0
    with np.errstate(all="ignore"):
        coarse = np.rint(np.arcsinh(block, dtype=float) * _SCALE) + 0.0  # Adding zero turns -0.0 into 0.0.
    return zlib.crc32(coarse.tobytes(), zlib.crc32(repr(block.shape).encode())) or 1
