"""Refusals as a page for a browser that is navigating, and as JSON for everyone else."""

import logging
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel
from sqlalchemy.exc import DataError, OperationalError
from sqlalchemy.exc import TimeoutError as PoolTimeout
from starlette.exceptions import HTTPException

from app.errors import Refusal
from app.web.forms import SentForm
from app.web.forms.refused import show_again
from app.web.rendering import render
from app.web.validation import as_refusal
from graders.values import valid_text

_log = logging.getLogger(__name__)


class Problem(BaseModel):
    detail: str


RESPONSES: dict[int | str, dict[str, Any]] = {"4XX": {"model": Problem, "description": "A refusal, with its cause."}}


_HEADINGS = {401: "Sign in first", 403: "Not allowed", 404: "Not found", 429: "Too many requests"}


def install(app: FastAPI) -> None:
    @app.exception_handler(Refusal)
    async def refused(request: Request, error: Refusal) -> Response:
        return await _answer(request, error)

    @app.exception_handler(HTTPException)
    async def not_routed(request: Request, error: HTTPException) -> Response:
        message = "There is nothing at this address." if error.status_code == 404 else error.detail
        return await _answer(request, Refusal(error.status_code, message, dict(error.headers or {})))

    @app.exception_handler(RequestValidationError)
    async def invalid(request: Request, error: RequestValidationError) -> Response:
        if _wants_page(request):
            return await _answer(request, as_refusal(error.errors()))
        faults = [f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}" for fault in error.errors()[:5]]
        return await _answer(request, Refusal(422, "; ".join(faults)))

    @app.exception_handler(DataError)
    async def unstorable(request: Request, error: DataError) -> Response:
        message = "The request holds something that cannot be stored, such as a NUL character."
        return await _answer(request, Refusal(422, message))

    @app.exception_handler(OperationalError)
    @app.exception_handler(PoolTimeout)
    async def unavailable(request: Request, error: Exception) -> Response:
        _log.error("The database is not available: %s", getattr(error, "orig", error))
        message = "The server cannot use its database just now. Try again shortly."
        return await _answer(request, Refusal(503, message, {"Retry-After": "5"}))


def _wants_page(request: Request) -> bool:
    return not request.url.path.startswith("/api/") and "text/html" in request.headers.get("accept", "")


async def _answer(request: Request, refusal: Refusal) -> Response:
    sent: SentForm | None = request.state.sent
    message = valid_text(str(refusal))
    if sent and sent.origin.page:
        response = await show_again(request, sent, refusal)
    elif _wants_page(request):
        heading = _HEADINGS.get(refusal.status, "That was not done")
        response = render(request, "error.html", refusal.status, heading=heading, message=message, code=refusal.status)
    else:
        response = JSONResponse({"detail": message}, refusal.status)
    response.headers.update(refusal.headers or {})
    return response
