"""Pydantic's complaints, in words for someone who is filling in a form."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from app.errors import Refusal

_NEEDS_NUMBER, _NEEDS_WHOLE_NUMBER = "must be a number", "must be a whole number"
_COMPLAINTS = {
    "missing": "must be filled in",
    "string_too_short": "must be filled in",
    "string_too_long": "can have {max_length:,} characters at most",
    "string_pattern_mismatch": "must be one line of ordinary text",
    "too_short": "needs {min_length:,} or more",
    "too_long": "can have {max_length:,} at most",
    "greater_than": "must be more than {gt:,.10g}",
    "greater_than_equal": "must be {ge:,.10g} or more",
    "less_than": "must be less than {lt:,.10g}",
    "less_than_equal": "can be {le:,.10g} at most",
    "literal_error": "must be {expected}",
    "enum": "must be {expected}",
    "extra_forbidden": "is not part of this form",
    **dict.fromkeys(("float_parsing", "float_type", "finite_number"), _NEEDS_NUMBER),
    **dict.fromkeys(("int_parsing", "int_type", "int_from_float", "int_parsing_size"), _NEEDS_WHOLE_NUMBER),
}


def as_refusal(faults: Sequence[Mapping[str, Any]], fields: Collection[str] = ()) -> Refusal:
    """The first fault, beside the one of `fields` that it is about."""
    # A value that may be of several types has a fault for each, and the deepest is about the type that was meant.
    fault = max((each for each in faults if each["loc"][:2] == faults[0]["loc"][:2]), key=lambda each: len(each["loc"]))
    names = [part for part in fault["loc"] if isinstance(part, str) and part.isidentifier() and part.islower()] or [
        "this"
    ]
    field = next((name for name in reversed(names) if name in fields), names[-1])
    if fault["type"] == "value_error":
        return Refusal(422, fault["msg"].removeprefix("Value error, "), field=field)
    complaint = _COMPLAINTS.get(fault["type"], "is not valid").format(**fault.get("ctx", {}))
    return Refusal(422, f"{names[-1].replace('_', ' ').capitalize()} {complaint}.", field=field)
