"""Notes how a case calls the entrypoints and their methods. This file's text is run ahead of a case's `setup`."""

import functools as _functools
import inspect as _inspect
import sys as _sys
from typing import Any

# The entrypoint, its method or "", the number of positional arguments, and the keywords.
_calls: list[tuple[str, str, int, tuple[str, ...]]] = []


def _logged(name: str, entrypoint: Any) -> Any:
    if not isinstance(entrypoint, type):
        return _logging(entrypoint, name, "", 0) if _inspect.isfunction(entrypoint) else entrypoint
    for method in dir(entrypoint):
        member = _inspect.getattr_static(entrypoint, method)
        if isinstance(member, staticmethod | classmethod):
            wrapper = _logging(member.__func__, name, method, int(isinstance(member, classmethod)))
            setattr(entrypoint, method, type(member)(wrapper))
        elif _inspect.isfunction(member):
            setattr(entrypoint, method, _logging(member, name, method, 1))
    return entrypoint


def _logging(function: Any, name: str, method: str, implicit: int) -> Any:
    @_functools.wraps(function)
    def wrapper(*arguments: Any, **keywords: Any) -> Any:
        call = (name, method, len(arguments) - implicit, tuple(keywords))
        # What the solution calls for itself is its own affair.
        caller = _sys._getframe(1)
        if caller.f_globals is globals() and caller.f_code is not _sys._getframe().f_code and call not in _calls:
            _calls.append(call)
        return function(*arguments, **keywords)

    return wrapper
