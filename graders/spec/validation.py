"""Validates a document against the model, and words the first fault for an author."""

from difflib import get_close_matches
from typing import Any, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from graders.spec.document import Document, FieldPath
from graders.spec.errors import LineError
from graders.spec.model import CodeError, FieldError, Spec


def validate(document: Document) -> Spec:
    try:
        return Spec.model_validate(document.data)
    except ValidationError as error:
        # A misspelt key is also a missing one, and the misspelling is the cause.
        first = min(error.errors(), key=lambda fault: (fault["loc"] != ("format",), fault["type"] == "missing"))
        raise _explain(first, document) from None


def _explain(fault: ErrorDetails, document: Document) -> LineError:
    path: FieldPath = fault["loc"]
    key = next((part for part in reversed(path) if isinstance(part, str)), "")
    subject = f"`{key}`" if path and path[-1] == key else f"this item of `{key}`"
    error = fault.get("ctx", {}).get("error")
    line = document.line(path)
    if isinstance(error, FieldError):
        return LineError(document.line((*path, *error.path)), str(error))
    if isinstance(error, CodeError):
        return LineError(document.line(path, error.line), f"{subject} {error}")
    match fault["type"]:
        case "value_error":
            cause = f"{subject} {error}"
        case "missing":
            cause = f"{subject} is missing or empty"
        case "extra_forbidden":
            known = list(_model_at(path[:-1]).model_fields)
            near = get_close_matches(key.lower(), known, 1)
            advice = f"did you mean `{near[0]}`?" if near else f"the keys here are {', '.join(known)}"
            cause = f"unknown key `{key}`; {advice}"
        case "too_short":
            cause = f"{subject} is empty; it needs one item or more"
        case "string_type" if fault["input"] is not None:
            cause = f"{subject} must be text, but YAML reads its brackets or its `: ` as structure; put it in quotes"
        case "list_type":
            cause = f"{subject} must be a list, with `- ` before each item"
        case "model_type":
            cause = f"{subject} must be a set of keys: {', '.join(_model_at(path).model_fields)}"
        case _:
            given = repr(fault["input"])
            cause = f"{subject} {fault['msg'].partition(' ')[2].partition(', unable')[0]}, not {given[:60]}"
    return LineError(line, cause)


def _model_at(path: FieldPath) -> type[BaseModel]:
    model: Any = Spec
    for part in path:
        if isinstance(part, str):
            annotation = model.model_fields[part].annotation
            model = (get_args(annotation) or [annotation])[0]
    found: type[BaseModel] = model
    return found
