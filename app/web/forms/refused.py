"""Shows a refused form again on its own page, with the reason beside the field and all that was typed."""

import re
from collections import defaultdict
from dataclasses import dataclass
from urllib.parse import unquote

from fastapi import Request, Response
from fastapi.responses import HTMLResponse
from markupsafe import Markup
from starlette.types import Message

from app.errors import Refusal
from app.web import markup
from app.web.forms.sent import SentForm
from app.web.rendering import render

_CONNECTION = ("type", "asgi", "http_version", "scheme", "server", "client", "root_path")
_MESSAGE = Markup('<span class="notice {} form-problem" id="form-problem" role="alert" tabindex="-1">{}</span>')
_DATALIST = re.compile("<datalist.*?</datalist>", re.DOTALL)
_SECRET_FIELDS = ("password", "current", "new")


@dataclass
class RefusedForm:
    """What the `form` macro finds in `request.state.refused`."""

    sent: SentForm
    refusal: Refusal
    is_shown: bool = False

    def fill(self, fields: Markup) -> Markup:
        """The form's fields as they were sent, with the message after the one at fault, or else ahead of all."""
        from formencode import htmlfill  # It takes 50 ms to import, and most servers seldom refuse a form.

        self.is_shown = True
        typed = defaultdict(list)
        for name, value in self.sent.typed:
            typed[name].append("" if name in _SECRET_FIELDS else value)
        filled = htmlfill.render(
            # It takes every option for one of a select's, and stops at those of a datalist.
            _DATALIST.sub(lambda found: found[0].replace("<option", "<option data-formencode-ignore"), str(fields)),
            {name: values[0] if len(values) == 1 else values for name, values in typed.items()},
            {self.refusal.field: str(self.refusal)},
            auto_error_formatter=self._message,
            error_class="invalid",
            prefix_error=False,
            data_formencode_ignore=True,
            text_as_default=True,
        )
        return Markup(filled)

    def _message(self, text: str) -> str:
        return str(_MESSAGE.format("warn" if self.sent.asking else "bad", markup.sentence(text)))


async def show_again(request: Request, sent: SentForm, refusal: Refusal) -> Response:
    """Renders the refused form's page.

    Where the page no longer has the form, as after a login has ended, another keeps what was typed.
    """
    refused = RefusedForm(sent, refusal)
    page = await _render_page(request, refused)
    if refused.is_shown:
        return HTMLResponse(page, refusal.status)
    typed = [(name, value) for name, value in sent.typed if name not in _SECRET_FIELDS]
    return render(
        request,
        "unsent_form.html",
        refusal.status,
        refusal=refusal,
        sent=sent,
        typed=typed,
        entered=_worth_showing(typed),
        can_resend=len(typed) == len(sent.typed) and (refusal.status in (401, 429) or refusal.status >= 500),
    )


def _worth_showing(typed: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """The typed fields to show back: not blanks, or the details of options that were not chosen.

    A field named "points x" is a detail of the option "x".
    """
    chosen = {"", *(value for _, value in typed)}
    return [(name, value) for name, value in typed if value and name.partition(" ")[2] in chosen]


async def _render_page(request: Request, refused: RefusedForm) -> bytes:
    """Asks the app for the form's page, as the sender, so that the page's own permissions apply."""
    path, _, query = refused.sent.origin.page.partition("?")
    scope = {name: request.scope[name] for name in _CONNECTION if name in request.scope} | {
        "method": "GET",
        "path": unquote(path),
        "query_string": query.encode(errors="replace"),
        "headers": [(name, value) for name, value in request.headers.raw if name in (b"host", b"cookie")],
        "state": request.scope["state"] | {"sent": None, "refused": refused},
    }
    parts: list[bytes] = []

    async def receive() -> Message:
        return {"type": "http.disconnect"}

    async def send(message: Message) -> None:
        parts.append(message.get("body", b""))

    await request.app(scope, receive, send)
    return b"".join(parts)
