"""Replaces a function under every name that modules have given it."""

import sys
from collections.abc import Iterable, Mapping
from types import ModuleType


def replace_in(modules: Iterable[ModuleType], stand_ins: Mapping[int, object]) -> None:
    """Puts each stand-in where one of the modules holds its original. They are keyed by the original's `id`."""
    for module in modules:
        names = getattr(module, "__dict__", {})
        for name in [key for key, value in names.items() if id(value) in stand_ins]:
            names[name] = stand_ins[id(names[name])]


def replace_everywhere(stand_ins: Mapping[object, object]) -> None:
    """The same in every loaded module, with the stand-ins keyed by their originals."""
    replace_in(list(sys.modules.values()), {id(original): stand_in for original, stand_in in stand_ins.items()})
