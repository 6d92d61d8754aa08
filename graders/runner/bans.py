"""Notices calls that an exercise bans. It goes by the function that is called, so an alias changes nothing."""

import ast
import builtins
import functools
import inspect
import itertools
import pkgutil
import sys
from collections.abc import Callable, Iterator, Sequence
from importlib.machinery import ModuleSpec, PathFinder
from types import FrameType, FunctionType, ModuleType
from typing import Any

import numpy as np

from graders.runner.files import helper_modules
from graders.runner.protocol import PROGRAM_FILE, Violation
from graders.runner.replacing import replace_in

# NumPy has a separate function object under each of these names.
_SYNONYMS = [("max", "amax"), ("min", "amin"), ("round", "around")]
_SHORT_NAMES = {"np": "numpy", "pd": "pandas"}
# Where a package offers one operation under one name. A ban on any of them covers the others.
_SAME_OPERATION = {
    "torch": ["torch", "torch.Tensor", "torch.nn.functional", "torch.special", "torch.linalg"],
    "pandas": ["pandas", "pandas.DataFrame"],
}
# Methods that only pass the work on to a function, or to a module's, by another name.
_PASSES_TO = {"torch.Tensor.backward": "torch.autograd.backward"}
# Going through all the modules of one of these would take several times as long as a verdict.
_LARGE_PACKAGES = frozenset({"matplotlib", "pandas", "scipy", "sklearn", "torch"})
_IMMUTABLE_TYPE = 1 << 8


class _Watched:
    """Stands in for a banned function, and works as it does."""

    def __init__(self, original: Any, name: str, note: Callable[[Violation], None]) -> None:
        self.__wrapped__ = original
        self.banned_name = name
        self._note = note

    def __call__(self, /, *arguments: Any, **keywords: Any) -> Any:
        self.notice(sys._getframe(1))
        return self.__wrapped__(*arguments, **keywords)

    def __getattr__(self, attribute: str) -> Any:
        if not attribute.startswith("_"):
            self.notice(sys._getframe(1))  # np.add.reduce uses np.add.
        return getattr(self.__wrapped__, attribute)

    # These let it stand in for a class that is written in C, and so cannot have its methods replaced.
    def __instancecheck__(self, instance: object) -> bool:
        return isinstance(instance, self.__wrapped__)

    def __subclasscheck__(self, subclass: type) -> bool:
        return issubclass(subclass, self.__wrapped__)

    def __mro_entries__(self, _bases: object) -> tuple[type]:
        self.notice(sys._getframe(1))
        return (self.__wrapped__,)

    def __or__(self, other: object) -> Any:
        return self.__wrapped__ | other

    __ror__ = __or__

    def notice(self, caller: FrameType) -> None:
        # NumPy itself, and the exercise's cases, may use what the learner may not.
        frame: FrameType | None = caller
        called = None
        while frame and frame.f_code.co_filename != PROGRAM_FILE:
            called, frame = frame, frame.f_back
        # The program made the call, or passed the function on, as in np.apply_along_axis(np.sort, ...).
        if frame and (called is None or self._was_passed_to(called)):
            self._note(Violation("banned", self.banned_name, frame.f_lineno))

    def _was_passed_to(self, frame: FrameType) -> bool:
        code = frame.f_code
        return id(self) in [id(frame.f_locals.get(name)) for name in code.co_varnames[: code.co_argcount]]


class _WatchedMethod:
    """Stands in a class for a banned method, whether the class defines it or inherits it."""

    def __init__(self, original: Any, name: str, note: Callable[[Violation], None]) -> None:
        self._original = original
        self._watch = functools.partial(_Watched, name=name, note=note)

    def __get__(self, instance: object, owner: type | None = None) -> Any:
        found = self._original.__get__(instance, owner)
        # A library that uses the method gets the real one.
        return self._watch(found) if sys._getframe(1).f_code.co_filename == PROGRAM_FILE else found


class _WatchedProperty(_WatchedMethod):
    def __get__(self, instance: object, owner: type | None = None) -> Any:
        self._watch(self._original).notice(sys._getframe(1))
        return self._original.__get__(instance, owner)

    def __set__(self, instance: object, value: object) -> None:
        self._original.__set__(instance, value)


