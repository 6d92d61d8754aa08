"""Whether a learner who keeps the starter's definitions, and fills in their bodies, can pass."""

import ast
import inspect
import re
import warnings
from collections.abc import Iterator
from inspect import Parameter, Signature
from typing import NamedTuple

from graders.prepare.prepared import Prepared
from graders.review import call_log, variants
from graders.spec.errors import ExerciseError
from graders.syntax.names import DEFINITIONS, binds
from graders.syntax.parsing import parse_module


class _LoggedCall(NamedTuple):
    entrypoint: str
    method: str
    positional: int
    keywords: tuple[str, ...]

    @property
    def name(self) -> str:
        return ".".join(filter(None, (self.entrypoint, self.method)))


def check_starter(prepared: Prepared) -> Iterator[ExerciseError]:
    exercise = prepared.launcher.exercise
    spec = exercise.spec
    try:
        with warnings.catch_warnings(action="ignore"):
            compile(spec.starter, "starter", "exec", dont_inherit=True)
            starter, solution = parse_module(spec.starter), parse_module(spec.solution)
    except SyntaxError as error:
        advice = "; write `...` where the learner's code goes"
        yield exercise.error(("starter",), f"the starter is not valid Python: {error.msg}{advice}", error.lineno or 1)
        return
    except (ValueError, RecursionError, MemoryError):
        yield exercise.error(("starter",), "Python cannot read the starter")
        return
    for name in spec.entrypoint:
        if name in spec.variables and name not in binds(starter):
            yield exercise.error(("starter",), f"the starter does not set `{name}`; add the line `{name} = ...`")
        elif name not in binds(starter):
            yield exercise.error(("starter",), f"the starter does not define `{name}`, which the tests call")
    with prepared.launcher.loaded(spec.starter) as (_, loaded):
        failure = loaded.failure
    # Any other failure may come from a demo that calls the unfinished code, and will pass once it is written.
    if failure and (failure.kind == "import" or failure.exception == "NameError"):
        cause = f"the starter does not load: {failure.message or failure.subject}"
        yield exercise.error(("starter",), cause, failure.places[-1].line if failure.places else 0)
    for skipped in loaded.skipped:
        # Learners will use what the starter imports, and each use would be refused.
        if skipped.cause and skipped.cause.kind == "import":
            cause = (
                f"the starter imports `{skipped.cause.subject}`, which learners cannot; "
                "list its package under `rules: {packages: [...]}`, or take the import out"
            )
            yield exercise.error(("starter",), cause, skipped.line)
    faults: dict[str, tuple[int, str]] = {}
    for call in _calls_made(prepared):
        if fault := _missing_method(call, starter, spec.starter) or _mismatch(call, starter, solution):
            faults.setdefault(call.name, fault)
    for line, cause in faults.values():
        yield exercise.error(("starter",), cause, line)


def _calls_made(prepared: Prepared) -> list[_LoggedCall]:
    """The calls that the cases make of the entrypoints. The cases are run, since `*arguments` can hide one."""
    launcher = prepared.launcher
    logging = "".join(f"{name} = _logged({name!r}, {name})\n" for name in launcher.exercise.spec.entrypoint)
    preamble = inspect.getsource(call_log) + logging
    first_sizes = {answer.case.path: answer for answer in reversed(prepared.answers)}.values()
    logged = [
        variants.with_code(answer, f"{preamble}{answer.case.spec.setup}\n(\n{answer.case.call}\n)", "_calls")
        for answer in first_sizes
    ]
    return list(dict.fromkeys(_LoggedCall(*each) for each in variants.listed_by(launcher, logged)))


def _missing_method(call: _LoggedCall, starter: ast.Module, text: str) -> tuple[int, str] | None:
    """The line and the cause, if the starter lacks the method. An operator, or one that a comment names, is exempt."""
    owner = _definition(starter, call.entrypoint)
    if isinstance(owner, ast.FunctionDef) and call.method not in ("", "__init__"):
        return owner.lineno, f"the starter's `{call.entrypoint}` is a function, but the tests use it as a class"
    if not isinstance(owner, ast.ClassDef) or owner.bases or owner.decorator_list or call.method in binds(*owner.body):
        return None
    is_operator = call.method.startswith("__") and call.method not in ("__init__", "__call__")
    is_inherited = call.method in ("", "__init__") and not (call.positional or call.keywords)
    if is_operator or is_inherited or re.search(rf"#.*\b{call.method}\b", text):
        return None
    return owner.lineno, f"the starter's `{call.entrypoint}` has no method `{call.method}`, which the tests call"


