"""Fits the usual packages to a process that can start no thread or process, and warms them up.

This runs once in the fork server, before it is confined, so that no fork repeats the work of a first call.
"""

import gc
import os
import sys
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, nullcontext, suppress

from graders.sandbox.jail.packages import plotting, pytorch, scientific, tables

# Read as the packages are imported.
_ENVIRONMENT = {**pytorch.ENVIRONMENT, **tables.ENVIRONMENT, **plotting.ENVIRONMENT}
# In this order. They apply to a package that another has imported, too.
_FITTINGS: dict[str, Callable[[], None]] = {
    "scipy": scientific.fit_scipy,
    "threadpoolctl": scientific.fit_threadpoolctl,
    "joblib": scientific.fit_joblib,
    "sklearn": scientific.fit_sklearn,
    "pyarrow": tables.fit_pyarrow,
    "pandas": tables.fit_pandas,
    "PIL": plotting.fit_pillow,
    "matplotlib": plotting.fit_matplotlib,
    "torch": pytorch.fit_torch,
}


@contextmanager
def surroundings(packages: Collection[str]) -> Iterator[None]:
    """Import and fit the packages within this."""
    os.environ.update(_ENVIRONMENT)
    # Code that asks for a worker on each core then asks for one.
    os.cpu_count = lambda: 1
    with plotting.own_settings() if "matplotlib" in packages else nullcontext():
        yield
    gc.collect()


def fit() -> None:
    for name, fitting in _FITTINGS.items():
        if name in sys.modules:
            # A version other than the pinned one may lack a private name. The rest of the package still works.
            with suppress(AttributeError, ModuleNotFoundError):
                fitting()
