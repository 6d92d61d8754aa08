"""A form as it arrived: what was typed, and what the `form` macro added about the page that it was on."""

import base64
import hashlib
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Self

from pydantic import BaseModel, Json, ValidationError
from pydantic_core import to_jsonable_python
from starlette.datastructures import FormData, UploadFile

from app.errors import Refusal
from app.web.guards import FILE_BYTES

# The macro's own fields begin with this, and a route never sees them.
OWN_PREFIX = "form_"
_KEPT_FILE = "form_file "


@dataclass(frozen=True)
class Upload:
    name: str
    data: bytes

    def as_text(self) -> str:
        """Encodes the upload for a hidden field, since a page cannot put a file back into its input."""
        return f"{base64.b64encode(self.data).decode()} {self.name}"

    @classmethod
    def from_text(cls, text: str) -> Self:
        data, _, name = text.partition(" ")
        return cls(name, base64.b64decode(data))


class FormOrigin(BaseModel):
    """Where a form came from. A script that posts by itself sends none of this."""

    # Random, and new each time that a page is shown.
    id: str = ""
    page: str = ""
    # Tells it from the page's other forms.
    name: str = ""
    # The id of the user that the page was shown to.
    owner: str = ""
    # The stored values that an edit began from.
    seen: Json[dict[str, Any]] | None = None


@dataclass
class SentForm:
    origin: FormOrigin = field(default_factory=FormOrigin)
    typed: list[tuple[str, str]] = field(default_factory=list)
    files: dict[str, Upload] = field(default_factory=dict)
    # Digests of the questions that were answered with yes, and of the one that is now being asked.
    confirmed: list[str] = field(default_factory=list)
    asking: str = ""
    has_merged: bool = False

    @classmethod
    async def read(cls, data: FormData) -> Self:
        texts = [(name, value) for name, value in data.multi_items() if isinstance(value, str)]
        own = {name.removeprefix(OWN_PREFIX): value for name, value in texts if name.startswith(OWN_PREFIX)}
        try:
            origin = FormOrigin.model_validate(own)
            files = {
                name.removeprefix(_KEPT_FILE): Upload.from_text(value)
                for name, value in texts
                if name.startswith(_KEPT_FILE)
            }
        except (ValidationError, ValueError):
            raise Refusal(400, "The form was damaged on its way. Reload its page, and try again.") from None
        for name, value in data.multi_items():
            if isinstance(value, UploadFile) and value.filename:
                files[name] = Upload(value.filename, await value.read())
                await value.seek(0)
        typed = [(name, value) for name, value in texts if not name.startswith(OWN_PREFIX)]
        return cls(origin, typed, files, [value for name, value in texts if name == "form_confirmed"])

    def refuse_unstorable(self) -> None:
        """Checks what no form may hold, so that no route has to."""
        for name, upload in list(self.files.items()):
            if len(upload.data) > FILE_BYTES:
                del self.files[name]
                raise Refusal(413, f"The file is larger than the limit of {FILE_BYTES >> 20} MB.", field=name)
        for name, value in self.typed:
            if "\0" in value:
                raise Refusal(422, "This holds a NUL character, which cannot be stored. Type it again.", field=name)

    def file(self, name: str) -> Upload | None:
        """The file chosen now, or else the one kept from when the form was last refused."""
        return self.files.get(name)

    def confirm(self, question: str) -> None:
        """Asks the question on the form, unless it has been answered with yes. A script is not asked."""
        digest = hashlib.sha256(question.encode(errors="replace")).hexdigest()[:16]
        if self.origin.id and digest not in self.confirmed:
            self.asking = digest
            raise Refusal(409, question)

    def has_changed(self, name: str, current: object) -> bool:
        """Whether a stored value is no longer what the page showed."""
        seen = self.origin.seen or {}
        return name in seen and seen[name] != to_jsonable_python(current)

    def merged(self, typed: Mapping[str, Any], current: Mapping[str, Any]) -> dict[str, Any]:
        """The values to store: those that this person changed, and otherwise the current ones.

        Where someone else has changed the same field, it refuses once; sending the form again then replaces theirs.
        """
        seen, values = self.origin.seen or {}, dict(typed)
        for name in (name for name in typed if name in seen and name in current):
            mine, theirs = to_jsonable_python(typed[name]), to_jsonable_python(current[name])
            if theirs in (seen[name], mine):
                continue
            if mine != seen[name]:
                seen[name] = theirs
                raise Refusal(409, _conflict(theirs), field=name)
            values[name], self.has_merged = current[name], True
        return values

    def carried_fields(self) -> list[tuple[str, str]]:
        """The hidden fields that a refused form needs in order to be sent again."""
        return [
            *([("form_seen", json.dumps(self.origin.seen))] if self.origin.seen else []),
            *(("form_confirmed", digest) for digest in self.confirmed),
            *((_KEPT_FILE + name, upload.as_text()) for name, upload in self.files.items()),
        ]


def _conflict(theirs: object) -> str:
    change = "cleared this" if theirs in (None, "") else "changed this"
    if isinstance(theirs, str):
        theirs = re.sub(r"^(\d{4}-\d\d-\d\d)T", r"\1 ", theirs)
    if type(theirs) in (str, int, float) and theirs != "":
        change += f" to “{theirs:g}”" if isinstance(theirs, float) else f" to “{theirs}”"
    return f"Someone else {change} after you opened the page. Send the form again to replace that with yours."
