"""Takes notebooks in: as the `code` of a request, or as a file whose answers and figures are wanted too."""

import base64
import binascii
import re
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from typing import Any

import msgspec
from fastapi import APIRouter, Request, Response
from fastapi.routing import APIRoute
from pydantic import BaseModel, Field
from starlette.concurrency import run_in_threadpool

from app.accounts.identity import Caller
from app.errors import Refusal
from app.practice import figures
from app.practice.access import CodeBody, OpenExercise, Saver, checked_code
from app.practice.drafts import DraftBody
from app.site import CurrentSite, Site
from app.web.guards import REQUEST_BYTES
from graders import CodeTooLarge, UnreadableCode, code_in, judge_questions, limits, notebook_code
from graders.notebooks.reading import Notebook, UnreadableNotebook, read_notebook
from graders.spec import Exercise, with_answers

router = APIRouter(prefix="/api")
# Room for a notebook of the largest size, with the backslashes that it gains as a JSON string.
_MOST_BODY_BYTES = limits.NOTEBOOK_BYTES * 3 // 2
_CODE_OPENS_WITH_BRACE = re.compile(rb'"code"\s*:\s*(?:"(?:\\ufeff|\xef\xbb\xbf)?(?: |\\[nrt])*+)?\{')
_PICTURE_TYPES = ("image/png", "image/jpeg")


class CodeRoute(APIRoute):
    """Where a route's body has `code`, puts a notebook's code in place of its JSON before the route reads it.

    FastAPI would decode all the outputs, on the event loop. A draft is saved as it was typed.
    """

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        route = super().get_route_handler()
        model = self.body_field and self.body_field.field_info.annotation
        if not (isinstance(model, type) and issubclass(model, CodeBody)) or model is DraftBody:
            return route
        fields = msgspec.defstruct("Body", [(name, msgspec.Raw, msgspec.Raw()) for name in model.model_fields])

        async def handle(request: Request) -> Response:
            request.state.most_bytes = _MOST_BODY_BYTES
            body = await request.body()
            if len(body) > REQUEST_BYTES or _CODE_OPENS_WITH_BRACE.search(body):
                # Where Starlette keeps the body, and so where the route's parameters are taken from.
                request._body = await run_in_threadpool(_with_code_alone, body, fields)
            return await route(request)

        return handle


class TakenNotebook(BaseModel):
    code: str = Field(description="What to run or submit.")
    answers: dict[str, str | list[str]] = Field(description="Those that it gives, by variable, as the page holds them.")


@router.post("/exercises/{exercise_id}/notebooks")
async def take_notebook(request: Request, site: CurrentSite, caller: Saver, exercise: OpenExercise) -> TakenNotebook:
    """Reads the notebook file that is the body, and keeps the pictures that answer figure parts. It submits nothing."""
    request.state.most_bytes = limits.NOTEBOOK_BYTES
    return await run_in_threadpool(_taken, site, caller, exercise, await request.body())


def _taken(site: Site, caller: Caller, exercise: Exercise, data: bytes) -> TakenNotebook:
    with _refusing():
        code = checked_code(notebook_code(data))
        drawn = [name for name, part in exercise.spec.questions.items() if part.kind == "figure"]
        notebook = read_notebook(data) if drawn else Notebook()
        pictures = {name: picture for name in drawn if (picture := _picture_under(notebook, name))}
    code = with_answers(code, {name: _stored(site, caller, exercise, name, each) for name, each in pictures.items()})
    answers: dict[str, str | list[str]] = {
        name: result.answer if exercise.spec.questions[name].takes_several else result.answer[0]
        for result in judge_questions(exercise.spec, code, lambda _: False)
        if (name := result.variable) and result.state == "answered"
    }
    return TakenNotebook(code=code, answers=answers)


def _picture_under(notebook: Notebook, variable: str) -> bytes | None:
    """The last picture that is shown by the last cell that sets the variable."""
    sets_it = re.compile(rf"^{variable} *=(?!=)", re.MULTILINE)
    cell = next((each for each in reversed(notebook.cells) if each.is_code and sets_it.search(each.source)), None)
    shown = [each.data[kind] for each in (cell.outputs if cell else ()) for kind in _PICTURE_TYPES if kind in each.data]
    try:
        return base64.b64decode(shown[-1].encode()) if shown else None
    except binascii.Error:
        raise Refusal(422, f"The picture for `{variable}` is damaged. Run its cell again, and save.") from None


def _stored(site: Site, caller: Caller, exercise: Exercise, variable: str, picture: bytes) -> str:
    try:
        return figures.store(site, caller, exercise, picture).answer
    except Refusal as refusal:
        raise Refusal(refusal.status, f"The figure for `{variable}` cannot be kept. {refusal}") from None


def _with_code_alone(body: bytes, fields: type[msgspec.Struct]) -> bytes:
    try:
        sent = msgspec.structs.asdict(msgspec.json.decode(body, type=fields))
        given = bytes(sent["code"])
        with _refusing():
            code = notebook_code(given) if given[:1] == b"{" else code_in(msgspec.json.decode(given, type=str))
        body = msgspec.json.encode(
            {name: each for name, each in sent.items() if len(each)} | {"code": checked_code(code)}
        )
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        pass  # The route words its own refusal of a body that is not as it should be.
    if len(body) > REQUEST_BYTES:
        raise Refusal(413, f"The request is larger than the limit of {REQUEST_BYTES // limits.MIB} MB.")
    return body


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except (UnreadableCode, UnreadableNotebook) as error:
        raise Refusal(413 if isinstance(error, CodeTooLarge) else 422, str(error)) from None
