"""Imports the Python files among an exercise's files, afresh for each case."""

import sys
from importlib.machinery import SOURCE_SUFFIXES, FileFinder, SourceFileLoader
from types import CodeType, ModuleType

from graders.runner import seeding
from graders.runner.files.requests import shared
from graders.runner.protocol import WORKING_FOLDER

_compiled: dict[str, CodeType | None] = {}
_imported: set[str] = set()


def enable() -> None:
    """Puts the working folder first on the search path, where a script's own folder is at home."""
    sys.path_hooks.insert(0, _finder_for)
    sys.path.insert(0, WORKING_FOLDER)


def forget() -> None:
    """Unloads those imported so far, so that what one case did to a module's data cannot change the next."""
    while _imported:
        sys.modules.pop(_imported.pop(), None)


def keep() -> None:
    """Has those imported so far stay loaded, as one must once it holds a banned function's stand-in."""
    _imported.clear()


def _finder_for(entry: str) -> FileFinder:
    folder = shared.full_path(entry or ".")
    if folder is None or not f"{folder}/".startswith(f"{WORKING_FOLDER}/"):
        raise ImportError  # Python then tries its own hooks.
    return FileFinder(folder, (_Loader, SOURCE_SUFFIXES))


class _Loader(SourceFileLoader):
    def get_code(self, fullname: str) -> CodeType | None:
        if self.path not in _compiled:
            _compiled[self.path] = self.source_to_code(self.get_data(self.path), self.path)
        return _compiled[self.path]

    def exec_module(self, module: ModuleType) -> None:
        # A folder with no __init__.py is a package too, and no loader of ours sees it.
        _imported.update((self.name, self.name.partition(".")[0], self.name.rpartition(".")[0]))
        # A case must draw the same numbers whether the submission or its own `setup` is first to import the module.
        with seeding.set_aside():
            super().exec_module(module)
