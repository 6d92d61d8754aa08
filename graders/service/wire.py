"""Requests, replies and errors as JSON data, to pass between machines.

A request carries its exercise's text, so that a worker needs neither the database nor the files.
"""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from typing import Any, TypeVar, get_type_hints

import msgspec
from pydantic import BaseModel

from graders.grading import grader_error
from graders.learner_code import UnreadableCode
from graders.locate.budget import Cancelled
from graders.sandbox.errors import SandboxError, TooSlow
from graders.service.grader import Grader
from graders.service.requests import Grade, ReplyT, Request, never
from graders.spec.errors import ExerciseError
from graders.spec.exercise import Exercise, parse

_T = TypeVar("_T")
_Json = dict[str, Any]
# These and their subclasses are raised again at the caller's end.
_ERRORS: tuple[type[Exception], ...] = (Cancelled, ExerciseError, SandboxError, TooSlow, UnreadableCode)
_parse = lru_cache(maxsize=256)(parse)
_type_hints = cache(get_type_hints)


def encode_request(request: Request[Any]) -> _Json:
    """What to send to a worker, for its `answer_encoded`."""
    return {"kind": type(request).__name__, "fields": {name: _encode(value) for name, value in vars(request).items()}}


def answer_encoded(grader: Grader, message: _Json, is_cancelled: Callable[[], bool] = never) -> _Json:
    """The worker's part: answers an encoded request with an encoded reply or error."""
    kind = _class_named(message["kind"], Request)  # type: ignore[type-abstract]
    try:
        fields = {name: _decode(value, _type_hints(kind)[name]) for name, value in message["fields"].items()}
    except ExerciseError as error:
        cause = f"a worker cannot read the exercise; is it an older version? {error.cause}"
        unreadable = ExerciseError(error.file, error.line, cause)
        return {"reply": _encode(grader_error(str(unreadable)))} if issubclass(kind, Grade) else _raised(unreadable)
    try:
        return {"reply": _encode(grader.ask(kind(**fields), is_cancelled))}
    except _ERRORS as error:
        return _raised(error)


def decode_reply(request: Request[ReplyT], message: _Json) -> ReplyT:
    """Returns or raises what the request did on the worker."""
    if "error" in message:
        raise _class_named(message["error"], *_ERRORS)(*message["arguments"])
    reply: ReplyT = _decode(message["reply"], _type_hints(type(request).run)["return"])
    return reply


def _raised(error: Exception) -> _Json:
    return {"error": type(error).__name__, "arguments": list(error.args)}


def _encode(value: object) -> object:
    if isinstance(value, Exercise):
        return {"text": value.text, "exercise_id": value.id, "file": value.file, "folder": value.track}
    # Unlike a model's own dump, `dict` keeps the fields that are hidden from learners.
    return msgspec.to_builtins(value, enc_hook=dict)


def _decode(data: Any, wanted: Any) -> Any:
    if wanted is Exercise:
        return _parse(**data)
    # msgspec refuses half of a Unicode character, for which the grader has a message of its own.
    return data if isinstance(data, str) and wanted is not bytes else msgspec.convert(data, wanted, dec_hook=_model)


def _model(model: type[BaseModel], data: object) -> BaseModel:
    return model.model_validate(data)


def _class_named(name: str, *bases: type[_T]) -> type[_T]:
    return {each.__name__: each for base in bases for each in _with_subclasses(base)}[name]


def _with_subclasses(base: type[_T]) -> Iterator[type[_T]]:
    yield base
    for subclass in base.__subclasses__():
        yield from _with_subclasses(subclass)
