"""Shortens a command's start, most of which is spent on imports."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def lasting_imports() -> Iterator[None]:
    """Keeps the garbage collector off what is imported here, now and later. It is all in use until the end."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
