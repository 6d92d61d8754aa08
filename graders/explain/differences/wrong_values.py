"""Says how one visible result differs from the expected one."""

from collections.abc import Callable
from functools import partial

from graders.explain.differences.parts import pieces_of, place_name
from graders.explain.differences.wrong_tables import advice_for_unlabelled, what_differs_in
from graders.explain.words import capitalised, join, places
from graders.judge.results import CaseResult
from graders.spec.model import Spec
from graders.values.comparison import Mismatch
from graders.values.plain import Value, as_block
from graders.values.render import describe, show, show_float
from graders.values.tables import Table

_ALLOWING = {"sign": "for either sign", "order": "for any order", "labels": "for any numbering of the groups"}
_DIGITS = 6
_FLOAT_DIGITS = 17
# Values that are shorter than this together are given whole.
_SHORT_CHARS = 70


def mismatch_to_tell(spec: Spec, result: CaseResult) -> Mismatch | None:
    """The result's mismatch, except that a vector given for `(w, b)` is not read as the pair, even with two items."""
    mismatch = result.mismatch
    if mismatch and mismatch.is_structural:
        for piece in pieces_of(spec, result):
            block = as_block(piece.actual) if piece.is_split and not isinstance(piece.actual, tuple) else None
            if block is not None and block.ndim == 1 and piece.path == mismatch.path[:-1]:
                return Mismatch("shape", piece.path, piece.expected, piece.actual)
    return mismatch


def what_differs(spec: Spec, result: CaseResult) -> str:
    """Says how the result differs. The sentence follows the case's name, and so starts in lower case."""
    mismatch, rule = mismatch_to_tell(spec, result), result.case.compare
    if mismatch is None:
        return result.refusal or "your result does not have the property that the task asks for."
    place = place_name(spec, result, mismatch.path) if mismatch.path else ""
    where = place and f"{'at' if place.startswith('`[') else 'for'} {place}, "
    if mismatch.tables and (mismatch.is_structural or not (result.case.spec.check or rule.up_to in ("sign", "labels"))):
        return where + what_differs_in(mismatch.tables, float_writer(result))
    if mismatch.kind == "unrounded":
        actual = show(mismatch.actual, floats=float_writer(result))
        return f"{where}{actual} is the right value, round it to {places(rule.decimals)}."
    if mismatch.is_structural:
        return where + _structure(spec, result, mismatch)
    wanted, given = (show(each, 8, float_writer(result)) for each in (result.answer.value, result.value))
    if result.case.spec.check:
        return f"your result, {given}, does not pass the task's check. One that does is {wanted}."
    if rule.up_to:
        return f"expected {wanted}, but got {given}. They differ even allowing {_ALLOWING[rule.up_to]}."
    is_named = any(piece.name for piece in pieces_of(spec, result))
    if not is_named and len(wanted + given) < _SHORT_CHARS and "…" not in wanted + given:
        return f"expected {wanted}, but got {given}."
    return f"{where}{_first_difference(result, mismatch)}"


def difference(spec: Spec, result: CaseResult) -> str | None:
    """Where the result first differs, for the case's own panel, which shows both values."""
    mismatch, rule = result.mismatch, result.case.compare
    if mismatch is None or mismatch.kind == "unrounded":
        return result.refusal
    if mismatch.is_structural or mismatch.tables or result.case.spec.check:
        return capitalised(what_differs(spec, result))
    if rule.up_to:
        return f"They differ even allowing {_ALLOWING[rule.up_to]}."
    where = f"The first difference is at {place_name(spec, result, mismatch.path)}: " if mismatch.path else ""
    return capitalised(where + _first_difference(result, mismatch))


def _first_difference(result: CaseResult, mismatch: Mismatch) -> str:
    floats = float_writer(result)
    return f"expected {show(_wanted(result, mismatch), 8, floats)}, but got {show(mismatch.actual, 8, floats)}."


def _wanted(result: CaseResult, mismatch: Mismatch) -> Value:
    decimals = result.case.compare.decimals
    is_rounded = decimals is not None and isinstance(mismatch.expected, float)
    return round(mismatch.expected, decimals) if is_rounded else mismatch.expected


def float_writer(result: CaseResult) -> Callable[[float], str]:
    """Writes few digits, but enough to show the first difference and any rounding that is asked for."""
    decimals, mismatch = result.case.compare.decimals, result.mismatch
    pair = (_wanted(result, mismatch), mismatch.actual) if mismatch else ()
    for digits in range(_DIGITS, _FLOAT_DIGITS + 1):
        writer = partial(show_float, digits=digits, places=1 if decimals is None else decimals + 2)
        numbers = [
            float(writer(each)) if isinstance(each, float) else each for each in pair if type(each) in (int, float)
        ]
        if len(numbers) < 2 or numbers[0] != numbers[1]:
            break
    return writer


def _structure(spec: Spec, result: CaseResult, mismatch: Mismatch) -> str:
    expected, actual = mismatch.expected, mismatch.actual
    if mismatch.kind == "keys":
        missing = [f"`{show(key)}`" for key in expected if key not in actual][:5]
        extra = [f"`{show(key)}`" for key in actual if key not in expected][:5]
        faults = [f"lacks {_keys(missing)}"] if missing else []
        faults += [f"should not have {_keys(extra)}"] if extra else []
        return f"your dict {' and '.join(faults)}."
    wanted, given = describe(expected), describe(actual)
    is_numbers = not isinstance(actual, tuple) and as_block(expected) is not None and as_block(actual) is not None
    if mismatch.kind == "shape" and is_numbers:
        wanted, given = (text.replace("a single number", "a single number, shape ()") for text in (wanted, given))
    if isinstance(expected, tuple):
        names = [piece.name for piece in pieces_of(spec, result) if piece.path and piece.path[:-1] == mismatch.path]
        if names and all(name and name.isidentifier() for name in names):
            wanted = f"the tuple `({', '.join(map(str, names))})`"
    if wanted == given:
        floats = float_writer(result)
        wanted, given = show(expected, 8, floats), show(actual, 8, floats)
    advice = advice_for_unlabelled(expected, actual) if isinstance(expected, Table) else ""
    return f"expected {wanted}, but got {given}.{advice}"


def _keys(shown: list[str]) -> str:
    return f"the key{'s' * (len(shown) > 1)} {join(shown)}"
