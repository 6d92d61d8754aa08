"""Explains one visible result that is not the expected one."""

import numpy as np

from graders.explain.words import join, places, subscript
from graders.judge.results import CaseResult
from graders.values.compare import Mismatch, has_value
from graders.values.plain import Opaque, as_block, is_record, is_sequence, paired_parts
from graders.values.render import describe, show

_ALLOWING = {"sign": "for either sign", "order": "for any order", "labels": "for any numbering of the groups"}
_MOST_PARTS = 5
_LAZY_TYPES = ("generator", "map", "zip", "filter")


def explain_result(result: CaseResult, during: str) -> str:
    mismatch, rule = result.mismatch, result.case.compare
    if result.value is None and result.answer.value is not None:
        if result.outcome and result.outcome.output:
            return f"{during}: your code printed something but returned None. It has to `return` the value."
        return f"{during}: your code returned None. It has to `return` the value."
    if mismatch is None:
        return f"{during}: {result.refusal or 'your result does not have the property that the task asks for.'}"
    if mismatch.kind == "unrounded":
        where = f"at `{subscript(mismatch.path)}`, " if mismatch.path else ""
        return f"{during}: {where}{show(mismatch.actual)} is the right value, round it to {places(rule.decimals)}."
    if mismatch.is_structural:
        return f"{during}: {_structure(result, mismatch)}"
    wanted, given = show(result.answer.value, 8), show(result.value, 8)
    # Cut short, two values can look the same.
    sentence = f"{during}: expected {wanted}, but got {given}." if wanted != given else f"{during}: the values differ."
    return " ".join(filter(None, [sentence, difference(result) if mismatch.path else None]))


def difference(result: CaseResult) -> str | None:
    mismatch, rule = result.mismatch, result.case.compare
    if mismatch is None or mismatch.kind == "unrounded":
        return result.refusal
    if mismatch.is_structural:
        sentence = _structure(result, mismatch)
        return sentence[0].upper() + sentence[1:]
    if rule.up_to:
        return f"They differ even allowing {_ALLOWING[rule.up_to]}."
    wanted = mismatch.expected
    if rule.decimals is not None and isinstance(wanted, float):
        wanted = round(wanted, rule.decimals)
    where = f"The first difference is at `{subscript(mismatch.path)}`: expected" if mismatch.path else "Expected"
    return f"{where} {show(wanted)}, got {show(mismatch.actual)}."


def _structure(result: CaseResult, mismatch: Mismatch) -> str:
    if sentence := _missing_parts(result):
        return sentence
    expected, actual = mismatch.expected, mismatch.actual
    where = f"at `{subscript(mismatch.path)}`, " if mismatch.path else ""
    if mismatch.kind == "keys":
        missing = [f"`{show(key)}`" for key in expected if key not in actual][:5]
        extra = [f"`{show(key)}`" for key in actual if key not in expected][:5]
        faults = [f"lacks the key {join(missing)}"] if missing else []
        faults += [f"has the key {join(extra)}, which is not expected"] if extra else []
        return f"{where}your dict {' and '.join(faults)}."
    wanted, given = describe(expected), describe(actual)
    if (
        mismatch.kind == "shape"
        and not isinstance(actual, tuple)
        and as_block(expected) is not None
        and as_block(actual) is not None
    ):
        wanted, given = (text.replace("a single number", "a single number, shape ()") for text in (wanted, given))
    return " ".join(filter(None, [f"{where}expected {wanted}, but got {given}.", _tip(result, mismatch)]))


def _missing_parts(result: CaseResult) -> str | None:
    """An array given for `(w, b)` is not to be read as the pair, even if it has two elements."""
    whole, given = result.answer.exact, result.value
    if not (isinstance(whole, tuple) and is_record(whole)) or len(whole) > _MOST_PARTS:
        return None
    block = as_block(given)
    has_right_part = [has_value(part, given, result.case.compare) for part in whole]
    if not any(has_right_part) and (block is None or block.ndim > 1 or isinstance(given, tuple)):
        return None
    sentence = f"expected {describe(whole)} ({join(map(describe, whole))}), but got {describe(given)}."
    if sum(has_right_part) == 1:
        sentence += f" That is part `[{has_right_part.index(True)}]` alone; return the rest with it."
    return sentence


def _tip(result: CaseResult, mismatch: Mismatch) -> str | None:
    """Says more only where the values bear it out."""
    expected, actual, rule = mismatch.expected, mismatch.actual, result.case.compare
    whole = result.answer.exact
    parts = paired_parts(whole, result.value) if is_record(whole) and is_sequence(whole) else None
    if parts and has_value(whole, tuple(reversed([given for _, given in parts.values()])), rule):
        return "The parts are right, but in the opposite order."
    if isinstance(actual, tuple) and actual and has_value(expected, actual[0], rule):
        return "Its first item has the right value. A comma in a `return` makes a tuple; return that item alone."
    if isinstance(actual, str):
        return "Return the number itself, not its text." if type(expected) in (int, float) else None
    if isinstance(actual, Opaque):
        if actual.description.endswith(("method", "function")):
            return "A function is named but not called: add `()`."
        return "Collect it into a list or an array." if actual.description.endswith(_LAZY_TYPES) else None
    wanted, given = as_block(expected), as_block(actual)
    if wanted is None or given is None or mismatch.kind != "shape" or not given.size:
        return None
    if given.ndim > 1 and has_value(wanted, given.T, rule) and given.squeeze().ndim > 1:
        return "Your result is the transpose of the expected one."
    if given.size == wanted.size and has_value(wanted, given.reshape(wanted.shape), rule):
        remedy = "Take it out with `float(...)` or `.item()`." if wanted.ndim == 0 else f"Reshape to {wanted.shape}."
        return f"The {'value is' if wanted.size == 1 else 'values are'} right. {remedy}"
    if wanted.ndim == 0:
        loose = rule.model_copy(update={"atol": 10.0**-rule.decimals}) if rule.decimals is not None else rule
        with np.errstate(all="ignore"):
            reductions = {"mean": given.mean(), "sum": given.sum()}
        fitting = [name for name, value in reductions.items() if has_value(wanted, np.asarray(value), loose)]
        if len(fitting) == 1:
            return f"The {fitting[0]} of your values is the expected number."
    return None
