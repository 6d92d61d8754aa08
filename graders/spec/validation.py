"""Validates a document against the model, and words the first fault for an author."""

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from graders.spec.document import Document, FieldPath
from graders.spec.errors import LineError
from graders.spec.model import CodeError, FieldError, Spec
from graders.spec.outline import shape_at, unknown_key


def validate(document: Document) -> Spec:
    try:
        return Spec.model_validate(document.data)
    except ValidationError as error:
        # A misspelt key is also a missing one, and the misspelling is the cause.
        first = min(error.errors(), key=lambda fault: (fault["loc"] != ("format",), fault["type"] == "missing"))
        explained = _explain(first, document)
        # Where YAML cut the value short, that is why it is not valid.
        raise next((each for each in document.misreadings if each.line == explained.line), explained) from None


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
            cause = unknown_key(key, shape_at(path[:-1]))
        case "too_short":
            cause = f"{subject} is empty; it needs one item or more"
        case "string_type" if fault["input"] is not None:
            cause = f"{subject} must be text, but YAML reads its brackets or its `: ` as structure; put it in quotes"
        case "list_type":
            cause = f"{subject} must be a list, with `- ` before each item"
        case "model_type":
            cause = f"{subject} must be a set of keys: {', '.join(shape_at(path).keys)}"
        case _:
            given = repr(fault["input"])
            cause = f"{subject} {fault['msg'].partition(' ')[2].partition(', unable')[0]}, not {given[:60]}"
    return LineError(line, cause)
