"""Records the values of an instrumented program, as digests by which two programs' values can be matched."""

import zlib
from collections import defaultdict
from collections.abc import Collection

import numpy as np

from graders.runner.code_records import Recording, SiteValues, ValueKind
from graders.values import codec
from graders.values.plain import Opaque, as_block, walk
from graders.values.sparse import Sparse
from graders.values.tables import Table

# Of a site in a long loop, only this many values are looked at.
_MOST_VALUES = 100
_LARGEST_KEPT = 16 * 1024
_LARGEST_DIGESTED = 50_000
# Numbers agree to about six digits. The scale is no round number, so that round values fall on no boundary.
_SCALE = 1_234_567.891
_KINDS: dict[type, ValueKind] = {
    bool: "bool",
    int: "number",
    float: "number",
    list: "list",
    tuple: "list",
    Table: "table",
}
_TOO_LARGE = codec.encode(codec.TOO_LARGE)


class Recorder:
    """Collects each site's values. It only copies them while the program runs, since most are never digested."""

    def __init__(self, steps: Collection[int], ignored: Collection[int], *, keeps_values: bool) -> None:
        self._steps, self._ignored, self._keeps_values = steps, ignored, keeps_values
        self._counts: dict[int, int] = {}
        self._copies: dict[int, list[object]] = defaultdict(list)
        self._has_float_error = False
        self._float_error: int | None = None

    def note_float_error(self, *_: object) -> None:
        """For `np.errstate`. The next value to be observed is the one that was being computed."""
        self._has_float_error = True

    def observe(self, site: int, value: object) -> object:
        count = self._counts[site] = self._counts.get(site, 0) + 1
        if self._has_float_error and self._float_error is None:
            self._float_error = site
        if count <= _MOST_VALUES and site not in self._ignored:
            self._copies[site].append(kept(value))
        return value

    def recording(self, *, has_returned: bool) -> Recording:
        series = {site: self._series(site, copies) for site, copies in self._copies.items()}
        return Recording(series, sum(self._counts.values()), has_returned, self._float_error)

    def _series(self, site: int, copies: list[object]) -> SiteValues:
        count = self._counts[site]
        first = plain(copies[0])
        kind, digest = _kind(first), digest_of(first)
        # One truth value or index matches another by chance, so those go by all of their rounds.
        if kind == "bool" or (count > 1 and isinstance(first, int)):
            last = digest_of(list(map(plain, copies)))
        else:
            last = digest_of(plain(copies[-1])) if count > 1 else digest
        is_kept = self._keeps_values and digest and last and count == len(copies)
        values, shape = _encoded(copies) if is_kept else None, getattr(first, "shape", ())
        return SiteValues(count, kind, site in self._steps, digest, last, values, shape)


def kept(value: object) -> object:
    """A number or an array as it is now; anything else, encoded."""
    if type(value) in (bool, int, float) or isinstance(value, np.number | np.bool_):
        return value
    if type(value) is np.ndarray and value.dtype.kind in "biuf":
        return value.copy() if value.size <= _LARGEST_DIGESTED else _TOO_LARGE
    return codec.encode(value, _LARGEST_KEPT)


def plain(copy: object) -> object:
    if isinstance(copy, bytes):
        copy = codec.decode_or_refuse(copy)
    return copy.item() if isinstance(copy, np.generic | np.ndarray) and not copy.ndim else copy


def _encoded(copies: list[object]) -> list[bytes] | None:
    values, room = [], _LARGEST_KEPT
    for copy in copies:
        values.append(copy if isinstance(copy, bytes) else codec.encode(copy))
        if (room := room - len(values[-1])) < 0:
            return None
    return values


def _kind(value: object) -> ValueKind:
    if isinstance(value, np.ndarray | Sparse):
        return "matrix" if len(value.shape) > 1 else "vector"
    return _KINDS.get(type(value), "other")


def digest_of(value: object) -> int:
    """Equal for equal numbers in any container, and zero for what is not plain data."""
    if isinstance(value, Table):
        return digest_of(
            [
                value.kind,
                value.column_labels * (value.kind != "Series"),
                *(each.items for each in (*value.index, *value.columns)),
            ]
        )
    if isinstance(value, Sparse):
        return digest_of([value.shape, value.places.tobytes(), value.entries])
    block = as_block(value)
    if block is None or block.dtype.kind not in "biuf":
        if isinstance(value, list | tuple | dict):
            parts = [digest_of(part) for part in (value.items() if isinstance(value, dict) else value)]
            return zlib.crc32(repr(parts).encode()) if all(parts) else 0
        return 0 if any(isinstance(part, Opaque) for part in walk(value)) else zlib.crc32(codec.encode(value))
    with np.errstate(all="ignore"):
        coarse = np.rint(np.arcsinh(block, dtype=float) * _SCALE) + 0.0  # Adding zero turns -0.0 into 0.0.
    return zlib.crc32(coarse.tobytes(), zlib.crc32(repr(block.shape).encode())) or 1