def _mismatch(call: _LoggedCall, starter: ast.Module, solution: ast.Module) -> tuple[int, str] | None:
    """The starter's line, and why the call would go wrong there."""
    function = _function(starter, call)
    if function is None:
        return None
    given = _signature(function, call)
    try:
        passed = given.bind(*[None] * call.positional, **dict.fromkeys(call.keywords)).arguments
    except TypeError as error:
        shown = ", ".join([*["..."] * call.positional, *(f"{keyword}=..." for keyword in call.keywords)])
        return function.lineno, f"the starter cannot take the tests' call `{call.name}({shown})`: {error}"
    solved = _function(solution, call)
    difference = solved and _difference(given, _signature(solved, call), call.positional, set(passed))
    return (function.lineno, f"the starter's `{call.name}` {difference}") if difference else None


def _difference(given: Signature, wanted: Signature, positional: int, passed: set[str]) -> str | None:
    """How a call that both signatures take comes to mean something else in the starter."""
    ours, theirs = (list(each.parameters)[:positional] for each in (given, wanted))
    if ours != theirs and set(ours) == set(theirs):
        return f"takes `{', '.join(ours)}`, but the tests pass `{', '.join(theirs)}`"
    for name in sorted(given.parameters.keys() & wanted.parameters.keys() - passed):
        default, needed = given.parameters[name].default, wanted.parameters[name].default
        if not {default, needed} & {Parameter.empty, None, ...} and default != needed:
            return f"has `{name}={default!r}`, but the tests rely on the solution's `{name}={needed!r}`"
    return None


def _definition(scope: ast.Module | ast.ClassDef, name: str) -> ast.stmt | None:
    """The last definition of the name. `f = lambda x: ...` is given as the function that it amounts to."""
    for statement in reversed(scope.body):
        match statement:
            case ast.Assign([ast.Name(assigned)], ast.Lambda(arguments)) if assigned == name:
                return ast.copy_location(ast.FunctionDef(name, arguments, [], []), statement)
            case _ if isinstance(statement, DEFINITIONS) and statement.name == name:
                return statement
    return None


def _function(program: ast.Module, call: _LoggedCall) -> ast.FunctionDef | None:
    found = _definition(program, call.entrypoint)
    if isinstance(found, ast.ClassDef):
        found = _definition(found, call.method or "__init__")
    elif call.method not in ("", "__init__"):
        return None
    return found if isinstance(found, ast.FunctionDef) else None


def _signature(function: ast.FunctionDef, call: _LoggedCall) -> Signature:
    """The signature as a caller sees it, without `self`. A default that is no plain constant stands as `...`."""
    arguments = function.args
    positional = [*arguments.posonlyargs, *arguments.args]
    defaults = [None] * (len(positional) - len(arguments.defaults)) + arguments.defaults

    def parameter(node: ast.arg, kind: inspect._ParameterKind, default: ast.expr | None = None) -> Parameter:
        value = Parameter.empty if default is None else default.value if isinstance(default, ast.Constant) else ...
        return Parameter(node.arg, kind, default=value)

    found = [
        parameter(node, Parameter.POSITIONAL_OR_KEYWORD if node in arguments.args else Parameter.POSITIONAL_ONLY, each)
        for node, each in zip(positional, defaults, strict=True)
    ]
    is_static = any(getattr(each, "id", "") == "staticmethod" for each in function.decorator_list)
    found = found[1:] if call.method and function.col_offset and not is_static else found
    found += [parameter(arguments.vararg, Parameter.VAR_POSITIONAL)] if arguments.vararg else []
    keyword_only = zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True)
    found += [parameter(node, Parameter.KEYWORD_ONLY, default) for node, default in keyword_only]
    found += [parameter(arguments.kwarg, Parameter.VAR_KEYWORD)] if arguments.kwarg else []
    return Signature(found)
