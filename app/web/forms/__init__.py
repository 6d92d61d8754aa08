"""The one way in which HTML forms are handled, so that a route need only do the thing or raise a Refusal.

A form is written with the `form` macro of templates/forms.html, and its route belongs to a `page_router`. Then:

- a form that is sent twice runs once, and gets the same reply both times (`receipts`);
- a refusal shows the form's page again, with the message beside the field and all that was typed (`refused`);
- an edit from a stale page keeps what others changed meanwhile (`SentForm.merged`).
"""

from app.web.forms.routing import Sent, done, page_router
from app.web.forms.sent import SentForm, Upload

__all__ = ["Sent", "SentForm", "Upload", "done", "page_router"]
