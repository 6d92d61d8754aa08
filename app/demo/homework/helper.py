"""Loads the homework's data."""

from typing import Any

import pandas as pd  # type: ignore[import-untyped]

FEATURES = ["hour", "temperature", "weekend", "rain"]


def load(name: str) -> Any:
    """The table `train` or `test`, as a DataFrame."""
    return pd.read_csv(f"{name}.csv")


def standardised(column: Any) -> Any:
    """A column as a tensor with mean 0 and standard deviation 1."""
    import torch

    return torch.tensor(((column - column.mean()) / column.std()).to_numpy(), dtype=torch.float32)
