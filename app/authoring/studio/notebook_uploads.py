"""Lays out an uploaded notebook, or a zip of one with its files, in a folder."""

import io
from pathlib import Path, PurePosixPath

from app.authoring.studio import archives, draft_files
from app.errors import Refusal
from app.web.forms import Upload

# The tools write their copies of a notebook here.
_COPIES = {"release", "dist", "student", "autograder", "submitted", "autograded"}


def unpack(upload: Upload, folder: Path) -> Path:
    """Gives the notebook's path."""
    name = PurePosixPath(draft_files.checked_name(upload.name, "")).name
    if name.lower().endswith(".ipynb"):
        (folder / name).write_bytes(upload.data)
        return folder / name
    if not name.lower().endswith(".zip"):
        raise Refusal(422, "Choose an .ipynb file, or a .zip of one with its files.", field="file")
    found = [each for each in archives.extract(io.BytesIO(upload.data), folder) if each.suffix.lower() == ".ipynb"]
    own = [each for each in found if _COPIES.isdisjoint(each.parts)] or found
    if len(own) != 1:
        named = f"more than one notebook: `{own[0]}` and `{own[1]}`. Make a zip of each" if own else "no notebook"
        raise Refusal(422, f"The zip holds {named}.", field="file")
    return folder / own[0]
