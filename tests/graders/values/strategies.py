"""Hypothesis strategies for plain values and comparison rules."""

import numpy as np
from hypothesis import strategies as st
from hypothesis.extra import numpy as hnp

from graders.spec.model import Compare
from graders.values.plain import Opaque

DTYPES = ["?", "i1", "i8", "u1", "u8", "f2", "f4", "f8", "c8", "c16"]

scalars = st.one_of(
    st.integers(0, 2),
    st.floats(),
    st.none(),
    st.booleans(),
    st.integers(-(2**70), 2**70),
    st.just(10**400),
    st.complex_numbers(),
    st.text(max_size=2),
    st.binary(max_size=2),
)
keys = st.integers(0, 2) | st.text("ab", max_size=1) | st.tuples(st.integers(0, 1)) | st.none()
arrays = hnp.arrays(st.sampled_from(DTYPES).map(np.dtype), hnp.array_shapes(min_side=0, max_side=3))


def nested(leaves):
    return st.recursive(
        leaves,
        lambda inner: st.one_of(
            st.lists(inner, max_size=3),
            st.lists(inner, max_size=3).map(tuple),
            st.dictionaries(keys, inner, max_size=3),
            st.frozensets(keys, max_size=3),
        ),
        max_leaves=8,
    )


plain_values = nested(scalars | arrays)
any_values = nested(scalars | arrays | st.just(Opaque("an object of type X")))
RULES = [
    Compare(up_to=up_to, axis=axis, **numbers)
    for up_to in (None, "sign", "order", "labels")
    for axis in (None, 0, 1)
    for numbers in ({}, {"decimals": 2}, {"atol": 0.1})
]
rules = st.sampled_from(RULES)
