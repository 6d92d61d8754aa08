"""Runs candidates with the solution, in the sandbox, and keeps those that work and agree with the source."""

import importlib.util
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from app.authoring.importing import printed, syntax
from app.authoring.importing.candidates import Candidate, CaseForm, CrossCheck
from app.authoring.importing.questions import Unconvertible
from graders import Evaluate, Grader, Solve
from graders.spec import Compare, Exercise, ExerciseError, parse, write_yaml
from graders.values import Value, as_block, compare, decode_or_refuse, show

# The share of a tolerance within which the solution counts as giving the asserted value.
_CENTRE = 0.1


def is_installed(package: str) -> bool:
    return importlib.util.find_spec(package) is not None


def packages_of(*programs: str) -> list[str]:
    found = sorted({package for program in programs for package in syntax.packages(syntax.parse(program))})
    for package in found:
        if not is_installed(package):
            raise Unconvertible(f"it imports `{package}`, which is not installed here")
    return found


class DryRun:
    """Tries candidate cases on a question's solution. Raises Unconvertible if that does not load."""

    def __init__(self, grader: Grader, solution: str, entrypoints: Sequence[str]) -> None:
        self._grader = grader
        self._solution = solution
        self._entrypoints = list(entrypoints)
        self._run(CrossCheck("truth", "", "True"))

    def settle(self, candidate: Candidate) -> tuple[CaseForm, Value]:
        """The form to write and the solution's value on it. Raises Unconvertible."""
        forms = candidate.forms
        if cross_check := candidate.cross_check:
            value = self._run(cross_check)
            if disagreement := _disagreement(cross_check, value):
                raise Unconvertible(disagreement)
            # A band around an estimate that is off centre would refuse answers that the source accepts.
            narrow = {key: limit * _CENTRE for key, limit in cross_check.tolerance.items()}
            if _disagreement(replace(cross_check, tolerance=narrow), value):
                forms = sorted(forms, key=lambda form: not form.check)
        *preferred, last = forms
        for form in preferred:
            with suppress(Unconvertible):
                return form, self._solve(form)
        return last, self._solve(last)

    def rounds_once(self, forms: Iterable[CaseForm], places: int) -> bool:
        """Whether the grader can learn the unrounded value of each case, as `decimals` needs."""
        try:
            for form in forms:
                self._solve(form, places)
        except Unconvertible:
            return False
        return True

    def _solve(self, form: CaseForm, decimals: int | None = None) -> Value:
        case = replace(form, tolerance={}).fields() | {"name": "the case"}
        try:
            (solved,) = self._grader.ask(Solve(self._exercise(case, [form.setup, form.check], decimals)))
        except ExerciseError as error:
            raise Unconvertible(error.cause) from None
        if not solved.passes_check:
            raise Unconvertible("what it asserts cannot be decided from the result as plain data")
        return decode_or_refuse(solved.value)

    def _run(self, cross_check: CrossCheck) -> Value:
        try:
            exercise = self._exercise({"call": self._entrypoints[0]}, [cross_check.setup])
            return decode_or_refuse(self._grader.ask(Evaluate(exercise, cross_check.setup, cross_check.call)))
        except ExerciseError as error:
            raise Unconvertible(error.cause) from None
        except SyntaxError as error:
            raise Unconvertible(f"it is not valid Python: {error.msg}") from None

    def _exercise(self, case: dict[str, Any], programs: list[str], decimals: int | None = None) -> Exercise:
        fields = {
            "format": 1,
            **dict.fromkeys(("title", "prompt", "starter"), "dry-run"),
            "entrypoint": self._entrypoints,
            "solution": self._solution,
            "compare": {} if decimals is None else {"decimals": decimals},
            "rules": {"packages": packages_of(self._solution, *programs)},
            "tests": [case],
        }
        return parse(write_yaml(fields), "dry-run", file="dry-run", folder="dry-run")


def _disagreement(cross_check: CrossCheck, value: Value) -> str | None:
    if cross_check.kind == "truth":
        return None if value is True else "the solution does not satisfy it"
    if cross_check.kind == "text":
        if printed.agree(cross_check.text, str(value)):
            return None
        wanted_text, given_text = printed.quoted(cross_check.text), printed.quoted(str(value))
        return f"the source expects {wanted_text}, but the solution prints {given_text}"
    if not isinstance(value, tuple):
        return "its value is too large to compare"
    given, wanted = value
    if _equal(wanted, given, Compare.model_validate(cross_check.tolerance)):
        return None
    return f"the source expects {printed.quoted(show(wanted))}, but the solution gives {printed.quoted(show(given))}"


def _equal(wanted: Value, given: Value, rule: Compare) -> bool:
    """Whether they are equal as Python and NumPy see it: with broadcasting, and with True equal to 1."""
    if compare(wanted, given, rule) is None:
        return True
    first, second = as_block(wanted), as_block(given)
    if first is not None and second is not None:
        with suppress(ValueError):
            first, second = np.broadcast_arrays(first + 0.0, second + 0.0)
            return compare(first, second, rule) is None
    return False
