"""Refusals as a page for a browser that is navigating, and as JSON for everyone else."""

import logging
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel
from sqlalchemy.exc import DataError, OperationalError
from sqlalchemy.exc import TimeoutError as PoolTimeout
from starlette.exceptions import HTTPException

from app.errors import Refusal
from app.web.rendering import render
from graders.values.codec import valid_text

_log = logging.getLogger(__name__)


class Problem(BaseModel):
    detail: str


RESPONSES: dict[int | str, dict[str, Any]] = {"4XX": {"model": Problem, "description": "A refusal, with its cause."}}


def install(app: FastAPI) -> None:
    @app.exception_handler(Refusal)
    async def refused(request: Request, error: Refusal) -> Response:
        return _answer(request, error.status, str(error), error.headers)

    @app.exception_handler(HTTPException)
    async def not_routed(request: Request, error: HTTPException) -> Response:
        message = "There is nothing at this address." if error.status_code == 404 else error.detail
        return _answer(request, error.status_code, message, error.headers)

    @app.exception_handler(RequestValidationError)
    async def invalid(request: Request, error: RequestValidationError) -> Response:
        faults = [f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}" for fault in error.errors()[:5]]
        return _answer(request, 422, "; ".join(faults), None)

    @app.exception_handler(DataError)
    async def unstorable(request: Request, error: DataError) -> Response:
        return _answer(
            request, 422, "The request holds something that cannot be stored, such as a NUL character.", None
        )

    @app.exception_handler(OperationalError)
    @app.exception_handler(PoolTimeout)
    async def unavailable(request: Request, error: Exception) -> Response:
        _log.error("The database is not available: %s", getattr(error, "orig", error))
        return _answer(
            request, 503, "The server cannot use its database just now. Try again shortly.", {"Retry-After": "5"}
        )


def _answer(request: Request, status: int, message: str, headers: Mapping[str, str] | None) -> Response:
    message = valid_text(message)
    if request.url.path.startswith("/api/") or "text/html" not in request.headers.get("accept", ""):
        return JSONResponse({"detail": message}, status, headers)
    response = render(request, "error.html", status, heading=HTTPStatus(status).phrase, message=message, code=status)
    response.headers.update(headers or {})
    return response
