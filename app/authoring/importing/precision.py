"""Chooses how results are compared, from how the solution rounds and what it returns."""

import ast
import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from app.authoring.importing import syntax
from app.authoring.importing.assertions import Tolerance
from app.authoring.importing.candidates import CaseForm
from app.authoring.importing.dry_run import DryRun
from app.authoring.importing.presentation import half_unit, loosest, rounded
from app.authoring.importing.questions import Question
from graders.spec import Compare
from graders.values import Value, compare, walk

_MOST_DECIMALS = 8
_NARROW_FLOATS = {"float16": {"rtol": 1e-3, "atol": 1e-4}, "float32": {"rtol": 1e-5, "atol": 1e-6}}


def choose(
    question: Question, dry_run: DryRun, settled: Sequence[tuple[CaseForm, Value]]
) -> tuple[Tolerance, list[CaseForm]]:
    """The exercise's `compare`, and the forms with what each adds to it."""
    nodes = (node for statement in syntax.parse(question.solution) for node in ast.walk(statement))
    places = max((found[1] for found in map(rounded, nodes) if found and found[1] <= _MOST_DECIMALS), default=None)
    forms = [form for form, _ in settled]
    is_asked_for = re.search(r"\bround|decimal", question.prompt + question.starter, re.IGNORECASE)
    if places and is_asked_for and dry_run.rounds_once(forms, places):
        implied = {"atol": half_unit(places)}
        return {"decimals": places}, [
            replace(form, tolerance={}) if form.tolerance == implied else form for form in forms
        ]
    forms = [replace(form, tolerance=loosest(form.tolerance, *_implied(value, places))) for form, value in settled]
    if all(form.tolerance == forms[0].tolerance for form in forms):
        return forms[0].tolerance, [replace(form, tolerance={}) for form in forms]
    return {}, forms


def _implied(value: Value, places: int | None) -> list[Tolerance]:
    found = [_NARROW_FLOATS.get(part.dtype.name, {}) for part in walk(value) if isinstance(part, np.ndarray)]
    # The solution rounds where the learner was not told to, so the unrounded value has to pass too.
    if places and compare(value, value, Compare(decimals=places)) is None:
        found.append({"atol": half_unit(places)})
    return found
