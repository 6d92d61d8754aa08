"""Plain values as bytes.

A value travels as a flat MessagePack list of nodes in prefix order. Being flat, its length is known from its
first bytes, so a reader can refuse it before spending anything on it.
"""

import math
from collections import Counter, deque
from collections.abc import Mapping, MappingView, Sized
from decimal import Decimal
from fractions import Fraction
from functools import cache
from itertools import chain
from typing import Annotated, Any, Literal, get_args

import msgspec
import numpy as np

from graders import limits
from graders.values.from_libraries import as_plain
from graders.values.plain import Array, Compound, Opaque, Tensor, Value, extent
from graders.values.sparse import Sparse
from graders.values.tables import Column, Labels, Table
from graders.values.times import Interval, Period, Time, time_fields, time_from

TOO_LARGE = Opaque("a value too large or too deeply nested to check")

_Kind = Literal["list", "tuple", "set", "dict", "time", "Table", "Column", "Labels", "Sparse", "Period", "Interval"]
_COMPOUNDS: dict[str, type[Compound]] = {
    kind.__name__: kind for kind in (Table, Column, Labels, Sparse, Period, Interval)
}
_Dtype = Literal["b1", "i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8", "f2", "f4", "f8", "c8", "c16"]
_DTYPES = frozenset(get_args(_Dtype))
_Count = Annotated[int, msgspec.Meta(ge=0)]
_SCALARS = frozenset({type(None), bool, int, float, str})
_NUMBERS = frozenset({bool, int, float, np.float64})
_BUILT_IN = _SCALARS | {list, tuple, dict, np.ndarray}
_BIG_INT_BYTES = 1024
_DESCRIPTION_CHARS = 100
_MOST_EQUAL_HASHES = 16
# A node may be sent in one byte, but takes more than that to hold.
_LEAST_BYTES_PER_NODE = 4
# An element of an array costs far less to judge than an item of a list.
_ELEMENTS_PER_ITEM = 32


class CodecError(ValueError):
    """The bytes are not a value within the limits."""


class _Oversized(Exception):
    """The value needs more room than it was given."""


class _Node(msgspec.Struct, array_like=True, forbid_unknown_fields=True, gc=False):
    pass


class _Container(_Node, tag=0):
    kind: _Kind
    count: _Count


class _Array(_Node, tag=1):
    dtype: _Dtype
    shape: Annotated[list[_Count], msgspec.Meta(min_length=1, max_length=16)]
    data: bytes


class _Tensor(_Node, tag=6):
    dtype: _Dtype
    shape: Annotated[list[_Count], msgspec.Meta(max_length=16)]
    data: bytes


class _BigInt(_Node, tag=2):
    data: Annotated[bytes, msgspec.Meta(max_length=_BIG_INT_BYTES)]


class _Complex(_Node, tag=3):
    real: float
    imag: float


class _Bytes(_Node, tag=4):
    data: bytes


class _OpaqueNode(_Node, tag=5):
    description: Annotated[str, msgspec.Meta(max_length=_DESCRIPTION_CHARS)]
    oversized: bool = False


def valid_text(text: str) -> str:
    """The text as an exact `str`, with lone surrogates spelt out, since UTF-8 cannot carry them."""
    return str.encode(text, "utf-8", "backslashreplace").decode()


def encode(value: object, most_bytes: int = limits.VALUE_BYTES) -> bytes:
    """Encodes any object in at most `most_bytes`. What is not plain data, or does not fit, becomes Opaque."""
    nodes: list[object] = []
    try:
        _Flattener(nodes, most_bytes).add(value, 0)
        data = msgspec.msgpack.encode(nodes)
        if len(data) > most_bytes:
            raise _Oversized
    except _Oversized:
        return msgspec.msgpack.encode([_oversized_node(value)])
    except CodecError:
        return encode(TOO_LARGE)
    return data


def masked_entries(value: object) -> int:
    """How many entries of a masked array are masked; 0 for anything else."""
    if not isinstance(value, np.ma.MaskedArray):
        return 0
    return int(np.count_nonzero(np.ma.getmask(value)))


def decode(data: bytes, most_items: int = limits.VALUE_ITEMS) -> Value:
    """Decodes untrusted bytes, at a cost bounded by their length and `most_items`, or raises CodecError."""
    try:
        nodes = _decoder(1 << (min(most_items, limits.VALUE_ITEMS) - 1).bit_length()).decode(data)
        elements = sum(extent(node.shape) for node in nodes if type(node) in (_Array, _Tensor))
        if elements > min(_ELEMENTS_PER_ITEM * most_items, limits.VALUE_BYTES):
            raise CodecError("the arrays are too large")
        value, end = _rebuild(nodes, 0, 0)
    except (ValueError, TypeError, LookupError, OverflowError, RecursionError) as error:
        raise CodecError(str(error)) from error
    if end != len(nodes):
        raise CodecError("nodes are left over")
    return value


