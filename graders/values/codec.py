"""Plain values as bytes.

A value travels as a flat MessagePack list of nodes in prefix order. Being flat, its length is known from its
first bytes, so a reader can refuse it before spending anything on it.
"""

from collections import Counter, deque
from collections.abc import Mapping, MappingView
from decimal import Decimal
from fractions import Fraction
from functools import cache
from itertools import chain
from typing import Annotated, Any, Literal, get_args

import msgspec
import numpy as np

from graders import limits
from graders.values.plain import Array, Opaque, Value, extent

TOO_LARGE = Opaque("a value too large or too deeply nested to check")

_Kind = Literal["list", "tuple", "set", "dict"]
_Dtype = Literal["b1", "i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8", "f2", "f4", "f8", "c8", "c16"]
_DTYPES = frozenset(get_args(_Dtype))
_Count = Annotated[int, msgspec.Meta(ge=0)]
_SCALARS = frozenset({type(None), bool, int, float, str})
_BIG_INT_BYTES = 1024
_DESCRIPTION_CHARS = 100
_MOST_EQUAL_HASHES = 16
# An element of an array costs far less to judge than an item of a list.
_ELEMENTS_PER_ITEM = 32


class CodecError(ValueError):
    """The bytes are not a value within the limits."""


class _Node(msgspec.Struct, array_like=True, forbid_unknown_fields=True, gc=False):
    pass


class _Container(_Node, tag=0):
    kind: _Kind
    count: _Count


class _Array(_Node, tag=1):
    dtype: _Dtype
    shape: Annotated[list[_Count], msgspec.Meta(min_length=1, max_length=16)]
    data: bytes


class _BigInt(_Node, tag=2):
    data: Annotated[bytes, msgspec.Meta(max_length=_BIG_INT_BYTES)]


class _Complex(_Node, tag=3):
    real: float
    imag: float


class _Bytes(_Node, tag=4):
    data: bytes


class _Opaque(_Node, tag=5):
    description: Annotated[str, msgspec.Meta(max_length=_DESCRIPTION_CHARS)]


def valid_text(text: str) -> str:
    """The text as an exact `str`, with lone surrogates spelt out, since UTF-8 cannot carry them."""
    return str.encode(text, "utf-8", "backslashreplace").decode()


def encode(value: object) -> bytes:
    """Encodes any object; what is not plain data becomes Opaque."""
    nodes: list[object] = []
    try:
        _Flattener(nodes).add(value, 0)
    except CodecError:
        nodes = [_Opaque(TOO_LARGE.description)]
    data = msgspec.msgpack.encode(nodes)
    return data if len(data) <= limits.VALUE_BYTES else encode(TOO_LARGE)


def decode(data: bytes, most_items: int = limits.VALUE_ITEMS) -> Value:
    """Decodes untrusted bytes, at a cost bounded by their length and `most_items`, or raises CodecError."""
    try:
        nodes = _decoder(1 << (min(most_items, limits.VALUE_ITEMS) - 1).bit_length()).decode(data)
        elements = sum(extent(node.shape) for node in nodes if type(node) is _Array)
        if elements > min(_ELEMENTS_PER_ITEM * most_items, limits.VALUE_BYTES):
            raise CodecError("the arrays are too large")
        value, end = _rebuild(nodes, 0, 0)
    except (ValueError, TypeError, IndexError, RecursionError) as error:
        raise CodecError(str(error)) from error
    if end != len(nodes):
        raise CodecError("nodes are left over")
    return value


def decode_or_refuse(data: bytes, most_items: int = limits.VALUE_ITEMS) -> Value:
    """Bytes that cannot be decoded become a value that matches nothing."""
    try:
        return decode(data, most_items)
    except CodecError:
        return TOO_LARGE


class _Flattener:
    def __init__(self, nodes: list[object]) -> None:
        self._nodes = nodes
        self._bytes = 0

    def add(self, value: Any, depth: int) -> None:
        if isinstance(value, np.ndarray | np.generic):
            self._add_numpy(np.asarray(value), depth)
        elif isinstance(value, Mapping):
            self._add_container("dict", list(chain.from_iterable(value.items())), depth)
        elif isinstance(value, tuple):
            self._add_container("tuple", value, depth)
        elif isinstance(value, list | range | deque | MappingView):
            self._add_container("list", value, depth)
        elif isinstance(value, set | frozenset):
            self._add_container("set", value, depth)
        else:
            if isinstance(value, str | bytes):
                self._spend(len(value))
            self._nodes.append(_scalar_node(value))

    def _add_container(self, kind: _Kind, items: Any, depth: int) -> None:
        if depth >= limits.VALUE_DEPTH or len(self._nodes) + len(items) >= limits.VALUE_ITEMS:
            raise CodecError
        self._nodes.append(_Container(kind, len(items)))
        if set(map(type, items)) == {float}:
            self._nodes += items
        else:
            for item in items:
                self.add(item, depth + 1)

    def _add_numpy(self, array: Array, depth: int) -> None:
        kind = array.dtype.kind
        if kind in "fc" and array.dtype.str[1:] not in _DTYPES:
            array = array.astype(np.float64 if kind == "f" else np.complex128)
        self._spend(max(array.nbytes, extent(array.shape)))
        dtype: Any = array.dtype.str[1:]
        if depth > limits.VALUE_DEPTH or array.ndim > 16:
            raise CodecError
        if array.ndim == 0 and kind == "f":
            # By way of text, float32(1.3412) stays 1.3412.
            self._nodes.append(float(array) if dtype == "f8" else float(str(array[()])))
        elif array.ndim == 0 or dtype not in _DTYPES:
            self.add(array.tolist(), depth + (kind == "O"))
        else:
            self._nodes.append(_Array(dtype, list(array.shape), array.astype(dtype, copy=False).tobytes()))

    def _spend(self, size: int) -> None:
        self._bytes += size
        if self._bytes > limits.VALUE_BYTES:
            raise CodecError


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
        return _Opaque(value.description)
    return _Opaque(valid_text(f"an object of type {type(value).__name__}")[:_DESCRIPTION_CHARS])


@cache
def _decoder(most_nodes: int) -> "msgspec.msgpack.Decoder[list[Any]]":
    node = None | bool | int | float | str | _Container | _Array | _BigInt | _Complex | _Bytes | _Opaque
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


def _leaf(node: object) -> Value:
    match node:
        case _Array(dtype, shape, data):
            array = np.frombuffer(data, "u1" if dtype == "b1" else dtype).reshape(shape)
            return array != 0 if dtype == "b1" else array
        case _BigInt(data):
            return int.from_bytes(data, signed=True)
        case _Complex(real, imag):
            return complex(real, imag)
        case _Bytes(data):
            return data
        case _Opaque(description):
            return Opaque(description)
    return node


def _spread_keys(keys: list[Value]) -> list[Value]:
    """Refuses keys made to collide, from which building a dict takes quadratic time."""
    if len(keys) > _MOST_EQUAL_HASHES and max(Counter(map(hash, keys)).values()) > _MOST_EQUAL_HASHES:
        raise CodecError("too many keys share a hash")
    return keys
