"""First tests for a derived exercise: inputs guessed from parameter names, kept if the solution runs on them."""

import ast
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, product
from typing import NamedTuple

from app.authoring import scaffold
from app.authoring.demo_calls import DraftCase
from app.authoring.derivation import Definition, Derived
from graders import Grader, Solve
from graders.spec import ExerciseError, parse
from graders.values import decode_or_refuse, has_non_finite

_VECTOR = "rng.normal(size=n).round(3)"
_MATRIX = "rng.normal(size=(n, 3)).round(3)"
_POSITIVE = "rng.uniform(0.05, 0.95, size=n).round(3)"
_FRACTION = "round(rng.uniform(0.1, 0.9), 2)"
_WEIGHTS = "rng.normal(size=3).round(3)"
_COUNT = "2"
_LABELS = ["rng.choice([-1, 1], size=n)", "rng.integers(0, 2, size=n)"]
# By annotation or name; the first row that matches gives the guesses, best first.
_GUESSES = [
    (r".*: int$|(k|n|m|d|base|n_\w+|num_\w+|epochs|steps|degree|size|window)\b", [_COUNT]),
    (r".*: float$|(alpha|beta\d?|gamma|delta|eps\w*|lam\w*|lr|\w*rate|margin|threshold|temp\w*|C|tau)\b", [_FRACTION]),
    (r"(labels|targets|classes)\b", [*_LABELS, _VECTOR]),
    (r"(p|q|probs?|probabilities)\b", [_POSITIVE, _VECTOR]),
    (r"(w|weights|theta|coef\w*)\b", [_WEIGHTS, _VECTOR]),
    (r"(b|bias)\b", [_VECTOR, _FRACTION]),
    (r"([A-Z]\w*|matrix|data|features|points)\b", [_MATRIX, "rng.normal(size=(n, n)).round(3)", _VECTOR]),
    (r"", [_VECTOR, _POSITIVE, _MATRIX, _FRACTION, _LABELS[1]]),
]
_MOST_TRIES = 24
_SIZES = [4, 9, 40]


class _Parameter(NamedTuple):
    node: ast.arg
    passed_as: str


def with_working_cases(grader: Grader, derived: Derived) -> Derived:
    """Keeps the examples that run, and adds a guessed test for each entrypoint: one that runs, or else the first."""
    first_cases = [*derived.examples, *_guesses(derived.definitions[0])]
    if derived.decimals is not None and not any(_runs(grader, derived, case) for case in first_cases):
        derived = replace(derived, decimals=None)
    examples = [case for case in derived.examples if _runs(grader, derived, case)]
    tests = []
    for definition in derived.definitions:
        guesses = list(_guesses(definition))
        own = [case for case in examples if definition.name in case.setup + case.call]
        tests.append(next((case for case in guesses if _runs(grader, derived, case)), [*own, *guesses][0]))
    return replace(derived, examples=examples, tests=tests)


def _guesses(definition: Definition) -> Iterator[DraftCase]:
    methods = {node.name: node for node in definition.body if isinstance(node, ast.FunctionDef)}
    if isinstance(definition, ast.FunctionDef):
        calls = [(definition.name, _required(definition))]
    else:
        public = [
            (f"model.{name}", _required(node)[1:])
            for name, node in methods.items()
            if name[0] != "_" or name == "__call__"
        ]
        calls = [
            (f"model = {definition.name}", _required(methods["__init__"])[1:] if "__init__" in methods else []),
            *public,
        ]
    parameters = {each.node.arg: each.node for _, required in calls for each in required}
    *steps, call = [f"{callee}({', '.join(each.passed_as for each in required)})" for callee, required in calls]
    for values in islice(product(*map(_options, parameters.values())), _MOST_TRIES):
        draws = [
            f"{name} = {value}" for name, value in zip(parameters, values, strict=True) if name not in ("n", "rng")
        ]
        name = f"{definition.name} on random data"
        yield DraftCase(call.removeprefix("model = "), "\n".join([*draws, *steps]), name, _SIZES)


def _required(function: ast.FunctionDef) -> list[_Parameter]:
    arguments = function.args
    positional = [*arguments.posonlyargs, *arguments.args]
    named = [each for each, default in zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True) if not default]
    return [
        *(_Parameter(each, each.arg) for each in positional[: len(positional) - len(arguments.defaults)]),
        *(_Parameter(each, f"{each.arg}={each.arg}") for each in named),
    ]


def _options(parameter: ast.arg) -> list[str]:
    return next(options for pattern, options in _GUESSES if re.match(pattern, ast.unparse(parameter)))


def _runs(grader: Grader, derived: Derived, case: DraftCase) -> bool:
    text = scaffold.from_solution("guess", replace(derived, examples=[], tests=[case]))
    try:
        solved = grader.ask(Solve(parse(text, "guess", file="guess", folder="")))
    except ExerciseError:
        return False
    return not any(has_non_finite(decode_or_refuse(each.value)) for each in solved)
