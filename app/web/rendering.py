"""Jinja2 pages."""

import json
import re
from collections.abc import Callable
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import TypeVar

from fastapi import Request
from fastapi.responses import HTMLResponse, RedirectResponse
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup
from pydantic_core import to_jsonable_python

from app import dates, numbers
from app.storage.columns import now
from app.web import diffs, guards, markup, notices, static_files

TEMPLATES = Path(__file__).parents[2] / "templates"
# The addresses of the pictures of the exercise that the request is about, by name. A macro cannot see the request.
_pictures: ContextVar[dict[str, str]] = ContextVar("pictures")
_Function = TypeVar("_Function", bound=Callable[..., object])
_functions: dict[str, Callable[..., object]] = {}


def for_templates(function: _Function) -> _Function:
    """Lets templates call a function by its name, so that a feature can add a line to a page of a layer below it."""
    _functions[function.__name__] = function
    return function


def render(request: Request, template: str, status: int = 200, /, **context: object) -> HTMLResponse:
    _pictures.set(getattr(request.state, "pictures", {}))
    html = (
        _environment()
        .get_template(template)
        .render(
            request=request,
            # Not `caller`, which Jinja takes for its own inside a macro.
            viewer=getattr(request.state, "caller", None),
            settings=request.app.state.site.settings,
            **_functions,
            **context,
        )
    )
    return HTMLResponse(html, status)


def redirect(address: str) -> RedirectResponse:
    return RedirectResponse(address, 303)


def local_address(address: str) -> str:
    """The address if it is on this site, and otherwise the home page."""
    return address if re.fullmatch(r"/(?!/)[\w\-./?=&%+]*", address, re.ASCII) else "/"


def _markdown(text: str) -> Markup:
    return markup.with_pictures(markup.markdown(text), _pictures.get({}))


def _as_json(value: object) -> str:
    return json.dumps(to_jsonable_python(value))


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters.update(markdown=_markdown, sentence=markup.sentence, python=markup.python)
    environment.filters.update(learners_markdown=markup.learners_markdown)
    environment.filters.update(number=numbers.short, points=numbers.points, exact=numbers.exact)
    environment.filters.update(counted=numbers.counted, byte_size=numbers.byte_size, in_zone=dates.shown)
    environment.filters.update(as_json=_as_json, changes_to=diffs.changes_to, local_address=local_address)
    environment.globals.update(
        static=static_files.prefix(), now=now, take_notice=notices.take, file_bytes=guards.FILE_BYTES
    )
    return environment
