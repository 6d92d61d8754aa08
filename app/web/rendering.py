"""Jinja2 pages."""

from functools import cache
from pathlib import Path

from fastapi import Request
from fastapi.responses import HTMLResponse
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from app.web import markup, static_files

TEMPLATES = Path(__file__).parents[2] / "templates"


def render(request: Request, template: str, status: int = 200, /, **context: object) -> HTMLResponse:
    html = (
        _environment()
        .get_template(template)
        .render(
            request=request,
            # Not `caller`, which Jinja takes for its own inside a macro.
            viewer=getattr(request.state, "caller", None),
            settings=request.app.state.site.settings,
            **context,
        )
    )
    return HTMLResponse(html, status)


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
    environment.filters.update(markdown=markup.markdown, sentence=markup.sentence, python=markup.python)
    environment.globals["static"] = static_files.prefix()
    return environment
