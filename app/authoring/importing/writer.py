"""Writes an exercise as YAML that a person can go on editing."""

import io
import re
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.scalarstring import DoubleQuotedScalarString, LiteralScalarString

from app.authoring.importing.candidates import Form

# What a `|` block cannot hold, or would read as a line break.
_NEEDS_ESCAPE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff\ufffe\uffff]")
_NO_FOLDING = 10**6


def case_fields(form: Form) -> dict[str, Any]:
    fields = {"setup": form.setup, "call": form.call, "compare": dict(form.tolerance), "check": form.check}
    return {key: value for key, value in fields.items() if value}


def dump(fields: dict[str, Any], comment: str = "") -> str:
    yaml = YAML()
    yaml.width = _NO_FOLDING
    yaml.indent(mapping=2, sequence=4, offset=2)
    text = io.StringIO()
    if comment:
        text.write(f"# {' '.join(_NEEDS_ESCAPE.sub(' ', comment).split())}\n")
    yaml.dump(_styled(fields), text)
    return text.getvalue()


def _styled(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _styled(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_styled(item) for item in value]
    if isinstance(value, str) and _NEEDS_ESCAPE.search(value):
        return DoubleQuotedScalarString(value)
    if isinstance(value, str) and "\n" in value:
        return LiteralScalarString(value)
    return value
