"""What an allowed package requires, and so may import long after it was itself loaded."""

import re
from collections.abc import Iterable
from contextlib import suppress
from importlib import metadata
from importlib.machinery import ModuleSpec, PathFinder

_REQUIREMENT = re.compile(r"[\w.-]+")


class Finder:
    """An import hook for the required packages, since a fork's search path holds only the standard library."""

    def __init__(self, packages: Iterable[str]) -> None:
        providers = metadata.packages_distributions()
        required = _with_requirements(name for package in packages for name in providers.get(package, ()))
        # Our own distribution holds the exercises.
        required.discard("subgrader")
        self.specs: dict[str, ModuleSpec] = {}
        for name, by in providers.items():
            if name.isidentifier() and not name.startswith("__") and required.issuperset(map(_key, by)):
                # Only where it is installed: a namespace package would take in any folder of its name.
                folder = str(metadata.distribution(by[0]).locate_file(""))
                if spec := PathFinder.find_spec(name, [folder]):
                    spec.submodule_search_locations = spec.submodule_search_locations and [f"{folder}/{name}"]
                    self.specs[name] = spec

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        return self.specs.get(name)


def _with_requirements(distributions: Iterable[str]) -> set[str]:
    found: set[str] = set()
    waiting = list(distributions)
    while waiting:
        if (name := _key(waiting.pop())) not in found:
            found.add(name)
            with suppress(metadata.PackageNotFoundError):  # It is required on another platform.
                lines = [line for line in metadata.requires(name) or () if "extra" not in line.partition(";")[2]]
                waiting += [match[0] for line in lines if (match := _REQUIREMENT.match(line))]
    return found


def _key(distribution: str) -> str:
    return re.sub(r"[-_.]+", "-", distribution).lower()
