"""The Markdown in an exercise's parts, for whatever checks or rewrites an author's text."""

from collections.abc import Callable
from typing import TypeVar

from pydantic import BaseModel

from graders.spec.document import FieldPath
from graders.spec.model import Part, Spec

_Model = TypeVar("_Model", bound=BaseModel)
_MARKDOWN = ("prompt", "explain", "text", "why")
_LISTS = ("examples", "options", "wrong_numbers")


def parts_with_prose(spec: Spec, change: Callable[[FieldPath, str], str]) -> list[Part]:
    """The parts, with each of their Markdown fields passed through `change`."""

    def changed(model: _Model, path: FieldPath) -> _Model:
        fields = dict(model)
        texts = {key: change((*path, key), fields[key]) for key in _MARKDOWN if key in fields}
        lists = {
            key: [changed(each, (*path, key, index)) for index, each in enumerate(fields[key])]
            for key in _LISTS
            if key in fields
        }
        return model.model_copy(update=texts | lists)

    return [changed(part, ("parts", index)) for index, part in enumerate(spec.parts)]


def prose_of_parts(spec: Spec) -> list[tuple[FieldPath, str]]:
    found: dict[FieldPath, str] = {}
    parts_with_prose(spec, found.setdefault)
    return list(found.items())
