"""Requests, replies and errors as JSON data, to pass between machines.

A request carries its exercise's text, and its files' names and digests, so that a worker needs no database. The
worker asks the sender for the content of those that it does not have.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import Any, TypeVar, get_type_hints

import msgspec
from pydantic import BaseModel

from graders.grading import grader_error
from graders.learner_code import UnreadableCode
from graders.locate.budget import Cancelled
from graders.sandbox.errors import SandboxError, TooSlow
from graders.service.content_cache import ContentCache
from graders.service.grader import Grader
from graders.service.requests import Grade, ReplyT, Request, never
from graders.spec.errors import ExerciseError
from graders.spec.exercise import Exercise, parse
from graders.spec.files import Content, ExerciseFile, StoredFolder

_T = TypeVar("_T")
_Json = dict[str, Any]
# These and their subclasses are raised again at the caller's end.
_ERRORS: tuple[type[Exception], ...] = (Cancelled, ExerciseError, SandboxError, TooSlow, UnreadableCode)
_parse = lru_cache(maxsize=256)(parse)
_type_hints = lru_cache(get_type_hints)


def encode_request(request: Request[Any]) -> _Json:
    """What to send to a worker, for its `answer_encoded`."""
    return {"kind": type(request).__name__, "fields": {name: _encode(value) for name, value in vars(request).items()}}


def files_needed(request: Request[Any]) -> list[ExerciseFile]:
    """The files that a worker must have to answer it."""
    exercises = [value for value in vars(request).values() if isinstance(value, Exercise)]
    return [file for exercise in exercises for file in (*exercise.files, *exercise.secret_files)]


def answer_encoded(
    grader: Grader,
    message: _Json,
    is_cancelled: Callable[[], bool] = never,
    cache: ContentCache | None = None,
    fetch: Callable[[Content], Iterable[bytes]] = lambda _: (),
) -> _Json:
    """The worker's part: answers an encoded request with an encoded reply or error.

    It first puts the exercise's files in the cache, with `fetch`, and raises OSError if it cannot.
    """
    kind = _class_named(message["kind"], Request)  # type: ignore[type-abstract]
    try:
        fields = {name: _decode(value, _type_hints(kind)[name], cache) for name, value in message["fields"].items()}
    except ExerciseError as error:
        cause = f"a worker cannot read the exercise; is it an older version? {error.cause}"
        unreadable = ExerciseError(error.file, error.line, cause)
        return {"reply": _encode(grader_error(str(unreadable)))} if issubclass(kind, Grade) else _raised(unreadable)
    request = kind(**fields)
    for file in files_needed(request):
        assert cache is not None
        cache.path(file.content, fetch)
    try:
        return {"reply": _encode(grader.ask(request, is_cancelled))}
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
        source = {"text": value.text, "exercise_id": value.id, "file": value.file, "folder": value.track}
        return source | ({"beside": value.manifest} if value.manifest else {})
    # Unlike a model's own dump, `dict` keeps the fields that are hidden from learners.
    return msgspec.to_builtins(value, enc_hook=dict)


def _decode(data: Any, wanted: Any, cache: ContentCache | None = None) -> Any:
    if wanted is Exercise:
        if cache and "beside" in data:
            data = data | {"beside": StoredFolder(msgspec.convert(data["beside"], dict[str, Content]), cache.path)}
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
