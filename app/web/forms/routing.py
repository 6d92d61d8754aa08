"""Routers for pages, whose routes read forms in the one way."""

from collections.abc import Callable, Coroutine
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.routing import APIRoute
from pydantic import ValidationError
from starlette.datastructures import FormData

from app.web import notices
from app.web.forms import receipts
from app.web.forms.sent import OWN_PREFIX, SentForm
from app.web.guards import UPLOAD_BYTES
from app.web.rendering import redirect
from app.web.validation import as_refusal

# An assignment's form has a points field for every exercise on the site.
_MOST_FIELDS = 20_000
_MOST_FILES = 4
_FORM_TYPES = ("application/x-www-form-urlencoded", "multipart/form-data")


class FormRoute(APIRoute):
    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        route = super().get_route_handler()

        async def handle(request: Request) -> Response:
            if request.method != "POST" or not request.headers.get("content-type", "").startswith(_FORM_TYPES):
                return await route(request)
            async with request.form(max_fields=_MOST_FIELDS, max_files=_MOST_FILES, max_part_size=UPLOAD_BYTES) as data:
                sent = request.state.sent = await SentForm.read(data)
                request.state.page_owner = sent.origin.owner
                # Where Starlette keeps the parsed form, and so where the route's parameters are taken from.
                request._form = FormData([item for item in data.multi_items() if not item[0].startswith(OWN_PREFIX)])
                sent.refuse_unstorable()
                try:
                    return await (
                        receipts.run_once(request, sent, lambda: route(request)) if sent.origin.id else route(request)
                    )
                except (RequestValidationError, ValidationError) as error:
                    raise as_refusal(error.errors(), {name for name, _ in sent.typed}) from None

        return handle


def page_router(prefix: str = "") -> APIRouter:
    return APIRouter(prefix=prefix, route_class=FormRoute, include_in_schema=False)


def done(request: Request, address: str, notice: str) -> Response:
    """Goes to a page, which says once what was done."""
    if request.state.sent and request.state.sent.has_merged:
        notice += " Someone else had made other changes since you opened the page, and those were kept."
    notices.leave(request, notice)
    return redirect(address)


async def _sent(request: Request) -> SentForm:
    return request.state.sent or SentForm()


Sent = Annotated[SentForm, Depends(_sent)]