class Bans:
    """Watches for calls to what is banned: a function, a method, a class, or a module with all that is under it."""

    def __init__(self, names: tuple[str, ...]) -> None:
        # Methods of C types cannot be swapped for a stand-in, so their calls are watched instead.
        self.methods: dict[str, str] = {}
        self._violations: dict[Violation, None] = {}
        self._stand_ins: dict[int, _Watched] = {}
        # The ban's name as the exercise gives it, for each banned module and class.
        self._modules: dict[str, str] = {}
        self._classes: dict[type, str] = {}
        self._matmul: str | None = None
        self._roots = {_full_name(name).partition(".")[0] for name in names}
        # In a large package, the modules that may export what is banned.
        self._homes: set[str] = set()
        for name, path in [(ban, each) for ban in names for each in _same_operation(_full_name(ban))]:
            target = pkgutil.resolve_name(path)
            parent, _, attribute = path.rpartition(".")
            self._homes.update(_with_parents(parent))
            if isinstance(target, ModuleType):
                package = target.__name__
                self._modules[package] = name
                for module in [each for each in sys.modules if each.startswith(package) and _is_within(each, package)]:
                    self._ban(_defined_in(sys.modules[module], package), name)
                    self._homes.add(module)
            elif not (parent and self._ban_method(pkgutil.resolve_name(parent), attribute, name)):
                self._ban(_with_synonyms(attribute, target), name)
        self._install()
        helper_modules.keep()
        if self._modules:
            sys.meta_path.insert(0, self)

    def take_violations(self) -> tuple[Violation, ...]:
        found = tuple(self._violations)
        self._violations.clear()
        return found

    def inspect_entrypoint(self, function: object) -> None:
        """Catches `solve = np.linalg.solve`, where no line of the program makes the call."""
        while isinstance(function, functools.partial):
            function = function.func
        if isinstance(function, _Watched):
            self._note(Violation("banned", function.banned_name))
        elif isinstance(function, type):
            for name in [name for banned, name in self._classes.items() if issubclass(function, banned)]:
                self._note(Violation("banned", name))

    def watch_methods(self, frame: FrameType, event: str, function: Any) -> None:
        if event == "c_call" and (name := self.methods.get(function.__qualname__)):
            self._note(Violation("banned", name, frame.f_lineno))

    def find_operators(self, source: str) -> list[Violation]:
        """Each `@` where matmul is banned. An operator makes no call that could be watched."""
        if self._matmul is None or "@" not in source:
            return []
        operations = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.BinOp | ast.AugAssign))
        return [
            Violation("banned", self._matmul, node.lineno) for node in operations if isinstance(node.op, ast.MatMult)
        ]

    def find_spec(self, name: str, path: Sequence[str] | None, _target: object = None, /) -> ModuleSpec | None:
        """Python's import hook: extends a ban to a submodule that is first imported later."""
        package = next((package for package in self._modules if _is_within(name, package)), None)
        spec = PathFinder.find_spec(name, path) if package else None
        if package and spec and spec.loader:
            execute = spec.loader.exec_module

            def execute_and_ban(module: ModuleType) -> None:
                execute(module)
                self._ban(_defined_in(module, package), self._modules[package])
                self._homes.add(name)
                self._install()

            vars(spec.loader)["exec_module"] = execute_and_ban
        return spec

    def _ban(self, members: dict[str, Any], name: str) -> None:
        for attribute, target in members.items():
            if isinstance(target, _Watched):
                continue
            if isinstance(target, type) and _constructor(target):
                self._ban_class(target, name)
            elif hasattr(target, "__objclass__"):
                self.methods[target.__qualname__] = name
            else:
                self._stand_ins.setdefault(id(target), _Watched(target, name, self._note))
                self._homes.update(_with_parents(str(getattr(target, "__module__", ""))))
            if hasattr(np.ndarray, attribute) and target is getattr(np, attribute, None):
                self.methods[f"ndarray.{attribute}"] = name
            if target is np.matmul or target is getattr(sys.modules.get("torch"), "matmul", np.matmul):
                self._matmul = name

    def _ban_method(self, owner: object, attribute: str, name: str) -> bool:
        """Watches a method or property, and says whether it could: a class written in C cannot be changed."""
        if not isinstance(owner, type) or owner.__flags__ & _IMMUTABLE_TYPE:
            return False
        member = inspect.getattr_static(owner, attribute)
        if not hasattr(type(member), "__get__"):
            return False
        if not isinstance(member, _WatchedMethod):
            watched = _WatchedProperty if inspect.isdatadescriptor(member) else _WatchedMethod
            setattr(owner, attribute, watched(member, name, self._note))
        return True

    def _ban_class(self, banned: type, name: str) -> None:
        """Watches the ways to make an instance, and leaves the class itself in place for its library to use."""
        if banned in self._classes:
            return
        self._classes[banned] = name
        constructor = _constructor(banned)
        members = {key: value for base in reversed(banned.__mro__) for key, value in vars(base).items()}
        for key, member in members.items():
            if key == constructor:
                setattr(banned, key, self._watched_method(getattr(banned, key), name))
            elif isinstance(member, classmethod | staticmethod) and not key.startswith("_"):
                setattr(banned, key, type(member)(self._watched_method(member.__func__, name)))

    def _watched_method(self, method: Callable[..., Any], name: str) -> Callable[..., Any]:
        watched = _Watched(method, name, self._note)

        @functools.wraps(method)
        def call(*arguments: Any, **keywords: Any) -> Any:
            watched.notice(sys._getframe(1))
            return method(*arguments, **keywords)

        return call

    def _install(self) -> None:
        small = tuple(f"{root}." for root in self._roots - _LARGE_PACKAGES)
        names = {name for name in self._homes if name.partition(".")[0] in self._roots}
        names.update(name for name in (list(sys.modules) if small else ()) if f"{name}.".startswith(small))
        replace_in(filter(None, map(sys.modules.get, names)), self._stand_ins)

    def _note(self, violation: Violation) -> None:
        self._violations[violation] = None


