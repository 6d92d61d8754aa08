"""The packages that Subgrader's extras install: what comes with each, the limits that suit it, and how to get it."""

from collections.abc import Iterable
from functools import cache
from importlib.util import find_spec
from typing import NamedTuple


class Package(NamedTuple):
    extra: str
    # The default limits of an exercise that allows it.
    seconds: float = 5
    memory_mb: int = 512
    # Packages that it is built on, and that are allowed in full along with it.
    brings: tuple[str, ...] = ()


# By import name. Each extra includes those before it.
KNOWN_PACKAGES = {
    "pandas": Package("data", brings=("pyarrow",)),
    "pyarrow": Package("data"),
    "scipy": Package("data"),
    "sklearn": Package("data", seconds=10, brings=("scipy", "joblib")),
    "PIL": Package("data"),
    "matplotlib": Package("data", brings=("PIL",)),
    "torch": Package("torch", seconds=10, memory_mb=1024),
}


@cache
def with_companions(packages: tuple[str, ...]) -> tuple[str, ...]:
    """The packages with those that they bring, in one order, so that equal sets share a fork server."""
    brought = (other for name in packages if name in KNOWN_PACKAGES for other in KNOWN_PACKAGES[name].brings)
    return tuple(sorted({*packages, *filter(find_spec, brought)}))


def missing_packages(packages: Iterable[str]) -> list[str]:
    """Those that are not installed on this machine. It imports none of them."""
    return [name for name in packages if find_spec(name) is None]


def how_to_install(packages: list[str]) -> str:
    """Says what is missing, and what whoever runs the grader can do about it. The last full stop is left off."""
    steps = [f"{_listed(packages)} {'is' if len(packages) == 1 else 'are'} not installed where code is graded"]
    if extras := [package.extra for name, package in KNOWN_PACKAGES.items() if name in packages]:
        extra = extras[-1]
        steps.append(
            f"Add the `{extra}` extra there: `make run {extra}` or `pip install '.[{extra}]'` in the checkout, "
            f"or `docker build --build-arg EXTRAS={extra} .`"
        )
    if others := [name for name in packages if name not in KNOWN_PACKAGES]:
        steps.append(f"Install what provides {_listed(others)} in Subgrader's own Python, or correct the name")
    return ". ".join(steps)


def _listed(packages: list[str]) -> str:
    return " and ".join(f"`{name}`" for name in packages)
