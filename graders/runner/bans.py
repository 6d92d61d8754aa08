"""Notices calls that an exercise bans. It goes by the function that is called, so an alias changes nothing."""

import ast
import builtins
import functools
import pkgutil
import sys
from collections.abc import Callable
from types import FrameType, ModuleType
from typing import Any

import numpy as np

from graders.runner.protocol import PROGRAM_FILE, Violation

# NumPy has a separate function object under each of these names.
_SYNONYMS = [("max", "amax"), ("min", "amin"), ("round", "around")]


class _Watched:
    """Stands in for a banned function, and works as it does."""

    def __init__(self, original: Any, name: str, note: Callable[[Violation], None]) -> None:
        self.__wrapped__ = original
        self.banned_name = name
        self._note = note

    def __call__(self, /, *arguments: Any, **keywords: Any) -> Any:
        self._notice(sys._getframe(1))
        return self.__wrapped__(*arguments, **keywords)

    def __getattr__(self, attribute: str) -> Any:
        if not attribute.startswith("_"):
            self._notice(sys._getframe(1))  # np.add.reduce uses np.add.
        return getattr(self.__wrapped__, attribute)

    def __instancecheck__(self, instance: object) -> bool:
        return isinstance(instance, self.__wrapped__)

    def _notice(self, caller: FrameType) -> None:
        # NumPy itself, and the exercise's cases, may use what the learner may not.
        if caller.f_code.co_filename != PROGRAM_FILE and caller.f_back and self._was_passed_to(caller):
            caller = caller.f_back  # As in np.apply_along_axis(np.sort, ...).
        if caller.f_code.co_filename == PROGRAM_FILE:
            self._note(Violation("banned", self.banned_name, caller.f_lineno))

    def _was_passed_to(self, frame: FrameType) -> bool:
        code = frame.f_code
        return id(self) in [id(frame.f_locals.get(name)) for name in code.co_varnames[: code.co_argcount]]


class Bans:
    def __init__(self, names: tuple[str, ...], source: str, note: Callable[[Violation], None]) -> None:
        self._note = note
        # Methods of C types cannot be swapped for a stand-in, so their calls are watched instead.
        self.methods: dict[str, str] = {}
        targets: dict[int, _Watched] = {}
        roots = set()
        for name in names:
            path = _full_name(name)
            roots.add(path.partition(".")[0])
            for attribute, target in _members(path).items():
                if hasattr(target, "__objclass__"):
                    self.methods[target.__qualname__] = name
                else:
                    targets[id(target)] = _Watched(target, name, note)
                if target is getattr(np, attribute, None) and hasattr(np.ndarray, attribute):
                    self.methods[f"ndarray.{attribute}"] = name
                if target is np.matmul:
                    self._find_matmul_operator(source, name)
        self._install(targets, roots)

    def inspect_entrypoint(self, function: object) -> None:
        """Catches `solve = np.linalg.solve`, where no line of the program makes the call."""
        while isinstance(function, functools.partial):
            function = function.func
        if isinstance(function, _Watched):
            self._note(Violation("banned", function.banned_name))

    def watch_methods(self, frame: FrameType, event: str, function: Any) -> None:
        if event == "c_call" and (name := self.methods.get(function.__qualname__)):
            self._note(Violation("banned", name, frame.f_lineno))

    def _find_matmul_operator(self, source: str, name: str) -> None:
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.BinOp | ast.AugAssign) and isinstance(node.op, ast.MatMult):
                self._note(Violation("banned", name, node.lineno))

    @staticmethod
    def _install(targets: dict[int, _Watched], roots: set[str]) -> None:
        for module_name, module in list(sys.modules.items()):
            if module_name.partition(".")[0] in roots:
                names = vars(module)
                for attribute in [key for key, value in names.items() if id(value) in targets]:
                    names[attribute] = targets[id(names[attribute])]


def _full_name(name: str) -> str:
    first, dot, rest = name.partition(".")
    if first == "np":
        return f"numpy{dot}{rest}"
    return f"builtins.{name}" if hasattr(builtins, first) else name


def _members(path: str) -> dict[str, Any]:
    """What a ban covers: one callable, or every public function of a module."""
    target = pkgutil.resolve_name(path)
    if not isinstance(target, ModuleType):
        for names in _SYNONYMS:
            if target in (functions := {name: getattr(np, name) for name in names}).values():
                return functions
        return {path.rpartition(".")[2]: target}
    return {
        name: member
        for name, member in vars(target).items()
        if callable(member) and not isinstance(member, type) and not name.startswith("_")
    }
