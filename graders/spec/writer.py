"""Writes an exercise's fields as YAML that a person can go on editing."""

import io
import re
from collections.abc import Mapping
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.scalarstring import DoubleQuotedScalarString, LiteralScalarString

# What a `|` block cannot hold, or would read as a line break.
_NEEDS_ESCAPE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff\ufffe\uffff]")
_NO_FOLDING = 10**6


def write_yaml(fields: Mapping[str, Any], comments: Mapping[str, str] | None = None) -> str:
    """The fields as YAML text. `comments` go on the line above the top-level keys that they name."""
    document = CommentedMap(_styled(dict(fields)))
    for key, comment in (comments or {}).items():
        document.yaml_set_comment_before_after_key(key, " ".join(_NEEDS_ESCAPE.sub(" ", comment).split()))
    yaml = YAML()
    yaml.width = _NO_FOLDING
    yaml.indent(mapping=2, sequence=4, offset=2)
    text = io.StringIO()
    yaml.dump(document, text)
    return text.getvalue()


def _styled(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _styled(item) for key, item in value.items()}
    if isinstance(value, list):
        items = CommentedSeq(map(_styled, value))
        if all(isinstance(item, int) for item in value):
            items.fa.set_flow_style()
        return items
    # The library miscounts a block's indentation inside a list, where the text begins with white space.
    if isinstance(value, str) and (_NEEDS_ESCAPE.search(value) or value[:1].isspace()):
        return DoubleQuotedScalarString(value)
    if isinstance(value, str) and "\n" in value:
        return LiteralScalarString(value)
    return value