def _full_name(name: str) -> str:
    first, dot, rest = name.partition(".")
    if first in _SHORT_NAMES:
        return f"{_SHORT_NAMES[first]}{dot}{rest}"
    return f"builtins.{name}" if hasattr(builtins, first) else name


def _same_operation(path: str) -> list[str]:
    """The path, and the other names under which its package offers the same thing."""
    parent, _, attribute = path.rpartition(".")
    homes = _SAME_OPERATION.get(path.partition(".")[0], [])
    # PyTorch marks with an underscore the variant that works in place.
    others = [
        f"{home}.{each}"
        for home in (homes if parent in homes else ())
        for each in (attribute, f"{attribute}_")
        if inspect.isroutine(inspect.getattr_static(pkgutil.resolve_name(home), each, None))
    ]
    others += [method for method, function in _PASSES_TO.items() if _is_within(function, path)]
    return list(dict.fromkeys([path, *others]))


def _constructor(kind: type) -> str | None:
    """The method in Python that making an instance runs, if there is one."""
    if isinstance(inspect.getattr_static(kind, "__init__"), FunctionType):
        return "__init__"
    return "__new__" if isinstance(kind.__new__, FunctionType) else None


def _with_parents(module: str) -> Iterator[str]:
    return itertools.accumulate(module.split("."), "{}.{}".format)


def _is_within(module: str, package: str) -> bool:
    return module == package or module.startswith(f"{package}.")


def _with_synonyms(attribute: str, target: object) -> dict[str, Any]:
    for names in _SYNONYMS:
        if target in (functions := {name: getattr(np, name) for name in names}).values():
            return functions
    return {attribute: target}


def _defined_in(module: ModuleType, package: str) -> dict[str, Any]:
    """The public functions and classes that a module adds to the package, without those it imports for its own use."""
    names = vars(module)
    if "._" in names.get("__name__", "").removeprefix(package):
        return {}  # A public module exports whatever of it is meant to be called.
    exported = names.get("__all__", names if names.get("__name__") == package else ())

    def is_own(member: object) -> bool:
        return _is_within(str(getattr(member, "__module__", "")).lstrip("_"), package)

    def belongs(name: str, member: object) -> bool:
        if isinstance(member, type):
            return is_own(member) and not issubclass(member, BaseException)  # Catching LinAlgError does no work.
        return name in exported or is_own(member)

    return {name: each for name, each in names.items() if name[0] != "_" and callable(each) and belongs(name, each)}
