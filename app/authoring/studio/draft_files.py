"""The files that have been uploaded to a draft. Learners get none until a version that names it is published."""

import hashlib
import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from sqlmodel import Session, select

from app.authoring.studio import drafting
from app.authoring.studio.tables import Authored, Version
from app.errors import Refusal
from app.site import Site
from app.storage.columns import now
from graders.limits import FILES_BYTES, FILES_COUNT, MIB
from graders.spec import SUFFIXES, Content, Manifest, file_name, named_in

# An open editor asks about the same text every two seconds.
_named_in = lru_cache(maxsize=32)(named_in)


class DraftFile(NamedTuple):
    name: str
    content: Content
    # How the text names it: under "files" or "secret_files", among its "pictures", or not at all.
    role: str | None


def listed(files: Manifest, text: str) -> list[DraftFile]:
    roles = _named_in(text) if files else {}

    def role(name: str) -> str | None:
        found = {role for each, role in roles.items() if f"{name}/".startswith(f"{each}/")}
        return next((each for each in ("secret_files", "files", "pictures") if each in found), None)

    return [DraftFile(name, content, role(name)) for name, content in sorted(files.items())]


def in_use(files: Manifest, text: str) -> Manifest:
    return {file.name: file.content for file in listed(files, text) if file.role}


def stamp(files: Manifest) -> str:
    return hashlib.sha256(repr(sorted(files.items())).encode()).hexdigest()[:16] if files else ""


def checked_name(typed: str, exercise_id: str) -> str:
    try:
        # macOS spells an accented letter in a file's name as two characters, and a keyboard as one.
        name = file_name(unicodedata.normalize("NFC", typed))
    except ValueError as error:
        raise Refusal(422, f"The file {typed[:80]!r} {error}.", field="file") from None
    if exercise_id and name in (exercise_id + suffix for suffix in SUFFIXES):
        raise Refusal(422, f"`{name}` is the name of the exercise's own file. Upload, above the editor, takes that.")
    return name


def check_fit(sizes: Mapping[str, int]) -> None:
    """Refuses files, given as sizes by name, that are past the limits or could not be in one folder."""
    if len(sizes) > FILES_COUNT:
        raise Refusal(413, f"An exercise can have {FILES_COUNT} files. Pack them into fewer.", field="file")
    if sum(sizes.values()) > FILES_BYTES:
        raise Refusal(413, f"An exercise's files can come to {FILES_BYTES // MIB} MB in all.", field="file")
    for name in sizes:
        if any(other.startswith(f"{name}/") for other in sizes):
            raise Refusal(409, f"`{name}` cannot be both a file and a folder.", field="file")


def sizes_of(files: Manifest) -> dict[str, int]:
    return {name: content.size for name, content in files.items()}


def change(site: Site, exercise_id: str, name: str, content: Content | None, seen: str | None) -> None:
    """Adds, replaces or, with no content, removes a file.

    `seen` is the digest that the page showed under that name, or empty if it showed none. A script need not say.
    """
    with site.database.write() as session:
        authored = drafting.current(session, exercise_id)
        files = dict(authored.files)
        present = files.pop(name, None)
        if present and present != content and seen not in (None, present.digest):
            raise Refusal(409, f"Another editor has just uploaded `{name}`. Look at it, and then try again.")
        files |= {name: content} if content else {}
        check_fit(sizes_of(files))
        authored.sqlmodel_update({"files": files, "saved_at": now()})


def tidy(site: Site) -> bool:
    """Clears away a little of the content that no draft and no version has. True if there is more."""
    if site.library.contents.discard_unused(_digests_in_use):
        return True
    site.library.prune_cache()
    return False


def _digests_in_use(session: Session) -> set[str]:
    manifests = (files for table in (Authored, Version) for files in session.exec(select(table.files).distinct()))
    return {content.digest for files in manifests for content in files.values()}
