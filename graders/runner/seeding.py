"""Makes every source of randomness follow the case's seed, so that the same code gets the same verdict."""

import random
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import numpy as np

# Held from before any program runs, since a program may rebind them.
_seed_python, _seed_numpy = random.seed, np.random.seed
generator = np.random.default_rng


def seed(value: int) -> None:
    _seed_python(value)
    _seed_numpy(value % 2**32)
    if torch := sys.modules.get("torch"):  # Loaded only for an exercise that allows it.
        torch.default_generator.manual_seed(value)


@contextmanager
def set_aside() -> Iterator[None]:
    """Gives a block draws of its own, the same every time, and leaves those of the case as they were."""
    torch = sys.modules.get("torch")
    states = random.getstate(), np.random.get_state(), torch.get_rng_state() if torch else None
    seed(0)
    try:
        yield
    finally:
        random.setstate(states[0])
        np.random.set_state(states[1])
        if torch:
            torch.set_rng_state(states[2])


def remove_entropy() -> None:
    """Has `default_rng()`, `random.Random()` and `random.seed()` draw their seeds from the seeded `random` module."""
    draw = random.getrandbits
    original = random.Random.seed

    def seed_instance(self: random.Random, a: Any = None, version: int = 2) -> None:
        original(self, draw(128) if a is None else a, version)

    random.Random.seed = seed_instance  # type: ignore[method-assign]
    vars(random)["seed"] = partial(seed_instance, vars(random)["_inst"])
    vars(np.random.bit_generator)["randbits"] = draw
