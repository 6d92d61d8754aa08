"""The layout that the format expects of a file: which keys go where, and which hold lists, code or text."""

from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Annotated, Any, Literal, get_args, get_origin

from pydantic import BaseModel, BeforeValidator

from graders.spec.model import Spec

CODE_KEYS = frozenset({"starter", "solution", "setup", "check", "code", "alternatives"})
# Markdown in whole sentences, and labels of a few words.
SENTENCE_KEYS = frozenset({"prompt", "hints", "explain", "message", "question", "answer", "caption", "why", "text"})
PROSE_KEYS = SENTENCE_KEYS | {"title", "name", "x_label", "y_label"}


@dataclass(frozen=True)
class Shape:
    """What a key may hold. `named` is a mapping whose keys the author chooses, and `any` is free."""

    kind: Literal["text", "code", "list", "keys", "named", "any"]
    keys: dict[str, "Shape"] = field(default_factory=dict)
    item: "Shape | None" = None
    # A list that may also be written as its one item.
    may_be_single: bool = False


ANY, CODE = Shape("any"), Shape("code")


def unknown_key(key: str, shape: Shape) -> str:
    near = get_close_matches(key.lower(), shape.keys, 1)
    advice = f"did you mean `{near[0]}`?" if near else f"the keys here are {', '.join(shape.keys)}"
    return f"unknown key `{key}`; {advice}"


def shape_at(path: tuple[str | int, ...]) -> Shape:
    shape = EXERCISE
    for part in path:
        shape = shape.keys.get(part, ANY) if isinstance(part, str) and shape.keys else shape.item or ANY
    return shape


def _shape(annotation: Any, key: str, may_be_single: bool = False) -> Shape:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is list:
        return Shape("list", item=_shape(arguments[0], key), may_be_single=may_be_single)
    if origin is dict:
        return Shape("named", item=CODE)
    if origin is Annotated or type(None) in arguments:
        return _shape(arguments[0], key)
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        keys = {
            name: _shape(each.annotation, name, any(isinstance(rule, BeforeValidator) for rule in each.metadata))
            for name, each in annotation.model_fields.items()
        }
        return Shape("keys", keys)
    return ANY if annotation is Any else CODE if key in CODE_KEYS else Shape("text")


EXERCISE = _shape(Spec, "")