def decode_or_refuse(data: bytes, most_items: int = limits.VALUE_ITEMS) -> Value:
    """Decodes untrusted bytes. Those that cannot be decoded become a value that matches nothing."""
    try:
        return decode(data, most_items)
    except CodecError:
        return TOO_LARGE


class _Flattener:
    def __init__(self, nodes: list[object], most_bytes: int) -> None:
        self._nodes = nodes
        self._bytes_left = most_bytes
        self._most_nodes = min(most_bytes // _LEAST_BYTES_PER_NODE, limits.VALUE_ITEMS)
        self._is_in_compound = False

    def add(self, value: Any, depth: int) -> None:
        if type(value) in _NUMBERS:
            self._nodes.append(_scalar_node(value))
            return
        if type(value) not in _BUILT_IN:
            value = as_plain(value, self._bytes_left)
        if type(value) is Tensor:
            self._add_numpy(value, depth)
        elif isinstance(value, Compound):
            self._add_compound(value, depth)
        elif isinstance(value, np.ndarray | np.generic):
            if masked_entries(value):
                self._nodes.append(_masked_node(value))
            else:
                self._add_numpy(np.asarray(value), depth)
        elif isinstance(value, Mapping):
            self._add_container("dict", list(chain.from_iterable(value.items())), depth)
        elif isinstance(value, tuple):
            self._add_container("tuple", value, depth)
        elif isinstance(value, list | range | deque | MappingView):
            self._add_container("list", value, depth)
        elif isinstance(value, set | frozenset):
            self._add_container("set", value, depth)
        elif isinstance(value, Time):
            self._add_container("time", time_fields(value), depth)
        else:
            if isinstance(value, str | bytes):
                self._spend(len(value))
            self._nodes.append(_scalar_node(value))

    def _add_container(self, kind: _Kind, items: Any, depth: int) -> None:
        if depth >= limits.VALUE_DEPTH:
            raise CodecError
        if len(self._nodes) + len(items) >= self._most_nodes:
            raise _Oversized
        self._nodes.append(_Container(kind, len(items)))
        types = set(map(type, items))
        if types == {float}:
            self._nodes += items
        elif types <= {str, type(None)} and (text := "".join(filter(None, items))) == valid_text(text):
            self._spend(len(text))
            self._nodes += items
        else:
            for item in items:
                self.add(item, depth + 1)

    def _add_compound(self, value: Compound, depth: int) -> None:
        """Adds all of it, or else only what it was, so that the other parts of the result can still be judged."""
        start, bytes_left, was_inside = len(self._nodes), self._bytes_left, self._is_in_compound
        self._is_in_compound = True
        try:
            kind: Any = type(value).__name__
            self._add_container(kind, value.fields(), depth)
        except _Oversized:
            if was_inside:
                raise
            self._nodes[start:], self._bytes_left = [_oversized_node(value)], bytes_left
        self._is_in_compound = was_inside

    def _add_numpy(self, array: Array, depth: int) -> None:
        kind = array.dtype.kind
        size = max(array.nbytes, extent(array.shape))
        if size > self._bytes_left and array.ndim and not self._is_in_compound:
            # The other parts of the result can still be judged.
            self._nodes.append(_oversized_node(array))
            return
        self._spend(size)
        if kind in "fc" and array.dtype.str[1:] not in _DTYPES:
            array = array.astype(np.float64 if kind == "f" else np.complex128)
        dtype: Any = array.dtype.str[1:]
        if depth > limits.VALUE_DEPTH or array.ndim > 16:
            raise CodecError
        if type(array) is Tensor:
            self._nodes.append(_Tensor(dtype, list(array.shape), array.tobytes()))
        elif kind in "mM":
            self.add(np.where(np.isnat(array), math.nan, array.astype(f"{kind}8[us]").astype(object)), depth)
        elif array.ndim == 0 and kind == "f":
            # By way of text, float32(1.3412) stays 1.3412.
            self._nodes.append(float(array) if dtype == "f8" else float(str(array[()])))
        elif array.ndim == 0 or dtype not in _DTYPES:
            self.add(array.tolist(), depth + (kind == "O"))
        else:
            self._nodes.append(_Array(dtype, list(array.shape), array.astype(dtype, copy=False).tobytes()))

    def _spend(self, size: int) -> None:
        self._bytes_left -= size
        if self._bytes_left < 0:
            raise _Oversized


def _masked_node(array: Any) -> _OpaqueNode:
    if not array.ndim:
        return _OpaqueNode("a masked value (np.ma.masked)")
    count = masked_entries(array)
    entries = "1 masked entry" if count == 1 else f"{count} masked entries"
    return _OpaqueNode(f"an array of shape {array.shape} with {entries}"[:_DESCRIPTION_CHARS])


def _oversized_node(value: Any) -> _OpaqueNode:
    """Says what the value was, so that a learner can still be told its shape."""
    if isinstance(value, np.ndarray):
        description = f"an array of shape {value.shape}"
    elif isinstance(value, Table | Sparse):
        description = f"a {getattr(value, 'kind', 'sparse matrix')} of shape {value.shape}"
    elif isinstance(value, Labels):
        description = "a pandas Index or array, too large to check"
    elif isinstance(value, str):
        description = f"a string of {len(value)} characters"
    elif isinstance(value, Sized):
        count = f"{len(value)} item{'' if len(value) == 1 else 's'}"
        description = f"a {type(value).__name__} of {count}, too large to check"
    else:
        description = TOO_LARGE.description
    return _OpaqueNode(valid_text(description)[:_DESCRIPTION_CHARS], oversized=True)


def _scalar_node(value: object) -> object:
    # Subclasses are read through the base type, so their own methods have no say.
    if value is None or value is True or value is False:
        return value
    if isinstance(value, float):
        return float.__float__(value)
    if isinstance(value, int):
        number = int.__index__(value)
        if -(2**63) <= number < 2**63:
            return number
        if number.bit_length() >= 8 * _BIG_INT_BYTES:
            raise CodecError
        return _BigInt(number.to_bytes(number.bit_length() // 8 + 1, signed=True))
    if isinstance(value, str):
        return valid_text(value)
    if isinstance(value, bytes):
        return _Bytes(bytes(value))
    if isinstance(value, complex):
        return _Complex(value.real, value.imag)
    if isinstance(value, Fraction | Decimal):
        return float(value)
    if isinstance(value, Opaque):
        return _OpaqueNode(value.description, value.oversized)
    return _OpaqueNode(valid_text(f"an object of type {type(value).__name__}")[:_DESCRIPTION_CHARS])


@cache
def _decoder(most_nodes: int) -> "msgspec.msgpack.Decoder[list[Any]]":
    node = None | bool | int | float | str | _Container | _Array | _Tensor | _BigInt | _Complex | _Bytes | _OpaqueNode
    nodes: Any = Annotated[list[node], msgspec.Meta(max_length=most_nodes)]
    return msgspec.msgpack.Decoder(nodes)


def _rebuild(nodes: list[Any], at: int, depth: int) -> tuple[Value, int]:
    node = nodes[at]
    at += 1
    if type(node) is not _Container:
        return _leaf(node), at
    if depth >= limits.VALUE_DEPTH or node.count > len(nodes) - at:
        raise CodecError("a container is too deep or too long")
    items = nodes[at : at + node.count]
    if set(map(type, items)) <= _SCALARS:
        at += node.count
    else:
        for index in range(node.count):
            items[index], at = _rebuild(nodes, at, depth + 1)
    match node.kind:
        case "list":
            return items, at
        case "tuple":
            return tuple(items), at
        case "set":
            return frozenset(_spread_keys(items)), at
        case "dict":
            return dict(zip(_spread_keys(items[::2]), items[1::2], strict=True)), at
        case "time":
            return time_from(*items), at
    return _COMPOUNDS[node.kind].from_fields(*items), at


def _leaf(node: object) -> Value:
    match node:
        case _Array(dtype, shape, data) | _Tensor(dtype, shape, data):
            array = np.frombuffer(data, "u1" if dtype == "b1" else dtype).reshape(shape)
            array = np.asarray(array != 0) if dtype == "b1" else array
            return array.view(Tensor) if type(node) is _Tensor else array
        case _BigInt(data):
            return int.from_bytes(data, signed=True)
        case _Complex(real, imag):
            return complex(real, imag)
        case _Bytes(data):
            return data
        case _OpaqueNode(description, oversized):
            return Opaque(description, oversized)
    return node


def _spread_keys(keys: list[Value]) -> list[Value]:
    """Refuses keys made to collide, from which building a dict takes quadratic time."""
    if len(keys) > _MOST_EQUAL_HASHES and max(Counter(map(hash, keys)).values()) > _MOST_EQUAL_HASHES:
        raise CodecError("too many keys share a hash")
    # NaN equals nothing, so a key is found again only if it is the same object.
    return [math.nan if type(key) is float and math.isnan(key) else key for key in keys]
