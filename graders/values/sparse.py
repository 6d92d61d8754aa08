"""A sparse matrix as plain data: the places and values of its entries that are not zero."""

import math
from dataclasses import dataclass

import numpy as np

from graders.values.plain import Array, Compound, Value, is_vector, require

# A larger matrix is never written out in full.
MOST_DENSE = 1_000_000
FORMATS = frozenset(
    f"{layout}_{kind}" for layout in ("csr", "csc", "coo", "lil", "dok", "dia", "bsr") for kind in ("matrix", "array")
) | {"sparse_coo_tensor"}


@dataclass(frozen=True, eq=False)
class Sparse(Compound):
    # SciPy's class, or PyTorch's function. It plays no part in a comparison.
    format: str
    shape: tuple[int, ...]
    # Ascending positions in the flattened matrix.
    places: Array
    entries: Array

    @classmethod
    def of(cls, block: Array, format: str = "csr_array") -> "Sparse":
        places = np.flatnonzero(block)
        return cls(format, block.shape, places, block.ravel()[places])

    def validate(self) -> None:
        require(isinstance(self.format, str) and self.format in FORMATS)
        require(type(self.shape) is tuple and 0 < len(self.shape) <= 16)
        require(all(type(length) is int and 0 <= length < 2**63 for length in self.shape) and self.size < 2**63)
        require(is_vector(self.places, "i") and is_vector(self.entries, "biufc"))
        require(len(self.places) == len(self.entries) and bool((self.places[1:] > self.places[:-1]).all()))
        require(not self.places.size or (self.places[0] >= 0 and int(self.places[-1]) < self.size))

    def contents(self) -> list[Value]:
        return [self.entries]

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    @property
    def is_small(self) -> bool:
        return math.prod(max(length, 1) for length in self.shape) <= MOST_DENSE

    def at(self, places: Array) -> Array:
        """The values at these positions in the flattened matrix."""
        found = np.searchsorted(self.places, places)
        found = np.where(np.append(self.places, -1)[found] == places, found, len(self.places))
        values: Array = np.append(self.entries, self.entries.dtype.type(0))[found]
        return values

    def dense(self) -> Array:
        block = np.zeros(self.size, self.entries.dtype)
        block[self.places] = self.entries
        return block.reshape(self.shape)


def where_either_is_set(first: Sparse, second: Sparse) -> tuple[Array, Array, Array]:
    """The places at which either of two matrices of one shape has an entry, and the values of each there."""
    places = np.union1d(first.places, second.places)
    return places, first.at(places), second.at(places)
