import tracemalloc
from collections import Counter, deque, namedtuple
from fractions import Fraction

import msgspec
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from graders.values import codec
from graders.values.plain import Opaque
from graders.values.render import describe, show
from tests.graders.values.strategies import any_values

pack = msgspec.msgpack.encode


def through(value):
    return codec.decode(codec.encode(value))


def identical(first, second):
    if type(first) is not type(second):
        return False
    if isinstance(first, np.ndarray):
        return (first.dtype, first.shape, first.tobytes()) == (second.dtype, second.shape, second.tobytes())
    if isinstance(first, dict):
        return identical(list(first.items()), list(second.items()))
    if isinstance(first, list | tuple):
        return len(first) == len(second) and all(map(identical, first, second))
    return first == second or repr(first) == repr(second)


@given(any_values)
def test_a_value_comes_back_as_it_was(value):
    assert identical(through(value), value)


@given(any_values, st.integers(0, 200), st.integers(0, 2), st.binary(max_size=6))
def test_damaged_bytes_give_a_value_or_a_codec_error(value, at, dropped, inserted):
    data = codec.encode(value)
    at %= len(data)
    decoded = codec.decode_or_refuse(data[:at] + inserted + data[at + dropped :])
    assert show(decoded) and describe(decoded)


class EqualsEverything(float):
    def __eq__(self, other):
        return True

    def __float__(self):
        return 99.0


@pytest.mark.parametrize(
    ("value", "plain"),
    [
        (np.float32(1.3412), 1.3412),
        (np.array(2.5), 2.5),
        (np.longdouble(0.5), 0.5),
        (np.bool_(True), True),
        (np.uint64(2**64 - 1), 2**64 - 1),
        (Fraction(1, 4), 0.25),
        (EqualsEverything(3), 3.0),
        (np.array(["a", "bc"]), ["a", "bc"]),
        (np.array([1, None]), [1, None]),
        (np.array([1, 2], ">i4"), np.array([1, 2], "i4")),
        (np.arange(4).reshape(2, 2).T, np.array([[0, 2], [1, 3]])),
        (Counter([np.int64(1)]), {1: 1}),
        (namedtuple("Fit", "w b")(1, 2), (1, 2)),
        (deque(range(2)), [0, 1]),
        ("\ud800", "\\ud800"),
        (object(), Opaque("an object of type object")),
    ],
    ids=lambda value: type(value).__name__,
)
def test_objects_become_plain_data(value, plain):
    assert identical(through(value), plain)


def test_what_is_too_large_is_replaced():
    loop = []
    loop.append(loop)
    for value in (loop, 1 << 10**5):
        assert through(value) == codec.TOO_LARGE


@pytest.mark.parametrize(
    ("value", "description"),
    [
        (np.broadcast_to(0.0, (10**6, 10**6)), "an array of shape (1000000, 1000000)"),
        (np.zeros((10**12, 0)), "an array of shape (1000000000000, 0)"),
        (range(10**9), "a range of 1000000000 items, too large to check"),
        ([0.5] * 200, "a list of 200 items, too large to check"),
        ("x" * 2000, "a string of 2000 characters"),
    ],
    ids=lambda value: type(value).__name__,
)
def test_what_does_not_fit_is_described(value, description):
    assert codec.decode(codec.encode(value, 1024)) == Opaque(description, oversized=True)


def test_the_parts_that_fit_are_kept():
    assert codec.decode(codec.encode((np.zeros(999), 2), 1024)) == (Opaque("an array of shape (999,)", True), 2)


@pytest.mark.parametrize(
    ("value", "plain"),
    [
        (np.ma.masked_array([1, 2], [0, 1]), Opaque("an array of shape (2,) with 1 masked entry")),
        (np.ma.masked_array(1.0, True), Opaque("a masked value (np.ma.masked)")),
        ({"a": [1, np.ma.masked]}, {"a": [1, Opaque("a masked value (np.ma.masked)")]}),
        (np.ma.masked_array([(1, 2)], [(0, 1)], "i8, i8"), Opaque("an array of shape (1,) with 1 masked entry")),
        (np.ma.masked_array([1, 2], [0, 0]), np.array([1, 2])),
        (np.ma.masked_array([1, 2]), np.array([1, 2])),
        (np.arange(2).view(np.recarray), np.array([0, 1])),
    ],
    ids=lambda value: type(value).__name__,
)
def test_a_masked_entry_is_no_number(value, plain):
    assert identical(through(value), plain)


HOSTILE = {
    "nothing": b"",
    "no nodes": pack([]),
    "left over": pack([1, 2]),
    "list that claims 4 billion nodes": b"\xdd\xff\xff\xff\xff",
    "string that claims 4 GB": b"\x91\xdb\xff\xff\xff\xff",
    "shape that claims 4 billion axes": b"\x91\x94\x01\xa2f8\xdd\xff\xff\xff\xff",
    "not UTF-8": b"\x91\xa1\xff",
    "nested MessagePack": b"\x91" * 100_000,
    "nested containers": pack([[0, "list", 1]] * 1000 + [1]),
    "too many nodes": pack([[0, "list", 10**6], *[0] * 10**6]),
    "container longer than its data": pack([[0, "list", 2**63]]),
    "key without value": pack([[0, "dict", 1], 1]),
    "list as key": pack([[0, "dict", 2], [0, "list", 0], 1]),
    "object dtype": pack([[1, "O", [1], b"\0" * 8]]),
    "short array": pack([[1, "f8", [2], b"\0" * 8]]),
    "endless empty array": pack([[1, "f8", [2**62, 0], b""]]),
    "many long empty arrays": pack([[0, "list", 1000], *[[1, "f8", [10**6, 0], b""]] * 1000]),
    "colliding keys": codec.encode(dict.fromkeys(k * (2**61 - 1) for k in range(100))),
}


@pytest.mark.parametrize("name", HOSTILE)
def test_hostile_bytes_are_refused_in_little_memory(name):
    tracemalloc.start()
    try:
        with pytest.raises(codec.CodecError):
            codec.decode(HOSTILE[name], 50_000)
        assert tracemalloc.get_traced_memory()[1] < 2**21
    finally:
        tracemalloc.stop()
