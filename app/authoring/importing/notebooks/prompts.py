"""Makes prompts of a notebook's text, with its pictures among the exercise's files."""

import base64
import binascii
import hashlib
import mimetypes
import re
from collections.abc import Callable, Iterable
from functools import partial
from urllib.parse import quote, unquote

from app.authoring.importing import prose
from app.authoring.importing.notebooks.course_files import CourseFiles
from app.authoring.importing.notebooks.worksheet import Code, Test, Text
from app.authoring.importing.questions import Account
from graders.spec import picture_type

_DATA = re.compile(r"data:(image/[\w+.-]+);base64,(.*)", re.DOTALL)
_TOOLS_OWN = re.compile(r"\b(otter\.Notebook|grader\.(check|export)|ok\.(submit|auth|grade)|client\.api)")
_HEADING = re.compile(r"(?m)^#{1,6} +(.+)$")


def prompt_of(
    cells: Iterable[Text | Code | Test], is_in_starter: Callable[[Code], bool], files: CourseFiles, account: Account
) -> str:
    """The text, with the code that learners were shown and that the starter does not have."""
    blocks = []
    for cell in cells:
        if isinstance(cell, Text):
            blocks.append(prose.adapt(cell.markdown, account, partial(_picture, cell, files)))
        elif isinstance(cell, Code) and not is_in_starter(cell):
            code = cell.solution if cell.starter is None else cell.starter
            if code.strip() and not _TOOLS_OWN.search(code):
                fence = "`" * max([3, *(len(each) + 1 for each in re.findall("`+", code))])
                blocks.append(f"{fence}python\n{code.strip(chr(10))}\n{fence}\n")
    return "\n".join(filter(str.strip, blocks))


def headings(cells: Iterable[Text | Code | Test]) -> list[str]:
    texts = (re.sub(r"(?s)```.*?```|<!--.*?-->", "", cell.markdown) for cell in cells if isinstance(cell, Text))
    found = (re.sub(r"<[^<>]*>|[*`$]", "", each).strip("# ") for text in texts for each in _HEADING.findall(text))
    return [" ".join(each.split()) for each in found if each.strip() and each.isprintable()]


def _picture(cell: Text, files: CourseFiles, address: str) -> str | None:
    """The picture's address in the exercise, if it can be found."""
    if inline := _DATA.fullmatch(address):
        bundle = {inline[1]: inline[2]}
    elif address.startswith("attachment:"):
        name = address.removeprefix("attachment:")
        bundle = cell.attachments.get(name) or cell.attachments.get(unquote(name), {})
    else:
        path = unquote(address).partition("?")[0]
        found = files.picture(path) if picture_type(path) and path.isprintable() else None
        return found and quote(found)
    for media_type, text in bundle.items():
        suffix = mimetypes.guess_extension(media_type) or f".{media_type.partition('/')[2]}"
        try:
            data = text.encode(errors="replace") if text.lstrip().startswith("<") else base64.b64decode(text)
        except (binascii.Error, ValueError):
            continue
        if picture_type(name := f"pictures/{hashlib.sha256(data).hexdigest()[:12]}{suffix}"):
            files.add_bytes(name, data)
            return name
    return None
