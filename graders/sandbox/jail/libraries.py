"""Which modules a fork finds loaded, and which files it may read to load more."""

import importlib
import os
import pkgutil
import sys
import warnings
from contextlib import suppress
from pathlib import Path

# Loaded on every host, since importing one in a fork would cost more than the rest of a verdict.
COMMON = """
    numpy.linalg numpy.random numpy.typing numpy.ma
    __future__ collections copy dataclasses functools itertools math operator random typing
""".split()  # noqa: SIM905

# Without Landlock a fork can open no file, so these are all that it can import. docs/sandbox.md lists them.
WITHOUT_LANDLOCK = """
    abc argparse array bisect cmath contextlib csv datetime decimal doctest enum fractions hashlib heapq
    inspect io json logging numbers os pathlib pprint queue re statistics string struct sys textwrap time
    timeit traceback types unicodedata unittest warnings
""".split()  # noqa: SIM905
# What those, and NumPy, import only on first use.
_IMPORTED_LATE = """
    _strptime bz2 gzip lzma shutil gettext locale difflib
    encodings.ascii encodings.latin_1 encodings.unicode_escape encodings.utf_8_sig encodings.utf_16
    numpy.lib.recfunctions numpy.matlib
""".split()  # noqa: SIM905

# Private parts that a package imports on first use, and that bring in other packages. Any torch optimiser needs sympy.
_LATE_PARTS = {"torch": ["torch._dynamo"]}

_NOT_FOR_LEARNERS = frozenset({"conftest", "distutils", "f2py", "setup", "tests", "datasets"})


def load(packages: tuple[str, ...], *, landlock: bool) -> list[str]:
    """Imports what forks will share, and gives the folders and files of the packages among it."""
    before = set(sys.modules)
    with warnings.catch_warnings(action="ignore"):
        for name in COMMON:
            importlib.import_module(name)
        for name in packages if landlock else ("numpy", *packages):
            _load_whole(name)
        for name in () if landlock else (*WITHOUT_LANDLOCK, *_IMPORTED_LATE):
            with suppress(ImportError):  # A Python can be built without bz2 or lzma.
                importlib.import_module(name)
    # What a package imported is part of it, as joblib is of scikit-learn.
    roots = {name.partition(".")[0] for name in sys.modules.keys() - before} | {"numpy", *packages}
    specs = [getattr(sys.modules.get(root), "__spec__", None) for root in roots - sys.stdlib_module_names]
    return [
        path
        for spec in specs
        if spec is not None and spec.has_location
        for path in spec.submodule_search_locations or [spec.origin]
    ]


def _load_whole(package: str) -> None:
    for part in _LATE_PARTS.get(package, ()):
        importlib.import_module(part)
    for module in pkgutil.iter_modules(getattr(importlib.import_module(package), "__path__", [])):
        if not module.name.startswith("_") and module.name not in _NOT_FOR_LEARNERS:
            with suppress(ImportError):  # Parts of a package may need optional dependencies.
                importlib.import_module(f"{package}.{module.name}")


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
