"""Which modules a fork finds loaded, and which files it may read to load more."""

import importlib
import os
import pkgutil
import sys
import warnings
from collections.abc import Iterable, Iterator
from contextlib import suppress
from importlib.machinery import EXTENSION_SUFFIXES, ModuleSpec
from pathlib import Path

# Loaded on every host, since importing one in a fork would cost more than the rest of a verdict.
COMMON = """
    numpy.linalg numpy.random numpy.typing numpy.ma
    __future__ collections copy dataclasses functools itertools math operator random typing
""".split()  # noqa: SIM905

# Without Landlock a fork can open no file, so these are all that it can import. docs/sandbox.md lists them.
WITHOUT_LANDLOCK = """
    abc argparse array bisect cmath contextlib csv datetime decimal doctest enum fractions hashlib heapq
    inspect io json logging numbers os pathlib pprint queue re sqlite3 statistics string struct sys tarfile
    textwrap time timeit traceback types unicodedata unittest warnings wave
""".split()  # noqa: SIM905
# What those, and NumPy, import only on first use.
_IMPORTED_LATE = """
    _strptime bz2 gzip lzma shutil gettext locale difflib
    encodings.ascii encodings.latin_1 encodings.unicode_escape encodings.utf_8_sig encodings.utf_16
    numpy.lib.recfunctions numpy.matlib
    encodings.cp437 encodings.cp1252 fnmatch glob pickle zipfile
""".split()  # noqa: SIM905
_IMPORTED_BY_PACKAGES = """
    importlib.readers importlib.resources.readers xml.etree.ElementTree zoneinfo
""".split()  # noqa: SIM905

_NOT_FOR_LEARNERS = frozenset({"conftest", "distutils", "f2py", "setup", "tests"})
# Of these packages, only the listed parts are loaded ahead. The rest is for servers, clouds and screens.
_ONLY_PARTS = {
    "pyarrow": ["acero", "compute", "csv", "dataset", "feather", "json", "parquet"],
    "matplotlib": ["pyplot", "backends.backend_agg", "_tri"],
}


def load(packages: tuple[str, ...], *, landlock: bool) -> list[str]:
    """Imports what forks will share, and gives the folders and files of the packages that they may read."""
    before = set(sys.modules)
    with warnings.catch_warnings(action="ignore"):
        for name in COMMON:
            importlib.import_module(name)
        if not landlock:
            _load_whole("numpy")
            _load_each([*WITHOUT_LANDLOCK, *_IMPORTED_LATE])  # A Python can be built without bz2 or lzma.
        required = _load_packages(packages, landlock=landlock) if packages else []
    # What a package imported is part of it, as joblib is of scikit-learn.
    roots = {name.partition(".")[0] for name in sys.modules.keys() - before} | {"numpy", *packages}
    specs = [getattr(sys.modules.get(root), "__spec__", None) for root in roots - sys.stdlib_module_names]
    located = [*required, *(spec for spec in specs if spec is not None and spec.has_location)]
    return sorted({path for spec in located for path in spec.submodule_search_locations or [str(spec.origin)]})


def _load_packages(packages: tuple[str, ...], *, landlock: bool) -> list[ModuleSpec]:
    """Loads the packages, and gives those that they require, which a fork can then import on first use."""
    from graders.sandbox.jail import packages as fittings
    from graders.sandbox.jail import requirements

    required = requirements.Finder(packages)
    with fittings.surroundings([*packages, *required.specs]):
        for name in packages:
            _load_whole(name)
        fittings.fit()
        if not landlock:
            _load_each(_IMPORTED_BY_PACKAGES)
            for name in sorted(required.specs.keys() - _ONLY_PARTS.keys()):
                _load_each(_compiled_parts(required.specs[name]))
    sys.meta_path.append(required)
    return list(required.specs.values())


def _load_whole(package: str) -> None:
    folders = getattr(importlib.import_module(package), "__path__", [])
    public = [each.name for each in pkgutil.iter_modules(folders) if not each.name.startswith("_")]
    _load_each(f"{package}.{part}" for part in _ONLY_PARTS.get(package, public) if part not in _NOT_FOR_LEARNERS)


def _load_each(modules: Iterable[str]) -> None:
    for name in modules:
        with suppress(ImportError):  # Parts of a package may need optional dependencies.
            importlib.import_module(name)


def _compiled_parts(package: ModuleSpec) -> Iterator[str]:
    """The package's extension modules. Without Landlock a fork can be given its Python files, but cannot load these."""
    for folder in map(Path, package.submodule_search_locations or ()):
        for file in sorted(folder.rglob(f"*{EXTENSION_SUFFIXES[0]}")):
            parts = [*file.relative_to(folder).parent.parts, file.name.partition(".")[0]]
            if not any("test" in part for part in parts):
                yield ".".join([package.name, *parts])


def python_files() -> list[str]:
    """The standard library and the system's shared libraries.

    They are listed one by one because their folders can hold site-packages, and so the exercises.
    """
    found = ["/etc/ld.so.cache"]
    for folder in filter(os.path.isdir, sys.path):
        found += [entry.path for entry in os.scandir(folder) if _is_standard(entry.name)]
    mapped = {line.split(maxsplit=5)[-1] for line in Path("/proc/self/maps").read_text().splitlines()}
    for parent in {Path(path).parent for path in mapped if Path(path).name.startswith("lib")}:
        found += [
            entry.path for entry in os.scandir(parent) if ".so" in entry.name and entry.is_file(follow_symlinks=False)
        ]
    return found


def _is_standard(file_name: str) -> bool:
    name = file_name.partition(".")[0]
    return name in sys.stdlib_module_names or name == "__pycache__" or name.startswith("_sysconfigdata")
